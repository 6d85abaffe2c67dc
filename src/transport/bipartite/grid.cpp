// The cells of a grid as points. Their coordinates stay whole, and the spacing scales them.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "transport/bipartite/solve.hpp"

namespace fewest::stones::bipartite {
namespace {

class CellPoints {
 public:
  /// Takes the cells with mass, or with `all` every cell.
  CellPoints(const IntegerProblem& problem, bool all) {
    const auto& [space, scale, masses, mode] = problem;
    const bool whole = scale.slack == 0;
    std::vector<int> axes;
    for (int axis = 0; axis < 3; ++axis) {
      if (space.extents[axis] == 1 && (axis < 2 || !axes.empty())) continue;
      axes.push_back(axis);
      periods_.push_back(space.wraps[axis] ? space.extents[axis] : 0);
      const double weight = scale.weights[axis];
      scales_.push_back(!whole            ? space.spacing[axis]
                        : space.is_norm() ? weight
                                          : std::sqrt(weight));
    }
    for (const int side : {0, 1}) {
      const std::vector<std::int64_t>& amounts = side == 0 ? masses.supply : masses.demand;
      for (int cell = 0; cell < space.cells(); ++cell) {
        if (amounts[cell] == 0 && !all) continue;
        cells[side].push_back(cell);
        masses_[side].push_back(amounts[cell]);
        const Coordinates at = space.coordinates(cell);
        for (const int axis : axes) coordinates_[side].push_back(at[axis]);
      }
    }
    task = {.ground = PointSets{static_cast<int>(axes.size()), coordinates_[0], coordinates_[1]},
            .metric = space.metric,
            .period = periods_,
            .supply = masses_[0],
            .demand = masses_[1],
            .mode = mode,
            .penalty = whole ? static_cast<double>(scale.penalty) : scale.unrounded_penalty,
            .whole = whole,
            .scales = scales_};
  }
  CellPoints(const CellPoints&) = delete;
  CellPoints& operator=(const CellPoints&) = delete;

  Task task;
  std::array<std::vector<int>, 2> cells;

 private:
  std::array<std::vector<double>, 2> coordinates_;
  std::array<std::vector<std::int64_t>, 2> masses_;
  std::vector<double> periods_;
  std::vector<double> scales_;
};

}  // namespace

Outcome solve(const IntegerProblem& problem, const TransportOptions& options) {
  const CellPoints points(problem, false);
  Outcome outcome = solve(points.task, options);
  Certificate& certificate = outcome.certificate;
  for (auto& [from, to, amount] : certificate.arcs) {
    from = points.cells[0][from];
    to = points.cells[1][to];
  }
  for (const int side : {0, 1}) {
    auto& potentials = side == 0 ? certificate.potential : certificate.target_potential;
    std::vector<std::int64_t> by_cell(problem.space.cells());
    for (std::size_t node = 0; node < potentials.size(); ++node) {
      by_cell[points.cells[side][node]] = potentials[node];
    }
    potentials = std::move(by_cell);
  }
  return outcome;
}

// Under a norm, the transform of the sinks' potentials serves both sides.
void extend_potentials(const IntegerProblem& problem, double cost_unit, Coupling::Fields& fields) {
  const CellPoints points(problem, true);
  const double unit = points.task.whole ? cost_unit : 1;
  const std::array sides{&fields.sources, &fields.sinks};
  for (auto* const side : sides) {
    for (double& potential : *side) potential /= unit;
  }
  const bool norm = problem.space.is_norm();
  extend_potentials(points.task, fields, norm);
  const auto negated = [](double potential) { return 0 - potential; };  // Never to -0.
  if (norm) std::ranges::transform(fields.sources, fields.sinks.begin(), negated);
  for (auto* const side : sides) {
    for (double& potential : *side) potential *= unit;
  }
}

}  // namespace fewest::stones::bipartite
