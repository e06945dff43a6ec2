//! A step as data, from which its reason can be worded in any language.

use serde::Serialize;

use super::{entry_at, entry_of};
use crate::families::crossword::board::{Board, Equation, offsets};
use crate::families::crossword::level::Level;
use crate::families::crossword::operator::{Operator, only_number};
use crate::families::crossword::puzzle::Position;
use crate::families::crossword::solver::{STEP_NAMES, Solver, StepKind, Way};
use crate::puzzle::play::Entry;

/// The name of the step that lays another tile of the pair which the step before has found.
pub(super) const REST_OF_PAIR: &str = "rest_of_pair";

/// `docs/crossword.md` lists these for those who write their own words.
#[derive(Debug, Clone, Serialize)]
pub(in crate::families::crossword) struct Terms {
    #[serde(skip)]
    pub name: &'static str,
    /// The cell that the step is about.
    #[serde(flatten)]
    pub(super) cell: Position,
    /// What goes there, unless the step only narrows that down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) value: Option<Entry>,
    /// The equations that it reasons from, as they are before the step.
    pub(super) equations: Vec<Vec<Term>>,
    /// Two numbers and the sign between them, whose result is the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) calculation: Option<[Entry; 3]>,
    /// Whether the player is to try the tiles, because the calculation is too hard for the level's profile.
    #[serde(skip)]
    pub(super) is_beyond_reach: bool,
    /// What the equation's blanks take, from its first to its last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) pair: Vec<u32>,
    /// The tiles that fit the cell in the equation across, in the one down, and in both.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fitting: Option<[Vec<u32>; 3]>,
    /// Every cell of the equations.
    #[serde(skip)]
    pub(super) cells: Vec<Position>,
}

/// A cell of an equation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(super) enum Term {
    Filled(Entry),
    Open(Position),
}

/// The numbers and the operators of an equation, each `None` where its cell is open.
pub(super) fn numbers_and_operators(equation: &[Term]) -> (Vec<Option<u32>>, Vec<Option<Operator>>) {
    let number = |term: &Term| match *term {
        Term::Filled(Entry::Number(number)) => Some(number),
        _ => None,
    };
    let operator = |term: &Term| match *term {
        Term::Filled(Entry::Sign(sign)) => Operator::from_typed(sign),
        _ => None,
    };
    // The last two cells are the equals sign and the result.
    let left_side = &equation[..equation.len() - 2];
    (
        equation.iter().step_by(2).map(number).collect(),
        left_side.iter().skip(1).step_by(2).map(operator).collect(),
    )
}

impl Terms {
    /// The blanks of `position` are the cells that are open before the step.
    pub(super) fn of(step: StepKind, position: &Level, board: &Board, solver: &Solver) -> Self {
        let place = step.place(position, board);
        let equations = Vec::from_iter(step.equations(board).map(|index| &board.equations[index]));
        let places = |equation: &Equation| {
            Vec::from_iter((0..equation.cells()).map(|offset| equation.place(position, offset)))
        };
        let term = |(row, column)| match entry_at(position, (row, column)) {
            Some(entry) if !position.is_blank(row, column) => Term::Filled(entry),
            _ => Term::Open(Position { row, column }),
        };
        let mut terms = Self {
            name: STEP_NAMES[step.index()],
            cell: Position::of(place),
            value: entry_at(position, place).filter(|_| step.fills()),
            equations: equations
                .iter()
                .map(|equation| places(equation).into_iter().map(term).collect())
                .collect(),
            calculation: None,
            is_beyond_reach: false,
            pair: Vec::new(),
            fitting: None,
            cells: equations.iter().flat_map(|equation| places(equation)).map(Position::of).collect(),
        };
        match step {
            StepKind::OneBlank { way: Way::Pair, .. } => terms.name = REST_OF_PAIR,
            StepKind::OneBlank { way: Way::Trying, .. } => terms.is_beyond_reach = true,
            StepKind::OneBlank { way: Way::Calculating, offset, .. } => {
                terms.calculation = calculation(equations[0], position, offset / 2)
            }
            StepKind::OnlyPair { .. } => {
                let blanks = offsets(equations[0].blanks).map(|offset| equations[0].place(position, offset));
                let open = blanks.filter_map(|(row, column)| {
                    position.number_at(row, column).filter(|number| number.is_blank)
                });
                terms.pair = open.map(|number| number.value).collect();
            }
            StepKind::Crossing { across, down, .. } => {
                // A hint may repeat an earlier step, and some tiles may have been laid since.
                let pool = position.pool();
                let still_there =
                    |tiles| solver.values_of(tiles).filter(|tile| pool.contains(tile)).collect();
                terms.fitting = Some([across, down, across & down].map(still_there));
            }
            StepKind::OnePlace { .. } | StepKind::OnlySign { .. } => {}
        }
        terms
    }
}

/// What a child works out to find a number of an equation with two operands.
fn calculation(equation: &Equation, level: &Level, position: u8) -> Option<[Entry; 3]> {
    let &[operator] = equation.operators() else { return None };
    let numbers = equation.numbers(level);
    only_number(&[operator], &numbers, position.into())?;
    let [one, other, whole] = operator.parts_first([numbers[0], numbers[1], numbers[2]]);
    let (forward, inverse) = if operator.is_multiplicative() {
        (Operator::Times, Operator::Divide)
    } else {
        (Operator::Plus, Operator::Minus)
    };
    let (left, operator, right) = match operator.parts_first([0, 1, 2])[usize::from(position)] {
        0 => (whole, inverse, other),
        1 => (whole, inverse, one),
        _ => (one, forward, other),
    };
    Some([Entry::Number(left), entry_of(operator), Entry::Number(right)])
}
