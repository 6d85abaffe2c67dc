// Improves one set of the beam's weights, and prints it as a source file:
//
//     bench_fit small_board 40 > small_board.cpp
//
// It is an evolution strategy. Two narrow beams solve the same random board, with the weights
// nudged in opposite directions, and the weights drift towards the nudges that gave shorter
// solutions.
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "base/random.hpp"
#include "model.hpp"
#include "oracle/tiles.hpp"
#include "tiles/beam/beam.hpp"
#include "tiles/problem.hpp"

namespace fewest::tiles::fit {
namespace {

struct Course {
  std::string_view name;
  const Weights* weights;
  Metric metric;
  std::vector<Size> sizes;
  int width;
  int boards_a_round;
};

const std::vector<Course> courses{
    {"tiny_square", &tiny_square_weights, Metric::single, {{5, 5}}, 150, 600},
    {"small_square", &small_square_weights, Metric::single, {{6, 6}, {7, 7}}, 500, 120},
    {"large_square", &large_square_weights, Metric::single, {{9, 9}, {10, 10}, {11, 11}}, 200, 60},
    {"small_board", &small_board_weights, Metric::single, {{6, 6}, {7, 7}}, 200, 200},
    {"large_board", &large_board_weights, Metric::single, {{9, 9}, {11, 11}, {4, 16}}, 48, 90},
    {"multi_tile", &multi_tile_weights, Metric::multi, {{5, 5}, {6, 6}, {8, 8}}, 32, 200},
};

// How far one direction's nudge moves a board's score against its rivals', in moves. A single
// factor's weight does little, and so learns slowly from noisy lengths.
constexpr float broad_nudge = 0.04F;
constexpr float fine_nudge = 0.015F;
constexpr float learning_rate = 3;
constexpr int patience = 60;

float dot(std::span<const float> a, std::span<const float> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0F);
}

void add_scaled(std::span<float> sum, std::span<const float> term, float times) {
  for (std::size_t at = 0; at < sum.size(); ++at) sum[at] += times * term[at];
}

Patch whole_patch(const Problem& problem) {
  Patch patch{.size = problem.size, .blank = problem.blank};
  for (const int home : problem.tiles) patch.homes.push_back(Spot::of(problem.size, home));
  patch.due.assign(patch.homes.size(), 1);
  return patch;
}

class Fitter {
 public:
  explicit Fitter(const Course& course)
      : course_(course),
        weights_(as_vector(*course.weights)),
        beam_({most_patch_side, most_patch_side}, course.metric, course.width) {
    choose_directions(sample_gradients());
  }

  [[nodiscard]] const Vector& weights() const { return weights_; }

  // Returns the mean length of the round's solutions.
  double improve() {
    std::vector<Vector> nudges(course_.boards_a_round);
    std::vector<float> gains;
    double total = 0;
    for (Vector& nudge : nudges) {
      for (const Vector& direction : directions_) {
        add_scaled(nudge, direction, random_.below(2) == 0 ? 1 : -1);
      }
      const Problem problem = draw(gains.size());
      const int nudged = solve(problem, nudge, 1);
      const int opposed = solve(problem, nudge, -1);
      gains.push_back(static_cast<float>(opposed - nudged) / static_cast<float>(opposed + nudged));
      total += nudged + opposed;
    }
    const auto count = static_cast<float>(gains.size());
    const float typical = std::sqrt(dot(gains, gains) / count);
    for (std::size_t at = 0; at < gains.size(); ++at) {
      const float gain = std::clamp(gains[at] / typical, -2.0F, 2.0F);
      add_scaled(weights_, nudges[at], learning_rate * gain / count);
    }
    return total / 2 / count;
  }

 private:
  // Searches also run backwards, and then the blank's home may be anywhere.
  Problem draw(std::size_t turn) {
    const Board goal = goal_board(course_.sizes[turn % course_.sizes.size()]);
    const Board start = oracle::random_solvable(goal, random_);
    return random_.below(2) == 0 ? Problem(goal, start) : Problem(start, goal);
  }

  // Calls `visit` on each layer. A search that stalls is charged for the steps that are left.
  int search(const Problem& problem, const Weights& weights, auto visit) {
    const AxisTable rows(problem.size.rows, weights);
    const AxisTable columns(problem.size.columns, weights);
    const Score score(whole_patch(problem), weights, rows, columns);
    beam_.start(score);
    while (!beam_.arrived() && beam_.moves_since_progress() < patience &&
           beam_.advance(course_.width)) {
      visit();
    }
    return beam_.depth() + 2 * beam_.leading_steps_due();
  }

  int solve(const Problem& problem, const Vector& nudge, float times) {
    Vector weights = weights_;
    add_scaled(weights, nudge, times);
    return search(problem, as_weights(weights), [] {});
  }

  // What each weight adds to the gap between two boards of one layer.
  std::vector<Vector> sample_gradients() {
    std::vector<Vector> gradients;
    for (std::size_t turn = 0; gradients.size() < 16 * weight_count; ++turn) {
      const Problem problem = draw(turn);
      const Model model(whole_patch(problem), as_weights(weights_));
      const auto any = [&] { return model.gradient(beam_.board(random_.below(beam_.width()))); };
      search(problem, as_weights(weights_), [&] {
        if (beam_.depth() % 4 == 0) add_scaled(gradients.emplace_back(any()), any(), -1);
      });
    }
    return gradients;
  }

  // The weights overlap in what they do, so Gram-Schmidt makes the directions' effects independent.
  void choose_directions(const std::vector<Vector>& gradients) {
    std::vector<std::vector<float>> effects;
    const auto add = [&](Vector direction, float nudge) {
      std::vector<float> effect(weight_count);
      add_scaled(effect, direction, 0.1F);  // So that no direction is free of effect.
      const float per_sample = 1 / std::sqrt(2 * static_cast<float>(gradients.size()));
      for (const Vector& gradient : gradients) {
        effect.push_back(dot(gradient, direction) * per_sample);
      }
      for (std::size_t known = 0; known < effects.size(); ++known) {
        const float overlap = dot(effect, effects[known]) / dot(effects[known], effects[known]);
        add_scaled(effect, effects[known], -overlap);
        add_scaled(direction, directions_[known], -overlap);
      }
      const float size = std::sqrt(dot(effect, effect));
      if (size < 0.01F) return;
      add_scaled(directions_.emplace_back(), direction, nudge / size);
      add_scaled(effects.emplace_back(effect.size()), effect, nudge / size);
    };
    const auto only = [](std::size_t weight) {
      Vector direction{};
      direction[weight] = 1;
      return direction;
    };
    const std::size_t features = feature_names.size();
    for (std::size_t weight = 0; weight < features; ++weight) add(only(weight), broad_nudge);
    for (std::size_t lane = 0; lane < factor_signs.size(); ++lane) {
      Vector whole_factor{};
      for (std::size_t at = features + lane; at < weight_count; at += factor_signs.size()) {
        whole_factor[at] = weights_[at];
      }
      add(whole_factor, broad_nudge);
    }
    for (std::size_t weight = features; weight < weight_count; ++weight)
      add(only(weight), fine_nudge);
  }

  const Course& course_;
  Vector weights_;
  Beam beam_;
  Random random_{1};
  std::vector<Vector> directions_;
};

// The mean of the later rounds is better than any one of them.
Weights fitted_weights(const Course& course, int rounds) {
  Fitter fitter(course);
  Vector mean{};
  const int averaged = (rounds + 1) / 2;
  for (int left = rounds; left > 0; --left) {
    fmt::print(stderr, "{:.1f} moves\n", fitter.improve());
    if (left <= averaged) add_scaled(mean, fitter.weights(), 1 / static_cast<float>(averaged));
  }
  return as_weights(mean);
}

}  // namespace
}  // namespace fewest::tiles::fit

int main(int count, char** words) {
  using namespace fewest::tiles::fit;
  const int rounds = count == 3 ? std::atoi(words[2]) : 0;
  for (const Course& course : courses) {
    if (rounds < 1 || course.name != words[1]) continue;
    fmt::print("{}", source_file(course.name, fitted_weights(course, rounds)));
    return 0;
  }
  fmt::print(stderr,
             "usage: bench_fit NAME ROUNDS, for a file NAME.cpp of src/tiles/beam/weights\n");
  return 2;
}
