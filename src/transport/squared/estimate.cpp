#include "transport/squared/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "transport/squared/sinkhorn.hpp"

namespace fewest::stones::squared {
namespace {

/// One temperature, and the reduced cost up to which arcs are listed, both in costs of a step.
struct Stage {
  double temperature;
  double margin;
  int iterations;
};

// Fitted on DOTmark, noise, blobs and ridges at 128 and 256 a side. Most of them matter by a tenth,
// but margins of half these triple the exact rounds where mass is stretched far.
constexpr std::array coarsest_stages{Stage{5, 60, 20}, Stage{1.5, 20, 40}, Stage{0.3, 7, 60}};
constexpr std::array coarse_stages{Stage{0.6, 11, 30}, Stage{0.3, 7, 30}};
constexpr std::array finest_stages{Stage{0.3, 5.4, 60}};
// A volume has more arcs within a margin, and shorter ways. These halve its time at 32 a side.
constexpr std::array coarse_volume_stages{Stage{0.6, 6.6, 27}, Stage{0.3, 4.2, 27}};
constexpr std::array finest_volume_stages{Stage{0.3, 3.3, 36}};
// Multiplies the iterations. A smooth error grows fourfold at each finer level, where it costs
// exact rounds, and is cheap to remove on a coarse one.
constexpr std::array effort_at_depth{1, 1, 4, 8, 32};
constexpr int coarsest_cells = 36;
// Retries of a stage that diverges because its arcs cannot carry the mass, times the depth plus 1.
constexpr int most_repeats = 2;
// The smooth error that is left is found this many levels up, if that level has so many cells. At
// 1024 a side, that halves the exact rounds.
constexpr int correcting_depth = 4;
constexpr int least_correcting_cells = 200;
constexpr Stage correcting_stage{0.3, 7, 400};

// Of the sinks, with the values that they imply for the empty cells.
std::vector<double> potentials_by_cell(const Level& level, const Potentials& known) {
  Potentials feasible = known;
  std::vector<double> values = make_feasible(level, feasible).values();
  for (const int sink : level.nodes_of(sinks)) values[level.cell[sink]] = known[sink];
  return values;
}

class Estimator {
 public:
  Estimator(const Level& finest, const Control& control)
      : finest_(finest), control_(control), reporter_(control) {
    while (at(deepest()).cells() > coarsest_cells) coarser_.push_back(at(deepest()).coarsened());
  }

  std::optional<Potentials> run() {
    Potentials potentials;
    Potentials correcting;
    for (int depth = deepest(); depth >= 0; --depth) {
      const Level& level = at(depth);
      const Potentials known = std::exchange(potentials, Potentials(level.nodes()));
      if (depth < deepest()) {
        add_interpolated(depth + 1, potentials_by_cell(at(depth + 1), known), depth, potentials);
      }
      const int effort = effort_at_depth[std::min<std::size_t>(depth, effort_at_depth.size() - 1)];
      for (Stage stage : stages_at(depth)) {
        stage.iterations *= effort;
        if (!run_stage(level, stage, most_repeats * (depth + 1), potentials)) return std::nullopt;
      }
      if (depth == correcting_depth && level.cells() >= least_correcting_cells)
        correcting = potentials;
    }
    if (!correcting.empty() && !control_.stop.stop_requested()) correct(correcting, potentials);
    return potentials;
  }

 private:
  [[nodiscard]] int deepest() const { return static_cast<int>(coarser_.size()); }
  [[nodiscard]] const Level& at(int depth) const {
    return depth == 0 ? finest_ : coarser_[depth - 1];
  }

  [[nodiscard]] std::span<const Stage> stages_at(int depth) const {
    if (depth == deepest()) return coarsest_stages;
    if (depth == 0) return finest_.is_volume() ? finest_volume_stages : finest_stages;
    return at(depth).is_volume() ? coarse_volume_stages : coarse_stages;
  }

  // From a value for each cell at one depth to the sinks at a lesser one.
  void add_interpolated(int from, std::vector<double> values, int to,
                        Potentials& potentials) const {
    for (; from > to; --from) values = at(from - 1).interpolated(at(from), std::move(values));
    for (const int sink : at(to).nodes_of(sinks)) potentials[sink] += values[at(to).cell[sink]];
  }

  // Returns false where too many arcs tie.
  bool run_stage(const Level& level, const Stage& stage, int repeats, Potentials& potentials) {
    const double step = level.least_weight();
    const auto stopped = [&] {
      reporter_.report(
          [&] { return Progress{fmt::format("estimating on {} cells", level.cells())}; });
      return control_.stop.stop_requested();
    };
    for (lacking_.reset(); !lacking_ && !stopped(); --repeats) {
      Potentials feasible = potentials;
      std::optional<Adjacency> arcs = near_arcs(level, feasible, stage.margin * step);
      if (!arcs) return false;
      if (stopped()) break;
      list_at_sinks(level, *arcs);
      std::copy_n(feasible.begin(), level.first_node[sinks], potentials.begin());
      lacking_ =
          run_sinkhorn(level, *arcs, {stage.temperature * step, stage.iterations, repeats > 0},
                       potentials, stopped);
    }
    return true;
  }

  // Multigrid's coarse correction (Brandt, 1977). A coarse level is solved again, with what the
  // finest sinks lack added to its own. The finest potentials then move as its do.
  void correct(const Potentials& before, Potentials& finest) {
    std::vector<double> lacking = *std::move(lacking_);
    for (int depth = 1; depth <= correcting_depth; ++depth) {
      std::vector<double> sums(at(depth).cells());
      for (int cell = 0; cell < std::ssize(lacking); ++cell) {
        sums[at(depth - 1).block_of(at(depth).axes, cell)] += lacking[cell];
      }
      lacking = std::move(sums);
    }
    Level coarse = at(correcting_depth);
    // Small whole masses could not show the change.
    const double scale = 0x1p50 / static_cast<double>(std::ranges::max(coarse.mass));
    for (int node = 0; node < coarse.nodes(); ++node) {
      const auto mass = static_cast<double>(coarse.mass[node]);
      const double more = node < coarse.first_node[sinks] ? 0 : lacking[coarse.cell[node]];
      coarse.mass[node] = 1 + std::llrint(scale * std::clamp(mass + more, mass / 2, 2 * mass));
    }
    Potentials after = before;
    if (!run_stage(coarse, correcting_stage, 0, after)) return;
    std::vector<double> change = potentials_by_cell(coarse, after);
    std::ranges::transform(change, potentials_by_cell(coarse, before), change.begin(),
                           std::minus());
    add_interpolated(correcting_depth, std::move(change), 0, finest);
  }

  const Level& finest_;
  const Control& control_;
  ProgressReporter reporter_;
  std::vector<Level> coarser_;
  std::optional<std::vector<double>> lacking_;  // After the last stage.
};

}  // namespace

std::optional<Potentials> estimate(const Level& level, const Control& control) {
  return Estimator(level, control).run();
}

Potentials rounded(const Level& level, Potentials estimated) {
  for (const int sink : level.nodes_of(sinks)) {
    const double parity = std::fmod(level.cost(0, level.cell[sink]), 2);
    estimated[sink] = parity + 2 * std::round((estimated[sink] - parity) / 2);
  }
  return estimated;
}

std::vector<Arc> estimated_plan(const Level& level, const Adjacency& arcs,
                                const Potentials& estimated, const Potentials& whole) {
  constexpr double widest_exponent = 50;
  const double temperature = finest_stages.back().temperature * level.least_weight();
  std::vector<Arc> plan;
  std::vector<double> shares;
  for (const int source : level.nodes_of(sources)) {
    shares.clear();
    for (const auto [sink, cost] : arcs[source]) {
      if (cost != whole[source] + whole[sink]) continue;
      const double exponent = (estimated[source] + estimated[sink] - cost) / temperature;
      plan.push_back({source, sink});
      shares.push_back(static_cast<double>(level.mass[sink]) *
                       std::exp(std::clamp(exponent, -widest_exponent, widest_exponent)));
    }
    const double scale =
        static_cast<double>(level.mass[source]) / std::reduce(shares.begin(), shares.end());
    std::int64_t unsent = level.mass[source];
    auto arc = plan.end() - std::ssize(shares);
    for (const double share : shares) {
      unsent -= (arc++)->amount = std::min<std::int64_t>(unsent, std::llrint(share * scale));
    }
  }
  return plan;
}

}  // namespace fewest::stones::squared
