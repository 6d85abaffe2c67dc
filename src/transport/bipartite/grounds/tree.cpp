// Points in up to three dimensions. They are ordered as the leaves of a k-d tree, so that each
// aligned run of 2^k is a compact cluster. That one order gives the coarser levels, the pricing
// tree, and locality in memory.
#include <algorithm>
#include <bit>
#include <ranges>
#include <tuple>

#include "transport/bipartite/grounds/grounds.hpp"
#include "transport/bipartite/grounds/pricing_tree.hpp"
#include "transport/for_each_block.hpp"

namespace fewest::stones::bipartite {
namespace {

struct Site {
  Point place;
  int node;
};

void sort_spatially(std::span<Site> sites, const Point& scales) {
  if (sites.size() <= 4) return;
  Point low = sites[0].place;
  Point high = low;
  for (const Site& site : sites) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], site.place[axis]);
      high[axis] = std::max(high[axis], site.place[axis]);
    }
  }
  const int widest = std::ranges::max(
      {0, 1, 2}, {}, [&](int axis) { return (high[axis] - low[axis]) * scales[axis]; });
  const std::size_t half = std::bit_ceil(sites.size()) / 2;
  std::ranges::nth_element(sites, sites.begin() + half, {}, [&](const Site& site) {
    return std::pair(site.place[widest], site.node);
  });
  const std::array halves{sites.first(half), sites.subspan(half)};
  for_each_block(2, std::ssize(sites) / 16, [&](int first, int end) {
    for (int index = first; index < end; ++index) sort_spatially(halves[index], scales);
  });
}

class TreeGround final : public Ground {
 public:
  TreeGround(const GroundCost& cost, Sides<std::vector<Point>> points)
      : cost_(cost), points_(std::move(points)) {}

  [[nodiscard]] double cost(int source, int sink) const override {
    return cost_(points_[sources][source], points_[sinks][sink]);
  }

  [[nodiscard]] Sides<Partners> cheapest(const Potentials& potentials, const Search& search,
                                         const Control& control) const override {
    Sides<Partners> found;
    for (const Side side : both_sides) {
      if (search.counts[side] == 0) continue;
      found[side] = no_partners(potentials[side], search.counts[side]);
      const PricingTree tree(points_[1 - side], cost_, potentials[1 - side]);
      constexpr int size = PricingTree::packet_size;
      for_each_block((std::ssize(points_[side]) + size - 1) / size, size, [&](int first, int end) {
        for (int packet = first; packet < end && !control.stop.stop_requested(); ++packet) {
          tree.search(points_[side], packet * size, search, found[side]);
        }
      });
    }
    return found;
  }

  // Each run becomes one point, at its centre of mass.
  [[nodiscard]] std::unique_ptr<Ground> coarsened(const Level& fine,
                                                  Sides<int> factors) const override {
    Sides<std::vector<Point>> centres;
    for (const Side side : both_sides) {
      for (int first = 0; first < fine.count(side); first += factors[side]) {
        Point centre{};
        double mass = 0;
        for (int node = first; node < std::min(first + factors[side], fine.count(side)); ++node) {
          const auto own = static_cast<double>(fine.masses[side][node]);
          mass += own;
          const Point place = cost_.embedded(points_[side][node]);
          for (int axis = 0; axis < 3; ++axis) {
            centre[axis] += own / mass * (place[axis] - centre[axis]);
          }
        }
        centres[side].push_back(cost_.projected(centre));
      }
    }
    return std::make_unique<TreeGround>(cost_, std::move(centres));
  }

  [[nodiscard]] Iterate refined(const Level& fine, const Level& coarse, const Iterate& iterate,
                                const Control&) const override {
    Iterate start;
    for (const Side side : both_sides) {
      start.potentials[side] = prolonged(side, fine, coarse, iterate);
    }
    // Each coarse arc is shared out greedily among the members of its ends.
    auto left = fine.masses;
    std::vector<std::tuple<double, int, int>> pairs;
    for (const Arc& arc : iterate.plan) {
      pairs.clear();
      for (const int source : members(sources, arc.from, coarse)) {
        for (const int sink : members(sinks, arc.to, coarse)) {
          if (left[sources][source] == 0 || left[sinks][sink] == 0) continue;
          pairs.emplace_back(cost(source, sink) - start.potentials[sources][source] -
                                 start.potentials[sinks][sink],
                             source, sink);
        }
      }
      for (std::int64_t unshared = arc.amount; unshared > 0;) {
        const auto [reduced_cost, source, sink] = std::ranges::min(pairs);
        const std::int64_t amount = std::min({unshared, left[sources][source], left[sinks][sink]});
        start.plan.push_back({source, sink, amount});
        unshared -= amount;
        left[sources][source] -= amount;
        left[sinks][sink] -= amount;
        std::erase_if(pairs, [&](const auto& pair) {
          return left[sources][std::get<1>(pair)] == 0 || left[sinks][std::get<2>(pair)] == 0;
        });
      }
    }
    return start;
  }

  // The least price of a coarse sink changes no faster than the distance. So by the triangle
  // inequality, that one function is feasible for both sides.
  [[nodiscard]] std::optional<Potentials> extended(const Level& coarse,
                                                   const Potentials& potentials,
                                                   const Control& control) const override {
    if (cost_.metric == Metric::sqeuclidean) return std::nullopt;
    const auto& centres = static_cast<const TreeGround&>(*coarse.ground).points_[sinks];
    Potentials least;
    for (const Side side : both_sides) {
      const Potentials known{std::vector(points_[side].size(), infinity), potentials[sinks]};
      least[side] = TreeGround(cost_, {points_[side], centres})
                        .cheapest(known, {.counts = {1, 0}}, control)[sources]
                        .feasible;
    }
    for (double& potential : least[sinks]) potential = -potential;
    return least;
  }

 private:
  [[nodiscard]] std::ranges::iota_view<int, int> members(Side side, int cluster,
                                                         const Level& coarse) const {
    const int first = cluster * coarse.factors[side];
    return {first, std::min(first + coarse.factors[side], static_cast<int>(points_[side].size()))};
  }

  // Each point takes the best of its cluster's partners: a c-transform over the plan alone.
  [[nodiscard]] std::vector<double> prolonged(Side side, const Level& fine, const Level& coarse,
                                              const Iterate& iterate) const {
    const auto& centres = static_cast<const TreeGround&>(*coarse.ground).points_;
    std::vector<double> potentials(fine.count(side), infinity);
    for (const Arc& arc : iterate.plan) {
      const Sides<int> ends{arc.from, arc.to};
      const Point& centre = centres[side][ends[side]];
      const Point& there = centres[1 - side][ends[1 - side]];
      const double base = iterate.potentials[side][ends[side]] - cost_(centre, there);
      for (const int node : members(side, ends[side], coarse)) {
        const Point& here = points_[side][node];
        // Less the cost of the offset alone, which a partner's own members will make up for.
        const double curvature = cost_.metric == Metric::sqeuclidean ? cost_(here, centre) : 0;
        potentials[node] =
            std::min({potentials[node], base + cost_(here, there) - curvature, fine.fines[side]});
      }
    }
    for (int node = 0; node < fine.count(side); ++node) {
      if (potentials[node] < infinity) continue;
      potentials[node] = iterate.potentials[side][node / coarse.factors[side]];
    }
    cap_outliers(side, coarse, iterate, potentials);
    return potentials;
  }

  // A point that is far from its cluster's centre could come out as everyone's cheapest partner.
  // So it must also be feasible for a few clusters from all over the other side.
  void cap_outliers(Side side, const Level& coarse, const Iterate& iterate,
                    std::vector<double>& potentials) const {
    constexpr double far = 4;  // Times the mean.
    constexpr std::size_t samples = 16;
    const auto& centres = static_cast<const TreeGround&>(*coarse.ground).points_;
    const auto offset = [&](std::size_t node) {
      return cost_(points_[side][node], centres[side][node / coarse.factors[side]]);
    };
    double mean = 0;
    for (std::size_t node = 0; node < potentials.size(); ++node) mean += offset(node);
    mean /= static_cast<double>(potentials.size());
    for (std::size_t node = 0; node < potentials.size(); ++node) {
      if (offset(node) <= far * mean) continue;
      for (std::size_t sample = 0; sample < samples; ++sample) {
        const std::size_t other = (2 * sample + 1) * centres[1 - side].size() / (2 * samples);
        const double cost = cost_(points_[side][node], centres[1 - side][other]);
        potentials[node] = std::min(potentials[node], cost - iterate.potentials[1 - side][other]);
      }
    }
  }

  GroundCost cost_;
  Sides<std::vector<Point>> points_;
};

}  // namespace

std::unique_ptr<Ground> tree_ground(const Task& task, const PointSets& points, Nodes& nodes) {
  const int dimensions = points.dimensions;
  GroundCost cost{task.metric, task.metric == Metric::haversine ? 3 : std::max(dimensions, 2)};
  std::ranges::copy(task.period, cost.periods.begin());
  std::ranges::copy(task.scales, cost.scales.begin());
  if (task.metric == Metric::cosine) {
    cost.metric = Metric::sqeuclidean;
    cost.scales.fill(std::sqrt(0.5));
  }
  Sides<std::vector<Point>> ordered;
  for (const Side side : both_sides) {
    const auto point_of = [&](int node) {
      Point point{};
      const auto all = side == sources ? points.sources : points.sinks;
      std::copy_n(&all[static_cast<std::size_t>(node) * dimensions], dimensions, point.begin());
      if (task.metric == Metric::haversine) return GroundCost::on_sphere(point[0], point[1]);
      if (task.metric == Metric::cosine) normalize(point);
      for (int axis = 0; axis < 3; ++axis) {
        if (cost.periods[axis] > 0) point[axis] = std::remainder(point[axis], cost.periods[axis]);
      }
      return point;
    };
    std::vector<Site> sites;
    sites.reserve(nodes[side].size());
    for (const int node : nodes[side]) sites.push_back({cost.embedded(point_of(node)), node});
    sort_spatially(sites, cost.scales);
    std::ranges::transform(sites, nodes[side].begin(), &Site::node);
    ordered[side].resize(sites.size());
    std::ranges::transform(nodes[side], ordered[side].begin(), point_of);
  }
  return std::make_unique<TreeGround>(cost, std::move(ordered));
}

}  // namespace fewest::stones::bipartite
