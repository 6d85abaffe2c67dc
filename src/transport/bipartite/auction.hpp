/// One phase of the auction algorithm for assignment (Bertsekas, 1988), on the candidates.
///
/// A source without a sink takes its cheapest, and raises that sink's price until another would be
/// cheaper by epsilon. Each such bid is local, where a pivot follows a long cycle. Nothing exact
/// rests on the result: it only leaves the simplex method little to do.
///
/// An outlying sink that is too dear would find a source only once every other price had risen. So
/// the sides take turns, and such a sink bids for a source itself.
#pragma once

#include <functional>

#include "transport/bipartite/pricing.hpp"

namespace fewest::stones::bipartite {

/// Whether the masses are so nearly equal that every complete plan holds a perfect matching.
[[nodiscard]] bool is_assignment(const Level& level);

/// The candidates must hold a complete plan. Afterwards the iterate's plan is a matching, in which
/// each source is within about epsilon of its cheapest candidate. If the bidding drags on or is
/// stopped, this returns false and leaves the iterate as it was.
bool run_auction(const Level& level, const Candidates& candidates, double epsilon, Iterate& iterate,
                 const std::function<bool()>& stopped);

}  // namespace fewest::stones::bipartite
