//! Works on all levels of a pack on several threads, and hands the results over in the pack's order.

use std::ops::ControlFlow;

use super::level::Level;
use super::reader::Pack;
use super::segment::Segment;
use crate::base::error::Result;
use crate::base::parallel::{Jobs, Progress, map_in_order};

/// Keeps a batch small even if its lines are as long as they may be.
const MAX_BATCH_BYTES: usize = 1 << 20;

/// The lines of consecutive levels, each with its newline.
struct Batch {
    first: u64,
    count: u64,
    lines: Vec<u8>,
}

impl Pack {
    /// Runs `visit` on every level on `jobs` threads. It collects what it finds in an `A`, which it
    /// shares with neighbouring levels of the same segment. `accept` gets each `A` in the pack's order.
    pub(crate) fn map_levels<A: Default + Send>(
        &self,
        jobs: Jobs,
        progress: Progress,
        visit: impl Fn(&Level, &Segment, &mut A) -> Result<()> + Sync,
        mut accept: impl FnMut(A) -> Result<()>,
    ) -> Result<()> {
        let mut scanner = self.scan()?;
        let mut next_number = 1;
        let next_batch = |size: usize| {
            if next_number > self.count() {
                self.end_scan(&mut scanner)?;
                return Ok(None);
            }
            let mut batch = Batch { first: next_number, count: 0, lines: Vec::new() };
            while batch.count < size as u64 && batch.lines.len() < MAX_BATCH_BYTES {
                let Some(line) = scanner.next_record()? else { break };
                batch.lines.extend_from_slice(line);
                batch.lines.push(b'\n');
                batch.count += 1;
            }
            next_number += batch.count;
            Ok(Some(batch))
        };
        let work = |batch: Batch| (batch.count, self.visit_batch(&batch, &visit));
        map_in_order(jobs, next_batch, work, |(count, collected)| {
            let collected = collected?;
            progress(count);
            collected.into_iter().try_for_each(&mut accept)?;
            Ok(ControlFlow::Continue(()))
        })
    }

    fn visit_batch<A: Default>(
        &self,
        batch: &Batch,
        visit: impl Fn(&Level, &Segment, &mut A) -> Result<()>,
    ) -> Result<Vec<A>> {
        let mut collected = Vec::new();
        let mut last_segment = None;
        let mut start = 0;
        for (number, end) in (batch.first..).zip(memchr::memchr_iter(b'\n', &batch.lines)) {
            let record = self.parse_record(number, &batch.lines[start..end])?;
            start = end + 1;
            if last_segment != Some(record.segment) {
                last_segment = Some(record.segment);
                collected.push(A::default());
            }
            let current = collected.last_mut().expect("the first level starts a segment");
            visit(&self.level_of(&record), &self.header.origin_of(&record), current)
                .map_err(|cause| self.level_error(&record, cause))?;
        }
        Ok(collected)
    }
}
