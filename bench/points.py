"""Races fewest.emd on points and cost matrices against POT, lapjv and SciPy.

    pip install . pot lapjv scipy
    python bench/points.py [WORD...]

It runs the rows whose names hold any of the words, such as `50-D` or `assign`. The rows of 20,000
points and more have no peer, and run only if a word names them. Every solver has one thread, but
for those rows. Our time includes the check, and POT's includes building its cost matrix. A time is
the best of the runs that fit in a second.
"""

import importlib
import math
import os
import resource
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Solve = Callable[[], float]

KINDS = ("uniform", "gauss", "clusters")
emd, lapjv, ot, stats = map(importlib.import_module, ("fewest.emd", "lapjv", "ot", "scipy.stats"))


class Race(NamedTuple):
    ours: Solve
    peer: Solve | None = None


def clouds(kind: str, count: int, dimensions: int) -> tuple[Array, Array]:
    random, shape = np.random.default_rng(0), (count, dimensions)
    if kind == "uniform":
        return random.random(shape), random.random(shape)
    if kind == "tails":
        return random.standard_t(2, shape), random.standard_t(2, shape)
    if kind == "strip":
        return random.random(shape) * [1000, 1], random.random(shape) * [1000, 1]
    if kind == "gauss":
        stretch = np.linspace(0.5, 1.5, dimensions)
        return random.normal(size=shape), 1 + stretch * random.normal(size=shape)

    def eight_clusters() -> Array:
        centres = 3 * random.normal(size=(8, dimensions))
        return np.asarray(centres[random.integers(8, size=count)] + 0.4 * random.normal(size=shape))

    return eight_clusters(), eight_clusters()


def pot(costs: Array) -> float:
    return float(ot.emd2([], [], costs, numItermax=2**31 - 1))


def points(kind: str, count: int, dimensions: int, metric: str) -> Race:
    x, y = clouds(kind, count, dimensions)
    return Race(
        lambda: emd.points(x, y, metric=metric, threads=1).distance,
        lambda: pot(ot.dist(x, y, metric)),
    )


def many_points(kind: str, count: int, dimensions: int, metric: str, weighted: bool) -> Race:
    weights: Any = np.random.default_rng(1).random((2, count)) if weighted else ()
    x, y = clouds(kind, count, dimensions)
    return Race(lambda: emd.points(x, y, *weights, metric=metric).distance)


def matrix(assign: bool) -> Race:
    costs = np.random.default_rng(0).random((4000, 4000))
    if not assign:
        return Race(lambda: emd.costs(costs, threads=1).distance, lambda: pot(costs))
    return Race(
        lambda: emd.costs(costs, assign=True, threads=1).cost,
        lambda: costs[np.arange(len(costs)), lapjv.lapjv(costs, force_doubles=True)[0]].sum(),
    )


def samples() -> Race:
    x, y = (side.ravel() for side in clouds("gauss", 10**6, 1))
    return Race(
        lambda: emd.points(x, y, threads=1).distance, lambda: stats.wasserstein_distance(x, y)
    )


def races() -> Iterator[tuple[str, Callable[[], Race]]]:
    shapes = [(4000, 2, "sqeuclidean"), (4000, 2, "euclidean")]
    shapes += [(4000, dimensions, "sqeuclidean") for dimensions in (3, 50, 512)]
    for count, dimensions, metric in shapes:
        for kind in KINDS:
            name = f"{count:,} {dimensions}-D {metric} {kind}"
            yield name, partial(points, kind, count, dimensions, metric)
    for count in (10, 30, 100, 300):
        for dimensions in (2, 50):
            name = f"small: {count} {dimensions}-D sqeuclidean gauss"
            yield name, partial(points, "gauss", count, dimensions, "sqeuclidean")
    yield "random costs", partial(matrix, False)
    yield "assign, against lapjv", partial(matrix, True)
    yield "a million samples, against SciPy", samples


def large_races() -> Iterator[tuple[str, Callable[[], Race]]]:
    yield "50,000 50-D", partial(many_points, "gauss", 50_000, 50, "sqeuclidean", False)
    for kind in ("tails", "strip"):
        for metric in ("sqeuclidean", "euclidean"):
            yield f"60,000 {metric} {kind}", partial(many_points, kind, 60_000, 2, metric, False)
    for metric in ("cityblock", "chebyshev"):
        for dimensions in (2, 3):
            name = f"20,000 {dimensions}-D {metric} gauss"
            yield name, partial(many_points, "gauss", 20_000, dimensions, metric, False)
    for count in (100_000, 1_000_000):
        for metric, weighted in ("sqeuclidean", False), ("sqeuclidean", True), ("euclidean", False):
            for kind in KINDS:
                name = f"{count:,} {'weighted' if weighted else 'equal'} {metric} {kind}"
                yield name, partial(many_points, kind, count, 2, metric, weighted)


def timed(solve: Solve) -> tuple[float, float]:
    times: list[float] = []
    while sum(times) < 1:
        start = time.perf_counter()
        value = solve()
        times.append(time.perf_counter() - start)
    return min(times), value


def main(words: list[str]) -> None:
    for name, prepare in [*races(), *(large_races() if words else ())]:
        if words and not any(word in name for word in words):
            continue
        ours, peer = prepare()
        seconds, value = timed(ours)
        if peer is None:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{name:42}{seconds:10.5f} s, peak so far {peak:.0f} MB", flush=True)
            continue
        peer_seconds, expected = timed(peer)
        if not math.isclose(value, expected, rel_tol=1e-8):
            sys.exit(f"{name}: {value} differs from the peer's {expected}")
        ratio = peer_seconds / seconds
        print(f"{name:42}{seconds:10.5f} s{peer_seconds:10.5f} s{ratio:8.1f}x", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
