#pragma once

#include <vector>

#include "base/random.hpp"
#include "tiles/ida/single/expander.hpp"
#include "tiles/ida/single/tree_size.hpp"

namespace fewest::tiles {

/// Estimates the size of a search tree by stratified sampling (Chen, 1992). It goes down level by
/// level, and thins each stratum to a few nodes, which take on the weight of the rest. The estimate
/// is unbiased, and close because nodes of one slack and excess have similar subtrees.
template <NodeCapacity Capacity>
class Sampler {
 public:
  /// Borrows the expander, which must be that of `search`.
  Sampler(Expander<Capacity>& expander, const TableSearch& search, int samples)
      : expander_(expander),
        views_(search.heuristic.view_count()),
        middle_(search.side != nullptr ? search.side->middle() : 0),
        samples_(samples) {}

  [[nodiscard]] TreeSize sample(const Node<Capacity>& root) && {
    nodes_ = {root};
    marks_ = {{.weight = 1}};
    while (!nodes_.empty()) {
      thin();
      expand();
    }
    return size_;
  }

 private:
  static constexpr int slack_classes = 16;

  struct Mark {
    double weight;  // The nodes that it stands for.
    int excess;     // Below the middle, that of its ancestor there.
  };

  struct Stratum {
    double weight = 0;
    double until_next = 0;  // The weight to pass over before a node is kept.
  };

  [[nodiscard]] int least_slack(const Node<Capacity>& node) const {
    int least = Node<Capacity>::most_slack;
    for (int view = 0; view < views_; ++view) {
      least = std::min<int>(least, node.slack[view / views_a_word] / view_unit(view) % 256);
    }
    return least;
  }

  // Systematic resampling. A node that outweighs its stratum's step is kept as it is.
  void thin() {
    std::array<Stratum, TreeSize::classes * slack_classes> strata;
    std::vector<Stratum*> stratum_of;
    stratum_of.reserve(nodes_.size());
    for (std::size_t at = 0; at < nodes_.size(); ++at) {
      const int slack = least_slack(nodes_[at]);
      auto& [weight, excess] = marks_[at];
      if constexpr (Capacity.is_two_sided) {
        if (nodes_[at].depth <= middle_) excess = expander_.least_falls(nodes_[at].behind) - slack;
      }
      size_.add(excess, weight);
      stratum_of.push_back(
          &strata[TreeSize::class_of(excess) * slack_classes + std::min(slack, slack_classes - 1)]);
      stratum_of.back()->weight += weight;
    }
    constexpr int grain = 1 << 20;
    for (Stratum& stratum : strata) {
      if (stratum.weight == 0) continue;
      stratum.until_next = stratum.weight / samples_ * random_.below(grain) / grain;
    }

    std::size_t kept = 0;
    for (std::size_t at = 0; at < nodes_.size(); ++at) {
      Stratum& stratum = *stratum_of[at];
      const double step = stratum.weight / samples_;
      if (marks_[at].weight < step) {
        stratum.until_next -= marks_[at].weight;
        if (stratum.until_next >= 0) continue;
        stratum.until_next += step;
      }
      nodes_[kept] = nodes_[at];
      marks_[kept++] = {std::max(marks_[at].weight, step), marks_[at].excess};
    }
    nodes_.resize(kept);
  }

  void expand() {
    next_nodes_.clear();
    std::vector<Mark> next_marks;
    for (std::size_t first = 0; first < nodes_.size(); first += most_parents) {
      const auto parents =
          std::span(nodes_).subspan(first, std::min(most_parents, nodes_.size() - first));
      for (std::size_t at = 0; at < parents.size(); ++at) {
        size_.add_generated(marks_[first + at].weight *
                            std::popcount(expander_.moves_of(parents[at])));
      }
      const std::size_t survivors = expander_.expand(parents, children_.data()).survivors;
      for (std::size_t child = 0; child < survivors; ++child) {
        next_nodes_.push_back(children_[child]);
        next_marks.push_back(marks_[expander_.parent_of(child) - nodes_.data()]);
      }
    }
    std::swap(nodes_, next_nodes_);
    marks_ = std::move(next_marks);
  }

  Expander<Capacity>& expander_;
  int views_;
  int middle_;
  int samples_;
  Random random_{1};
  TreeSize size_;
  std::vector<Node<Capacity>> nodes_;  // Of one depth.
  std::vector<Mark> marks_;
  std::vector<Node<Capacity>> next_nodes_;
  std::vector<Node<Capacity>> children_{most_children};
};

}  // namespace fewest::tiles
