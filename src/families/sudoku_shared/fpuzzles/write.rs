//! Writes a level as f-puzzles has it.

use serde_json::{Map, Value, json};

use crate::base::language::Language;
use crate::families::sudoku_shared::level::CommonLevel;
use crate::families::sudoku_shared::places::Place;
use crate::families::sudoku_shared::sheet::{self, Heading};
use crate::puzzle::play::ConstraintKind;

pub(super) fn json(level: &CommonLevel) -> Value {
    let size = level.size;
    let heading = Heading {
        constraints: level.constraints.iter().map(|constraint| constraint.kind).collect(),
        killer: !level.cages.is_empty(),
        jigsaw: level.has_pieces,
        diagonals: level.has_diagonals,
        ..Heading::default()
    };
    let has_usual_areas =
        (0..level.cell_count()).all(|cell| level.areas[cell] == usual_area(level.place(cell), size));
    let cell = |index: usize| {
        let mut cell = Map::new();
        if level.givens[index] != 0 {
            cell.insert("value".into(), level.givens[index].into());
            cell.insert("given".into(), true.into());
        }
        if !has_usual_areas {
            cell.insert("region".into(), level.areas[index].into());
        }
        Value::from(cell)
    };
    let grid = Vec::from_iter(
        (0..size).map(|row| Vec::from_iter((0..size).map(|column| cell(row * size + column)))),
    );
    let mut puzzle = json!({
        "size": size,
        "title": heading.text(Language::English),
        "ruleset": sheet::rules(level, Language::English).join("\n"),
        "grid": grid,
    });
    if level.has_diagonals {
        puzzle["diagonal+"] = true.into();
        puzzle["diagonal-"] = true.into();
    }
    add_clues(level, &mut puzzle);
    puzzle["solution"] = json!(level.solution);
    puzzle
}

fn add_clues(level: &CommonLevel, puzzle: &mut Value) {
    let names = |cells: &[usize]| {
        let places = cells.iter().map(|&cell| level.place(cell));
        Vec::from_iter(places.map(|Place { row, column }| format!("R{}C{}", row + 1, column + 1)))
    };
    if level.constraints.iter().any(|constraint| constraint.kind == ConstraintKind::AntiKnight) {
        puzzle["antiknight"] = true.into();
    }
    let mut add = |key: &str, clue: Value| match &mut puzzle[key] {
        Value::Array(list) => list.push(clue),
        missing => *missing = json!([clue]),
    };
    for cage in &level.cages {
        add("killercage", json!({ "cells": names(&cage.cells), "value": cage.sum.to_string() }));
    }
    for constraint in &level.constraints {
        let cells = names(&constraint.cells);
        // f-puzzles itself knows neither whispers nor renban, and shows them only through a drawn line.
        let drawn = |color: &str, width: f64| json!({ "lines": [cells], "outlineC": color, "width": width, "isNewConstraint": true });
        match constraint.kind {
            ConstraintKind::WhiteDot => add("difference", json!({ "cells": cells })),
            ConstraintKind::BlackDot => add("ratio", json!({ "cells": cells })),
            ConstraintKind::Thermo => add("thermometer", json!({ "lines": [cells] })),
            ConstraintKind::Arrow => add("arrow", json!({ "cells": [cells[0]], "lines": [cells] })),
            ConstraintKind::Whisper => {
                add("whispers", json!({ "lines": [cells] }));
                add("line", drawn("#67F067", 0.2));
            }
            ConstraintKind::Renban => {
                add("renban", json!({ "lines": [cells] }));
                add("line", drawn("#F067F0", 0.4));
            }
            ConstraintKind::AntiKnight => {}
        }
    }
}

/// The box that f-puzzles gives a cell without a `region`. Its boxes are the squarest that are no higher than wide.
pub(super) fn usual_area(Place { row, column }: Place, size: usize) -> usize {
    let height = (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap_or(1);
    row / height * height + column / (size / height)
}
