#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/file_image.hpp"
#include "fewest/tiles.hpp"

namespace fewest::tiles {

/// Spots paths that need not be searched (Taylor and Korf, 1993).
///
/// It refuses a run of moves when a shorter or alphabetically earlier run has the same effect and
/// keeps the blank within the same rectangle, so that it is legal wherever the refused one is. The
/// first optimal solution in alphabetical order has no such run. That holds for every automaton at
/// once, so a search may change from one to another. Other optimal solutions may be refused.
class Automaton {
 public:
  /// Where its row starts, in bytes, plus a bit for each move that it allows. A search so knows a
  /// node's moves without waiting for the row.
  using State = std::uint32_t;
  using Row = std::array<State, 4>;  ///< The next state, by move.

  static constexpr State move_bits = 0xf;
  static constexpr State start = sizeof(Row) | move_bits;

  /// Refuses only a move that undoes the last one, and so keeps every optimal solution.
  [[nodiscard]] static const Automaton& minimal();
  /// Takes what `learn` made.
  explicit Automaton(SharedBytes rows) : rows_(std::move(rows)) {}

  /// Compares ever longer runs that fit a board of `size`, until it has seen `effort` of them.
  [[nodiscard]] static HugeArray<std::byte> learn(Size size, std::size_t effort,
                                                  const Control& control);

  [[nodiscard]] static constexpr bool allows(State state, Move move) {
    return (state >> static_cast<int>(move) & 1) != 0;
  }
  /// After a move that `state` allows.
  [[nodiscard]] State next(State state, Move move) const {
    return reinterpret_cast<const Row*>(rows_.data())[state / sizeof(Row)][static_cast<int>(move)];
  }
  void prefetch(State state) const { __builtin_prefetch(rows_.data() + state); }

 private:
  SharedBytes rows_;
};

}  // namespace fewest::tiles
