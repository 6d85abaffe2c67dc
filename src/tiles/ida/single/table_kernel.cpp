#include <algorithm>
#include <utility>

#include "tiles/ida/single/kernels.hpp"
#include "tiles/ida/single/sampler.hpp"
#include "tiles/ida/single/wide_expander.hpp"

namespace fewest::tiles {
namespace {

// Depth-first by batches: the deepest open nodes are expanded together, and the rest wait on a
// stack, the least promising first. So it starts as a beam search would, which often ends the last
// round early. A batch's children are the next batch, so few nodes are ever copied to the stack and
// back.
template <NodeCapacity Capacity>
class TableKernel final : public SamplingKernel {
 public:
  TableKernel(const TableSearch& search, const Root<Capacity>& root)
      : search_(search), root_(root), expander_(search) {
    if constexpr (Capacity == WideExpander::capacity) wide_ = WideExpander::make(search);
  }

  [[nodiscard]] int estimate() const override { return root_.estimate(); }
  [[nodiscard]] bool has_room_for(int threshold) const override {
    return threshold < Capacity.moves;
  }
  [[nodiscard]] std::unique_ptr<Kernel> clone() const override {
    return std::make_unique<TableKernel>(search_, root_);
  }
  [[nodiscard]] bool finished() const override {
    return batch_size_ == 0 && stack_.empty() && waiting_.empty();
  }

  [[nodiscard]] TreeSize sample(int threshold, int samples) override {
    if (threshold < estimate()) return {};
    return Sampler(expander_, search_, samples).sample(root_.node(threshold));
  }

  void begin(int threshold, std::span<const Subtree> subtrees) override {
    threshold_ = threshold;
    batch_size_ = 0;
    searched_ = 0;
    stack_.clear();
    waiting_.clear();
    if (threshold < estimate()) return;
    waiting_.assign(subtrees.begin(), subtrees.end());
    from_root_ = subtrees.size() == 1 && subtrees.front().empty();
    trail_ = {root_.node(threshold)};
    trail_moves_.clear();
  }

  std::uint64_t advance(std::uint64_t nodes, std::vector<Path>& solutions) override {
    const std::uint64_t searched_before = searched_;
    const std::size_t solutions_before = solutions.size();
    while (searched_ - searched_before < nodes && solutions.size() == solutions_before &&
           !finished()) {
      resize_batch(batch_width());
      const std::span parents(batch_, batch_size_);
      for (const Node<Capacity>& node : parents) {
        if (node.depth == threshold_) solutions.push_back(node.path());
      }
      const auto [generated, survivors] = expand(parents, batch_width());
      std::swap(batch_, next_batch_);
      batch_size_ = survivors;
      searched_ += generated;
    }
    return searched_ - searched_before;
  }

  std::vector<Subtree> share() override {
    if (waiting_.size() > 1) return take_half(waiting_);
    // The bottom of the stack is nearest the root. Every other node there is about half the work.
    if (stack_.size() < 2) resize_batch(batch_size_ / 2);
    const std::size_t count = std::min(most_shared_subtrees, stack_.size() / 2);
    std::vector<Subtree> shared;
    for (std::size_t at = 0; at < count; ++at) {
      shared.push_back(stack_[2 * at].path());
      stack_[at] = stack_[2 * at + 1];
    }
    stack_.erase(stack_.begin() + count, stack_.begin() + 2 * count);
    return shared;
  }

  std::vector<Subtree> surrender() override {
    resize_batch(0);
    std::vector<Subtree> rest = std::exchange(waiting_, {});
    for (const Node<Capacity>& node : stack_) rest.push_back(node.path());
    stack_.clear();
    return rest;
  }

 private:
  using Batch = std::array<Node<Capacity>, most_children>;

  ChildCounts expand(std::span<const Node<Capacity>> parents, std::size_t width) {
    if constexpr (Capacity == WideExpander::capacity) {
      if (wide_) return wide_->expand(parents, next_batch_, width);
    }
    return expander_.expand(parents, next_batch_, width);
  }

  // A wide batch hides more waiting, but takes more nodes to get down to a solution.
  [[nodiscard]] std::size_t batch_width() const {
    constexpr std::size_t first_width = 32;
    constexpr std::size_t nodes_per_widening = 512;
    return from_root_
               ? std::min<std::size_t>(first_width + searched_ / nodes_per_widening, most_parents)
               : most_parents;
  }

  void resize_batch(std::size_t size) {
    while (batch_size_ > size) stack_.push_back(batch_[--batch_size_]);
    for (; batch_size_ < size && !stack_.empty(); stack_.pop_back()) {
      batch_[batch_size_++] = stack_.back();
    }
    for (; batch_size_ < size && !waiting_.empty(); waiting_.pop_back()) {
      if (follow(waiting_.back())) batch_[batch_size_++] = trail_.back();
    }
  }

  // Leads the trail along `path`, unless the search would have dropped a node on the way.
  // Neighbouring subtrees share most of their paths.
  bool follow(const Path& path) {
    trail_moves_.erase(std::ranges::mismatch(trail_moves_, path).in1, trail_moves_.end());
    trail_.resize(trail_moves_.size() + 1);
    for (const Move move : std::span(path).subspan(trail_moves_.size())) {
      const Node<Capacity>& node = trail_.back();
      const std::span children(next_batch_, expand({&node, 1}, most_children).survivors);
      const auto child = std::ranges::find(
          children, blank_after(search_.problem.size, node.blank, move), &Node<Capacity>::blank);
      if (child == children.end()) return false;
      trail_.push_back(*child);
      trail_moves_.push_back(move);
    }
    return true;
  }

  TableSearch search_;
  Root<Capacity> root_;
  Expander<Capacity> expander_;
  std::unique_ptr<WideExpander> wide_;  // If there is one, the other only samples.

  int threshold_ = 0;
  bool from_root_ = false;
  std::uint64_t searched_ = 0;
  std::vector<Subtree> waiting_;  // Below the stack, and not yet made into nodes.
  std::vector<Node<Capacity>> trail_;
  Path trail_moves_;
  std::vector<Node<Capacity>> stack_;
  std::array<Batch, 2> batches_;
  Node<Capacity>* batch_ = batches_[0].data();  // The deepest first.
  Node<Capacity>* next_batch_ = batches_[1].data();
  std::size_t batch_size_ = 0;
};

bool has_room(const NodeCapacity& capacity, const TableSearch& search, int threshold) {
  const auto holds = [&](const Heuristic& heuristic) {
    return heuristic.view_count() <= capacity.views && heuristic.layer_count() <= capacity.layers;
  };
  const auto& [problem, automaton, heuristic, side] = search;
  const int patterns_behind = side != nullptr ? side->behind().pattern_count() : 0;
  return problem.size.cells() <= capacity.cells &&
         std::min(problem.size.rows, problem.size.columns) <= capacity.width &&
         threshold < capacity.moves && holds(heuristic) &&
         heuristic.pattern_count() + patterns_behind <= capacity.patterns &&
         (side == nullptr || holds(side->behind()));
}

template <NodeCapacity Capacity, NodeCapacity... Larger>
std::unique_ptr<SamplingKernel> smallest_kernel(const TableSearch& search, int threshold) {
  if (has_room(Capacity, search, threshold)) {
    return std::make_unique<TableKernel<Capacity>>(search, Root<Capacity>(search));
  }
  if constexpr (sizeof...(Larger) > 0) return smallest_kernel<Larger...>(search, threshold);
  return nullptr;
}

std::unique_ptr<SamplingKernel> two_sided_kernel(const TableSearch& search, int threshold) {
  constexpr NodeCapacity largest{.cells = most_table_cells,
                                 .width = most_table_width,
                                 .layers = 2,
                                 .views = 8,
                                 .patterns = 48,
                                 .moves = 252,
                                 .is_two_sided = true};
  return smallest_kernel<WideExpander::capacity, largest>(search, threshold);
}

}  // namespace

std::unique_ptr<SamplingKernel> table_kernel(const TableSearch& search, int threshold) {
  if (search.side != nullptr) return two_sided_kernel(search, threshold);
  constexpr NodeCapacity fifteen{
      .cells = 16, .width = 4, .layers = 2, .views = 8, .patterns = 8, .moves = 128};
  constexpr NodeCapacity twenty_four{
      .cells = 25, .width = 5, .layers = 2, .views = 8, .patterns = 10, .moves = 160};
  constexpr NodeCapacity collection{
      .cells = 25, .width = 5, .layers = 6, .views = 16, .patterns = 24, .moves = 192};
  constexpr NodeCapacity largest{.cells = most_table_cells,
                                 .width = most_table_width,
                                 .layers = 6,
                                 .views = 8,
                                 .patterns = 32,
                                 .moves = 508};
  return smallest_kernel<fifteen, twenty_four, collection, largest>(search, threshold);
}

}  // namespace fewest::tiles
