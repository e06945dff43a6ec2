//! How long a typical player takes. docs/sudoku-effort.md has the model and its data.
//!
//! The hardest step says little about the time, because most of the time goes into looking for the next
//! single. So the model follows the rating round by round. A round costs more if there are many empty
//! cells to look at, and few singles among them.

use super::Grid;
use super::logic::{Rating, Round, Strategies, rate_in_rounds};
use crate::base::score::Score;

/// Milliseconds for each unit of [`Work`], as `scripts/fit-sudoku.py` prints them.
const PER_EMPTY_CELL: u64 = 2980;
const PER_SCAN: u64 = 575;
const PER_LINE_SEARCH: u64 = 509;
const PER_STALL: u64 = 1706;
const PER_STEP_SCORE: u64 = 7255;

/// A typical player's seconds for a puzzle with one solution, or `None` if the strategies do not
/// solve it. It is the `effort` of a level, and the same on every platform.
///
/// ```
/// let puzzle = "4....68...6.2.5....92.716........3...8......7.4.52..1...7..8.....4.6.....15..9...".parse()?;
/// let seconds = packgen::sudoku::effort(&puzzle).unwrap().as_f64();
/// assert!((300.0..900.0).contains(&seconds));
/// # Ok::<(), packgen::sudoku::GridError>(())
/// ```
pub fn effort(puzzle: &Grid) -> Option<Score> {
    walk(puzzle, Strategies::ALL).map(|(_, work)| work.seconds())
}

/// The amounts of work that the model turns into seconds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Work {
    pub empty_cells: u32,
    /// The cells that a player looks at to find the hidden singles, in hundredths. Each single adds the
    /// number of empty cells divided by the number of singles in sight.
    pub scans: u32,
    /// The empty cells, summed over the positions in which only a row or column has a single.
    pub line_searches: u32,
    /// The empty cells, summed over the positions in which the hidden singles run out.
    pub stalls: u32,
    /// The scores of all other steps, in hundredths.
    pub step_scores: u32,
}

impl Work {
    /// The time for this work, rounded to a tenth of a second.
    pub(super) fn seconds(&self) -> Score {
        let whole = u64::from(self.empty_cells) * PER_EMPTY_CELL
            + u64::from(self.line_searches) * PER_LINE_SEARCH
            + u64::from(self.stalls) * PER_STALL;
        let hundredths = u64::from(self.scans) * PER_SCAN + u64::from(self.step_scores) * PER_STEP_SCORE;
        let tenths = (whole + hundredths / 100 + 50) / 100;
        Score::from_hundredths(tenths as u32 * 10)
    }
}

/// Rates a puzzle with the allowed strategies, and measures its work. The work is that of a player who
/// knows all strategies, so that a puzzle has the same effort in every profile.
pub(super) fn assess(puzzle: &Grid, allowed: Strategies) -> Option<(Rating, Work)> {
    let (rating, work) = walk(puzzle, allowed)?;
    // A puzzle that needs no branching step takes none, so those are tried only if they are allowed.
    let all = allowed.completed();
    if allowed == all {
        return Some((rating, work));
    }
    // An extra strategy can remove a candidate that a unique rectangle needs. So the walk with all
    // strategies may get stuck where the first walk did not, and the first walk's work is used then.
    Some((rating, walk(puzzle, all).map_or(work, |(_, work)| work)))
}

fn walk(puzzle: &Grid, allowed: Strategies) -> Option<(Rating, Work)> {
    let empty_cells = (puzzle.shape().cell_count() - puzzle.filled_count()) as u32;
    let mut work = Work { empty_cells, ..Work::default() };
    let mut is_stalled = false;
    let rating = rate_in_rounds(
        puzzle,
        allowed,
        #[inline(always)]
        |empty, round| match round {
            Round::Hidden { in_boxes, in_lines } => {
                // This is `100 * singles * empty / (in_boxes + in_lines / 2 + 1 / 2)`. A single in a line
                // counts half, because it is harder to see. The last half stands for starting the search.
                work.scans += 200 * (in_boxes + in_lines) * empty / (2 * in_boxes + in_lines + 1);
                is_stalled = false;
            }
            Round::Lines => work.line_searches += empty,
            Round::Step(score) => {
                if !is_stalled {
                    work.stalls += empty;
                }
                is_stalled = true;
                work.step_scores += score.hundredths();
            }
        },
    )?;
    Some((rating, work))
}
