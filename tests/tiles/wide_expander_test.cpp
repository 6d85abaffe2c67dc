#include "tiles/ida/single/wide_expander.hpp"

#include <gtest/gtest.h>

#include "oracle/tiles.hpp"
#include "scratch_folder.hpp"
#include "tiles/bound.hpp"
#include "tiles/ida/single/expander.hpp"
#include "tiles/pdb/additive_tiers.hpp"

namespace fewest::tiles {
namespace {

class WideExpanders : public testing::Test {
 protected:
  static constexpr NodeCapacity capacity = WideExpander::capacity;
  using Nodes = std::vector<Node<capacity>>;

  void SetUp() override {
    if (!WideExpander::is_supported()) GTEST_SKIP() << "this processor lacks AVX-512";
  }

  std::shared_ptr<const AdditiveTables> tables_for(const Problem& problem,
                                                   const std::vector<std::string>& drawings) {
    const TierDesign design{views_from(problem.size, problem.home, drawings), 3000};
    const std::shared_ptr<TableSet> tables =
        store.load(additive_tier(problem.size, problem.home, design), {});
    return std::static_pointer_cast<const AdditiveTables>(tables);
  }

  // All but the top byte of each code, which only the wide expander keeps.
  static auto meaning(const Node<capacity>& node) {
    std::vector<std::uint32_t> states;
    for (const auto [occupied, code] : node.patterns) {
      states.insert(states.end(), {occupied, code << 8});
    }
    return std::tuple(node.path(), node.tiles, node.blank, node.state, node.slack,
                      node.behind.falls, node.behind.least_slack, states);
  }

  // Follows the first `width` children of each depth with both expanders, and counts them.
  static std::size_t compare(const TableSearch& search, int spare_moves, std::size_t width) {
    const auto portable = std::make_unique<Expander<capacity>>(search);
    const auto wide = WideExpander::make(search);
    const Root<capacity> root(search);
    Nodes expected{root.node(root.estimate() + spare_moves)};
    Nodes found = expected;
    std::size_t compared = 0;
    while (wide && !expected.empty() && !HasFailure()) {
      Nodes next_expected(most_children);
      Nodes next_found(most_children);
      const ChildCounts counts = portable->expand(expected, next_expected.data(), width);
      EXPECT_EQ(wide->expand(found, next_found.data(), width), counts);
      for (std::size_t at = 0; at < counts.survivors; ++at, ++compared) {
        EXPECT_EQ(meaning(next_found[at]), meaning(next_expected[at]));
      }
      const std::size_t kept = std::min(counts.survivors, width);
      expected.assign(next_expected.begin(), next_expected.begin() + kept);
      found.assign(next_found.begin(), next_found.begin() + kept);
    }
    return compared;
  }

  ScratchFolder folder;
  TableStore store{TableCache(folder.path())};
  Random random{23};
};

TEST_F(WideExpanders, MakeTheSameChildrenAsThePortableOne) {
  const std::vector<std::pair<Size, std::vector<std::string>>> cases{
      {{3, 3}, {".aa bba bba", ".aa aab bbb"}},
      {{4, 4}, {".aab aabb acbb cccc", ".aab aabb accc bbcc"}},
      {{4, 4}, {".aab aabb acbb cccc", ".aaa bbaa bbcc bccc"}},
      {{2, 5}, {".a aa bb bc cc", ".a ab ab cb cc"}},
      {{3, 7}, {".aa aaa bbb bbc ccc cdd ddd", ".aa baa bba bbc dcc dcc ddd"}},
      {{5, 5}, {".aabb aaabb cadbb ccddd cccdd"}}};
  for (const auto& [size, drawings] : cases) {
    const Board goal = size.cells() < 20 ? oracle::shuffled(size, random) : goal_board(size);
    std::size_t compared = 0;
    for (int trial = 0; trial < 6; ++trial) {
      // With the blank at home, both ends share their tables.
      Board start = oracle::random_solvable(goal, random);
      while (size.cells() > 16 && start.blank() != goal.blank()) {
        start = oracle::random_solvable(goal, random);
      }
      const Problem problem(start, goal);
      const auto ahead = tables_for(problem, drawings);
      const auto behind = tables_for(problem.reversed(), drawings);
      const int middle = static_cast<int>(least_moves(problem, Metric::single)) / 2;
      const SearchSide side(problem, *behind->heuristic, ahead->heuristic->pattern_count(), middle,
                            trial - 3);
      const TableSearch search{problem, ahead->pool.pruning(false), *ahead->heuristic, &side};
      compared += compare(search, 16, trial % 2 == 0 ? most_parents : 37);
    }
    EXPECT_GT(compared, 1000U) << size.rows << 'x' << size.columns;
  }
}

TEST_F(WideExpanders, AreNotMadeForPatternsOfUnequalSize) {
  const Board goal = goal_board({4, 4});
  const Problem problem(oracle::random_solvable(goal, random), goal);
  const auto ahead = tables_for(problem, {".aaa bbbb ccdd ccdd"});
  const auto behind = tables_for(problem.reversed(), {".aaa bbbb ccdd ccdd"});
  const SearchSide side(problem, *behind->heuristic, ahead->heuristic->pattern_count(), 20, 0);
  EXPECT_FALSE(WideExpander::make({problem, Automaton::minimal(), *ahead->heuristic, &side}));
}

}  // namespace
}  // namespace fewest::tiles
