//! Says when going on is hopeless. It counts candidates, so it says the same on any machine.

/// A run with repeats goes on if it should end within this many windows.
const WINDOWS_WITH_REPEATS: u64 = 100;
/// A run with rare levels outlasts an empty window if it should end within this many.
const WINDOWS_WITH_RARE_LEVELS: u64 = 20;

/// Looks at one window of candidates at a time.
pub(super) struct Patience {
    window: u64,
    candidates: u64,
    /// New levels, in the whole run and in this window.
    found: u64,
    new: u64,
    /// In this window.
    repeats: u64,
}

impl Patience {
    pub(super) fn new(window: u64) -> Self {
        Self { window, candidates: 0, found: 0, new: 0, repeats: 0 }
    }

    /// Counts candidates that an earlier run has judged. The next window starts behind them.
    pub(super) fn pass_over(&mut self, candidates: u64, found: u64) {
        (self.candidates, self.found) = (candidates - candidates % self.window, found);
    }

    pub(super) fn note_new(&mut self) {
        self.found += 1;
        self.new += 1;
    }

    pub(super) fn note_repeat(&mut self) {
        self.repeats += 1;
    }

    pub(super) fn saw_repeats(&self) -> bool {
        self.repeats > 0
    }

    /// Ends a candidate, with `missing` levels still to find.
    pub(super) fn is_over(&mut self, missing: u64) -> bool {
        self.candidates += 1;
        if !self.candidates.is_multiple_of(self.window) || missing == 0 {
            return false;
        }
        let is_over = if self.new + self.repeats == 0 {
            let windows = self.candidates / self.window;
            missing * windows > WINDOWS_WITH_RARE_LEVELS * self.found
        } else {
            self.repeats >= 9 * self.new && missing > WINDOWS_WITH_REPEATS * self.new
        };
        if !is_over {
            (self.new, self.repeats) = (0, 0);
        }
        is_over
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The candidate at which a run for `count` levels gives up, in windows of 100.
    fn end_of(count: u64, is_new: impl Fn(u64) -> bool, is_repeat: impl Fn(u64) -> bool) -> Option<u64> {
        let (mut patience, mut missing) = (Patience::new(100), count);
        for candidate in 1.. {
            if is_new(candidate) {
                patience.note_new();
                missing -= 1;
            } else if is_repeat(candidate) {
                patience.note_repeat();
            }
            if patience.is_over(missing) {
                return Some(candidate);
            } else if missing == 0 {
                break;
            }
        }
        None
    }

    #[test]
    fn a_profile_without_levels_or_without_more_ends_after_one_window() {
        assert_eq!(end_of(1, |_| false, |_| false), Some(100));
        assert_eq!(end_of(51, |at| at <= 50, |_| true), Some(200));
    }

    #[test]
    fn rare_levels_are_awaited_if_few_are_missing() {
        let rare = |at| at % 250 == 1;
        assert_eq!(end_of(5, rare, |_| false), None);
        assert_eq!(end_of(500, rare, |_| false), Some(200));
        assert_eq!(end_of(2, |at| at == 1, |_| false), Some(2100));
    }

    #[test]
    fn a_trickle_among_repeats_is_followed_only_if_it_ends_soon() {
        let trickle = |at| at % 50 == 0;
        assert_eq!(end_of(150, trickle, |_| true), None);
        assert_eq!(end_of(250, trickle, |_| true), Some(100));
    }
}
