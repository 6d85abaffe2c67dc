#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <type_traits>
#include <variant>

#include "base/errors.hpp"
#include "tiles/ida/single/kernels.hpp"
#include "tiles/moves.hpp"

namespace fewest::tiles {

/// The most that one kind of node has room for. Smaller nodes are faster to copy.
struct NodeCapacity {
  int cells;
  int width;   ///< The board's shorter side.
  int layers;  ///< Like the views, of each heuristic.
  int views;
  int patterns;
  int moves;
  bool is_two_sided = false;

  friend constexpr bool operator==(const NodeCapacity&, const NodeCapacity&) = default;
};

/// What a node of a two-sided round knows of the way back to its start.
struct FallsBehind {
  /// A byte for each view: how many of the moves so far lowered its estimate.
  std::uint16_t falls;
  /// The slack that the limit asks of each view in a child, unless its falls grow.
  std::uint8_t least_slack;
};
static_assert(sizeof(FallsBehind::falls) == SearchSide::most_views);

/// A board in the optimal search, with all that it takes to go on from there.
template <NodeCapacity Capacity>
struct alignas(32) Node {
  using Cells = std::conditional_t<Capacity.cells <= 32, std::uint32_t, CellSet>;
  /// A byte for each view: how many more moves may raise its estimate. One too many sets the
  /// byte's top bit.
  using Slack = std::array<std::uint64_t, Capacity.views / views_a_word>;
  static constexpr int most_slack = 127;

  std::array<PatternState<Cells>, Capacity.patterns> patterns;
  Slack slack;
  [[no_unique_address]] std::conditional_t<Capacity.is_two_sided, FallsBehind, std::monostate>
      behind;
  Automaton::State state;
  std::uint16_t depth;
  std::uint8_t blank;
  std::array<std::uint8_t, Capacity.cells> tiles;
  std::array<std::uint8_t, Capacity.moves / 4> moves;

  /// Like assignment, which GCC does 16 bytes at a time, or with a slow string instruction.
  void copy(const Node& other) {
    using Piece [[gnu::vector_size(32), gnu::may_alias]] = char;
#pragma GCC unroll 32
    for (std::size_t piece = 0; piece < sizeof other / sizeof(Piece); ++piece) {
      reinterpret_cast<Piece*>(this)[piece] = reinterpret_cast<const Piece*>(&other)[piece];
    }
  }

  /// Becomes `parent` with the tile on `cell` moved. Its estimates are still the parent's.
  void slide_from(const Node& parent, Move move, std::size_t cell, const Automaton& automaton) {
    const std::size_t before = parent.depth;
    const std::size_t hole = parent.blank;
    const std::uint8_t tile = parent.tiles[cell];
    const std::uint8_t blank_tile = parent.tiles[hole];
    const std::uint8_t last_moves = parent.moves[before / 4] | index(move) << before % 4 * 2;
    const Automaton::State next = automaton.next(parent.state, move);
    copy(parent);
    state = next;
    depth = before + 1;
    blank = cell;
    tiles[cell] = blank_tile;
    tiles[hole] = tile;
    moves[before / 4] = last_moves;
  }

  /// Ends the limit of a two-sided round, and starts the automaton afresh.
  void pass_middle(Move last) {
    behind.least_slack = 0;
    state = Automaton::start & ~(1U << index(opposite(last)));
  }

  [[nodiscard]] Path path() const {
    Path path(depth);
    for (int at = 0; at < depth; ++at)
      path[at] = static_cast<Move>(moves[at / 4] >> at % 4 * 2 & 3);
    return path;
  }
};

/// The start of a search, from which each threshold makes its first node.
template <NodeCapacity Capacity>
class Root {
 public:
  explicit Root(const TableSearch& search) : views_(search.heuristic.view_count()) {
    const auto& [problem, automaton, heuristic, side] = search;
    node_.state = Automaton::start;
    node_.blank = problem.blank;
    std::ranges::copy(problem.tiles, node_.tiles.begin());
    std::vector states = heuristic.states(problem);
    std::ranges::copy(heuristic.estimates(states), estimates_.begin());
    if constexpr (Capacity.is_two_sided) {
      Problem arrived = problem.reversed();
      std::iota(arrived.tiles.begin(), arrived.tiles.end(), 0);
      arrived.blank = arrived.home;
      std::ranges::copy(side->behind().states(arrived), std::back_inserter(states));
    }
    for (int pattern = 0; const auto& [occupied, code] : states) {
      node_.patterns[pattern++] = {static_cast<typename Node<Capacity>::Cells>(occupied), code};
    }
  }

  [[nodiscard]] int estimate() const { return std::ranges::max(estimates_); }

  /// For a threshold that is not below the estimate.
  [[nodiscard]] Node<Capacity> node(int threshold) const {
    Node<Capacity> first = node_;
    for (int view = 0; view < views_; ++view) {
      const int slack = (threshold - estimates_[view]) / 2;
      ensure(threshold < Capacity.moves && slack <= Node<Capacity>::most_slack,
             "a node has room for its threshold");
      first.slack[view / views_a_word] += slack * view_unit(view);
    }
    return first;
  }

 private:
  Node<Capacity> node_{};
  int views_;
  std::array<int, Capacity.views> estimates_{};
};

}  // namespace fewest::tiles
