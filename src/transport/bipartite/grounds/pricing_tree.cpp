#include "transport/bipartite/grounds/pricing_tree.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "base/dispatch.hpp"
#include "transport/for_each_block.hpp"

namespace fewest::stones::bipartite {
namespace {

// A box is widened by this share, which covers the rounding of the terms that cancel in its bound.
constexpr double widening = 0x1p-47;
// Prices that differ by this share of a potential are as good as each other.
constexpr double tied_share = 0x1p-36;

struct Tangent {
  double height;
  double slope;
};

/// A convex function of the chord that stays under its arc: the start of the arcsine's series,
/// less the rounding of the chord's ends.
Tangent under_arc(double chord) {
  constexpr int terms = 10;
  constexpr double chord_error = 0x1p-48;
  Tangent sum{-chord_error, 0};
  double term = earth_radius;
#pragma GCC unroll terms
  for (int index = 0; index < terms; ++index) {
    sum.slope += term;
    sum.height += term * chord * (1.0 / (2 * index + 1));
    term *= chord * chord * ((2 * index + 1.0) / (8 * index + 8));
  }
  sum.height -= chord_error * earth_radius;
  return sum;
}

/// The least of the cost of (offset + step), plus slope . step, over the steps within the half
/// widths; or a lower bound on it.
template <Metric metric, int axes>
double least_in_box(const Point& offset, const Point& half_width, const Point& slope) {
  double least = 0;
  if constexpr (metric == Metric::sqeuclidean) {
    for (int axis = 0; axis < axes; ++axis) {
      const double free = -offset[axis] - slope[axis] / 2;
      const double step = std::min(std::max(free, -half_width[axis]), half_width[axis]);
      least += (offset[axis] + step) * (offset[axis] + step) + slope[axis] * step;
    }
  } else {
    const double distance = length<metric, axes>(offset);
    const Tangent cost = metric == Metric::haversine ? under_arc(distance) : Tangent{distance, 1};
    const double inverse = cost.slope / (distance + 0x1p-500);
    least = cost.height;
    double unspent = 1;  // Of the maximum norm's subgradient, which has one axis.
    for (int axis = 0; axis < axes; ++axis) {
      double gradient = offset[axis] * inverse;
      if constexpr (metric == Metric::cityblock) gradient = std::copysign(1.0, offset[axis]);
      if constexpr (metric == Metric::chebyshev) {
        gradient = std::abs(offset[axis]) == distance ? unspent : 0;
        unspent -= gradient;
        gradient = std::copysign(gradient, offset[axis]);
      }
      least -= std::abs(gradient + slope[axis]) * half_width[axis];
    }
  }
  return least;
}

}  // namespace

/// Each lane has a shortlist, cheapest first from slot 1. An empty slot has the first cutoff.
struct alignas(64) PricingTree::Packet {
  using Lanes = std::array<double, packet_size>;

  std::array<Lanes, 3> places;
  std::array<Lanes, 3> shifts{};  // The points move by these, and the tree as much the other way.
  std::array<Lanes, Shortlist::most + 1> prices;
  std::array<Lanes, Shortlist::most + 1> partners;
  Lanes cutoffs;
  Lanes violating;  // A price under this violates optimality.
  Lanes ties;       // A full list need not take a price that is cheaper than its last by only this.
  std::span<const Point> points;
  int count;

  /// Works out a value for each lane, and says whether any is under its lane's cutoff.
  bool any_under(Lanes& values, const auto& value_of) const {
    std::int64_t any = 0;
    FEWEST_INDEPENDENT
#pragma GCC unroll 1  // Unrolled, it would not vectorize.
    for (int lane = 0; lane < packet_size; ++lane) {
      values[lane] = value_of(lane);
      any |= -std::int64_t{values[lane] < cutoffs[lane]};
    }
    return any != 0;
  }

  void add(const Lanes& values, double partner) {
    for (int slot = count; slot > 0; --slot) {
      FEWEST_INDEPENDENT
#pragma GCC unroll 1
      for (int lane = 0; lane < packet_size; ++lane) {
        const double value = values[lane];
        const double cheaper = prices[slot - 1][lane];
        const double own = prices[slot][lane];
        const double above = partners[slot - 1][lane];
        const double stays = partners[slot][lane];
        const double comes = value < own ? partner : stays;
        partners[slot][lane] = value < cheaper ? above : comes;
        const double least = value < own ? value : own;
        prices[slot][lane] = least > cheaper ? least : cheaper;
      }
    }
    // Under `cityblock` whole regions tie, and a search would visit them all for their rounding.
    FEWEST_INDEPENDENT
#pragma GCC unroll 1
    for (int lane = 0; lane < packet_size; ++lane) {
      const double last = prices[count][lane];
      const double line = violating[lane];
      const double lowered = last - ties[lane];
      cutoffs[lane] = ((last >= line) & (lowered < line)) ? line : lowered;
    }
  }
};

// Any slope is valid. A few sweeps of Gauss-Seidel on a sample come near enough to least squares,
// and stay tame where the points lie on a line.
template <int axes>
auto PricingTree::fit(std::span<const Entry> entries) const -> Box {
  Box box{.intercept = infinity};
  Point low = entries[0].place;
  Point high = low;
  for (const auto& [place, weight] : entries) {
    for (int axis = 0; axis < axes; ++axis) {
      low[axis] = std::min(low[axis], place[axis]);
      high[axis] = std::max(high[axis], place[axis]);
    }
  }
  for (int axis = 0; axis < axes; ++axis) {
    const double centre = box.centre[axis] = (low[axis] + high[axis]) / 2;
    box.half_width[axis] =
        std::max(high[axis] - centre, centre - low[axis]) * ground_.scales[axis] * (1 + widening);
  }
  const auto offset = [&](const Entry& entry, int axis) {
    return (entry.place[axis] - box.centre[axis]) * ground_.scales[axis];
  };

  constexpr std::size_t samples = 33;
  std::array<Point, axes + 1> products{};  // Of the offsets and the weight, with the offsets.
  std::array<double, axes + 1> sums{};
  double count = 0;
  for (std::size_t index = 0; index < entries.size(); index += 1 + entries.size() / samples) {
    for (int row = 0; row <= axes; ++row) {
      const Entry& entry = entries[index];
      const double value = row < axes ? offset(entry, row) : entry.weight - entries[0].weight;
      sums[row] += value;
      for (int axis = 0; axis < axes; ++axis) products[row][axis] += value * offset(entry, axis);
    }
    ++count;
  }
  for (int row = 0; row <= axes; ++row) {
    for (int axis = 0; axis < axes; ++axis) products[row][axis] -= sums[row] / count * sums[axis];
  }
  constexpr int sweeps = 3;
  // An axis that is thinner than this share of the box would take a wild slope.
  constexpr double ridge = 1e-6;
  const double stiffness = ridge * (products[0][0] + products[1][1] + products[2][2] * (axes > 2));
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (int axis = 0; axis < axes; ++axis) {
      double unexplained = products[axes][axis];
      for (int other = 0; other < axes; ++other) {
        unexplained -= products[axis][other] * box.slope[other];
      }
      const double change = unexplained * (1 / (products[axis][axis] + stiffness));
      if (high[axis] > low[axis] && std::isfinite(change)) box.slope[axis] += change;
    }
  }
  // These norms have faces, over which whole boxes tie. Only the exact slope can prune those.
  if (ground_.metric == Metric::cityblock || ground_.metric == Metric::chebyshev) {
    constexpr double near = 0.1;
    for (double& slope : box.slope) {
      if (std::abs(slope - std::rint(slope)) < near) slope = std::rint(slope);
    }
  }
  for (const Entry& entry : entries) {
    double rest = entry.weight;
    for (int axis = 0; axis < axes; ++axis) rest -= box.slope[axis] * offset(entry, axis);
    box.intercept = std::min(box.intercept, rest);
  }
  return box;
}

PricingTree::PricingTree(std::span<const Point> points, const GroundCost& ground,
                         std::span<const double> potentials)
    : points_(points), ground_(ground), entries_(points.size()) {
  for (std::size_t index = 0; index < points.size(); ++index) {
    entries_[index] = {ground.embedded(points[index]), -potentials[index]};
  }
  for (std::size_t span = leaf_size; tiers_.empty() || tiers_.back().size() > fanout;
       span *= fanout) {
    std::vector<Box>& tier = tiers_.emplace_back((points.size() + span - 1) / span);
    for_each_block(std::ssize(tier), span / 4, [&](int first, int end) {
      for (int box = first; box < end; ++box) {
        const auto rest = std::span(entries_).subspan(box * span);
        const auto entries = rest.first(std::min(span, rest.size()));
        tier[box] = ground.axes == 3 ? fit<3>(entries) : fit<2>(entries);
      }
    });
  }
}

template <Metric metric, int axes>
void PricingTree::descend(Packet& packet) const noexcept {
  using Lanes = Packet::Lanes;
  struct Pending {
    Lanes bounds;
    int tier;
    int index;
  };
  constexpr int most_tiers = 13;
  std::array<Pending, most_tiers * fanout> stack;
  int pending = 0;
  stack[pending++] = {packet.prices[0], static_cast<int>(tiers_.size()), 0};
  std::array<Lanes, axes> origins;
  for (int axis = 0; axis < axes; ++axis) {
    std::ranges::transform(packet.places[axis], packet.shifts[axis], origins[axis].begin(),
                           std::plus());
  }
  const auto way_to = [&, scales = ground_.scales](const Point& place, int lane) {
    Point way{};
    for (int axis = 0; axis < axes; ++axis) {
      way[axis] = (place[axis] - packet.shifts[axis][lane] - origins[axis][lane]) * scales[axis];
    }
    return way;
  };
  while (pending > 0) {
    const Pending& top = stack[--pending];
    Lanes bounds;
    if (!packet.any_under(bounds, [&](int lane) { return top.bounds[lane]; })) continue;
    const int tier = top.tier - 1;
    const int first = top.index * (tier < 0 ? leaf_size : fanout);
    if (tier < 0) {
      std::array<Lanes, leaf_size> prices;
      unsigned wanted = 0;
      for (int at = 0, end = std::min<int>(leaf_size, entries_.size() - first); at < end; ++at) {
        const Entry& entry = entries_[first + at];
        wanted |=
            unsigned{packet.any_under(
                prices[at],
                [&](int lane) {
                  const double distance = length<metric, axes>(way_to(entry.place, lane));
                  return entry.weight +
                         (metric == Metric::haversine ? under_arc(distance).height : distance);
                })}
            << at;
      }
      for (; wanted != 0; wanted &= wanted - 1) {
        const int partner = first + std::countr_zero(wanted);
        Lanes& values = prices[partner - first];
        for (int lane = 0; lane < packet_size && metric == Metric::haversine; ++lane) {
          if (values[lane] >= packet.cutoffs[lane]) continue;
          values[lane] = entries_[partner].weight + ground_(packet.points[lane], points_[partner]);
        }
        packet.add(values, partner);
      }
      continue;
    }
    // The most promising box goes on top, so that the cutoffs fall early.
    const int bottom = pending;
    const int end = std::min<int>(first + fanout, tiers_[tier].size());
    for (int index = first; index < end; ++index) {
      const Box& box = tiers_[tier][index];
      stack[pending].tier = tier;
      stack[pending].index = index;
      pending += packet.any_under(stack[pending].bounds, [&](int lane) {
        return box.intercept +
               least_in_box<metric, axes>(way_to(box.centre, lane), box.half_width, box.slope);
      });
    }
    if (pending - bottom < 2) continue;
    std::swap(stack[pending - 1],
              *std::ranges::min_element(&stack[bottom], &stack[pending], {},
                                        [](const Pending& each) { return each.bounds[0]; }));
  }
}

// On a wrapped axis, each partner is nearest either to the point or to its image across the nearer
// end.
FEWEST_KERNEL void PricingTree::search_images(Packet& packet) const noexcept {
  if (ground_.metric == Metric::haversine) return descend<Metric::haversine, 3>(packet);
  unsigned wrapped = 0;
  for (int axis = 0; axis < 3; ++axis) wrapped |= unsigned{ground_.periods[axis] > 0} << axis;
  unsigned crossed = 0;
  do {
    for (int axis = 0; axis < 3 && crossed != 0; ++axis) {
      const double half = (crossed >> axis & 1) * ground_.periods[axis] / 2;
      std::ranges::transform(packet.places[axis], packet.shifts[axis].begin(),
                             [&](double place) { return -std::copysign(half, place); });
    }
    with_metric(ground_.metric, [&]<Metric metric>() {
      ground_.axes == 3 ? descend<metric, 3>(packet) : descend<metric, 2>(packet);
    });
    crossed = (crossed - wrapped) & wrapped;
  } while (crossed != 0);
}

void PricingTree::search(std::span<const Point> points, int first, const Search& search,
                         Partners& found) const {
  Packet packet;
  packet.points = points.subspan(first, std::min<std::size_t>(packet_size, points.size() - first));
  packet.count = found.count;
  const auto size = static_cast<int>(packet.points.size());
  for (int lane = 0; lane < packet_size; ++lane) {
    const Point place = ground_.embedded(packet.points[std::min(lane, size - 1)]);
    for (int axis = 0; axis < 3; ++axis) packet.places[axis][lane] = place[axis];
    packet.prices[1][lane] = lane < size ? found.feasible[first + lane] + search.admit : -infinity;
    const double own = found.feasible[first + std::min(lane, size - 1)];
    packet.violating[lane] = own - search.noise;
    packet.ties[lane] = found.count > 1 ? tied_share * std::abs(own) + 8 * search.noise : 0;
  }
  packet.cutoffs = packet.prices[1];
  packet.prices[0].fill(-infinity);
  packet.partners[0].fill(-1);
  std::fill_n(packet.prices.begin() + 2, found.count - 1, packet.prices[1]);
  std::fill_n(packet.partners.begin() + 1, found.count, packet.partners[0]);
  search_images(packet);
  for (int lane = 0; lane < size; ++lane) {
    const std::size_t node = first + lane;
    if (packet.partners[1][lane] < 0) continue;
    found.feasible[node] = std::min(found.feasible[node], packet.prices[1][lane]);
    for (int slot = 0; slot < found.count; ++slot) {
      found.nodes[node * found.count + slot] = static_cast<int>(packet.partners[slot + 1][lane]);
    }
  }
}

}  // namespace fewest::stones::bipartite
