#!/usr/bin/env python3
"""Proves Korf and Felner's 24-puzzles, ranked by the paper's node counts, on two threads."""

import argparse
import tempfile
from pathlib import Path

from programs import Run, fewest, peer, read_table, require_equal

PATTERNS = ["1 2 5 6 7 12", "3 4 8 9 13 14", "10 11 15 16 20 21", "17 18 19 22 23 24"]


class Bench:
    def __init__(self, program: str, data: Path, scratch: Path) -> None:
        self.program = program
        self.scratch = scratch
        self.cache = scratch / "cache"
        # Each row is a board, its length and the nodes that Korf and Felner searched.
        self.rows = sorted(read_table(data / "korf_felner50.tsv"), key=lambda row: int(row[2]))

    def build_tables(self) -> None:
        words = ["tables", "build", "--size", "5x5", "--goal", "first"]
        seconds = fewest(self.program, self.cache, *words).seconds
        stored = sum(path.stat().st_size for path in self.cache.iterdir())
        print(f"tables: {seconds:.1f} s, {stored / 1e6:.0f} MB", flush=True)

    def scrambled(self, count: int) -> list[list[str]]:
        words = ["tiles", "scramble", "--size", "5x5", "--goal", "first", "--seed", 1]
        answers = fewest(self.program, self.cache, *words, "--count", count).answers
        return [[each["board"]] for each in answers]

    def prove(self, program: str, rows: list[list[str]], *more: object, threads: int = 2) -> Run:
        boards = self.scratch / "boards"
        boards.write_text("\n".join(row[0] for row in rows))
        options = ["--goal", "first", "--optimal", "--threads", threads, *more]
        run = fewest(program, self.cache, "tiles", "solve", boards, *options)
        for answer, row in zip(run.answers, rows, strict=True):
            if len(row) == 1:  # The first answer for a random board is the others' reference.
                row.append(answer["moves"])
            require_equal(answer["lower_bound"], int(row[1]))
            require_equal(answer["moves"], int(row[1]))
        return run

    def race_peer(self, peer_program: str) -> None:
        rows = self.rows[:3]
        theirs = peer(peer_program, PATTERNS, [row[0] for row in rows]).search_seconds
        one, two = (self.prove(self.program, rows, threads=n).total("seconds") for n in (1, 2))
        print(f"three easiest: {one:.2f} s, peer {theirs:.2f} s, {theirs / one:.1f}x", end="; ")
        print(f"two threads {one / two:.2f}x", flush=True)

    def race(self, programs: list[str], rows: list[list[str]]) -> None:
        """Each board has a process of its own, so loading the tables counts each time."""
        totals = dict.fromkeys(programs, 0.0)
        checkpoint = self.scratch / "checkpoint"
        for row in rows:
            for program in programs:
                checkpoint.unlink(missing_ok=True)
                run = self.prove(program, [row], "--checkpoint", checkpoint)
                totals[program] += run.seconds
                spared = " (last round spared)" if nodes_at_bound(checkpoint) == 0 else ""
                print(f"{run.seconds:.2f} s, {run.total('nodes'):.3g} nodes{spared}", end="; ")
            print(f"{row[1]} moves", flush=True)
        for program, seconds in totals.items():
            print(f"{program}: {seconds:.1f} s")


def nodes_at_bound(checkpoint: Path) -> int:
    """The second of the four counters that end a checkpoint."""
    return int.from_bytes(checkpoint.read_bytes()[-24:-16], "little")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of korf_felner50.tsv")
    parser.add_argument("--fewest", default="build/fewest")
    parser.add_argument("--ranks", type=int, nargs=2, default=[1, 20], metavar=("FIRST", "LAST"))
    parser.add_argument("--random", type=int, metavar="COUNT", help="random boards instead")
    parser.add_argument("--other", help="another build of fewest, to race")
    parser.add_argument("--peer", help="a solver with 6-6-6-6 patterns, to race on three boards")
    parser.add_argument("--scratch", type=Path, help="a folder that keeps the tables between runs")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(given.fewest, given.data, given.scratch or Path(scratch))
        bench.build_tables()
        if given.peer:
            bench.race_peer(given.peer)
        programs = list(filter(None, [given.fewest, given.other]))
        ranked = bench.rows[given.ranks[0] - 1 : given.ranks[1]]
        bench.race(programs, bench.scrambled(given.random) if given.random else ranked)


if __name__ == "__main__":
    main()
