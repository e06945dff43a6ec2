#!/usr/bin/env bash
# Runs cargo for another system on a Debian machine: 64-bit ARM under qemu, or Windows under Wine.
# That shows correctness, and says nothing of speed. It installs what it needs with apt and, if rustc
# lacks the target, builds a standard library from source in target/tools. `wasm` stands for the npm package.
#
#   scripts/check-systems.sh arm                              the tests, and the release packs against their lock
#   scripts/check-systems.sh windows test --test library      any other cargo command
#   scripts/check-systems.sh wasm                             the levels of the release packs, made again in Node
set -euo pipefail

cd "$(dirname "$0")/.."
tools=$PWD/target/tools
case ${1:-} in
    arm)
        target=aarch64-unknown-linux-gnu
        scripts/install-tools.sh aarch64-linux-gnu-gcc:gcc-aarch64-linux-gnu,libc6-dev-arm64-cross qemu-aarch64:qemu-user
        runner="qemu-aarch64 -L /usr/aarch64-linux-gnu"
        export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
        export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=$runner
        # The tests of the command start it themselves, and only qemu can.
        export PACKGEN_TEST_RUNNER=$runner
        ;;
    windows)
        target=x86_64-pc-windows-gnu
        scripts/install-tools.sh x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32 wine:wine,wine64
        export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine WINEPREFIX=$tools/wine WINEDEBUG=-all WINEPATH=$tools/dll
        # Rust's standard library takes random bytes from a library that Wine 8 lacks.
        mkdir -p "$tools/dll"
        x86_64-w64-mingw32-gcc -x c -shared -o "$tools/dll/bcryptprimitives.dll" - -ladvapi32 <<'END'
unsigned char SystemFunction036(void *bytes, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long length) { return SystemFunction036(bytes, length); }
END
        ;;
    wasm)
        packs=$PWD/target/wasm/packs
        cargo run --locked --release -- build packs/release.toml --check --out-dir "$packs"
        scripts/build-bindings.sh js target/wasm
        cd bindings/js
        npx --no -- esbuild test/release.ts --format=esm | node --input-type=module - "$packs"
        exit
        ;;
    *)
        echo "usage: scripts/check-systems.sh wasm | arm|windows [CARGO_COMMAND [ARGUMENT...]]" >&2
        exit 2
        ;;
esac
shift

options=(--locked --target "$target")
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    version=$(rustc --version | cut -d' ' -f2)
    sysroot=$tools/rust-$version
    if [ ! -d "$sysroot/lib/rustlib/src" ]; then
        micromamba create --yes --quiet --prefix "$tools/rust-src" -c conda-forge --no-deps "rust-src=$version"
        mkdir -p "$sysroot"
        cp -a "$(rustc --print sysroot)"/{bin,lib} "$sysroot"
        cp -a "$tools/rust-src/lib/rustlib/src" "$sysroot/lib/rustlib/"
    fi
    export PATH=$sysroot/bin:$PATH RUSTC_BOOTSTRAP=1
    options+=(-Zbuild-std)
    if [ $target = x86_64-pc-windows-gnu ]; then
        # Cargo builds the library, but not the two objects that start a program.
        objects=$(rustc --print target-libdir --target $target)
        mkdir -p "$objects"
        for name in rsbegin rsend; do
            [ -e "$objects/$name.o" ] ||
                rustc --target $target --emit=obj -o "$objects/$name.o" "$sysroot/lib/rustlib/src/rust/library/rtstartup/$name.rs"
        done
    fi
fi

if [ $# -gt 0 ]; then
    exec cargo "$1" "${options[@]}" "${@:2}"
fi
cargo test "${options[@]}" --no-fail-fast --lib --tests
cargo run "${options[@]}" -- build packs/release.toml --check --out-dir "target/$target/packs"
