//! Lists the *fillings* of an equation: the choices of tiles and signs for its open cells that make it true.

use super::pairing::Pairing;
use super::{EquationState, Solver, Tile};
use crate::families::crossword::arithmetic::Arithmetic;
use crate::families::crossword::board::{Board, Equation, MAX_SPOTS, SIGNS, offsets};
use crate::families::crossword::operator::Operator;
use crate::families::crossword::role::MAX_OPERANDS;

/// If listing the fillings of an equation with three or more blanks would take more tries than this, it waits
/// until other steps have filled some of its cells.
const MAX_TRIES: u64 = 1 << 13;

/// The tiles and signs for an equation's open cells, by position. The entries for other cells are unused.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Filling {
    pub tiles: [Tile; MAX_SPOTS],
    pub operators: [Operator; MAX_OPERANDS],
}

/// An equation whose open cells are being tried.
#[derive(Clone, Copy)]
struct Trial {
    len: usize,
    numbers: [i32; MAX_SPOTS],
    filling: Filling,
}

impl Trial {
    #[inline]
    fn holds(&self, arithmetic: Arithmetic) -> bool {
        arithmetic.may_hold(&self.filling.operators[..self.len - 2], &self.numbers[..self.len])
    }

    #[inline]
    fn first_three(&self) -> [i32; 3] {
        [self.numbers[0], self.numbers[1], self.numbers[2]]
    }
}

impl Solver {
    /// Calls `found` with each filling. Its tiles are in the pool, but perhaps not as often as it needs them.
    #[inline(always)]
    pub(super) fn for_each_filling(&self, board: &Board, index: u8, found: &mut impl FnMut(Filling)) {
        let state = self.state(index);
        let equation = &board.equations[usize::from(index)];
        let trial = Trial {
            len: equation.spots().len(),
            numbers: equation.gather(|spot| self.value(spot)),
            filling: Filling { operators: state.operators, ..Filling::default() },
        };
        // Mostly a single number is left to find. That case skips the recursive function.
        if (state.open & SIGNS == 0) & state.open.is_power_of_two() {
            self.try_last(trial, state.open.trailing_zeros() as usize / 2, found);
        } else {
            self.try_cells(trial, state.open, found);
        }
    }

    /// Tries everything on the `open` cells: first the signs, then the numbers from left to right.
    fn try_cells(&self, mut trial: Trial, open: u16, found: &mut impl FnMut(Filling)) {
        let first = open.trailing_zeros() as usize / 2;
        let rest = open & open.wrapping_sub(1);
        if let Some(offset) = offsets(open & SIGNS).next() {
            for &operator in &self.signs {
                trial.filling.operators[usize::from(offset / 2)] = operator;
                self.try_cells(trial, open ^ 1 << offset, found);
            }
        } else if open == 0 {
            if trial.holds(self.arithmetic) {
                found(trial.filling);
            }
        } else if rest == 0 {
            self.try_last(trial, first, found);
        } else if let second = rest.trailing_zeros() as usize / 2
            && trial.len == 3
            && rest.is_power_of_two()
            && let Some(pairing) = Pairing::of(
                self.arithmetic,
                trial.filling.operators[0],
                trial.first_three(),
                [first as u8, second as u8],
            )
        {
            for tile in self.in_pool.iter() {
                if let Some(partner) = self.find(pairing.partner(self.tiles[usize::from(tile)])) {
                    [trial.filling.tiles[first], trial.filling.tiles[second]] =
                        pairing.in_order([tile, partner]);
                    found(trial.filling);
                }
            }
        } else {
            for tile in self.in_pool.iter() {
                trial.filling.tiles[first] = tile;
                trial.numbers[first] = self.tiles[usize::from(tile)];
                self.try_cells(trial, rest, found);
            }
        }
    }

    /// Fills the last open number. With two operands it can mostly be worked out, and otherwise each tile is tried.
    #[inline(always)]
    fn try_last(&self, mut trial: Trial, position: usize, found: &mut impl FnMut(Filling)) {
        let candidate = self
            .arithmetic
            .only_candidate(trial.filling.operators[0], trial.first_three(), position as u8)
            .filter(|_| trial.len == 3);
        let mut try_tile = |tile: Tile| {
            trial.filling.tiles[position] = tile;
            trial.numbers[position] = self.tiles[usize::from(tile)];
            if trial.holds(self.arithmetic) {
                found(trial.filling);
            }
        };
        match candidate {
            Some(value) => {
                if let Some(tile) = self.find(value) {
                    try_tile(tile);
                }
            }
            None => {
                for tile in self.in_pool.iter() {
                    try_tile(tile);
                }
            }
        }
    }

    /// The tile of that value, if one is left.
    #[inline]
    fn find(&self, value: i32) -> Option<Tile> {
        self.index.find(&self.tiles, value).filter(|&tile| self.copies[tile] > 0).map(|tile| tile as Tile)
    }

    /// About how much work [`for_each_filling`](Self::for_each_filling) is.
    pub(super) fn tries(&self, equation: &Equation, open: u16) -> u64 {
        let tried = (open & !SIGNS).count_ones().saturating_sub(u32::from(equation.spots().len() == 3));
        let tiles = self.in_pool.iter().count() as u64;
        tiles.pow(tried) * (self.signs.len() as u64).pow((open & SIGNS).count_ones())
    }

    /// Lists an open equation's fillings unless that is done, and returns whether they are listed.
    pub(super) fn list_fillings(&mut self, board: &Board, index: u8) -> bool {
        let state = *self.state(index);
        if state.listed != 0 {
            return true;
        }
        let has_few_blanks =
            (state.open & !SIGNS).count_ones() <= 2 && (state.open & SIGNS).count_ones() <= 1;
        if !has_few_blanks && self.tries(&board.equations[usize::from(index)], state.open) > MAX_TRIES {
            return false;
        }
        let start = self.fillings.len() as u32;
        self.append_fillings(board, index);
        let fillings = (start, self.fillings.len() as u32);
        self.states[usize::from(index)] = EquationState { listed: state.open, fillings, ..state };
        true
    }

    /// Appends those fillings of an equation to `fillings` for which the pool has enough copies.
    pub(super) fn append_fillings(&mut self, board: &Board, index: u8) {
        let open = self.state(index).open;
        let mut fillings = std::mem::take(&mut self.fillings);
        self.for_each_filling(board, index, &mut |filling| {
            if self.has_tiles_for(open, &filling) {
                fillings.push(filling);
            }
        });
        self.fillings = fillings;
    }

    /// Whether the pool has each tile as often as `filling` lays it on the `open` cells.
    #[inline]
    fn has_tiles_for(&self, open: u16, filling: &Filling) -> bool {
        let tiles = || offsets(open & !SIGNS).map(|offset| filling.tiles[usize::from(offset / 2)]);
        tiles().all(|tile| {
            tiles().filter(|&other| other == tile).count() <= self.copies[usize::from(tile)].into()
        })
    }

    /// Whether a listed filling agrees with what has been filled since, and with the pool.
    fn is_possible(&self, equation: &Equation, state: &EquationState, filling: &Filling) -> bool {
        let agrees = |offset: u8| match (usize::from(offset / 2), offset % 2) {
            (position, 0) => {
                self.tiles[usize::from(filling.tiles[position])] == self.value(equation.spots()[position])
            }
            (position, _) => filling.operators[position] == state.operators[position],
        };
        debug_assert!(state.open & !state.listed == 0, "no cell opens after the listing");
        offsets(state.listed ^ state.open).all(agrees) && self.has_tiles_for(state.open, filling)
    }

    pub(super) fn fillings_of(&self, index: u8) -> &[Filling] {
        let (start, end) = self.state(index).fillings;
        &self.fillings[start as usize..end as usize]
    }

    pub(super) fn keep_fillings(&mut self, index: u8, keep: impl Fn(&Self, &Filling) -> bool) {
        let (start, end) = self.state(index).fillings;
        let mut kept = start;
        for at in start..end {
            let filling = self.fillings[at as usize];
            self.fillings[kept as usize] = filling;
            kept += u32::from(keep(self, &filling));
        }
        self.states[usize::from(index)].fillings.1 = kept;
    }

    /// Forgets the equations that are finished, and the fillings that the last steps have made impossible.
    pub(super) fn drop_stale_fillings(&mut self, board: &Board) {
        self.unfinished.retain(|&index| self.states[usize::from(index)].open != 0);
        for at in 0..self.unfinished.len() {
            let index = self.unfinished[at];
            let equation = &board.equations[usize::from(index)];
            self.keep_fillings(index, |solver, filling| {
                solver.is_possible(equation, solver.state(index), filling)
            });
        }
    }
}
