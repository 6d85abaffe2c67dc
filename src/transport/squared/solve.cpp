#include "transport/squared/solve.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "base/threads.hpp"
#include "transport/bipartite/solve.hpp"
#include "transport/squared/estimate.hpp"
#include "transport/squared/primal_dual.hpp"

namespace fewest::stones::squared {
namespace {

// With less than these, the levels and transforms cost more than the network simplex on the nodes.
constexpr int least_nodes = 2000;
constexpr double least_nodes_per_cell = 0.25;
// On a strip the plan is nearly the sorted one, which is where the network simplex starts.
constexpr int least_side = 8;
// The rounds grow with the cost of a step.
constexpr double most_weight = 25;
// Potentials are ints, and the transform multiplies a cost by a slope in doubles.
constexpr double most_cost = 0x1p27;

// In costs of a step. Fitted on DOTmark and on 32^3 and 64^3, where 4 costs a volume a tenth more.
constexpr double listed_margin = 6;
constexpr double listed_volume_margin = 2;
// The potentials shift by at most this in one step, since arcs that are not listed may be cheaper.
constexpr int first_step_in_margins = 2;
constexpr int greatest_step = 1 << 19;
// After a try that misses the tolerance, the next waits until this much less mass is unplaced.
constexpr double unplaced_between_tries = 4;
constexpr int rounds_between_pricings = 4;
// Arcs come and go, so only this limit ends a cycle. The simplex method then takes over.
constexpr int most_listings = 100;

// Sinkhorn iterations converge slowly where one cell spreads over very many, and where hardly any
// mass moves. The network simplex is then the quicker. Both limits are fitted on bench/cliffs.py.
constexpr double most_peak_per_mean = 200;
constexpr double least_moved_share = 0.015;

bool suits_sinkhorn(const IntegerMasses& masses, std::ptrdiff_t nodes) {
  const auto& supply = masses.supply;
  const auto& demand = masses.demand;
  const auto total = static_cast<double>(std::reduce(supply.begin(), supply.end()));
  const auto peak =
      static_cast<double>(std::max(std::ranges::max(supply), std::ranges::max(demand)));
  const auto moved = static_cast<double>(std::transform_reduce(
      supply.begin(), supply.end(), demand.begin(), std::int64_t{0}, std::plus(),
      [](std::int64_t from, std::int64_t to) { return std::max<std::int64_t>(from - to, 0); }));
  return peak * static_cast<double>(nodes) <= 2 * most_peak_per_mean * total &&
         moved >= least_moved_share * total;
}

bool suits(const IntegerProblem& problem) {
  const auto& [space, scale, masses, mode] = problem;
  const auto nodes = 2 * std::ssize(masses.supply) - std::ranges::count(masses.supply, 0) -
                     std::ranges::count(masses.demand, 0);
  return space.metric == Metric::sqeuclidean && mode == Mode::balanced && scale.slack == 0 &&
         nodes >= least_nodes &&
         static_cast<double>(nodes) >= least_nodes_per_cell * space.cells() &&
         std::ranges::count_if(space.extents, [](int side) { return side >= least_side; }) >= 2 &&
         std::ranges::max(scale.weights) <= most_weight &&
         space.largest_cost() <= most_cost * scale.unit && suits_sinkhorn(masses, nodes);
}

Axes axes_of(const IntegerProblem& problem) {
  Axes axes;
  for (int axis = 0; axis < 3; ++axis) {
    const int extent = problem.space.extents[axis];
    axes[axis] = {.extent = extent,
                  .weight = problem.scale.weights[axis],
                  .period = problem.space.wraps[axis] ? extent : 0.0};
  }
  return axes;
}

class Rounds {
 public:
  Rounds(const IntegerProblem& problem, const TransportOptions& options)
      : problem_(problem),
        level_(axes_of(problem), problem.masses.supply, problem.masses.demand),
        total_(static_cast<double>(std::reduce(level_.mass.begin(), level_.mass.end())) / 2),
        options_(options),
        share_to_try_(options.tolerance.value_or(0)),
        control_(options.control),
        reporter_(control_) {}

  std::optional<Outcome> run() {
    const std::optional<Potentials> estimated = estimate(level_, control_);
    if (!estimated) return std::nullopt;
    potentials_ = rounded(level_, *estimated);
    const double margin =
        (level_.is_volume() ? listed_volume_margin : listed_margin) * level_.least_weight();
    most_step_ = static_cast<int>(first_step_in_margins * margin);
    for (int listing = 0; listing < most_listings; ++listing) {
      if (stopped()) return completed();
      std::optional<Adjacency> arcs = near_arcs(level_, potentials_, margin, plan_);
      if (!arcs) break;
      if (listing == 0) plan_ = estimated_plan(level_, *arcs, *estimated, potentials_);
      PrimalDual method(level_, *std::move(arcs), potentials_, plan_);
      if (std::optional<Outcome> outcome = run_on(method)) return outcome;
    }
    return std::nullopt;
  }

 private:
  bool stopped() { return stops_with_bounds(options_); }

  // Gives nothing once the arcs must be listed afresh.
  std::optional<Outcome> run_on(PrimalDual& method) {
    for (int round = 1;; ++round) {
      const bool connected = method.shift_potentials(most_step_);
      method.move_excesses(control_);
      const double share = static_cast<double>(method.unplaced()) / total_;
      reporter_.report(
          [&] { return Progress{fmt::format("{:.1e} of the mass is yet to be placed", share)}; });
      const bool ending = share <= share_to_try_ || stopped();
      if (connected && !ending && round % rounds_between_pricings != 0) continue;

      potentials_ = method.potentials();
      plan_ = method.plan();
      if (!connected) most_step_ = std::min(2 * most_step_, greatest_step);
      if (!connected || !feasible()) return std::nullopt;
      if (share == 0) return Outcome{certificate()};
      if (!ending) continue;
      Outcome outcome = completed();
      if (outcome.interrupted || near_enough(outcome.certificate)) return outcome;
      share_to_try_ = share / unplaced_between_tries;
    }
  }

  [[nodiscard]] bool feasible() const {
    const CTransform highest(level_, potentials_, sinks);
    return std::ranges::all_of(level_.nodes_of(sources), [&](int source) {
      return potentials_[source] <= highest.values()[level_.cell[source]];
    });
  }

  [[nodiscard]] Certificate certificate() const {
    Certificate certificate;
    certificate.potential.resize(level_.cells());
    certificate.target_potential.resize(level_.cells());
    for (const int source : level_.nodes_of(sources)) {
      certificate.potential[level_.cell[source]] = std::llrint(potentials_[source]);
    }
    for (const int sink : level_.nodes_of(sinks)) {
      certificate.target_potential[level_.cell[sink]] = -std::llrint(potentials_[sink]);
    }
    certificate.arcs.reserve(plan_.size());
    for (const auto& [source, sink, amount] : plan_) {
      certificate.arcs.push_back({level_.cell[source], level_.cell[sink], amount});
    }
    return certificate;
  }

  // Cuts the plan back to what the cells hold and want, and carries the rest roughly.
  Outcome completed() {
    TransportOptions rough = options_;
    rough.tolerance = 0.1;
    make_feasible(level_, potentials_);
    Outcome outcome{certificate()};
    std::vector<Arc>& arcs = outcome.certificate.arcs;
    IntegerProblem rest = problem_;
    for (auto& [from, to, amount] : arcs) {
      amount = std::min({amount, rest.masses.supply[from], rest.masses.demand[to]});
      rest.masses.supply[from] -= amount;
      rest.masses.demand[to] -= amount;
    }
    std::erase_if(arcs, [](const Arc& arc) { return arc.amount == 0; });
    const Outcome more = bipartite::solve(rest, rough);
    arcs.insert(arcs.end(), more.certificate.arcs.begin(), more.certificate.arcs.end());
    outcome.interrupted = stopped();
    return outcome;
  }

  [[nodiscard]] bool near_enough(const Certificate& certificate) const {
    long double cost = 0;
    for (const auto& [from, to, amount] : certificate.arcs) {
      cost += static_cast<long double>(amount) * level_.cost(from, to);
    }
    const long double bound =
        std::inner_product(level_.mass.begin(), level_.mass.end(), potentials_.begin(), 0.0L,
                           std::plus(), std::multiplies<long double>());
    return cost - bound <= options_.tolerance.value_or(0) * bound;
  }

  const IntegerProblem& problem_;
  Level level_;
  double total_;
  const TransportOptions& options_;
  double share_to_try_;  // With no more of the mass unplaced, the gap may be within the tolerance.
  const Control& control_;
  ProgressReporter reporter_;
  Potentials potentials_;
  std::vector<Arc> plan_;
  int most_step_ = 0;
};

}  // namespace

std::optional<Outcome> solve(const IntegerProblem& problem, const TransportOptions& options) {
  if (!suits(problem)) return std::nullopt;
  return with_threads(options.control, [&] { return Rounds(problem, options).run(); });
}

}  // namespace fewest::stones::squared
