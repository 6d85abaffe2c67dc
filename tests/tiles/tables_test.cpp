#include <fstream>
#include <set>

#include <gmock/gmock.h>

#include "oracle/pattern.hpp"
#include "oracle/tiles.hpp"
#include "scratch_folder.hpp"
#include "tiles/moves.hpp"
#include "tiles/pdb/additive_tiers.hpp"
#include "tiles/pdb/table_file.hpp"
#include "tiles/pdb/table_manager.hpp"

namespace fewest::tiles {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(PatternTable, HoldsTheDistancesOfItsDefinition) {
  const ScratchFolder cache;
  TableStore store{TableCache(cache.path())};
  Random random(1);
  const std::vector<std::pair<Size, int>> cases{{{2, 2}, 3}, {{2, 3}, 4}, {{3, 3}, 4}, {{2, 4}, 6},
                                                {{4, 2}, 7}, {{4, 4}, 3}, {{3, 5}, 3}, {{6, 6}, 2},
                                                {{7, 7}, 1}, {{2, 17}, 2}};
  for (const auto& [size, tiles] : cases) {
    const Board goal = oracle::shuffled(size, random);
    CellSet homes = 0;
    while (std::popcount(homes) < tiles)
      homes |= only(random.below<int>(size.cells())) & ~only(goal.blank());
    const auto expected = oracle::pattern_distances(size, homes, goal.blank());
    const auto set = store.load(additive_tier(size, goal.blank(), {{{homes}}}), {});
    const auto& tables = dynamic_cast<const AdditiveTables&>(*set);

    for (int trial = 0; trial < 300; ++trial) {
      const Problem problem(oracle::random_solvable(goal, random), goal);
      oracle::PartialBoard seen = problem.tiles;
      for (int& tile : seen) tile = contains(homes, tile) ? tile : oracle::other_tile;
      seen[problem.blank] = oracle::blank_tile;
      ASSERT_EQ(tables.heuristic->states(problem)[0].distance(), expected.at(seen))
          << size.rows << 'x' << size.columns;
    }
  }
}

TEST(Tiers, EveryViewHoldsEachTileOnce) {
  for (const Size size :
       {Size{2, 2}, {2, 8}, {5, 3}, {4, 4}, {4, 6}, {5, 5}, {6, 6}, {7, 7}, {2, 32}}) {
    for (int home = 0; home < size.cells(); home += 3) {
      for (const TierDesign& tier : tier_designs(size, home)) {
        for (const Partition& view : tier.views) {
          CellSet covered = only(home);
          for (const CellSet homes : view) {
            ASSERT_EQ(covered & homes, 0U);
            covered |= homes;
          }
          ASSERT_EQ(covered, cells_before(size.cells()));
        }
      }
    }
  }
}

TEST(Automaton, LeavesAShortestPathToEveryBoardAndFewerPathsInAll) {
  for (const Size size : {Size{2, 3}, {3, 3}, {4, 2}, {3, 4}, {5, 5}}) {
    constexpr int depth = 11;
    const Automaton learned(Automaton::learn(size, 5000, {}));
    Random random(2);
    const Board start = oracle::shuffled(size, random);

    std::map<oracle::Tiles, int> reached;
    const auto count_paths = [&](const auto& self, const Automaton& automaton, const Board& board,
                                 Automaton::State state, int moves) -> int {
      int& fewest = reached.try_emplace(board.tiles(), moves).first->second;
      fewest = std::min(fewest, moves);
      int paths = 1;
      for (const Move move : all_moves) {
        const auto [next, legal] = replay(board, Path{move});
        if (moves == depth || legal == 0 || !Automaton::allows(state, move)) continue;
        paths += self(self, automaton, next, automaton.next(state, move), moves + 1);
      }
      return paths;
    };
    const int paths = count_paths(count_paths, learned, start, Automaton::start, 0);
    EXPECT_EQ(reached, oracle::distances(start, Metric::single, depth));
    EXPECT_LT(paths, count_paths(count_paths, Automaton::minimal(), start, Automaton::start, 0));
  }
}

TEST(Tables, VerifyFindsOneThatWasBuiltWronglyUnderARightChecksum) {
  const ScratchFolder cache;
  const Solver solver({.cache = cache.path(), .memory = 0.002});
  solver.build_tables(goal_board({3, 4}));
  solver.build_tables(goal_board({3, 3}), Metric::multi);
  const std::vector<TableFile> files = solver.verify_tables();
  ASSERT_GT(files.size(), 4U);
  Random random(3);
  for (const TableFile& file : files) {
    EXPECT_EQ(file.fault, "") << file.path;
    const SharedBytes stored = read_table_file(file.path, *std::make_shared<FileImages>(), {});
    HugeArray<std::byte> table(stored.size());
    std::ranges::copy(stored.span(), table.data());
    for (std::size_t flips = table.size() / 50 + 1; flips > 0; --flips) {
      table[random.below(table.size())] ^= std::byte{1};
    }
    write_table_file(file.path, file.description, table.span());
  }
  for (const TableFile& file : solver.verify_tables()) {
    EXPECT_THAT(file.fault, HasSubstr("inconsistent")) << file.path;
  }
}

TEST(Tables, OfEveryFamilyShareOneBudget) {
  const ScratchFolder cache;
  MemoryBudget budget(100);
  TableManager manager(TableCache(cache.path()), budget);
  const auto upgraded = [&](const std::string& name) {
    const Tier tier{
        .price = [](const TableCache&) { return Price{.bytes = 60, .peak_bytes = 70}; },
        .load = [](TableStore&, const Control&) { return std::make_unique<TableSet>(); }};
    auto policy = manager.policy({name, [tier] { return std::vector{Tier{}, tier}; }});
    policy->upgrade(1, {});
    return policy;
  };
  auto first = upgraded("first");
  EXPECT_EQ(first->tier(), 1);
  EXPECT_EQ(budget.available(), 40);
  EXPECT_EQ(upgraded("second")->tier(), 0);
  first.reset();
  EXPECT_EQ(upgraded("second")->tier(), 1);
}

class Cache : public testing::Test {
 protected:
  // Gives the notices, and expects the right bytes whatever the file held.
  std::vector<std::string> fetch(const std::string& name = "2x2-table") {
    std::vector<std::string> notices;
    const auto build = [&] {
      ++builds;
      HugeArray<std::byte> table(bytes);
      std::ranges::fill(table.span(), filling);
      return table;
    };
    const auto table =
        cache.fetch(name, "a test", build,
                    {.on_notice = [&](std::string_view text) { notices.emplace_back(text); }});
    EXPECT_EQ(std::ranges::count(table.span(), filling), bytes);
    return notices;
  }

  void flip(std::size_t offset) const {
    std::fstream stream(file, std::ios::in | std::ios::out | std::ios::binary);
    const int byte = stream.seekg(static_cast<std::streamoff>(offset)).get();
    stream.seekp(static_cast<std::streamoff>(offset)).put(static_cast<char>(byte ^ 2));
  }

  static constexpr int bytes = 64;
  static constexpr std::byte filling{0x5a};
  ScratchFolder folder;
  TableCache cache{folder.path()};
  fs::path file = folder / "2x2-table.table";
  int builds = 0;
};

TEST_F(Cache, BuildsATableOnce) {
  EXPECT_THAT(fetch(), ElementsAre());
  EXPECT_THAT(fetch(), ElementsAre());
  EXPECT_EQ(builds, 1);
}

TEST_F(Cache, RebuildsAFileWithAnyByteFlipped) {
  fetch();
  for (std::size_t offset = 0; offset < fs::file_size(file); ++offset) {
    flip(offset);
    ASSERT_NE(cache.verify({}).at(0).fault, "") << offset;
    ASSERT_THAT(fetch(), ElementsAre(HasSubstr("rebuilding"))) << offset;
  }
}

TEST_F(Cache, RebuildsAFileOfTheWrongLength) {
  fetch();
  const std::uintmax_t whole = fs::file_size(file);
  for (const std::uintmax_t length :
       {std::uintmax_t{0}, std::uintmax_t{100}, whole - 1, whole + 1}) {
    fs::resize_file(file, length);
    EXPECT_THAT(fetch(), ElementsAre(HasSubstr("rebuilding")));
  }
}

TEST_F(Cache, NamesAnotherVersionAndAnotherTable) {
  constexpr std::size_t version_offset = 16;
  fetch();
  flip(version_offset);
  EXPECT_THAT(fetch(), ElementsAre(HasSubstr("version 3")));
  fs::rename(file, folder / "2x2-other.table");
  EXPECT_THAT(fetch("2x2-other"), ElementsAre(HasSubstr("another table")));
}

TEST_F(Cache, GoesOnWithoutAFolderThatItCannotMake) {
  std::ofstream(folder / "file") << "not a folder";
  cache = TableCache(folder / "file" / "cache");
  EXPECT_THAT(fetch(), ElementsAre(HasSubstr("not cached")));
}

}  // namespace
}  // namespace fewest::tiles
