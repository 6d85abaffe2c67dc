// The only place that picks a solver.
#include "transport/flow/solve.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "transport/check/check.hpp"
#include "transport/model/amounts.hpp"
#include "transport/model/problem.hpp"
#include "transport/model/validate.hpp"
#include "transport/pair_task.hpp"
#include "transport/squared/solve.hpp"

namespace fewest::stones {
namespace {

// Where fewer cells than one in this many have mass to move, pairing them up is quicker than a flow
// over the whole grid.
constexpr int sparse_share = 16;

// Peak memory, measured on large photographs and clouds.
constexpr std::uint64_t flow_bytes_per_cell = 150;
constexpr std::uint64_t pairing_bytes_per_node = 500;

// Those with mass.
std::int64_t nodes_of(const IntegerMasses& masses) {
  return std::ranges::count_if(masses.supply, std::identity()) +
         std::ranges::count_if(masses.demand, std::identity());
}

Outcome solve_cells(const Problem& given, IntegerProblem& problem,
                    const TransportOptions& options) {
  const Space& space = problem.space;
  const auto count_masses = [&] {
    if (problem.masses.supply.empty()) problem.masses = IntegerMasses(given, &space, options);
    return nodes_of(problem.masses);
  };
  if (!is_planar(problem)) {
    const std::int64_t nodes = count_masses();
    if (!space.stepwise() || (space.walls.empty() && nodes * sparse_share < space.cells())) {
      require_memory(nodes * pairing_bytes_per_node);
      std::optional<Outcome> outcome = squared::solve(problem, options);
      return outcome ? *std::move(outcome) : bipartite::solve(problem, options);
    }
  }
  try {
    throw_if_stopped(options.control);
    if (is_planar(problem)) return {solve_planar(given, problem, options)};
    require_memory(space.cells() * flow_bytes_per_cell);
    return {solve_lattice(problem, options.control)};
  } catch (const Interrupted&) {
    if (!options.bounds_on_stop) throw;
  }
  count_masses();
  return {rough_flow(problem), true};
}

Outcome solve_grid(const Problem& given, const GridShape& shape, const TransportOptions& options) {
  const Space space(shape, options);
  if (const auto cell = unbalanced_cell(given, space, options)) return {{.blocked = {*cell}}};
  IntegerProblem problem = IntegerProblem::on(space, options);
  Outcome outcome = solve_cells(given, problem, options);
  Certificate& certificate = outcome.certificate;
  if (!problem.masses.supply.empty()) certificate.mass_scales = problem.masses.scales;
  certificate.partial = problem.mode == Mode::partial;
  if (certificate.slack > 0) return outcome;
  certificate.cost_unit = problem.scale.unit;
  if (const auto& unit = problem.scale.exact_unit) {
    certificate.exact_cost_unit = {unit->numerator(), unit->denominator()};
  }
  return outcome;
}

Outcome solve_pairs(const Problem& problem, const TransportOptions& options) {
  require_memory(pairing_bytes_per_node * (count_of(problem.supply) + count_of(problem.demand)));
  const PairTask pairs(problem, options);
  Outcome outcome = bipartite::solve(pairs.task, options);
  outcome.certificate.mass_scales = pairs.masses.scales;
  outcome.certificate.partial = pairs.task.mode == Mode::partial;
  if (outcome.certificate.slack == 0) outcome.certificate.exact_cost_unit = {1, 1};
  return outcome;
}

}  // namespace

TransportSolution solve_transport(const Problem& problem, const TransportOptions& options) {
  validate(problem, options);
  const checker::KeptProblem kept(problem, options);
  validate_totals(kept.problem, options);
  const auto* const shape = std::get_if<GridShape>(&problem.ground);
  auto [certificate, interrupted] = shape != nullptr ? solve_grid(kept.problem, *shape, options)
                                                     : solve_pairs(kept.problem, options);
  return checker::conclude(kept, options, std::move(certificate), interrupted);
}

template <class Side>
TransportSolution solve_transport(const Side& sources, const Side& sinks,
                                  const TransportOptions& options) {
  return solve_transport(view_of(sources, sinks), options);
}

template TransportSolution solve_transport(const Grid&, const Grid&, const TransportOptions&);
template TransportSolution solve_transport(const Density&, const Density&, const TransportOptions&);
template TransportSolution solve_transport(const Points&, const Points&, const TransportOptions&);

}  // namespace fewest::stones
