//! Reads the game ids of Solo, from Simon Tatham's puzzle collection, and packgen's own full levels.
//!
//! An id is its parameters, a colon, and up to four parts between commas: the givens, a jigsaw's
//! pieces, and a killer's cages and sums. An example is `2x2:a1d2b3d3a`.

use super::cells::{Cell, Cells, Grid};
use super::export::Puzzle;
use super::layout::{Layout, fits_boxes, usual_box_rows};
use super::level::{Level, checked_size};
use super::params::Params;
use super::rules;
use super::solver::Solver;
use crate::base::error::Result;
use crate::puzzle::import::{Foreign, Foreigners, Source};
use crate::puzzle::{Flaw, json_levels};

/// The longest id of a 16×16 jigsaw killer is under 3,000 bytes.
const MAX_ID_BYTES: usize = 8 << 10;

pub(super) fn split(mut source: Source) -> Foreigners {
    match source.first_byte() {
        Ok(Some(b'{' | b'[')) => json_levels(source),
        Ok(_) => Box::new(std::iter::from_fn(move || next_id(&mut source).transpose())),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}

/// Skips empty lines and comments, and what a spreadsheet puts around a cell.
fn next_id(source: &mut Source) -> Result<Option<Foreign>> {
    while let Some((line, text)) = source.next_line()? {
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || "\",;".contains(letter));
        if !text.is_empty() && !text.starts_with('#') {
            return Ok(Some(Foreign { line, text: Ok(text.to_owned()) }));
        }
    }
    Ok(None)
}

pub(super) fn adopt(text: &str, solver: &mut Solver) -> Result<(Params, Level), Flaw> {
    let mut level = if text.trim_start().starts_with('{') {
        Puzzle::read(&serde_json::from_slice(text.as_bytes()).map_err(Flaw::broken)?)?
    } else {
        read_id(text)?
    };
    if level.solution == Grid::default() {
        rules::solve(&level, solver)?;
        level.solution = *solver.digits();
    }
    let (size, box_rows, killer) = (level.size(), level.layout.box_rows(), !level.cages.is_empty());
    let params = Params {
        size: size as u32,
        box_rows: box_rows.filter(|_| box_rows != usual_box_rows(size)).map(|rows| rows as u32),
        jigsaw: box_rows.is_none(),
        diagonals: level.layout.diagonals,
        killer,
        max_cage_size: killer.then_some(size as u32),
        ..Params::default()
    };
    Ok((params, level))
}

/// What an id says before its colon.
struct Kind {
    size: usize,
    /// `None` for a jigsaw.
    box_rows: Option<usize>,
    diagonals: bool,
    killer: bool,
}

fn read_id(text: &str) -> Result<Level, Flaw> {
    if text.len() > MAX_ID_BYTES {
        return Err(Flaw::broken(format_args!(
            "the line is longer than a game id's limit of {MAX_ID_BYTES} bytes"
        )));
    }
    // Solo's web page links to a game with its id after the `#`.
    let id = if text.contains("://") { text.split_once('#').map_or(text, |(_, id)| id) } else { text };
    let id = id.to_ascii_lowercase().replace("%3a", ":").replace("%2c", ",").replace("%23", "#");
    let kind = id.split([':', '#']).next().and_then(read_kind);
    let (kind, parts) = match (kind, id.split_once(':')) {
        (Some(kind), Some((_, parts))) => (kind, parts.split(',').map(str::trim).collect::<Vec<_>>()),
        (Some(_), None) if id.contains('#') => {
            return Err(Flaw::broken("this is a random seed, which only Solo can turn into a game id"));
        }
        _ => {
            return Err(Flaw::broken(format_args!(
                "{:?} is no game id of Solo, such as `2x2:a1d2b3d3a`",
                start_of(text)
            )));
        }
    };
    let Kind { size, box_rows, diagonals, killer } = kind;
    let (size, wanted) = (checked_size(size)?, 1 + usize::from(box_rows.is_none()) + 2 * usize::from(killer));
    if parts.len() != wanted {
        let found = parts.len();
        return Err(Flaw::broken(format_args!(
            "the id has {found} parts between commas, but its kind has {wanted}"
        )));
    }
    let layout = match box_rows {
        Some(rows) if fits_boxes(size, rows) => Layout::banded(size, rows, diagonals),
        Some(_) => return Err(Flaw::broken("its boxes are one cell high")),
        None => Layout { size, areas: read_cut("pieces", parts[1], size)?, diagonals },
    };
    let mut puzzle = Grid::default();
    for (cell, number) in read_numbers("givens", parts[0], size)? {
        if number as usize > size {
            return Err(Flaw::broken(format_args!(
                "{cell} has the given {number}, but digits end at {size}"
            )));
        }
        puzzle[cell] = number as u8;
    }
    let cages = if killer { read_cages(parts[wanted - 2], parts[wanted - 1], size)? } else { Vec::new() };
    Level::new(layout, &cages, puzzle)
}

fn start_of(text: &str) -> String {
    text.chars().take(30).collect()
}

/// The number at the start of a text, which is cut off.
fn take_number(text: &mut &str) -> Option<u32> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let number = digits.parse().ok()?;
    *text = rest;
    Some(number)
}

/// Reads `3x4`, which has boxes of three rows and four columns, or `9j`, and the letters after it.
fn read_kind(text: &str) -> Option<Kind> {
    let mut rest = text.trim();
    let rows = take_number(&mut rest)? as usize;
    let columns = rest.strip_prefix('x').and_then(|mut after| {
        let columns = take_number(&mut after)?;
        rest = after;
        Some(columns as usize)
    });
    // The other letters tell of symmetry and difficulty, which are seen from the puzzle itself.
    if !rest.chars().all(|letter| "jxkrmdatbieu248".contains(letter)) {
        return None;
    }
    let jigsaw = rest.contains('j') || columns == Some(1);
    let size = rows.checked_mul(columns.unwrap_or(if jigsaw { 1 } else { rows }))?;
    Some(Kind {
        size,
        box_rows: (!jigsaw).then_some(rows),
        diagonals: rest.contains('x'),
        killer: rest.contains('k'),
    })
}

/// A number stands for a cell, `a` to `z` skip 1 to 26 cells, and `_` parts two numbers.
fn read_numbers(part: &str, mut text: &str, size: usize) -> Result<Vec<(Cell, u32)>, Flaw> {
    let (mut numbers, mut index, cells) = (Vec::new(), 0, size * size);
    while let Some(letter) = text.chars().next() {
        if letter == '_' || letter.is_ascii_lowercase() {
            (index, text) = (index + run_of(letter), &text[1..]);
            continue;
        }
        let number = take_number(&mut text).filter(|&number| number > 0);
        numbers.push((index, number.ok_or_else(|| stray(part, letter))?));
        index += 1;
    }
    if index != cells {
        return Err(Flaw::broken(format_args!("the {part} cover {index} cells, but the grid has {cells}")));
    }
    Ok(numbers.into_iter().map(|(index, number)| (Cell::from_index(index, size), number)).collect())
}

fn run_of(letter: char) -> usize {
    if letter == '_' { 0 } else { letter as usize - 'a' as usize + 1 }
}

fn stray(part: &str, letter: char) -> Flaw {
    Flaw::broken(format_args!("the {part} cannot be read at {letter:?}"))
}

/// Goes along the inner edges of the grid, first within each row and then within each column. A
/// letter stands for so many open edges and then a wall, `_` for a wall, and `z` for open edges only.
/// One more wall ends the list.
fn read_cut(part: &str, text: &str, size: usize) -> Result<Vec<Cells>, Flaw> {
    if let Some(letter) = text.chars().find(|&letter| letter != '_' && !letter.is_ascii_lowercase()) {
        return Err(stray(part, letter));
    }
    let edges = 2 * size * (size - 1);
    let walls_with = |long_run: usize| -> Vec<bool> {
        let run = |letter| if letter == 'z' { (long_run, None) } else { (run_of(letter), Some(true)) };
        text.chars().map(run).flat_map(|(open, wall)| std::iter::repeat_n(false, open).chain(wall)).collect()
    };
    // Solo writes `z` for 25 edges but reads it as 26, and only one of the two can come out even.
    let walls = [25, 26].into_iter().map(walls_with).find(|walls| walls.len() == edges + 1);
    let walls = walls.ok_or_else(|| {
        Flaw::broken(format_args!("the {part} do not cover the grid's {edges} inner edges"))
    })?;
    let mut parts: Vec<Cells> = Cell::all(size).into_iter().map(Cells::of).collect();
    for edge in (0..edges).filter(|&edge| !walls[edge]) {
        let (line, at) = (edge / (size - 1) % size, edge % (size - 1));
        let ends =
            [at, at + 1].map(|at| if edge < edges / 2 { Cell::at(line, at) } else { Cell::at(at, line) });
        let ends: Cells = ends.into_iter().collect();
        let joined = parts.extract_if(.., |part| part.meets(ends)).fold(ends, |all, part| all | part);
        parts.push(joined);
    }
    Ok(parts)
}

/// Each cage has its sum in one of its cells.
fn read_cages(cut: &str, sums: &str, size: usize) -> Result<Vec<(Cells, u32)>, Flaw> {
    let sums = read_numbers("sums", sums, size)?;
    let with_sum =
        |cage: Cells| match sums.iter().filter(|&&(cell, _)| cage.contains(cell)).collect::<Vec<_>>()[..] {
            [&(_, sum)] => Ok((cage, sum)),
            ref own => Err(Flaw::broken(format_args!(
                "the cage at {} has {} sums",
                cage.first().unwrap_or_default(),
                own.len()
            ))),
        };
    read_cut("cages", cut, size)?.into_iter().map(with_sum).collect()
}
