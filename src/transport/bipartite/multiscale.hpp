/// Each level starts from the plan and the potentials of a coarser one. An auction brings them near
/// the optimum, and a network simplex method finishes. Both work on a few arcs, between rounds that
/// price all pairs (Schmitzer, 2016; Oberman and Ruan, 2015).
#pragma once

#include <optional>

#include "base/progress.hpp"
#include "transport/bipartite/plans.hpp"
#include "transport/bipartite/units.hpp"

namespace fewest::stones::bipartite {

/// Works on one level.
class LevelSolver {
 public:
  enum class Ending {
    optimal,  ///< Under the fines as the units cut them down.
    bounded,  ///< Stopped, or within the tolerance.
    too_fine  ///< The unit is too fine for the potentials.
  };

  /// Solves the coarser levels, and comes as near to this one's optimum as an auction can.
  LevelSolver(const Level& level, const TransportOptions& options, ProgressReporter& reporter,
              bool whole, int depth = 0);

  /// The simplex method. On a coarser level, it ends once it is near the optimum. It may widen
  /// the slack of `units`.
  Ending pivot(Units& units);

  /// The finest units that suit the iterate as it stands.
  [[nodiscard]] Units fitting_units() const;
  /// Makes the potentials feasible, and returns the units that they suit.
  Units make_feasible(const Control& control);

  Iterate iterate;
  bool within_tolerance = false;  ///< If so, the potentials are feasible.

 private:
  bool stopped();
  void start_from(const Level& coarse);
  [[nodiscard]] bool suits_auction() const;
  void bid();
  Ending settled(const Units& units);
  bool near_enough();
  bool is_within(double tolerance, const Units& units);  // For feasible potentials.

  const Level& level_;
  const TransportOptions& options_;
  ProgressReporter& reporter_;
  bool whole_;
  int depth_;
  Candidates candidates_;
  bool lists_all_ = false;
  double violation_ = 0;    // At the last pricing.
  bool auctioned_ = false;  // Down to a small epsilon.
};

/// In a balanced problem, a constant may pass from one side's potentials to the other's. This makes
/// that of the middle sink 0.
void centre(const Level& level, Potentials& potentials);

}  // namespace fewest::stones::bipartite
