#!/usr/bin/env python3
"""Writes the licence notices of all that is linked into a build of packgen.

    scripts/notices.py MANIFEST PACKAGE TARGET OUT_DIR

LICENSE-THIRD-PARTY gets the notices of the crates that PACKAGE uses on the Rust target TARGET. Crates that only
run during the build are left out.
"""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

NOTICE_NAME = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense|ofl)", re.IGNORECASE)
FOLDERS_NOT_LINKED = {"benches", "examples", "fuzz", "test", "tests"}
RULE = "=" * 100
INTRODUCTION = """packgen includes the software below, and Rust's standard library (MIT OR Apache-2.0).
Where a package offers a choice of licences, as zstd does, any one of the listed texts applies."""


@dataclass(frozen=True)
class Crate:
    title: str
    licence: str
    authors: list[str]
    folder: Path


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates(manifest: str, package: str, target: str) -> list[Crate]:
    """The crates from a registry that end up in the package. `cargo metadata` alone would add those of tests."""
    selection = ["--manifest-path", manifest, "--package", package, "--target", target]
    tree = cargo("tree", *selection, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo("metadata", "--manifest-path", manifest, "--filter-platform", target, "--format-version", "1")
    return [
        Crate(
            f"{crate['name']} {crate['version']}",
            crate["license"],
            crate["authors"],
            Path(crate["manifest_path"]).parent,
        )
        for crate in json.loads(metadata)["packages"]
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked
    ]


def notices_of(crate: Crate) -> list[str]:
    """The texts of the crate's licence files, with those of the C code and fonts that it bundles."""
    texts = [
        path.read_text(encoding="utf-8").strip()
        for path in sorted(crate.folder.rglob("*"))
        if path.is_file()
        and NOTICE_NAME.match(path.name)
        and path.suffix != ".rs"
        and FOLDERS_NOT_LINKED.isdisjoint(path.relative_to(crate.folder).parts)
    ]
    authors = ", ".join(crate.authors) or "its authors"
    return texts or [f"The package has no licence file. It is offered by {authors} under {crate.licence}."]


def main() -> None:
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    manifest, package, target, out = sys.argv[1:]
    # Most crates have the same Apache licence, which is printed once.
    users_of_text: dict[str, list[str]] = {}
    for crate in linked_crates(manifest, package, target):
        for text in notices_of(crate):
            users_of_text.setdefault(text, []).append(f"{crate.title} ({crate.licence})")
    sections = [INTRODUCTION]
    for text, users in users_of_text.items():
        sections.append("\n".join([RULE, *users, RULE, "", text]))
    Path(out, "LICENSE-THIRD-PARTY").write_text("\n\n".join(sections) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
