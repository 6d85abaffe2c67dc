// `.ci/run races` runs these under ThreadSanitizer.
#include <ranges>

#include <gtest/gtest.h>

#include "fewest/stones.hpp"
#include "fewest/transport.hpp"
#include "oracle/stones_samples.hpp"
#include "oracle/transport_pairs.hpp"
#include "transport/flow/lattice/lattice.hpp"
#include "transport/flow/lattice/team.hpp"

namespace fewest::stones {
namespace {

constexpr Size two_threads_wide{200, 180};
static_assert(two_threads_wide.rows * two_threads_wide.columns >
              2 * lattice::least_cells_per_thread);

void expect_one_flow(const oracle::GridPair& pair, bool partial) {
  const Solution alone = solve(pair.grid, pair.target, {partial, {.threads = 1}});
  const Solution shared = solve(pair.grid, pair.target, {partial, {.threads = 4}});
  EXPECT_EQ(alone.flow.right, shared.flow.right);
  EXPECT_EQ(alone.flow.down, shared.flow.down);
  EXPECT_EQ(alone.flow.potential, shared.flow.potential);
}

TEST(FlowThreads, GiveTheSameFlowOnAGrid) {
  Random random(1);
  oracle::Counts held = oracle::smooth_density(two_threads_wide, random);
  const auto pair = oracle::walled(two_threads_wide, std::move(held),
                                   oracle::photograph(two_threads_wide, random));
  expect_one_flow(oracle::balanced(pair), false);
  expect_one_flow(pair, true);
}

TEST(FlowThreads, GiveTheSameFlowBetweenPilesInRooms) {
  Random random(2);
  const oracle::Walls walls = oracle::maze(two_threads_wide, random, 7, 2, 30);
  oracle::Counts held = oracle::scattered_piles(two_threads_wide, random);
  expect_one_flow(oracle::walled(two_threads_wide, std::move(held),
                                 oracle::scattered_piles(two_threads_wide, random), walls),
                  true);
}

TEST(FlowThreads, GiveTheSamePotentialsInAVolume) {
  for (const bool wraps : {false, true}) {
    Random random(3);
    lattice::Task task{.box = {.extents = {90, 20, 20}, .wraps = {false, wraps, false}},
                       .surplus = oracle::white_noise(two_threads_wide, random, 100),
                       .mode = Mode::penalty,
                       .penalty = 20};
    // A strong slope, which the estimate settles soon.
    for (int cell = 0; cell < task.box.cells(); ++cell) task.surplus[cell] += cell - 17'000;
    const lattice::Optimum alone = lattice::solve(task, {.threads = 1});
    const lattice::Optimum shared = lattice::solve(task, {.threads = 4});
    EXPECT_EQ(alone.potential, shared.potential);
    EXPECT_EQ(alone.left, shared.left);
  }
}

TEST(FlowThreads, GiveTheSamePotentialsBetweenAllPairs) {
  for (const auto& [metric, side] : {std::pair{Metric::sqeuclidean, 96}, {Metric::euclidean, 72}}) {
    Random random(4);
    const Size size{side, side};
    const Grid grid{size, oracle::photograph(size, random)};
    const Grid target{size, oracle::photograph(size, random)};
    const auto potentials = [&](int threads) {
      const TransportOptions options{.metric = metric, .normalize = true, .control = {threads}};
      return solve_transport(grid, target, options).certificate.potential;
    };
    EXPECT_EQ(potentials(1), potentials(4));
  }
}

// Under `sqeuclidean`, two products of a row and a column cost what their rows and their columns
// do. This size has two subdomains and a coarse correction.
TEST(FlowThreads, GiveTheSameOptimalPlanBetweenSubdomains) {
  constexpr int side = 256;
  Random random(5);
  const TransportOptions options{.metric = Metric::sqeuclidean, .normalize = true};
  std::array<Points, 4> lines;  // The rows and the columns of both grids.
  for (Points& line : lines) {
    line.dimensions = 1;
    for (int at = 0, height = 20; at < side; ++at) {
      height = std::clamp(height + random.below(7) - 3, 5, 40);
      line.coordinates.push_back(at);
      line.weights.push_back(height);
    }
  }
  double expected = 0;
  std::array<Grid, 2> grids{Grid{{side, side}}, Grid{{side, side}}};
  for (const int each : {0, 1}) {
    expected += oracle::least_cost(oracle::distances(lines[each], lines[2 + each], options),
                                   lines[each].weights, lines[2 + each].weights, options);
    for (const double row : lines[2 * each].weights) {
      for (const double column : lines[2 * each + 1].weights) {
        grids[each].cells.push_back(std::llrint(row * column));
      }
    }
  }
  const auto amounts = [&](int threads) {
    TransportOptions own = options;
    own.control.threads = threads;
    const TransportSolution solution = solve_transport(grids[0], grids[1], own);
    EXPECT_NEAR(solution.cost, expected, 1e-9 * expected);
    const auto all = std::views::transform(solution.certificate.arcs, &Certificate::Arc::amount);
    return std::vector(all.begin(), all.end());
  };
  EXPECT_EQ(amounts(1), amounts(4));
}

}  // namespace
}  // namespace fewest::stones
