/// Transport between points or under any costs, by LEMON's network simplex on all the pairs.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include <lemon/network_simplex.h>
#include <lemon/smart_graph.h>

#include "fewest/transport.hpp"

namespace fewest::oracle {

/// The textbook formulas, row by row.
inline std::vector<double> distances(const stones::Points& sources, const stones::Points& sinks,
                                     const stones::TransportOptions& options) {
  const std::size_t dimensions = sources.dimensions;
  std::vector<double> costs;
  for (std::size_t from = 0; from < sources.coordinates.size(); from += dimensions) {
    for (std::size_t to = 0; to < sinks.coordinates.size(); to += dimensions) {
      const double* const x = &sources.coordinates[from];
      const double* const y = &sinks.coordinates[to];
      long double sum = 0, longest = 0, squares = 0, dot = 0, xx = 0, yy = 0;
      for (std::size_t axis = 0; axis < dimensions; ++axis) {
        long double apart = std::abs(1.0L * x[axis] - y[axis]);
        if (const double period = options.period.empty() ? 0 : options.period[axis]; period > 0) {
          apart = std::min(std::fmod(apart, period), period - std::fmod(apart, period));
        }
        sum += apart, longest = std::max(longest, apart), squares += apart * apart;
        dot += 1.0L * x[axis] * y[axis], xx += 1.0L * x[axis] * x[axis];
        yy += 1.0L * y[axis] * y[axis];
      }
      long double arc = 0;
      if (options.metric == stones::Metric::haversine) {
        constexpr long double degree = std::numbers::pi_v<long double> / 180;
        // Exactly 0 at a pole.
        const auto cosine = [](long double angle) {
          return std::sin((90 - std::abs(angle)) * degree);
        };
        const long double haversine =
            std::pow(std::sin((x[0] - y[0]) * degree / 2), 2) +
            cosine(x[0]) * cosine(y[0]) * std::pow(std::sin((x[1] - y[1]) * degree / 2), 2);
        arc = 2 * stones::earth_radius * std::asin(std::sqrt(std::min(haversine, 1.0L)));
      }
      costs.push_back(std::array{sum, longest, std::sqrt(squares), squares,
                                 1 - dot / std::sqrt(xx * yy), arc}[int(options.metric)]);
    }
  }
  return costs;
}

/// The least cost for whole masses, or infinity. Good to about 1e-13 of the largest finite cost,
/// for each unit.
inline double least_cost(const std::vector<double>& costs, const std::vector<double>& supply,
                         const std::vector<double>& demand,
                         const stones::TransportOptions& options) {
  double largest = std::max(options.penalty.value_or(0), 1e-280);
  for (const double cost : costs) {
    if (std::isfinite(cost)) largest = std::max(largest, std::abs(cost));
  }
  const double unit = largest * 0x1p-44;
  const std::array totals{std::reduce(supply.begin(), supply.end()),
                          std::reduce(demand.begin(), demand.end())};
  const std::array factors =
      options.normalize ? std::array{totals[1], totals[0]} : std::array{1., 1.};

  using Graph = lemon::SmartDigraph;
  Graph graph;
  Graph::NodeMap<std::int64_t> surplus(graph);
  Graph::ArcMap<std::int64_t> price(graph);
  Graph::ArcMap<double> true_price(graph);
  for (const double amount : supply) surplus.set(graph.addNode(), amount * factors[0]);
  for (const double amount : demand) surplus.set(graph.addNode(), -amount * factors[1]);
  const double lack = totals[1] * factors[1] - totals[0] * factors[0];
  // One node fills the sinks and one empties the sources. What neither needs passes between them.
  surplus.set(graph.addNode(), totals[1] * factors[1]);
  surplus.set(graph.addNode(), -totals[0] * factors[0]);
  const auto add = [&](int from, int to, double cost) {
    const Graph::Arc arc = graph.addArc(Graph::nodeFromId(from), Graph::nodeFromId(to));
    price.set(arc, std::llrint(cost / unit));
    true_price.set(arc, cost);
  };
  const int rows = supply.size(), columns = demand.size(), filler = rows + columns;
  add(filler, filler + 1, 0);
  for (int row = 0; row < rows; ++row) {
    if (options.penalty || lack < 0) add(row, filler + 1, options.penalty.value_or(0));
    for (int column = 0; column < columns; ++column) {
      const double cost = costs[row * columns + column];
      if (std::isfinite(cost)) add(row, rows + column, cost);
    }
  }
  for (int column = 0; column < columns && (options.penalty || lack > 0); ++column) {
    add(filler, rows + column, options.penalty.value_or(0));
  }
  lemon::NetworkSimplex<Graph, std::int64_t> simplex(graph);
  if (simplex.costMap(price).supplyMap(surplus).run() != simplex.OPTIMAL) return INFINITY;
  long double total = 0;
  for (Graph::ArcIt arc(graph); arc != lemon::INVALID; ++arc) {
    total += 1.0L * simplex.flow(arc) * true_price[arc];
  }
  return total / (options.normalize ? totals[0] * totals[1] : 1);
}

}  // namespace fewest::oracle
