//! The back end for any CPU, which is a plain array. The tests compare the other back ends with it.

// WebAssembly with `simd128` never runs it.
#![cfg_attr(target_arch = "wasm32", allow(dead_code))]

use super::Half;

const LOW: u32 = 0xffff;

#[inline(always)]
fn zip(a: Half, b: Half, combine: impl Fn(u32, u32) -> u32) -> Half {
    [combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])]
}

/// Returns `mask` if the lane has none of its bits, and 0 otherwise.
#[inline(always)]
fn if_clear(lane: u32, mask: u32) -> u32 {
    if lane & mask == 0 { mask } else { 0 }
}

/// Collects the top bits of a lane's four bytes. They are bits 7, 15, 23 and 31. The multiplication adds
/// copies that are shifted by 21, 14, 7 and 0, which moves them to bits 28 to 31.
#[inline(always)]
fn gather(lane: u32) -> u32 {
    (u32::from_le(lane) & 0x8080_8080).wrapping_mul(0x0020_4081) >> 28
}

vector! {
    Plain(Half), a, b;
    operators {
        BitAnd bitand => zip(a, b, |a, b| a & b),
        BitOr bitor => zip(a, b, |a, b| a | b),
        BitXor bitxor => zip(a, b, |a, b| a ^ b),
        Add add => zip(a, b, u32::wrapping_add),
        Sub sub => zip(a, b, u32::wrapping_sub),
        Mul mul => zip(a, b, u32::wrapping_mul),
    }
    shifts {
        Shl shl => zip(a, a, |a, _| a << b),
        Shr shr => zip(a, a, |a, _| a >> b),
    }
    binary {
        min => zip(a, b, u32::min),
        add_16 => zip(a, b, |a, b| a.wrapping_add(b) & LOW | (a & !LOW).wrapping_add(b & !LOW)),
    }
    unary {
        where_zero => zip(a, a, |a, _| if_clear(a, u32::MAX)),
        where_zero_16 => zip(a, a, |a, _| if_clear(a, LOW) | if_clear(a, !LOW)),
        rotate_three => [a[1], a[2], a[0], a[3]],
        other_half => [0; 4],
    }
    is_zero => a[0] | a[1] | a[2] | a[3] == 0,
    top_bits => gather(a[0]) | gather(a[1]) << 4 | gather(a[2]) << 8 | gather(a[3]) << 12,
}
