//! Picks CPU features at run time, so that one binary is fast here and still runs anywhere.

use std::ffi::OsStr;
use std::sync::LazyLock;

use super::error::{Error, Result};

/// The vector instructions that code runs on. Every width gives the same results.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    /// None but those that the compiler picks by itself.
    Plain,
    /// SSE4.2 with POPCNT, NEON, or WebAssembly's `simd128`.
    Bits128,
    /// AVX2 with BMI1, BMI2 and LZCNT.
    Bits256,
}

/// The widest vectors that this CPU has and the environment allows.
#[inline(always)]
pub(crate) fn width() -> Width {
    static CHOSEN: LazyLock<Width> = LazyLock::new(|| detect().min(allowed().unwrap_or(Width::Bits256)));
    #[cfg(test)]
    if let Some(forced) = FORCED.get() {
        return forced;
    }
    *CHOSEN
}

/// Checks the environment variable `PACKGEN_VECTORS`, which limits the width of vector instructions
/// to `0`, `128` or `256` bits.
///
/// Every width gives the same results, so the library ignores any other value. A program that
/// measures speed can call this to refuse one.
///
/// # Errors
/// If the variable has another value.
pub fn check_environment() -> Result<()> {
    allowed()?;
    Ok(())
}

fn allowed() -> Result<Width> {
    limit(&std::env::var_os("PACKGEN_VECTORS").unwrap_or_default())
}

pub(super) fn limit(vectors: &OsStr) -> Result<Width> {
    match vectors.to_str() {
        Some("" | "256") => Ok(Width::Bits256),
        Some("128") => Ok(Width::Bits128),
        Some("0") => Ok(Width::Plain),
        _ => Err(Error::input(format!(
            "PACKGEN_VECTORS is {vectors:?}; the most bits of a vector are 0, 128 or 256"
        ))),
    }
}

#[cfg(target_arch = "x86_64")]
fn detect() -> Width {
    let has_sse = is_x86_feature_detected!("sse4.2") && is_x86_feature_detected!("popcnt");
    let has_avx2 = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt");
    match (has_sse, has_avx2) {
        (true, true) => Width::Bits256,
        (true, false) => Width::Bits128,
        (false, _) => Width::Plain,
    }
}

/// Elsewhere the build decides.
#[cfg(not(target_arch = "x86_64"))]
fn detect() -> Width {
    let has_neon = cfg!(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"));
    let has_simd128 = cfg!(all(target_arch = "wasm32", target_feature = "simd128"));
    if has_neon || has_simd128 { Width::Bits128 } else { Width::Plain }
}

/// Runs scalar `work` compiled for the best features at hand. Only code that is inlined into it gains,
/// so mark the closure and the hot functions below it `#[inline(always)]`.
#[inline(always)]
pub(crate) fn tuned<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if width() == Width::Bits256 {
        #[allow(unsafe_code)]
        // SAFETY: `width` has confirmed every feature that `with_avx2` enables.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// Runs `work` in a stack frame of its own. Otherwise a caller that chooses among back ends would
/// reserve room for the boards of each, and a host's thread may have only 128 KiB.
#[inline(never)]
pub(crate) fn apart<R>(work: impl FnOnce() -> R) -> R {
    work()
}

// `scripts/check-vectors.sh` finds these two by name, and fails if they call what should be inlined.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "sse4.2,popcnt")]
pub(super) fn with_sse<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(test)]
thread_local!(static FORCED: std::cell::Cell<Option<Width>> = const { std::cell::Cell::new(None) });

/// Runs `work` on this thread once with each width that the CPU has, whatever the environment says.
#[cfg(test)]
pub(crate) fn on_each_width<R>(mut work: impl FnMut() -> R) -> Vec<R> {
    let widths =
        [Width::Plain, Width::Bits128, Width::Bits256].into_iter().filter(|&width| width <= detect());
    let results = widths.map(|width| {
        FORCED.set(Some(width));
        work()
    });
    let results = results.collect();
    FORCED.set(None);
    results
}

/// What `work` gives, which must be the same on each width.
#[cfg(test)]
#[track_caller]
pub(crate) fn same_on_each_width<R: PartialEq + std::fmt::Debug>(work: impl FnMut() -> R) -> R {
    let mut results = on_each_width(work);
    results.iter().for_each(|result| assert_eq!(*result, results[0]));
    results.swap_remove(0)
}
