#include "tiles/beam/axis_table.hpp"

#include <cmath>

namespace fewest::tiles {
namespace {

static_assert(sizeof(Lanes) == factor_signs.size() * sizeof(std::int16_t));

Lanes mix(const Traits& traits, const Weights& weights) {
  Lanes lanes{};
  const Factors factors = weights.factors_of(traits);
  for (std::size_t lane = 0; lane < factors.size(); ++lane) {
    lanes.factors[lane] = static_cast<std::int16_t>(std::lrint(factors[lane] * AxisTable::unit));
  }
  return lanes;
}

}  // namespace

AxisTable::AxisTable(int lines, const Weights& weights)
    : lines_(lines), factors_(no_trip() * (no_trip() + 1)), gains_(factors_.size()) {
  const int row = no_trip() + 1;
  const int last = no_trip() - 1;  // Mirroring a trip takes its code from this.
  for (int a = 0; a <= last; ++a) {
    for (int b = a; a + b <= last; ++b) {
      factors_[a * row + b] = factors_[b * row + a] = factors_[(last - a) * row + last - b] =
          factors_[(last - b) * row + last - a] =
              mix(pair_traits(lines, {a / lines, a % lines}, {b / lines, b % lines}), weights);
    }
  }
  Lanes signs{};
  for (std::size_t lane = 0; lane < factor_signs.size(); ++lane) {
    signs.factors[lane] = static_cast<std::int16_t>(std::lrint(factor_signs[lane]));
  }
  const std::size_t line_later = lines * row;
  for (std::size_t at = 0; at + line_later < factors_.size(); ++at) {
    gains_[at].factors = (factors_[at + line_later].factors - factors_[at].factors) * signs.factors;
  }
}

}  // namespace fewest::tiles
