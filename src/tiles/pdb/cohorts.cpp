#include "tiles/pdb/cohorts.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/errors.hpp"
#include "base/random.hpp"
#include "tiles/pdb/order.hpp"

namespace fewest::tiles {
namespace {

constexpr auto binomials = [] {
  std::array<std::array<std::uint64_t, most_pattern_tiles + 1>, most_table_cells + 1> table{};
  for (int n = 0; n <= most_table_cells; ++n) {
    table[n][0] = 1;
    for (int k = 1; n > 0 && k <= most_pattern_tiles; ++k) {
      table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
    }
  }
  return table;
}();

// What `cells` add to the rank of a set that has `below` other cells before them.
std::uint32_t partial_rank(CellSet cells, int below) {
  if (below < 0 || below + std::popcount(cells) > most_pattern_tiles) return 0;  // Never asked for.
  std::uint64_t rank = 0;
  for_each_cell(cells, [&](int cell) { rank += binomials[cell][++below]; });
  return static_cast<std::uint32_t>(rank);
}

}  // namespace

std::uint64_t Cohorts::bytes(Size size, int tiles) {
  return placements(size, tiles) * sizeof(CohortFinder::Record);
}

std::uint64_t Cohorts::placements(Size size, int tiles) { return binomials[size.cells()][tiles]; }

double Cohorts::estimated_count(Size size, int tiles) {
  constexpr int samples = 128;
  const Adjacency adjacency(size);
  Random random(1);
  int regions = 0;
  for (int sample = 0; sample < samples; ++sample) {
    CellSet occupied = 0;
    while (std::popcount(occupied) < tiles) occupied |= only(random.below<int>(size.cells()));
    for_each_region(adjacency, occupied, [&](CellSet) { ++regions; });
  }
  return static_cast<double>(placements(size, tiles)) * regions / samples;
}

Cohorts::Cohorts(Size size, int tiles) {
  const int cells = static_cast<int>(size.cells());
  const int chunks = cells <= CohortFinder::most_cells_in_two_chunks ? 2 : (cells + 12) / 13;
  const int bits = (cells + chunks - 1) / chunks;
  const std::size_t chunk_values = std::size_t{1} << bits;

  ranks_ = HugeArray<std::uint32_t>((2 + (chunks - 2) * (tiles + 1)) * chunk_values);
  std::uint32_t* const low = ranks_.data();
  std::uint32_t* const high = low + chunk_values;
  std::uint32_t* const middle = high + chunk_values;
  for (CellSet value = 0; value < chunk_values; ++value) {
    low[value] = partial_rank(value, 0);
    high[value] = partial_rank(value << (chunks - 1) * bits, tiles - std::popcount(value));
    for (int row = 0; row < (chunks - 2) * (tiles + 1); ++row) {
      const int chunk = 1 + row / (tiles + 1);
      middle[row * chunk_values + value] = partial_rank(value << chunk * bits, row % (tiles + 1));
    }
  }

  ensure(placements(size, tiles) < only(29), "ranks fit their field");

  records_ = HugeArray<CohortFinder::Record>(placements(size, tiles));
  const Adjacency adjacency(size);
  std::map<std::vector<CellSet>, std::uint32_t> known_maps;
  std::vector<CellSet> regions;
  CohortFinder::Record* record = records_.data();
  for_each_placement(size, tiles, [&](CellSet occupied) {
    regions.clear();
    for_each_region(adjacency, occupied, [&](CellSet region) { regions.push_back(region); });
    // Only the small regions tell two maps apart, since nobody asks about an occupied cell.
    if (!regions.empty())
      *std::ranges::max_element(regions, {}, std::popcount<CellSet>) |= occupied;
    const auto [known, is_new] = known_maps.try_emplace(regions, maps_.size());
    *record++ = {count_, known->second};
    count_ += regions.size();
    if (!is_new) return;
    maps_.resize(maps_.size() + cells);
    for (std::size_t number = 0; number < regions.size(); ++number) {
      for_each_cell(regions[number], [&](int cell) { maps_[known->second + cell] = number; });
    }
  });

  finder_ = {.low_ranks = low,
             .high_ranks = high,
             .records = records_.data(),
             .maps = maps_.data(),
             .chunk_mask = static_cast<std::uint32_t>(chunk_values - 1),
             .chunk_bits = static_cast<std::uint8_t>(bits),
             .middle_chunks = static_cast<std::uint8_t>(chunks - 2),
             .tiles = static_cast<std::uint8_t>(tiles)};
}

}  // namespace fewest::tiles
