/// What both expanders know of a batch of nodes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

namespace fewest::tiles {

inline constexpr std::size_t most_parents = 128;
/// Only the root has four children, and it is alone.
inline constexpr std::size_t most_children = 3 * most_parents + 1;

struct ChildCounts {
  std::size_t generated;
  std::size_t survivors;

  friend bool operator==(const ChildCounts&, const ChildCounts&) = default;
};

/// By child.
using BatchPlaces = std::array<std::uint16_t, most_children>;

/// Where `count` children go. If they are over `width`, a counting sort puts first those with the
/// most `total_slack(child)`, which is that of all views together.
BatchPlaces batch_places(std::size_t count, std::size_t width, const auto& total_slack) {
  constexpr int grades = 32;
  BatchPlaces places;
  if (count <= width) {
    std::iota(places.begin(), places.begin() + count, 0);
    return places;
  }
  std::uint16_t most = 0;
  for (std::size_t at = 0; at < count; ++at) {
    places[at] = total_slack(at);
    most = std::max(most, places[at]);
  }
  std::array<std::uint16_t, grades + 1> starts{};
  for (std::size_t at = 0; at < count; ++at) {
    places[at] = std::min(most - places[at], grades - 1);
    ++starts[places[at] + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (std::size_t at = 0; at < count; ++at) places[at] = starts[places[at]]++;
  return places;
}

}  // namespace fewest::tiles
