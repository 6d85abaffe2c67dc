#include "base/sorting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <gtest/gtest.h>

#include "base/random.hpp"

namespace fewest {
namespace {

TEST(SortedWithIndices, AgreesWithAStableSort) {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    std::vector<double> values(random.below(5000));
    for (double& value : values) {
      value = seed % 3 == 0 ? random.below(50)
                            : std::ldexp(random.below(std::int64_t{1} << 52), -52) - 0.5;
      if (seed % 3 == 1) value = std::ldexp(value, random.below(2048) - 1023);
    }
    std::vector<int> expected(values.size());
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::stable_sort(expected, {}, [&](int index) { return values[index]; });
    EXPECT_TRUE(std::ranges::equal(sorted_with_indices(values), expected, {}, &Ranked::index));
  }
}

}  // namespace
}  // namespace fewest
