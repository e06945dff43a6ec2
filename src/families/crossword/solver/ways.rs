//! The ways to make one equation true with what is left in the pool.

use super::pairing::Pairing;
use super::{Line, Solver, Tile};
use crate::families::crossword::board::{Board, Equation, MAX_SPOTS, SIGNS, offsets};
use crate::families::crossword::operator::{Operator, may_hold, only_candidate};
use crate::families::crossword::params::MAX_OPERANDS;

/// An equation with more than two blanks, which only foreign levels have, waits for other steps while
/// listing its ways takes more tries than this.
const MAX_TRIES: u64 = 1 << 13;

/// What an equation's open cells hold, by position. The other entries mean nothing.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Way {
    pub tiles: [Tile; MAX_SPOTS],
    pub operators: [Operator; MAX_OPERANDS],
}

/// An equation whose open cells are being tried.
#[derive(Clone, Copy)]
struct Trial {
    len: usize,
    numbers: [u32; MAX_SPOTS],
    way: Way,
}

impl Trial {
    #[inline(always)]
    fn holds(&self) -> bool {
        may_hold(&self.way.operators[..self.len - 2], &self.numbers[..self.len])
    }

    #[inline(always)]
    fn first_three(&self) -> [u32; 3] {
        [self.numbers[0], self.numbers[1], self.numbers[2]]
    }
}

impl Solver {
    /// Calls `found` with each way. Its tiles are in the pool, but perhaps not as often as it needs them.
    #[inline(always)]
    pub(super) fn for_each_way(&self, board: &Board, index: u8, found: &mut impl FnMut(Way)) {
        let (line, equation) = (self.line(index), &board.equations[usize::from(index)]);
        let trial = Trial {
            len: equation.spots().len(),
            numbers: equation.gather(|spot| self.value(spot)),
            way: Way { operators: line.operators, ..Way::default() },
        };
        // Nearly every equation has one number left to find, which takes no call.
        if (line.open & SIGNS == 0) & line.open.is_power_of_two() {
            self.try_last(trial, line.open.trailing_zeros() as usize / 2, found);
        } else {
            self.try_cells(trial, line.open, found);
        }
    }

    fn try_cells(&self, mut trial: Trial, open: u16, found: &mut impl FnMut(Way)) {
        let (first, rest) = (open.trailing_zeros() as usize / 2, open & open.wrapping_sub(1));
        if let Some(offset) = offsets(open & SIGNS).next() {
            for &operator in &self.signs {
                trial.way.operators[usize::from(offset / 2)] = operator;
                self.try_cells(trial, open ^ 1 << offset, found);
            }
        } else if open == 0 {
            if trial.holds() {
                found(trial.way);
            }
        } else if rest == 0 {
            self.try_last(trial, first, found);
        } else if let second = rest.trailing_zeros() as usize / 2
            && trial.len == 3
            && rest.is_power_of_two()
            && let Some(pairing) =
                Pairing::of(trial.way.operators[0], trial.first_three(), [first as u8, second as u8])
        {
            for tile in self.in_pool.iter() {
                if let Some(partner) = self.find(pairing.partner(self.tiles[usize::from(tile)])) {
                    [trial.way.tiles[first], trial.way.tiles[second]] = pairing.in_order([tile, partner]);
                    found(trial.way);
                }
            }
        } else {
            for tile in self.in_pool.iter() {
                (trial.way.tiles[first], trial.numbers[first]) = (tile, self.tiles[usize::from(tile)]);
                self.try_cells(trial, rest, found);
            }
        }
    }

    #[inline(always)]
    fn try_last(&self, mut trial: Trial, position: usize, found: &mut impl FnMut(Way)) {
        let candidate = only_candidate(trial.way.operators[0], trial.first_three(), position as u8)
            .filter(|_| trial.len == 3);
        let mut try_tile = |tile: Tile| {
            (trial.way.tiles[position], trial.numbers[position]) = (tile, self.tiles[usize::from(tile)]);
            if trial.holds() {
                found(trial.way);
            }
        };
        match candidate {
            Some(value) => self.find(value).into_iter().for_each(try_tile),
            None => self.in_pool.iter().for_each(&mut try_tile),
        }
    }

    /// The tile of that value, if one is left.
    #[inline(always)]
    fn find(&self, value: u32) -> Option<Tile> {
        self.index.find(&self.tiles, value).filter(|&tile| self.copies[tile] > 0).map(|tile| tile as Tile)
    }

    /// About how much work [`for_each_way`](Self::for_each_way) is.
    pub(super) fn tries(&self, equation: &Equation, open: u16) -> u64 {
        let tried = (open & !SIGNS).count_ones().saturating_sub(u32::from(equation.spots().len() == 3));
        let tiles = self.in_pool.iter().count() as u64;
        tiles.pow(tried) * (self.signs.len() as u64).pow((open & SIGNS).count_ones())
    }

    /// Lists an open equation's ways unless that is done, and returns whether they are listed.
    pub(super) fn list_ways(&mut self, board: &Board, index: u8) -> bool {
        let (mut line, equation) = (*self.line(index), &board.equations[usize::from(index)]);
        let is_house_style = (line.open & !SIGNS).count_ones() <= 2 && (line.open & SIGNS).count_ones() <= 1;
        if line.listed == 0 && (is_house_style || self.tries(equation, line.open) <= MAX_TRIES) {
            let mut ways = std::mem::take(&mut self.ways);
            (line.listed, line.ways.0) = (line.open, ways.len() as u32);
            self.for_each_way(board, index, &mut |way| {
                ways.extend(self.has_tiles_for(line.open, &way).then_some(way))
            });
            line.ways.1 = ways.len() as u32;
            (self.ways, self.lines[usize::from(index)]) = (ways, line);
        }
        line.listed != 0
    }

    /// Whether the pool has each tile as often as `way` lays it on the `open` cells.
    #[inline(always)]
    pub(super) fn has_tiles_for(&self, open: u16, way: &Way) -> bool {
        let tiles = || offsets(open & !SIGNS).map(|offset| way.tiles[usize::from(offset / 2)]);
        tiles().all(|tile| {
            tiles().filter(|&other| other == tile).count() <= self.copies[usize::from(tile)].into()
        })
    }

    /// Whether a listed way agrees with what has been filled since, and with the pool.
    fn is_possible(&self, equation: &Equation, line: &Line, way: &Way) -> bool {
        let agrees = |offset: u8| match (usize::from(offset / 2), offset % 2) {
            (position, 0) => {
                self.tiles[usize::from(way.tiles[position])] == self.value(equation.spots()[position])
            }
            (position, _) => way.operators[position] == line.operators[position],
        };
        offsets(line.listed ^ line.open).all(agrees) && self.has_tiles_for(line.open, way)
    }

    pub(super) fn ways_of(&self, index: u8) -> &[Way] {
        let (start, end) = self.line(index).ways;
        &self.ways[start as usize..end as usize]
    }

    pub(super) fn keep_ways(&mut self, index: u8, keep: impl Fn(&Self, &Way) -> bool) {
        let (start, end) = self.line(index).ways;
        let mut kept = start;
        for at in start..end {
            let way = self.ways[at as usize];
            self.ways[kept as usize] = way;
            kept += u32::from(keep(self, &way));
        }
        self.lines[usize::from(index)].ways.1 = kept;
    }

    pub(super) fn drop_stale_ways(&mut self, board: &Board) {
        self.hard.retain(|&index| self.lines[usize::from(index)].open != 0);
        for at in 0..self.hard.len() {
            let index = self.hard[at];
            let equation = &board.equations[usize::from(index)];
            self.keep_ways(index, |solver, way| solver.is_possible(equation, solver.line(index), way));
        }
    }
}
