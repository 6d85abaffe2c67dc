#include "transport/squared/regions.hpp"

#include <algorithm>
#include <utility>

namespace fewest::stones::squared {
namespace {

// Smaller boxes stay in the cache, but leave more of the work to the border.
constexpr int least_box_cells = 32'768;
constexpr int most_boxes = 128;

}  // namespace

Regions::Regions(const Level& level, const Adjacency& arcs) {
  Coordinates cuts{1, 1, 1};
  int boxes = 1;
  for (; boxes < most_boxes && level.cells() / boxes >= 2 * least_box_cells; boxes *= 2) {
    cuts[std::ranges::max({0, 1, 2}, {},
                          [&](int axis) { return level.axes[axis].extent / cuts[axis]; })] *= 2;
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
  region_of_ = box_of;
  for (const int source : level.nodes_of(sources)) {
    for (const auto [sink, cost] : arcs[source]) {
      if (box_of[sink] != box_of[source]) region_of_[source] = region_of_[sink] = boxes;
    }
  }
  regions_.resize(boxes + 1);
  for (int node = 0; node < level.nodes(); ++node)
    regions_[region_of_[node]].members.push_back(node);
}

std::size_t Regions::queued() const {
  std::size_t count = 0;
  for (const Region& region : regions_) count += region.queue.nodes().size();
  return count;
}

std::span<const int> Regions::take_queue(int index) {
  Region& region = regions_[index];
  const std::span<const int> nodes = region.queue.nodes();
  int* const first = region.visited.room(nodes.size());
  int* own = first;
  int* stray = region.strays.room(nodes.size());
  for (const int node : nodes) {
    const bool belongs = region_of_[node] == index;
    *own = *stray = node;
    own += belongs;
    stray += !belongs;
  }
  region.strays.extend_to(stray);
  region.queue.clear();
  return {first, own};
}

std::int64_t Regions::end_turn(int index) {
  Region& region = regions_[index];
  for (const int node : region.strays.nodes()) regions_[region_of_[node]].queue.add(node);
  region.strays.clear();
  return std::exchange(region.spent, 0);
}

}  // namespace fewest::stones::squared
