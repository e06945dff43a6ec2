//! Works on batches in parallel and hands the results over in order.

#[cfg(feature = "system")]
mod threads;

use std::ops::ControlFlow;
use std::str::FromStr;

#[cfg(feature = "system")]
use self::threads::paced;
use super::error::{Error, Result};

const MAX_JOBS: usize = 1024;

/// A callback that is told, again and again, how many more levels are done.
pub type Progress<'a> = &'a dyn Fn(u64);

/// A number of threads. The default is one per core, and no result depends on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Jobs(usize);

impl Jobs {
    /// Exactly `count` threads.
    ///
    /// # Errors
    /// If `count` is 0 or above 1,024.
    pub fn new(count: usize) -> Result<Self> {
        if (1..=MAX_JOBS).contains(&count) {
            Ok(Self(count))
        } else {
            Err(Error::input(format!("the number of jobs must be from 1 to {MAX_JOBS}")))
        }
    }

    /// The number of threads.
    pub fn count(self) -> usize {
        self.0
    }
}

impl Default for Jobs {
    fn default() -> Self {
        #[cfg(feature = "system")]
        if let Ok(cores) = std::thread::available_parallelism() {
            return Self(cores.get().min(MAX_JOBS));
        }
        Self(1)
    }
}

impl FromStr for Jobs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(text.parse().unwrap_or(0))
    }
}

/// Takes batches from `next`, runs `work` on them on `jobs` threads, and gives the results to
/// `accept` in the order of the batches, until either end stops.
///
/// `next` is told how many items would make a good batch. That size follows the clock, so no result
/// may depend on it. If `next` fails, all earlier batches are still accepted first.
pub(crate) fn map_in_order<T: Send, U: Send>(
    jobs: Jobs,
    mut next: impl FnMut(usize) -> Result<Option<T>>,
    work: impl Fn(T) -> U + Sync,
    mut accept: impl FnMut(U) -> Result<ControlFlow<()>>,
) -> Result<()> {
    // Without the feature `system` there are no threads, and one does the work of all.
    if jobs.0 > 1 {
        #[cfg(feature = "system")]
        return threads::map_in_order(jobs, next, work, accept);
    }
    let mut size = 1;
    while let Some(batch) = next(size)? {
        let result;
        (result, size) = paced(size, || work(batch));
        if accept(result)?.is_break() {
            break;
        }
    }
    Ok(())
}

/// Without a clock, batches grow slowly, so that little work is wasted at the end of a run.
#[cfg(not(feature = "system"))]
fn paced<U>(size: usize, work: impl FnOnce() -> U) -> (U, usize) {
    (work(), (size + 1).min(256))
}
