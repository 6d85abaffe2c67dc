#include "transport/bipartite/basis.hpp"

#include <limits>
#include <ranges>
#include <tuple>
#include <utility>

#include "transport/bipartite/forest.hpp"

namespace fewest::stones::bipartite {

Tree first_tree(const Level& level, const Units& units, const Iterate& start) {
  const int first_sink = level.count(sources) + 1;
  const int root = first_sink + level.count(sinks) + 1;
  const Sides<int> dummies{first_sink - 1, root - 1};
  const Sides<std::int64_t> fines{units.fine(level.fines[0]), units.fine(level.fines[1])};
  const auto cost = [&](const Arc& arc) -> std::int64_t {
    if (arc.from == dummies[sources]) return arc.to == dummies[sinks] ? 0 : fines[sinks];
    if (arc.to == dummies[sinks]) return fines[sources];
    return units.cost(level.ground->cost(arc.from, arc.to - first_sink));
  };

  std::vector<Arc> arcs;
  arcs.reserve(root);
  auto left = level.masses;
  Arc between_dummies{dummies[sources], dummies[sinks], 1};
  for (const auto& [source, sink, amount] : start.plan) {
    const Arc arc{source, first_sink + sink, amount};
    if (cost(arc) > fines[sources] + fines[sinks]) continue;
    arcs.push_back(arc);
    left[sources][source] -= amount;
    left[sinks][sink] -= amount;
    between_dummies.amount += amount;
  }
  arcs.push_back(between_dummies);
  for (const Side side : both_sides) {
    for (int node = 0; node < level.count(side); ++node) {
      if (left[side][node] == 0) continue;
      arcs.push_back(side == sources ? Arc{node, dummies[sinks], left[side][node]}
                                     : Arc{dummies[sources], first_sink + node, left[side][node]});
    }
  }
  cancel_cycles(root, arcs, cost);

  const RootedForest forest(root, arcs);
  std::vector<TreeNode> tree(root + 1);
  for (const int node : forest.order) {
    const int up = forest.arc[node];
    tree[node].parent = up < 0 ? root : arcs[up].from ^ arcs[up].to ^ node;
    tree[node].flow = up < 0 ? 0 : arcs[up].amount;
    tree[tree[node].parent].size += tree[node].size;
  }
  std::vector<std::int64_t> potential(tree.size());
  for (const int node : std::views::reverse(forest.order)) {
    if (const int up = forest.arc[node]; up >= 0) {
      potential[node] =
          potential[tree[node].parent] + (node < first_sink ? 1 : -1) * cost(arcs[up]);
    } else if (node != dummies[sources]) {
      potential[node] = units.cost(start.potentials[sources][node]);
    }
  }
  return {std::move(tree), std::move(potential)};
}

Iterate iterate_of(const Level& level, const Units& units, const Tree& tree) {
  const int first_sink = level.count(sources) + 1;
  const Sides<int> dummies{first_sink - 1, first_sink + level.count(sinks)};
  Iterate iterate;
  iterate.plan.reserve(tree.nodes.size());
  for (int node = 0; node < dummies[sinks]; ++node) {
    if (node == dummies[sources]) continue;
    const std::int64_t height = tree.potentials[node] - tree.potentials[dummies[sinks]];
    iterate.potentials[node < first_sink ? sources : sinks].push_back(
        static_cast<double>(node < first_sink ? height : -height) * units.unit);
    const auto& [parent, size, flow] = tree.nodes[node];
    if (flow == 0 || parent == dummies[sources] || parent == dummies[sinks]) continue;
    iterate.plan.push_back({std::min(node, parent), std::max(node, parent) - first_sink, flow});
  }
  return iterate;
}

Basis::Basis(Tree tree) : tree_(std::move(tree.nodes)), potentials_(tree_, tree.potentials) {
  for (std::vector<int>& path : paths_) path.resize(tree_.size());
}

auto Basis::pivot(int source, int sink, std::int64_t reduced_cost) -> CutPath {
  const std::array ends{source, sink};
  std::array lengths{0, 0};
  {
    int* const left_path = paths_[0].data();
    int* const right_path = paths_[1].data();
    auto [left, right] = ends;
    while (left != right) {
      if (tree_[left].size < tree_[right].size) {
        left_path[lengths[0]++] = left;
        left = tree_[left].parent;
      } else {
        right_path[lengths[1]++] = right;
        right = tree_[right].parent;
      }
    }
  }

  // Sources and sinks alternate, so the flow falls on every other arc of each path. Of those that
  // empty first, the last one round the cycle from its apex leaves.
  std::int64_t amount = std::numeric_limits<std::int64_t>::max();
  int side = 0;
  int leaving = 0;
  for (const int each : {0, 1}) {
    for (int step = 0; step < lengths[each]; step += 2) {
      const std::int64_t flow = tree_[paths_[each][step]].flow;
      if (flow - each < amount) std::tie(amount, side, leaving) = std::tuple(flow, each, step);
    }
  }

  const int moved = tree_[paths_[side][leaving]].size;
  for (const int each : {0, 1}) {
    const int growth = each == side ? -moved : moved;
    std::int64_t change = amount;
    for (const int node : std::span(paths_[each]).first(lengths[each])) {
      change = -change;
      tree_[node].flow += change;
      tree_[node].size += growth;
    }
  }

  const int shifted = 2 * moved < std::ssize(tree_) ? side : 1 - side;
  auto tokens = potentials_.replace(potentials_.edge(paths_[side][leaving]), ends[shifted],
                                    ends[1 - shifted], shifted == 0 ? reduced_cost : -reduced_cost);

  // The path from the entering arc to the leaving one turns upside down.
  TreeNode turned{ends[1 - side], moved, amount};
  for (const int node : std::span(paths_[side]).first(leaving + 1)) {
    const TreeNode old = std::exchange(tree_[node], turned);
    turned = {node, -old.size, old.flow};  // `moved` was taken from its size above.
    std::swap(tokens, potentials_.edge(node));
  }
  if (potentials_.fragmented()) potentials_.lay_out(tree_);
  return {std::span(paths_[side]).first(lengths[side]), leaving};
}

Tree Basis::release() && {
  std::vector<std::int64_t> potentials(tree_.size());
  for (int node = 0; node < std::ssize(tree_); ++node) potentials[node] = potentials_[node];
  return {std::move(tree_), std::move(potentials)};
}

}  // namespace fewest::stones::bipartite
