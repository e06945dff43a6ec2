//! Solves a level as a player would: from the givens and the pool, by named steps, easiest first.
//!
//! Every step is sound, so reaching the end proves that there is no other way to fill the blanks.

mod arithmetic;
mod deduce;
mod pairing;
mod search;
mod tiles;
mod ways;

use std::hint::select_unpredictable;

pub(super) use arithmetic::without_pool;
use tiles::TileIndex;
pub(super) use tiles::TileSet;
use ways::Way;

use super::board::{Board, NONE, Offset, SIGNS, Spot};
use super::level::Level;
use super::list::PushIf;
use super::operator::Operator;
use super::params::MAX_OPERANDS;

/// An index into the distinct values of the pool.
type Tile = u8;

/// The names of the kinds of steps, by [`StepKind::index`].
pub(super) const STEP_NAMES: [&str; 5] = ["one_blank", "only_pair", "crossing", "one_place", "only_sign"];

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

#[derive(Debug, Clone, Copy)]
pub(super) struct Step {
    pub kind: StepKind,
    /// The tiles that lay in the pool before it.
    pub tiles_left: u32,
}

/// Each fills one cell, except a crossing that only narrows one down.
#[derive(Debug, Clone, Copy)]
pub(super) enum StepKind {
    /// An equation has one blank left.
    OneBlank { equation: u8, offset: Offset },
    /// Only one choice of tiles fits an equation's blanks. It fills the first.
    OnlyPair { equation: u8, offset: Offset },
    /// A blank must suit both its equations. It is filled if that leaves one tile.
    Crossing { spot: Spot, across: TileSet, down: TileSet },
    /// A tile fits no other blanks than it has copies.
    OnePlace { spot: Spot },
    /// Only one sign can make an equation true: with its numbers, or with any tiles on its blanks.
    OnlySign { equation: u8, offset: Offset, tries_tiles: bool },
}

impl StepKind {
    pub(super) fn index(self) -> usize {
        match self {
            Self::OneBlank { .. } => 0,
            Self::OnlyPair { .. } => 1,
            Self::Crossing { .. } => 2,
            Self::OnePlace { .. } => 3,
            Self::OnlySign { .. } => 4,
        }
    }

    /// It takes more than an equation with one blank.
    pub(super) fn is_logic(self) -> bool {
        !matches!(self, Self::OneBlank { .. } | Self::OnlySign { tries_tiles: false, .. })
    }

    /// The row and column of the cell that it is about.
    pub(super) fn place(self, level: &Level, board: &Board) -> (usize, usize) {
        match self {
            Self::OneBlank { equation, offset }
            | Self::OnlyPair { equation, offset }
            | Self::OnlySign { equation, offset, .. } => {
                board.equations[usize::from(equation)].place(level, offset)
            }
            Self::Crossing { spot, .. } | Self::OnePlace { spot } => {
                let number = level.numbers()[usize::from(spot)];
                (number.row.into(), number.column.into())
            }
        }
    }

    /// Whether it fills that cell.
    pub(super) fn fills(self) -> bool {
        !matches!(self, Self::Crossing { across, down, .. } if (across & down).only().is_none())
    }

    /// The equations through that cell on which it rests.
    pub(super) fn equations(self, board: &Board) -> impl Iterator<Item = usize> + use<> {
        let lines = match self {
            Self::OneBlank { equation, .. }
            | Self::OnlyPair { equation, .. }
            | Self::OnlySign { equation, .. } => [equation, NONE],
            Self::Crossing { spot, .. } | Self::OnePlace { spot } => board.lines_at(spot),
        };
        lines.into_iter().filter(|&index| index != NONE).map(usize::from)
    }
}

/// What the solver knows of an equation.
#[derive(Debug, Clone, Copy, Default)]
struct Line {
    /// A bit for the offset of each cell that is still open.
    open: u16,
    /// The cells that were open when its ways were listed, or 0 if they are not.
    listed: u16,
    /// The cell that was filled last.
    last: Offset,
    /// An open sign's operator means nothing.
    operators: [Operator; MAX_OPERANDS],
    /// Its range in `ways`.
    ways: (u32, u32),
}

#[derive(Debug)]
pub(super) struct Solver {
    /// The distinct values of the pool, ascending, and how many of each are left.
    tiles: Vec<u32>,
    copies: Vec<u16>,
    in_pool: TileSet,
    index: TileIndex,
    tiles_left: u32,
    /// The tiles that stay in the pool.
    distractors: u32,
    /// What a blank sign may be.
    signs: Vec<Operator>,
    /// By spot. An open blank's value means nothing.
    values: [u32; 256],
    /// By equation. That of [`NONE`] is never open, which spares a branch.
    lines: [Line; 256],
    /// Equations that have come down to one blank, and how many of them were tried.
    singles: Vec<u8>,
    singles_tried: usize,
    /// The equations that the easy steps left open.
    hard: Vec<u8>,
    ways: Vec<Way>,
    pub steps: Vec<Step>,
    /// The blanks for numbers that were open before the first step of logic.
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
            values: [0; 256],
            lines: [Line::default(); 256],
            singles: Vec::new(),
            singles_tried: 0,
            hard: Vec::new(),
            ways: Vec::new(),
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
        for (index, line) in (0..).zip(&self.lines[..board.equations.len()]) {
            self.hard.push_if(line.open != 0, index);
        }
        while !self.hard.is_empty() {
            if !self.deduce(board) {
                return false;
            }
            self.fill_singles(board);
            self.drop_stale_ways(board);
        }
        true
    }

    /// Every step without logic that can be the first, from a level as it stands.
    pub(super) fn openings(&mut self, level: &Level, board: &Board, signs: &[Operator]) -> Vec<StepKind> {
        self.start(level, board, signs);
        self.singles.iter().filter_map(|&index| Some(self.single_step(board, index)?.0)).collect()
    }

    /// What the last `solve` laid on a blank.
    #[inline(always)]
    pub(super) fn value(&self, spot: Spot) -> u32 {
        self.values[usize::from(spot)]
    }

    /// The operator that the last `solve` chose for a blank sign.
    pub(super) fn operator(&self, equation: usize, offset: Offset) -> Operator {
        self.lines[equation].operators[usize::from(offset / 2)]
    }

    /// The blank of an equation that was filled last, which is the one that the equation asks for.
    pub(super) fn asked(&self, equation: usize) -> Offset {
        self.lines[equation].last
    }

    pub(super) fn values_of(&self, set: TileSet) -> impl Iterator<Item = u32> {
        set.iter().map(|tile| self.tiles[usize::from(tile)])
    }

    /// Takes the blanks' values as a pool only, and forgets where they belong.
    fn start(&mut self, level: &Level, board: &Board, signs: &[Operator]) {
        let (mut pool, mut count) = ([0; 256], level.distractors.len());
        pool[..count].copy_from_slice(&level.distractors);
        for (spot, number) in level.numbers().iter().enumerate() {
            self.values[spot] = select_unpredictable(number.is_blank, 0, number.value);
            pool[count % 256] = number.value;
            count += usize::from(number.is_blank);
        }
        pool[..count].sort_unstable();
        self.tiles.clear();
        self.copies.clear();
        for same in pool[..count].chunk_by(u32::eq) {
            self.tiles.push(same[0]);
            self.copies.push(same.len() as u16);
        }
        self.index.fill(&self.tiles);
        self.in_pool = TileSet::first(self.tiles.len());
        (self.tiles_left, self.distractors) = (count as u32, level.distractors.len() as u32);

        self.signs.clear();
        self.signs.extend_from_slice(signs);
        self.singles.clear();
        self.singles_tried = 0;
        self.hard.clear();
        self.ways.clear();
        self.steps.clear();
        for (index, equation) in board.equations.iter().enumerate() {
            self.lines[index] =
                Line { open: equation.blanks, operators: equation.all_operators(), ..Line::default() };
            self.singles.push_if(equation.blanks.is_power_of_two(), index as u8);
        }
    }

    #[inline(always)]
    fn line(&self, index: u8) -> &Line {
        &self.lines[usize::from(index)]
    }

    #[inline(always)]
    fn note(&mut self, kind: StepKind) {
        self.steps.push(Step { kind, tiles_left: self.tiles_left });
    }

    #[inline(always)]
    fn close(&mut self, index: u8, offset: Offset) {
        let line = &mut self.lines[usize::from(index)];
        (line.open, line.last) = (line.open & !(1 << offset), offset);
        self.singles.push_if(line.open.is_power_of_two(), index);
    }

    #[inline(always)]
    fn lay(&mut self, board: &Board, spot: Spot, tile: Tile) {
        self.values[usize::from(spot)] = self.tiles[usize::from(tile)];
        self.copies[usize::from(tile)] -= 1;
        self.in_pool.set(tile, self.copies[usize::from(tile)] > 0);
        self.tiles_left -= 1;
        for (index, offset) in board.lines_at(spot).into_iter().zip(board.offsets_at(spot)) {
            self.close(index, offset);
        }
    }

    /// Fills one open cell of an equation as `way` has it.
    #[inline(always)]
    fn fill(&mut self, board: &Board, index: u8, offset: Offset, way: &Way) {
        let position = usize::from(offset / 2);
        if offset % 2 == 1 {
            self.lines[usize::from(index)].operators[position] = way.operators[position];
            self.close(index, offset);
        } else {
            self.lay(board, board.equations[usize::from(index)].spots()[position], way.tiles[position]);
        }
    }

    /// The step that fills the last blank of an equation. There is none for `0 x _ = 0`, which
    /// several tiles fit, or for `2 ? 2 = 4`.
    #[inline(always)]
    fn single_step(&self, board: &Board, equation: u8) -> Option<(StepKind, Way)> {
        let (open, mut fitting, mut found) = (self.line(equation).open, 0, Way::default());
        self.for_each_way(board, equation, &mut |way| (fitting, found) = (fitting + 1, way));
        let offset = open.trailing_zeros() as Offset;
        let step = match open & SIGNS {
            0 => StepKind::OneBlank { equation, offset },
            _ => StepKind::OnlySign { equation, offset, tries_tiles: false },
        };
        (fitting == 1).then_some((step, found))
    }

    fn fill_singles(&mut self, board: &Board) {
        while let Some(&index) = self.singles.get(self.singles_tried) {
            self.singles_tried += 1;
            let open = self.line(index).open;
            if open != 0
                && let Some((step, way)) = self.single_step(board, index)
            {
                self.note(step);
                self.fill(board, index, open.trailing_zeros() as Offset, &way);
            }
        }
    }
}
