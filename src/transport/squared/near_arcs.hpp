#pragma once

#include <optional>
#include <span>
#include <vector>

#include "transport/squared/c_transform.hpp"

namespace fewest::stones::squared {

/// Some arcs between sources and sinks, listed at their sources or at both ends.
struct Adjacency {
  struct Entry {
    int node = 0;
    int cost = 0;
  };

  std::vector<int> starts;  ///< For each node, and past the last.
  std::vector<Entry> entries;

  [[nodiscard]] std::span<const Entry> operator[](int node) const {
    return {entries.data() + starts[node], entries.data() + starts[node + 1]};
  }
};

/// Gives the sources the highest potentials that the sinks' allow, and then the sinks likewise.
/// Returns the second transform, which extends the sinks' potentials to every cell.
CTransform make_feasible(const Level& level, Potentials& potentials);

/// Does as `make_feasible`, and lists most arcs whose reduced cost is then at most `margin`. Every
/// node gets a tight one, and all of `kept` are listed. Gives nothing where there are too many.
[[nodiscard]] std::optional<Adjacency> near_arcs(const Level& level, Potentials& potentials,
                                                 double margin, std::span<const Arc> kept = {});

/// Lists at the sinks what is listed at the sources.
void list_at_sinks(const Level& level, Adjacency& arcs);

}  // namespace fewest::stones::squared
