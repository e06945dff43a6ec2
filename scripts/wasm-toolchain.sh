#!/usr/bin/env bash
# Prints the folder of a cargo that builds for WebAssembly: the one on PATH if it has the target.
# Otherwise micromamba installs one under target/tools, or, without micromamba, rustup adds the target.
#
#   PATH=$(scripts/wasm-toolchain.sh):$PATH cargo build --no-default-features --target wasm32-unknown-unknown
set -euo pipefail

target=wasm32-unknown-unknown
version=1.96.0
own=$(cd "$(dirname "$0")/.." && pwd)/target/tools/wasm

has_target() { [ -d "$("$1" --print target-libdir --target $target 2>/dev/null)" ]; }

if has_target rustc; then
    dirname "$(command -v cargo)"
elif has_target "$own/bin/rustc"; then
    echo "$own/bin"
elif command -v micromamba >/dev/null; then
    host=$(rustc --print host-tuple)
    micromamba create --yes --quiet --prefix "$own" -c conda-forge --no-deps \
        "rust=$version" "rust-std-$host=$version" "rust-std-$target=$version" >&2
    echo "$own/bin"
elif command -v rustup >/dev/null; then
    rustup target add $target >&2
    dirname "$(command -v cargo)"
else
    echo "error: rustc lacks the target $target, and neither micromamba nor rustup is here to install it" >&2
    exit 1
fi
