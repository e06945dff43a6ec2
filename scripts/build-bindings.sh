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
    # The messages of panics name source files, and should not give away the folders of this machine.
    local folders="'--remap-path-prefix=$project=packgen', '--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo'"
    PATH=$toolchain:$PATH cargo build --locked --package packgen-wasm --profile wasm --target wasm32-unknown-unknown \
        --config "target.wasm32-unknown-unknown.rustflags = [$folders]"
    cd js
    [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --loglevel error
    rm -rf dist
    npm run --silent build
    npx --no -- wasm-opt -Os --strip-debug --output dist/packgen.wasm \
        "$CARGO_TARGET_DIR/wasm32-unknown-unknown/wasm/packgen_wasm.wasm"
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
