/// One side of a two-sided round. See two_sided.hpp for the method.
#pragma once

#include <vector>

#include "tiles/pdb/heuristic.hpp"

namespace fewest::tiles {

/// What a search needs, beyond its own heuristic, to leave some solutions to the other end.
class SearchSide {
 public:
  static constexpr std::size_t most_views = 2;
  static constexpr int layers = most_views;  ///< Of look-ups, for each end.
  static constexpr int no_limit = 127;

  /// `behind` estimates the distance back to the start of `problem`, and is borrowed. Its patterns
  /// follow the first `own_patterns` in a node. No node down to the depth `middle` may have an
  /// excess over `limit`.
  SearchSide(const Problem& problem, const Heuristic& behind, int own_patterns, int middle,
             int limit);

  [[nodiscard]] const Heuristic& behind() const { return behind_; }
  /// As `behind` has them, but by the tiles' names on this side.
  [[nodiscard]] const Probe* probes(int layer) const { return &probes_[layer * cells_]; }
  [[nodiscard]] int middle() const { return middle_; }
  [[nodiscard]] int limit_at(int depth) const { return depth <= middle_ ? limit_ : no_limit; }

 private:
  const Heuristic& behind_;
  int cells_;
  int middle_;
  int limit_;
  std::vector<Probe> probes_;
};

}  // namespace fewest::tiles
