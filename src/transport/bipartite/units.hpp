/// The simplex method counts costs in whole units, and all pairs are priced in doubles. So the unit
/// must be fine beside the mean cost of the plan, and coarse beside the potentials.
///
/// An infinite fine is cut down to `most_fine` units. That bounds the potentials, and makes any
/// dearer arc useless, however dear. If an optimal plan then pays no such fine, it is optimal under
/// the true fines too.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace fewest::stones::bipartite {

struct Units {
  /// Two of these together still leave a double some bits after the point.
  static constexpr double most_fine = 0x1.8p47;
  static constexpr double most_cost = 0x1p50;
  static constexpr std::int64_t rounding_slack = 4;
  /// As a share of the plan's mean cost, a slack that is well within `most_relative_error`.
  static constexpr double acceptable_slack = 0x1p-32;

  double unit = 1;         ///< A power of two.
  std::int64_t slack = 0;  ///< 0 where no cost is rounded.

  /// With the least unit that is above `bound`.
  [[nodiscard]] static Units above(double bound) {
    return {std::ldexp(2.0, std::ilogb(std::clamp(bound, 0x1p-1000, 0x1p1000))), rounding_slack};
  }

  [[nodiscard]] std::int64_t cost(double value) const {
    return std::llrint(std::clamp(value * (1 / unit), -most_cost, most_cost));
  }
  [[nodiscard]] std::int64_t fine(double value) const {
    return std::llrint(std::min(value / unit, most_fine));
  }
  /// Rounded costs break ties between equal ways at random, and pivots on that gain nothing.
  [[nodiscard]] std::int64_t noise() const { return slack / 2; }
  [[nodiscard]] double slack_cost() const { return static_cast<double>(slack) * unit; }

  /// Rounding adds up along a path of the tree. Where many pairs tie, as under `cityblock`, that
  /// makes new violations in every round, until the slack covers them. Returns whether it grew.
  bool widen_slack(double mean_cost) {
    constexpr std::int64_t growth = 4;
    if (growth * slack_cost() > acceptable_slack * mean_cost) return false;
    slack *= growth;
    return true;
  }
};

}  // namespace fewest::stones::bipartite
