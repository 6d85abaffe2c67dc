#pragma once

#include <bit>
#include <cstring>
#include <memory>
#include <vector>

#include "tiles/pdb/pattern_table.hpp"
#include "tiles/problem.hpp"

namespace fewest::tiles {

/// A set of views, with the byte of each set to 1, so that one subtraction charges them all.
inline constexpr int views_a_word = 8;
inline constexpr int most_views = 32;
using ViewSet = std::array<std::uint64_t, most_views / views_a_word>;

constexpr std::uint64_t view_unit(int view) { return std::uint64_t{1} << view % views_a_word * 8; }
constexpr bool contains(const ViewSet& views, int view) {
  return (views[view / views_a_word] & view_unit(view)) != 0;
}

/// One pattern's state, in its table's orientation. A search node carries one for each pattern.
template <class Cells>
struct PatternState {
  static constexpr int rank_bits = 16;

  Cells occupied;
  std::uint32_t code;  ///< The rank, and above it the distance, so that one addition changes both.

  [[nodiscard]] int distance() const { return static_cast<int>(code >> rank_bits); }
};

/// The state on a board of the pattern with these `homes`, which `symmetry` takes to the table's.
[[nodiscard]] PatternState<CellSet> state_of(const Problem& problem, CellSet homes,
                                             const Symmetry& symmetry, const PatternTable& table);

/// One move, from one cell of the blank, as a table that is turned some way sees it.
struct TurnedMove {
  CellSet swapped;  ///< The two cells.
  /// The board's cells that the tile passes in the table's reading order; the blank's fills up.
  std::array<std::uint8_t, most_table_width - 1> passed;
  std::uint8_t blank;     ///< Where the blank ends up, in the table.
  std::int8_t direction;  ///< 1 if the tile goes later in reading order, else -1.
};

/// All that it takes to follow one tile's move in the table of its pattern.
struct alignas(64) Probe {
  CohortFinder find;
  const std::byte* bits;
  const TurnedMove* moves;  ///< By the blank's cell * 4 + the move.
  std::uint32_t cohort_bytes;
  std::uint32_t pattern;  ///< The place of its state in a node.
  ViewSet views;          ///< Those that add up this pattern.
  int symmetry;           ///< Probes with the same number have the same `moves`.
  /// By the tile that is passed: 0 outside the pattern.
  std::array<std::int16_t, most_table_cells> rank_gains;

  /// The state after `move`, if the distance rises. `tiles` is the board before the move, and
  /// `Passed` is at least the board's shorter side less one.
  template <int Passed, class Cells>
  [[nodiscard]] PatternState<Cells> moved(PatternState<Cells> state, const TurnedMove& move,
                                          const std::uint8_t* tiles) const {
    int gain = 0;
    for (int cell = 0; cell < Passed; ++cell) gain += rank_gains[tiles[move.passed[cell]]];
    return {state.occupied ^ static_cast<Cells>(move.swapped),
            state.code + gain * move.direction + (1 << state.rank_bits)};
  }

  /// The 64 bits that hold a state's own.
  [[nodiscard]] const std::byte* entry(std::size_t cohort, std::uint32_t code) const {
    return bits + (cohort * cohort_bytes + (code >> 3 & 0x1ff8));
  }

  /// Corrects a state from `moved`. Returns 1 if its distance fell instead, and else 0.
  template <class Cells>
  static std::uint32_t settle(PatternState<Cells>& state, const std::byte* entry) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t word = 0;
    std::memcpy(&word, entry, sizeof word);
    const std::uint32_t fell =
        ((word >> state.code % 64) ^ (state.code >> (state.rank_bits + 1))) & 1;
    state.code -= fell << (state.rank_bits + 1);
    return fell;
  }
};

/// Lower bounds on the moves left: one for each *view*, which is a partition of the tiles.
///
/// Views may share patterns, and a move needs a look-up only in each pattern that holds its tile.
/// Those look-ups come in *layers*. Where no pattern is shared, a layer is a view.
class Heuristic {
 public:
  using TableSource = std::function<std::shared_ptr<const PatternTable>(const Pattern&)>;

  Heuristic(Size size, int home, const std::vector<Partition>& views, const TableSource& source);

  [[nodiscard]] int view_count() const { return view_count_; }
  [[nodiscard]] int layer_count() const { return layer_count_; }
  [[nodiscard]] int pattern_count() const { return static_cast<int>(patterns_.size()); }
  [[nodiscard]] const ViewSet& views_of(int pattern) const { return patterns_[pattern].views; }
  /// By tile. A tile in too few patterns repeats its last probe, for no views. There are always at
  /// least two layers of them.
  [[nodiscard]] const Probe* probes(int layer) const { return &probes_[layer * cells_]; }

  /// Each pattern's state on a board. Costs some tens of microseconds.
  [[nodiscard]] std::vector<PatternState<CellSet>> states(const Problem& problem) const;
  /// By view, for a board with those states.
  [[nodiscard]] std::vector<int> estimates(std::span<const PatternState<CellSet>> states) const;

 private:
  struct Member {
    CellSet homes;
    Symmetry symmetry;
    std::shared_ptr<const PatternTable> table;
    ViewSet views{};
  };

  [[nodiscard]] Probe probe(int pattern, int tile) const;
  void lay_out_probes();

  int cells_;
  int view_count_;
  int layer_count_ = 0;
  std::vector<Symmetry> symmetries_;
  std::vector<TurnedMove> moves_;  // By symmetry, the blank's cell and the move.
  std::vector<Member> patterns_;
  std::vector<Probe> probes_;
};

}  // namespace fewest::tiles
