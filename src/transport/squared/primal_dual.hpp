/// The primal-dual method for minimum-cost flow, on some of the arcs. Costs are small whole
/// numbers, so many arcs are tight and few rounds are needed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "transport/squared/tight_graph.hpp"

namespace fewest::stones::squared {

/// No listed arc has a negative reduced cost, and all flow is on tight arcs.
class PrimalDual {
 public:
  /// Keeps what of `plan` is on tight arcs.
  PrimalDual(const Level& level, Adjacency arcs, const Potentials& potentials,
             std::span<const Arc> plan);

  /// Shifts the potentials until every excess has a tight path to a deficit. Where all paths have a
  /// reduced cost past `most_step` on some arc, it only shifts them by that, and returns false.
  bool shift_potentials(int most_step);
  /// Moves most of what the tight arcs can take.
  void move_excesses(const Control& control);

  /// The sum of the excesses.
  [[nodiscard]] std::int64_t unplaced() const;
  [[nodiscard]] std::vector<Arc> plan() const { return tight_.plan(level_); }
  [[nodiscard]] Potentials potentials() const { return {potential_.begin(), potential_.end()}; }

 private:
  int shift_unreached(int most_step);
  void relabel_globally();
  void label_from_queue();
  void label_senders(std::span<const int> nodes, NodeList& queue);
  int discharge_all(std::span<const int> nodes, NodeList& queue);
  template <Side side>
  int discharge(int node, NodeList& queue);

  const Level& level_;
  int first_sink_;
  Adjacency arcs_;
  std::vector<int> potential_;
  Subdomains subdomains_;
  TightGraph tight_;
  TightGraph last_tight_;  // Kept for its memory.
  std::vector<std::int64_t> excess_;
  std::vector<int> gaps_;   // For each source, the least reduced cost to a sink that has a label.
  std::vector<int> label_;  // About how many tight arcs lead from each node to a deficit.
};

}  // namespace fewest::stones::squared
