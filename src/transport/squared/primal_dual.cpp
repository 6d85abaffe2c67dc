#include "transport/squared/primal_dual.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace fewest::stones::squared {
namespace {

constexpr int unreached = std::numeric_limits<int>::max() / 2;
// Fitted on photographs at 256 to 1024 a side. Doubling either costs about a tenth.
constexpr int passes_per_round = 6;
constexpr double relabels_per_node = 0.12;
// Smaller boxes stay in the cache, but leave more of the work to the border.
constexpr int least_box_cells = 32'768;

// The grid is cut into boxes. Each has its sources and the sinks that they serve, less the nodes
// with an arc to another box.
Subdomains boxes_of(const Level& level, const Adjacency& arcs) {
  Coordinates cuts{1, 1, 1};
  int boxes = 1;
  for (; boxes < Subdomains::most && level.cells() / boxes >= 2 * least_box_cells; boxes *= 2) {
    const auto side = [&](int axis) { return level.axes[axis].extent / cuts[axis]; };
    cuts[std::ranges::max({0, 1, 2}, {}, side)] *= 2;
  }
  std::vector<std::uint8_t> box_of(level.nodes());
  for (const int source : level.nodes_of(sources)) {
    int box = 0;
    for (int index = 0; index < 3; ++index) {
      const Axis& axis = level.axes[index];
      box = box * cuts[index] + axis.coordinate(level.cell[source]) * cuts[index] / axis.extent;
    }
    box_of[source] = box;
    for (const auto [sink, cost] : arcs[source]) box_of[sink] = box;
  }
  std::vector<std::uint8_t> home = box_of;
  for (const int source : level.nodes_of(sources)) {
    for (const auto [sink, cost] : arcs[source]) {
      if (box_of[sink] != box_of[source]) home[source] = home[sink] = boxes;
    }
  }
  return {std::move(home), boxes};
}

}  // namespace

PrimalDual::PrimalDual(const Level& level, Adjacency arcs, const Potentials& potentials,
                       std::span<const Arc> plan)
    : level_(level),
      first_sink_(level.first_node[sinks]),
      arcs_(std::move(arcs)),
      potential_(potentials.begin(), potentials.end()),
      subdomains_(boxes_of(level, arcs_)),
      excess_(level.mass),
      gaps_(first_sink_),
      label_(level.nodes() + 1) {
  for (int sink = first_sink_; sink < level.nodes(); ++sink) excess_[sink] = -excess_[sink];
  tight_.assign(level, arcs_, subdomains_, potential_);
  for (const Arc& arc : plan) {
    if (!tight_.carry(arc)) continue;
    excess_[arc.from] -= arc.amount;
    excess_[arc.to] += arc.amount;
  }
  relabel_globally();
}

// Dijkstra's shortest paths, for all the nodes at one distance together. No discharge touches a
// node that the last search did not reach, so its labels still serve.
bool PrimalDual::shift_potentials(int most_step) {
  const auto is_cut_off = [&](int node) {
    return (excess_[node] > 0) & (label_[node] == unreached);
  };
  int step = 0;
  while (step <= most_step && subdomains_.start_from(is_cut_off) > 0) {
    step = shift_unreached(most_step);
  }
  if (step == 0) return true;
  std::swap(tight_, last_tight_);
  tight_.assign(level_, arcs_, subdomains_, potential_);
  tight_.carry(level_, last_tight_);
  return step <= most_step;
}

// Shifts them by the least reduced cost of an arc to the others, which it returns, and labels those
// that then reach a deficit.
int PrimalDual::shift_unreached(int most_step) {
  for_each_in_blocks(first_sink_, [&](int source) {
    int least = unreached;
    if (label_[source] == unreached) {
      for (const auto [sink, cost] : arcs_[source]) {
        const int barred = -int{label_[sink] == unreached} & unreached;
        least = std::min(least, std::max(cost - potential_[source] - potential_[sink], barred));
      }
    }
    gaps_[source] = least;
  });
  const int least = std::ranges::min(gaps_);
  const int step = std::min(least, most_step);
  subdomains_.start_from([&](int node) {
    if (label_[node] < unreached) return false;
    potential_[node] += node < first_sink_ ? step : -step;
    if (node >= first_sink_ || gaps_[node] > step) return false;
    label_[node] = 0;
    return true;
  });
  label_from_queue();
  return least;
}

// Labels each node with the length of a nearly shortest path of tight arcs to a deficit.
void PrimalDual::relabel_globally() {
  subdomains_.start_from([&](int node) {
    label_[node] = excess_[node] < 0 ? 0 : unreached;
    return excess_[node] < 0;
  });
  label_from_queue();
}

void PrimalDual::label_from_queue() {
  subdomains_.sweep(std::numeric_limits<std::int64_t>::max(), [&](auto nodes, NodeList& queue) {
    label_senders(nodes, queue);
    return 0;
  });
}

// Short passes overlap their waits for memory. The second lists the senders that have no label,
// each with the one that it would get, and the third drops the repeats.
void PrimalDual::label_senders(std::span<const int> nodes, NodeList& queue) {
  const int* const starts = tight_.starts.data();
  const int* const sender = tight_.sender.data();
  int* const label = label_.data();
  std::size_t slots = 0;
  for (const int node : nodes) {
    __builtin_prefetch(sender + starts[node]);
    slots += starts[node + 1] - starts[node];
  }
  int* const first = queue.room(2 * slots);
  int* last = first;
  for (const int node : nodes) {
    const int next = label[node] + 1;
    for (int slot = starts[node], end = starts[node + 1]; slot < end; slot += TightGraph::width) {
      for (const int other :
           std::span<const int, TightGraph::width>(sender + slot, TightGraph::width)) {
        last[0] = other;
        last[1] = next;
        last += 2 * std::ptrdiff_t{label[other] == unreached};
      }
    }
  }
  int* kept = first;
  for (const int* pair = first; pair < last; pair += 2) {
    const int other = *kept = pair[0];
    const int known = label[other];
    label[other] = std::min(known, pair[1]);
    kept += known == unreached;
  }
  queue.extend_to(kept);
}

// Returns the number of relabels.
template <Side side>
int PrimalDual::discharge(int node, NodeList& queue) {
  auto& [sentinel, starts, others, sender, mate, flow] = tight_;
  std::int64_t excess = std::exchange(excess_[node], 0);
  int relabels = 0;
  for (int label = label_[node]; label < unreached; ++relabels) {
    int lowest = unreached - 1;
    for (int slot = starts[node], end = starts[node + 1]; slot < end && others[slot] != sentinel;
         ++slot) {
      const int other = others[slot];
      const int arc = side == sources ? slot : mate[slot];
      if (side == sinks && flow[arc] == 0) continue;
      if (label_[other] >= label) {
        lowest = std::min(lowest, label_[other]);
        continue;
      }
      const std::int64_t amount = side == sources ? excess : std::min(excess, flow[arc]);
      flow[arc] += side == sources ? amount : -amount;
      sender[arc] = side == sources ? other : flow[arc] > 0 ? node : sentinel;
      if (excess_[other] <= 0 && excess_[other] + amount > 0) queue.add(other);
      excess_[other] += amount;
      excess -= amount;
      if (excess == 0) return relabels;
    }
    label = label_[node] = lowest + 1;
  }
  excess_[node] = excess;
  return relabels;
}

int PrimalDual::discharge_all(std::span<const int> nodes, NodeList& queue) {
  for (const int node : nodes) {
    const int slot = tight_.starts[node];
    const void* const flows = node < first_sink_ ? static_cast<void*>(tight_.flow.data() + slot)
                                                 : tight_.mate.data() + slot;
    __builtin_prefetch(tight_.other.data() + slot);
    __builtin_prefetch(flows);
  }
  int relabels = 0;
  for (const int node : nodes) {
    relabels +=
        node < first_sink_ ? discharge<sources>(node, queue) : discharge<sinks>(node, queue);
  }
  return relabels;
}

// Push-relabel, first in, first out. A pass ends when the labels are too stale to be worth
// following.
void PrimalDual::move_excesses(const Control& control) {
  const auto is_active = [&](int node) { return excess_[node] > 0 && label_[node] < unreached; };
  for (int pass = 0; pass < passes_per_round && !control.stop.stop_requested(); ++pass) {
    relabel_globally();
    if (subdomains_.start_from(is_active) == 0) break;
    subdomains_.sweep(std::llround(relabels_per_node * level_.nodes()),
                      [&](auto nodes, NodeList& queue) { return discharge_all(nodes, queue); });
  }
}

std::int64_t PrimalDual::unplaced() const {
  std::int64_t total = 0;
  for (const std::int64_t excess : excess_) total += std::max<std::int64_t>(excess, 0);
  return total;
}

}  // namespace fewest::stones::squared
