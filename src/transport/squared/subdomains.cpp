#include "transport/squared/subdomains.hpp"

#include <utility>

namespace fewest::stones::squared {

Subdomains::Subdomains(std::vector<std::uint8_t> home, int count)
    : home_(std::move(home)), parts_(count + 1) {
  for (int node = 0; node < std::ssize(home_); ++node) parts_[home_[node]].members.push_back(node);
}

std::size_t Subdomains::queued() const {
  std::size_t count = 0;
  for (const Part& part : parts_) count += part.queue.nodes().size();
  return count;
}

std::span<const int> Subdomains::take_queue(int index) {
  Part& part = parts_[index];
  const std::span<const int> nodes = part.queue.nodes();
  int* const first = part.visited.room(nodes.size());
  int* own = first;
  int* stray = part.strays.room(nodes.size());
  for (const int node : nodes) {
    const bool belongs = home_[node] == index;
    *own = *stray = node;
    own += belongs;
    stray += !belongs;
  }
  part.strays.extend_to(stray);
  part.queue.clear();
  return {first, own};
}

std::int64_t Subdomains::end_turn(int index) {
  Part& part = parts_[index];
  for (const int node : part.strays.nodes()) parts_[home_[node]].queue.add(node);
  part.strays.clear();
  return std::exchange(part.spent, 0);
}

}  // namespace fewest::stones::squared
