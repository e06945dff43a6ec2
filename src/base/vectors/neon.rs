//! NEON, which phones and Apple silicon have.

use std::arch::aarch64::*;

/// The byte indices that put the lanes in the order 1, 2, 0, 3.
const ROTATION: uint8x16_t =
    // SAFETY: both types are 16 bytes, of which any are valid.
    unsafe { std::mem::transmute([4_u8, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 12, 13, 14, 15]) };

vector! {
    Neon(uint32x4_t), a, b;
    operators {
        BitAnd bitand => vandq_u32(a, b),
        BitOr bitor => vorrq_u32(a, b),
        BitXor bitxor => veorq_u32(a, b),
        Add add => vaddq_u32(a, b),
        Sub sub => vsubq_u32(a, b),
        Mul mul => vmulq_u32(a, b),
    }
    shifts {
        Shl shl => vshlq_u32(a, vdupq_n_s32(b as i32)),
        Shr shr => vshlq_u32(a, vdupq_n_s32(-(b as i32))),
    }
    binary {
        min => vminq_u32(a, b),
        add_16 => vreinterpretq_u32_u16(vaddq_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b))),
    }
    unary {
        where_zero => vceqzq_u32(a),
        where_zero_16 => vreinterpretq_u32_u16(vceqzq_u16(vreinterpretq_u16_u32(a))),
        rotate_three => vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a), ROTATION)),
        other_half => vdupq_n_u32(0),
    }
    is_zero => vmaxvq_u32(a) == 0,
    top_bits => {
        // NEON has no instruction for this. So each byte whose top bit is set is replaced by a bit for its
        // position, and the eight bytes of each side are added up.
        let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
        let bits = vandq_u8(vcltzq_s8(vreinterpretq_s8_u32(a)), weights);
        u32::from(vaddv_u8(vget_low_u8(bits))) | u32::from(vaddv_u8(vget_high_u8(bits))) << 8
    },
}
