#include "tiles/ida/single/planning.hpp"

#include <algorithm>
#include <cmath>

#include <oneapi/tbb/parallel_for_each.h>

#include "tiles/ida/single/partition_choice.hpp"

namespace fewest::tiles {
namespace {

// A node's time, fitted on 5x5 boards with one to six layers of look-ups.
constexpr double seconds_a_layer = 15e-9;
constexpr double one_sided_overhead = 0.5;
constexpr double two_sided_layers = 2.5;

// Sampling then takes about 2% of a small round. With a tenth as many, an estimate is often five
// times too low, and a limit that is chosen by it may cost as much.
int samples_for(double nodes) {
  constexpr double nodes_per_sample = 200'000;
  constexpr double least = 12;
  constexpr double most = 400;
  return static_cast<int>(std::clamp(nodes / nodes_per_sample, least, most));
}

// For each end. Better partitions save a share of the round, and ever less for more sampling.
double seconds_to_choose(double round_seconds) {
  constexpr double most_share = 0.02;
  constexpr double full_share_seconds = 40;
  return most_share * std::min(round_seconds, std::sqrt(full_share_seconds * round_seconds));
}

}  // namespace

std::optional<RoundPlan> one_sided_plan(const TableSearch& search, Direction direction,
                                        const PlanRequest& request) {
  constexpr int for_fewer_strata = 2;
  const Round& round = request.round;
  const auto kernel = table_kernel(search, round.threshold);
  if (!kernel) return std::nullopt;
  const double nodes =
      request.share_left *
      kernel->sample(round.threshold, for_fewer_strata * samples_for(request.nodes)).generated();
  const double layers = search.heuristic.layer_count() + one_sided_overhead;
  return RoundPlan{direction, std::nullopt, nodes, nodes * layers * seconds_a_layer};
}

std::optional<RoundPlan> two_sided_plan(const Ends& ends, const PlanRequest& request,
                                        double seconds_to_beat, const Control& control) {
  constexpr double least_seconds_to_beat = 0.05;  // Even the roughest plan takes a tenth of that.
  if (seconds_to_beat < least_seconds_to_beat) return std::nullopt;
  const Round& round = request.round;
  Split split{.limits = {SearchSide::no_limit, SearchSide::no_limit}};
  for (const Direction direction : both_directions) {
    // The other machines wait meanwhile.
    const double seconds = seconds_to_choose(seconds_to_beat / request.machines);
    split.views[direction] =
        choose_views(ends.problems[direction], ends.pool, round.threshold, seconds, control);
  }
  const auto sides = Sides::make(ends, split, round.threshold);
  if (!sides) return std::nullopt;
  ByDirection<TreeSize> trees;
  tbb::parallel_for_each(both_directions, [&](Direction direction) {
    trees[direction] = sides->kernel(direction, round.keeps_all)
                           ->sample(round.threshold, samples_for(request.nodes));
  });

  const Direction own = round.direction;
  const auto own_nodes = [&](int limit) {
    return request.share_left * trees[own].generated(limit);
  };
  const auto other_nodes = [&](int limit) { return trees[opposite(own)].generated(-1 - limit); };
  int limit = TreeSize::least_limit;
  for (int next = limit; next <= TreeSize::most_limit; ++next) {
    if (own_nodes(next) + other_nodes(next) < own_nodes(limit) + other_nodes(limit)) limit = next;
  }
  split.limits[own] = limit;
  split.limits[opposite(own)] = -1 - limit;
  // If there is a solution, the side that goes first may spare the other.
  const bool stays = request.has_begun || own_nodes(limit) <= other_nodes(limit);
  const double nodes = own_nodes(limit) + other_nodes(limit);
  return RoundPlan{stays ? own : opposite(own), std::move(split), nodes,
                   nodes * two_sided_layers * seconds_a_layer};
}

}  // namespace fewest::tiles
