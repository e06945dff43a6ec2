#!/usr/bin/env python3
"""Fits the effort of the single-digit facts, and prints src/families/crossword/effort/tables.rs.

    scripts/fit-facts.py fact-times.tsv > src/families/crossword/effort/tables.rs

The file has tabs between the columns `group`, `task` (such as `7 x 8`), `log_time` and `error_rate`.
Times compare only within a group, and the error rates only test the fit. The coefficients and the agreement
go to standard error; docs/crossword-score.md explains the model.
"""

import csv
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from math import exp, log
from pathlib import Path
from statistics import correlation


@dataclass(frozen=True)
class Timing:
    group: str
    is_product: bool
    parts: tuple[int, int]  # the smaller and the larger summand or factor
    log_time: float
    error_rate: float


@dataclass(frozen=True)
class Model:
    name: str
    is_product: bool
    features: Callable[[int, int], dict[str, float]]
    lowest_digit: int  # a lower one leaves nothing to work out
    easiest: int  # hundredths of a point for the easiest fact
    span: float  # the hardest fact over the easiest


def sum_features(small: int, large: int) -> dict[str, float]:
    is_tie = small == large
    return {
        "counting on": 0 if is_tie else log(1 + small),
        "passing the ten": small + large > 10 and not is_tie,
        "size": log(small + large),
    }


def product_features(small: int, large: int) -> dict[str, float]:
    # The data have no tie among the products, so its half is assumed.
    return {"size": log(small) * log(large) * (0.5 if small == large else 1), "five": 5 in (small, large)}


MODELS = (Model("SUMS", False, sum_features, 1, 24, 3.5), Model("PRODUCTS", True, product_features, 2, 75, 2.5))


def read(path: Path) -> list[Timing]:
    timings = []
    for row in csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(), delimiter="\t"):
        first, sign, second = row["task"].split()
        left, right = int(first), int(second)
        part = {"+": left, "x": left, "-": left - right, "/": left // right}[sign]
        parts = (min(part, right), max(part, right))
        timings.append(Timing(row["group"], sign in "x/", parts, float(row["log_time"]), float(row["error_rate"])))
    return timings


def least_squares(rows: list[list[float]], targets: list[float]) -> list[float]:
    """Solves the normal equations by Gauss-Jordan elimination."""
    size = len(rows[0])
    extended = [[*row, target] for row, target in zip(rows, targets, strict=True)]
    matrix = [[sum(row[i] * row[j] for row in extended) for j in range(size + 1)] for i in range(size)]
    for i in range(size):
        pivot = [value / matrix[i][i] for value in matrix[i]]
        matrix = [[value - row[i] * by for value, by in zip(row, pivot, strict=True)] for row in matrix]
        matrix[i] = pivot
    return [row[-1] for row in matrix]


def fit(model: Model, timings: list[Timing]) -> dict[str, float]:
    """A weight for each feature. Each group has an intercept of its own, which is dropped."""
    groups = sorted({timing.group for timing in timings})
    rows = [[*model.features(*t.parts).values(), *(float(t.group == group) for group in groups)] for t in timings]
    return dict(zip(model.features(2, 3), least_squares(rows, [t.log_time for t in timings]), strict=False))


def predict(model: Model, weights: dict[str, float], parts: tuple[int, int]) -> float:
    return sum(weights[name] * value for name, value in model.features(*parts).items())


def rank_correlation(one: list[float], other: list[float]) -> float:
    def ranks(values: list[float]) -> list[float]:
        ordered = sorted(values)
        return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]

    return correlation(ranks(one), ranks(other))


def held_out_agreement(model: Model, timings: list[Timing], group: str) -> tuple[float, float]:
    """With times and with errors. Each fact is predicted by a fit that saw it in no group, order or inverse."""
    tested = [timing for timing in timings if timing.group == group]
    predicted = [predict(model, fit(model, [o for o in timings if o.parts != t.parts]), t.parts) for t in tested]
    times, errors = [t.log_time for t in tested], [t.error_rate for t in tested]
    return rank_correlation(predicted, times), rank_correlation(predicted, errors)


def table(model: Model, weights: dict[str, float]) -> list[list[int]]:
    """Turns log times into points. The data give the order of the facts, and the model gives their span."""
    digits = range(model.lowest_digit, 10)
    times = {(a, b): predict(model, weights, (min(a, b), max(a, b))) for a in digits for b in digits}
    quickest, slowest = times[digits[0], digits[0]], max(times.values())
    shares = {parts: max(0, time - quickest) / (slowest - quickest) for parts, time in times.items()}
    points = {parts: round(model.easiest * exp(log(model.span) * share)) for parts, share in shares.items()}
    return [[points.get((a, b), 0) for b in range(10)] for a in range(10)]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    everything = read(Path(sys.argv[1]))
    print("//! Hundredths of a point for each pair of digits. `scripts/fit-facts.py` writes this file.")
    for model in MODELS:
        timings = [timing for timing in everything if timing.is_product == model.is_product]
        weights = fit(model, timings)
        print(model.name, ", ".join(f"{name} {weight:.3f}" for name, weight in weights.items()), file=sys.stderr)
        for group in sorted({timing.group for timing in timings}):
            times, errors = held_out_agreement(model, timings, group)
            print(f"  {group}: {times:.2f} with times and {errors:.2f} with errors, on held-out facts", file=sys.stderr)
        print(f"\n#[rustfmt::skip]\npub(super) const {model.name}: [[u8; 10]; 10] = [")
        for row in table(model, weights):
            print("    [" + ", ".join(f"{points:3}" for points in row) + "],")
        print("];")


if __name__ == "__main__":
    main()
