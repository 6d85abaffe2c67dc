#include "tiles/pdb/heuristic.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "tiles/moves.hpp"

namespace fewest::tiles {
namespace {

TurnedMove turn(const Symmetry& symmetry, int blank, Move move) {
  const int tile = blank_after(symmetry.from, blank, move);
  if (tile == no_cell) return {};
  const int from = symmetry.cell(tile);
  const int to = symmetry.cell(blank);
  TurnedMove turned{.swapped = only(from) | only(to),
                    .blank = static_cast<std::uint8_t>(from),
                    .direction = static_cast<std::int8_t>(from < to ? 1 : -1)};
  turned.passed.fill(blank);
  int passed = 0;
  for (int cell = 0; cell < symmetry.from.cells(); ++cell) {
    const int image = symmetry.cell(cell);
    if (image > std::min(from, to) && image < std::max(from, to)) turned.passed[passed++] = cell;
  }
  return turned;
}

int label_of(const Pattern& pattern, const Symmetry& symmetry, int tile) {
  return place_in(pattern.homes, symmetry.cell(tile));
}

}  // namespace

PatternState<CellSet> state_of(const Problem& problem, CellSet homes, const Symmetry& symmetry,
                               const PatternTable& table) {
  Arrangement tiles;
  std::array<std::uint8_t, most_table_cells> label_on{};
  for (int cell = 0; cell < problem.size.cells(); ++cell) {
    if (!contains(homes, problem.tiles[cell])) continue;
    const int image = symmetry.cell(cell);
    tiles.occupied |= only(image);
    label_on[image] = label_of(table.pattern(), symmetry, problem.tiles[cell]);
  }
  int place = 0;
  for_each_cell(tiles.occupied, [&](int cell) { tiles.labels[place++] = label_on[cell]; });
  const int distance = table.distance(tiles, symmetry.cell(problem.blank));
  return {tiles.occupied,
          static_cast<std::uint32_t>(distance << PatternState<CellSet>::rank_bits | tiles.rank())};
}

Heuristic::Heuristic(Size size, int home, const std::vector<Partition>& views,
                     const TableSource& source)
    : cells_(static_cast<int>(size.cells())),
      view_count_(static_cast<int>(views.size())),
      symmetries_(upright_symmetries(size)) {
  ensure(view_count_ <= most_views, "every view has its byte");
  for (const Symmetry& symmetry : symmetries_) {
    for (int blank = 0; blank < cells_; ++blank) {
      for (const Move move : all_moves) moves_.push_back(turn(symmetry, blank, move));
    }
  }
  for (int view = 0; view < view_count_; ++view) {
    for (const CellSet homes : views[view]) {
      auto member = std::ranges::find(patterns_, homes, &Member::homes);
      if (member == patterns_.end()) {
        const PlacedPattern placed(size, homes, home);
        member = patterns_.insert(member, {homes, placed.symmetry, source(placed.pattern)});
      }
      member->views[view / views_a_word] |= view_unit(view);
    }
  }
  lay_out_probes();
}

Probe Heuristic::probe(int pattern, int tile) const {
  const Member& member = patterns_[pattern];
  const Pattern& upright = member.table->pattern();
  const auto symmetry = std::ranges::find(symmetries_, member.symmetry) - symmetries_.begin();
  Probe probe{
      .find = member.table->cohorts().finder(),
      .bits = member.table->bits().data(),
      .moves = &moves_[symmetry * cells_ * all_moves.size()],
      .cohort_bytes = static_cast<std::uint32_t>(PatternTable::cohort_bytes(upright.tiles())),
      .pattern = static_cast<std::uint32_t>(pattern),
      .views = member.views,
      .symmetry = static_cast<int>(symmetry)};
  for_each_cell(member.homes & ~only(tile), [&](int passed) {
    probe.rank_gains[passed] = rank_gain(label_of(upright, member.symmetry, tile),
                                         label_of(upright, member.symmetry, passed));
  });
  return probe;
}

void Heuristic::lay_out_probes() {
  std::vector<std::vector<Probe>> by_tile(cells_);
  for (int pattern = 0; pattern < pattern_count(); ++pattern) {
    for_each_cell(patterns_[pattern].homes, [&](int tile) {
      by_tile[tile].push_back(probe(pattern, tile));
      layer_count_ = std::max(layer_count_, static_cast<int>(by_tile[tile].size()));
    });
  }
  const int layers = std::max(layer_count_, 2);
  probes_.assign(layers * cells_, {});
  for (int tile = 0; tile < cells_; ++tile) {
    const int own = static_cast<int>(by_tile[tile].size());
    for (int layer = 0; own > 0 && layer < layers; ++layer) {
      Probe& probe = probes_[layer * cells_ + tile] = by_tile[tile][std::min(layer, own - 1)];
      if (layer >= own) probe.views = {};
    }
  }
}

std::vector<PatternState<CellSet>> Heuristic::states(const Problem& problem) const {
  std::vector<PatternState<CellSet>> states;
  states.reserve(patterns_.size());
  for (const Member& member : patterns_) {
    states.push_back(state_of(problem, member.homes, member.symmetry, *member.table));
  }
  return states;
}

std::vector<int> Heuristic::estimates(std::span<const PatternState<CellSet>> states) const {
  std::vector<int> sums(view_count_);
  for (int pattern = 0; pattern < pattern_count(); ++pattern) {
    for (int view = 0; view < view_count_; ++view) {
      if (contains(views_of(pattern), view)) sums[view] += states[pattern].distance();
    }
  }
  return sums;
}

}  // namespace fewest::tiles
