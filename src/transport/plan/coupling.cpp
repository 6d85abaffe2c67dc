#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "base/threads.hpp"
#include "transport/check/check.hpp"
#include "transport/check/costs.hpp"
#include "transport/model/amounts.hpp"
#include "transport/pair_task.hpp"
#include "transport/plan/arc_flow.hpp"
#include "transport/plan/split_flow.hpp"

namespace fewest::stones {
namespace {

/// The problem that a solution was found for, and what its amounts stand for.
struct Solved {
  Problem problem;
  std::optional<Space> space;
  long double unit = 1;
  std::array<long double, 2> factors{1, 1};

  explicit Solved(const Coupling& coupling) {
    const auto& [given, options, solution] = coupling;
    if (solution.status == Status::impossible) refuse("an impossible problem has no plan");
    problem = checker::KeptProblem(given, options).problem;
    if (const auto* shape = std::get_if<GridShape>(&problem.ground)) space.emplace(*shape, options);
    unit = checker::mass_unit(problem, options, solution.certificate);
    if (options.normalize) factors = {1 / total_of(problem.supply), 1 / total_of(problem.demand)};
  }

  /// The mass that a certificate leaves out, since it stays in its cell.
  [[nodiscard]] long double shared(int cell) const {
    if (!space->is_norm()) return 0;
    return std::min(amount_at(problem.supply, cell) * factors[0],
                    amount_at(problem.demand, cell) * factors[1]);
  }
};

std::vector<std::int64_t> flow_potentials(const Certificate& certificate, const Space& space) {
  const auto in_units = [&]<class Edges>(const Edges& edges) {
    if constexpr (std::is_same_v<Edges, std::monostate>) {
      return certificate.potential;
    } else {
      const std::int64_t step =
          std::llrint(std::ranges::max(space.spacing) / certificate.cost_unit);
      std::vector<std::int64_t> potentials(edges.potential.begin(), edges.potential.end());
      for (std::int64_t& potential : potentials) potential *= step;
      return potentials;
    }
  };
  return std::visit(in_units, certificate.edges);
}

// Shares `amount` among the cells around a point, in proportion to how near each is.
void deposit(const Space& space, const std::array<double, 3>& point, double amount,
             std::vector<double>& cells) {
  for (int corner = 0; corner < 8; ++corner) {
    Coordinates at{};
    double share = amount;
    for (int axis = 0; axis < 3; ++axis) {
      const double below = std::floor(point[axis]);
      const int above = corner >> axis & 1;
      share *= above ? point[axis] - below : 1 - (point[axis] - below);
      at[axis] = (static_cast<int>(below) + above + space.extents[axis]) % space.extents[axis];
    }
    if (share > 0) cells[space.cell(at)] += share;
  }
}

}  // namespace

void Coupling::for_each_shipment(const std::function<void(const Shipment&)>& visit, bool staying,
                                 const Control& control) const {
  const Solved solved(*this);
  const Certificate& certificate = solution.certificate;
  const checker::Costs costs(solved.problem, options);
  for (int cell = 0; staying && solved.space && cell < solved.space->cells(); ++cell) {
    if (solved.shared(cell) > 0) visit({cell, cell, solved.shared(cell)});
  }
  if (!certificate.target_potential.empty()) {
    std::vector<Certificate::Arc> arcs = certificate.arcs;
    std::ranges::sort(arcs, {}, [](const auto& arc) { return std::pair(arc.from, arc.to); });
    for (const auto& [from, to, amount] : arcs) {
      if (amount == 0 || (from == to && solved.space && !staying)) continue;
      visit({from, to, amount * solved.unit, static_cast<double>(costs(from, to))});
    }
    return;
  }
  const Space& space = *solved.space;
  const ArcFlow flow(certificate, solved.unit, space.cells());
  const bool direct = space.walls.empty() && !solution.interrupted;
  const std::vector<long double> heights =
      direct ? std::vector<long double>() : flow.heights(space);
  const auto for_each_out = [&](int cell, const auto& send) {
    for (const Certificate::Arc& arc : flow.out(cell)) send(arc.to, arc.amount);
  };
  const auto ship = [&](int from, int to, std::int64_t amount) {
    if (amount <= flow.residue) return;
    visit({from, to, amount * flow.unit,
           static_cast<double>(direct ? costs(from, to) : heights[from] - heights[to])});
  };
  split_flow(space.cells(), for_each_out, ship, control);
}

Coupling::Fields Coupling::potentials(const Control& control) const {
  const Solved solved(*this);
  const Certificate& certificate = solution.certificate;
  const auto scaled = [&](const std::vector<std::int64_t>& potentials, int sign) {
    std::vector<double> values(potentials.size());
    std::ranges::transform(potentials, values.begin(), [&](std::int64_t each) {
      return static_cast<double>(sign * each) * certificate.cost_unit;
    });
    return values;
  };
  if (certificate.target_potential.empty()) {
    const std::vector<std::int64_t> shared = flow_potentials(certificate, *solved.space);
    return {scaled(shared, 1), scaled(shared, -1)};
  }
  Fields all{scaled(certificate.potential, 1), scaled(certificate.target_potential, -1)};
  with_threads(control, [&] {
    if (!solved.space)
      return bipartite::extend_potentials(PairTask(solved.problem, options).task, all);
    IntegerProblem cells = IntegerProblem::on(*solved.space, options);
    cells.masses = IntegerMasses(solved.problem, &*solved.space, options);
    bipartite::extend_potentials(cells, certificate.cost_unit, all);
  });
  return all;
}

Coupling::Fields Coupling::left() const {
  return checker::leftovers(Solved(*this).problem, options, solution.certificate);
}

std::vector<double> Coupling::interpolate(double t, const Control& control) const {
  if (!(t >= 0 && t <= 1)) refuse("t cannot be {}: it must be from 0 to 1", t);
  const Solved solved(*this);
  if (!solved.space) refuse("only a grid has cells to interpolate between");
  const Space& space = *solved.space;
  std::vector<double> cells = left().sources;
  if (space.walls.empty()) {
    const auto move = [&](const Shipment& shipment) {
      const Coordinates start = space.coordinates(shipment.from);
      const Coordinates way = space.offset(shipment.from, shipment.to);
      deposit(space, {start[0] + t * way[0], start[1] + t * way[1], start[2] + t * way[2]},
              static_cast<double>(shipment.amount), cells);
    };
    for_each_shipment(move, true, control);
    return cells;
  }
  for (int cell = 0; cell < space.cells(); ++cell) {
    cells[cell] += static_cast<double>(solved.shared(cell));
  }
  ArcFlow(solution.certificate, solved.unit, space.cells())
      .for_each_path([&](std::span<const int> path, double amount) {
        const auto step_cost = [&](std::size_t step) {
          return space.cost(path[step], path[step + 1]);
        };
        long double ahead = 0;
        for (std::size_t step = 0; step + 1 < path.size(); ++step) ahead += step_cost(step);
        ahead *= t;
        std::size_t step = 0;
        for (; step + 2 < path.size() && ahead > step_cost(step); ++step) ahead -= step_cost(step);
        const auto onward = static_cast<double>(std::min(ahead / step_cost(step), 1.0L));
        cells[path[step]] += (1 - onward) * amount;
        cells[path[step + 1]] += onward * amount;
      });
  return cells;
}

}  // namespace fewest::stones
