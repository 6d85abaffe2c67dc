#include "model.hpp"

#include <bit>
#include <functional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tiles/moves.hpp"

namespace fewest::tiles::fit {
namespace {

std::vector<TripPair> all_trip_pairs(int lines, const Weights& weights) {
  std::vector<TripPair> pairs;
  for (int a = 0; a < lines * lines; ++a) {
    for (int b = 0; b < lines * lines; ++b) {
      const Traits traits = pair_traits(lines, {a / lines, a % lines}, {b / lines, b % lines});
      Factors factors = weights.factors_of(traits);
      std::ranges::transform(factors, factor_signs, factors.begin(), std::multiplies{});
      pairs.push_back({traits, factors});
    }
  }
  return pairs;
}

}  // namespace

Weights as_weights(const Vector& vector) { return std::bit_cast<Weights>(vector); }
Vector as_vector(const Weights& weights) { return std::bit_cast<Vector>(weights); }

Model::Model(Patch patch, const Weights& weights)
    : patch_(std::move(patch)),
      row_pairs_(all_trip_pairs(patch_.size.rows, weights)),
      column_pairs_(all_trip_pairs(patch_.size.columns, weights)) {}

Features Model::features(std::span<const int> tiles) const {
  const Size size = patch_.size;
  const Spot blank_home = patch_.homes[patch_.blank];
  Features sum{};
  for (int cell = 0; cell < size.cells(); ++cell) {
    const Spot at = Spot::of(size, cell);
    const bool is_blank = tiles[cell] == patch_.blank;
    const Features own = is_blank ? blank_features(size, at, blank_home)
                                  : tile_features(size, at, patch_.homes[tiles[cell]], blank_home);
    std::ranges::transform(sum, own, sum.begin(), std::plus{});
    if (!is_blank) continue;
    for (const Move move : all_moves) {
      const Spot next = at + blank_step(move);
      if (!Region{{}, size}.contains(next)) continue;
      ++sum[neighbour_feature(patch_.homes[tiles[next.cell(size)]] - next, at - next)];
    }
  }
  return sum;
}

Vector Model::gradient(std::span<const int> tiles) const {
  const auto [rows, columns] = patch_.size;
  std::vector<Spot> trips;
  for (int cell = 0; cell < rows * columns; ++cell) {
    if (tiles[cell] == patch_.blank) continue;
    const Spot at = Spot::of(patch_.size, cell);
    const Spot home = patch_.homes[tiles[cell]];
    trips.push_back({at.row * rows + home.row, at.column * columns + home.column});
  }
  Weights slopes{.features = features(tiles)};
  for (std::size_t count = 0; const Spot a : trips) {
    for (const Spot b : std::span(trips).first(count++)) {
      const TripPair& by_row = row_pairs_[a.row * rows * rows + b.row];
      const TripPair& by_column = column_pairs_[a.column * columns * columns + b.column];
      for (std::size_t trait = 0; trait < trait_names.size(); ++trait) {
#pragma GCC unroll 1  // Unrolled, it would not vectorize.
        for (std::size_t lane = 0; lane < factor_signs.size(); ++lane) {
          slopes.traits[trait][lane] += by_row.traits[trait] * by_column.signed_factors[lane] +
                                        by_column.traits[trait] * by_row.signed_factors[lane];
        }
      }
    }
  }
  return as_vector(slopes);
}

std::string source_file(std::string_view name, const Weights& weights) {
  std::string text = fmt::format(
      "// Written by bench/fit.\n#include \"tiles/beam/features.hpp\"\n\n"
      "namespace fewest::tiles {{\n\n// clang-format off\nconst Weights {}_weights{{\n  .features "
      "= {{\n",
      name);
  for (std::size_t at = 0; at < feature_names.size(); ++at) {
    text += fmt::format("    {:6.3f},  // {}\n", weights.features[at], feature_names[at]);
  }
  text += "  },\n  .traits = {{\n";
  for (std::size_t at = 0; at < trait_names.size(); ++at) {
    text += fmt::format("    {{{:6.3f}}},  // {}\n", fmt::join(weights.traits[at], ","),
                        trait_names[at]);
  }
  return text + "  }},\n};\n// clang-format on\n\n}  // namespace fewest::tiles\n";
}

}  // namespace fewest::tiles::fit
