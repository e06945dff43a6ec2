#!/usr/bin/env python3
"""Fits the weights of a Sudoku's effort to players' times. docs/sudoku-effort.md has the model.

    scripts/fit-sudoku.py TIMES.tsv [--packgen PATH]

TIMES.tsv has a header and the columns `puzzle`, `players` and `seconds`, the mean of their times.
The terms of each puzzle come from packgen itself. The weights go into src/families/sudoku/effort.rs.
"""

import argparse
import csv
import math
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

WEIGHTS = ["PER_EMPTY_CELL", "PER_SCAN", "PER_LINE_SEARCH", "PER_STALL", "PER_STEP_SCORE"]
FOLDS = 10


@dataclass(frozen=True)
class Puzzle:
    terms: list[float]
    score: float
    players: int
    seconds: float


def measure(times: Path, packgen: str) -> list[Puzzle]:
    with times.open(newline="", encoding="utf-8") as file:
        played = {row["puzzle"].replace(".", "0"): row for row in csv.DictReader(file, delimiter="\t")}
    with tempfile.TemporaryDirectory() as folder:

        def run(*words: str) -> list[str]:
            return subprocess.check_output([packgen, *words], text=True).splitlines()

        pack, rejects = f"{folder}/played.jsonl.zst", f"{folder}/rejects.csv"
        run("import", str(times), "--family", "sudoku", "--out", pack, "--rejects", rejects)
        grids = run("export", pack, "--format", "sdm")
        levels = csv.DictReader(run("export", pack, "--format", "csv"))
    print(f"{len(grids)} of {len(played)} puzzles are sound and no isomorph of another")
    return [
        Puzzle(
            [grid.count("0"), *(float(level[key]) for key in ("scans", "line_searches", "stalls", "step_scores"))],
            float(level["score"]),
            int(played[grid]["players"]),
            float(played[grid]["seconds"]),
        )
        for grid, level in zip(grids, levels, strict=True)
    ]


def predict(weights: list[float], puzzle: Puzzle) -> float:
    return sum(weight * term for weight, term in zip(weights, puzzle.terms, strict=True))


def solve(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. Normal equations need no pivoting."""
    for at in range(len(rows)):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[value - row[at] * by for value, by in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[-1] for row in rows]


def fit(puzzles: list[Puzzle]) -> list[float]:
    """Least squares of the log times by Gauss-Newton, with each puzzle weighted by its players."""
    weights = [1.0] * len(WEIGHTS)
    for _ in range(8):
        normal = [[0.0] * (len(weights) + 1) for _ in weights]
        for puzzle in puzzles:
            predicted = predict(weights, puzzle)
            slopes = [term / predicted for term in puzzle.terms]
            for row, slope in zip(normal, slopes, strict=True):
                for at, value in enumerate([*slopes, 1 + math.log(puzzle.seconds / predicted)]):
                    row[at] += puzzle.players * slope * value
        weights = solve(normal)
    return weights


def ranks(values: list[float]) -> list[float]:
    places: dict[float, list[int]] = {}
    for place, value in enumerate(sorted(values)):
        places.setdefault(value, []).append(place)
    means = {value: statistics.fmean(tied) for value, tied in places.items()}
    return [means[value] for value in values]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("times", type=Path)
    parser.add_argument("--packgen", default="packgen")
    args = parser.parse_args()
    puzzles = measure(args.times, args.packgen)
    for name, weight in zip(WEIGHTS, fit(puzzles), strict=True):
        print(f"const {name}: u64 = {round(1000 * weight)};")

    without = [fit([puzzle for at, puzzle in enumerate(puzzles) if at % FOLDS != fold]) for fold in range(FOLDS)]
    predicted = [predict(without[at % FOLDS], puzzle) for at, puzzle in enumerate(puzzles)]
    seconds = [puzzle.seconds for puzzle in puzzles]
    for name, values in (("effort, cross-validated", predicted), ("score", [puzzle.score for puzzle in puzzles])):
        print(f"rank correlation of {name}: {statistics.correlation(ranks(values), ranks(seconds)):.3f}")
    misses = [abs(guess / real - 1) for guess, real in zip(predicted, seconds, strict=True)]
    print(f"median miss, cross-validated: {statistics.median(misses):.0%}")


if __name__ == "__main__":
    main()
