#include "tiles/pdb/pattern_pool.hpp"

#include <algorithm>

#include "tiles/pdb/partitions.hpp"

namespace fewest::tiles {

void PatternPool::add(const PatternPool& other) {
  if (!automaton) automaton = other.automaton;
  tables.insert(other.tables.begin(), other.tables.end());
}

std::vector<Partition> PatternPool::partitions(const Problem& problem) const {
  std::map<CellSet, int> distances;
  std::vector<CellSet> patterns;
  for (const auto& [name, table] : tables) {
    for (const Symmetry& symmetry : upright_symmetries(problem.size)) {
      const CellSet homes = symmetry.originals(table->pattern().homes);
      if (contains(homes, problem.home) || distances.contains(homes)) continue;
      const PlacedPattern placed(problem.size, homes, problem.home);
      if (placed.pattern.name() != name) continue;  // The blank must end in another region.
      distances[homes] = state_of(problem, homes, placed.symmetry, *table).distance();
      patterns.push_back(homes);
    }
  }
  std::vector<Partition> found = partitions_into(problem.size, problem.home, patterns);
  std::ranges::stable_sort(found, std::greater(), [&](const Partition& partition) {
    int sum = 0;
    for (const CellSet homes : partition) sum += distances.at(homes);
    return sum;
  });
  return found;
}

std::optional<Heuristic> PatternPool::heuristic(Size size, int home,
                                                const std::vector<Partition>& views) const {
  for (const Partition& view : views) {
    for (const CellSet homes : view) {
      if (!tables.contains(PlacedPattern(size, homes, home).pattern.name())) return std::nullopt;
    }
  }
  return Heuristic(size, home, views,
                   [&](const Pattern& pattern) { return tables.at(pattern.name()); });
}

}  // namespace fewest::tiles
