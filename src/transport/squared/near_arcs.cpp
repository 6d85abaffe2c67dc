#include "transport/squared/near_arcs.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "base/memory.hpp"
#include "transport/for_each_block.hpp"

namespace fewest::stones::squared {
namespace {

// Where mass is squeezed along one axis and stretched along another, whole lines tie.
constexpr std::int64_t most_arcs_per_cell = 100;
constexpr std::int64_t most_arcs_per_voxel = 300;
// Each is listed at both ends, with padding, and is indexed by an int.
constexpr std::int64_t most_arcs = 800'000'000;
constexpr int sources_per_part = 1024;

// Gives the other side the best potentials that those of `fixed` allow.
CTransform fit_to(const Level& level, Side fixed, Potentials& potentials) {
  CTransform transform(level, potentials, fixed);
  for (const int node : level.nodes_of(fixed == sources ? sinks : sources)) {
    potentials[node] = transform.values()[level.cell[node]];
  }
  return transform;
}

/// The sinks that each source must list, whatever its own search finds.
struct RequiredSinks {
  std::vector<int> starts;
  std::vector<int> nodes;

  RequiredSinks(const Level& level, const CTransform& from_sources, std::span<const Arc> kept)
      : starts(level.first_node[sinks] + 2) {
    std::vector<Arc> arcs(kept.begin(), kept.end());
    for (const int sink : level.nodes_of(sinks)) {
      arcs.push_back({level.node_at[sources][from_sources.partner(level.cell[sink])], sink});
    }
    for (const Arc& arc : arcs) ++starts[arc.from + 2];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    nodes.resize(arcs.size());
    for (const Arc& arc : arcs) nodes[starts[arc.from + 1]++] = arc.to;
  }

  [[nodiscard]] std::span<const int> operator[](int source) const {
    return {nodes.data() + starts[source], nodes.data() + starts[source + 1]};
  }
};

}  // namespace

CTransform make_feasible(const Level& level, Potentials& potentials) {
  fit_to(level, sinks, potentials);
  return fit_to(level, sources, potentials);
}

// Once the empty cells have potentials too, each source's near cells form a convex set.
std::optional<Adjacency> near_arcs(const Level& level, Potentials& potentials, double margin,
                                   std::span<const Arc> kept) {
  const CTransform own_sinks = fit_to(level, sinks, potentials);
  const CTransform from_sources = fit_to(level, sources, potentials);
  const std::vector<double>& filled = from_sources.values();
  const CTransform from_cells(level, filled);
  const RequiredSinks required(level, from_sources, kept);

  const int count = level.first_node[sinks];
  Adjacency arcs{.starts = std::vector<int>(level.nodes() + 1)};
  std::vector<std::vector<Adjacency::Entry>> parts((count - 1) / sources_per_part + 1);
  std::atomic<std::int64_t> allowance = std::min(
      (level.is_volume() ? most_arcs_per_voxel : most_arcs_per_cell) * level.cells(), most_arcs);
  const auto list = [&](int source, std::vector<Adjacency::Entry>& part) {
    const int cell = level.cell[source];
    const std::ptrdiff_t first = std::ssize(part);
    const double potential = from_cells.values()[cell];
    from_cells.for_each_within(cell, margin, [&](int partner, double reduced_cost) {
      const int sink = level.node_at[sinks][partner];
      if (sink >= 0)
        part.push_back(
            {sink, static_cast<int>(std::lrint(reduced_cost + potential + filled[partner]))});
    });
    const auto require = [&](int sink) {
      if (std::ranges::find(part.begin() + first, part.end(), sink, &Adjacency::Entry::node) ==
          part.end()) {
        part.push_back({sink, static_cast<int>(level.cost(cell, level.cell[sink]))});
      }
    };
    require(level.node_at[sinks][own_sinks.partner(cell)]);
    std::ranges::for_each(required[source], require);
    arcs.starts[source + 1] = static_cast<int>(std::ssize(part) - first);
  };
  for_each_block(std::ssize(parts), sources_per_part, [&](int first_part, int end_part) {
    for (int part = first_part; part < end_part && allowance >= 0; ++part) {
      const int end = std::min(count, (part + 1) * sources_per_part);
      for (int source = part * sources_per_part; source < end; ++source) list(source, parts[part]);
      allowance -= std::ssize(parts[part]);
    }
  });
  if (allowance < 0) return std::nullopt;

  std::partial_sum(arcs.starts.begin(), arcs.starts.begin() + count + 1, arcs.starts.begin());
  // With room for `list_at_sinks`, which costs nothing until it is used.
  arcs.entries.reserve(2 * static_cast<std::size_t>(arcs.starts[count]));
  prefault(arcs.entries.data(), arcs.starts[count] * sizeof(Adjacency::Entry));
  for (auto& part : parts) {
    arcs.entries.insert(arcs.entries.end(), part.begin(), part.end());
    part = {};
  }
  return arcs;
}

void list_at_sinks(const Level& level, Adjacency& arcs) {
  const int count = static_cast<int>(arcs.entries.size());
  std::vector<int> next(level.nodes() + 1);
  for (const auto& [sink, cost] : arcs.entries) ++next[sink + 1];
  for (const int sink : level.nodes_of(sinks)) {
    arcs.starts[sink + 1] = arcs.starts[sink] + next[sink + 1];
    next[sink] = arcs.starts[sink];
  }
  prefault(arcs.entries.data() + count, count * sizeof(Adjacency::Entry));
  arcs.entries.resize(2 * static_cast<std::size_t>(count));
  for (const int source : level.nodes_of(sources)) {
    for (const auto [sink, cost] : arcs[source]) arcs.entries[next[sink]++] = {source, cost};
  }
}

}  // namespace fewest::stones::squared
