#include "transport/bipartite/multiscale.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "transport/bipartite/auction.hpp"
#include "transport/bipartite/subtrees.hpp"
#include "transport/model/integer_problem.hpp"

namespace fewest::stones::bipartite {
namespace {

// Up to this many pairs, listing them all is quicker than pricing them.
constexpr std::int64_t most_listed_pairs = 1200;
constexpr int cluster_size = 4;

// The rest are fitted on the clouds of bench/points.py and on photographs, where a factor of 2 in
// any one costs under a fifth.
constexpr int least_bidders = 200;
constexpr int least_pruned_bidders = 65'536;
constexpr double epsilon_fall = 6;
constexpr int most_phases = 40;
// Candidates are dropped only once there are more than this for each node.
constexpr int least_pruned = 4;
// The first level to be skipped must be within this share of the tolerance, since each finer one
// adds to the gap.
constexpr double coarse_tolerance = 0.5;
// Shares of a level's spread.
constexpr double least_first_epsilon = 0.5;
constexpr double coarse_epsilon = 0.005;
constexpr double last_epsilon = 4e-4;
constexpr double late_epsilon = 0.02;
constexpr double kept_in_auction = 0.5;
constexpr double kept_late = 0.1;
constexpr double first_violation = 0.04;
constexpr double coarse_violation = 5e-5;  // At which a coarser level is good enough.
constexpr double longest_rays = 6;  // Along longer ones, too many pairs nearly tie for an auction.
constexpr double always_kept = 0.002;
// Multiples of the last round's mean violation, or of epsilon.
constexpr double first_epsilon = 2.5;
constexpr double repeated_violation = 2;  // Past this, a phase is run again.
constexpr double negligible_violation = 0.3;
constexpr double pivot_threshold = 0.04;
constexpr double admitted = 1;
constexpr double kept = 10;
// In slacks. A mean violation under this may be nothing but rounding.
constexpr double rounding_violation = 8;
// In units. A price in doubles, less the whole cost that the simplex method sees, stays under this.
constexpr double price_error = 0.7;

// A side with far fewer nodes waits for the other, since each of its nodes then matters more.
Level coarsened(const Level& fine) {
  Level coarse{.fines = fine.fines, .has_rays = fine.has_rays};
  for (const Side side : both_sides) {
    const bool waits = fine.masses[side].size() * cluster_size <= fine.masses[1 - side].size();
    const int factor = coarse.factors[side] = waits ? 1 : cluster_size;
    coarse.masses[side].resize((fine.count(side) + factor - 1) / factor);
    for (int node = 0; node < fine.count(side); ++node) {
      coarse.masses[side][node / factor] += fine.masses[side][node];
    }
  }
  coarse.ground = fine.ground->coarsened(fine, coarse.factors);
  return coarse;
}

double highest(const Potentials& potentials) {
  double most = 0;
  for (const std::vector<double>& side : potentials) {
    for (const double potential : side) most = std::max(most, std::abs(potential));
  }
  return most;
}

}  // namespace

void centre(const Level& level, Potentials& potentials) {
  if (!level.balanced()) return;
  std::vector<double> sorted = potentials[sinks];
  const auto middle = sorted.begin() + std::ssize(sorted) / 2;
  std::ranges::nth_element(sorted, middle);
  for (double& potential : potentials[sources]) potential += *middle;
  for (double& potential : potentials[sinks]) potential -= *middle;
}

LevelSolver::LevelSolver(const Level& level, const TransportOptions& options,
                         ProgressReporter& reporter, bool whole, int depth)
    : level_(level),
      options_(options),
      reporter_(reporter),
      whole_(whole),
      depth_(depth),
      lists_all_(std::int64_t{level.count(sources)} * level.count(sinks) <= most_listed_pairs) {
  for (const Side side : both_sides) iterate.potentials[side].resize(level.count(side));
  if (lists_all_) {
    candidates_ = Candidates::all_pairs(level);
    extend_greedily(level, candidates_, iterate);
    complete(level, iterate.plan);
    return;
  }
  start_from(coarsened(level));
  if (stopped()) {
    complete(level, iterate.plan);
    return;
  }
  if (within_tolerance) return;
  violation_ = price(level, iterate, {}, candidates_, options.control);
  const std::size_t lifted = iterate.plan.size();
  extend_greedily(level, candidates_, iterate);
  const bool feasible = complete(level, iterate.plan);
  if (iterate.plan.size() > lifted) include_plan(level, iterate, candidates_);
  if (feasible && suits_auction()) bid();
}

bool LevelSolver::suits_auction() const {
  if (candidates_.spread == 0 || level_.count(sources) < least_bidders) return false;
  if (!is_assignment(level_)) return false;
  return !level_.has_rays ||
         PlanCost(level_, iterate.plan).mean < longest_rays * candidates_.spread;
}

void LevelSolver::start_from(const Level& coarse) {
  if (!coarse.ground) return;
  Iterate solved;
  bool skipped = false;
  {
    LevelSolver solver(coarse, options_, reporter_, false, depth_ + 1);
    skipped = solver.within_tolerance;
    if (!solver.auctioned_ && !skipped && !stopped()) {
      Units units = solver.fitting_units();
      solver.pivot(units);
    }
    solved = std::move(solver.iterate);
  }
  centre(coarse, solved.potentials);
  iterate = level_.ground->refined(level_, coarse, solved, options_.control);
  if (options_.tolerance.value_or(0) == 0 || !level_.balanced()) return;
  // The coarser plan, shared out, may be good enough as it is.
  auto others = level_.ground->extended(coarse, solved.potentials, options_.control);
  if (!others) return;
  std::swap(*others, iterate.potentials);
  centre(level_, iterate.potentials);
  within_tolerance =
      is_within((depth_ > 0 && !skipped ? coarse_tolerance : 1) * *options_.tolerance,
                whole_ ? make_feasible(options_.control) : fitting_units());
  if (!within_tolerance) iterate.potentials = *std::move(others);
}

bool LevelSolver::stopped() {
  reporter_.report([&] {
    return Progress{fmt::format("solving for {} sources and {} sinks", level_.count(sources),
                                level_.count(sinks))};
  });
  return stops_with_bounds(options_);
}

// All pairs are priced after each phase, until that finds little beside the next epsilon. On a
// large level they are priced once more near the end, which spares the simplex method most
// candidates.
void LevelSolver::bid() {
  const double last = (depth_ > 0 ? coarse_epsilon : last_epsilon) * candidates_.spread;
  double epsilon = std::max(first_epsilon * violation_, least_first_epsilon * candidates_.spread);
  bool will_prune = depth_ == 0 && level_.count(sources) >= least_pruned_bidders;
  for (int phase = 0; phase < most_phases; ++phase) {
    const bool is_late = epsilon < late_epsilon * candidates_.spread;
    const bool prunes = is_late && std::exchange(will_prune, false);
    if (!run_auction(level_, candidates_, epsilon, iterate, [&] { return stopped(); })) break;
    auctioned_ = is_late;
    const bool pricing = prunes || phase == 0 || violation_ > negligible_violation * epsilon;
    const PricingLimits limits{.keep = kept * epsilon,
                               .kept_spread = prunes ? kept_late : kept_in_auction};
    violation_ = pricing ? price(level_, iterate, limits, candidates_, options_.control) : 0;
    if (violation_ > repeated_violation * epsilon) continue;
    if (epsilon <= last) break;
    epsilon = std::max(epsilon / epsilon_fall, last);
  }
  complete(level_, iterate.plan);
  centre(level_, iterate.potentials);
}

Units LevelSolver::fitting_units() const {
  if (whole_) return {};
  const PlanCost cost(level_, iterate.plan);
  double reach = std::max(cost.dearest, highest(iterate.potentials));
  for (const double each : candidates_.costs) reach = std::max(reach, -each);
  constexpr double room = 0x1p-45;
  return Units::above(std::max(room * std::max(reach, 8 * cost.mean),
                               level_.blur * (std::sqrt(reach) + level_.blur)));
}

auto LevelSolver::pivot(Units& units) -> Ending {
  Tree tree = first_tree(level_, units, iterate);
  double violation = auctioned_ ? 0 : first_violation * candidates_.spread;
  for (bool priced = false;;) {
    const double noise = static_cast<double>(units.noise()) * units.unit;
    const std::int64_t threshold = std::max(units.noise(), units.cost(pivot_threshold * violation));
    const bool finishing = threshold == units.noise();
    const std::int64_t pivots = pivot_by_parts(whole_arcs(level_, units, candidates_), threshold,
                                               tree, [&] { return stopped(); });
    iterate = iterate_of(level_, units, tree);
    if (stopped()) return Ending::bounded;
    if (lists_all_) return settled(units);
    if (priced && finishing && pivots == 0) {
      return violation == 0 ? settled(units) : Ending::too_fine;
    }
    // After an auction few rounds remain, and dropping candidates would only add to them.
    const bool prunes =
        !auctioned_ && std::ssize(candidates_.sinks) >
                           least_pruned * (level_.count(sources) + level_.count(sinks));
    const PricingLimits limits{.noise = noise + price_error * units.unit,
                               .admit = admitted * violation - noise - units.unit / 2,
                               .keep = prunes ? kept * violation + noise + units.unit : infinity,
                               .kept_spread = always_kept};
    violation = violation_ = price(level_, iterate, limits, candidates_, options_.control);
    if (stopped()) return Ending::bounded;
    if (violation == 0 && finishing) return settled(units);
    if (depth_ > 0 ? violation < coarse_violation * candidates_.spread : near_enough())
      return Ending::bounded;
    const bool is_rounding = violation > 0 && violation < rounding_violation * units.slack_cost();
    const bool widened = is_rounding && units.widen_slack(PlanCost(level_, iterate.plan).mean);
    priced = !widened;  // A new slack needs a round of pricing of its own.
  }
}

// Past these limits, doubles could not have priced the pairs to a fraction of a unit.
auto LevelSolver::settled(const Units& units) -> Ending {
  centre(level_, iterate.potentials);
  const double reach = highest(iterate.potentials);
  const bool fits = reach <= 2.5 * Units::most_fine * units.unit &&
                    level_.blur * (std::sqrt(reach) + level_.blur) <= 2 * units.unit;
  return fits ? Ending::optimal : Ending::too_fine;
}

Units LevelSolver::make_feasible(const Control& control) {
  centre(level_, iterate.potentials);
  for (const Side side : both_sides) {
    for (double& potential : iterate.potentials[1 - side]) {
      if (whole_) potential = std::rint(potential);
    }
    transform(level_, side, iterate.potentials, control);
  }
  return fitting_units();
}

bool LevelSolver::near_enough() {
  // The c-transform of both sides rarely closes more of the gap than this.
  constexpr double most_gain = 3;
  const double tolerance = options_.tolerance.value_or(0);
  if (tolerance == 0 || violation_ == 0) return false;
  const PlanCost cost(level_, iterate.plan);
  if (violation_ > most_gain * tolerance * cost.mean) return false;
  const Potentials before = iterate.potentials;
  within_tolerance = is_within(tolerance, make_feasible(options_.control));
  if (!within_tolerance) iterate.potentials = before;
  return within_tolerance;
}

bool LevelSolver::is_within(double tolerance, const Units& units) {
  const PlanCost cost(level_, iterate.plan);
  long double bound = 0;
  for (const Side side : both_sides) {
    if (cost.left[side] > 0 && level_.fines[side] == infinity) return false;
    for (int node = 0; node < level_.count(side); ++node) {
      bound += static_cast<long double>(level_.masses[side][node]) *
               (iterate.potentials[side][node] - units.slack_cost());
    }
  }
  return !stopped() &&
         cost.total - bound <= tolerance * std::min(std::abs(bound), std::abs(cost.total));
}

}  // namespace fewest::stones::bipartite
