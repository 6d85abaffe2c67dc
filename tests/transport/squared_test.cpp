#include <gmock/gmock.h>

#include "oracle/stones_samples.hpp"
#include "transport/bipartite/solve.hpp"
#include "transport/check/check.hpp"
#include "transport/questions.hpp"
#include "transport/squared/near_arcs.hpp"
#include "transport/squared/solve.hpp"
#include "transport/squared/subdomains.hpp"

namespace fewest::stones::squared {
namespace {

TEST(CTransform, IsTheLeastOverAllPairsAndListsTrueReducedCosts) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Axes axes;
    for (Axis& axis : axes) {
      axis = {.extent = 1 + random.below(6), .weight = 1.0 + random.below(4)};
      axis.period = random.below(3) == 0 ? axis.extent : 0;
    }
    std::vector<std::int64_t> masses(
        static_cast<std::size_t>(axes[0].extent * axes[1].extent * axes[2].extent));
    for (std::int64_t& mass : masses) mass = random.below(2);
    masses[0] = 1;
    const Level level(axes, masses, masses);
    Potentials potentials(level.nodes());
    for (double& potential : potentials) potential = random.below(30);
    const CTransform transform(level, potentials, sinks);
    for (int cell = 0; cell < level.cells(); ++cell) {
      const auto price = [&](int partner) {
        return level.cost(cell, partner) - potentials.at(level.node_at[sinks][partner]);
      };
      double least = 1e9;
      for (const int sink : level.nodes_of(sinks)) least = std::min(least, price(level.cell[sink]));
      ASSERT_EQ(transform.values()[cell], least) << seed;
      ASSERT_EQ(price(transform.partner(cell)), least) << seed;
      transform.for_each_within(cell, 5, [&](int partner, double reduced_cost) {
        EXPECT_EQ(reduced_cost, price(partner) - least) << seed;
        EXPECT_LE(reduced_cost, 5) << seed;
      });
    }
  }
}

TEST(Subdomains, ASweepVisitsEachNodeThatItCanReachOnce) {
  constexpr int count = 3000;
  constexpr int run = 500;
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    std::vector<std::array<int, 2>> next(count);
    std::vector<std::uint8_t> home(count);
    for (int node = 0; node < count; ++node) {
      for (int& other : next[node]) other = std::clamp(node + random.below(41) - 20, 0, count - 1);
      home[node] = (node + 20) % run < 40 ? count / run : node / run;
    }
    const auto is_start = [](int node) { return node % 97 == 0; };
    std::vector<int> expected(count);
    for (int round = 0; round < count / 5; ++round) {
      for (int node = 0; node < count; ++node) {
        expected[node] |= is_start(node);
        for (const int other : next[node]) expected[other] |= expected[node];
      }
    }

    std::vector<int> seen(count);
    std::vector<int> visits(count);
    Subdomains subdomains(home, count / run);
    subdomains.start_from([&](int node) { return (seen[node] = is_start(node)) != 0; });
    subdomains.sweep(1'000'000, [&](std::span<const int> nodes, NodeList& queue) {
      for (const int node : nodes) {
        ++visits[node];
        EXPECT_EQ(home[node], home[nodes.front()]);
        for (const int other : next[node]) {
          if (std::exchange(seen[other], 1) == 0) queue.add(other);
        }
      }
      return std::ssize(nodes);
    });
    EXPECT_EQ(visits, expected) << seed;
  }
}

// Of a size that suits the method, with holes, floors, volumes, spacing and wrapping.
struct FilledQuestion {
  Grid grid;
  Grid target;
  TransportOptions options{.metric = Metric::sqeuclidean, .normalize = true};

  explicit FilledQuestion(int seed) {
    Random random(seed);
    const bool volume = seed % 4 == 3;
    const int side = volume ? 13 : 46;
    grid.size = {side + random.below(4), side + random.below(4)};
    grid.planes = volume ? side : 0;
    target = grid;
    const Size flat{static_cast<int>(grid.cell_count()) / grid.size.columns, grid.size.columns};
    for (Grid* each : {&grid, &target}) {
      const int kind = random.below(4);
      each->cells = kind == 0   ? oracle::white_noise(flat, random, 2)
                    : kind == 1 ? oracle::blobs_over_noise(flat, random)
                                : oracle::photograph(flat, random);
      for (int cell = 0; cell < flat.cells() && kind == 3; ++cell) {
        if (cell % flat.columns / (side / 3) == 1) each->cells[cell] = 0;
      }
    }
    for (int axis = 0; axis < 2 + volume; ++axis) {
      if (seed % 3 == 0) options.spacing.push_back(1 + random.below(3));
      if (random.below(4) == 0) options.wrap.push_back(axis);
    }
  }

  /// Nothing where the method declines.
  [[nodiscard]] std::optional<TransportSolution> solved_by(const auto& method) const {
    const Problem given = problem_of(grid, target);
    const Space space(std::get<GridShape>(given.ground), options);
    IntegerProblem problem = IntegerProblem::on(space, options);
    problem.masses = IntegerMasses(given, &space, options);
    std::optional<Outcome> outcome = method(problem, options);
    if (!outcome) return std::nullopt;
    auto& [certificate, interrupted] = *outcome;
    certificate.mass_scales = problem.masses.scales;
    certificate.cost_unit = problem.scale.unit;
    certificate.exact_cost_unit = {problem.scale.exact_unit->numerator(), 1};
    return checker::conclude({given, options}, options, std::move(certificate), interrupted);
  }
};

TEST(Squared, AgreesWithTheNetworkSimplex) {
  const auto simplex = [](const auto&... arguments) { return bipartite::solve(arguments...); };
  int solved = 0;
  for (int seed = 0; seed < 28; ++seed) {
    const FilledQuestion question(seed);
    const auto solution = question.solved_by(solve);
    if (!solution) continue;  // A sharp blob is left to the network simplex.
    ++solved;
    EXPECT_EQ(solution->status, Status::optimal) << seed;
    EXPECT_EQ(solution->cost, question.solved_by(simplex).value().cost) << seed;
  }
  EXPECT_GE(solved, 24);
}

TEST(Squared, BracketsTheOptimumUnderAToleranceAndAfterAStop) {
  int bounded = 0;
  for (int seed = 0; seed < 6; ++seed) {
    FilledQuestion question(seed);
    const double optimum = question.solved_by(solve).value().cost;
    question.options.tolerance = 0.05;
    const TransportSolution near = question.solved_by(solve).value();
    bounded += near.status == Status::bounded;
    EXPECT_LE(near.lower_bound, optimum);
    EXPECT_THAT(near.cost,
                testing::AllOf(testing::Ge(optimum), testing::Le(1.05 * near.lower_bound)));

    std::stop_source stop;
    stop.request_stop();
    question.options.bounds_on_stop = true;
    question.options.control.stop = stop.get_token();
    const TransportSolution stopped = question.solved_by(solve).value();
    EXPECT_TRUE(stopped.interrupted);
    EXPECT_LE(stopped.lower_bound, optimum);
    EXPECT_GE(stopped.cost, optimum);
  }
  EXPECT_GT(bounded, 0);
}

}  // namespace
}  // namespace fewest::stones::squared
