//! Turns the compact level into the [`Puzzle`] that `export` writes.

use super::board::Board;
use super::level::{BLANK, BLOCK, EQUALS, GIVEN, HIDDEN, Level};
use super::numbering::Stated;
use super::operator::Operator;
use super::params::Params;
use super::puzzle::{
    Answer, Cell, CellKind, Difficulty, Equation, OperatorAnswer, Orientation, PartId, Position, Puzzle,
};
use crate::puzzle::ExportContext;

pub(super) fn full_level(params: &Params, level: &Level, board: &Board, context: &ExportContext) -> Puzzle {
    let mut puzzle = board_and_answers(level, board, context.level_hash);
    Puzzle {
        difficulty: Difficulty {
            id: context.profile_id.to_owned(),
            display_name: context.display_name.to_owned(),
            min_value: params.min_value,
            max_value: params.max_value,
            allowed_operators: params.allowed_operators.clone(),
            grid_rows: params.grid_rows,
            grid_columns: params.grid_columns,
            min_equations: params.min_equations,
            max_equations: params.max_equations,
            max_operands_per_equation: params.max_operands_per_equation,
            min_crossings_per_equation: params.min_crossings_per_equation,
            max_divisor: params.reach().max_divisor,
            asks: params.reach().asks(),
        },
        operator_solution: puzzle.operator_solution.take().filter(|_| params.blank_operator_percent > 0),
        ..puzzle
    }
}

/// All that does not depend on the profile.
pub(super) fn board_and_answers(level: &Level, board: &Board, level_hash: u64) -> Puzzle {
    let (rows, columns) = (level.rows(), level.columns());
    let mut numbers = level.numbers().iter();
    let cells = level.places().enumerate().map(|(at, (row, column))| {
        let cell = level.cell(row, column);
        let number = if matches!(cell, GIVEN | BLANK) { numbers.next() } else { None };
        Cell {
            id: PartId::new(level_hash, at),
            position: Position { row, column },
            kind: match cell {
                BLOCK => CellKind::Block,
                GIVEN => CellKind::FixedOperand,
                BLANK => CellKind::EmptyOperand,
                EQUALS => CellKind::Equals,
                HIDDEN.. => CellKind::EmptyOperator,
                _ => CellKind::OperatorSymbol,
            },
            fixed_value: number.filter(|number| !number.is_blank).map(|number| number.value),
            operator_symbol: Operator::from_symbol(cell),
        }
    });
    let equations = board.equations.iter().enumerate().map(|(at, equation)| Equation {
        id: PartId::new(level_hash, rows * columns + at),
        orientation: if equation.is_down { Orientation::Vertical } else { Orientation::Horizontal },
        cell_positions: (0..equation.cells())
            .map(|offset| Position::of(equation.place(level, offset)))
            .collect(),
    });
    let answers = level.blanks().map(|blank| Answer {
        position: Position::of((blank.row.into(), blank.column.into())),
        value: blank.value,
    });
    let signs = level
        .blank_signs()
        .map(|(place, operator_symbol)| OperatorAnswer { position: Position::of(place), operator_symbol });
    let Stated { denominator, notation, evaluation, currency, counts } = level.numbering.stated();
    Puzzle {
        rows,
        columns,
        cells: cells.collect(),
        equations: equations.collect(),
        number_pool: level.pool(),
        distractors: level.distractors.clone(),
        difficulty: Difficulty::default(),
        solution: answers.collect(),
        operator_solution: Some(signs.collect()),
        denominator,
        notation,
        evaluation,
        currency: currency.map(|currency| currency.to_string()),
        counts,
    }
}
