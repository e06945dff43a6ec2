//! Reads the game ids of Solo, from Simon Tatham's puzzle collection.
//!
//! An id is its parameters, a colon, and up to four parts between commas: the givens, a jigsaw's
//! pieces, and a killer's cages and sums. An example is `2x2:a1d2b3d3a`.

use super::FORMS;
use crate::families::variants::cells::{Cell, Cells, Grid};
use crate::families::variants::layout::{Layout, fits_boxes};
use crate::families::variants::level::{Level, checked_size};
use crate::puzzle::Flaw;

/// The longest id of a 16×16 jigsaw killer is under 3,000 bytes.
const MAX_ID_BYTES: usize = 8 << 10;

/// The id or the link to one within a line, such as `7. 2x2:a1d2b3d3a  # easy`.
pub(super) fn find_id(line: &str) -> Option<String> {
    let is_start = |word: &str| {
        word.contains("://")
            || word.split_once(':').is_some_and(|(kind, rest)| {
                !rest.is_empty() && read_kind(&kind.to_ascii_lowercase()).is_some()
            })
    };
    // People put a space after a comma, and an id has commas of its own.
    let line = line.replace(", ", ",");
    line.split(|mark: char| mark.is_whitespace() || "\";".contains(mark)).find_map(|word| {
        let after_commas = word.match_indices(',').take(8).map(|(at, _)| &word[at + 1..]);
        let id = std::iter::once(word)
            .chain(after_commas)
            .find(|rest| is_start(rest.split(',').next().unwrap_or(rest)))?;
        let without_note = if id.contains("://") { id } else { id.split('#').next().unwrap_or(id) };
        Some(without_note.trim_end_matches(',').to_owned())
    })
}

/// What an id says before its colon.
struct IdKind {
    size: usize,
    /// `None` for a jigsaw.
    box_rows: Option<usize>,
    diagonals: bool,
    killer: bool,
}

pub(super) fn read_id(text: &str) -> Result<Level, Flaw> {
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
        (_, None) if text.len() > 200 && !text.contains(' ') => {
            let cells = text.chars().count();
            return Err(Flaw::broken(format_args!("the line has {cells} cells, and a 16×16 puzzle has 256")));
        }
        _ => {
            return Err(Flaw::broken(format_args!(
                "{:?} is no game id of Solo, such as `2x2:a1d2b3d3a`; {FORMS}",
                start_of(text)
            )));
        }
    };
    let IdKind { size, box_rows, diagonals, killer } = kind;
    let size = checked_size(size)?;
    let wanted = 1 + usize::from(box_rows.is_none()) + 2 * usize::from(killer);
    if parts.len() != wanted {
        let found = parts.len();
        return Err(Flaw::broken(format_args!(
            "the id has {found} parts between commas, but its kind has {wanted}"
        )));
    }
    let layout = match box_rows {
        Some(rows) if fits_boxes(size, rows) => Layout::banded(size, rows, diagonals),
        Some(_) => return Err(Flaw::broken("its boxes are one cell high")),
        None => Layout { size, areas: read_partition("pieces", parts[1], size)?, diagonals },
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
fn read_kind(text: &str) -> Option<IdKind> {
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
    Some(IdKind {
        size,
        box_rows: (!jigsaw).then_some(rows),
        diagonals: rest.contains('x'),
        killer: rest.contains('k'),
    })
}

/// A number stands for a cell, `a` to `z` skip 1 to 26 cells, and `_` parts two numbers.
fn read_numbers(part: &str, mut text: &str, size: usize) -> Result<Vec<(Cell, u32)>, Flaw> {
    let cells = size * size;
    let mut numbers = Vec::new();
    let mut index = 0;
    while let Some(letter) = text.chars().next() {
        if letter == '_' || letter.is_ascii_lowercase() {
            index += run_of(letter);
            text = &text[1..];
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

/// Reads how the grid is divided into pieces or cages.
///
/// The text goes along the edges between cells, first within each row and then within each column.
/// `_` is a wall. `a` is one open edge and then a wall, `b` two and then a wall, and so on, but `z` is
/// open edges only. One more wall ends the list. So in a 4×4 grid, `b` for the first row joins its
/// first three cells and sets the fourth apart.
fn read_partition(part: &str, text: &str, size: usize) -> Result<Vec<Cells>, Flaw> {
    if let Some(letter) = text.chars().find(|&letter| letter != '_' && !letter.is_ascii_lowercase()) {
        return Err(stray(part, letter));
    }
    let edges = 2 * size * (size - 1);
    let walls_with = |long_run: usize| -> Vec<bool> {
        let run = |letter| if letter == 'z' { (long_run, None) } else { (run_of(letter), Some(true)) };
        text.chars().map(run).flat_map(|(open, wall)| std::iter::repeat_n(false, open).chain(wall)).collect()
    };
    // Solo writes `z` for 25 edges but reads it as 26, so both are tried. Only one can give the
    // right number of edges.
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
    read_partition("cages", cut, size)?.into_iter().map(with_sum).collect()
}
