#pragma once

#include <vector>

#include "base/memory.hpp"
#include "tiles/pdb/cell_set.hpp"

namespace fewest::tiles {

/// Finds a cohort's number. It is a few pointers, which a hot loop keeps beside its other data.
///
/// The occupied cells are ranked in chunks, one look-up each. The rank picks a record, which names
/// a map of the free regions. Placements share those maps, so that most of this stays in the cache.
struct CohortFinder {
  static constexpr int most_cells_in_two_chunks = 32;

  struct Record {
    std::uint32_t first;  ///< The first cohort with these cells.
    std::uint32_t map;    ///< Where its map starts: a byte a cell, for the region that it is in.
  };

  const std::uint32_t* low_ranks;   // By the lowest chunk's cells.
  const std::uint32_t* high_ranks;  // By the highest chunk's cells. The middle chunks' follow.
  const Record* records;
  const std::uint8_t* maps;
  std::uint32_t chunk_mask;
  std::uint8_t chunk_bits;
  std::uint8_t middle_chunks;
  std::uint8_t tiles;

  /// `Cells` may be 32 bits wide on a board that fits them, which drops the loop.
  template <class Cells>
  [[nodiscard]] const Record* record(Cells occupied) const {
    std::uint32_t rank = low_ranks[occupied & chunk_mask];
    Cells rest = occupied >> chunk_bits;
    if constexpr (sizeof(Cells) * 8 > most_cells_in_two_chunks) {
      for (int chunk = 0; chunk < middle_chunks; ++chunk, rest >>= chunk_bits) {
        const int below = tiles - std::popcount(rest);
        rank += high_ranks[(1 + chunk * (tiles + 1) + below) << chunk_bits | (rest & chunk_mask)];
      }
    }
    return records + (rank + high_ranks[rest]);
  }

  [[nodiscard]] std::uint32_t cohort(const Record* record, std::size_t blank) const {
    return record->first + maps[record->map + blank];
  }

  template <class Cells>
  [[nodiscard]] std::uint32_t operator()(Cells occupied, std::size_t blank) const {
    return cohort(record(occupied), blank);
  }
};

/// Numbers the *cohorts* of `tiles` tiles on a board. A cohort is a set of occupied cells together
/// with the connected free region that holds the blank.
class Cohorts {
 public:
  Cohorts(Size size, int tiles);

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] const CohortFinder& finder() const { return finder_; }

  /// The number of ways to occupy the cells.
  [[nodiscard]] static std::uint64_t placements(Size size, int tiles);
  /// The memory that the numbering takes.
  [[nodiscard]] static std::uint64_t bytes(Size size, int tiles);
  /// From a sample, for deciding whether a table is worth having.
  [[nodiscard]] static double estimated_count(Size size, int tiles);

 private:
  HugeArray<std::uint32_t> ranks_;
  HugeArray<CohortFinder::Record> records_;
  std::vector<std::uint8_t> maps_;
  CohortFinder finder_{};
  std::uint32_t count_ = 0;
};

/// Calls `visit(region)` for each free region, in the order of their cohorts.
template <class Visit>
void for_each_region(const Adjacency& adjacency, CellSet occupied, Visit visit) {
  for (CellSet free = adjacency.all() & ~occupied; free != 0;) {
    const CellSet region = adjacency.region(occupied, first_cell(free));
    visit(region);
    free &= ~region;
  }
}

/// Calls `visit(occupied)` for each set of `tiles` cells, in the order of their cohorts.
template <class Visit>
void for_each_placement(Size size, int tiles, Visit visit) {
  CellSet occupied = cells_before(tiles);
  for (auto left = Cohorts::placements(size, tiles); left > 0; --left) {
    visit(occupied);
    // The next larger number with as many ones: carry the lowest run, and drop its rest to the end.
    const CellSet carried = occupied + (occupied & -occupied);
    occupied = carried | (occupied ^ carried) >> first_cell(occupied) >> 2;
  }
}

}  // namespace fewest::tiles
