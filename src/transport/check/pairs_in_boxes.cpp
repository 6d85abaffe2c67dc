// Halves the sources again and again, and keeps for each part only the sinks that might break the
// bound. The cost is convex, so it lies over its tangent plane at the part's centre. The sources'
// ceilings lie under a plane too. Where the first plane clears the second, the sink is safe.
#include <algorithm>
#include <cmath>
#include <deque>
#include <numbers>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/dispatch.hpp"
#include "base/progress.hpp"
#include "transport/check/pair_search.hpp"
#include "transport/for_each_block.hpp"

namespace fewest::stones::checker {
namespace {

using Place = std::array<double, 3>;

// Of a few operations on doubles, relatively; and of a place on the unit sphere.
constexpr double box_rounding = 0x1p-51;
constexpr double sphere_rounding = 0x1p-49;

struct Spot {
  Place at{};
  double level = 0;  // A ceiling or a floor.
  int index = 0;
};

/// Sinks, as a column for each field.
struct Spots {
  std::array<std::vector<double>, 3> at;
  std::vector<double> levels;
  std::vector<int> indices;
  std::size_t size = 0;

  void make_room(std::size_t count) {
    if (count <= levels.size()) return;
    for (std::vector<double>& column : at) column.resize(count);
    levels.resize(count);
    indices.resize(count);
  }
  void set(std::size_t row, const Spot& spot) {
    for (int axis = 0; axis < 3; ++axis) at[axis][row] = spot.at[axis];
    levels[row] = spot.level;
    indices[row] = spot.index;
  }
};

struct Plane {
  double height = 0;
  Place slope{};
};

/// A plane under the cost, as a function of the way from a sink, which touches it at `way`.
template <Metric metric>
Plane tangent(const Place& way) {
  Plane plane;
  if constexpr (metric == Metric::cityblock || metric == Metric::chebyshev) {
    const Place size{std::abs(way[0]), std::abs(way[1]), std::abs(way[2])};
    const bool sums = metric == Metric::cityblock;
    plane.height =
        sums ? size[0] + size[1] + size[2] : std::max(size[0], std::max(size[1], size[2]));
    double unspent = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const double share = sums || size[axis] == plane.height ? unspent : 0;
      if (!sums) unspent -= share;
      plane.slope[axis] = std::copysign(share, way[axis]);
    }
    return plane;
  }
  const double square = way[0] * way[0] + way[1] * way[1] + way[2] * way[2];
  const double chord = std::sqrt(square);
  double factor = 1 / (chord + 0x1p-500);
  if constexpr (metric == Metric::euclidean) plane.height = chord;
  if constexpr (metric == Metric::sqeuclidean)
    std::tie(plane.height, factor) = std::pair(square, 2);
  if constexpr (metric == Metric::cosine) {
    std::tie(plane.height, factor) = std::pair(square / 2 - sphere_rounding * chord, 1);
  }
  if constexpr (metric == Metric::haversine) {
    constexpr double longest_touched = 1.999;  // The arc's slope is infinite at 2.
    const double half = std::min(chord, longest_touched) / 2;
    const double rise = earth_radius / std::sqrt((1 - half) * (1 + half));
    plane.height = 2 * earth_radius * std::asin(half) + rise * (chord - 2 * half - sphere_rounding);
    factor *= rise;
  }
  plane.slope = {factor * way[0], factor * way[1], factor * way[2]};
  return plane;
}

struct Box {
  Place centre{};
  Place half_width{};  // This and the slope are in scaled coordinates.
  Plane ceiling;

  Box(std::span<const Spot> sources, const Place& scales, Metric metric) {
    Place low = sources[0].at;
    Place high = low;
    for (const Spot& source : sources) {
      for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], source.at[axis]);
        high[axis] = std::max(high[axis], source.at[axis]);
      }
    }
    for (int axis = 0; axis < 3; ++axis) {
      centre[axis] = (low[axis] + high[axis]) / 2;
      if (centre[axis] == high[axis]) centre[axis] = low[axis];
      half_width[axis] =
          std::max(high[axis] - centre[axis], centre[axis] - low[axis]) * scales[axis];
    }
    fit_slope(sources, scales);
    if (metric == Metric::cityblock || metric == Metric::chebyshev) round_slope();
    ceiling.height = -INFINITY;
    for (const Spot& source : sources) {
      double rest = source.level;
      for (int axis = 0; axis < 3; ++axis) {
        rest -= ceiling.slope[axis] * ((source.at[axis] - centre[axis]) * scales[axis]);
      }
      ceiling.height = std::max(ceiling.height, rest);
    }
  }

  // Any slope is valid. This is a rough regression on a sample.
  void fit_slope(std::span<const Spot> sources, const Place& scales) {
    constexpr std::size_t samples = 32;
    constexpr int sweeps = 4;
    constexpr double ridge = 1e-6;
    std::array<Place, 4> products{};  // Of the coordinates and the level, with the coordinates.
    std::array<double, 4> sums{};
    double count = 0;
    for (std::size_t each = 0; each < sources.size(); each += 1 + sources.size() / samples) {
      std::array<double, 4> values{0, 0, 0, sources[each].level - sources[0].level};
      for (int axis = 0; axis < 3; ++axis) {
        values[axis] = (sources[each].at[axis] - centre[axis]) * scales[axis];
      }
      for (int row = 0; row < 4; ++row) {
        sums[row] += values[row];
        for (int axis = 0; axis < 3; ++axis) products[row][axis] += values[row] * values[axis];
      }
      ++count;
    }
    for (int row = 0; row < 4; ++row) {
      for (int axis = 0; axis < 3; ++axis) products[row][axis] -= sums[row] / count * sums[axis];
    }
    const double stiffness = ridge * (products[0][0] + products[1][1] + products[2][2]);
    for (int step = 0; step < 3 * sweeps; ++step) {
      const int axis = step % 3;
      if (half_width[axis] == 0) continue;
      const double explained = std::inner_product(ceiling.slope.begin(), ceiling.slope.end(),
                                                  products[axis].begin(), 0.0);
      const double change = (products[3][axis] - explained) / (products[axis][axis] + stiffness);
      if (std::isfinite(change)) ceiling.slope[axis] += change;
    }
  }

  // Where pairs tie, the slope of those costs is whole, and no other slope clears the box.
  void round_slope() {
    constexpr double near = 0.1;
    for (double& slope : ceiling.slope) {
      if (std::abs(slope - std::rint(slope)) < near) slope = std::rint(slope);
    }
  }

  explicit Box(const Spot& source) : centre(source.at), ceiling{source.level} {}
};

template <Metric metric>
void clear_all(const Box box, const Place scales, const Spots& sinks, double* clearances) {
  const std::array at{sinks.at[0].data(), sinks.at[1].data(), sinks.at[2].data()};
  const double* const levels = sinks.levels.data();
  const std::size_t size = sinks.size;
  FEWEST_INDEPENDENT
  for (std::size_t sink = 0; sink < size; ++sink) {
    Place way;
    for (int axis = 0; axis < 3; ++axis)
      way[axis] = (box.centre[axis] - at[axis][sink]) * scales[axis];
    const Plane cost = tangent<metric>(way);
    double loss = 0;
    double magnitude = cost.height;
    for (int axis = 0; axis < 3; ++axis) {
      loss += std::abs(cost.slope[axis] - box.ceiling.slope[axis]) * box.half_width[axis];
      magnitude += std::abs(box.ceiling.slope[axis]) * box.half_width[axis];
    }
    clearances[sink] = cost.height - loss + (levels[sink] - box.ceiling.height) -
                       box_rounding * (magnitude + loss);
  }
}

/// By how much each sink is sure to clear the box.
FEWEST_KERNEL void find_clearances(Metric metric, const Box& box, const Place& scales,
                                   const Spots& sinks, double* clearances) noexcept {
  switch (metric) {
    case Metric::cityblock:
      return clear_all<Metric::cityblock>(box, scales, sinks, clearances);
    case Metric::chebyshev:
      return clear_all<Metric::chebyshev>(box, scales, sinks, clearances);
    case Metric::euclidean:
      return clear_all<Metric::euclidean>(box, scales, sinks, clearances);
    case Metric::sqeuclidean:
      return clear_all<Metric::sqeuclidean>(box, scales, sinks, clearances);
    case Metric::cosine:
      return clear_all<Metric::cosine>(box, scales, sinks, clearances);
    case Metric::haversine:
      return clear_all<Metric::haversine>(box, scales, sinks, clearances);
  }
}

class BoxSearch {
 public:
  explicit BoxSearch(const PairSearch& search) : search_(search) {}

  int offender(std::span<Spot> sources, const Spots& sinks, std::size_t depth = 0) {
    constexpr std::size_t most_direct_sources = 8;
    constexpr std::size_t least_shared_sources = 1024;
    if (sinks.size == 0) return -1;
    throw_if_stopped(search_.control);
    clearances_.resize(std::max(clearances_.size(), sinks.size));
    if (sources.size() <= most_direct_sources) return direct_offender(sources, sinks);
    const Box box(sources, search_.scales, search_.metric);
    const auto axis = std::ranges::max_element(box.half_width) - box.half_width.begin();
    if (box.half_width[axis] == 0) {
      return direct_offender({std::ranges::max_element(sources, {}, &Spot::level), 1}, sinks);
    }
    const Spots& near = keep_near(box, sinks, depth);
    const auto upper = std::ranges::partition(
        sources, [&](const Spot& source) { return source.at[axis] <= box.centre[axis]; });
    const std::array<std::span<Spot>, 2> halves{{{sources.begin(), upper.begin()}, upper}};
    if (std::min(halves[0].size(), halves[1].size()) < least_shared_sources) {
      return std::max(offender(halves[0], near, depth + 1), offender(halves[1], near, depth + 1));
    }
    std::array<int, 2> found{};
    for_each_block(2, least_parallel_items, [&](int first, int end) {
      for (int half = first; half < end; ++half) {
        found[half] = BoxSearch(search_).offender(halves[half], near);
      }
    });
    return std::ranges::max(found);
  }

 private:
  const Spots& keep_near(const Box& box, const Spots& sinks, std::size_t depth) {
    find_clearances(search_.metric, box, search_.scales, sinks, clearances_.data());
    if (depth == lists_.size()) lists_.emplace_back();
    Spots& near = lists_[depth];
    near.make_room(sinks.size);
    std::size_t size = 0;
    for (std::size_t sink = 0; sink < sinks.size; ++sink) {
      near.set(size, {{sinks.at[0][sink], sinks.at[1][sink], sinks.at[2][sink]},
                      sinks.levels[sink],
                      sinks.indices[sink]});
      size += !(clearances_[sink] >= 0);
    }
    near.size = size;
    return near;
  }

  int direct_offender(std::span<const Spot> sources, const Spots& sinks) {
    for (const Spot& source : sources) {
      find_clearances(search_.metric, Box(source), search_.scales, sinks, clearances_.data());
      for (std::size_t sink = 0; sink < sinks.size; ++sink) {
        if (clearances_[sink] >= 0) continue;
        if (search_.offends(source.index, sinks.indices[sink])) return source.index;
      }
    }
    return -1;
  }

  const PairSearch& search_;
  std::deque<Spots> lists_;  // One for each open box.
  std::vector<double> clearances_;
};

Place on_unit_sphere(const Place& degrees) {
  constexpr double radians = std::numbers::pi / 180;
  const double north = degrees[0] * radians;
  const double east = std::remainder(degrees[1], 360) * radians;
  return {std::cos(north) * std::cos(east), std::cos(north) * std::sin(east), std::sin(north)};
}

}  // namespace

// Along an axis that wraps, a pair may also meet across the seam, either way. For that the points
// on each side of it move by half a period, which is exact near the seam.
int PairSearch::by_boxes() const {
  for (int crossings = 0; crossings < (period.empty() ? 1 : 27); ++crossings) {
    const std::array ways{(crossings + 1) % 3 - 1, (crossings / 3 + 1) % 3 - 1,
                          (crossings / 9 + 1) % 3 - 1};
    const auto wraps = [&](int axis) { return axis < std::ssize(period) && period[axis] > 0; };
    if (std::ranges::any_of(std::array{0, 1, 2}, [&](int at) { return ways[at] && !wraps(at); })) {
      continue;
    }
    std::array<std::vector<Spot>, 2> sides;
    for (const int side : {0, 1}) {
      const std::vector<double>& levels = side == 0 ? ceilings : floors;
      for (int index = 0; index < std::ssize(levels); ++index) {
        if (std::isinf(levels[index])) continue;
        Spot spot{{}, levels[index], index};
        read_point(side, index, spot.at);
        if (metric == Metric::haversine) spot.at = on_unit_sphere(spot.at);
        bool takes_part = true;
        for (int axis = 0; axis < 3; ++axis) {
          const int way = side == 0 ? ways[axis] : -ways[axis];
          takes_part &= way * spot.at[axis] <= 0;
          if (way != 0) spot.at[axis] += way * period[axis] / 2;
        }
        if (takes_part) sides[side].push_back(spot);
      }
    }
    Spots sinks;
    sinks.make_room(sides[1].size());
    for (const Spot& sink : std::exchange(sides[1], {})) sinks.set(sinks.size++, sink);
    if (const int found = BoxSearch(*this).offender(sides[0], sinks); found >= 0) return found;
  }
  return -1;
}

}  // namespace fewest::stones::checker
