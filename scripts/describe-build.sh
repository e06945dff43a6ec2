#!/usr/bin/env bash
# Prints a fact that several scripts must agree on: packgen's version or the oldest Rust that builds it, both from
# Cargo.toml, or the name that this system has in the files of a release, such as linux-x86_64.
#
#   scripts/describe-build.sh version|rust|system
set -euo pipefail

manifest_value() { sed -n "s/^$1 = \"\(.*\)\"\$/\1/p" "$(dirname "$0")/../Cargo.toml"; }

case ${1:-} in
    version) manifest_value version ;;
    rust) manifest_value rust-version ;;
    system)
        case $(uname -s) in
            Darwin) system=macos ;;
            MINGW* | MSYS* | CYGWIN*) system=windows ;;
            *) system=$(uname -s | tr '[:upper:]' '[:lower:]') ;;
        esac
        echo "$system-$(uname -m | sed 's/^arm64$/aarch64/')"
        ;;
    *)
        echo "usage: scripts/describe-build.sh version|rust|system" >&2
        exit 2
        ;;
esac
