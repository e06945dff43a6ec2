#!/usr/bin/env bash
# Builds a binding into OUT_DIR: the npm package (.tgz), the Python wheel (.whl), or the C header and
# library (.h, .a). Besides cargo it needs npm for js and python3 for python, and installs the rest
# under target/tools and bindings/js. TARGET names another Rust target for c, such as aarch64-apple-ios.
#
#   scripts/build-bindings.sh js|python|c OUT_DIR
set -euo pipefail

if [ $# != 2 ] || [[ ! $1 =~ ^(js|python|c)$ ]]; then
    echo "usage: scripts/build-bindings.sh js|python|c OUT_DIR" >&2
    exit 2
fi
mkdir -p "$2"
out=$(cd "$2" && pwd)
project=$(cd "$(dirname "$0")/.." && pwd)
export CARGO_TARGET_DIR=$project/bindings/target
cd "$project/bindings"

build_js() {
    local toolchain
    toolchain=$("$project/scripts/wasm-toolchain.sh")
    # The standard library is built to be small too. Further flags are in .cargo/config.toml.
    PATH=$toolchain:$PATH RUSTC_BOOTSTRAP=1 cargo build --locked --package packgen-wasm --profile wasm \
        --target wasm32-unknown-unknown -Zbuild-std=std,panic_abort -Zbuild-std-features=optimize_for_size
    cd js
    [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --loglevel error
    rm -rf dist
    npm run --silent build
    local modules=$CARGO_TARGET_DIR/wasm32-unknown-unknown/wasm
    npx esbuild tools/rank-functions.ts --format=esm --log-level=warning --outfile="$modules/rank.mjs"
    node "$modules/rank.mjs" <"$modules/packgen_wasm.wasm" >"$modules/ranked.wasm"
    # A function that is inlined into its only caller no longer stands beside its like, and compresses worse.
    npx wasm-opt -Oz --one-caller-inline-max-function-size=0 --reorder-functions-by-name \
        --strip-{debug,producers,target-features} "$modules/ranked.wasm" --output dist/packgen.wasm
    cp "$project"/LICENSE-* .
    npm pack --silent --pack-destination "$out"
}

build_python() {
    local tools=$project/target/tools/maturin
    if [ ! -x "$tools/bin/maturin" ]; then
        python3 -m venv "$tools"
        "$tools/bin/pip" install --quiet --disable-pip-version-check maturin==1.16.0
    fi
    cd python
    cp "$project"/LICENSE-* .
    PATH=$tools/bin:$PATH maturin build --locked --release --out "$out"
}

build_c() {
    cargo build --locked --release --package packgen-c ${TARGET:+--target "$TARGET"}
    cp c/include/* "$out"
    cp "$CARGO_TARGET_DIR/${TARGET:-}/release/libpackgen_c.a" "$out/libpackgen.a"
}

"build_$1"
