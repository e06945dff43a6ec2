//! Solves a level as a player would: from the givens and the pool, by named steps, easiest first.
//!
//! A step fills a cell only if nothing else can go there. So if the steps reach the end, that also proves
//! that there is no other way to fill the blanks.
//!
//! For example, with the tiles 3, 5 and 8:
//!
//! ```text
//! A + B = 11
//! x
//! C
//! =
//! 15
//! ```
//!
//! 1. No equation has a single blank, so the solver lists each one's *fillings*: the choices of tiles that
//!    make it true. Across they are (3, 8) and (8, 3), and down they are (3, 5) and (5, 3).
//! 2. Neither has only one filling, so there is no `only_pair` step.
//! 3. `A` is 3 or 8 across, and 3 or 5 down. A `crossing` step lays the 3.
//! 4. Both equations are left with one blank, and two `one_blank` steps lay the 8 and the 5.
//!
//! [`singles`] picks among the equations with one blank. The steps that reason from the pool are in [`deduce`].
//! If they get stuck, [`search`] finds out why.

mod deduce;
mod fillings;
mod pairing;
mod search;
mod singles;
mod step;
#[cfg(test)]
mod tests;
mod tiles;

use std::hint::select_unpredictable;

use fillings::Filling;
use singles::Single;
pub(super) use step::{STEP_NAMES, Step, StepKind, Way};
pub(super) use tiles::TileSet;
use tiles::{Tile, TileIndex};

use super::arithmetic::Arithmetic;
use super::board::{Board, Equation, Offset, Spot};
use super::calculation::Calculation;
use super::effort::{self, Scoring};
use super::level::Level;
use super::operator::Operator;
use super::push_if::PushIf;
use super::reach::Reach;
use super::role::MAX_OPERANDS;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    /// If the level has a solution at all, this is the only one.
    Solved,
    /// There are at least two ways to fill the blanks.
    Ambiguous,
    /// There is exactly one way to fill the blanks, but the steps get stuck before they find it.
    NeedsGuessing,
    /// The steps get stuck, and the search ran out of budget before it had counted the solutions.
    Undecided,
    Unsolvable,
}

/// What the solver knows of an equation.
#[derive(Debug, Clone, Copy, Default)]
struct EquationState {
    /// A bit for the offset of each cell that is still open.
    open: u16,
    /// The cells that were open when its fillings were listed, or 0 if they are not.
    listed: u16,
    /// The offset of the cell that was filled last.
    last: Offset,
    /// The effort of working out its last blank, or 0 if that has not been rated.
    effort: u32,
    /// Whether an `OnlyPair` step has found the tiles for all its blanks.
    is_pair_found: bool,
    /// The entry for a sign that is still open must not be used.
    operators: [Operator; MAX_OPERANDS],
    /// Where its fillings start and end in the solver's list.
    fillings: (u32, u32),
}

#[derive(Debug)]
pub(super) struct Solver {
    /// The distinct values of the pool, ascending.
    tiles: Vec<i32>,
    /// How many copies of each value are left.
    copies: Vec<u16>,
    /// The tiles that have a copy left.
    in_pool: TileSet,
    index: TileIndex,
    tiles_left: u32,
    /// How many tiles stay in the pool at the end.
    distractors: u32,
    /// What a blank sign may be.
    signs: Vec<Operator>,
    reach: Reach,
    arithmetic: Arithmetic,
    pub scoring: &'static Scoring,
    /// For each spot, its number. The entry for a blank that is still open must not be used.
    values: [i32; 256],
    /// For each equation. The entry for `board::NONE` is never open, so an uncrossed number needs no special case.
    states: [EquationState; 256],
    /// A queue of the equations that have come down to one blank. The first `singles_tried` are rated.
    singles: Vec<u8>,
    singles_tried: usize,
    /// The rated steps that have not been taken.
    ready: Vec<Single>,
    /// The calculations of the equation that is being rated.
    calculations: Vec<Calculation>,
    /// The equations that the easy steps left open.
    unfinished: Vec<u8>,
    fillings: Vec<Filling>,
    pub steps: Vec<Step>,
    /// How many blanks for numbers were still open at the first step of logic.
    pub deduced: u32,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            tiles: Vec::new(),
            copies: Vec::new(),
            in_pool: TileSet::default(),
            index: TileIndex::default(),
            tiles_left: 0,
            distractors: 0,
            signs: Vec::new(),
            reach: Reach::default(),
            arithmetic: Arithmetic::WHOLE,
            scoring: &effort::CURRENT,
            values: [0; 256],
            states: [EquationState::default(); 256],
            singles: Vec::new(),
            singles_tried: 0,
            ready: Vec::new(),
            calculations: Vec::new(),
            unfinished: Vec::new(),
            fillings: Vec::new(),
            steps: Vec::new(),
            deduced: 0,
        }
    }
}

impl Solver {
    /// `signs` are what a blank sign may be. No number may be above the limit of `max_value`.
    pub(super) fn solve(&mut self, level: &Level, board: &Board, signs: &[Operator]) -> Outcome {
        if self.take_steps(level, board, signs) { Outcome::Solved } else { self.search(board) }
    }

    /// Whether the named steps fill every blank.
    pub(super) fn take_steps(&mut self, level: &Level, board: &Board, signs: &[Operator]) -> bool {
        self.start(level, board, signs);
        self.fill_singles(board);
        self.deduced = self.tiles_left - self.distractors;
        for (index, state) in (0..).zip(&self.states[..board.equations.len()]) {
            self.unfinished.push_if(state.open != 0, index);
        }
        while !self.unfinished.is_empty() {
            if !self.deduce(board) {
                return false;
            }
            self.fill_singles(board);
            self.drop_stale_fillings(board);
        }
        true
    }

    /// What the last `solve` laid on a blank.
    #[inline]
    pub(super) fn value(&self, spot: Spot) -> i32 {
        self.values[usize::from(spot)]
    }

    /// The operator that the last `solve` chose for a blank sign.
    pub(super) fn operator(&self, equation: usize, offset: Offset) -> Operator {
        self.states[equation].operators[usize::from(offset / 2)]
    }

    /// The effort of equation `index`, which has these `calculations`. The player works out the blank that was
    /// filled last.
    #[inline]
    pub(super) fn effort(&self, index: usize, equation: &Equation, calculations: &[Calculation]) -> u32 {
        match self.states[index] {
            EquationState { effort: 0, last, .. } => {
                self.scoring.of_equation(self.arithmetic, calculations, equation.role_at(last))
            }
            EquationState { effort, .. } => effort,
        }
    }

    pub(super) fn values_of(&self, set: TileSet) -> impl Iterator<Item = i32> {
        set.iter().map(|tile| self.tiles[usize::from(tile)])
    }

    /// Sets up the unsolved level. The blanks' values go into the pool, and the solver never looks at where
    /// they came from.
    fn start(&mut self, level: &Level, board: &Board, signs: &[Operator]) {
        let mut pool = [0; 256];
        let mut count = level.distractors.len();
        pool[..count].copy_from_slice(&level.distractors);
        for (spot, number) in level.numbers().iter().enumerate() {
            self.values[spot] = select_unpredictable(number.is_blank, 0, number.value);
            // Every number is written behind the pool, but only a blank's is kept. That saves a branch.
            pool[count % 256] = number.value;
            count += usize::from(number.is_blank);
        }
        pool[..count].sort_unstable();
        self.tiles.clear();
        self.copies.clear();
        for same in pool[..count].chunk_by(i32::eq) {
            self.tiles.push(same[0]);
            self.copies.push(same.len() as u16);
        }
        self.index.fill(&self.tiles);
        self.in_pool = TileSet::first(self.tiles.len());
        self.tiles_left = count as u32;
        self.distractors = level.distractors.len() as u32;

        self.signs.clear();
        self.signs.extend_from_slice(signs);
        self.reach = level.reach;
        self.arithmetic = level.arithmetic();
        self.ready.clear();
        self.singles.clear();
        self.singles_tried = 0;
        self.unfinished.clear();
        self.fillings.clear();
        self.steps.clear();
        for (index, equation) in board.equations.iter().enumerate() {
            self.states[index] = EquationState {
                open: equation.blanks,
                operators: equation.all_operators(),
                ..EquationState::default()
            };
            self.singles.push_if(equation.blanks.is_power_of_two(), index as u8);
        }
    }

    #[inline]
    fn state(&self, index: u8) -> &EquationState {
        &self.states[usize::from(index)]
    }

    #[inline]
    fn record_step(&mut self, kind: StepKind) {
        self.steps.push(Step { kind, tiles_left: self.tiles_left, divisor: 0 });
    }

    #[inline]
    fn mark_filled(&mut self, index: u8, offset: Offset) {
        let state = &mut self.states[usize::from(index)];
        state.open &= !(1 << offset);
        state.last = offset;
        self.singles.push_if(state.open.is_power_of_two(), index);
    }

    #[inline(always)]
    fn lay(&mut self, board: &Board, spot: Spot, tile: Tile) {
        debug_assert!(self.in_pool.contains(tile));
        self.values[usize::from(spot)] = self.tiles[usize::from(tile)];
        self.copies[usize::from(tile)] -= 1;
        self.in_pool.set(tile, self.copies[usize::from(tile)] > 0);
        self.tiles_left -= 1;
        for (index, offset) in board.lines_at(spot).into_iter().zip(board.offsets_at(spot)) {
            self.mark_filled(index, offset);
        }
    }

    /// Fills one open cell of an equation as `filling` has it.
    #[inline(always)]
    fn fill(&mut self, board: &Board, index: u8, offset: Offset, filling: &Filling) {
        debug_assert!(self.state(index).open >> offset & 1 == 1, "the cell is open");
        let position = usize::from(offset / 2);
        if offset % 2 == 1 {
            self.states[usize::from(index)].operators[position] = filling.operators[position];
            self.mark_filled(index, offset);
        } else {
            self.lay(board, board.equations[usize::from(index)].spots()[position], filling.tiles[position]);
        }
    }
}
