#include "tiles/beam/attempt.hpp"

#include <climits>
#include <numeric>

#include "tiles/beam/beam.hpp"
#include "tiles/beam/window_sweep.hpp"

namespace fewest::tiles {
namespace {

constexpr int most_cells_of_a_tiny_board = 28;
constexpr int most_cells_of_a_small_board = 64;
constexpr int longest_side_of_a_square = 11;
constexpr std::size_t least_width_for_a_square = 128;
// A beam is given up after this many moves without progress.
constexpr int patience = 60;
// One that stalls after it has come within this many steps of its end goes back to its nearest.
constexpr int most_remembered_steps = 100;
// A window sweep gains half a step a move, or less, once tiles are this near to home on average.
constexpr double sweeps_end_within = 1.75;
// Past a small board, a narrow beam often stalls far from home, so window sweeps go first, and
// again after each stall. They leave this share of the steps. Fitted on 20x20 boards; 0.9 is 3%
// longer.
constexpr double share_left_by_sweeps = 0.75;
constexpr std::size_t least_beam_width = 8;
// A thin region is sorted in windows of about this many cells. Each window, and then the whole, is
// left when its tiles are within so many steps of their places on average.
constexpr int most_thin_lines = 5;
constexpr int sorted_window_cells = 70;
constexpr int most_sorted_lines = 14;
constexpr double window_is_sorted_within = 1.2;
constexpr double region_is_sorted_within = 2;
// Tiles settle a block at a time, in a window that reaches this far past it.
constexpr int band_lines = 4;
constexpr int block_cells = 16;
constexpr int margin = 3;
constexpr float due_tile_weight =
    0.35F;  // What a due tile's step is worth beyond another's, in moves.
// At one width, a layer of a block's beam takes about as long as this many of a window sweep's.
constexpr int cost_of_a_settling_layer = 4;

// Whether a beam needs no window sweep or sorting before it.
bool suits_a_lone_beam(Size size) {
  constexpr int most_cells = 256;
  constexpr int longest_side = 20;
  return size.cells() <= most_cells && std::max(size.rows, size.columns) <= longest_side;
}

bool is_thin(Size size) { return std::min(size.rows, size.columns) <= most_thin_lines; }

// What is left when the sides that are solved already are gone, but for room to turn in.
Region unsolved_region(const ConstructiveSolver& solver) {
  Spot first = solver.blank();
  Spot last = first;
  for (int cell = 0; cell < solver.size().cells(); ++cell) {
    const Spot spot = Spot::of(solver.size(), cell);
    if (solver.home_of(spot) == spot) continue;
    first = {std::min(first.row, spot.row), std::min(first.column, spot.column)};
    last = {std::max(last.row, spot.row), std::max(last.column, spot.column)};
  }
  // The blank's home is inside: it holds the blank, or a tile that is not home.
  const Region board{{}, solver.size()};
  return Region::spanning(board.nearest_to(first - Spot{1, 1}),
                          board.nearest_to(last + Spot{1, 1}));
}

// Gives the tiles homes within the patch, in the order of their own homes along `onward`. The blank
// belongs three quarters of the way along, so that it ends in the next window.
Patch sorted(Patch patch, Spot onward) {
  const auto [length, width] = onward.row != 0 ? std::pair(patch.size.rows, patch.size.columns)
                                               : std::pair(patch.size.columns, patch.size.rows);
  const auto along = onward.row != 0 ? &Spot::row : &Spot::column;
  const auto across = onward.row != 0 ? &Spot::column : &Spot::row;
  std::vector<int> tiles(patch.homes.size());
  std::iota(tiles.begin(), tiles.end(), 0);
  std::erase(tiles, patch.blank);
  std::ranges::stable_sort(tiles, {}, [&](int tile) { return patch.homes[tile].*along; });
  const int blank_line = onward.*along > 0 ? 3 * length / 4 : length / 4;
  tiles.insert(tiles.begin() + blank_line * width, patch.blank);
  for (int line = 0; line < length; ++line) {
    const std::span in_line = std::span(tiles).subspan(line * width, width);
    std::ranges::sort(in_line, {}, [&](int tile) { return patch.homes[tile].*across; });
    for (int place = 0; const int tile : in_line) {
      patch.homes[tile].*along = line;
      patch.homes[tile].*across = place++;
    }
  }
  patch.due.assign(tiles.size(), 1);
  return patch;
}

// No patch of a board is larger, either way.
Size largest_patch(Size size) {
  return {std::min(size.rows, most_patch_side), std::min(size.columns, most_patch_side)};
}

}  // namespace

class Planner::Attempt {
 public:
  Attempt(Planner& planner, const Problem& problem, WidthSchedule& schedule)
      : planner_(planner), schedule_(schedule), solver_(problem, planner.metric_) {}

  std::optional<Path> run(std::int64_t most_moves) && {
    Region rest = unsolved_region(solver_);
    solver_.fix_outside(rest);
    const bool is_whole = can_search_whole(rest.size);
    const bool takes_turns = is_whole && !suits_a_lone_beam(rest.size);
    if (!is_whole || takes_turns) most_moves = INT_MAX;
    if (!is_whole && !is_thin(rest.size)) sweep_to(rest, sweeps_end_within);
    beam_.emplace(largest_patch(rest.size), planner_.metric_,
                  std::max(schedule_.most_width(), least_beam_width));
    if (takes_turns && sweep_and_search(rest)) return std::move(solver_).path();
    if (!is_whole && is_thin(rest.size)) sort_lengthwise(rest);
    for (int limit = static_cast<int>(std::min<std::int64_t>(most_moves, INT_MAX));
         rest.size.cells() > 4 && !schedule_.out_of_time(); limit = INT_MAX) {
      if (can_search_whole(rest.size)) {
        search(patch_of(rest, rest), 0, 0, limit);
        if (beam_->arrived()) return std::move(solver_).path();
        if (beam_->out_of_moves()) return std::nullopt;
      }
      const Side side = side_to_peel(rest, solver_.blank_home(), solver_.blank());
      const int lines =
          std::min(std::max(band_lines, block_cells / side.length), side.lines_to_spare);
      settle_band(side, lines);
      rest = side.without(lines);
    }
    solver_.finish(rest, planner_.poll_);
    return std::move(solver_).path();
  }

 private:
  // Setting up a score takes the square of the cells, which a short deadline cannot spare.
  [[nodiscard]] bool can_search_whole(Size size) const {
    constexpr double seconds_a_pair_of_cells = 1e-6;  // Ten times what it takes.
    const auto cells = static_cast<double>(size.cells());
    return suits_a_lone_beam(size) ||
           (fits_a_patch(size) && !is_thin(size) &&
            schedule_.seconds() >= seconds_a_pair_of_cells * cells * cells);
  }

  void sweep_to(const Region& region, double mean_steps) {
    has_swept_ = true;
    window_sweep(solver_, region, mean_steps, planner_.metric_, schedule_, planner_.poll_);
  }

  // Takes turns at the two, while the tiles are far from home. Tells whether that solved the
  // region.
  bool sweep_and_search(const Region& region) {
    const auto cells = static_cast<double>(region.size.cells());
    for (std::int64_t before = INT64_MAX, steps = 0;
         (steps = solver_.steps_left(region)) < before && !schedule_.out_of_time();
         before = steps) {
      const double wanted = share_left_by_sweeps * static_cast<double>(steps) / cells;
      if (wanted < sweeps_end_within) break;
      sweep_to(region, wanted);
      search(patch_of(region, region), 0, 0);
      if (beam_->arrived()) return true;
    }
    return false;
  }

  const AxisTable& table(const Weights& weights, int lines) {
    return planner_.tables_.try_emplace({&weights, lines}, lines, weights).first->second;
  }

  [[nodiscard]] const Weights& weights_for(Size size) const {
    if (planner_.metric_ == Metric::multi) return multi_tile_weights;
    const bool is_small = size.cells() <= most_cells_of_a_small_board;
    if (size == solver_.size() && size.rows == size.columns &&
        size.rows <= longest_side_of_a_square && schedule_.width() >= least_width_for_a_square) {
      if (size.cells() <= most_cells_of_a_tiny_board) return tiny_square_weights;
      return is_small ? small_square_weights : large_square_weights;
    }
    const bool is_long = std::max(size.rows, size.columns) >= 3 * std::min(size.rows, size.columns);
    return is_small && !is_long ? small_board_weights : large_board_weights;
  }

  // Plays a beam's best moves, until the due tiles are within `steps_left` steps of home in all.
  void search(const Patch& patch, float due_weight, int steps_left, int most_moves = INT_MAX) {
    const Weights& weights = weights_for(patch.size);
    const Score score(patch, weights, table(weights, patch.size.rows),
                      table(weights, patch.size.columns), due_weight);
    Beam& beam = *beam_;
    beam.start(score, most_moves);
    std::optional<Path> nearest;
    const auto remember = [&] {
      if (beam.moves_since_progress() == 0 && beam.leading_steps_due() <= most_remembered_steps) {
        nearest = beam.path_to_leader();
      }
    };
    remember();
    while (beam.leading_steps_due() > steps_left && beam.moves_since_progress() < patience &&
           !schedule_.out_of_time() &&
           beam.advance(std::max(schedule_.width(), least_beam_width))) {
      planner_.poll_();
      schedule_.count(due_weight > 0 && has_swept_ ? cost_of_a_settling_layer : 1);
      remember();
    }
    const bool has_stalled = beam.moves_since_progress() >= patience;
    if (!has_stalled || !nearest) nearest = beam.path_to_leader();
    solver_.play(*nearest);
  }

  [[nodiscard]] Patch patch_of(const Region& window, const Region& due) const {
    Patch patch = solver_.patch(window, solver_.blank());
    for (std::size_t tile = 0; tile < patch.homes.size(); ++tile) {
      patch.due[tile] = due.contains(patch.homes[tile] + window.corner) ? 1 : 0;
    }
    return patch;
  }

  // A cocktail sort of a thin region, by windows that overlap by half. None is sorted to the last
  // step, which costs the most and would be undone by the next.
  void sort_lengthwise(const Region& region) {
    const auto is_near = [&](std::int64_t steps) {
      return static_cast<double>(steps) <=
             region_is_sorted_within * static_cast<double>(region.size.cells());
    };
    for (std::int64_t before = INT64_MAX, steps = 0;
         (steps = solver_.steps_left(region)) < before && !is_near(steps); before = steps) {
      const Spot far_end = region.corner + region.far_corner() - solver_.blank();
      const Side side = side_to_peel(region, far_end, region.corner);
      const int lines = std::min<int>(most_sorted_lines, sorted_window_cells / side.length);
      for (int first = 0; first + lines / 2 < side.lines && !schedule_.out_of_time();
           first += lines / 2) {
        const int last = std::min(first + lines, side.lines) - 1;
        const Region window =
            Region::spanning(side.at(last + 1 - lines, 0), side.at(last, side.length - 1));
        solver_.walk_to(window.nearest_to(solver_.blank()));
        search(
            sorted(solver_.patch(window, solver_.blank()), side.inward), 0.0F,
            static_cast<int>(window_is_sorted_within * static_cast<double>(window.size.cells())));
      }
    }
  }

  // The window covers some of the last block, since due tiles may be just behind it.
  void settle_block(const Side& side, int lines, int from, int to) {
    const int first = std::max(from - margin, 0);
    const Spot far_corner =
        side.at(std::min(lines + margin, side.lines) - 1, std::min(to + margin, side.length) - 1);
    const Region window = Region::spanning(side.at(0, first), far_corner);
    const Region due = Region::spanning(side.at(0, first), side.at(lines - 1, to - 1));
    const bool wants_search = !schedule_.out_of_time() && solver_.steps_left(due) > 0;
    if (wants_search) solver_.gather(due, window);
    solver_.release(due);
    if (wants_search) {
      Patch patch = patch_of(window, due);
      patch.homes[patch.blank] = far_corner - window.corner;
      search(patch, due_tile_weight, 0);
    }
    for (int line = 0; line < lines; ++line) solver_.fix(side, line, first, to);
  }

  void settle_band(const Side& side, int lines) {
    const int blocks = std::max(side.length * lines / block_cells, 1);
    for (int block = 0; block < blocks; ++block) {
      planner_.poll_();
      settle_block(side, lines, side.length * block / blocks, side.length * (block + 1) / blocks);
    }
  }

  Planner& planner_;
  WidthSchedule& schedule_;
  ConstructiveSolver solver_;
  std::optional<Beam> beam_;
  bool has_swept_ = false;
};

double Planner::bytes_per_width(Size size) const {
  const double beams = suits_a_lone_beam(size) ? 1 : window_sweep_memory_factor();
  return beams * Beam::bytes_per_width(largest_patch(size), metric_);
}

std::optional<Path> Planner::attempt(const Problem& problem, WidthSchedule& schedule,
                                     std::int64_t most_moves) {
  return Attempt(*this, problem, schedule).run(most_moves);
}

}  // namespace fewest::tiles
