// Chooses the 24-puzzle's collection of partitions, for each number of look-ups a move.
//
// It samples the nodes that Korf and Felner's partition leaves on random boards, notes which of
// them each partition into compact six-tile patterns would prune, and looks for the set of patterns
// whose partitions prune most. Tables go to the usual cache, and take a few gigabytes.
#include <algorithm>
#include <bitset>
#include <map>

#include <fmt/format.h>

#include "oracle/tiles.hpp"
#include "sample.hpp"
#include "tiles/pdb/additive_tiers.hpp"

namespace fewest::tiles {
namespace {

constexpr Size size{5, 5};
constexpr int cells = 25;
constexpr int pattern_tiles = 6;
constexpr std::size_t sample_size = 12'000;
constexpr int nodes_a_board = 6;
constexpr int usual_excess = 18;
const std::string korf_and_felner = ".aabb aaabb ccabb ccddd ccddd";

using Nodes = std::bitset<sample_size>;

CellSet reflected(CellSet homes) { return Symmetry{.from = size, .transpose = true}.cells(homes); }

// Connected, and either holding a 2x2 block or lying against the blank's home.
bool is_compact(CellSet homes) {
  const Adjacency adjacency(size);
  if (adjacency.region(~homes & ~only(0), first_cell(homes)) >> 1 != homes >> 1) return false;
  int touching = 0;
  for_each_cell(homes, [&](int cell) {
    touching += std::popcount(adjacency.beside(only(cell)) & (homes | only(0)));
  });
  return touching >= 2 * pattern_tiles - 1;
}

std::vector<Partition> compact_partitions() {
  std::vector<CellSet> patterns;
  for_each_placement(size, pattern_tiles, [&](CellSet homes) {
    if (!contains(homes, 0) && is_compact(homes)) patterns.push_back(homes);
  });
  return partitions_into(size, 0, patterns);
}

std::string drawing(const Partition& partition) {
  std::string letters = "..... ..... ..... ..... .....";
  for (char letter = 'a'; const CellSet homes : partition) {
    for_each_cell(homes, [&](int cell) { letters[cell + cell / 5] = letter; });
    ++letter;
  }
  return letters;
}

class Chooser {
 public:
  Chooser() {
    const auto tables = load(views_from(size, 0, {korf_and_felner}));
    const Board goal = goal_board(size, Goal::first);
    while (sample_.size() < sample_size) {
      const Problem start(oracle::random_solvable(goal, random_), goal);
      std::ranges::move(
          sample_search(*tables->heuristic, start, usual_excess, nodes_a_board, random_),
          std::back_inserter(sample_));
    }
    for (const Partition& partition : partitions_) pruned_.push_back(pruned_by(partition));
  }

  // Swaps one partition at a time, and keeps the swap unless it prunes less.
  void choose(int layers) {
    constexpr int restarts = 12;
    constexpr int swaps = 4000;
    Choice best;
    for (int restart = 0; restart < restarts; ++restart) {
      Choice current =
          judge(std::vector(layers, views_from(size, 0, {korf_and_felner})[0]), layers);
      for (int swap = 0; swap < swaps; ++swap) {
        std::vector<Partition> seeds = current.seeds;
        seeds[1 + random_.below(layers - 1)] = partitions_[random_.below(partitions_.size())];
        if (Choice next = judge(std::move(seeds), layers); next.pruned >= current.pruned) {
          current = std::move(next);
        }
      }
      if (current.pruned > best.pruned) best = std::move(current);
    }
    fmt::print("{} look-ups a move: {:.2f} times fewer nodes\n", layers,
               static_cast<double>(sample_size) / static_cast<double>(sample_size - best.pruned));
    print_strongest_first(best.views);
  }

 private:
  struct Choice {
    std::vector<Partition> seeds;
    std::vector<std::size_t> views;  // Every partition that the seeds' patterns make.
    std::size_t pruned = 0;
  };

  std::shared_ptr<const AdditiveTables> load(std::vector<Partition> views) {
    const Tier tier = additive_tier(size, 0, {std::move(views)});
    return std::static_pointer_cast<const AdditiveTables>(
        std::shared_ptr<const TableSet>(store_.load(tier, {})));
  }

  const std::vector<int>& distances(CellSet homes) {
    std::vector<int>& known = distances_[homes];
    if (!known.empty()) return known;
    const auto tables = load({{homes}});
    for (const SampledNode& node : sample_) {
      known.push_back(tables->heuristic->states(node.problem)[0].distance());
    }
    return known;
  }

  Nodes pruned_by(const Partition& partition) {
    std::vector<int> estimates(sample_size);
    for (const CellSet homes : partition) {
      std::ranges::transform(estimates, distances(homes), estimates.begin(), std::plus());
    }
    Nodes pruned;
    for (std::size_t at = 0; at < sample_size; ++at)
      pruned[at] = estimates[at] > sample_[at].moves_left;
    return pruned;
  }

  [[nodiscard]] Choice judge(std::vector<Partition> seeds, int layers) const {
    std::vector<CellSet> patterns;
    std::array<int, cells> lookups{};
    const auto is_chosen = [&](CellSet homes) { return std::ranges::count(patterns, homes) > 0; };
    for (const Partition& seed : seeds) {
      for (const CellSet homes : seed) {
        for (const CellSet each : {homes, reflected(homes)}) {
          if (is_chosen(each)) continue;
          patterns.push_back(each);
          for_each_cell(each, [&](int cell) { ++lookups[cell]; });
        }
      }
    }
    Choice choice{std::move(seeds)};
    if (std::ranges::max(lookups) > layers) return choice;
    Nodes pruned;
    for (std::size_t view = 0; view < partitions_.size(); ++view) {
      if (!std::ranges::all_of(partitions_[view], is_chosen)) continue;
      choice.views.push_back(view);
      pruned |= pruned_[view];
    }
    choice.pruned = pruned.count();
    return choice;
  }

  void print_strongest_first(std::vector<std::size_t> views) const {
    std::ranges::sort(views, std::greater(),
                      [&](std::size_t view) { return pruned_[view].count(); });
    for (const std::size_t view : views) {
      fmt::print("  \"{}\"  prunes {}\n", drawing(partitions_[view]), pruned_[view].count());
    }
  }

  TableStore store_{TableCache(std::nullopt)};
  Random random_{24};
  std::vector<Partition> partitions_ = compact_partitions();
  std::vector<SampledNode> sample_;
  std::map<CellSet, std::vector<int>> distances_;  // By pattern and sampled node.
  std::vector<Nodes> pruned_;                      // By partition.
};

}  // namespace
}  // namespace fewest::tiles

int main() try {
  fewest::tiles::Chooser chooser;
  for (const int layers : {4, 5, 6, 8}) chooser.choose(layers);
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
