//! What needs threads or a clock, and so is no part of the core.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::Jobs;
use crate::base::error::{Error, Result};

const MAX_BATCH_ITEMS: usize = 4096;
/// Long enough to hide the cost of a hand-over, short enough to waste little at the end of a run.
const BATCH_TIME: Duration = Duration::from_millis(4);
/// In a long run, batches grow to this share of the time so far, and so wake the accepting thread less often.
const LONG_BATCH_SHARE: u32 = 32;
const MAX_BATCH_TIME: Duration = Duration::from_millis(16);
/// Lets the other threads go on while one is held up by a slow batch.
const BATCHES_PER_JOB: usize = 4;

/// Works on a batch of `size` items, and tells the size that would take [`BATCH_TIME`].
pub(super) fn paced<U>(size: usize, work: impl FnOnce() -> U) -> (U, usize) {
    paced_for(BATCH_TIME, size, work)
}

fn paced_for<U>(time: Duration, size: usize, work: impl FnOnce() -> U) -> (U, usize) {
    let start = Instant::now();
    let result = work();
    let fitting = size as u128 * time.as_nanos() / start.elapsed().as_nanos().max(1);
    (result, fitting.clamp(1, (size * 4).min(MAX_BATCH_ITEMS) as u128) as usize)
}

pub(super) fn map_in_order<T: Send, U: Send>(
    jobs: Jobs,
    mut next: impl FnMut(usize) -> Result<Option<T>>,
    work: impl Fn(T) -> U + Sync,
    mut accept: impl FnMut(U) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(jobs.0)
        .build()
        .map_err(|cause| Error::failed(format!("cannot start {} threads: {cause}", jobs.0)))?;
    let start = Instant::now();
    let is_over = &AtomicBool::new(false);
    let work = &work;
    pool.in_place_scope_fifo(|scope| {
        // Each batch answers on a channel of its own, and the channels wait here in the batches' order.
        let mut answers = VecDeque::new();
        let mut size = 1;
        let mut source_end: Option<Result<()>> = None;
        let outcome = loop {
            while source_end.is_none() && answers.len() < jobs.0 * BATCHES_PER_JOB {
                match next(size) {
                    Ok(Some(batch)) => {
                        let (sender, answer) = mpsc::sync_channel(1);
                        let time = (start.elapsed() / LONG_BATCH_SHARE).clamp(BATCH_TIME, MAX_BATCH_TIME);
                        scope.spawn_fifo(move |_| {
                            if !is_over.load(Ordering::Relaxed) {
                                // Sending fails only once nobody wants the result any more.
                                let _ = sender.send(paced_for(time, size, || work(batch)));
                            }
                        });
                        answers.push_back(answer);
                    }
                    Ok(None) => source_end = Some(Ok(())),
                    Err(error) => source_end = Some(Err(error)),
                }
            }
            let Some(answer) = answers.pop_front() else { break source_end.unwrap_or(Ok(())) };
            let Ok((result, better_size)) = answer.recv() else {
                break Err(Error::failed("a worker thread died"));
            };
            size = better_size;
            match accept(result) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => break Ok(()),
                Err(error) => break Err(error),
            }
        };
        is_over.store(true, Ordering::Relaxed);
        outcome
    })
}
