//! Decides when to give up. It counts candidates and not time, so it decides alike on every machine.

/// A run whose levels are mostly repeats goes on if it should end within this many more windows.
const WINDOWS_WITH_REPEATS: u64 = 100;
/// A run that has seen an empty window goes on if it should end within this many more windows.
const WINDOWS_WITH_RARE_LEVELS: u64 = 20;

/// What a candidate tells about the prospects of a run.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Finding {
    /// A level that has not come before.
    New,
    /// A level that has come before, or an isomorph of one.
    Repeat,
    /// No level, or none that is wanted.
    Nothing,
}

/// Judges the candidates one window at a time. The family says how many candidates make a window.
pub(crate) struct Patience {
    window: u64,
    candidates: u64,
    new_in_run: u64,
    new_in_window: u64,
    repeats_in_window: u64,
    /// How many of the latest candidates in a row gave nothing.
    empty_in_a_row: u64,
}

impl Patience {
    pub(crate) fn new(window: u64) -> Self {
        Self {
            window,
            candidates: 0,
            new_in_run: 0,
            new_in_window: 0,
            repeats_in_window: 0,
            empty_in_a_row: 0,
        }
    }

    /// Counts candidates that an earlier run has judged, and the levels among them. A whole window follows them.
    pub(super) fn skip(&mut self, candidates: u64, levels: u64) {
        self.candidates = candidates - candidates % self.window;
        self.new_in_run = levels;
    }

    /// Counts one candidate.
    pub(crate) fn note(&mut self, finding: Finding) {
        self.candidates += 1;
        match finding {
            Finding::New => {
                self.new_in_run += 1;
                self.new_in_window += 1;
                self.empty_in_a_row = 0;
            }
            Finding::Repeat => {
                self.repeats_in_window += 1;
                self.empty_in_a_row = 0;
            }
            Finding::Nothing => self.empty_in_a_row += 1,
        }
    }

    /// Whether as many candidates in a row as make a window have given nothing.
    pub(crate) fn has_empty_window(&self) -> bool {
        self.empty_in_a_row >= self.window
    }

    pub(super) fn saw_repeats(&self) -> bool {
        self.repeats_in_window > 0
    }

    /// Whether to give up with `missing` levels still to find. Call it after each candidate.
    ///
    /// Say that a window has 100 candidates, the first gave 3 levels and the second none. That is 1.5 levels
    /// per window, so the run goes on if at most 30 are missing.
    pub(super) fn is_hopeless(&mut self, missing: u64) -> bool {
        if !self.candidates.is_multiple_of(self.window) || missing == 0 {
            return false;
        }
        let is_hopeless = if self.has_empty_window() {
            let windows = self.candidates / self.window;
            missing * windows > WINDOWS_WITH_RARE_LEVELS * self.new_in_run
        } else {
            let are_mostly_repeats = self.repeats_in_window >= 9 * self.new_in_window;
            are_mostly_repeats && missing > WINDOWS_WITH_REPEATS * self.new_in_window
        };
        if !is_hopeless {
            self.new_in_window = 0;
            self.repeats_in_window = 0;
        }
        is_hopeless
    }
}
