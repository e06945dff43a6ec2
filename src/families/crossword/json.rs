//! Writes a full level exactly as serde does, in a fraction of the time. It has over a thousand keys, and
//! serde searches each for letters to escape.
//!
//! Every value is written with a comma after it, which [`close`] takes back.

use serde::Serialize;
use uuid::Uuid;

use super::digits::write_with_comma;
use super::puzzle::{Cell, CellKind, Equation, Orientation, PartId, Position, Puzzle};

pub(super) fn write(puzzle: &Puzzle, out: &mut Vec<u8>) -> serde_json::Result<()> {
    out.push(b'{');
    write_member("rows", &puzzle.rows, out)?;
    write_member("columns", &puzzle.columns, out)?;
    out.extend_from_slice(br#""cells":["#);
    puzzle.cells.iter().for_each(|cell| write_cell(cell, out));
    close(b']', out);
    out.extend_from_slice(br#""equations":["#);
    puzzle.equations.iter().for_each(|equation| write_equation(equation, out));
    close(b']', out);
    write_member("numberPool", &puzzle.number_pool, out)?;
    if !puzzle.distractors.is_empty() {
        write_member("distractors", &puzzle.distractors, out)?;
    }
    write_member("difficulty", &puzzle.difficulty, out)?;
    out.extend_from_slice(br#""solution":["#);
    for answer in &puzzle.solution {
        out.extend_from_slice(br#"{"position":"#);
        write_position(answer.position, out);
        out.extend_from_slice(br#""value":"#);
        write_with_comma(answer.value, out);
        close(b'}', out);
    }
    close(b']', out);
    if let Some(signs) = &puzzle.operator_solution {
        write_member("operatorSolution", signs, out)?;
    }
    close(b'}', out);
    out.pop();
    Ok(())
}

/// For the members that are too small to matter.
fn write_member(key: &str, value: &impl Serialize, out: &mut Vec<u8>) -> serde_json::Result<()> {
    out.extend([b"\"", key.as_bytes(), b"\":"].into_iter().flatten());
    serde_json::to_writer(&mut *out, value).map(|()| out.push(b','))
}

#[inline(always)]
fn write_cell(cell: &Cell, out: &mut Vec<u8>) {
    open_with_id(cell.id, out);
    out.extend_from_slice(br#""position":"#);
    write_position(cell.position, out);
    out.extend_from_slice(match cell.kind {
        CellKind::Block => br#""type":"block","#,
        CellKind::EmptyOperand => br#""type":"emptyOperand","#,
        CellKind::FixedOperand => br#""type":"fixedOperand","#,
        CellKind::OperatorSymbol => br#""type":"operatorSymbol","#,
        CellKind::EmptyOperator => br#""type":"emptyOperator","#,
        CellKind::Equals => br#""type":"equals","#,
    });
    if let Some(value) = cell.fixed_value {
        out.extend_from_slice(br#""fixedValue":"#);
        write_with_comma(value, out);
    }
    if let Some(sign) = cell.operator_symbol {
        out.extend_from_slice(br#""operatorSymbol":"#);
        out.extend_from_slice(&[b'"', sign.symbol(), b'"', b',']);
    }
    close(b'}', out);
}

#[inline(always)]
fn write_equation(equation: &Equation, out: &mut Vec<u8>) {
    open_with_id(equation.id, out);
    out.extend_from_slice(match equation.orientation {
        Orientation::Horizontal => br#""orientation":"horizontal","cellPositions":["#,
        Orientation::Vertical => br#""orientation":"vertical","cellPositions":["#,
    });
    equation.cell_positions.iter().for_each(|&position| write_position(position, out));
    close(b']', out);
    close(b'}', out);
}

fn open_with_id(id: PartId, out: &mut Vec<u8>) {
    out.extend_from_slice(br#"{"id":""#);
    out.extend_from_slice(id.0.hyphenated().encode_lower(&mut Uuid::encode_buffer()).as_bytes());
    out.extend_from_slice(br#"","#);
}

fn write_position(Position { row, column }: Position, out: &mut Vec<u8>) {
    out.extend_from_slice(br#"{"row":"#);
    write_with_comma(row as u32, out);
    out.extend_from_slice(br#""column":"#);
    write_with_comma(column as u32, out);
    close(b'}', out);
}

/// Ends a list or an object.
#[inline(always)]
fn close(bracket: u8, out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b',');
    out.extend_from_slice(&[bracket, b',']);
}
