/// What the beam's score is made of. The score guesses the moves left; it ranks boards, and proves
/// nothing. It is a sum over the tiles, over the blank's neighbours, and over all pairs of tiles.
///
/// The pairs matter most. They extend linear conflicts to every way in which two tiles' trips get
/// in each other's way. Each axis describes the two trips by some traits, which the weights mix
/// into eight factors, and the pair costs the sum of its row factors times its column factors.
/// Nothing depends on the board's size, so a few sets of weights serve all.
#pragma once

#include <array>
#include <string_view>

#include "fewest/tiles.hpp"
#include "tiles/beam/region.hpp"

namespace fewest::tiles {

inline constexpr auto feature_names = std::to_array<std::string_view>({
    // Of a tile that is not home.
    "steps from home",
    "steps to the power 1.5, by axis",
    "distance as the crow flies",
    "is not home",
    "is in its row or column",
    "is one step away",
    "is one diagonal step away",
    "home is far from the blank's home",
    "that, times its steps",
    "is far from the blank's home, times its steps",
    "home is a corner",
    "is in a corner",
    "is two steps away in a line",
    "is a knight's move away",
    "steps squared",
    "home is far from the walls",
    "must go round the centre",
    "home is a corner, times its steps",
    // Of such a tile, by axis.
    "must reach a wall",
    "that, times its steps",
    "that, head on",
    "must leave a wall",
    "that, times its steps",
    "that, head on",
    "must run along a wall",
    "that, times its steps",
    "steps along the line next to a wall",
    "must reach the line next to a wall",
    "must leave the line next to a wall",
    // Of the blank.
    "blank's steps from home",
    "walls beside the blank",
    // Of a tile beside the blank, in its line or not, by where its home is.
    "neighbour wants away",
    "the same, and aside",
    "neighbour is home",
    "neighbour wants aside",
    "neighbour wants one step in",
    "the same, and aside",
    "neighbour wants to go on through",
    "the same, and aside",
});

// "Scaled" is divided by the geometric mean of the lines that each trip spans. A trip's speed
// is its steps, with their sign.
inline constexpr auto trait_names = std::to_array<std::string_view>({
    "chance of being in one line",
    "share a line, scaled",
    "lines shared, scaled",
    "both stay in one line",
    "must pass each other",
    "that, scaled twice",
    "go opposite ways, scaled",
    "that, times the steps shared",
    "start in one line, scaled",
    "that line is at a wall",
    "end in one line",
    "that, scaled",
    "that line is at a wall",
    "one ends where the other starts, scaled",
    "start side by side, scaled",
    "end side by side, scaled",
    "that, at a wall",
    "that, and must pass each other",
    "just miss each other, scaled",
    "chance of being at one wall",
    "middles are very near, scaled",
    "middles are near",
    "that, times both speeds",
    "that, times the speed of approach",
    "that, times the steps of both",
    "very near, and go the same way",
    "start side by side, and go the same way",
    "start side by side, and go towards each other",
    "share a line, for each that stays",
    "start near each other",
    "start in one line",
});

inline constexpr std::array<float, 8> factor_signs{1, 1, 1, 1, 1, -1, -1, -1};

using Features = std::array<float, feature_names.size()>;
using Traits = std::array<float, trait_names.size()>;
using Factors = std::array<float, factor_signs.size()>;

struct Weights {
  Features features;
  std::array<Factors, trait_names.size()> traits;

  [[nodiscard]] Factors factors_of(const Traits& pair) const;
};

/// Each is written by bench/fit. All but the last are for the single-tile metric. Those for squares
/// need a wide beam, and do badly on other shapes.
extern const Weights tiny_square_weights;
extern const Weights small_square_weights;
extern const Weights large_square_weights;
extern const Weights small_board_weights;
extern const Weights large_board_weights;
extern const Weights multi_tile_weights;

[[nodiscard]] Features tile_features(Size size, Spot at, Spot home, Spot blank_home);
[[nodiscard]] Features blank_features(Size size, Spot at, Spot home);
/// The one feature of a tile whose home is `way` from it, and from which the blank is `to_blank`.
[[nodiscard]] int neighbour_feature(Spot way, Spot to_blank);

/// Where a tile is along one axis, and where it belongs.
struct Trip {
  int from;
  int to;
};

/// On an axis of `lines` rows or columns. Swapping or mirroring the trips changes nothing.
[[nodiscard]] Traits pair_traits(int lines, Trip a, Trip b);

}  // namespace fewest::tiles
