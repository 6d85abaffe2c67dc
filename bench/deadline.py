#!/usr/bin/env python3
"""Measures the lengths that a deadline buys, beside DeepCubeA's and the lower bound."""

import argparse
import tempfile
from pathlib import Path

from programs import Run, fewest, read_table

PUBLISHED = {"5x5": "deepcubea_24.tsv", "6x6": "deepcubea_35.tsv", "7x7": "deepcubea_48.tsv"}
OTHER_SIZES = ["7x7", "8x8", "10x10", "20x20", "100x100", "2x50"]


class Bench:
    def __init__(self, program: str, scratch: Path, boards: int) -> None:
        self.boards = boards
        self.program = program
        self.scratch = scratch

    def empty_cache(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def solve(self, boards: list[str], seconds: float, cache: Path | None = None) -> list[Run]:
        """Each board has a process of its own, so loading tables counts against its time."""
        path = self.scratch / "board"
        runs = []
        for board in boards:
            path.write_text(board)
            words = ["tiles", "solve", path, "--time-limit", seconds, "--threads", 2]
            runs.append(fewest(self.program, cache or self.empty_cache(), *words))
        return runs

    def scrambled(self, size: str) -> list[str]:
        words = ["tiles", "scramble", "--size", size, "--seed", 1, "--count", self.boards]
        return [each["board"] for each in fewest(self.program, self.scratch, *words).answers]


def mean(runs: list[Run], field: str) -> float:
    return sum(run.total(field) for run in runs) / len(runs)


def summary(runs: list[Run]) -> str:
    proven = sum(run.answers[0]["status"] == "optimal" for run in runs)
    return (
        f"{mean(runs, 'moves'):.2f} moves, bound {mean(runs, 'lower_bound'):.2f}, "
        f"{proven} proven, slowest process {max(run.seconds for run in runs):.3f} s"
    )


def race_published(bench: Bench, size: str, table: Path) -> None:
    # Each row is a board, its optimum or a dash, and DeepCubeA's length.
    boards, optima, theirs = zip(*read_table(table)[: bench.boards], strict=True)
    references = {"DeepCubeA": theirs} | ({} if "-" in optima else {"optimum": optima})
    tables = bench.empty_cache()
    build = fewest(bench.program, tables, "tables", "build", "--size", size)
    print(f"{size}: tables built in {build.seconds:.1f} s")
    for seconds, cache in [(0.1, None), (1, None), (10, tables)]:
        runs = bench.solve(list(boards), seconds, cache)
        print(f"  {seconds} s, {'tables built' if cache else 'empty cache'}: {summary(runs)}")
        for name, lengths in references.items():
            reference = sum(map(int, lengths)) / len(lengths)
            print(f"    {name} {reference:.2f}: {mean(runs, 'moves') / reference - 1:+.2%}")


def race_bound(bench: Bench, size: str) -> None:
    boards = bench.scrambled(size)
    for seconds in (0.001, 1, 10):
        runs = bench.solve(boards, seconds)
        ratio = mean(runs, "moves") / mean(runs, "lower_bound")
        print(f"{size}, {seconds} s: {summary(runs)}; {ratio:.2f}x the bound")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of deepcubea_24.tsv and the others")
    parser.add_argument("--fewest", default="build/fewest")
    parser.add_argument("--published", nargs="*", default=PUBLISHED, metavar="SIZE")
    parser.add_argument("--random", nargs="*", default=OTHER_SIZES, metavar="SIZE")
    parser.add_argument("--boards", type=int, default=10, help="of each size")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(given.fewest, Path(scratch), given.boards)
        for size in given.published:
            race_published(bench, size, given.data / PUBLISHED[size])
        for size in given.random:
            race_bound(bench, size)


if __name__ == "__main__":
    main()
