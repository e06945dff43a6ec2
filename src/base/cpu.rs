//! Picks CPU features at run time, so that one binary is fast here and still runs anywhere.

use std::sync::LazyLock;

/// Whether code may use AVX2, BMI1, BMI2, LZCNT and POPCNT. `PACKGEN_PORTABLE=1` says no, which
/// lets tests compare both paths on one machine.
pub(crate) fn has_avx2() -> bool {
    static FOUND: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("PACKGEN_PORTABLE").is_none_or(|value| value != "1") && detect());
    *FOUND
}

#[cfg(target_arch = "x86_64")]
fn detect() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn detect() -> bool {
    false
}

/// Runs `work` compiled for the best features at hand. Only code that is inlined into it gains, so
/// mark the closure and the hot functions below it `#[inline(always)]`.
#[inline(always)]
pub(crate) fn tuned<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[allow(unsafe_code)]
        // SAFETY: `has_avx2` has just confirmed every feature that `with_avx2` enables.
        return unsafe { with_avx2(work) };
    }
    work()
}
