#!/usr/bin/env bash
# Prints the folder of a stable cargo that builds for WebAssembly. micromamba installs it under
# target/tools; without micromamba, rustup does.
#
#   PATH=$(scripts/wasm-toolchain.sh):$PATH cargo build --no-default-features --target wasm32-unknown-unknown
set -euo pipefail

target=wasm32-unknown-unknown
version=1.96.0
own=$(cd "$(dirname "$0")/.." && pwd)/target/tools/wasm

if [ -d "$own/lib/rustlib/$target" ]; then
    echo "$own/bin"
elif command -v micromamba >/dev/null; then
    host=$(rustc --print host-tuple)
    rm -rf "$own"
    micromamba create --yes --quiet --prefix "$own" -c conda-forge --no-deps \
        "rust=$version" "rust-std-$host=$version" "rust-std-$target=$version" >&2
    echo "$own/bin"
elif command -v rustup >/dev/null; then
    rustup toolchain install $version --profile minimal --target $target >&2
    dirname "$(rustup which --toolchain $version cargo)"
else
    echo "error: neither micromamba nor rustup is here to install Rust $version for $target" >&2
    exit 1
fi
