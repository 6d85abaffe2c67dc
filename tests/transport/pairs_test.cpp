#include "transport/check/pairs.hpp"

#include <stop_token>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/random.hpp"
#include "oracle/transport_pairs.hpp"
#include "transport/bipartite/units.hpp"

namespace fewest::stones {
namespace {

double uniform(Random& random) { return std::ldexp(random.below(std::int64_t{1} << 52), -52); }

template <class Value>
Value one_of(Random& random, std::initializer_list<Value> values) {
  return values.begin()[random.below(values.size())];
}

Points uniform_cloud(Random& random, int count, int dimensions) {
  Points points{dimensions};
  for (int each = 0; each < count * dimensions; ++each)
    points.coordinates.push_back(uniform(random));
  return points;
}

/// Seeded whole masses, some of them 0, and a treatment of their totals.
struct Weighing {
  std::array<std::vector<double>, 2> masses;
  TransportOptions options;

  Weighing(Random& random, int most) {
    const int rows = 1 + random.below(one_of(random, {3, 20, most, most}));
    const int columns = random.below(2) == 0 ? rows : 1 + random.below(most);
    const int heaviest = one_of(random, {1, 1, 3, 1000});
    for (const int side : {0, 1}) {
      for (int node = 0; node < (side == 0 ? rows : columns); ++node) {
        masses[side].push_back(heaviest == 1 ? 1 : (node == 0) + random.below(heaviest));
      }
    }
    const int treatment = random.below(4);
    options.normalize = treatment < 2;
    options.partial = treatment == 2;
    if (treatment == 3) options.penalty = one_of(random, {0.0, 0.01, 0.1, 0.3, 2.0});
  }

  void expect_least(const Problem& problem, const std::vector<double>& costs) const {
    const double expected = oracle::least_cost(costs, masses[0], masses[1], options);
    const TransportSolution solution = solve_transport(problem, options);
    if (std::isinf(expected)) {
      EXPECT_EQ(solution.status, Status::impossible);
      return;
    }
    double largest = options.penalty.value_or(0);
    for (const double cost : costs)
      largest = std::isinf(cost) ? largest : std::max(largest, std::abs(cost));
    const double mass = options.normalize ? 1 : std::reduce(masses[0].begin(), masses[0].end());
    const double noise = 1e-12 * mass * (largest + (options.metric == Metric::cosine));
    const double allowed = options.tolerance.value_or(1e-9) * std::abs(expected) + noise;
    EXPECT_NEAR(solution.cost, expected, allowed);
    EXPECT_LE(solution.lower_bound, expected + 1e-9 * std::abs(expected) + noise);
    if (!options.tolerance && std::abs(expected) > 1e8 * noise) {
      EXPECT_EQ(solution.status, Status::optimal);
    }

    const auto [u, v] = Coupling{problem, options, solution}.potentials();
    double worst = 0;
    for (std::size_t pair = 0; pair < costs.size(); ++pair) {
      worst = std::max(worst, u[pair / v.size()] + v[pair % v.size()] - costs[pair]);
    }
    EXPECT_LE(worst,
              1e-9 * (largest + (options.metric == Metric::cosine)) + 1e-100 * (largest == 0));
  }
};

/// Seeded clouds: in any metric and dimension, with ties, periods, far-off origins and any scale.
struct Clouds : Weighing {
  std::array<Points, 2> sides;

  Clouds(Random random, int seed, int most) : Weighing(random, most) {
    options.metric = static_cast<Metric>(seed % 6);
    const bool flat = options.metric <= Metric::sqeuclidean;
    const int dimensions =
        options.metric == Metric::haversine ? 2 : one_of(random, {1, 2, 2, 3, 4, 19, 40});
    const int levels = one_of(random, {0, 0, 3, 10});
    const double scale = flat ? one_of(random, {1.0, 1.0, 1.0, 30.0, 2e-100, 1e90}) : 1;
    const double origin = flat ? one_of(random, {0.0, 0.0, -1e9}) : -0.41;
    for (const int side : {0, 1}) {
      sides[side] = uniform_cloud(random, masses[side].size(), dimensions);
      sides[side].weights = masses[side];
      const double shift = side * one_of(random, {0.0, 0.0, 2.0});
      for (int axis = 0; double& at : sides[side].coordinates) {
        if (levels > 0) at = std::floor(at * levels) / levels;
        at = options.metric != Metric::haversine ? (at + origin + shift) * scale
             : axis++ % 2 == 0                   ? 180 * at - 90
                                                 : 360 * at - 50 * shift;
      }
    }
    if (flat && random.below(4) == 0) {
      for (int axis = 0; axis < dimensions; ++axis) {
        options.period.push_back(scale * one_of(random, {0.0, 1.0, 0.7}));
      }
    }
    if (options.penalty) {
      *options.penalty *= options.metric == Metric::haversine     ? 1e4
                          : options.metric == Metric::sqeuclidean ? scale * scale
                                                                  : scale;
    }
  }

  [[nodiscard]] std::vector<double> costs() const {
    return oracle::distances(sides[0], sides[1], options);
  }
};

int seeds(int usual) {
  return std::getenv("SEEDS") ? std::atoi(std::getenv("SEEDS")) * usual : usual;
}

TEST(Points, AgreeWithLemon) {
  for (int seed = 0; seed < seeds(900); ++seed) {
    SCOPED_TRACE(seed);
    Clouds clouds(Random(seed), seed, seed % 25 == 0 ? 400 : 70);
    if (seed % 7 == 0) clouds.options.tolerance = 0.02;
    EXPECT_NO_THROW(
        clouds.expect_least(problem_of(clouds.sides[0], clouds.sides[1]), clouds.costs()));
  }
}

TEST(Points, ALooseToleranceBracketsTheOptimumUnderEveryNorm) {
  for (int seed = 0; seed < seeds(300); ++seed) {
    SCOPED_TRACE(seed);
    Clouds clouds(Random(seed), seed, 150);
    if (!clouds.options.normalize) continue;
    clouds.options.tolerance = seed % 5 == 0 ? 0.05 : 0.5;
    EXPECT_NO_THROW(
        clouds.expect_least(problem_of(clouds.sides[0], clouds.sides[1]), clouds.costs()));
  }
}

template <class Value>
void expect_least_as(const Weighing& weighing, const std::vector<double>& costs, bool sparse) {
  const auto& [supply, demand] = weighing.masses;
  std::vector<Value> values;
  std::vector<std::int64_t> starts{0};
  std::vector<std::int32_t> columns;
  for (std::size_t pair = 0; pair < costs.size(); ++pair) {
    if (!sparse || std::isfinite(costs[pair])) {
      values.push_back(static_cast<Value>(costs[pair]));
      columns.push_back(pair % demand.size());
    }
    if ((pair + 1) % demand.size() == 0) starts.push_back(std::ssize(values));
  }
  CostMatrix matrix{int(supply.size()), int(demand.size()), std::span<const Value>(values)};
  if (sparse) std::tie(matrix.row_starts, matrix.column_indices) = std::tie(starts, columns);
  weighing.expect_least(problem_of(matrix, supply, demand), costs);
}

TEST(Costs, AgreeWithLemonWhenNegativeForbiddenOrSparse) {
  for (int seed = 0; seed < seeds(600); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Weighing weighing(random, seed % 25 == 0 ? 400 : 60);
    const bool whole = seed % 4 >= 2;
    const bool sparse = random.below(3) == 0;
    const double forbidden = whole && !sparse ? 0 : one_of(random, {0.0, 0.3, 0.8, 0.95});
    const double offset = one_of(random, {0.0, 0.0, -0.3, -2.0});
    const double levels = one_of(random, {2.0, 20.0, 1e6});
    std::vector<double> costs(weighing.masses[0].size() * weighing.masses[1].size());
    for (double& cost : costs) {
      cost = uniform(random) + offset;
      cost = uniform(random) < forbidden ? INFINITY
             : whole                     ? std::floor(cost * levels)
                                         : float(cost);
    }
    if (weighing.options.penalty && whole) *weighing.options.penalty *= levels;
    if (seed % 7 == 0) weighing.options.tolerance = 0.02;
    EXPECT_NO_THROW(
        (std::array{expect_least_as<double>, expect_least_as<float>, expect_least_as<std::int64_t>,
                    expect_least_as<std::int32_t>}[seed % 4](weighing, costs, sparse)));
  }
}

TEST(Costs, AnUnusedOutlierChangesNothing) {
  for (const int side : {5, 30, 300}) {
    Random random(side);
    std::vector<double> costs = uniform_cloud(random, side, side).coordinates;
    for (int pair = 0; pair < side * side; ++pair) {
      if (pair % (side + 1) != 0 && random.below(2) == 0) costs[pair] = INFINITY;
    }
    const std::vector<double> ones(side, 1);
    const double expected = oracle::least_cost(costs, ones, ones, {});
    std::ranges::replace(costs, INFINITY, 1e32);
    const auto solution = solve_transport(problem_of({side, side, std::span<const double>(costs)}));
    EXPECT_EQ(solution.status, Status::optimal);
    EXPECT_NEAR(solution.cost, expected, 1e-9 * expected);
  }
}

// The plan costs nothing, so its unit of cost is far too fine for the last column.
TEST(Costs, AColumnWithoutMassGetsAFeasiblePotential) {
  const std::vector<double> costs{0.3, -0.2}, supply{1}, demand{1, 0};
  const Problem problem = problem_of({1, 2, std::span(costs)}, supply, demand);
  const TransportOptions options{.penalty = 0};
  const auto [u, v] = Coupling{problem, options, solve_transport(problem, options)}.potentials();
  EXPECT_NEAR(u[0] + v[1], -0.2, 1e-12);
}

// Row i may go to column i at a great cost, or to column i + 1 for nothing.
TEST(Costs, AChainOfForbiddenPairsMayNeedHighPotentials) {
  constexpr int side = 60;
  for (const double dear : {0.7, 0x1p46}) {
    std::vector<double> costs(side * side, INFINITY);
    for (int row = 0; row < side; ++row) {
      costs[row * (side + 1)] = dear;
      if (row + 1 < side) costs[row * (side + 1) + 1] = 0;
    }
    const auto solution = solve_transport(problem_of({side, side, std::span<const double>(costs)}));
    EXPECT_EQ(solution.status, Status::optimal);
    EXPECT_NEAR(solution.cost, side * dear, 1e-9 * dear);
  }
}

TEST(Points, NeitherTheDiameterNorAFarPointLimitsTheAccuracy) {
  for (const Metric metric : {Metric::euclidean, Metric::sqeuclidean, Metric::haversine}) {
    for (const int dimensions : {1, 2, 3, 8}) {
      if (metric == Metric::haversine && dimensions != 2) continue;
      SCOPED_TRACE(fmt::format("metric {} in {} dimensions", int(metric), dimensions));
      Random random(dimensions);
      Points sources = uniform_cloud(random, 500, dimensions);
      sources.coordinates[0] = metric == Metric::haversine ? -80 : 1e30;
      Points sinks = sources;
      for (double& coordinate : sinks.coordinates) coordinate += 1e-9 * uniform(random);
      const TransportOptions options{.metric = metric};
      const std::vector<double> costs = oracle::distances(sources, sinks, options);
      double expected = 0;
      for (int point = 0; point < 500; ++point) expected += costs[point * 501];
      const TransportSolution solution = solve_transport(sources, sinks, options);
      EXPECT_EQ(solution.status, Status::optimal);
      EXPECT_NEAR(solution.cost, expected, 1e-9 * expected);
    }
  }
}

TEST(Points, ThreadsChangeNothing) {
  for (const int dimensions : {2, 6}) {
    Random random(dimensions);
    const Points sources = uniform_cloud(random, 2500, dimensions);
    const Points sinks = uniform_cloud(random, 2200, dimensions);
    TransportOptions options{.metric = Metric::sqeuclidean, .normalize = true};
    options.control.threads = 1;
    const TransportSolution alone = solve_transport(sources, sinks, options);
    options.control.threads = 4;
    const TransportSolution shared = solve_transport(sources, sinks, options);
    EXPECT_EQ(alone.status, Status::optimal);
    EXPECT_EQ(alone.cost, shared.cost);
    EXPECT_EQ(alone.certificate.potential, shared.certificate.potential);
  }
}

// From this size on, the pivot rule prices the sources beside each leaving arc.
TEST(Points, ALargeTreeAgreesWithLemon) {
  for (const Metric metric : {Metric::euclidean, Metric::sqeuclidean}) {
    Random random(6);
    std::array sides{uniform_cloud(random, 8200, 2), uniform_cloud(random, 20, 2)};
    for (Points& side : sides) {
      side.weights.resize(side.coordinates.size() / 2);
      for (double& weight : side.weights) weight = 1 + random.below(3);
    }
    const TransportOptions options{.metric = metric, .normalize = true};
    const double expected = oracle::least_cost(oracle::distances(sides[0], sides[1], options),
                                               sides[0].weights, sides[1].weights, options);
    EXPECT_NEAR(solve_transport(sides[0], sides[1], options).cost, expected, 1e-9 * expected);
  }
}

// Outliers make the sinks bid.
TEST(Points, HeavyTailsAgreeWithLemon) {
  constexpr int count = 600;
  const std::vector<double> ones(count, 1);
  for (int seed = 0; seed < seeds(4); ++seed) {
    Random random(seed);
    std::array sides{uniform_cloud(random, count, 2), uniform_cloud(random, count, 2)};
    for (Points& side : sides) {
      for (double& at : side.coordinates) at = std::tan(3.1 * (at - 0.5));
    }
    const TransportOptions options{.metric =
                                       seed % 2 == 0 ? Metric::sqeuclidean : Metric::euclidean};
    const double expected =
        oracle::least_cost(oracle::distances(sides[0], sides[1], options), ones, ones, options);
    const TransportSolution solution = solve_transport(sides[0], sides[1], options);
    EXPECT_EQ(solution.status, Status::optimal) << seed;
    EXPECT_NEAR(solution.cost, expected, 1e-9 * expected) << seed;
  }
}

// Here the auction drags on, and is given up.
TEST(Points, ALineInThePlaneCostsWhatItDoesInOneDimension) {
  Random random(8);
  const std::array lines{uniform_cloud(random, 6000, 1), uniform_cloud(random, 6000, 1)};
  const auto in_plane = [](const Points& line) {
    Points plane{2};
    for (const double at : line.coordinates) {
      plane.coordinates.insert(plane.coordinates.end(), {0.6 * at, 0.8 * at});
    }
    return plane;
  };
  const TransportOptions options{.metric = Metric::sqeuclidean};
  const double expected = solve_transport(lines[0], lines[1], options).cost;
  EXPECT_NEAR(solve_transport(in_plane(lines[0]), in_plane(lines[1]), options).cost, expected,
              1e-9 * expected);
}

// The map x -> x + x * x / 4, on each axis, is the gradient of a convex function, and so is optimal
// (Brenier, 1991). The cloud is large enough for the auction to drop candidates.
TEST(Points, ALargeCloudFollowsItsMonotoneMap) {
  constexpr int count = 66'000;
  Random random(7);
  const Points sources = uniform_cloud(random, count, 2);
  Points sinks = sources;
  double expected = 0;
  for (double& at : sinks.coordinates) {
    const double step = at * at / 4;
    at += step;
    expected += step * step / count;
  }
  const TransportSolution solution =
      solve_transport(sources, sinks, {.metric = Metric::sqeuclidean, .normalize = true});
  EXPECT_EQ(solution.status, Status::optimal);
  EXPECT_NEAR(solution.cost, expected, 1e-9 * expected);
}

// No plan costs less than the distance between the means, and a shift costs just that. Under these
// norms so do very many other plans, and only rounding tells them apart.
TEST(Points, AShiftedCloudWithManyTiesCostsItsShift) {
  constexpr int count = 3000;
  constexpr std::array shift{0.7, -0.3, 0.2};
  for (const int dimensions : {2, 3}) {
    for (const Metric metric : {Metric::cityblock, Metric::chebyshev}) {
      SCOPED_TRACE(fmt::format("metric {} in {} dimensions", int(metric), dimensions));
      Random random(dimensions);
      const Points sources = uniform_cloud(random, count, dimensions);
      Points sinks = sources;
      for (int axis = 0; double& at : sinks.coordinates) at += shift[axis++ % dimensions];
      const double expected = metric == Metric::chebyshev ? 0.7 : dimensions == 2 ? 1 : 1.2;
      const TransportSolution solution =
          solve_transport(sources, sinks, {.metric = metric, .normalize = true});
      EXPECT_EQ(solution.status, Status::optimal);
      EXPECT_NEAR(solution.cost, expected, 1e-9 * expected);
      EXPECT_GT(solution.certificate.slack, bipartite::Units::rounding_slack);
    }
  }
}

TEST(Points, AStopRequestThrowsOrGivesBounds) {
  for (const int dimensions : {2, 6}) {
    Random random(dimensions);
    const Points sources = uniform_cloud(random, 300, dimensions);
    const Points sinks = uniform_cloud(random, 300, dimensions);
    TransportOptions options{.metric = Metric::euclidean};
    const double least = solve_transport(sources, sinks, options).cost;
    std::stop_source stop;
    stop.request_stop();
    options.control.stop = stop.get_token();
    EXPECT_THROW((void)solve_transport(sources, sinks, options), Interrupted);
    options.bounds_on_stop = true;
    const TransportSolution rough = solve_transport(sources, sinks, options);
    EXPECT_TRUE(rough.interrupted);
    EXPECT_LE(rough.lower_bound, least);
    EXPECT_GE(rough.cost, least);
  }
}

// The sources take the highest potentials that the sinks' allow, and then one of them goes higher.
TEST(PairCheck, FindsAnyOneSourceThatIsTooHigh) {
  for (int seed = 0; seed < seeds(400); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Clouds clouds(random, seed, 150);
    const std::vector<double> costs = clouds.costs();
    const auto& [sources, sinks] = clouds.sides;
    const int rows = sources.weights.size(), columns = sinks.weights.size();
    const double largest = std::ranges::max(costs);
    if (largest == 0 || (clouds.options.metric == Metric::cosine && largest < 1e-3)) continue;
    checker::Duals duals{std::vector<double>(rows, INFINITY), {}, largest * 0x1p-40, 4};
    const double roughness = one_of(random, {0.0, 0.01, 1.0});
    for (int column = 0; column < columns; ++column) {
      duals.sinks.push_back(
          std::rint(roughness * uniform(random) * 0x1p40 - costs[column] / duals.unit));
      for (int row = 0; row < rows; ++row) {
        const double price = costs[row * columns + column] / duals.unit + duals.sinks[column];
        duals.sources[row] = std::min(duals.sources[row], std::rint(price));
      }
    }
    const PointSets points{sources.dimensions, sources.coordinates, sinks.coordinates};
    const CostMatrix matrix{rows, columns, std::span(costs)};
    for (const int spoiled : {-1, random.below(rows)}) {
      if (spoiled >= 0) duals.sources[spoiled] += 6;
      EXPECT_EQ(checker::offender(points, clouds.options.metric, clouds.options.period, duals, {}),
                spoiled);
      EXPECT_EQ(checker::offender(matrix, duals, {}), spoiled);
    }
  }
}

}  // namespace
}  // namespace fewest::stones
