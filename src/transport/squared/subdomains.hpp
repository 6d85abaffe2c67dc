/// Lets threads share a first-in, first-out sweep over a graph, with the same result on any number.
///
/// Work on nodes of different subdomains touches no common data. The nodes between them form the
/// border. The subdomains take a few steps side by side, and then the border takes as many alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "transport/for_each_block.hpp"

namespace fewest::stones::squared {

/// A list that can grow without a branch on whether to add a node.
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

class Subdomains {
 public:
  static constexpr int most = 128;

  /// `home` has a number under `count` for each node of a subdomain, and `count` on the border.
  Subdomains(std::vector<std::uint8_t> home, int count);

  /// Calls `visit(nodes)` for each subdomain and then for the border. The nodes are in order.
  void for_each(const auto& visit) const {
    side_by_side(home_.size(), [&](int index) { visit(std::span(parts_[index].members)); });
    visit(std::span(parts_.back().members));
  }

  /// Queues the nodes that are `wanted`, in place of any others, and returns their number.
  std::size_t start_from(const auto& wanted) {
    const auto fill = [&](int index) {
      const std::vector<int>& members = parts_[index].members;
      NodeList& queue = parts_[index].queue;
      queue.clear();
      int* next = queue.room(members.size());
      for (const int node : members) {
        *next = node;
        next += wanted(node);
      }
      queue.extend_to(next);
    };
    side_by_side(home_.size(), fill);
    fill(border());
    return queued();
  }

  /// Calls `visit(nodes, queue)` until nothing is queued or the budget is spent.
  /// `visit` may queue any nodes, and returns how much it has spent.
  void sweep(std::int64_t budget, const auto& visit) {
    for (std::size_t waiting = 0; budget > 0 && (waiting = queued()) > 0;) {
      const std::int64_t share = budget / std::ssize(parts_) + 1;
      side_by_side(waiting * steps_per_turn, [&](int index) { take_turn(index, share, visit); });
      for (int index = 0; index < border(); ++index) budget -= end_turn(index);
      take_turn(border(), share, visit);
      budget -= end_turn(border());
    }
  }

 private:
  // Longer turns need fewer meetings of the threads, but bend the order further.
  static constexpr int steps_per_turn = 16;

  struct alignas(64) Part {
    std::vector<int> members;
    NodeList queue;
    NodeList visited;
    NodeList strays;  // Queued here, but members of another part.
    std::int64_t spent = 0;
  };

  [[nodiscard]] int border() const { return static_cast<int>(parts_.size()) - 1; }
  [[nodiscard]] std::size_t queued() const;
  std::span<const int> take_queue(int index);
  std::int64_t end_turn(int index);

  void side_by_side(std::size_t items, const auto& work) const {
    if (border() == 1) return work(0);
    for_each_block(border(), 1 + items / border(), [&](int first, int end) {
      for (int index = first; index < end; ++index) work(index);
    });
  }

  void take_turn(int index, std::int64_t budget, const auto& visit) {
    Part& part = parts_[index];
    for (int step = 0; step < steps_per_turn && part.spent < budget && !part.queue.nodes().empty();
         ++step) {
      part.spent += visit(take_queue(index), part.queue);
    }
  }

  std::vector<std::uint8_t> home_;
  std::vector<Part> parts_;  // The border is the last.
};

}  // namespace fewest::stones::squared
