//! Works on batches in parallel and hands the results over in order.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};

const MAX_JOBS: usize = 1024;
const MAX_BATCH_ITEMS: usize = 4096;
/// Long enough to hide the cost of a hand-over, short enough to waste little at the end of a run.
const BATCH_TIME: Duration = Duration::from_millis(4);
/// Lets the other threads go on while one is held up by a slow batch.
const BATCHES_PER_JOB: usize = 4;

/// Is told how many more levels are done.
pub(crate) type Progress<'a> = &'a dyn Fn(u64);

/// A number of threads. The default is one per core.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Jobs(usize);

impl Jobs {
    pub(crate) fn new(count: usize) -> Result<Self> {
        if (1..=MAX_JOBS).contains(&count) {
            Ok(Self(count))
        } else {
            Err(Error::input(format!("the number of jobs must be from 1 to {MAX_JOBS}")))
        }
    }

    pub(crate) fn count(self) -> usize {
        self.0
    }
}

impl Default for Jobs {
    fn default() -> Self {
        Self(std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_JOBS))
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
    let timed = |batch: T, size: usize| {
        let start = Instant::now();
        let result = work(batch);
        (result, better_size(size, start.elapsed()))
    };
    let mut size = 1;
    if jobs.0 == 1 {
        while let Some(batch) = next(size)? {
            let result;
            (result, size) = timed(batch, size);
            if accept(result)?.is_break() {
                break;
            }
        }
        return Ok(());
    }

    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.0).build();
    let pool = pool.map_err(|cause| Error::failed(format!("cannot start {} threads: {cause}", jobs.0)))?;
    let stopped = AtomicBool::new(false);
    pool.in_place_scope_fifo(|scope| {
        let mut pending = VecDeque::new();
        let mut source_end = None;
        let outcome = loop {
            while source_end.is_none() && pending.len() < jobs.0 * BATCHES_PER_JOB {
                match next(size) {
                    Ok(Some(batch)) => {
                        let (sender, receiver) = mpsc::sync_channel(1);
                        let (timed, stopped) = (&timed, &stopped);
                        scope.spawn_fifo(move |_| {
                            if !stopped.load(Ordering::Relaxed) {
                                // Sending fails only once nobody wants the result any more.
                                let _ = sender.send(timed(batch, size));
                            }
                        });
                        pending.push_back(receiver);
                    }
                    end => source_end = Some(end.map(drop)),
                }
            }
            let Some(receiver) = pending.pop_front() else { break source_end.unwrap_or(Ok(())) };
            let Ok((result, better)) = receiver.recv() else {
                break Err(Error::failed("a worker thread died"));
            };
            size = better;
            match accept(result) {
                Ok(ControlFlow::Continue(())) => {}
                end => break end.map(drop),
            }
        };
        stopped.store(true, Ordering::Relaxed);
        outcome
    })
}

fn better_size(size: usize, took: Duration) -> usize {
    let fitting = size as u128 * BATCH_TIME.as_nanos() / took.as_nanos().max(1);
    fitting.clamp(1, (size * 4).min(MAX_BATCH_ITEMS) as u128) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Squares numbers until 500 are accepted or the source fails at `fail_at`.
    fn squares(jobs: usize, fail_at: u64) -> (Vec<u64>, Result<()>) {
        let (mut start, mut seen) = (0, Vec::new());
        let outcome = map_in_order(
            Jobs(jobs),
            |size| {
                let batch = start..(start + size as u64).min(fail_at);
                start = batch.end;
                if batch.is_empty() { Err(Error::input("bad line")) } else { Ok(Some(batch)) }
            },
            |batch| batch.map(|n| n * n).collect::<Vec<_>>(),
            |batch| {
                seen.extend(batch);
                Ok(if seen.len() >= 500 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        );
        seen.truncate(500);
        (seen, outcome)
    }

    #[test]
    fn results_arrive_in_order_and_before_a_later_error() {
        for jobs in [1, 2, 5] {
            for (fail_at, expected) in [(u64::MAX, 500), (77, 77)] {
                let (seen, outcome) = squares(jobs, fail_at);
                assert_eq!(seen, (0..expected).map(|n| n * n).collect::<Vec<_>>());
                assert_eq!(outcome.is_err(), fail_at == 77);
            }
        }
    }
}
