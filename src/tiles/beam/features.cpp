#include "tiles/beam/features.hpp"

#include <cmath>

namespace fewest::tiles {
namespace {

constexpr int first_axis_feature = 18;
constexpr int first_blank_feature = 29;
constexpr int first_neighbour_feature = 31;

constexpr float when(bool holds, float value = 1) { return holds ? value : 0; }
constexpr int lines_to_wall(int lines, int line) { return std::min(line, lines - 1 - line); }

int walls_beside(Size size, Spot spot) {
  return static_cast<int>(lines_to_wall(size.rows, spot.row) == 0) +
         static_cast<int>(lines_to_wall(size.columns, spot.column) == 0);
}

// The cross product of the two places, as seen from the centre of a board of side 2.
float turn_about_centre(Size size, Spot at, Spot home) {
  const auto centred = [&](Spot spot) {
    return Spot{2 * spot.row + 1 - size.rows, 2 * spot.column + 1 - size.columns};
  };
  const Spot from = centred(at);
  const Spot to = centred(home);
  return static_cast<float>(std::abs(from.row * to.column - from.column * to.row)) /
         static_cast<float>(size.cells());
}

void add_axis_features(Features& features, int lines, Trip trip, float steps_aside) {
  const auto steps = static_cast<float>(std::abs(trip.to - trip.from));
  const int from_wall = lines_to_wall(lines, trip.from);
  const int to_wall = lines_to_wall(lines, trip.to);
  const float reaches = when(steps > 0 && to_wall == 0);
  const float leaves = when(steps > 0 && from_wall == 0);
  const float runs_along = when(steps == 0 && to_wall == 0);
  const std::array values{reaches,
                          reaches * steps,
                          when(steps_aside == 0, reaches),
                          leaves,
                          leaves * steps,
                          when(steps_aside == 0, leaves),
                          runs_along,
                          runs_along * steps_aside,
                          when(steps == 0 && to_wall == 1, steps_aside),
                          when(steps > 0 && to_wall == 1),
                          when(steps > 0 && from_wall == 1)};
  static_assert(first_axis_feature + values.size() == first_blank_feature);
  for (int at = first_axis_feature; const float value : values) features[at++] += value;
}

}  // namespace

Factors Weights::factors_of(const Traits& pair) const {
  Factors factors{};
  for (std::size_t trait = 0; trait < pair.size(); ++trait) {
    for (std::size_t lane = 0; lane < factors.size(); ++lane) {
      factors[lane] += pair[trait] * traits[trait][lane];
    }
  }
  return factors;
}

Features tile_features(Size size, Spot at, Spot home, Spot blank_home) {
  if (at == home) return {};
  const auto rows = static_cast<float>(std::abs(home.row - at.row));
  const auto columns = static_cast<float>(std::abs(home.column - at.column));
  const float steps = rows + columns;
  const auto remoteness = [&](Spot spot) {
    return static_cast<float>((spot - blank_home).steps()) /
           static_cast<float>(size.rows + size.columns);
  };
  Features features{steps,
                    rows * std::sqrt(rows) + columns * std::sqrt(columns),
                    std::sqrt(rows * rows + columns * columns),
                    1,
                    when(rows == 0 || columns == 0),
                    when(steps == 1),
                    when(rows == 1 && columns == 1),
                    remoteness(home),
                    remoteness(home) * steps,
                    remoteness(at) * steps,
                    when(walls_beside(size, home) == 2),
                    when(walls_beside(size, at) == 2),
                    when(steps == 2 && rows != 1),
                    when(rows * columns == 2),
                    steps * steps / 10,
                    static_cast<float>(lines_to_wall(size.rows, home.row) +
                                       lines_to_wall(size.columns, home.column)) /
                        4,
                    turn_about_centre(size, at, home),
                    when(walls_beside(size, home) == 2, steps / 3)};
  add_axis_features(features, size.rows, {at.row, home.row}, columns);
  add_axis_features(features, size.columns, {at.column, home.column}, rows);
  return features;
}

Features blank_features(Size size, Spot at, Spot home) {
  Features features{};
  features[first_blank_feature] = static_cast<float>((home - at).steps());
  features[first_blank_feature + 1] = static_cast<float>(walls_beside(size, at));
  return features;
}

int neighbour_feature(Spot way, Spot to_blank) {
  const int inward = way.row * to_blank.row + way.column * to_blank.column;
  const bool aside = way.row * to_blank.column + way.column * to_blank.row != 0;
  return first_neighbour_feature + 2 * (std::clamp(inward, -1, 2) + 1) + static_cast<int>(aside);
}

Traits pair_traits(int lines, Trip a, Trip b) {
  const int first_shared = std::max(std::min(a.from, a.to), std::min(b.from, b.to));
  const int last_shared = std::min(std::max(a.from, a.to), std::max(b.from, b.to));
  const auto shared = static_cast<float>(std::max(last_shared - first_shared + 1, 0));
  const int spans = (std::abs(a.to - a.from) + 1) * (std::abs(b.to - b.from) + 1);
  const float chance = 1 / static_cast<float>(spans);
  const float scale = std::sqrt(chance);

  const auto at_wall = [&](int line) { return lines_to_wall(lines, line) == 0; };
  const bool both_stay = shared > 0 && spans == 1;
  const bool pass = (a.from - b.from) * (a.to - b.to) < 0;
  const float opposed = when(shared > 0 && (a.to - a.from) * (b.to - b.from) < 0, scale);
  const float start_level = when(a.from == b.from, scale);
  const float end_level = when(a.to == b.to, scale);
  const float end_beside = when(std::abs(a.to - b.to) == 1, scale);

  const auto a_speed = static_cast<float>(a.to - a.from);
  const auto b_speed = static_cast<float>(b.to - b.from);
  const float a_way = std::clamp(a_speed, -1.0F, 1.0F);
  const float b_way = std::clamp(b_speed, -1.0F, 1.0F);
  const auto start_gap = static_cast<float>(b.from - a.from);
  const float middle_gap = start_gap + (b_speed - a_speed) / 2;
  const float near = std::exp(-middle_gap * middle_gap / 16);
  const float very_near = near * near * near * near;
  const float start_beside = when(std::abs(a.from - b.from) == 1);
  return {
      shared * chance,
      when(shared > 0, scale),
      shared * scale,
      when(both_stay),
      when(pass),
      when(pass, chance),
      opposed,
      opposed * (shared - 1),
      start_level,
      when(at_wall(a.from), start_level),
      when(a.to == b.to),
      end_level,
      when(at_wall(a.to), end_level),
      when(!both_stay, when(a.from == b.to, scale) + when(b.from == a.to, scale)),
      start_beside * scale,
      end_beside,
      when(at_wall(a.to) || at_wall(b.to), end_beside),
      when(pass, end_beside),
      when(first_shared == last_shared + 1, scale),
      when(shared > 0, when(first_shared == 0, chance) + when(last_shared == lines - 1, chance)),
      very_near * scale,
      near,
      near * a_speed * b_speed / 8,
      near * middle_gap * (a_speed - b_speed) / 8,
      near * (std::abs(a_speed) + std::abs(b_speed)) / 6,
      very_near * a_way * b_way,
      start_beside * a_way * b_way,
      start_beside * start_gap * (a_way - b_way) / 2,
      when(shared > 0, when(a_speed == 0) + when(b_speed == 0)),
      std::exp(-start_gap * start_gap / 6),
      when(a.from == b.from)};
}

}  // namespace fewest::tiles
