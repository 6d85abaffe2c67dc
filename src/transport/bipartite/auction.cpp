#include "transport/bipartite/auction.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "transport/for_each_block.hpp"

namespace fewest::stones::bipartite {
namespace {

// Fitted on the clouds of bench/points.py. The first two are multiples of epsilon.
// A greater raise would follow the gaps among the candidates, and not the true costs.
constexpr float most_raise = 5;
// A phase leaves out the candidates that are dearer than a source's best by more than this.
constexpr double widest_choice = 60;
// Epsilon grows after this many bids for each source, and again after each quarter as many.
constexpr double patient_bids = 60;
constexpr float epsilon_growth = 3;
constexpr int bids_between_polls = 1 << 14;

/// Counts in floats, from the prices at the start, and in multiples of the first epsilon.
class Auction {
 public:
  Auction(const Candidates& candidates, double epsilon, const Iterate& iterate)
      : count_(static_cast<int>(iterate.potentials[sinks].size())),
        rows_(count_),
        choices_(candidates.sinks.size()),
        raises_(count_),
        owners_(count_, -1) {
    std::vector<int> held(count_, -1);
    for (const Arc& arc : iterate.plan) held[arc.from] = arc.to;
    // With a plan that is no matching, only all the candidates are sure to hold one.
    const double widest = std::ssize(iterate.plan) == count_ ? widest_choice : infinity;
    for_each_block(count_, 1, [&](int first, int end) {
      for (int source = first, size = candidates.starts[first]; source < end; ++source) {
        const double least = least_price(candidates, iterate, source);
        rows_[source].first = size;
        bool keeps = false;
        for (const int arc : candidates.of(source)) {
          constexpr double dearest = 1e30;
          const int sink = candidates.sinks[arc];
          const double price = candidates.costs[arc] - iterate.potentials[sinks][sink];
          const double excess = std::min((price - least) * (1 / epsilon), dearest);
          choices_[size] = {static_cast<float>(excess), sink};
          size += (excess <= widest) | (sink == held[source]);
          keeps |= (excess <= 1) & (sink == held[source]);
        }
        rows_[source].end = size;
        if (!keeps) held[source] = -1;
      }
    });
    for (int source = 0; source < count_; ++source) {
      if (held[source] >= 0 && owners_[held[source]] < 0) {
        owners_[held[source]] = source;
      } else {
        bidders_.push_back(source);
      }
    }
  }

  /// Returns how much epsilon has grown.
  float run(const std::function<bool()>& stopped) {
    float epsilon = 1;
    std::int64_t bids = 0;
    for (double patience = patient_bids * count_; !bidders_.empty();) {
      std::size_t outbid = 0;
      for (const int source : bidders_) {
        if (++bids % bids_between_polls == 0 && stopped()) return epsilon;
        bidders_[outbid] = bid(source, epsilon);
        __builtin_prefetch(&choices_[rows_[std::max(bidders_[outbid], 0)].first]);
        outbid += bidders_[outbid] >= 0;
      }
      bidders_.resize(outbid);
      if (static_cast<double>(bids) < patience) continue;
      epsilon *= epsilon_growth;
      patience += patient_bids * count_ / 4;
    }
    return epsilon;
  }

  void store(const Level& level, const Candidates& candidates, double epsilon,
             Iterate& iterate) const {
    iterate.plan.clear();
    for (int sink = 0; sink < count_; ++sink) {
      iterate.potentials[sinks][sink] -= epsilon * raises_[sink];
      if (const int source = owners_[sink]; source >= 0) {
        iterate.plan.push_back(
            {source, sink, std::min(level.masses[sources][source], level.masses[sinks][sink])});
      }
    }
    for_each_in_blocks(count_, [&](int source) {
      iterate.potentials[sources][source] = least_price(candidates, iterate, source);
    });
  }

 private:
  struct Choice {
    float excess;  // Over the source's best price.
    int sink;
  };
  struct Row {
    int first;
    int end;
  };

  static double least_price(const Candidates& candidates, const Iterate& iterate, int source) {
    double least = infinity;
    for (const int arc : candidates.of(source)) {
      least =
          std::min(least, candidates.costs[arc] - iterate.potentials[sinks][candidates.sinks[arc]]);
    }
    return least;
  }

  // Returns the source that loses its sink, or -1.
  int bid(int source, float epsilon) {
    float best = std::numeric_limits<float>::max();
    float second = best;
    int chosen = choices_[rows_[source].first].sink;
    for (int index = rows_[source].first, end = rows_[source].end; index < end; ++index) {
      const auto [excess, sink] = choices_[index];
      const float price = excess + raises_[sink];
      chosen ^= (chosen ^ sink) & -int{price < best};
      second = std::min(second, std::max(best, price));
      best = std::min(best, price);
    }
    raises_[chosen] += std::min(second - best, most_raise * epsilon) + epsilon;
    return std::exchange(owners_[chosen], source);
  }

  int count_;
  std::vector<Row> rows_;  // Each source's choices.
  std::vector<Choice> choices_;
  std::vector<float> raises_;
  std::vector<int> owners_;
  std::vector<int> bidders_;
};

}  // namespace

bool is_assignment(const Level& level) {
  const auto& [supply, demand] = level.masses;
  if (!level.balanced() || supply.size() != demand.size()) return false;
  const std::int64_t heaviest = std::max(std::ranges::max(supply), std::ranges::max(demand));
  return Wide{heaviest} * (std::ssize(supply) - 1) < std::reduce(supply.begin(), supply.end());
}

double run_auction(const Level& level, const Candidates& candidates, double epsilon,
                   Iterate& iterate, const std::function<bool()>& stopped) {
  Auction auction(candidates, epsilon, iterate);
  const float growth = auction.run(stopped);
  auction.store(level, candidates, epsilon, iterate);
  return growth * epsilon;
}

}  // namespace fewest::stones::bipartite
