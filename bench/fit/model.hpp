#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tiles/beam/features.hpp"
#include "tiles/beam/patch.hpp"

namespace fewest::tiles::fit {

inline constexpr std::size_t weight_count =
    feature_names.size() + trait_names.size() * factor_signs.size();

/// One number for each weight: the features', then each trait's.
using Vector = std::array<float, weight_count>;

[[nodiscard]] Weights as_weights(const Vector& vector);
[[nodiscard]] Vector as_vector(const Weights& weights);

struct TripPair {
  Traits traits;
  Factors signed_factors;
};

/// How the score of the boards of one whole patch depends on each weight.
class Model {
 public:
  Model(Patch patch, const Weights& weights);

  [[nodiscard]] Vector gradient(std::span<const int> tiles) const;

 private:
  [[nodiscard]] Features features(std::span<const int> tiles) const;

  Patch patch_;
  // By the two trips.
  std::vector<TripPair> row_pairs_;
  std::vector<TripPair> column_pairs_;
};

/// The C++ file that defines one set of weights.
[[nodiscard]] std::string source_file(std::string_view name, const Weights& weights);

}  // namespace fewest::tiles::fit
