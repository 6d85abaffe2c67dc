/// The inner loop of the optimal search.
///
/// A look-up is two waits for memory, one for the cohort and one for the entry, and a plain
/// depth-first search does nothing else in that time. This expands a whole batch of nodes in short
/// passes, each of which prefetches what the next will read. The waits overlap, and no branch
/// depends on a board. Each further layer of look-ups sees only the children that are left.
///
/// In a two-sided round, the children that are left then look up the way back to the start.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/dispatch.hpp"
#include "tiles/ida/single/batch_order.hpp"
#include "tiles/ida/single/node.hpp"

namespace fewest::tiles {

template <NodeCapacity Capacity>
class Expander {
 public:
  explicit Expander(const TableSearch& search)
      : automaton_(search.automaton), side_(search.side), layers_(search.heuristic.layer_count()) {
    const Size size = search.problem.size;
    for (int layer = 0; layer < layers_; ++layer) probes_[layer] = search.heuristic.probes(layer);
    if constexpr (Capacity.is_two_sided) {
      layers_ = SearchSide::layers;
      for (int layer = 0; layer < layers_; ++layer) {
        probes_[layer] = search.heuristic.probes(layer);
        probes_[layers_ + layer] = side_->probes(layer);
      }
      used_views_ = top_bits >> (views_a_word - search.heuristic.view_count()) * 8;
      last_view_behind_ = side_->behind().view_count() - 1;
    }
    for (int blank = 0; blank < size.cells(); ++blank) {
      for (const Move move : all_moves) {
        const int cell = blank_after(size, blank, move);
        if (cell == no_cell) continue;
        tile_cells_[blank * 4 + index(move)] = cell;
        legal_moves_[blank] |= 1 << index(move);
      }
    }
  }

  /// Writes the children that are within the threshold to `children`, the most promising first
  /// if there are over `width`.
  FEWEST_KERNEL ChildCounts expand(std::span<const Node<Capacity>> parents,
                                   Node<Capacity>* children,
                                   std::size_t width = most_children) noexcept {
    const std::size_t generated = list_moves(parents);
    std::size_t alive = generated;
    for (int layer = 0; layer < layers_; ++layer) {
      look_up<1>(alive, [&](const Candidate& each) {
        return Capacity.is_two_sided ? layer ^ each.first_layer : layer;
      });
      alive = drop_past_threshold(alive);
    }
    if constexpr (Capacity.is_two_sided) {
      look_up<SearchSide::layers>(alive, [](const Candidate&) { return Capacity.layers; });
      alive = drop_past_limit(alive);
    }
    const BatchPlaces places = batch_places(alive, width, [&](std::size_t at) {
      const Slack& slack = alive_[at]->slack;
      return std::accumulate(slack.begin(), slack.end(), std::uint64_t{0}) * each_byte >> 56;
    });
    for (std::size_t at = 0; at < alive; ++at) make_child(*alive_[at], children[places[at]]);
    return {generated, alive};
  }

  /// A bit for each move that is tried.
  [[nodiscard]] unsigned moves_of(const Node<Capacity>& node) const {
    return node.state & legal_moves_[node.blank];
  }
  /// After an `expand` with no limit on the width.
  [[nodiscard]] const Node<Capacity>* parent_of(std::size_t child) const {
    return alive_[child]->parent;
  }
  /// Those of the view that has the greatest estimate of the way back.
  [[nodiscard]] int least_falls(FallsBehind behind) const {
    return std::min<std::uint8_t>(behind.falls, behind.falls >> last_view_behind_ * 8);
  }

 private:
  static constexpr int most_layers =
      Capacity.layers + (Capacity.is_two_sided ? SearchSide::layers : 0);
  static constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
  static constexpr std::uint64_t top_bits = each_byte << 7;

  using State = PatternState<typename Node<Capacity>::Cells>;
  using Slack = typename Node<Capacity>::Slack;

  /// A child that is not yet worth copying its parent for.
  struct Candidate {
    const Node<Capacity>* parent;
    std::uint8_t step;  // The blank's cell * 4 + the move.
    std::uint8_t tile;
    std::uint8_t first_layer;  // In a two-sided round, either layer may be looked up first.
    FallsBehind behind;
    Slack slack;
    std::array<State, most_layers> states;
  };

  /// A candidate's look-up in one layer.
  struct Lookup {
    const Probe* probe;
    State* state;
    union {
      const CohortFinder::Record* record;
      const std::byte* entry;
    };
    std::size_t blank;
  };

  std::size_t list_moves(std::span<const Node<Capacity>> parents) {
    Candidate* next = candidates_.data();
    for (const Node<Capacity>& parent : parents) {
      automaton_.prefetch(parent.state);
      const unsigned blank = parent.blank;
      const unsigned moves = moves_of(parent);
      for (unsigned move = 0; move < 4; ++move) {
        next->parent = &parent;
        next->step = blank * 4 + move;
        next += moves >> move & 1;
      }
    }
    const std::size_t count = next - candidates_.data();
    for (std::size_t at = 0; at < count; ++at) {
      Candidate& candidate = *(alive_[at] = &candidates_[at]);
      const Node<Capacity>& parent = *candidate.parent;
      candidate.tile = parent.tiles[tile_cells_[candidate.step]];
      candidate.slack = parent.slack;
      if constexpr (Capacity.is_two_sided) {
        candidate.behind = parent.behind;
        // The view with less slack drops more children.
        candidate.first_layer = static_cast<std::uint8_t>(parent.slack[0] >> 8) <
                                static_cast<std::uint8_t>(parent.slack[0]);
      }
    }
    return count;
  }

  // The second loop is short, since a prefetch that misses the TLB holds up what comes after it.
  template <int Layers>
  void look_up(std::size_t count, const auto& first_layer_of) {
    Lookup* next = lookups_.data();
    for (Candidate* const candidate : std::span(alive_).first(count)) {
      const Node<Capacity>& parent = *candidate->parent;
      const std::size_t step = candidate->step;
      const std::size_t tile = candidate->tile;
      const std::size_t first = first_layer_of(*candidate);
#pragma GCC unroll 2
      for (std::size_t each = 0; each < Layers; ++each) {
        const Probe& probe = probes_[first + each][tile];
        const TurnedMove& move = probe.moves[step];
        const State moved = probe.moved<Capacity.width - 1>(parent.patterns[probe.pattern], move,
                                                            parent.tiles.data());
        const CohortFinder::Record* const record = probe.find.record(moved.occupied);
        __builtin_prefetch(record);
        State& state = candidate->states[first + each];
        state.occupied = moved.occupied;
        state.code = moved.code;
        *next++ = {&probe, &state, {record}, move.blank};
      }
    }
    for (Lookup& lookup : std::span(lookups_.data(), next)) {
      const Probe& probe = *lookup.probe;
      lookup.entry =
          probe.entry(probe.find.cohort(lookup.record, lookup.blank), lookup.state->code);
      __builtin_prefetch(lookup.entry);
    }
  }

  std::size_t drop_past_threshold(std::size_t count) {
    const std::uint64_t used_views = used_views_;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; ++at) {
      Candidate& candidate = *alive_[at];
      const Lookup& lookup = lookups_[at];
      const std::uint64_t rose = std::uint64_t{Probe::settle(*lookup.state, lookup.entry)} - 1;
      std::uint64_t any_view = 0;
      for (std::size_t word = 0; word < Slack().size(); ++word) {
        any_view |= candidate.slack[word] -= lookup.probe->views[word] & rose;
      }
      // Falls only grow, so most children that are past the limit show it before they look behind.
      if constexpr (Capacity.is_two_sided)
        any_view |= (any_view - candidate.behind.least_slack * each_byte) & used_views;
      alive_[kept] = &candidate;
      kept += (any_view & top_bits) == 0;
    }
    return kept;
  }

  std::size_t drop_past_limit(std::size_t count) {
    const std::uint64_t used_views = used_views_;
    const Lookup* lookup = lookups_.data();
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; ++at) {
      Candidate& candidate = *alive_[at];
      FallsBehind behind = candidate.behind;
      for (int layer = 0; layer < SearchSide::layers; ++layer, ++lookup) {
        behind.falls += lookup->probe->views[0] & -Probe::settle(*lookup->state, lookup->entry);
      }
      behind.least_slack =
          std::clamp(least_falls(behind) - side_->limit_at(candidate.parent->depth + 1), 0,
                     Node<Capacity>::most_slack);
      candidate.behind = behind;
      alive_[kept] = &candidate;
      kept += ((candidate.slack[0] - behind.least_slack * each_byte) & used_views) == 0;
    }
    return kept;
  }

  void make_child(const Candidate& candidate, Node<Capacity>& __restrict child) const {
    const std::size_t tile = candidate.tile;
    const auto move = static_cast<Move>(candidate.step % 4);
    child.slide_from(*candidate.parent, move, tile_cells_[candidate.step], automaton_);
    const int layers = Capacity.is_two_sided ? most_layers : std::min(layers_, most_layers);
    for (int layer = 0; layer < layers; ++layer) {
      child.patterns[probes_[layer][tile].pattern] = candidate.states[layer];
    }
    child.slack = candidate.slack;
    if constexpr (Capacity.is_two_sided) {
      child.behind = candidate.behind;
      if (child.depth == side_->middle()) child.pass_middle(move);
    }
  }

  const Automaton& automaton_;
  const SearchSide* side_;
  int layers_;
  std::uint64_t used_views_ = 0;  // The top bits of their bytes, in a two-sided round.
  int last_view_behind_ = 0;
  std::array<const Probe*, most_layers> probes_{};
  std::array<std::uint8_t, Capacity.cells * 4> tile_cells_{};  // By step.
  std::array<std::uint8_t, Capacity.cells> legal_moves_{};     // By the blank's cell; a bit a move.

  std::array<Candidate, most_children + 1> candidates_;
  std::array<Candidate*, most_children + 1> alive_;
  std::array<Lookup, most_children*(Capacity.is_two_sided ? SearchSide::layers : 1)> lookups_;
};

}  // namespace fewest::tiles
