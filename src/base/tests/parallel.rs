use std::ops::ControlFlow;

use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, map_in_order};

/// Squares numbers until 500 are accepted or the source fails at `fail_at`.
fn squares(jobs: usize, fail_at: u64) -> (Vec<u64>, Result<()>) {
    let (mut start, mut seen) = (0, Vec::new());
    let outcome = map_in_order(
        Jobs::new(jobs).unwrap(),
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
