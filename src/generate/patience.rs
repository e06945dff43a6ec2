//! Decides when to give up. It counts work and not time, so it decides alike on every machine.

/// The [work](crate::puzzle::Make::take_work) of one window, which stands for a second and a half.
pub(super) const WORK_OF_A_WINDOW: u64 = 1_500_000_000;
/// Fewer candidates say too little, however long they took.
const FEWEST_CANDIDATES: u64 = 32;
/// A run whose levels are mostly repeats goes on if it should end within this many more windows.
const WINDOWS_WITH_REPEATS: u64 = 100;
/// A run that has seen an empty window goes on if it should end within this many more windows.
const WINDOWS_WITH_RARE_LEVELS: u64 = 20;

/// What a candidate tells about the prospects of a run.
#[derive(Debug, Clone, Copy)]
pub(super) enum Finding {
    /// A level that has not come before.
    New,
    /// A level that has come before, or an isomorph of one.
    Repeat,
    /// No level, or none that is wanted.
    Nothing,
}

/// What some candidates in a row have taken and given.
#[derive(Default)]
struct Window {
    work: u64,
    candidates: u64,
    new: u64,
    repeats: u64,
}

/// Judges the candidates of a run one window at a time.
pub(super) struct Patience {
    candidates: u64,
    new: u64,
    window: Window,
}

impl Patience {
    /// Starts behind the candidates that an earlier run has judged, which had so many levels among them.
    pub(super) fn after(candidates: u64, levels: u64) -> Self {
        Self { candidates, new: levels, window: Window::default() }
    }

    /// Counts one candidate.
    pub(super) fn note(&mut self, finding: Finding) {
        self.candidates += 1;
        self.window.candidates += 1;
        match finding {
            Finding::New => {
                self.new += 1;
                self.window.new += 1;
            }
            Finding::Repeat => self.window.repeats += 1,
            Finding::Nothing => {}
        }
    }

    pub(super) fn saw_repeats(&self) -> bool {
        self.window.repeats > 0
    }

    /// Whether to give up with `missing` levels still to find. Call it after each candidate, with its `work`.
    ///
    /// Say that a window has 100 candidates, the first gave 3 levels and the second none. That is 1.5 levels
    /// per window, so the run goes on if at most 30 are missing.
    pub(super) fn is_hopeless(&mut self, work: u64, missing: u64) -> bool {
        self.window.work += work;
        if self.window.work < WORK_OF_A_WINDOW || self.window.candidates < FEWEST_CANDIDATES || missing == 0 {
            return false;
        }
        let Window { candidates, new, repeats, .. } = self.window;
        let is_hopeless = if new + repeats == 0 {
            missing.saturating_mul(self.candidates) > WINDOWS_WITH_RARE_LEVELS * candidates * self.new
        } else {
            repeats >= 9 * new && missing > WINDOWS_WITH_REPEATS * new
        };
        if !is_hopeless {
            self.window = Window::default();
        }
        is_hopeless
    }
}
