#!/usr/bin/env bash
# Fails if vector code in an x86-64 release binary has lost its CPU features.
#
# A function has them only if it is inlined into `cpu::with_avx2` or `cpu::with_sse`, so one missing
# `#[inline(always)]` costs speed and changes no result. It shows in one of two ways:
#   - an intrinsic is a function of its own, because its caller could not inline it;
#   - one of those two calls a function of packgen that is not marked `#[inline(never)]` or `#[cold]`.
#
# Only code that runs inside those two needs a forced inline. Helpers of one expression have a plain
# `#[inline]`, and this check shows if the compiler ever declines one.
#
# Usage: scripts/check-vectors.sh [BINARY]    It needs binutils.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
binary=${1:-$root/target/release/packgen}

# The names of the functions that stand apart on purpose.
apart=$(grep -rhE -A3 '^\s*#\[(inline\(never\)|cold)\]' "$root/src" | grep -oE '\bfn \w+' | cut -c4- | sort -u | paste -sd' ')

{
    nm --demangle --defined-only "$binary" | sed 's/^/symbol /'
    objdump --dynamic-reloc "$binary" | sed 's/^/slot /'
    objdump --disassemble --demangle --no-show-raw-insn "$binary"
} | awk -v apart="$apart" '
    function bare(hex) { sub(/^(\*ABS\*\+0x)?0*/, "", hex); return hex }
    function fail(message) { if (!told[message]++) print message; failed = 1 }
    BEGIN { count = split(apart, names); for (i = 1; i <= count; i++) is_apart[names[i]] = 1 }

    $1 == "symbol" {
        name = $0; sub(/^symbol [^ ]+ . /, "", name); sub(/(::h[0-9a-f]+)?( ?\(?\.llvm.*)?$/, "", name)
        named[bare($2)] = name
        if (name ~ /core_arch::x86.*::_mm/) fail("not inlined, so some caller lacks the feature: " name)
        next
    }
    # A call may go through a slot that the loader fills.
    $1 == "slot" { if ($3 == "R_X86_64_RELATIVE") behind[bare($2)] = bare($4); next }
    /^[0-9a-f]+ <.*>:$/ {
        inside = $0 ~ /cpu::with_(avx2|sse)/
        kernels += inside
        next
    }
    inside && / <.*>$/ {
        address = $0; sub(/ <.*$/, "", address); sub(/^.*[ \t]/, "", address)
        if (address in behind) address = behind[address]
        else if ($2 != "call" && $2 != "jmp") next
        callee = named[address]
        last = callee; sub(/::<.*>$/, "", last); sub(/^.*::/, "", last)
        if (callee ~ /^<?packgen::/ && callee !~ /cpu::with_/ && last !~ /^[A-Z_]+$/ && !is_apart[last])
            fail("called from vector code, and neither inlined nor marked #[inline(never)]: " callee)
    }
    END {
        if (!kernels) fail("no vector code found; the binary must be for x86-64 and keep its symbols")
        if (!failed) print kernels " vector functions have all their code inlined"
        exit failed
    }'
