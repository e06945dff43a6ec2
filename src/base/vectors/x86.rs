//! AVX2, and SSE4.2 for the CPUs without it.

use std::arch::x86_64::*;

vector! {
    Avx2(__m256i), a, b;
    operators {
        BitAnd bitand => _mm256_and_si256(a, b),
        BitOr bitor => _mm256_or_si256(a, b),
        BitXor bitxor => _mm256_xor_si256(a, b),
        Add add => _mm256_add_epi32(a, b),
        Sub sub => _mm256_sub_epi32(a, b),
        Mul mul => _mm256_mullo_epi32(a, b),
    }
    shifts {
        Shl shl => _mm256_sll_epi32(a, _mm_cvtsi32_si128(b as i32)),
        Shr shr => _mm256_srl_epi32(a, _mm_cvtsi32_si128(b as i32)),
    }
    binary {
        min => _mm256_min_epu32(a, b),
        add_16 => _mm256_add_epi16(a, b),
    }
    unary {
        where_zero => _mm256_cmpeq_epi32(a, _mm256_setzero_si256()),
        where_zero_16 => _mm256_cmpeq_epi16(a, _mm256_setzero_si256()),
        rotate_three => _mm256_shuffle_epi32::<0b11_00_10_01>(a),
        other_half => _mm256_permute2x128_si256::<1>(a, a),
    }
    is_zero => _mm256_testz_si256(a, a) != 0,
    top_bits => _mm256_movemask_epi8(a) as u32,
}

vector! {
    Sse(__m128i), a, b;
    operators {
        BitAnd bitand => _mm_and_si128(a, b),
        BitOr bitor => _mm_or_si128(a, b),
        BitXor bitxor => _mm_xor_si128(a, b),
        Add add => _mm_add_epi32(a, b),
        Sub sub => _mm_sub_epi32(a, b),
        Mul mul => _mm_mullo_epi32(a, b),
    }
    shifts {
        Shl shl => _mm_sll_epi32(a, _mm_cvtsi32_si128(b as i32)),
        Shr shr => _mm_srl_epi32(a, _mm_cvtsi32_si128(b as i32)),
    }
    binary {
        min => _mm_min_epu32(a, b),
        add_16 => _mm_add_epi16(a, b),
    }
    unary {
        where_zero => _mm_cmpeq_epi32(a, _mm_setzero_si128()),
        where_zero_16 => _mm_cmpeq_epi16(a, _mm_setzero_si128()),
        rotate_three => _mm_shuffle_epi32::<0b11_00_10_01>(a),
        other_half => _mm_setzero_si128(),
    }
    is_zero => _mm_testz_si128(a, a) != 0,
    top_bits => _mm_movemask_epi8(a) as u32,
}
