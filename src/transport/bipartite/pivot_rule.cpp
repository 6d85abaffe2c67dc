// Block search with a short candidate list (Mulvey, 1978). Points come in spatial order, so the
// pivots sweep over them, and their cycles stay in the cache.
//
// Near the optimum of a large tree, a sweep finds only a few violations. About half of the new ones
// are beside the arc that last left the tree, so those sources are priced first.
#include "transport/bipartite/pivot_rule.hpp"

#include <algorithm>
#include <cmath>

#include "transport/for_each_block.hpp"

namespace fewest::stones::bipartite {
namespace {

// Fitted on DOTmark at 128 and 256 a side. Halving or doubling either costs about a tenth.
constexpr double block_per_root_of_arcs = 0.15;
constexpr std::size_t kept_violations = 8;
constexpr double least_block = 20;
// A pivot takes one arc from a row, so a source with many sinks needs many rows.
constexpr int longest_row = 48;
// Those sources are the aligned runs that hold a node of the cycle this near to the leaving arc.
constexpr int nearby_steps = 4;
constexpr int nearby_run = 8;
constexpr int least_nodes_for_nearby = 8000;
constexpr int pivots_between_polls = 256;

struct Violation {
  std::int64_t reduced_cost;
  std::int64_t cost;
  int source;
  int sink;
};

/// A run of one source's arcs.
struct Row {
  int source;
  int first;
  int end;
};

std::vector<Row> rows_of(const WholeArcs& arcs) {
  std::vector<Row> rows;
  rows.reserve(arcs.starts.size() + arcs.sinks.size() / longest_row);
  for (int source = 0; source + 1 < std::ssize(arcs.starts); ++source) {
    const int end = arcs.starts[source + 1];
    for (int first = arcs.starts[source]; first < end; first += longest_row) {
      rows.push_back({source, first, std::min(first + longest_row, end)});
    }
  }
  return rows;
}

Violation cheapest_in(const Row& row, const WholeArcs& arcs, const Basis& basis) {
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  int best = row.first;
  for (int arc = row.first; arc < row.end; ++arc) {
    const std::int64_t price = arcs.costs[arc] + basis.potential(arcs.sinks[arc]);
    best = price < least ? arc : best;
    least = std::min(least, price);
  }
  return {least - basis.potential(row.source), arcs.costs[best], row.source, arcs.sinks[best]};
}

// Empties `runs`. The rows that are very long are left to the sweep.
void for_each_row_in(std::vector<int>& runs, const WholeArcs& arcs, const auto& visit) {
  std::ranges::sort(runs);
  for (const int run : std::span(runs.begin(), std::unique(runs.begin(), runs.end()))) {
    const int end = std::min<int>((run + 1) * nearby_run, arcs.starts.size() - 1);
    for (int source = run * nearby_run; source < end; ++source) {
      const Row row{source, arcs.starts[source], arcs.starts[source + 1]};
      if (row.end > row.first && row.end - row.first <= 4 * longest_row) visit(row);
    }
  }
  runs.clear();
}

}  // namespace

WholeArcs whole_arcs(const Level& level, const Units& units, const Candidates& candidates) {
  const int first_sink = level.count(sources) + 1;
  const std::size_t size = candidates.sinks.size() + level.count(sources) + level.count(sinks);
  WholeArcs arcs{candidates.starts, std::vector<int>(size), std::vector<std::int64_t>(size)};
  const auto put = [&](int arc, int sink, std::int64_t cost) {
    arcs.sinks[arc] = first_sink + sink;
    arcs.costs[arc] = cost;
  };
  const Sides<std::int64_t> fines{units.fine(level.fines[0]), units.fine(level.fines[1])};
  for_each_in_blocks(level.count(sources), [&](int source) {
    put(arcs.starts[source] += source, level.count(sinks), fines[sources]);
    for (const int arc : candidates.of(source)) {
      put(arc + source + 1, candidates.sinks[arc], units.cost(candidates.costs[arc]));
    }
  });
  int next = arcs.starts.back() += level.count(sources);
  for (int sink = 0; sink < level.count(sinks); ++sink) put(next++, sink, fines[sinks]);
  arcs.starts.push_back(next);
  return arcs;
}

std::int64_t pivot_on(const WholeArcs& arcs, std::int64_t threshold, Tree& tree,
                      const std::function<bool()>& stopped) {
  const std::vector<Row> rows = rows_of(arcs);
  const bool prices_nearby = std::ssize(tree.nodes) >= least_nodes_for_nearby;
  std::vector<int> nearby;  // Runs of sources.
  Basis basis(std::move(tree));
  const auto block = static_cast<int>(
      std::max(least_block, block_per_root_of_arcs * std::sqrt(arcs.costs.size())));
  std::vector<Violation> violations;
  const auto price_row = [&](const Row& row) {
    const Violation cheapest = cheapest_in(row, arcs, basis);
    if (cheapest.reduced_cost < -threshold) violations.push_back(cheapest);
  };
  std::size_t next_row = 0;
  std::int64_t pivots = 0;
  for (; pivots % pivots_between_polls != 0 || !stopped(); ++pivots) {
    std::size_t kept = 0;
    for (Violation each : violations) {
      each.reduced_cost = each.cost - basis.potential(each.source) + basis.potential(each.sink);
      violations[kept] = each;
      kept += each.reduced_cost < -threshold;
    }
    violations.resize(kept);

    int unscanned = block;
    if (violations.empty()) {
      for_each_row_in(nearby, arcs, price_row);
      if (!violations.empty()) unscanned /= 4;
    }
    for (std::size_t count = 0; count < rows.size() && (unscanned > 0 || violations.empty());
         ++count) {
      const Row& row = rows[next_row];
      if (++next_row == rows.size()) next_row = 0;
      unscanned -= row.end - row.first;
      price_row(row);
    }
    if (violations.empty()) break;

    kept = std::min(violations.size(), kept_violations + 1);
    std::ranges::partial_sort(violations, violations.begin() + kept, {}, &Violation::reduced_cost);
    violations.resize(kept);
    const auto [path, leaving] =
        basis.pivot(violations[0].source, violations[0].sink, violations[0].reduced_cost);
    const int end = prices_nearby ? std::min<int>(leaving + 1 + nearby_steps, path.size()) : 0;
    for (int step = std::max(leaving + 1 - nearby_steps, 0); step < end; ++step) {
      if (path[step] + 1 < std::ssize(arcs.starts)) nearby.push_back(path[step] / nearby_run);
    }
  }
  tree = std::move(basis).release();
  return pivots;
}

}  // namespace fewest::stones::bipartite
