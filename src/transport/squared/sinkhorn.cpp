#include "transport/squared/sinkhorn.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "base/dispatch.hpp"
#include "base/memory.hpp"
#include "transport/for_each_block.hpp"

namespace fewest::stones::squared {
namespace {

constexpr int lanes = 4;
using Lanes [[gnu::vector_size(lanes * sizeof(float))]] = float;

// Together these keep every product and sum among the normal floats.
constexpr float least_exponent = -25;
constexpr float most_scaling = 1e12F;
constexpr float least_sum = 1e-25F;

// Fitted on DOTmark at 128 a side, where the exact rounds barely change for an over-relaxation of
// 0.8 to 0.95.
constexpr float usual_over_relaxation = 0.93F;
constexpr float most_over_relaxation_factor = 3;
constexpr int plain_iterations = 2;
constexpr float runaway_scaling = 3e9F;
constexpr int iterations_between_checks = 8;

/// One side's half of the kernel. A node's partners lie in a few short runs of nodes, so a row is a
/// few vectors. Rows come in groups that are padded alike, which spares most unpredictable
/// branches.
class Kernel {
 public:
  // Row x holds mass(y) exp(-reduced cost / temperature), over its greatest entry.
  Kernel(const Level& level, Side side, const Adjacency& arcs, const std::vector<float>& log_mass,
         double temperature, const Potentials& potentials)
      : first_(level.first_node[side]),
        rows_(level.first_node[side + 1] - first_),
        starts_((rows_ + lanes - 1) / lanes + 1),
        log_peaks_(rows_) {
    for_each_in_blocks(groups(), [&](int group) {
      for (int row = group * lanes; row < std::min(rows_, (group + 1) * lanes); ++row) {
        const int runs = for_each_run(arcs[first_ + row], [](int, int, auto) {});
        starts_[group + 1] = std::max(starts_[group + 1], runs);
      }
    });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    // Padding reads the other side, which no thread is writing.
    slices_.reserve(starts_.back());
    prefault(slices_.data(), slices_.capacity() * sizeof(Slice));
    slices_.resize(starts_.back(), Slice(level.first_node[1 - side]));
    for_each_block(groups(), lanes, [&](int first_group, int end_group) {
      for (int row = first_group * lanes; row < std::min(rows_, end_group * lanes); ++row) {
        const double own = potentials[first_ + row];
        const auto exponent = [&, scale = 1 / temperature](Adjacency::Entry entry) {
          return static_cast<float>((own + potentials[entry.node] - entry.cost) * scale) +
                 log_mass[entry.node];
        };
        float peak = std::numeric_limits<float>::lowest();
        for (const auto entry : arcs[first_ + row]) peak = std::max(peak, exponent(entry));
        log_peaks_[row] = peak;
        for_each_run(arcs[first_ + row], [&](int run, int first, Adjacency::Entry entry) {
          Slice& slice = slices_[starts_[row / lanes] + run];
          slice.firsts[row % lanes] = first;
          slice.weights[row % lanes][entry.node - first] =
              std::exp(std::max(exponent(entry) - peak, least_exponent));
        });
      }
    });
  }

  [[nodiscard]] int groups() const { return static_cast<int>(starts_.size()) - 1; }
  [[nodiscard]] float log_peak(int node) const { return log_peaks_[node - first_]; }

  /// Sets each node's scaling to `target` over its row's sum, and then goes `over_relaxation`
  /// further.
  FEWEST_KERNEL void relax(int first_group, int end_group, float over_relaxation,
                           const float* target, float* scaling) const noexcept {
    const auto load = [](const float* values) {
      Lanes vector;
      std::memcpy(&vector, values, sizeof vector);
      return vector;
    };
    const auto at_most = [](Lanes values, float most) { return values < most ? values : most; };
    for (int group = first_group; group < end_group; ++group) {
      std::array<Lanes, lanes> sums{};
      for (int index = starts_[group]; index < starts_[group + 1]; ++index) {
        const auto& [firsts, weights] = slices_[index];
        for (int row = 0; row < lanes; ++row)
          sums[row] += weights[row] * load(scaling + firsts[row]);
      }
      const auto pairs = [](Lanes a, Lanes b) {
        return __builtin_shufflevector(a, b, 0, 2, 4, 6) +
               __builtin_shufflevector(a, b, 1, 3, 5, 7);
      };
      const int node = first_ + group * lanes;
      const int count = std::min(lanes, rows_ - group * lanes);
      const Lanes sum = pairs(pairs(sums[0], sums[1]), pairs(sums[2], sums[3]));
      const Lanes plain = at_most(load(target + node) / (sum + least_sum), most_scaling);
      const Lanes old = load(scaling + node);
      // The Pade approximant of (plain / old) to the power `over_relaxation`.
      const Lanes further = ((1 + over_relaxation) * plain + (1 - over_relaxation) * old) /
                            ((1 - over_relaxation) * plain + (1 + over_relaxation) * old);
      const Lanes next =
          -at_most(-plain * at_most(further, most_over_relaxation_factor), -1 / most_scaling);
      if (count == lanes) {
        std::memcpy(scaling + node, &next, sizeof next);
      } else {
        for (int row = 0; row < count; ++row) scaling[node + row] = next[row];
      }
    }
  }

 private:
  struct Slice {
    std::array<int, lanes> firsts;
    std::array<Lanes, lanes> weights{};

    explicit Slice(int node) { firsts.fill(node); }
  };

  // Calls `visit(run, its first node, entry)`, and returns the number of runs.
  static int for_each_run(std::span<const Adjacency::Entry> entries, const auto& visit) {
    int runs = 0;
    int first = -lanes;
    for (const Adjacency::Entry entry : entries) {
      const bool beyond = static_cast<unsigned>(entry.node - first) >= lanes;
      first = beyond ? entry.node : first;
      runs += beyond;
      visit(runs - 1, first, entry);
    }
    return runs;
  }

  int first_;
  int rows_;
  std::vector<int> starts_;  // Of each group's slices.
  std::vector<Slice> slices_;
  std::vector<float> log_peaks_;
};

}  // namespace

std::optional<std::vector<double>> run_sinkhorn(const Level& level, const Adjacency& arcs,
                                                const SinkhornRun& run, Potentials& potentials,
                                                const std::function<bool()>& stopped) {
  const auto [temperature, iterations, may_quit] = run;
  const int first_sink = level.first_node[sinks];
  const double mean = std::accumulate(level.mass.begin(), level.mass.end(), 0.0) / level.nodes();
  std::vector<float> log_mass(level.nodes());
  std::ranges::transform(level.mass, log_mass.begin(), [&](std::int64_t mass) {
    return std::log(static_cast<float>(static_cast<double>(mass) / mean));
  });
  const Kernel of_sources(level, sources, arcs, log_mass, temperature, potentials);
  for (int source = 0; source < first_sink; ++source) {
    potentials[source] -= temperature * of_sources.log_peak(source);
  }
  if (stopped()) return std::nullopt;
  const Kernel of_sinks(level, sinks, arcs, log_mass, temperature, potentials);
  std::vector<float> target(level.nodes() + lanes, 1);
  for (int sink = first_sink; sink < level.nodes(); ++sink) {
    target[sink] = std::exp(std::clamp(-of_sinks.log_peak(sink), least_exponent, -least_exponent));
  }

  bool settled = true;
  std::vector<float> scaling(level.nodes() + lanes, 1);
  std::vector<float> before_last = scaling;
  for (int iteration = 0; iteration < iterations && settled && !stopped(); ++iteration) {
    const bool is_last = iteration + 1 == iterations;
    if (is_last) before_last = scaling;
    const float over_relaxation =
        iteration < plain_iterations || is_last ? 0 : usual_over_relaxation;
    for (const Kernel* kernel : {&of_sources, &of_sinks}) {
      // A vector of the last sources runs into the first sinks, so no thread may be writing those.
      kernel->relax(0, 1, over_relaxation, target.data(), scaling.data());
      for_each_block(kernel->groups() - 1, 1, [&](int first, int end) {
        kernel->relax(first + 1, end + 1, over_relaxation, target.data(), scaling.data());
      });
    }
    if (may_quit && iteration % iterations_between_checks == iterations_between_checks - 1) {
      settled = std::ranges::all_of(
          scaling, [](float each) { return each < runaway_scaling && each > 1 / runaway_scaling; });
    }
  }
  for_each_in_blocks(level.nodes(),
                     [&](int node) { potentials[node] += temperature * std::log(scaling[node]); });
  if (!settled) return std::nullopt;
  std::vector<double> lacking(level.cells());
  for (const int sink : level.nodes_of(sinks)) {
    lacking[level.cell[sink]] =
        static_cast<double>(level.mass[sink]) * (scaling[sink] - before_last[sink]) / scaling[sink];
  }
  return lacking;
}

}  // namespace fewest::stones::squared
