#include "transport/bipartite/pricing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "transport/for_each_block.hpp"

namespace fewest::stones::bipartite {
namespace {

// For each node. Fitted on the clouds of bench/points.py.
constexpr int shortlisted = 8;
constexpr int shortlisted_alone = 12;
// Each costs a pass over the sinks.
constexpr int most_pieces = 16;

void measure_spreads(const Level& level, const Iterate& iterate, const Partners& found,
                     Candidates& candidates) {
  std::vector<double>& spreads = candidates.spreads;
  spreads.resize(level.count(sources));
  for_each_in_blocks(level.count(sources), [&](int source) {
    const auto price_of = [&](int sink) {
      return level.ground->cost(source, sink) - iterate.potentials[sinks][sink];
    };
    const auto listed = found.of(source);
    const auto count = std::ranges::count_if(listed, [](int sink) { return sink >= 0; });
    if (count > 1) spreads[source] = std::abs(price_of(listed[count - 1]) - price_of(listed[0]));
  });
  std::vector<double> sorted = spreads;
  std::ranges::nth_element(sorted, sorted.begin() + std::ssize(sorted) / 2);
  candidates.spread = sorted[sorted.size() / 2];
}

// Keeps the candidates that the limits allow, and adds the plan and all that is found.
void renew(const Level& level, const Iterate& iterate, const Sides<Partners>& found,
           const PricingLimits& limits, Candidates& candidates) {
  // The arcs that were not found from their sources, sorted by source.
  const auto for_each_other = [&](const auto& visit) {
    for (const Arc& arc : iterate.plan) visit(arc.from, arc.to);
    for (int sink = 0; sink < level.count(sinks); ++sink) {
      for (const int source : found[sinks].of(sink)) {
        if (source >= 0) visit(source, sink);
      }
    }
  };
  std::vector<int> starts(level.count(sources) + 2);
  for_each_other([&](int source, int) { ++starts[source + 2]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<int> others(starts.back());
  for_each_other([&](int source, int sink) { others[starts[source + 1]++] = sink; });

  // Each piece is a run of sources, and any thread may make it.
  const std::int64_t count = level.count(sources);
  std::vector<Candidates> pieces(
      std::clamp<std::int64_t>(count / least_parallel_items, 1, most_pieces));
  const auto first_of = [&](int piece) {
    return static_cast<int>(count * piece / std::ssize(pieces));
  };
  const auto for_each_piece = [&](const auto& work) {
    for_each_block(std::ssize(pieces), pieces.size() > 1 ? least_parallel_items : 1,
                   [&](int first, int end) {
                     for (int piece = first; piece < end; ++piece)
                       work(piece, first_of(piece), first_of(piece + 1));
                   });
  };
  const bool has_old = !candidates.starts.empty();
  for_each_piece([&](int piece, int first, int end) {
    Candidates renewed;
    renewed.sinks.reserve((has_old ? candidates.starts[end] - candidates.starts[first] : 0) +
                          std::int64_t{end - first} * found[sources].count + starts[end] -
                          starts[first]);
    renewed.costs.reserve(renewed.sinks.capacity());
    std::vector<int> last_source(level.count(sinks), -1);
    for (int source = first; source < end; ++source) {
      const auto admit = [&](int sink, const double* known = nullptr) {
        if (sink < 0 || std::exchange(last_source[sink], source) == source) return;
        renewed.sinks.push_back(sink);
        renewed.costs.push_back(known != nullptr ? *known : level.ground->cost(source, sink));
      };
      if (has_old) {
        const double dearest = limits.keep + limits.kept_spread * candidates.spreads[source] +
                               iterate.potentials[sources][source];
        for (const int arc : candidates.of(source)) {
          const int sink = candidates.sinks[arc];
          const double& cost = candidates.costs[arc];
          if (cost - iterate.potentials[sinks][sink] < dearest) admit(sink, &cost);
        }
      }
      for (const int sink : found[sources].of(source)) admit(sink);
      for (int index = starts[source]; index < starts[source + 1]; ++index) admit(others[index]);
      renewed.starts.push_back(static_cast<int>(renewed.sinks.size()));
    }
    pieces[piece] = std::move(renewed);
  });

  candidates.starts = {0};
  for (const Candidates& piece : pieces) {
    const int offset = candidates.starts.back();
    for (const int end : piece.starts) candidates.starts.push_back(offset + end);
  }
  candidates.sinks.resize(candidates.starts.back());
  candidates.costs.resize(candidates.starts.back());
  for_each_piece([&](int piece, int first, int) {
    std::ranges::copy(pieces[piece].sinks, candidates.sinks.begin() + candidates.starts[first]);
    std::ranges::copy(pieces[piece].costs, candidates.costs.begin() + candidates.starts[first]);
  });
}

}  // namespace

Candidates Candidates::all_pairs(const Level& level) {
  Candidates all{.starts = {0}};
  for (int source = 0; source < level.count(sources); ++source) {
    for (int sink = 0; sink < level.count(bipartite::sinks); ++sink) {
      all.sinks.push_back(sink);
      all.costs.push_back(level.ground->cost(source, sink));
    }
    all.starts.push_back(static_cast<int>(all.sinks.size()));
  }
  return all;
}

double price(const Level& level, const Iterate& iterate, const PricingLimits& limits,
             Candidates& candidates, const Control& control) {
  // Either side's search covers all pairs, so after the first round they take turns.
  const Side side = both_sides[candidates.rounds % 2];
  Search search{{shortlisted, shortlisted}, limits.admit, limits.noise};
  if (candidates.rounds++ > 0 && level.ground->searches_sides_apart()) {
    search.counts[side] = shortlisted_alone;
    search.counts[1 - side] = 0;
  }
  const Sides<Partners> found = level.ground->cheapest(iterate.potentials, search, control);
  double total = 0;
  double mass = 0;
  for (int node = 0; node < level.count(side); ++node) {
    const auto amount = static_cast<double>(level.masses[side][node]);
    const double excess = iterate.potentials[side][node] - found[side].feasible[node];
    mass += amount;
    if (excess > limits.noise) total += excess * amount;
  }
  if (candidates.spreads.empty()) measure_spreads(level, iterate, found[sources], candidates);
  renew(level, iterate, found, limits, candidates);
  return total / mass;
}

void include_plan(const Level& level, const Iterate& iterate, Candidates& candidates) {
  renew(level, iterate, {}, {.keep = infinity}, candidates);
}

void transform(const Level& level, Side side, Potentials& potentials, const Control& control) {
  potentials[side].assign(level.count(side), level.fines[side]);
  Search search;
  search.counts[side] = 1;
  potentials[side] = level.ground->cheapest(potentials, search, control)[side].feasible;
}

}  // namespace fewest::stones::bipartite
