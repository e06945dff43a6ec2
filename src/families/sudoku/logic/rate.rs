//! Rates a puzzle without building steps or sentences.
//!
//! Hidden singles are placed many at a time, which ends in the same position as placing them one by
//! one. Every other step is the one that the explaining solver takes.

use super::board::{Board, Singles};
use super::effect::Find;
use super::hunt::Wanted;
use super::strategies::{self, HIDDEN_SINGLE_IN_LINE};
use super::strategy::Strategy::{HiddenSingle, LastDigit, NakedSingle};
use super::strategy::{Strategies, Strategy, Tenths, score_of};
use super::templates::Templates;
use super::view::View;
use crate::base::score::Score;
use crate::base::vectors::{Backend, Vector, with_vectors};
use crate::families::sudoku::bands::{Cells, Spot};
use crate::families::sudoku::{Cell, Grid};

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

    #[inline(always)]
    fn count(&mut self, strategy: Strategy, score: Tenths, steps: usize) {
        self.uses[strategy as usize] += steps as u16;
        if steps > 0 && score > self.score {
            (self.score, self.hardest) = (score, Some(strategy));
        }
    }
}

/// Rates a puzzle as [`explain`](super::explain) would, but many times faster and without allocating.
///
/// Returns `None` if the allowed steps of at most `ceiling` do not solve it. Some strategies
/// [assume](Strategy::assumes_uniqueness) that the puzzle has no second solution.
pub fn rate(puzzle: &Grid, allowed: Strategies, ceiling: Option<Score>) -> Option<Rating> {
    rate_watched(puzzle, allowed, ceiling.map_or(Tenths::MAX, tenths_within), ())
}

/// Sees the positions that a rating passes through.
pub(super) trait Watcher {
    #[inline(always)]
    fn before_singles<V: Vector>(&mut self, _: Backend<V>, _: &Board) {}
    #[inline(always)]
    fn before_step(&mut self, _: &Board, _: &Find) {}
}

impl Watcher for () {}

pub(super) fn rate_watched(
    puzzle: &Grid,
    allowed: Strategies,
    limit: Tenths,
    watcher: impl Watcher,
) -> Option<Rating> {
    with_vectors!(backend => rate_on(backend, puzzle, allowed, limit, watcher))
}

#[inline(always)]
fn rate_on<V: Vector>(
    backend: Backend<V>,
    puzzle: &Grid,
    allowed: Strategies,
    limit: Tenths,
    mut watcher: impl Watcher,
) -> Option<Rating> {
    let (mut board, templates) = (Board::new(backend, puzzle), Templates::default());
    let mut rating = Rating { score: 0, hardest: None, uses: [0; _] };
    let sweeps = can_sweep(allowed, limit);
    let one_by_one = if sweeps { allowed.without(LastDigit).without(HiddenSingle) } else { allowed };
    loop {
        if sweeps {
            watcher.before_singles(backend, &board);
            sweep_hidden_singles(backend, &mut board, limit, &mut rating);
        }
        if board.open.is_empty() {
            return (!board.has_clash(backend)).then_some(rating);
        }
        let find = easiest(&board, &templates, one_by_one, limit)?;
        watcher.before_step(&board, &find);
        board.apply(&find.effect);
        rating.count(find.strategy, find.score, 1);
    }
}

/// Whether the allowed steps of at most `ceiling` fill these cells of a puzzle that has a solution.
///
/// If a puzzle is within the ceiling, and still refills the cells that are then emptied, it is
/// still unique and within the ceiling. This is far cheaper than rating it again, because it stops
/// early and takes steps in any order. Strategies that assume uniqueness take no part.
pub(crate) fn refills(puzzle: &Grid, cells: &[Cell], allowed: Strategies, ceiling: Score) -> bool {
    let limit = tenths_within(ceiling);
    let wanted: Cells = cells.iter().map(|&cell| Spot::of(cell, puzzle.shape())).collect();
    with_vectors!(backend => refills_on(backend, puzzle, wanted, allowed, limit))
}

#[inline(always)]
fn refills_on<V: Vector>(
    backend: Backend<V>,
    puzzle: &Grid,
    wanted: Cells,
    allowed: Strategies,
    limit: Tenths,
) -> bool {
    let sweeps = can_sweep(allowed, limit);
    let sweeps_naked = sweeps && allowed.contains(NakedSingle) && limit >= NakedSingle.tenths();
    let mut one_by_one = allowed.without_uniqueness();
    if sweeps {
        one_by_one = one_by_one.without(LastDigit).without(HiddenSingle).without(NakedSingle);
    }
    let (mut board, templates) = (Board::new(backend, puzzle), Templates::default());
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

fn can_sweep(allowed: Strategies, limit: Tenths) -> bool {
    allowed.contains(LastDigit) && allowed.contains(HiddenSingle) && limit >= HiddenSingle.tenths()
}

#[inline(never)]
fn easiest(board: &Board, templates: &Templates, allowed: Strategies, limit: Tenths) -> Option<Find> {
    let mut easiest = None;
    strategies::hunt(&View::new(board, templates), allowed, limit, Wanted::Easiest, &mut |find, _| {
        easiest = Some(*find)
    });
    easiest
}

/// Places last digits, and hidden singles in boxes.
#[inline(always)]
pub(super) fn sweep_boxes<V: Vector>(backend: Backend<V>, board: &mut Board) -> bool {
    board.sweep(backend, Singles::HiddenInBoxes) || board.sweep(backend, Singles::LastDigits)
}

/// Places last digits and hidden singles until none is left. An easier kind gets a turn of its own
/// only while the score depends on whether it suffices.
#[inline(always)]
fn sweep_hidden_singles<V: Vector>(
    backend: Backend<V>,
    board: &mut Board,
    limit: Tenths,
    rating: &mut Rating,
) {
    let mut open = board.open.len();
    let mut count = |board: &Board, rating: &mut Rating, strategy, score| {
        let before = std::mem::replace(&mut open, board.open.len());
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
