/// The spanning tree of the network simplex method, on a complete bipartite graph.
///
/// A dummy sink takes what the sources leave, and a dummy source fills what the sinks lack, each at
/// its side's fine. They are numbered last on their sides. At least one unit passes between them
/// for nothing, so both have a potential of 0.
///
/// Each component of the first plan hangs from an artificial root, by an empty arc from one of its
/// sources. No arc leaves the root, so those arcs never carry flow and need no large cost. The tree
/// stays strongly feasible (Cunningham, 1976), so degenerate pivots cannot cycle.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "transport/bipartite/level.hpp"
#include "transport/bipartite/tour_potentials.hpp"
#include "transport/bipartite/units.hpp"

namespace fewest::stones::bipartite {

/// Its nodes are the sources, then the sinks, then the root. A source's arc points to its parent,
/// and a sink's from it. A reduced cost is the cost, less the source's potential, plus the sink's.
struct Tree {
  std::vector<TreeNode> nodes;
  std::vector<std::int64_t> potentials;
};

/// The potentials of `start` only set each component's height.
[[nodiscard]] Tree first_tree(const Level& level, const Units& units, const Iterate& start);
[[nodiscard]] Iterate iterate_of(const Level& level, const Units& units, const Tree& tree);

/// A tree while it is pivoted on.
class Basis {
 public:
  explicit Basis(Tree tree);

  [[nodiscard]] std::int64_t potential(int node) const { return potentials_[node]; }

  /// The side of a pivot's cycle that had the leaving arc, from the entering arc up to the apex.
  struct CutPath {
    std::span<const int> nodes;
    int leaving;  ///< The arc left above the node at this place.
  };

  /// Brings in an arc whose reduced cost is negative. The path lasts until the next call.
  CutPath pivot(int source, int sink, std::int64_t reduced_cost);

  [[nodiscard]] Tree release() &&;

 private:
  std::vector<TreeNode> tree_;
  TourPotentials potentials_;
  std::array<std::vector<int>, 2> paths_;  // From the entering arc's ends up to the cycle's apex.
};

}  // namespace fewest::stones::bipartite
