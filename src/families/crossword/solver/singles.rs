//! The steps without logic, which fill the last blank of an equation.
//!
//! The solver always takes the easiest of them, and one that is beyond the level's reach only if no other is
//! left. Say that the blank of `244 x _ = 976` also stands in `_ + 19 = 23`. The solver then works out `23 - 19`,
//! and nobody has to divide by 244.
//!
//! Their order changes nothing about which blanks are open once they run out. So the steps of logic are the same
//! for every reach and scoring.

use super::{Filling, Solver, Step, StepKind, Way};
use crate::families::crossword::board::{Board, Offset, SIGNS};
use crate::families::crossword::calculation::work_out;
use crate::families::crossword::level::Level;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::reach::largest_divisor;

/// A step that could be taken next.
#[derive(Debug, Clone, Copy)]
pub(super) struct Single {
    /// The step with the lowest rank goes first.
    rank: u64,
    equation: u8,
    offset: Offset,
    way: Way,
    divisor: u32,
    filling: Filling,
}

impl Single {
    #[inline]
    fn kind(self) -> StepKind {
        let Self { equation, offset, way, .. } = self;
        if offset % 2 == 1 {
            StepKind::OnlySign { equation, offset, tries_tiles: false }
        } else {
            StepKind::OneBlank { equation, offset, way }
        }
    }
}

impl Solver {
    /// Every step without logic that a player could take first.
    pub(in crate::families::crossword) fn openings(
        &mut self,
        level: &Level,
        board: &Board,
        signs: &[Operator],
    ) -> Vec<StepKind> {
        self.start(level, board, signs);
        self.rate_new_singles(board);
        self.ready.iter().filter(|single| single.way != Way::Trying).map(|single| single.kind()).collect()
    }

    /// Takes `one_blank` and simple `only_sign` steps for as long as there are any.
    pub(super) fn fill_singles(&mut self, board: &Board) {
        loop {
            self.rate_new_singles(board);
            let easiest = (0..self.ready.len()).min_by_key(|&at| self.ready[at].rank);
            let Some(easiest) = easiest else { return };
            let single = self.ready.swap_remove(easiest);
            // Since the step was rated, a crossing equation may have filled its cell. And in a level without
            // a solution, its tile may have gone elsewhere.
            let tile = single.filling.tiles[usize::from(single.offset / 2)];
            let has_tile = (single.offset % 2 == 1) | self.in_pool.contains(tile);
            if (self.state(single.equation).open != 0) & has_tile {
                self.take_single(board, single);
            }
        }
    }

    #[inline(always)]
    pub(super) fn take_single(&mut self, board: &Board, single: Single) {
        self.steps.push(Step { kind: single.kind(), tiles_left: self.tiles_left, divisor: single.divisor });
        self.fill(board, single.equation, single.offset, &single.filling);
    }

    /// Adds the steps for the equations that have just come down to one blank. There is none for `0 x _ = 0`,
    /// which several tiles fit, or for `2 ? 2 = 4`.
    #[inline(always)]
    fn rate_new_singles(&mut self, board: &Board) {
        while let Some(&index) = self.singles.get(self.singles_tried) {
            self.singles_tried += 1;
            if self.state(index).open == 0 {
                continue;
            }
            let mut fitting = 0;
            let mut found = Filling::default();
            self.for_each_filling(board, index, &mut |filling| {
                fitting += 1;
                found = filling;
            });
            if fitting == 1 {
                let single = self.rate_single(board, index, found);
                self.ready.push(single);
            }
        }
    }

    /// The step that fills the last blank of an equation as `filling` has it.
    #[inline(always)]
    pub(super) fn rate_single(&mut self, board: &Board, index: u8, filling: Filling) -> Single {
        let equation = &board.equations[usize::from(index)];
        let state = *self.state(index);
        let offset = state.open.trailing_zeros() as Offset;
        let is_sign = state.open & SIGNS != 0;
        let asked = equation.role_at(offset);
        let mut numbers = equation.gather(|spot| self.value(spot));
        if !is_sign {
            let position = usize::from(offset / 2);
            numbers[position] = self.tiles[usize::from(filling.tiles[position])];
        }
        self.calculations.clear();
        let operators = &filling.operators[..equation.operators().len()];
        // Where no order is stated, an equation that is true in only one of them cannot be worked out.
        let effort = match work_out(self.arithmetic, operators, &numbers, &mut self.calculations) {
            Ok(()) => self.scoring.of_equation(self.arithmetic, &self.calculations, asked),
            Err(_) => 0,
        };
        self.states[usize::from(index)].effort = effort;

        let (way, group) = if is_sign {
            (Way::Calculating, 2)
        } else if state.is_pair_found {
            (Way::Pair, 0)
        } else if self.reach.allows(self.arithmetic, &self.calculations, asked) {
            (Way::Calculating, 1)
        } else {
            (Way::Trying, 3)
        };
        let rank = if self.scoring.takes_easiest_first {
            group << 40 | u64::from(effort) << 8 | u64::from(index)
        } else {
            self.singles_tried as u64
        };
        let divides = !is_sign & (way != Way::Pair);
        let divisor = if divides { largest_divisor(self.arithmetic, &self.calculations, asked) } else { 0 };
        Single { rank, equation: index, offset, way, divisor, filling }
    }
}
