#include "transport/bipartite/auction.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "transport/for_each_block.hpp"

namespace fewest::stones::bipartite {
namespace {

// Fitted on the clouds of bench/points.py.
// In epsilons. A greater raise would follow the gaps among the candidates, and not the true costs.
constexpr float most_raise = 5;
constexpr std::int64_t bids_in_turn = 2;  // For each source.
constexpr int most_turns = 40;
constexpr int bids_between_polls = 1 << 14;

struct Choice {
  float cost;  // Reduced, by the potentials at the start.
  int item;
};

/// The candidates, by their nodes on one side.
struct Choices {
  std::vector<int> starts;
  std::vector<Choice> all;

  [[nodiscard]] std::span<const Choice> of(int bidder) const {
    return {all.data() + starts[bidder], all.data() + starts[bidder + 1]};
  }

  [[nodiscard]] Choices transposed() const {
    Choices other{std::vector<int>(starts.size() + 1), std::vector<Choice>(all.size())};
    for (const Choice& choice : all) ++other.starts[choice.item + 2];
    std::partial_sum(other.starts.begin(), other.starts.end(), other.starts.begin());
    for (int bidder = 0; bidder + 1 < std::ssize(starts); ++bidder) {
      for (const auto [cost, item] : of(bidder))
        other.all[other.starts[item + 1]++] = {cost, bidder};
    }
    other.starts.pop_back();
    return other;
  }
};

/// Counts in floats, from the potentials at the start, and in multiples of epsilon.
class Auction {
 public:
  Auction(const Candidates& candidates, double epsilon, const Iterate& iterate)
      : count_(static_cast<int>(iterate.potentials[sinks].size())),
        prices_(count_),
        owners_(count_, -1) {
    choices_[sources] = {candidates.starts, std::vector<Choice>(candidates.sinks.size())};
    std::vector<int> held(count_, -1);
    for (const Arc& arc : iterate.plan) held[arc.from] = arc.to;
    for_each_in_blocks(count_, [&](int source) {
      const double least = least_price(candidates, iterate, source);
      bool keeps = false;
      for (const int arc : candidates.of(source)) {
        constexpr double dearest = 1e30;
        const int sink = candidates.sinks[arc];
        const double price = candidates.costs[arc] - iterate.potentials[sinks][sink];
        const double cost = std::min((price - least) * (1 / epsilon), dearest);
        choices_[sources].all[arc] = {static_cast<float>(cost), sink};
        keeps |= (cost <= 1) & (sink == held[source]);
      }
      if (!keeps) held[source] = -1;
    });
    for (int source = 0; source < count_; ++source) {
      if (held[source] >= 0 && owners_[held[source]] < 0) {
        owners_[held[source]] = source;
      } else {
        bidders_.push_back(source);
      }
    }
  }

  /// Returns whether every source has a sink.
  bool run(const std::function<bool()>& stopped) {
    for (int turn = 0; turn < most_turns && !stopped(); ++turn) {
      bid_in_turn(stopped);
      if (bidders_.empty()) {
        if (side_ == sinks) reverse();
        return true;
      }
      reverse();
    }
    return false;
  }

  void store(const Level& level, const Candidates& candidates, double epsilon,
             Iterate& iterate) const {
    iterate.plan.clear();
    for (int sink = 0; sink < count_; ++sink) {
      iterate.potentials[sinks][sink] -= epsilon * prices_[sink];
      const int source = owners_[sink];
      iterate.plan.push_back(
          {source, sink, std::min(level.masses[sources][source], level.masses[sinks][sink])});
    }
    for_each_in_blocks(count_, [&](int source) {
      iterate.potentials[sources][source] = least_price(candidates, iterate, source);
    });
  }

 private:
  static double least_price(const Candidates& candidates, const Iterate& iterate, int source) {
    double least = infinity;
    for (const int arc : candidates.of(source)) {
      least =
          std::min(least, candidates.costs[arc] - iterate.potentials[sinks][candidates.sinks[arc]]);
    }
    return least;
  }

  void bid_in_turn(const std::function<bool()>& stopped) {
    const Choices& choices = choices_[side_];
    for (std::int64_t bids = 0; bids < bids_in_turn * count_ && !bidders_.empty();) {
      std::size_t outbid = 0;
      for (const int bidder : bidders_) {
        if (++bids % bids_between_polls == 0 && stopped()) return;
        bidders_[outbid] = bid(bidder, choices.of(bidder));
        __builtin_prefetch(choices.of(std::max(bidders_[outbid], 0)).data());
        outbid += bidders_[outbid] >= 0;
      }
      bidders_.resize(outbid);
    }
  }

  // Returns the bidder that loses its item, or -1.
  int bid(int bidder, std::span<const Choice> choices) {
    float best = std::numeric_limits<float>::max();
    float second = best;
    int chosen = choices.front().item;
    for (const auto [cost, item] : choices) {
      const float price = cost + prices_[item];
      chosen ^= (chosen ^ item) & -int{price < best};
      second = std::min(second, std::max(best, price));
      best = std::min(best, price);
    }
    prices_[chosen] += std::min(second - best, most_raise) + 1;
    return std::exchange(owners_[chosen], bidder);
  }

  // The items become the bidders. A former bidder's price makes its best choice cost nothing.
  void reverse() {
    if (choices_[sinks].all.empty()) choices_[sinks] = choices_[sources].transposed();
    std::vector<float> prices(count_);
    for_each_in_blocks(count_, [&](int bidder) {
      float best = std::numeric_limits<float>::max();
      for (const auto [cost, item] : choices_[side_].of(bidder)) {
        best = std::min(best, cost + prices_[item]);
      }
      prices[bidder] = -best;
    });
    std::vector<int> owners(count_, -1);
    bidders_.clear();
    for (int item = 0; item < count_; ++item) {
      if (owners_[item] >= 0) {
        owners[owners_[item]] = item;
      } else {
        bidders_.push_back(item);
      }
    }
    prices_ = std::move(prices);
    owners_ = std::move(owners);
    side_ = both_sides[1 - side_];
  }

  int count_;
  Sides<Choices> choices_;
  Side side_ = sources;  // Its nodes bid, and the other side's are the items.
  std::vector<float> prices_;
  std::vector<int> owners_;
  std::vector<int> bidders_;  // Those that have no item.
};

}  // namespace

bool is_assignment(const Level& level) {
  const auto& [supply, demand] = level.masses;
  if (!level.balanced() || supply.size() != demand.size()) return false;
  const std::int64_t heaviest = std::max(std::ranges::max(supply), std::ranges::max(demand));
  return Wide{heaviest} * (std::ssize(supply) - 1) < std::reduce(supply.begin(), supply.end());
}

bool run_auction(const Level& level, const Candidates& candidates, double epsilon, Iterate& iterate,
                 const std::function<bool()>& stopped) {
  Auction auction(candidates, epsilon, iterate);
  const bool finished = auction.run(stopped);
  if (finished) auction.store(level, candidates, epsilon, iterate);
  return finished;
}

}  // namespace fewest::stones::bipartite
