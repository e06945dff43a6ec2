#!/usr/bin/env bash
# Builds, lints and tests the bindings: on every built-in profile, each must give the levels and hints
# of PACKGEN. On Debian it installs what it needs, into target/tools or with apt.
#
#   scripts/check-bindings.sh PACKGEN [rust|c|python|js...]
set -euo pipefail

PACKGEN=$(realpath "${1:?usage: scripts/check-bindings.sh PACKGEN [rust|c|python|js...]}")
shift
[ $# -gt 0 ] || set -- rust c python js
project=$(cd "$(dirname "$0")/.." && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
version=$("$PACKGEN" --version | cut -d ' ' -f 2)
export PACKGEN EXPECTED=$folder/expected CARGO_TARGET_DIR=$project/bindings/target

check_rust() {
    cargo fmt --check
    cargo clippy --locked --all-targets -- -D warnings
    cargo test --locked --release --package packgen-bridge --lib
}

check_c() {
    "$project/scripts/install-tools.sh" valgrind:valgrind
    "$project/scripts/build-bindings.sh" c "$folder"
    local strict=(-Wall -Wextra -Wpedantic -Wconversion -Werror) source name
    c++ "${strict[@]}" -x c++ -fsyntax-only "$folder/packgen.h"
    for source in c/examples/play.c c/tests/calls.c; do
        cc -std=c11 "${strict[@]}" -fanalyzer "$source" -I "$folder" "$folder/libpackgen.a" -lm -o "$folder/$(basename "$source" .c)"
    done
    # The header declares all that the library exports, and the test calls all of it.
    for source in c/include/packgen.h c/tests/calls.c; do
        diff <(grep -o 'packgen_[a-z0-9_]*(' c/src/lib.rs | sort -u) <(grep -o 'packgen_[a-z0-9_]*(' "$source" | sort -u)
    done
    while read -r name; do
        "$folder/play" "{\"profile\":\"$name\",\"seed\":\"bindings\"}" | cmp - "$EXPECTED/$name.hints.jsonl"
    done <"$EXPECTED/profiles"
    local leak_checker=(valgrind --quiet --error-exitcode=9 --leak-check=full)
    "${leak_checker[@]}" "$folder/calls" <"$EXPECTED/sudoku_easy.jsonl.zst"
    for source in "$project"/packs/samples/*.jsonl.zst; do
        "${leak_checker[@]}" "$folder/play" "$source" 1 >/dev/null
    done
}

check_python() {
    COMMAND=$PACKGEN "$project/scripts/build-bindings.sh" python "$folder"
    local tools=$project/target/tools/python
    [ -d "$tools" ] || python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0
    "$tools/bin/pip" install --quiet --disable-pip-version-check --target "$folder/site" "$folder/packgen-$version"-*-abi3-*.whl
    grep -q "^ruzstd " "$folder"/site/packgen-*.dist-info/licenses/LICENSE-THIRD-PARTY
    [ "$("$folder/site/bin/packgen" --version)" = "packgen $version" ]
    "$tools/bin/ruff" check --no-cache python expected.py
    "$tools/bin/ruff" format --no-cache --check python expected.py
    "$tools/bin/mypy" --strict --cache-dir "$folder/mypy" python/packgen python/tests expected.py
    cd "$folder/site"
    "$tools/bin/python" -m mypy.stubtest packgen._native
    "$tools/bin/python" -B -m unittest discover --start-directory "$project/bindings/python/tests"
}

check_js() {
    "$project/scripts/install-tools.sh" npm:npm chromium:chromium
    "$project/scripts/build-bindings.sh" js "$folder"
    cd js
    npm run --silent lint
    # The tests run in a project of their own, so that they see only what the archive holds.
    rm -rf build
    npx --no -- esbuild test/*.ts --format=esm --log-level=warning --outdir=build
    echo '{ "type": "module" }' >build/package.json
    npm install --silent --no-save --prefix build "$folder/packgen-$version.tgz"
    grep -q "^ruzstd " build/node_modules/packgen/LICENSE-THIRD-PARTY
    node --test --test-reporter=spec --test-concurrency=1 build/*.test.js
}

python3 "$project/bindings/expected.py" "$PACKGEN" "$EXPECTED"
for part; do
    printf '\n== bindings: %s\n' "$part"
    (
        # Full optimisation takes longer than all the native tests do. The npm module is checked as it ships.
        [ "$part" = js ] || export CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off
        cd "$project/bindings"
        "check_$part"
    )
done
