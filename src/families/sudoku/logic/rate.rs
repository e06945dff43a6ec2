//! Rates a puzzle without building steps or sentences.
//!
//! Hidden singles are placed many at a time, in *sweeps*. That ends in the same position as placing them
//! one by one. Every other step is the same that the explaining solver takes.

use super::board::{LogicBoard, Singles};
use super::collector::Wanted;
use super::effect::Find;
use super::strategies;
use super::strategy::Strategy::{HiddenSingle, LastDigit, NakedSingle};
use super::strategy::{Strategies, Strategy};
use super::templates::Templates;
use super::view::BoardView;
use crate::base::score::Score;
use crate::base::vectors::{Backend, Vector, with_vectors};
use crate::families::sudoku::bands::{CellId, CellSet};
use crate::families::sudoku::{Cell, Grid};
use crate::families::sudoku_shared::{HIDDEN_SINGLE_IN_LINE, Tenths, score_of};

/// How hard a puzzle is, and what solving it takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rating {
    score: Tenths,
    hardest: Option<Strategy>,
    uses: [u16; Strategy::ALL.len()],
}

impl Rating {
    /// The score of the hardest step, or 0 for a full grid.
    pub fn score(&self) -> Score {
        score_of(self.score)
    }

    /// The strategy of the first step with that score. A full grid has none.
    pub fn hardest(&self) -> Option<Strategy> {
        self.hardest
    }

    /// How many steps use the strategy. This is the count in the puzzle's [`Path`](super::Path),
    /// except that last digits before the final one may count as hidden singles.
    pub fn uses(&self, strategy: Strategy) -> u32 {
        self.uses[strategy as usize].into()
    }

    /// The strategies with at least one use.
    pub fn used(&self) -> Strategies {
        Strategies::ALL.iter().filter(|&strategy| self.uses(strategy) > 0).collect()
    }

    /// Whether no step assumed that the solution is unique, so that the steps prove it.
    pub fn proves_uniqueness(&self) -> bool {
        let used = self.used();
        used == used.without_uniqueness()
    }

    /// Records that a strategy was used for so many steps of this score.
    #[inline]
    fn count(&mut self, strategy: Strategy, score: Tenths, steps: usize) {
        self.uses[strategy as usize] += steps as u16;
        if steps > 0 && score > self.score {
            self.score = score;
            self.hardest = Some(strategy);
        }
    }
}

/// Rates a puzzle as [`explain`](super::explain) would, but many times faster. Only the search for
/// [branching](Strategy::branches) steps allocates.
///
/// Returns `None` if the allowed steps of at most `ceiling` do not solve it. Some strategies
/// [assume](Strategy::assumes_uniqueness) that the puzzle has no second solution.
pub fn rate(puzzle: &Grid, allowed: Strategies, ceiling: Option<Score>) -> Option<Rating> {
    rate_observed(puzzle, allowed, ceiling.map_or(Tenths::MAX, tenths_within), ())
}

/// Is shown the positions that a rating passes through. The model of effort uses this.
pub(super) trait Observer {
    #[inline(always)]
    fn before_singles<V: Vector>(&mut self, _: Backend<V>, _: &LogicBoard) {}
    #[inline]
    fn before_step(&mut self, _: &LogicBoard, _: &Find) {}
}

impl Observer for () {}

pub(super) fn rate_observed(
    puzzle: &Grid,
    allowed: Strategies,
    limit: Tenths,
    observer: impl Observer,
) -> Option<Rating> {
    with_vectors!(backend => rate_on(backend, puzzle, allowed, limit, observer))
}

#[inline(always)]
fn rate_on<V: Vector>(
    backend: Backend<V>,
    puzzle: &Grid,
    allowed: Strategies,
    limit: Tenths,
    mut observer: impl Observer,
) -> Option<Rating> {
    let mut board = LogicBoard::new(backend, puzzle);
    let templates = Templates::default();
    let mut rating = Rating { score: 0, hardest: None, uses: [0; _] };
    let sweeps = can_sweep(allowed, limit);
    let one_by_one = if sweeps { allowed.without(LastDigit).without(HiddenSingle) } else { allowed };
    loop {
        if sweeps {
            observer.before_singles(backend, &board);
            sweep_hidden_singles(backend, &mut board, limit, &mut rating);
        }
        if board.open.is_empty() {
            return (!board.has_clash(backend)).then_some(rating);
        }
        let find = easiest(&board, &templates, one_by_one, limit)?;
        observer.before_step(&board, &find);
        board.apply(&find.effect);
        rating.count(find.strategy, find.score, 1);
    }
}

/// Whether the allowed steps of at most `ceiling` fill these cells. The puzzle must have a solution.
///
/// The generator asks this after it has emptied the cells in a puzzle that was within the ceiling. If the
/// steps fill them again, the old puzzle is reached, so the new one is also unique and within the ceiling.
/// This is far cheaper than rating it, because it stops early and takes steps in any order. The strategies
/// that assume uniqueness are left out, since uniqueness is yet to be shown.
pub(crate) fn refills(puzzle: &Grid, cells: &[Cell], allowed: Strategies, ceiling: Score) -> bool {
    let limit = tenths_within(ceiling);
    let wanted: CellSet = cells.iter().map(|&cell| CellId::of(cell, puzzle.shape())).collect();
    with_vectors!(backend => refills_on(backend, puzzle, wanted, allowed, limit))
}

#[inline(always)]
fn refills_on<V: Vector>(
    backend: Backend<V>,
    puzzle: &Grid,
    wanted: CellSet,
    allowed: Strategies,
    limit: Tenths,
) -> bool {
    let sweeps = can_sweep(allowed, limit);
    let sweeps_naked = sweeps && allowed.contains(NakedSingle) && limit >= NakedSingle.tenths();
    let mut one_by_one = allowed.without_uniqueness();
    if sweeps {
        one_by_one = one_by_one.without(LastDigit).without(HiddenSingle).without(NakedSingle);
    }
    let mut board = LogicBoard::new(backend, puzzle);
    let templates = Templates::default();
    while board.open.meets(wanted) {
        let swept = if sweeps_naked {
            board.sweep(backend, Singles::HiddenOrNaked)
        } else if limit >= HIDDEN_SINGLE_IN_LINE {
            sweeps && board.sweep(backend, Singles::Hidden)
        } else {
            sweeps && sweep_boxes(backend, &mut board)
        };
        if !swept {
            let Some(find) = easiest(&board, &templates, one_by_one, limit) else { return false };
            board.apply(&find.effect);
        }
    }
    true
}

fn tenths_within(ceiling: Score) -> Tenths {
    Tenths::try_from(ceiling.hundredths() / 10).unwrap_or(Tenths::MAX)
}

/// Whether last digits and hidden singles are both allowed, which a sweep needs because it places both.
fn can_sweep(allowed: Strategies, limit: Tenths) -> bool {
    allowed.contains(LastDigit) && allowed.contains(HiddenSingle) && limit >= HiddenSingle.tenths()
}

#[inline(never)]
fn easiest(board: &LogicBoard, templates: &Templates, allowed: Strategies, limit: Tenths) -> Option<Find> {
    let mut easiest = None;
    strategies::find_steps(
        &BoardView::new(board, templates),
        allowed,
        limit,
        Wanted::Easiest,
        &mut |find, _| easiest = Some(*find),
    );
    easiest
}

/// Places last digits, and hidden singles in boxes.
#[inline(always)]
pub(super) fn sweep_boxes<V: Vector>(backend: Backend<V>, board: &mut LogicBoard) -> bool {
    board.sweep(backend, Singles::HiddenInBoxes) || board.sweep(backend, Singles::LastDigits)
}

/// Places last digits and hidden singles until none is left.
///
/// The widest sweep alone would fill the same cells. But the score must show whether an easier kind of
/// single is enough, so each easier kind is swept first for as long as the rating has no harder step.
#[inline(always)]
fn sweep_hidden_singles<V: Vector>(
    backend: Backend<V>,
    board: &mut LogicBoard,
    limit: Tenths,
    rating: &mut Rating,
) {
    let mut open = board.open.len();
    let mut count = |board: &LogicBoard, rating: &mut Rating, strategy, score| {
        let before = open;
        open = board.open.len();
        // The step that fills the last cell of the grid is a last digit, whichever sweep took it.
        let ending = usize::from(before > 0 && open == 0);
        rating.count(strategy, score, before - open);
        rating.uses[strategy as usize] -= ending as u16;
        rating.uses[LastDigit as usize] += ending as u16;
    };
    if rating.score < HiddenSingle.tenths() {
        while board.sweep(backend, Singles::LastDigits) {}
        count(board, rating, LastDigit, LastDigit.tenths());
    }
    if rating.score < HIDDEN_SINGLE_IN_LINE {
        while sweep_boxes(backend, board) && !board.open.is_empty() {}
        count(board, rating, HiddenSingle, HiddenSingle.tenths());
    }
    if limit >= HIDDEN_SINGLE_IN_LINE {
        while !board.open.is_empty() && board.sweep(backend, Singles::Hidden) {}
        count(board, rating, HiddenSingle, HIDDEN_SINGLE_IN_LINE);
    }
}
