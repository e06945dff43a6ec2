//! What needs threads or a clock, and so is no part of the core.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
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
    let (results, work) = (RefCell::new(VecDeque::new()), &work);
    let mut next_task = |size| {
        Ok(next(size)?.map(|batch| -> Task {
            let result = Arc::new(Mutex::new(None));
            results.borrow_mut().push_back(Arc::clone(&result));
            Box::new(move || _ = result.lock().map(|mut result| *result = Some(work(batch))))
        }))
    };
    let mut accept_oldest = || {
        let result = results.borrow_mut().pop_front().and_then(|result| result.lock().ok()?.take());
        accept(result.ok_or_else(died)?)
    };
    run_in_order(jobs, &mut next_task, &mut accept_oldest)
}

type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

fn died() -> Error {
    Error::failed("a worker thread died")
}

/// It knows no types, so that the pool and the channels are compiled once for all callers.
fn run_in_order<'a>(
    jobs: Jobs,
    next: &mut dyn FnMut(usize) -> Result<Option<Task<'a>>>,
    accept_oldest: &mut dyn FnMut() -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (start, mut size) = (Instant::now(), 1);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.0).build();
    let pool = pool.map_err(|cause| Error::failed(format!("cannot start {} threads: {cause}", jobs.0)))?;
    let stopped = AtomicBool::new(false);
    pool.in_place_scope_fifo(|scope| {
        let mut pending = VecDeque::new();
        let mut source_end = None;
        let outcome = loop {
            while source_end.is_none() && pending.len() < jobs.0 * BATCHES_PER_JOB {
                match next(size) {
                    Ok(Some(task)) => {
                        let (sender, receiver) = mpsc::sync_channel(1);
                        let stopped = &stopped;
                        let time = (start.elapsed() / LONG_BATCH_SHARE).clamp(BATCH_TIME, MAX_BATCH_TIME);
                        scope.spawn_fifo(move |_| {
                            if !stopped.load(Ordering::Relaxed) {
                                // Sending fails only once nobody wants the result any more.
                                let _ = sender.send(paced_for(time, size, task).1);
                            }
                        });
                        pending.push_back(receiver);
                    }
                    end => source_end = Some(end.map(drop)),
                }
            }
            let Some(receiver) = pending.pop_front() else { break source_end.unwrap_or(Ok(())) };
            let Ok(better) = receiver.recv() else { break Err(died()) };
            size = better;
            match accept_oldest() {
                Ok(ControlFlow::Continue(())) => {}
                end => break end.map(drop),
            }
        };
        stopped.store(true, Ordering::Relaxed);
        outcome
    })
}
