#include "transport/squared/level.hpp"

#include <limits>

namespace fewest::stones::squared {

Level::Level(const Axes& shape, const std::vector<std::int64_t>& supply,
             const std::vector<std::int64_t>& demand)
    : axes(shape) {
  for (int axis = 1; axis >= 0; --axis) {
    axes[axis].stride = axes[axis + 1].stride * axes[axis + 1].extent;
  }
  for (const Side side : {sources, sinks}) {
    const std::vector<std::int64_t>& masses = side == sources ? supply : demand;
    node_at[side].assign(cells(), -1);
    for (int each = 0; each < cells(); ++each) {
      if (masses[each] == 0) continue;
      node_at[side][each] = static_cast<int>(cell.size());
      cell.push_back(each);
      mass.push_back(masses[each]);
    }
    first_node[side + 1] = static_cast<int>(cell.size());
  }
}

double Level::cost(int from_cell, int to_cell) const {
  double total = 0;
  for (const Axis& axis : axes) {
    total += axis.cost(axis.coordinate(from_cell), axis.coordinate(to_cell));
  }
  return total;
}

double Level::least_weight() const {
  double least = std::numeric_limits<double>::infinity();
  for (const Axis& axis : axes) {
    if (axis.extent > 1) least = std::min(least, axis.weight);
  }
  return least;
}

Level Level::coarsened() const {
  Axes merged = axes;
  for (Axis& axis : merged) {
    if (axis.extent == 1 || axis.weight > 2 * least_weight()) continue;
    axis = {.extent = (axis.extent + 1) / 2, .weight = 4 * axis.weight, .period = axis.period / 2};
  }
  const std::vector<std::int64_t> empty(
      static_cast<std::size_t>(merged[0].extent * merged[1].extent * merged[2].extent));
  std::array masses{empty, empty};
  for (int node = 0; node < nodes(); ++node) {
    masses[node >= first_node[sinks]][block_of(merged, cell[node])] += mass[node];
  }
  return {merged, masses[sources], masses[sinks]};
}

int Level::block_of(const Axes& coarse, int own_cell) const {
  int block = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const int shift = coarse[axis].extent < axes[axis].extent ? 1 : 0;
    block = block * coarse[axis].extent + (axes[axis].coordinate(own_cell) >> shift);
  }
  return block;
}

// One axis at a time, from the last, so that the later axes are already fine.
std::vector<double> Level::interpolated(const Level& coarse, std::vector<double> values) const {
  for (int index = 2; index >= 0; --index) {
    const auto [extent, stride, weight, period] = axes[index];
    const int blocks = coarse.axes[index].extent;
    if (blocks == extent) continue;
    std::vector<double> finer(values.size() / blocks * extent);
    for (int row = 0; row < std::ssize(finer) / stride; ++row) {
      const int block = row % extent / 2;
      // A cell lies a quarter of the way to the nearer block, or failing that away from the other.
      int other = block + (row % extent % 2 == 0 ? -1 : 1);
      double share = 0.25;
      if (period == 0 && (other < 0 || other == blocks)) {
        other = 2 * block - other;
        share = -share;
      }
      const int line = row / extent * blocks;
      const int own = (line + block) * stride;
      const int beside = (line + (other + blocks) % blocks) * stride;
      for (int at = 0; at < stride; ++at) {
        finer[row * stride + at] = std::lerp(values[own + at], values[beside + at], share);
      }
    }
    values = std::move(finer);
  }
  return values;
}

}  // namespace fewest::stones::squared
