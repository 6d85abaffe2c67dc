/// Transport between all pairs: of points, of a matrix's rows and columns, or of the cells of a
/// grid that have mass. No answer depends on the number of threads.
#pragma once

#include <span>
#include <variant>

#include "transport/model/integer_problem.hpp"

namespace fewest::stones::bipartite {

/// Valid input: finite coordinates, no cost that is NaN or minus infinity, no zero vector under
/// `cosine`, and latitudes in range.
struct Task {
  std::variant<PointSets, CostMatrix> ground;
  Metric metric = Metric::euclidean;
  std::span<const double>
      period;  ///< One for each coordinate, or empty. Points may lie outside it.
  /// In whole units, and 0 where a node has no mass. Each total is at most 2^61, and they are equal
  /// in balanced mode.
  std::span<const std::int64_t> supply;
  std::span<const std::int64_t> demand;
  Mode mode = Mode::balanced;
  double penalty = 0;
  /// Every cost that matters, and the penalty, is a whole number within 2^47 of 0 once rounded to
  /// the nearest. The certificate then has a cost_unit of 1 and no slack, unless forbidden pairs
  /// force its potentials past that size.
  bool whole = false;
  /// So much mass may stay unplaced for want of allowed pairs, since rounding the masses may be the
  /// cause.
  std::int64_t mass_error = 0;
  /// The length of 1 along each of up to three coordinates, or empty.
  std::span<const double> scales;
};

/// Reads only tolerance, bounds_on_stop and control from `options`. Fills in the certificate's
/// arcs, potential, target_potential, cost_unit and slack; or, where forbidden pairs leave no plan,
/// blocked and blocked_sinks.
[[nodiscard]] Outcome solve(const Task& task, const TransportOptions& options);
/// Takes u and v, and gives the nodes without mass their best feasible ones too (the c-transform),
/// which a certificate's units may not reach. With `all_sources`, it works out that of every source
/// instead, and leaves the sinks.
void extend_potentials(const Task& task, Coupling::Fields& fields, bool all_sources = false);

/// The same for a grid without walls.
[[nodiscard]] Outcome solve(const IntegerProblem& problem, const TransportOptions& options);
void extend_potentials(const IntegerProblem& problem, double cost_unit, Coupling::Fields& fields);

}  // namespace fewest::stones::bipartite
