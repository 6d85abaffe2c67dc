/// An estimate to start from: transport with an entropy term, by over-relaxed Sinkhorn iterations
/// on a sparse kernel (Cuturi, 2013; Schmitzer, 2019; Thibault and others, 2021).
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "transport/squared/near_arcs.hpp"

namespace fewest::stones::squared {

struct SinkhornRun {
  double temperature = 1;
  int iterations = 0;
  /// Where a potential runs off, as it does if the arcs cannot carry the mass.
  bool may_quit = false;
};

/// The plan carries mass(x) mass(y) exp(-reduced cost / temperature) on each of `arcs`. Moves the
/// potentials toward those at which it meets all masses. Returns what each cell's sink still lacked
/// in the last iteration, or nothing if it quit.
[[nodiscard]] std::optional<std::vector<double>> run_sinkhorn(const Level& level,
                                                              const Adjacency& arcs,
                                                              const SinkhornRun& run,
                                                              Potentials& potentials,
                                                              const std::function<bool()>& stopped);

}  // namespace fewest::stones::squared
