"""Packs for a loader to read or refuse, and the verdict on what it made of them.

    cases.py write PACKGEN PACK...    fills cases/, and lists each case's stem in cases.txt
    cases.py judge NAME < ANSWERS

A loader answers each stem with a line of JSON: null if it refuses, and otherwise `levels`, with
`boards` and `pools` if it lays them out, and `full` if it makes full levels.
"""

import json
import random
import subprocess
import sys
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

import zstandard

FLIPS = 60
CUTS = 10
SEAL = b',"seal":"'


def flipped_and_cut(data: bytes, dice: random.Random) -> Iterator[bytes]:
    for _ in range(FLIPS):
        at = dice.randrange(len(data))
        yield data[:at] + bytes([data[at] ^ 1 << dice.randrange(8)]) + data[at + 1 :]
    for length in (0, len(data) - 1, *dice.sample(range(len(data)), CUTS)):
        yield data[:length]


def sealed(lines: list[bytes], digest: str | None = None) -> bytes:
    """The lines as a pack with a true seal, and with a true digest unless one is given."""
    body = b"".join(lines[:-1])
    closing = json.loads(lines[-1]) | {"sha256": digest or sha256(body).hexdigest()}
    del closing["seal"]
    start = body + json.dumps(closing, separators=(",", ":")).encode()[:-1]
    return start + SEAL + sha256(start).hexdigest().encode() + b'"}\n'


def wrong_contents(content: bytes, dice: random.Random) -> Iterator[bytes]:
    """What zstd's checksum cannot notice, since it is compressed afterwards."""
    yield from flipped_and_cut(content, dice)
    header, *levels, closing = lines = content.splitlines(keepends=True)
    assert sealed(lines) == content
    yield b"".join([header, *levels])
    yield b"".join([header, *levels[1:], closing])
    yield b"".join([header, *levels, closing.replace(b'"candidates":', b'"candidates":1', 1)])
    yield content + levels[0]
    yield sealed(lines, digest="0" * 64)
    for member in ({"version": 4}, {"shard": {"index": 1, "of": 2}}):
        yield sealed([json.dumps(json.loads(header) | member).encode() + b"\n", *levels, closing])


def write(packgen: str, packs: list[str]) -> None:
    Path("cases").mkdir()
    stems: list[str] = []

    def add(name: str, frame: bytes, content: bytes | None, size: int) -> None:
        stems.append(stem := f"cases/{len(stems)}-{name}")
        Path(f"{stem}.jsonl.zst").write_bytes(frame)
        Path(f"{stem}.manifest.json").write_text(json.dumps({"contentBytes": size}))
        if content is not None:
            Path(f"{stem}.jsonl").write_bytes(content)

    dice = random.Random(1)
    for pack in packs:
        with zstandard.open(pack) as file:
            content: bytes = file.read()
        frame = Path(pack).read_bytes()
        add("whole", frame, content, len(content))
        subprocess.run([packgen, "export", pack, "--format", "json", "--out", f"{stems[-1]}.json"], check=True)
        for other in flipped_and_cut(frame, dice):
            add("frame", other, None, len(content))
        for other in wrong_contents(content, dice):
            add("content", zstandard.compress(other), other, len(other))
    Path("cases.txt").write_text("".join(f"{stem}\n" for stem in stems))


def board(level: Any) -> Any:
    """A full level's tiles, or what stands or belongs in each cell of a crossword."""
    if "tiles" in level:
        return level["tiles"]
    blanks = level["solution"] + level.get("operatorSolution", [])
    hidden = {str(blank["position"]): blank.get("value", blank.get("operatorSymbol")) for blank in blanks}
    return [[cell.get("fixedValue"), hidden.get(str(cell["position"]))] for cell in level["cells"]]


def is_part_of(part: Any, whole: Any) -> bool:
    """Whether all that `part` has is as in `whole`. UUIDs may differ."""
    if isinstance(part, dict):
        return all(is_part_of(value, whole.get(key)) for key, value in part.items() if key != "id" or len(value) != 36)
    if isinstance(part, list):
        return len(part) == len(whole) and all(map(is_part_of, part, whole))
    return bool(part == whole)


def judge(name: str) -> None:
    stems = Path("cases.txt").read_text().split()
    whole, read, refused = None, 0, 0
    for stem, answer in zip(stems, map(json.loads, sys.stdin), strict=True):
        if stem.endswith("whole"):
            whole, full = answer, json.loads(Path(f"{stem}.json").read_text())
            assert answer, f"{name} refused {stem}"
            for level, exported in zip(answer["levels"], full, strict=True):
                assert all(level[key] == exported[key] for key in ("id", "number", "score")), f"{name} misread {stem}"
            if "boards" in answer:
                assert answer["boards"] == [board(level) for level in full], f"{name} laid {stem} out wrongly"
            if "pools" in answer:
                assert answer["pools"] == [level["numberPool"] for level in full], f"{name} has other tiles for {stem}"
            assert is_part_of(answer.get("full", full), full), f"{name} has other full levels for {stem}"
            read += 1
        elif answer is None:
            refused += 1
        else:
            # Some bits of a frame, such as its checksum's, leave the content as it is.
            assert stem.endswith("frame") and answer == whole, f"{name} took {stem}"
    print(f"{name} read {read} packs, refused {refused} damaged ones, and misread none")


if __name__ == "__main__":
    if sys.argv[1] == "write":
        write(sys.argv[2], sys.argv[3:])
    else:
        judge(sys.argv[2])
