#!/usr/bin/env bash
# Fuzzes parsers with libFuzzer. It needs a C++ compiler, and no nightly toolchain.
#
#   scripts/fuzz.sh SECONDS [PARSER...]     src/fuzz/mod.rs lists the parsers; the default is all
#
# Corpora and findings stay in target/fuzz. The harness is made there too, because a second package
# with a binary in this repository would break `cargo install --git`.
set -euo pipefail

seconds=${1:?usage: scripts/fuzz.sh SECONDS [PARSER...]}
shift
project=$(cd "$(dirname "$0")/.." && pwd)
mapfile -t parsers < <(sed -n 's/^ *Parser { name: "\([a-z]*\)".*/\1/p' "$project/src/fuzz/mod.rs")
[ $# -gt 0 ] || set -- "${parsers[@]}"
mkdir -p "$project/target/fuzz/src" "$project/target/fuzz/scratch"
cd "$project/target/fuzz"

cat >Cargo.toml <<'END'
[package]
name = "harness"
edition = "2024"

[workspace]

[dependencies]
libfuzzer-sys = "0.4.10"
packgen = { path = "../.." }

[profile.release]
opt-level = 1
lto = "off"
debug-assertions = true
overflow-checks = true
END
cat >src/main.rs <<'END'
#![no_main]
use packgen::fuzz::{PARSERS, Parser};

fn parser() -> &'static Parser {
    let name = std::env::var("PARSER").unwrap();
    PARSERS.iter().find(|parser| parser.name == name).expect("a parser of that name")
}

libfuzzer_sys::fuzz_target!(
    init: for (at, sample) in (parser().samples)().iter().enumerate() {
        std::fs::write(format!("corpus/{}/sample-{at}", parser().name), sample).unwrap();
    },
    |bytes: &[u8]| drop((parser().feed)(bytes, "scratch".as_ref()))
);
END

# Naming the target keeps the instrumentation out of build scripts.
host=$(rustc --print host-tuple)
coverage=(level=4 inline-8bit-counters pc-table trace-compares)
RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module ${coverage[*]/#/-Cllvm-args=-sanitizer-coverage-}" \
    cargo build --release --target "$host" --target-dir build

for parser in "$@"; do
    mkdir -p "corpus/$parser"
    echo "== $parser"
    PARSER=$parser "build/$host/release/harness" "corpus/$parser" -artifact_prefix="$parser-" \
        -max_total_time="$seconds" -max_len=16384 -timeout=20 -verbosity=0 -print_final_stats=1
done
