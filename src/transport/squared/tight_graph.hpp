#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "transport/squared/near_arcs.hpp"
#include "transport/squared/subdomains.hpp"

namespace fewest::stones::squared {

/// The arcs with a reduced cost of 0, and the flow on them. An arc has a slot at each end.
///
/// Most nodes have at most `width` arcs. Their slots are padded to a multiple of that with
/// `sentinel`, so that a search can go through them with no branch to mispredict.
struct TightGraph {
  static constexpr int width = 4;

  int sentinel = 0;         ///< One past the last node.
  std::vector<int> starts;  ///< Of each node's slots, and past the last.
  std::vector<int> other;   ///< For each slot, the node at the arc's other end.
  /// The same where that node can send mass here, and else `sentinel`. A source always can, and a
  /// sink can send back what it was sent.
  std::vector<int> sender;
  std::vector<int> mate;           ///< For the sinks' slots, the same arc's slot at its source.
  std::vector<std::int64_t> flow;  ///< For the sources' slots.

  /// Lists the arcs that are tight under `potential`, with no flow.
  void assign(const Level& level, const Adjacency& arcs, const Subdomains& subdomains,
              std::span<const int> potential);
  /// Returns whether that arc is tight, and so can take the flow.
  bool carry(const Arc& arc);
  /// Takes over the flow of a graph whose arcs with flow are all in this one.
  void carry(const Level& level, const TightGraph& old);

  /// The arcs with flow, in order of source.
  [[nodiscard]] std::vector<Arc> plan(const Level& level) const;
};

}  // namespace fewest::stones::squared
