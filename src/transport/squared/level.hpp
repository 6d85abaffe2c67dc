#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <ranges>
#include <vector>

#include "transport/model/space.hpp"

namespace fewest::stones::squared {

/// The squared distance is a sum of one parabola for each axis.
struct Axis {
  int extent = 1;
  int stride = 1;
  double weight = 0;  ///< The cost of one step.
  double period = 0;  ///< In cells, or 0 where the axis does not wrap.

  [[nodiscard]] double cost(int from, int to) const {
    double steps = std::abs(from - to);
    if (period > 0) steps = std::min(steps, period - steps);
    return weight * steps * steps;
  }
  [[nodiscard]] int coordinate(int cell) const { return cell / stride % extent; }
};
using Axes = std::array<Axis, 3>;

using Arc = Certificate::Arc;

enum Side { sources, sinks };

/// A balanced problem at one resolution. Its nodes are the cells with mass: first the sources, and
/// then the sinks, each in array order.
struct Level {
  Axes axes;
  std::array<int, 3> first_node{};          ///< Of each side, and past the last.
  std::vector<int> cell;                    ///< For each node.
  std::vector<std::int64_t> mass;           ///< For each node.
  std::array<std::vector<int>, 2> node_at;  ///< For each side and cell; -1 where it is empty.

  Level(const Axes& shape, const std::vector<std::int64_t>& supply,
        const std::vector<std::int64_t>& demand);

  [[nodiscard]] int cells() const { return axes[0].extent * axes[0].stride; }
  [[nodiscard]] bool is_volume() const { return std::ranges::count(axes, 1, &Axis::extent) == 0; }
  [[nodiscard]] int nodes() const { return first_node[2]; }
  [[nodiscard]] auto nodes_of(Side side) const {
    return std::views::iota(first_node[side], first_node[side + 1]);
  }
  [[nodiscard]] double cost(int from_cell, int to_cell) const;
  /// The cost of the cheapest step.
  [[nodiscard]] double least_weight() const;

  /// Merges pairs of cells along the cheaper axes.
  [[nodiscard]] Level coarsened() const;
  /// The cell of `coarsened()`, which has these axes, that holds one of this level's.
  [[nodiscard]] int block_of(const Axes& coarse, int own_cell) const;
  /// Multilinear interpolation of a value for each cell of `coarsened()`.
  [[nodiscard]] std::vector<double> interpolated(const Level& coarse,
                                                 std::vector<double> values) const;
};

/// For each node. An arc's reduced cost is its cost less the potentials of both its ends.
using Potentials = std::vector<double>;

}  // namespace fewest::stones::squared
