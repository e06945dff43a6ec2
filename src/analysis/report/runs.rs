//! Puts the segments that pins have cut into pieces together again.
//!
//! A pin at 7 in a ramp of 200 levels gives three segments: the levels 1 to 6, 7, and 8 to 200. To the player, the
//! first and the last are still one ramp, so the report judges them as one *run*.

use crate::build::parts::holds_only_pins;
use crate::pack::{Header, Segment};

/// The levels of one segment, or of all its pieces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Run {
    pub first: u64,
    pub last: u64,
    pub count: u64,
}

impl Run {
    /// For each segment of the header, the run that it belongs to.
    pub(super) fn of_segments(header: &Header) -> Vec<Self> {
        let mut runs: Vec<Self> = Vec::new();
        let mut run_of_segment = Vec::new();
        let mut latest_unpinned: Option<(&Segment, usize)> = None;
        for segment in &header.segments {
            let at = match latest_unpinned {
                Some((earlier, at)) if goes_on_after_pins(earlier, segment) => at,
                _ => runs.len(),
            };
            if at == runs.len() {
                runs.push(Self { first: segment.first, last: segment.last, count: 0 });
            }
            runs[at].last = segment.last;
            runs[at].count += segment.count();
            run_of_segment.push(at);
            if !holds_only_pins(header, segment) {
                latest_unpinned = Some((segment, at));
            }
        }
        run_of_segment.into_iter().map(|at| runs[at]).collect()
    }
}

fn goes_on_after_pins(earlier: &Segment, later: &Segment) -> bool {
    earlier.last + 1 < later.first
        && earlier.seed == later.seed
        && earlier.profile == later.profile
        && earlier.band == later.band
        && earlier.order == later.order
}
