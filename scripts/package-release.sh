#!/usr/bin/env bash
# Builds the files that a release has for this system into OUT_DIR. `command` makes packgen-SYSTEM.tar.gz, whose
# binary needs no library that the system may lack. `library` makes libpackgen-SYSTEM.tar.gz, the C library.
# On Linux, `command` needs Rust's musl target.
#
#   scripts/package-release.sh command|library OUT_DIR
set -euo pipefail

if [ $# != 2 ] || [[ ! $1 =~ ^(command|library)$ ]]; then
    echo "usage: scripts/package-release.sh command|library OUT_DIR" >&2
    exit 2
fi
mkdir -p "$2"
out=$(cd "$2" && pwd)
cd "$(dirname "$0")/.."
system=$(scripts/describe-build.sh system)
content=$(mktemp -d)
trap 'rm -rf "$content"' EXIT

fail() {
    echo "error: $*" >&2
    exit 1
}

write_archive() {
    cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" "$content/LICENSE-RUST.html"
    (cd "$content" && tar -czf - -- *) >"$out/$1"
}

package_command() {
    local target program=packgen
    target=$(rustc --print host-tuple)
    case $system in
        linux-*)
            # A binary that links glibc does not start where glibc is older than on the machine that built it.
            target=${system#linux-}-unknown-linux-musl
            scripts/install-tools.sh musl-gcc:musl-tools readelf:binutils
            export TARGET_CC=musl-gcc
            ;;
        windows-*)
            # A plain Windows does not have the runtime of Visual C++.
            export RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static"
            program=packgen.exe
            ;;
    esac
    cargo build --locked --release --target "$target"
    cp "${CARGO_TARGET_DIR:-target}/$target/release/$program" LICENSE-* "$content"
    "${PYTHON:-python3}" scripts/notices.py Cargo.toml packgen "$target" "$content"
    case $system in
        linux-*)
            [[ $(readelf --dynamic "$content/$program") != *NEEDED* ]] || fail "the binary needs a shared library"
            cp /usr/share/doc/musl/copyright "$content/LICENSE-MUSL"
            ;;
        windows-*) ! grep -qi vcruntime140.dll "$content/$program" || fail "the binary needs the runtime of Visual C++" ;;
    esac
    "$content/$program" verify packs/samples/*.jsonl.zst
    write_archive "packgen-$system.tar.gz"
}

package_library() {
    scripts/build-bindings.sh c "$content"
    write_archive "libpackgen-$system.tar.gz"
}

"package_$1"
