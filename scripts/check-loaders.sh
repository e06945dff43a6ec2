#!/usr/bin/env bash
# Runs the plain loaders in docs/loading.md on the sample packs and the frozen ones, whole and damaged.
# It needs python3 with zstandard, ruff and mypy, npm, and godot3-server. The loaders godot4 and swift
# run only when named, as scripts/check-engines.sh does.
#
#   scripts/check-loaders.sh PACKGEN [LOADER...]
set -euo pipefail

packgen=$(realpath "${1:?usage: scripts/check-loaders.sh PACKGEN [LOADER...]}")
shift
[ $# -gt 0 ] || set -- python javascript godot3
project=$(cd "$(dirname "$0")/.." && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# The first block of code under a heading of the part "Plain loaders".
code_under() {
    awk -v heading="### $1" '
        $0 == "## Plain loaders" { plain = 1 }
        plain && $0 == heading { found = 1 }
        found && /^```/ { if (inside++) exit; next }
        inside' "$project/docs/loading.md"
}

# Each of these prints an answer per case, as scripts/loaders/cases.py describes.
answer_python() {
    code_under Python >loader.py
    ruff check --quiet loader.py >&2
    mypy --strict --no-error-summary loader.py >&2
    python3 - <<'END'
import json
from loader import crossword_cells, crossword_pool, load_pack

for stem in open("cases.txt").read().split():
    try:
        header, levels = load_pack(f"{stem}.jsonl.zst")
    except ValueError:
        print("null")
        continue
    answer = {"header": header, "levels": levels}
    if "grid" in levels[0]:
        cells = [[cell for row in crossword_cells(level) for cell in row] for level in levels]
        answer["boards"] = [[[n, None] if kind == "#" else [None, n] for kind, n in board] for board in cells]
        answer["pools"] = [crossword_pool(level) for level in levels]
    print(json.dumps(answer))
END
}

answer_javascript() {
    code_under JavaScript >loader.mjs
    npm install --silent --prefix . fzstd@0.1 >&2
    node --input-type=module <<'END'
import { readFileSync } from "node:fs";
import { loadPack, mahjongTiles } from "./loader.mjs";

for (const [at, stem] of readFileSync("cases.txt", "utf8").trim().split("\n").entries()) {
  const bytes = readFileSync(`${stem}.jsonl.zst`);
  const [fetched, read] = [await new Response(bytes).arrayBuffer(), bytes];
  const pack = await loadPack(at % 2 ? read : fetched).catch(() => null);
  if (pack?.levels[0].faces) pack.boards = pack.levels.map((level) => mahjongTiles(pack.header, level));
  console.log(JSON.stringify(pack));
}
END
}

# A script error leaves Godot running, and not every error shows in its exit code.
run_godot() {
    touch project.godot
    HOME=$folder timeout 120 "$@" --script loader.gd 2>godot.log | sed -n 's/^answer //p'
    if grep -A2 "SCRIPT ERROR" godot.log >&2; then return 1; fi
}

answer_godot3() {
    cat >loader.gd <<END
extends SceneTree
$(code_under "Godot 3")
func _init():
	for stem in read_bytes("res://cases.txt").get_string_from_utf8().split("\n", false):
		var pack := load_pack("res://" + stem)
		print("answer ", "null" if pack.has("error") else to_json(pack))
	quit()
END
    run_godot godot3-server
}

answer_godot4() {
    cat >loader.gd <<END
extends SceneTree
$(code_under "Godot 4")
func _init():
	for stem in FileAccess.get_file_as_string("res://cases.txt").split("\n", false):
		var pack := load_pack("res://" + stem)
		print("answer ", "null" if pack.has("error") else JSON.stringify(pack))
	quit()
END
    run_godot godot --headless
}

answer_swift() {
    # Only Apple's platforms have CryptoKit, so OpenSSL stands in for the one function.
    cat >main.swift <<END
$(code_under Swift | grep -v '^import CryptoKit$')
enum SHA256 {
    typealias Function = @convention(c) (UnsafePointer<UInt8>, Int, UnsafeMutablePointer<UInt8>) -> Void
    static func hash(data: Data) -> [UInt8] {
        var digest = [UInt8](repeating: 0, count: 32)
        unsafeBitCast(dlsym(dlopen("libcrypto.so.3", RTLD_NOW), "SHA256"), to: Function.self)([UInt8](data), data.count, &digest)
        return digest
    }
}
struct AnyLevel: Codable { let number: Int, id: String, score: Double }
struct Answer<Record: Encodable>: Encodable { let levels: [Record], full: [Level]? }
func answer(crosswords data: Data) throws -> Data {
    let records = try loadPack(of: Crossword.self, from: data)
    let profiles = try Profiles.of(pack: data)
    return try JSONEncoder().encode(Answer(levels: records, full: records.map { makeLevel(from: \$0, profiles: profiles) }))
}
func answer(others data: Data) throws -> Data {
    try JSONEncoder().encode(Answer(levels: loadPack(of: AnyLevel.self, from: data), full: nil))
}
for stem in try String(contentsOfFile: "cases.txt", encoding: .utf8).split(separator: "\n") {
    let data = FileManager.default.contents(atPath: stem + ".jsonl") ?? Data()
    let isCrossword = data.range(of: Data(#""family":"crossword""#.utf8)) != nil
    let json = try? isCrossword ? answer(crosswords: data) : answer(others: data)
    print(json.map { String(decoding: \$0, as: UTF8.self) } ?? "null")
}
END
    swiftc main.swift -o loader >&2
    "${SWIFT_RUNNER:-env}" ./loader
}

cases=$project/scripts/loaders/cases.py
mapfile -t packs < <(find "$project"/{packs/samples,tests/frozen} -name '*.jsonl.zst' -not -name '*shard*' | sort)
python3 "$cases" write "$packgen" "${packs[@]}"
for loader; do
    "answer_$loader" >answers.jsonl
    python3 "$cases" judge "$loader" <answers.jsonl
done
