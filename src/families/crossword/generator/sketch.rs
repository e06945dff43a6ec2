//! A level while it is being made. The layout stage sets its outline, and the later stages fill it in.

use super::ending::Digits;
use super::net::{ACROSS, DOWN, Net};
use super::points::Points;
use crate::families::crossword::arithmetic::Evaluation;
use crate::families::crossword::board::{MAX_SPOTS, NONE, Spot};
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::giveaways::Equations;
use crate::families::crossword::level::{EQUALS, HIDDEN, Level, Number};
use crate::families::crossword::operator::Operator;
use crate::families::crossword::params::Params;
use crate::families::crossword::role::MAX_OPERANDS;
use crate::families::crossword::role::Role;

/// One equation of a [`Sketch`].
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct SketchEquation {
    pub direction: u8,
    len: u8,
    spots: [Spot; MAX_SPOTS],
    pub operators: [Operator; MAX_OPERANDS - 1],
    /// The index of the operator that the player has to find, if there is one.
    pub blank_sign: Option<u8>,
    /// A bit for the position of each number that is known to become a blank before the numbers are chosen.
    pub planned_blanks: u8,
}

impl SketchEquation {
    /// The operands, then the result.
    #[inline]
    pub(super) fn spots(&self) -> &[Spot] {
        &self.spots[..usize::from(self.len)]
    }

    #[inline]
    pub(super) fn operands(&self) -> &[Spot] {
        &self.spots[..usize::from(self.len) - 1]
    }

    #[inline]
    pub(super) fn operators(&self) -> &[Operator] {
        &self.operators[..usize::from(self.len) - 2]
    }

    /// The value at each of its spots, in an array of fixed size whose other entries are unused.
    pub(super) fn gather(&self, value_of: impl Fn(Spot) -> i32) -> [i32; MAX_SPOTS] {
        self.spots.map(value_of)
    }

    /// The spots of which at least one must be blank for the equation to keep the rules.
    #[inline]
    pub(super) fn required_spots(&self, params: &Params) -> &[Spot] {
        if params.blank_results { self.spots() } else { self.operands() }
    }

    /// Whether a planned knot runs through it, so that none of its other numbers can become a blank.
    #[inline]
    pub(super) fn is_in_planned_knot(&self) -> bool {
        self.planned_blanks.count_ones() == 2
    }

    #[inline]
    pub(super) fn result(&self) -> Spot {
        self.spots[usize::from(self.len) - 1]
    }
}

#[derive(Debug, Clone, Default)]
pub(in crate::families::crossword) struct Sketch {
    size: (u32, u32),
    pub(super) equations: Vec<SketchEquation>,
    /// In reading order.
    pub numbers: Vec<Number>,
    /// For each spot, its equation across and its equation down; one may be [`NONE`].
    pub lines: Vec<[u8; 2]>,
    /// The calculations of all equations, in their order.
    pub(super) calculations: Vec<Calculation>,
    /// The blanks of its knots, if those are [planned](super::blanks) before the numbers.
    pub(super) planned_knots: Vec<Spot>,
    /// The last digits that its numbers aim at.
    pub(super) endings: Digits,
    pub(super) evaluation: Evaluation,
}

impl Equations for Sketch {
    fn count(&self) -> usize {
        self.equations.len()
    }

    #[inline]
    fn spots_of(&self, equation: u8) -> &[Spot] {
        self.equations[usize::from(equation)].spots()
    }

    #[inline]
    fn has_blank_sign(&self, equation: u8) -> bool {
        self.equations[usize::from(equation)].blank_sign.is_some()
    }

    #[inline]
    fn role_of(&self, equation: u8, position: u8) -> Role {
        Role::of_cell(2 * position, self.equations[usize::from(equation)].operators(), self.evaluation)
    }

    #[inline]
    fn through(&self, spot: Spot) -> [u8; 2] {
        self.lines[usize::from(spot)]
    }
}

impl Sketch {
    /// Replaces the sketch by the outline of a net, in a grid of `size`. The lattice starts in the row and
    /// column `offset`. Without one, the net is centred.
    #[inline]
    pub(super) fn trace<const WORDS: usize>(
        &mut self,
        net: &Net<WORDS>,
        size: (u32, u32),
        offset: Option<(u32, u32)>,
    ) {
        let stride = Points::<WORDS>::STRIDE;
        let mut spot_at = [0; 256];
        // A bit for each row and each column of the lattice that has a number.
        let mut used_rows = 0u32;
        let mut used_columns = 0u32;
        self.size = size;
        self.numbers.clear();
        for (spot, point) in net.points().iter().enumerate() {
            let (row, column) = (point / stride, point % stride);
            used_rows |= 1 << row;
            used_columns |= 1 << column;
            spot_at[point as usize % 256] = spot as Spot;
            self.numbers.push(Number {
                row: 2 * row as u8,
                column: 2 * column as u8,
                is_blank: false,
                value: 0,
            });
        }
        // Lattice line `n` is grid line `2 * n`, so the first and last used lines add up to the net's middle.
        let shift = |used: u32, side: u32| {
            ((side as i32 - 1) / 2 - (used.trailing_zeros() + used.ilog2()) as i32) as i8
        };
        let (down_by, right_by) = match offset {
            Some((row, column)) => (row as i8, column as i8),
            None => (shift(used_rows, size.0), shift(used_columns, size.1)),
        };
        for number in &mut self.numbers {
            number.row = number.row.wrapping_add_signed(down_by);
            number.column = number.column.wrapping_add_signed(right_by);
            debug_assert!(u32::from(number.row) < size.0 && u32::from(number.column) < size.1);
        }

        self.equations.clear();
        self.planned_knots.clear();
        self.lines.clear();
        self.lines.resize(self.numbers.len(), [NONE; 2]);
        for direction in [ACROSS, DOWN] {
            for start in net.starts(direction).iter() {
                let mut equation = SketchEquation {
                    direction: direction as u8,
                    len: net.span_from(direction, start).len as u8,
                    ..SketchEquation::default()
                };
                for position in 0..usize::from(equation.len) {
                    let spot =
                        spot_at[(start + position as u32 * Net::<WORDS>::step(direction)) as usize % 256];
                    equation.spots[position] = spot;
                    self.lines[usize::from(spot)][direction] = self.equations.len() as u8;
                }
                self.equations.push(equation);
            }
        }
    }

    /// The other equation through a spot of `equation`, or [`NONE`].
    #[inline]
    pub(super) fn crossing(&self, equation: u8, spot: Spot) -> u8 {
        let [across, down] = self.lines[usize::from(spot)];
        debug_assert!(across == equation || down == equation);
        // The XOR cancels `equation` and leaves the other.
        across ^ down ^ equation
    }

    pub(super) fn write_to(&self, level: &mut Level) {
        level.reset(self.size.0 as usize, self.size.1 as usize);
        for &number in &self.numbers {
            level.push_number(number);
        }
        for equation in &self.equations {
            let operands = equation.operands();
            let down = usize::from(equation.direction);
            for (position, &spot) in operands.iter().enumerate() {
                let sign = if position + 1 == operands.len() {
                    EQUALS
                } else {
                    let is_asked = equation.blank_sign == Some(position as u8);
                    equation.operators[position].symbol() | if is_asked { HIDDEN } else { 0 }
                };
                let before = self.numbers[usize::from(spot)];
                level.set_sign(usize::from(before.row) + down, usize::from(before.column) + 1 - down, sign);
            }
        }
    }
}
