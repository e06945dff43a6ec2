//! WebAssembly's `simd128`, in a build with `-Ctarget-feature=+simd128`.

use std::arch::wasm32::*;

vector! {
    Simd128(v128), a, b;
    operators {
        BitAnd bitand => v128_and(a, b),
        BitOr bitor => v128_or(a, b),
        BitXor bitxor => v128_xor(a, b),
        Add add => u32x4_add(a, b),
        Sub sub => u32x4_sub(a, b),
        Mul mul => u32x4_mul(a, b),
    }
    shifts {
        Shl shl => u32x4_shl(a, b),
        Shr shr => u32x4_shr(a, b),
    }
    binary {
        min => u32x4_min(a, b),
        add_16 => u16x8_add(a, b),
    }
    unary {
        where_zero => u32x4_eq(a, u32x4_splat(0)),
        where_zero_16 => u16x8_eq(a, u16x8_splat(0)),
        rotate_three => u32x4_shuffle::<1, 2, 0, 3>(a, a),
        other_half => u32x4_splat(0),
    }
    is_zero => !v128_any_true(a),
    top_bits => u8x16_bitmask(a).into(),
}
