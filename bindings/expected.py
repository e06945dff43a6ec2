"""Fills a folder with what the command makes, for the tests of each binding to compare with.

expected.py PACKGEN FOLDER
"""

import json
import subprocess
import sys
from pathlib import Path

COMMAND, FOLDER = sys.argv[1], Path(sys.argv[2])


def packgen(*words: str, given: str = "") -> bytes:
    done = subprocess.run([COMMAND, *words], cwd=FOLDER, input=given.encode(), capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"packgen {' '.join(words)}: {done.stderr.decode()}")
    return done.stdout


def make(name: str, profile: str, *words: str, count: int = 5) -> None:
    packgen("--profile", profile, "--count", str(count), "--seed", "bindings", "--out", f"{name}.jsonl.zst", *words)
    packgen("export", f"{name}.jsonl.zst", "--format", "jsonl", "--out", f"{name}.jsonl")


def follow_hints(name: str) -> None:
    """Every hint from the opening of level 1 to its end, and the first one in German."""
    ask = ("hint", f"{name}.jsonl.zst", "1", "--json")
    (FOLDER / f"{name}.de.json").write_bytes(packgen(*ask, "--language", "de"))
    hints, moves = [packgen(*ask)], []
    while move := json.loads(hints[-1]).get("move"):
        moves.append(move)
        hints.append(packgen(*ask, "--moves", "-", given=json.dumps(moves)))
    (FOLDER / f"{name}.hints.jsonl").write_bytes(b"".join(hints))


def main() -> None:
    FOLDER.mkdir()
    names = [line.split()[0] for line in packgen("profiles").decode().splitlines()]
    (FOLDER / "profiles").write_text("".join(f"{name}\n" for name in names))
    for name in names:
        make(name, name)
        follow_hints(name)
    (FOLDER / "band.toml").write_bytes(packgen("profiles", "sudoku_hard"))
    make("band", "band.toml", "--min-score", "2.8", "--set", "minimal=true")
    make("many", "klasse_1", count=30)


if __name__ == "__main__":
    main()
