#include "transport/bipartite/solve.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/threads.hpp"
#include "transport/bipartite/blocked.hpp"
#include "transport/bipartite/grounds/grounds.hpp"
#include "transport/bipartite/line.hpp"
#include "transport/bipartite/multiscale.hpp"
#include "transport/for_each_block.hpp"

namespace fewest::stones::bipartite {
namespace {

// As a share of the plan's mean cost, the unit that is tried when the first is too coarse.
constexpr double wanted_unit = 0x1p-37;

Sides<std::span<const std::int64_t>> masses_of(const Task& task) {
  return {task.supply, task.demand};
}

Sides<double> fines_of(const Task& task) {
  if (task.mode == Mode::penalty) return {task.penalty, task.penalty};
  const std::int64_t spare = std::reduce(task.supply.begin(), task.supply.end()) -
                             std::reduce(task.demand.begin(), task.demand.end());
  return {spare > 0 ? 0 : infinity, spare < 0 ? 0 : infinity};
}

std::vector<int> nodes_where(std::span<const std::int64_t> masses, bool with_mass) {
  std::vector<int> nodes;
  for (int node = 0; node < std::ssize(masses); ++node) {
    if ((masses[node] > 0) == with_mass) nodes.push_back(node);
  }
  return nodes;
}

Level level_of(const Task& task, Nodes& nodes, const Control& control) {
  Level level{ground_of(task, nodes, control), {}, fines_of(task)};
  if (const auto* points = std::get_if<PointSets>(&task.ground)) {
    if (task.metric == Metric::cosine) level.blur = 0x1p-51;
    level.has_rays = points->dimensions <= 2 && task.metric != Metric::sqeuclidean &&
                     task.metric != Metric::cosine;
  }
  for (const Side side : both_sides) {
    for (const int node : nodes[side]) level.masses[side].push_back(masses_of(task)[side][node]);
  }
  return level;
}

// A certificate counts the sinks' potentials the other way.
void store_potentials(const Task& task, Side side, std::span<const int> nodes,
                      std::span<const double> potentials, Certificate& certificate) {
  constexpr double most = 0x1p61;
  auto& stored = side == sources ? certificate.potential : certificate.target_potential;
  stored.resize(masses_of(task)[side].size());
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const double units =
        potentials[index] < infinity ? potentials[index] / certificate.cost_unit : 0;
    stored[nodes[index]] = std::llrint(std::clamp(side == sources ? units : -units, -most, most));
  }
}

/// Searches for a unit of cost that is neither too fine for the potentials nor too coarse for the
/// answer. The first one nearly always does.
class FinestLevel {
 public:
  FinestLevel(const Task& task, const TransportOptions& options, Nodes nodes)
      : task_(task),
        options_(options),
        nodes_(std::move(nodes)),
        level_(level_of(task, nodes_, options.control)),
        reporter_(options.control),
        solver_(level_, options, reporter_, task.whole) {}

  Outcome solve() {
    using enum LevelSolver::Ending;
    Iterate& iterate = solver_.iterate;
    std::optional<std::pair<Iterate, Units>> solved;
    double failed_unit = 0;
    double target_unit = 0;
    for (Units units = solver_.fitting_units();;) {
      const auto ending =
          solver_.within_tolerance || stops_with_bounds(options_) ? bounded : solver_.pivot(units);
      if (ending == bounded) return bounds();
      const PlanCost cost(level_, iterate.plan);
      const std::optional<Side> stranded = underfined_side(cost, units);
      std::optional<Reach> reach;
      if (const auto* matrix = std::get_if<CostMatrix>(&task_.ground);
          matrix != nullptr && stranded && level_.fines[*stranded] == infinity) {
        reach.emplace(*matrix, masses_of(task_), arcs(), *stranded);
        if (!reach->finds_room && cost.left[*stranded] > task_.mass_error) {
          return {{.blocked = std::move(reach->nodes), .blocked_sinks = *stranded == sinks}};
        }
      }
      if (ending == optimal && (!stranded || (reach && !reach->finds_room))) {
        if (task_.whole || cost.dearest == 0 ||
            units.slack_cost() <= Units::acceptable_slack * cost.mean) {
          return {certificate(units)};
        }
        solved = {iterate, units};
        target_unit = std::max(wanted_unit * cost.mean, cost.dearest / Units::most_fine);
      } else if (failed_unit = units.unit; !solved) {
        constexpr double growth = 8;
        const double dearest = std::max(cost.dearest, reach ? reach->dearest : 0);
        units = Units::above(std::max(growth * units.unit, growth * dearest / Units::most_fine));
        continue;
      }
      iterate = solved->first;
      const double between = std::sqrt(failed_unit) * std::sqrt(solved->second.unit) * 0.7;
      units = Units::above(std::max(target_unit, between));
      if (units.unit >= solved->second.unit || units.unit <= failed_unit) {
        return {certificate(solved->second)};
      }
      centre(level_, iterate.potentials);
      for (double& potential : iterate.potentials[sources]) {
        if (std::abs(potential) > Units::most_fine * units.unit) potential = 0;
      }
    }
  }

 private:
  // One that leaves mass at a fine that the units cut down.
  [[nodiscard]] std::optional<Side> underfined_side(const PlanCost& cost,
                                                    const Units& units) const {
    for (const Side side : both_sides) {
      if (cost.left[side] > 0 && level_.fines[side] > Units::most_fine * units.unit) return side;
    }
    return std::nullopt;
  }

  Outcome bounds() {
    if (solver_.within_tolerance) return {certificate(solver_.fitting_units())};
    if (!complete(level_, solver_.iterate.plan)) throw Interrupted();
    return {certificate(solver_.make_feasible({})), true};
  }

  [[nodiscard]] std::vector<Arc> arcs() const {
    std::vector<Arc> arcs = solver_.iterate.plan;
    for (Arc& arc : arcs) arc = {nodes_[sources][arc.from], nodes_[sinks][arc.to], arc.amount};
    return arcs;
  }

  Certificate certificate(const Units& units) {
    Certificate certificate{.arcs = arcs(), .cost_unit = units.unit, .slack = units.slack};
    centre(level_, solver_.iterate.potentials);
    for (const Side side : both_sides) {
      store_potentials(task_, side, nodes_[side], solver_.iterate.potentials[side], certificate);
    }
    return certificate;
  }

  const Task& task_;
  const TransportOptions& options_;
  Nodes nodes_;
  Level level_;
  ProgressReporter reporter_;
  LevelSolver solver_;
};

// Nothing is carried, and each node's potential is its fine.
Certificate without_partners(const Task& task, const Nodes& nodes) {
  const Units units = task.whole ? Units{} : Units::above(task.penalty * 0x1p-47);
  Certificate certificate{.cost_unit = units.unit, .slack = units.slack};
  for (const Side side : both_sides) {
    store_potentials(task, side, nodes[side], std::vector(nodes[side].size(), fines_of(task)[side]),
                     certificate);
  }
  return certificate;
}

}  // namespace

Outcome solve(const Task& task, const TransportOptions& options) {
  if (is_on_line(task) && std::ranges::any_of(task.supply, std::identity()) &&
      fines_of(task) == Sides<double>{infinity, infinity}) {
    return {solve_on_line(task, options)};
  }
  Nodes nodes{nodes_where(task.supply, true), nodes_where(task.demand, true)};
  if (nodes[sources].empty() || nodes[sinks].empty()) return {without_partners(task, nodes)};
  const auto run = [&] { return FinestLevel(task, options, std::move(nodes)).solve(); };
  const bool small = std::ssize(task.supply) + std::ssize(task.demand) < least_parallel_items / 2;
  return small ? run() : with_threads(options.control, run);
}

// The sources are fitted to the sinks with mass, and then the sinks to all the sources.
void extend_potentials(const Task& task, Coupling::Fields& fields, bool all_sources) {
  const Sides<std::span<double>> all{fields.sources, fields.sinks};
  for (const Side side : std::span(both_sides).first(all_sources ? 1 : 2)) {
    const Side other = both_sides[1 - side];
    Nodes nodes;
    nodes[side] = nodes_where(masses_of(task)[side], false);
    nodes[other] = nodes_where(masses_of(task)[other], true);
    if (side == sinks || all_sources) {
      nodes[sources].resize(task.supply.size());
      std::iota(nodes[sources].begin(), nodes[sources].end(), 0);
    }
    if (nodes[side].empty()) continue;
    Potentials potentials;
    potentials[side].assign(nodes[side].size(), fines_of(task)[side]);
    if (!nodes[other].empty()) {
      const Level level = level_of(task, nodes, {});
      for (const int node : nodes[other]) potentials[other].push_back(all[other][node]);
      transform(level, side, potentials, {});
    }
    for (int index = 0; const double potential : potentials[side]) {
      all[side][nodes[side][index++]] = potential == infinity ? 0
                                        : task.whole          ? std::rint(potential)
                                                              : potential;
    }
  }
}

}  // namespace fewest::stones::bipartite
