#include "transport/squared/tight_graph.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace fewest::stones::squared {

void TightGraph::assign(const Level& level, const Adjacency& arcs, const Subdomains& subdomains,
                        std::span<const int> potential) {
  const int first_sink = level.first_node[sinks];
  sentinel = level.nodes();
  const auto for_each_source = [&](const auto& visit) {
    subdomains.for_each([&](std::span<const int> nodes) {
      NodeList tight;
      for (const int source :
           std::span(nodes.begin(), std::ranges::lower_bound(nodes, first_sink))) {
        int* const first = tight.room(arcs[source].size());
        int* last = first;
        const int own = potential[source];
        for (const auto [sink, cost] : arcs[source]) {
          *last = sink;
          last += cost == own + potential[sink];
        }
        visit(source, std::span(first, last));
      }
    });
  };
  std::vector<int> degrees(sentinel);
  for_each_source([&](int source, std::span<const int> tight) {
    degrees[source] = static_cast<int>(tight.size());
    for (const int sink : tight) ++degrees[sink];
  });
  starts.resize(sentinel + 1);
  std::transform_inclusive_scan(degrees.begin(), degrees.end(), starts.begin() + 1, std::plus(),
                                [](int degree) { return (degree + width - 1) / width * width; });
  other.resize(starts.back());
  sender.resize(starts.back());
  mate.resize(starts.back());
  flow.resize(starts[first_sink]);
  for_each_block(sentinel, 1, [&](int first, int end) {
    std::fill(other.begin() + starts[first], other.begin() + starts[end], sentinel);
    std::fill(sender.begin() + starts[first], sender.begin() + starts[end], sentinel);
    std::fill(flow.begin() + starts[std::min(first, first_sink)],
              flow.begin() + starts[std::min(end, first_sink)], 0);
  });
  for_each_source([&](int source, std::span<const int> tight) {
    for (int slot = starts[source]; const int sink : tight) {
      const int at_sink = starts[sink] + --degrees[sink];
      other[at_sink] = sender[at_sink] = source;
      mate[at_sink] = slot;
      other[slot++] = sink;
    }
  });
}

bool TightGraph::carry(const Arc& arc) {
  for (int slot = starts[arc.from]; slot < starts[arc.from + 1]; ++slot) {
    if (other[slot] != arc.to) continue;
    flow[slot] = arc.amount;
    sender[slot] = arc.amount > 0 ? arc.to : sentinel;
    return true;
  }
  return false;
}

void TightGraph::carry(const Level& level, const TightGraph& old) {
  for_each_in_blocks(level.first_node[sinks], [&](int source) {
    const int first = old.starts[source];
    const int count = old.starts[source + 1] - first;
    const int slot = starts[source];
    // Most sources have one group of slots, which has not changed.
    if (count == width && starts[source + 1] - slot == width &&
        std::equal(&other[slot], &other[slot] + width, &old.other[first])) {
      std::copy_n(&old.flow[first], width, &flow[slot]);
      std::copy_n(&old.sender[first], width, &sender[slot]);
      return;
    }
    for (int at = first; at < first + count; ++at) {
      if (old.flow[at] > 0) carry({source, old.other[at], old.flow[at]});
    }
  });
}

std::vector<Arc> TightGraph::plan(const Level& level) const {
  std::vector<Arc> arcs(flow.size() - std::ranges::count(flow, 0) + 1);
  std::size_t count = 0;
  for (int source = 0; source < level.first_node[sinks]; ++source) {
    for (int slot = starts[source]; slot < starts[source + 1]; ++slot) {
      arcs[count] = {source, other[slot], flow[slot]};
      count += flow[slot] > 0;
    }
  }
  arcs.pop_back();
  return arcs;
}

}  // namespace fewest::stones::squared
