/// Lets threads share a first-in, first-out sweep over a graph, with the same result on any number.
///
/// The grid is cut into boxes. A region has a box's sources and the sinks that they serve, less the
/// nodes with an arc to another box. Those form the border. No node is next to two regions, so the
/// regions take a few steps side by side, and then the border takes as many alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "transport/for_each_block.hpp"
#include "transport/squared/near_arcs.hpp"

namespace fewest::stones::squared {

/// A list that grows without a branch on whether to add a node.
class NodeList {
 public:
  /// Room for `most` nodes after the last. `extend_to` keeps some of them.
  [[nodiscard]] int* room(std::size_t most) {
    if (size_ + most > nodes_.size()) nodes_.resize(2 * (size_ + most));
    return nodes_.data() + size_;
  }
  void extend_to(const int* end) { size_ = end - nodes_.data(); }
  void add(int node) {
    *room(1) = node;
    ++size_;
  }
  void clear() { size_ = 0; }
  [[nodiscard]] std::span<const int> nodes() const { return {nodes_.data(), size_}; }

 private:
  std::vector<int> nodes_;
  std::size_t size_ = 0;
};

class Regions {
 public:
  Regions(const Level& level, const Adjacency& arcs);

  /// Calls `visit(nodes)` for each region and then for the border. It may change those nodes and
  /// their neighbours.
  void for_each(const auto& visit) const {
    side_by_side(region_of_.size(), [&](int index) { visit(std::span(regions_[index].members)); });
    visit(std::span(regions_.back().members));
  }

  /// Queues the nodes that are `wanted`, in place of any others, and returns their number.
  std::size_t start_from(const auto& wanted) {
    const auto fill = [&](int index) {
      const std::vector<int>& members = regions_[index].members;
      NodeList& queue = regions_[index].queue;
      queue.clear();
      int* next = queue.room(members.size());
      for (const int node : members) {
        *next = node;
        next += wanted(node);
      }
      queue.extend_to(next);
    };
    side_by_side(region_of_.size(), fill);
    fill(border());
    return queued();
  }

  /// Calls `visit(nodes, queue)`, which may change those nodes and their neighbours, and may queue
  /// the neighbours. It returns how much of the budget it has spent.
  void sweep(std::int64_t budget, const auto& visit) {
    for (std::size_t waiting = 0; budget > 0 && (waiting = queued()) > 0;) {
      const std::int64_t share = budget / std::ssize(regions_) + 1;
      side_by_side(waiting * steps_per_turn, [&](int index) { take_turn(index, share, visit); });
      for (int index = 0; index < border(); ++index) budget -= end_turn(index);
      take_turn(border(), share, visit);
      budget -= end_turn(border());
    }
  }

 private:
  // Longer turns need fewer meetings of the threads, but bend the order further.
  static constexpr int steps_per_turn = 16;

  struct alignas(64) Region {
    std::vector<int> members;  // Rising.
    NodeList queue;
    NodeList visited;
    NodeList strays;  // Queued here, but members of another.
    std::int64_t spent = 0;
  };

  [[nodiscard]] int border() const { return static_cast<int>(regions_.size()) - 1; }
  [[nodiscard]] std::size_t queued() const;
  std::span<const int> take_queue(int index);
  std::int64_t end_turn(int index);

  void side_by_side(std::size_t items, const auto& work) const {
    for_each_block(border(), 1 + items / border(), [&](int first, int end) {
      for (int index = first; index < end; ++index) work(index);
    });
  }

  void take_turn(int index, std::int64_t budget, const auto& visit) {
    Region& region = regions_[index];
    for (int step = 0; step < steps_per_turn && region.spent < budget; ++step) {
      region.spent += visit(take_queue(index), region.queue);
    }
  }

  std::vector<std::uint8_t> region_of_;
  std::vector<Region> regions_;  // The border is the last.
};

}  // namespace fewest::stones::squared
