/// The inner loop of a two-sided round on the 24-puzzle, in AVX-512. It makes the same children,
/// in the same order, as the portable Expander.
#pragma once

#include <memory>
#include <span>

#include "tiles/ida/single/batch_order.hpp"
#include "tiles/ida/single/node.hpp"

namespace fewest::tiles {

class WideExpander {
 public:
  static constexpr NodeCapacity capacity{.cells = 25,
                                         .width = 5,
                                         .layers = 2,
                                         .views = 8,
                                         .patterns = 16,
                                         .moves = 188,
                                         .is_two_sided = true};

  /// Whether this processor has the instructions.
  [[nodiscard]] static bool is_supported();
  /// For a search that fits the capacity. Null unless it is supported, each end has two views, and
  /// all patterns have the same number of tiles, six at most.
  [[nodiscard]] static std::unique_ptr<WideExpander> make(const TableSearch& search);
  virtual ~WideExpander() = default;

  /// Each parent is the root, or was made by a WideExpander of the same search.
  virtual ChildCounts expand(std::span<const Node<capacity>> parents, Node<capacity>* children,
                             std::size_t width) noexcept = 0;
};

}  // namespace fewest::tiles
