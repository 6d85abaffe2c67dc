#include "tiles/ida/single/search_side.hpp"

namespace fewest::tiles {

SearchSide::SearchSide(const Problem& problem, const Heuristic& behind, int own_patterns,
                       int middle, int limit)
    : behind_(behind),
      cells_(static_cast<int>(problem.size.cells())),
      middle_(middle),
      limit_(limit) {
  const std::vector<int> other_names = problem.reversed().tiles;
  for (int layer = 0; layer < layers; ++layer) {
    for (const int other_name : other_names) {
      const Probe& original = behind.probes(layer)[other_name];
      Probe& probe = probes_.emplace_back(original);
      probe.pattern += own_patterns;
      for (int tile = 0; tile < cells_; ++tile) {
        probe.rank_gains[tile] = original.rank_gains[other_names[tile]];
      }
    }
  }
}

}  // namespace fewest::tiles
