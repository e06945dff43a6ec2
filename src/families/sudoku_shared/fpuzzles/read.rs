//! Reads the JSON of f-puzzles. A member that could stand for a rule which packgen lacks is refused, and never dropped.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::write::usual_area;
use crate::base::typed;
use crate::families::sudoku_shared::digits::MAX_SIZE;
use crate::families::sudoku_shared::level::CommonLevel;
use crate::families::sudoku_shared::places::Place;
use crate::puzzle::Flaw;
use crate::puzzle::play::{Cage, Constraint, ConstraintKind};

/// The members that are read, and those that have no bearing on the rules.
const KNOWN: [&str; 21] = [
    "size",
    "grid",
    "solution",
    "diagonal+",
    "diagonal-",
    "antiknight",
    "killercage",
    "difference",
    "ratio",
    "thermometer",
    "arrow",
    "whispers",
    "renban",
    "line",
    "title",
    "author",
    "ruleset",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
];
/// The same for a cell. All but the first three are a player's notes.
const KNOWN_IN_A_CELL: [&str; 8] = [
    "value",
    "given",
    "region",
    "centerPencilMarks",
    "cornerPencilMarks",
    "highlight",
    "highlightArray",
    "candidates",
];

/// The members of a cage, dot or line that only say how it looks, or which tool drew it.
const LOOKS: [&str; 8] =
    ["outlineC", "fontC", "baseC", "width", "isNewConstraint", "fromConstraint", "isLLConstraint", "cell"];

#[derive(Deserialize, Default)]
#[serde(default)]
struct Puzzle {
    size: Option<usize>,
    grid: Vec<Vec<Map<String, Value>>>,
    solution: Vec<Value>,
    #[serde(rename = "diagonal+")]
    rising: bool,
    #[serde(rename = "diagonal-")]
    falling: bool,
    antiknight: bool,
    killercage: Vec<Clue>,
    difference: Vec<Clue>,
    ratio: Vec<Clue>,
    thermometer: Vec<Clue>,
    arrow: Vec<Clue>,
    whispers: Vec<Clue>,
    renban: Vec<Clue>,
    line: Vec<Clue>,
    ruleset: String,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Clue {
    cells: Vec<String>,
    lines: Vec<Vec<String>>,
    value: Value,
    #[serde(flatten)]
    other: Map<String, Value>,
}

/// Whether its `grid` has an object for each cell.
pub(crate) fn is_fpuzzles(json: &Value) -> bool {
    json["grid"][0][0].is_object()
}

/// The level's `solution` is empty if the JSON has none. Its areas, cages and lines are not checked.
pub(crate) fn read(json: &Value) -> Result<CommonLevel, Flaw> {
    let mut members = json.as_object().cloned().unwrap_or_default();
    members.retain(|_, value| says_something(value));
    refuse_unknown(&members, &KNOWN, "the puzzle")?;
    let puzzle: Puzzle = typed::read(&members.into()).map_err(|mismatch| match mismatch.key() {
        Some(key) => Flaw::broken(format_args!("`{key}`: {mismatch}")),
        None => Flaw::broken(mismatch),
    })?;
    let size = puzzle.grid.len();
    if !(1..=MAX_SIZE).contains(&size) || puzzle.grid.iter().any(|row| row.len() != size) {
        return Err(Flaw::broken(format_args!("its `grid` is no square of up to {MAX_SIZE} rows")));
    } else if puzzle.size.is_some_and(|stated| stated != size) {
        return Err(Flaw::broken(format_args!("its `grid` has {size} rows, which is not its `size`")));
    } else if puzzle.rising != puzzle.falling {
        return Err(lacking("a rule for only one of `diagonal+` and `diagonal-`"));
    } else if says_that_all_dots_are_given(&puzzle.ruleset) {
        return Err(lacking("a negative constraint, since its `ruleset` says that all dots are given"));
    }
    let mut level = CommonLevel {
        size,
        areas: Vec::new(),
        has_pieces: false,
        has_diagonals: puzzle.rising,
        cages: cages(&puzzle, size)?,
        constraints: constraints(&puzzle, size)?,
        givens: Vec::new(),
        solution: Vec::new(),
    };
    for (index, cell) in puzzle.grid.iter().flatten().enumerate() {
        add_cell(&mut level, Place::from_index(index, size), cell)?;
    }
    // A setter may store a solution with gaps, which is then of no use.
    let digits: Option<Vec<u8>> = puzzle.solution.iter().map(|value| digit(value, size)).collect();
    level.solution = digits.filter(|digits| digits.len() == size * size).unwrap_or_default();
    Ok(level)
}

fn says_something(value: &Value) -> bool {
    !matches!(value, Value::Null | Value::Bool(false))
        && value != ""
        && value.as_array().is_none_or(|list| !list.is_empty())
}

fn lacking(rule: impl std::fmt::Display) -> Flaw {
    Flaw::broken(format_args!("it has {rule}, and packgen has no such rule"))
}

fn refuse_unknown(members: &Map<String, Value>, known: &[&str], owner: &str) -> Result<(), Flaw> {
    let unknown =
        members.iter().filter(|(key, value)| !known.contains(&key.as_str()) && says_something(value));
    let names = Vec::from_iter(unknown.take(10).map(|(key, _)| match key.as_str() {
        "negative" => "a `negative` constraint".to_owned(),
        "c" | "cArray" => "a colour".to_owned(),
        key => format!("`{key:.40}`"),
    }));
    if names.is_empty() {
        return Ok(());
    }
    Err(Flaw::broken(format_args!(
        "{owner} has {}, which may stand for a rule that packgen lacks",
        names.join(" and ")
    )))
}

/// Some setters state this rule only in words.
fn says_that_all_dots_are_given(ruleset: &str) -> bool {
    ruleset.to_lowercase().split(['.', '\n', ';']).any(|sentence| {
        let words = Vec::from_iter(sentence.split(|mark: char| !mark.is_alphabetic()));
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
        has(&["all"]) && has(&["dots"]) && has(&["given", "shown", "marked"]) && !has(&["not", "necessarily"])
    })
}

/// A whole number, which f-puzzles writes as a number or as text.
fn number(value: &Value) -> Option<u32> {
    value.as_u64().and_then(|number| number.try_into().ok()).or_else(|| value.as_str()?.trim().parse().ok())
}

fn digit(value: &Value, size: usize) -> Option<u8> {
    number(value).filter(|&digit| (1..=size).contains(&(digit as usize))).map(|digit| digit as u8)
}

fn add_cell(level: &mut CommonLevel, place: Place, cell: &Map<String, Value>) -> Result<(), Flaw> {
    let size = level.size;
    let name = format!("the cell r{}c{}", place.row + 1, place.column + 1);
    refuse_unknown(cell, &KNOWN_IN_A_CELL, &name)?;
    // A `value` that is not `given` is a player's digit.
    let given = match cell.get("value").filter(|_| cell.get("given") == Some(&Value::Bool(true))) {
        Some(value) => digit(value, size)
            .ok_or_else(|| Flaw::broken(format_args!("{name} has no digit from 1 to {size}")))?,
        None => 0,
    };
    let area = match cell.get("region").map(number) {
        None => usual_area(place, size),
        Some(Some(area)) if (area as usize) < size => area as usize,
        Some(_) => {
            return Err(Flaw::broken(format_args!("{name} lies in no `region` from 0 to {}", size - 1)));
        }
    };
    level.has_pieces |= area != usual_area(place, size);
    level.givens.push(given);
    level.areas.push(area);
    Ok(())
}

/// The indices of cells with names such as `R1C5`.
fn indices(names: &[String], size: usize) -> Result<Vec<usize>, Flaw> {
    let index = |name: &str| {
        let (row, column) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        let [row, column] =
            [row, column].map(|text| text.parse::<usize>().ok().filter(|at| (1..=size).contains(at)));
        Some((row? - 1) * size + column? - 1)
    };
    let checked = |name: &String| {
        index(name).ok_or_else(|| Flaw::broken(format_args!("`{name:.20}` is no cell of the grid")))
    };
    names.iter().map(checked).collect()
}

fn cages(puzzle: &Puzzle, size: usize) -> Result<Vec<Cage>, Flaw> {
    let cage = |clue: &Clue| {
        refuse_unknown(&clue.other, &LOOKS, "a `killercage`")?;
        let sum =
            number(&clue.value).ok_or_else(|| lacking("a `killercage` without a plain number as its sum"))?;
        Ok(Cage { cells: indices(&clue.cells, size)?, sum })
    };
    puzzle.killercage.iter().map(cage).collect()
}

fn constraints(puzzle: &Puzzle, size: usize) -> Result<Vec<Constraint>, Flaw> {
    use ConstraintKind::*;
    let mut found = Vec::new();
    if puzzle.antiknight {
        found.push(Constraint { kind: AntiKnight, cells: Vec::new() });
    }
    // Each row has the name of a list, its clues, their kind, and the only `value` that they may state.
    let lists = [
        ("difference", &puzzle.difference, WhiteDot, Some(1)),
        ("ratio", &puzzle.ratio, BlackDot, Some(2)),
        ("thermometer", &puzzle.thermometer, Thermo, None),
        ("arrow", &puzzle.arrow, Arrow, None),
        ("whispers", &puzzle.whispers, Whisper, Some(size.div_ceil(2) as u32)),
        ("renban", &puzzle.renban, Renban, None),
    ];
    for (key, clues, kind, usual) in lists {
        for clue in clues {
            refuse_unknown(&clue.other, &LOOKS, &format!("a `{key}`"))?;
            if says_something(&clue.value) && (usual.is_none() || number(&clue.value) != usual) {
                return Err(lacking(format_args!("a `{key}` with the value {:.20}", clue.value.to_string())));
            } else if kind == Arrow && clue.cells.len() != 1 {
                return Err(lacking("an `arrow` whose sum takes several cells"));
            } else if kind == Arrow && clue.lines.iter().any(|line| line.first() != clue.cells.first()) {
                return Err(Flaw::broken("an `arrow` does not start in its circle"));
            }
            let is_dot = matches!(kind, WhiteDot | BlackDot);
            if !is_dot && clue.lines.is_empty() {
                return Err(Flaw::broken(format_args!("a `{key}` has no `lines`")));
            }
            for names in if is_dot { std::slice::from_ref(&clue.cells) } else { &clue.lines } {
                found.extend(
                    open_lines(kind, indices(names, size)?)
                        .into_iter()
                        .map(|cells| Constraint { kind, cells }),
                );
            }
        }
    }
    let known = puzzle.whispers.iter().chain(&puzzle.renban).flat_map(|clue| &clue.lines);
    if puzzle.line.iter().flat_map(|clue| &clue.lines).any(|drawn| !known.clone().any(|line| line == drawn)) {
        return Err(Flaw::broken(
            "the puzzle has a drawn `line`, which may stand for a rule that packgen lacks",
        ));
    }
    Ok(found)
}

/// Lines with the same meaning that have no cell twice, and no more cells than a house can have.
fn open_lines(kind: ConstraintKind, mut cells: Vec<usize>) -> Vec<Vec<usize>> {
    if kind == ConstraintKind::Renban && cells.len() > 2 && cells.first() == cells.last() {
        cells.pop();
    }
    if kind != ConstraintKind::Whisper {
        return vec![cells];
    }
    // A whisper speaks only of neighbours, so it can be cut anywhere.
    let mut lines: Vec<Vec<usize>> = vec![Vec::new()];
    for cell in cells {
        let line = lines.last_mut().expect("there is a line");
        match line.last() {
            Some(&last) if line.contains(&cell) || line.len() == MAX_SIZE => lines.push(vec![last, cell]),
            _ => line.push(cell),
        }
    }
    lines
}
