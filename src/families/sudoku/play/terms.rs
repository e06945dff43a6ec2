//! A step of the solver in the terms that all families share. docs/sudoku.md lists them.

use serde_json::{Value, json};

use crate::families::sudoku::logic::{self, Candidate};
use crate::families::sudoku::{Cell, House};
use crate::puzzle::play::{Mark, Move, Role, Step};

pub(super) fn step(found: &logic::Step, reason: String) -> Step {
    let (marks, placed) = (&found.marks, found.placements.first().copied());
    let mut terms = placed.map_or_else(|| json!({}), candidate);
    terms["houses"] = marks.houses.iter().copied().map(house).collect();
    terms["cells"] = marks.cells.iter().copied().map(cell).collect();
    let with_role = |mark: &logic::Mark| {
        let mut term = candidate(Candidate { cell: mark.cell, digit: mark.digit });
        term["role"] = json!(mark.role);
        term
    };
    terms["candidates"] = marks.candidates.iter().map(with_role).collect();
    let link = |link: &logic::Link| json!({ "from": candidates(&link.from), "to": candidates(&link.to), "strong": link.strong });
    terms["links"] = marks.links.iter().map(link).collect();
    terms["eliminations"] = candidates(&found.eliminations);

    let target = placed.map(|placed| placed.cell);
    let mut struck: Vec<Cell> = found.eliminations.iter().map(|struck| struck.cell).collect();
    struck.dedup();
    let evidence = marks.cells.iter().filter(|&&cell| Some(cell) != target);
    let marks = (target.iter().map(|&cell| mark(cell, Role::Move)))
        .chain(evidence.map(|&cell| mark(cell, Role::Reason)))
        .chain(struck.into_iter().map(|cell| mark(cell, Role::Eliminated)));
    Step { name: found.strategy.name(), reason, terms, marks: marks.collect(), action: placed.map(entry) }
}

pub(super) fn trial(answer: Candidate, reason: String) -> Step {
    let marks = vec![mark(answer.cell, Role::Move)];
    Step { name: "trial", reason, terms: candidate(answer), marks, action: Some(entry(answer)) }
}

fn entry(Candidate { cell, digit }: Candidate) -> Move {
    Move::number(cell.row(), cell.column(), digit.get().into())
}

fn mark(cell: Cell, role: Role) -> Mark {
    Mark::cell(cell.row(), cell.column(), role)
}

fn cell(cell: Cell) -> Value {
    json!({ "row": cell.row(), "column": cell.column() })
}

fn candidate(Candidate { cell, digit }: Candidate) -> Value {
    json!({ "row": cell.row(), "column": cell.column(), "value": digit })
}

fn candidates(all: &[Candidate]) -> Value {
    all.iter().copied().map(candidate).collect()
}

fn house(house: House) -> Value {
    let (kind, number) = house.name_and_number();
    json!({ "kind": kind, "index": number - 1 })
}
