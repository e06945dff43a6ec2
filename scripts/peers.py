#!/usr/bin/env python3
"""Measures packgen beside its peers, and prints the tables of docs/performance.md.

It needs Linux and an idle machine. Missing peers come from apt and crates.io. The `sudoku` crate is
AGPL, so it is built as a program of its own in the user's cache folder, and is never linked.
"""

import argparse
import contextlib
import os
import re
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
PACKGEN = PROJECT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/packgen"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "packgen-peers"
CRATE = CACHE / "target/release/sudoku-peer"
SOLO = "/usr/games/sgt-solo"
ROUNDS = 3
PUZZLES_PER_RUN = 100_000

CRATE_MANIFEST = """
[package]
name = "sudoku-peer"
edition = "2024"

[dependencies.sudoku]
version = "=0.8.0"
features = ["unchecked_indexing"]

[profile.release]
lto = "fat"
codegen-units = 1
"""
# With a count it generates, and without one it solves standard input.
CRATE_MAIN = """
use std::fmt::Write;
use sudoku::{Sudoku, Symmetry};

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let count = std::env::args().nth(1).map_or(0, |count| count.parse().unwrap());
    let solve = |line| Sudoku::from_str_line(line).unwrap().solution().expect("one solution");
    // Its default is a symmetric puzzle, which is half the work.
    let minimal = |_| Sudoku::generate_with_symmetry(Symmetry::None);
    let mut text = String::new();
    for grid in input.lines().map(solve).chain((0..count).map(minimal)) {
        writeln!(text, "{}", grid.to_str_line()).unwrap();
    }
    print!("{text}");
}
"""


@dataclass
class Times:
    """What a command took, in seconds."""

    wall: float
    cpu: float
    # The serial stages' shares of all CPU time.
    ordering: float
    digest: float


@dataclass
class Job:
    """A command that makes or solves `count` puzzles."""

    count: int
    command: str
    stdin: str = os.devnull

    def run(self) -> Times:
        paths = {"packgen": str(PACKGEN), "sudoku-peer": str(CRATE), "sgt-solo": SOLO}
        words = [paths.get(word, word) for word in self.command.split()]
        start = time.perf_counter()
        with open(self.stdin, "rb") as source, open("output", "wb") as sink:
            process = subprocess.Popen(words, stdin=source, stdout=sink)
        threads: dict[str, int] = {}
        while (ended := os.wait4(process.pid, os.WNOHANG))[0] == 0:
            threads |= serial_threads(process.pid)
            time.sleep(0.01)
        wall, (_, status, usage) = time.perf_counter() - start, ended
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise SystemExit(f"error: `{self.command}` exited with {process.returncode}")
        cpu = usage.ru_utime + usage.ru_stime
        return Times(wall, cpu, threads.get("main", 0) / 1e9 / cpu, threads.get("digest", 0) / 1e9 / cpu)


def serial_threads(pid: int) -> dict[str, int]:
    """The nanoseconds of CPU that a process's main and digest threads have had so far."""
    found = {}
    for task in Path(f"/proc/{pid}/task").iterdir():
        # A thread may end at any moment.
        with contextlib.suppress(OSError):
            name = "main" if task.name == str(pid) else (task / "comm").read_text().strip()
            found[name] = int((task / "schedstat").read_text().split()[0])
    return found


def pack(profile: str, count: int, jobs: int = 1) -> Job:
    options = f"--count {count} --jobs {jobs} --out pack.jsonl.zst --force --quiet"
    return Job(count, f"packgen --profile {profile} {options}")


def solo(kind: str, count: int) -> Job:
    return Job(count, f"sgt-solo --generate {count} {kind}#1")


def best_rates(*jobs: Job) -> list[float]:
    """Puzzles per CPU-second. The jobs take turns, so that a slow spell hits all alike."""
    rounds = [[job.count / job.run().cpu for job in jobs] for _ in range(ROUNDS)]
    return [max(rates) for rates in zip(*rounds, strict=True)]


def install() -> None:
    debian = {"qqwing": "qqwing", SOLO: "sgt-puzzles"}
    if missing := [package for program, package in debian.items() if not shutil.which(program)]:
        as_root = [] if os.geteuid() == 0 else ["sudo"]
        subprocess.run([*as_root, "apt-get", "install", "--yes", *missing], check=True)
    (CACHE / "src").mkdir(parents=True, exist_ok=True)
    (CACHE / "Cargo.toml").write_text(CRATE_MANIFEST)
    (CACHE / "src/main.rs").write_text(CRATE_MAIN)
    build = ["cargo", "build", "--release", "--quiet"]
    subprocess.run([*build, "--target-dir", "target"], cwd=CACHE, check=True)
    subprocess.run(build, cwd=PROJECT, check=True)


def print_row(work: str, peer: str, ours: float, theirs: float) -> None:
    print(f"| {work} | {ours:,.0f} | {peer} | {theirs:,.0f} | {ours / theirs:.1f}× |", flush=True)


def compare_solvers(path: Path) -> None:
    puzzles = path.read_text().split()
    puzzles *= max(1, PUZZLES_PER_RUN // len(puzzles))
    Path("puzzles").write_text("\n".join(puzzles) + "\n")
    ours = Job(len(puzzles), "packgen sudoku solve --solver backtrack --json --jobs 1", "puzzles")
    theirs = Job(len(puzzles), "sudoku-peer", "puzzles")
    ours.run()
    solutions = re.findall(r'"solution":"(\d+)"', Path("output").read_text())
    theirs.run()
    if solutions != Path("output").read_text().split():
        raise SystemExit(f"error: the solutions of {path} differ")
    narrow = Job(len(puzzles), f"env PACKGEN_VECTORS=128 {ours.command}", "puzzles")
    wide_rate, narrow_rate, their_rate = best_rates(ours, narrow, theirs)
    print_row(f"Solving {path.stem}", "`sudoku` crate 0.8", wide_rate, their_rate)
    print_row(f"Solving {path.stem}, 128-bit vectors", "`sudoku` crate 0.8", narrow_rate, their_rate)


def compare(puzzle_files: list[Path]) -> None:
    print("| Work | packgen | Peer | Its rate | Ratio |\n|---|--:|---|--:|--:|")
    for path in puzzle_files:
        compare_solvers(path)
    minimal = pack("sudoku_expert --set min_score=1", 3000)
    print_row("Minimal Sudoku, rated too", "`sudoku` crate 0.8", *best_rates(minimal, Job(3000, "sudoku-peer 3000")))
    rows = [
        ("sudoku_easy", 20_000, "sgt-solo trivial", solo("3x3dt", 1500)),
        ("sudoku_medium", 10_000, "sgt-solo basic", solo("3x3db", 1000)),
        ("sudoku_hard", 2000, "sgt-solo intermediate", solo("3x3di", 100)),
        ("sudoku_expert", 1000, "qqwing expert", Job(100, "qqwing --generate 100 --difficulty expert")),
        ("sudoku_x", 20_000, "sgt-solo X, basic", solo("3x3xdb", 1000)),
        ("sudoku_jigsaw", 5000, "sgt-solo jigsaw, basic", solo("9jdb", 80)),
        ("sudoku_killer", 10_000, "sgt-solo killer", solo("3x3ka", 500)),
        ("sudoku_16x16", 3000, "sgt-solo 16×16, basic", solo("4x4db", 50)),
        ("klasse_4", 50_000, "sgt-solo basic, as a yardstick", solo("3x3db", 1000)),
        ("logic_expert", 3000, "sgt-solo basic, as a yardstick", solo("3x3db", 1000)),
    ]
    for profile, count, peer, job in rows:
        print_row(f"`{profile}` pack", peer, *best_rates(pack(profile, count), job))
    alone = {f"`mahjong_{grade}` pack": pack(f"mahjong_{grade}", 3000) for grade in ("classic", "easy", "hard")}
    alone["Deciding shuffled turtles"] = Job(5000, "packgen mahjong survey --layout turtle --count 5000 --jobs 1")
    for work, job in alone.items():
        print(f"| {work} | {best_rates(job)[0]:,.0f} | none in a registry | | |", flush=True)


def scaling() -> None:
    print("\n| Pack | 2 threads | Ordering | Digest | 16 cores | 64 cores |\n|---|--:|--:|--:|--:|--:|")
    for profile, count in (("klasse_4", 200_000), ("sudoku_easy", 100_000), ("mahjong_classic", 20_000)):
        rounds = [[pack(profile, count, jobs).run() for jobs in (1, 2)] for _ in range(ROUNDS)]
        one, two = (min(runs, key=lambda times: times.wall) for runs in zip(*rounds, strict=True))
        serial = max(two.ordering, two.digest)
        amdahl = " | ".join(f"{1 / (serial + (1 - serial) / cores):.0f}×" for cores in (16, 64))
        print(
            f"| `{profile}` | {one.wall / two.wall:.2f}× | {two.ordering:.1%} | {two.digest:.1%} | {amdahl} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", nargs="*", type=Path, help="files of Sudoku to solve, 81 characters a line")
    puzzle_files = [path.resolve() for path in parser.parse_args().puzzles]
    for path in puzzle_files:
        if not path.is_file():
            parser.error(f"there is no file {path}")
    install()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if not puzzle_files:
            pack("sudoku_expert", 2000).run()
            Job(2000, "packgen export pack.jsonl.zst --format sdm --out sudoku_expert.sdm").run()
            puzzle_files = [Path("sudoku_expert.sdm")]
        compare(puzzle_files)
        scaling()


if __name__ == "__main__":
    main()
