//! A step as data, from which its reason can be worded in any language.

use serde::Serialize;

use super::{entry_at, entry_of};
use crate::families::crossword::arithmetic::evaluate_each;
use crate::families::crossword::board::{Board, Equation, offsets};
use crate::families::crossword::calculation::work_out;
use crate::families::crossword::level::Level;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::puzzle::Position;
use crate::families::crossword::role::Role;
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
    /// In a longer equation, the calculations that lead to the value. Each is two numbers, their sign, and the result.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) working: Vec<[Entry; 4]>,
    /// Whether the first of those undoes a calculation of the equation.
    #[serde(skip)]
    pub(super) starts_backwards: bool,
    /// Whether the player is to try the tiles, because the calculation is too hard for the level's profile.
    #[serde(skip)]
    pub(super) is_beyond_reach: bool,
    /// What the equation's blanks take, from its first to its last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) pair: Vec<i32>,
    /// The tiles that fit the cell in the equation across, in the one down, and in both.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fitting: Option<[Vec<i32>; 3]>,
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
pub(super) fn numbers_and_operators(equation: &[Term]) -> (Vec<Option<i32>>, Vec<Option<Operator>>) {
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
            working: Vec::new(),
            starts_backwards: false,
            is_beyond_reach: false,
            pair: Vec::new(),
            fitting: None,
            cells: equations.iter().flat_map(|equation| places(equation)).map(Position::of).collect(),
        };
        match step {
            StepKind::OneBlank { way: Way::Pair, .. } => terms.name = REST_OF_PAIR,
            StepKind::OneBlank { way: Way::Trying, .. } => terms.is_beyond_reach = true,
            StepKind::OneBlank { way: Way::Calculating, offset, .. } => {
                terms.add_working(equations[0], position, offset)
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

    /// Notes what a child works out to find the number at `offset`, unless that leaves it open, as in `0 x _ = 0`.
    fn add_working(&mut self, equation: &Equation, level: &Level, offset: u8) {
        let arithmetic = level.arithmetic();
        let operators = equation.operators();
        let numbers = equation.numbers(level);
        let mut calculations = Vec::new();
        if arithmetic.only_number(operators, &numbers, usize::from(offset / 2)).is_none()
            || work_out(arithmetic, operators, &numbers, &mut calculations).is_err()
        {
            return;
        }
        let places = equation.role_at(offset).places.map(usize::from);
        let mut in_order = Vec::new();
        evaluate_each(arithmetic.evaluation, operators, drop, |at, (), ()| {
            in_order.push(at);
            Some(())
        });
        // All that can be worked forwards goes first. The rest is undone, from the result towards the blank.
        let (forwards, undone): (Vec<usize>, Vec<usize>) =
            in_order.iter().partition(|&&at| places[at] == Role::RESULT);
        let working = forwards.iter().chain(undone.iter().rev()).map(|&at| {
            let (left, operator, right) = calculations[at].task_to_find(places[at]);
            let result = calculations[at].numbers()[places[at]];
            [Entry::Number(left), entry_of(operator), Entry::Number(right), Entry::Number(result)]
        });
        match Vec::from_iter(working)[..] {
            [[left, sign, right, _]] => self.calculation = Some([left, sign, right]),
            ref several => self.working = several.to_vec(),
        }
        self.starts_backwards = forwards.is_empty();
    }
}
