#!/usr/bin/env bash
# Builds a binding into OUT_DIR: the npm package (.tgz), the Python wheel (.whl), or the C header and library.
# Besides cargo and python3 it needs npm for js, and installs the rest under target/tools and bindings/js.
# TARGET names another Rust target for c, such as aarch64-apple-ios. With MANYLINUX=2014, a wheel for Linux
# also runs where glibc is older than on this machine. PYTHON names the Python to use. A wheel also
# holds the command. COMMAND names a binary for that, which MANYLINUX needs to be static; otherwise it is built here.
#
#   scripts/build-bindings.sh js|python|c OUT_DIR
set -euo pipefail

if [ $# != 2 ] || [[ ! $1 =~ ^(js|python|c)$ ]]; then
    echo "usage: scripts/build-bindings.sh js|python|c OUT_DIR" >&2
    exit 2
fi
mkdir -p "$2"
out=$(cd "$2" && pwd)
[ -z "${COMMAND:-}" ] || COMMAND=$(cd "$(dirname "$COMMAND")" && pwd)/$(basename "$COMMAND")
project=$(cd "$(dirname "$0")/.." && pwd)
export CARGO_TARGET_DIR=$project/bindings/target
cd "$project/bindings"
python=${PYTHON:-python3}
# The manifests of the bindings state no version. Each is packed from a copy that gets the version of packgen itself.
version=$("$project/scripts/describe-build.sh" version)
copy=$CARGO_TARGET_DIR/package-$1
rm -rf "$copy"
mkdir -p "$copy"

# Puts the licences of packgen, and of all that is linked into PACKAGE on TARGET, into FOLDER.
add_licences() {
    local package=$1 target=$2 folder=$3
    cp "$project"/LICENSE-* "$folder"
    "$python" "$project/scripts/notices.py" "$project/bindings/Cargo.toml" "$package" "$target" "$folder"
}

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
    mkdir dist
    npx --no -- wasm-opt -Os --strip-debug --output dist/packgen.wasm \
        "$CARGO_TARGET_DIR/wasm32-unknown-unknown/wasm/packgen_wasm.wasm"
    npm run --silent build
    cp -R package.json README.md dist playtest "$copy"
    add_licences packgen-wasm wasm32-unknown-unknown "$copy"
    cd "$copy"
    npm pkg set version="$version"
    npm pack --silent --pack-destination "$out"
}

# Puts the command into the wheel's scripts, and the licences of what only it links beside the others.
add_command() {
    local host program=packgen
    host=$(rustc --print host-tuple)
    [[ $host != *windows* ]] || program=packgen.exe
    if [ -z "${COMMAND:-}" ]; then
        if [ -n "${MANYLINUX:-}" ]; then
            echo "error: with MANYLINUX, COMMAND must name a static binary; scripts/package-release.sh makes one" >&2
            exit 2
        fi
        (cd "$project" && CARGO_TARGET_DIR=$project/target cargo build --locked --release)
    fi
    mkdir -p "$copy/data/scripts" "$copy/command"
    cp "${COMMAND:-$project/target/release/$program}" "$copy/data/scripts/$program"
    "$python" "$project/scripts/notices.py" "$project/Cargo.toml" packgen "$host" "$copy/command"
    mv "$copy/command/LICENSE-THIRD-PARTY" "$copy/LICENSE-THIRD-PARTY-COMMAND"
}

build_python() {
    local tools=$project/target/tools/maturin packages=(maturin==1.16.0) options=()
    if [ -n "${MANYLINUX:-}" ]; then
        # Zig can link against any version of glibc.
        packages+=("maturin[zig]")
        options=(--zig --compatibility "manylinux$MANYLINUX")
    fi
    [ -d "$tools" ] || "$python" -m venv "$tools"
    # A virtual environment has its programs in Scripts on Windows, and in bin elsewhere.
    export PATH=$tools/bin:$tools/Scripts:$PATH
    pip install --quiet --disable-pip-version-check "${packages[@]}"
    cp -R python/README.md python/packgen "$copy"
    add_licences packgen-python "$(rustc --print host-tuple)" "$copy"
    add_command
    awk -v version="$version" '
        /^dynamic =/ { $0 = "version = \"" version "\"" }
        { print }
        /^\[tool.maturin\]/ { print "manifest-path = \"../../python/Cargo.toml\"" }
    ' python/pyproject.toml >"$copy/pyproject.toml"
    cd "$copy"
    maturin build --locked --release --out "$out" ${options[@]+"${options[@]}"}
}

build_c() {
    local target=${TARGET:-$(rustc --print host-tuple)} built=$CARGO_TARGET_DIR/${TARGET:-}/release
    cargo build --locked --release --package packgen-c ${TARGET:+--target "$TARGET"}
    cp c/include/* "$out"
    case $target in
        *-msvc) cp "$built/packgen_c.lib" "$out/packgen.lib" ;;
        *) cp "$built/libpackgen_c.a" "$out/libpackgen.a" ;;
    esac
    add_licences packgen-c "$target" "$out"
}

"build_$1"
