//! Reads the equations off a grid as a player does: every unbroken line of cells is one.

use super::arithmetic::Evaluation;
use super::level::{BLANK, BLOCK, EQUALS, GIVEN, HIDDEN, Level};
use super::operator::Operator;
use super::role::MAX_OPERANDS;
use super::role::Role;
use crate::puzzle::Flaw;

/// A cell that holds a number, as its index among the level's numbers in reading order.
pub(super) type Spot = u8;
pub(super) const MAX_SPOTS: usize = MAX_OPERANDS + 1;
/// The index of no equation, such as the second one through an uncrossed number. No grid holds that many.
pub(super) const NONE: u8 = u8::MAX;

/// A cell of an equation, counted from 0. Numbers have the even offsets, and signs the odd ones.
///
/// A set of cells is a `u16` with one bit for each offset. The blanks of `_ + 4 = _` are `0b10001`.
pub(super) type Offset = u8;
/// The set of all offsets at which a sign can stand.
pub(super) const SIGNS: u16 = 0xaaaa;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Equation {
    pub is_down: bool,
    evaluation: Evaluation,
    /// How many numbers it has, the result included.
    len: u8,
    spots: [Spot; MAX_SPOTS],
    operators: [Operator; MAX_OPERANDS],
    /// A bit for the offset of each cell that is asked for.
    pub blanks: u16,
}

impl Equation {
    /// The operands, then the result.
    #[inline]
    pub(super) fn spots(&self) -> &[Spot] {
        &self.spots[..usize::from(self.len)]
    }

    #[inline]
    pub(super) fn operators(&self) -> &[Operator] {
        &self.operators[..usize::from(self.len) - 2]
    }

    pub(super) fn result(&self) -> Spot {
        self.spots[usize::from(self.len) - 1]
    }

    /// Its operators in an array of fixed size, whose other entries are unused.
    #[inline]
    pub(super) fn all_operators(&self) -> [Operator; MAX_OPERANDS] {
        self.operators
    }

    /// How many cells it has.
    pub(super) fn cells(&self) -> Offset {
        2 * self.len - 1
    }

    /// The row and column of one of its cells.
    pub(super) fn place(&self, level: &Level, offset: Offset) -> (usize, usize) {
        debug_assert!(offset < self.cells());
        let first = level.numbers()[usize::from(self.spots[0])];
        let down = u8::from(self.is_down);
        ((first.row + offset * down).into(), (first.column + offset * (1 - down)).into())
    }

    /// Its numbers in the solution, as [`gather`](Self::gather) gives them.
    #[inline]
    pub(super) fn numbers(&self, level: &Level) -> [i32; MAX_SPOTS] {
        self.gather(|spot| level.numbers()[usize::from(spot)].value)
    }

    /// What the cell at `offset` is to its calculations.
    #[inline]
    pub(super) fn role_at(&self, offset: Offset) -> Role {
        Role::of_cell(offset, self.operators(), self.evaluation)
    }

    /// Names this equation in a flaw. `fault` completes "the equation …".
    pub(super) fn flaw(&self, level: &Level, fault: &str) -> Flaw {
        let (row, column) = self.place(level, 0);
        let direction = if self.is_down { "down" } else { "across" };
        Flaw::broken(format_args!(
            "the equation {direction} from row {}, column {} {fault}",
            row + 1,
            column + 1
        ))
    }

    /// The value at each of its spots, in an array of fixed size whose other entries are unused.
    #[inline]
    pub(super) fn gather(&self, value_of: impl Fn(Spot) -> i32) -> [i32; MAX_SPOTS] {
        self.spots.map(value_of)
    }
}

/// The offsets whose bits are set, ascending.
#[inline]
pub(super) fn offsets(mut bits: u16) -> impl Iterator<Item = Offset> {
    std::iter::from_fn(move || {
        let offset = (bits != 0).then(|| bits.trailing_zeros() as Offset);
        bits &= bits.wrapping_sub(1);
        offset
    })
}

/// The equations of a level, and where they cross.
#[derive(Debug, Default)]
pub(super) struct Board {
    /// In the reading order of their first cells, across before down.
    pub equations: Vec<Equation>,
    /// For each spot, its equation across and its equation down.
    lines: Vec<[u8; 2]>,
    /// For each spot, where it stands in those two.
    offsets: Vec<[Offset; 2]>,
    /// The spot of each number cell, indexed like the level's bordered cells.
    spot_at: Vec<Spot>,
}

impl Board {
    pub(super) fn of(level: &Level) -> Result<Self, Flaw> {
        let mut board = Self::default();
        board.read(level)?;
        Ok(board)
    }

    pub(super) fn read(&mut self, level: &Level) -> Result<(), Flaw> {
        let cells = level.bordered();
        let numbers = level.numbers();
        let stride = level.stride();
        self.equations.clear();
        self.lines.clear();
        self.lines.resize(numbers.len(), [NONE; 2]);
        self.offsets.resize(numbers.len(), [0; 2]);
        self.spot_at.resize(cells.len(), 0);
        // A line starts at a number that has a block before it and none after it. Each possible start is
        // written to the list, but only a true one is kept, which saves an unpredictable branch. An entry is
        // twice the cell's index, plus 1 for a line that runs down.
        let mut starts = [0u16; 1024];
        let mut found = 0;
        for (spot, number) in numbers.iter().enumerate() {
            let at = level.index(number.row.into(), number.column.into());
            self.spot_at[at] = spot as Spot;
            for (is_down, step) in [(0, 1), (1, stride)] {
                starts[found % 1024] = (2 * at + is_down) as u16;
                found += usize::from((cells[at - step] == BLOCK) & (cells[at + step] != BLOCK));
            }
        }
        let mut signs = 0;
        for &start in &starts[..found] {
            let at = usize::from(start / 2);
            let is_down = start % 2 == 1;
            let steps = if is_down { (stride, 1) } else { (1, stride) };
            let Some(equation) = self.read_line(cells, at, steps) else {
                let first = numbers[usize::from(self.spot_at[at])];
                let direction = if is_down { "down" } else { "across" };
                return Err(Flaw::broken(format_args!(
                    "the line {direction} from row {}, column {} is not exactly one equation",
                    first.row + 1,
                    first.column + 1
                )));
            };
            for (position, &spot) in (0..).zip(equation.spots()) {
                self.offsets[usize::from(spot)][usize::from(is_down)] = 2 * position;
                self.lines[usize::from(spot)][usize::from(is_down)] = self.equations.len() as u8;
            }
            signs += equation.spots().len() - 1;
            self.equations.push(Equation { is_down, evaluation: level.arithmetic().evaluation, ..equation });
        }
        let used = cells.iter().fold(0u16, |used, &cell| used + u16::from(cell != BLOCK));
        if usize::from(used) != signs + numbers.len() || self.lines.contains(&[NONE; 2]) {
            return Err(Flaw::broken("a cell belongs to no equation"));
        }
        Ok(())
    }

    /// Reads the line that starts in cell `at`, or returns `None` if it is not exactly one equation. Adding `step`
    /// to a cell's index moves along the line, and adding `aside` moves off it.
    fn read_line(&self, cells: &[u8], mut at: usize, (step, aside): (usize, usize)) -> Option<Equation> {
        let mut equation = Equation::default();
        equation.spots[0] = self.spot_at[at];
        equation.blanks = u16::from(cells[at] == BLANK);
        for position in 1..MAX_SPOTS {
            let sign = cells[at + step];
            let number = *cells.get(at + 2 * step)?;
            let is_touched = (cells[at + step - aside] != BLOCK) | (*cells.get(at + step + aside)? != BLOCK);
            if is_touched | ((number != GIVEN) & (number != BLANK)) {
                return None;
            }
            at += 2 * step;
            equation.spots[position] = self.spot_at[at];
            equation.blanks |=
                (u16::from(number == BLANK) << 1 | u16::from(sign & HIDDEN != 0)) << (2 * position - 1);
            if sign == EQUALS {
                equation.len = position as u8 + 1;
                return (position >= 2 && cells[at + step] == BLOCK).then_some(equation);
            }
            equation.operators[position - 1] = Operator::from_symbol(sign & !HIDDEN)?;
        }
        None
    }

    /// The equations across and down through a spot; one of them may be [`NONE`].
    #[inline]
    pub(super) fn lines_at(&self, spot: Spot) -> [u8; 2] {
        self.lines[usize::from(spot)]
    }

    /// Where a spot stands in each of its [`lines_at`](Self::lines_at).
    #[inline]
    pub(super) fn offsets_at(&self, spot: Spot) -> [Offset; 2] {
        self.offsets[usize::from(spot)]
    }

    /// The equation that crosses `equation` at `spot`.
    #[inline]
    pub(super) fn crossing(&self, equation: &Equation, spot: Spot) -> Option<&Equation> {
        self.equations.get(usize::from(self.lines_at(spot)[usize::from(!equation.is_down)]))
    }

    pub(super) fn crossings_of(&self, equation: &Equation) -> u32 {
        equation
            .spots()
            .iter()
            .map(|&spot| u32::from(self.lines_at(spot)[usize::from(!equation.is_down)] != NONE))
            .sum()
    }
}
