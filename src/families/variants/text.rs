//! Words about a level: for a terminal, and above a worksheet.

use std::fmt::Write;

use super::cells::{Cell, Grid};
use super::level::Level;
use super::params::Demands;
use super::steps::steps_to_solution;
use crate::base::language::Language;
use crate::families::sudoku_shared::{Grade, Heading};
use crate::puzzle::TextOptions;
use crate::puzzle::play::Constraint;

/// The display names of the built-in profiles.
const BUILT_IN_NAMES: [&str; 10] = [
    "X-Sudoku",
    "Jigsaw Sudoku",
    "Killer Sudoku",
    "Sudoku 16×16",
    "Kropki Sudoku",
    "Thermo Sudoku",
    "Arrow Sudoku",
    "Whispers Sudoku",
    "Renban Sudoku",
    "Anti-Knight Sudoku",
];

/// The characters for the points where lines meet. The index is the sum of the arms that the point has: 1
/// is up, 2 right, 4 down and 8 left.
const HEAVY_JOINTS: &str = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋";
const LIGHT_JOINTS: &str = " ╵╶└╷│┌├╴┘─┴┐┤┬┼";

/// What runs between two cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wall {
    None,
    Cage,
    /// The border of an area that runs through a cage.
    AreaOnly,
    Area,
}

pub(super) fn describe(level: &Level, options: TextOptions) -> String {
    let mut text = framed(level, &level.puzzle);
    let cages = if level.cages.is_empty() { String::new() } else { format!("{} cages, ", level.cages.len()) };
    let _ = writeln!(
        text,
        "{} givens, {cages}hardest strategy {}",
        level.givens().len(),
        level.hardest.escape_debug()
    );
    if level.layout.diagonals {
        text += "Cells in brackets lie on a diagonal, which holds each digit once.\n";
    }
    for same_kind in level.constraints.chunk_by(|one, next| one.kind == next.kind) {
        let cells = |one: &Constraint| {
            Vec::from_iter(one.cells.iter().map(|&index| Cell::from_index(index, level.size()).to_string()))
                .join("-")
        };
        let listed = Vec::from_iter(same_kind.iter().map(cells)).join("  ");
        let _ = writeln!(
            text,
            "{}: {}",
            same_kind[0].kind.name(),
            if listed.is_empty() { "the whole grid" } else { &listed }
        );
    }
    if options.steps {
        text += "\nSteps\n";
        for (step, number) in steps_to_solution(level).iter().zip(1..) {
            let title = step.title(options.language);
            let score = step.score.unwrap_or_default();
            let _ = writeln!(text, "{number:3}. {title} ({score}): {}", step.sentence(options.language));
        }
    }
    if options.solution || options.steps {
        text.extend(["\nSolution\n", &framed(level, &level.solution)]);
    }
    text
}

/// The heading for a profile that has a built-in display name. It follows the parameters, which a user may
/// have changed.
pub(super) fn heading(demands: &Demands, display_name: &str, language: Language) -> Option<String> {
    if !BUILT_IN_NAMES.contains(&display_name) {
        return None;
    }
    let heading = Heading {
        constraints: demands.kinds().collect(),
        killer: demands.killer,
        jigsaw: demands.jigsaw,
        diagonals: demands.layout.diagonals,
        size: Some(demands.size()).filter(|&size| size != 9),
        grade: Grade::of_all(&demands.band),
    };
    Some(heading.text(language))
}

/// The grid in box-drawing characters. Heavy lines run around areas, and light ones around cages. A cage's
/// sum stands in the line above its first cell.
fn framed(level: &Level, grid: &Grid) -> String {
    let size = level.size();
    let areas = level.area_numbers();
    let cages = level.cage_numbers();
    let width = if size > 9 { 4 } else { 3 };
    let cell = |row: usize, column: usize| (row < size && column < size).then(|| Cell::at(row, column));
    let between = |one: Option<Cell>, other: Option<Cell>| match (one, other) {
        (None, None) => Wall::None,
        (Some(one), Some(other)) => {
            let is_one_cage = cages[one] == cages[other];
            if areas[one] == areas[other] {
                if is_one_cage { Wall::None } else { Wall::Cage }
            } else if is_one_cage && usize::from(cages[one]) < level.cages.len() {
                Wall::AreaOnly
            } else {
                Wall::Area
            }
        }
        _ => Wall::Area,
    };
    // Subtracting 1 from row or column 0 wraps around to a number outside the grid, which has no cell.
    let above = |row: usize, column: usize| between(cell(row.wrapping_sub(1), column), cell(row, column));
    let before = |row: usize, column: usize| between(cell(row, column.wrapping_sub(1)), cell(row, column));
    let mut text = String::new();
    for row in 0..=size {
        let mut border = String::new();
        let mut digits = String::new();
        for column in 0..=size {
            let up = before(row.wrapping_sub(1), column);
            let left = above(row, column.wrapping_sub(1));
            border.push(joint([up, above(row, column), before(row, column), left]));
            digits.push([' ', '│', '╏', '┃'][before(row, column) as usize]);
            if column < size {
                let own = cell(row, column);
                let cage = level.cages.iter().find(|cage| own.is_some() && cage.cells.first() == own);
                let sum = cage.map_or_else(String::new, |cage| cage.sum.to_string());
                let line = std::iter::repeat([' ', '─', '╍', '━'][above(row, column) as usize]);
                border.extend(sum.chars().chain(line).take(width));
                if let Some(own) = own {
                    digits.push_str(&content(level, grid, own, width));
                }
            }
        }
        if (0..size).any(|column| above(row, column) != Wall::None) {
            let _ = writeln!(text, "{border}");
        }
        if row < size {
            let _ = writeln!(text, "{digits}");
        }
    }
    text
}

fn joint(arms: [Wall; 4]) -> char {
    let is_heavy = arms.iter().any(|&arm| arm > Wall::Cage);
    let (joints, least) = if is_heavy { (HEAVY_JOINTS, Wall::AreaOnly) } else { (LIGHT_JOINTS, Wall::Cage) };
    let index = arms.iter().rev().fold(0, |index, &arm| index << 1 | usize::from(arm >= least));
    joints.chars().nth(index).unwrap_or(' ')
}

fn content(level: &Level, grid: &Grid, cell: Cell, width: usize) -> String {
    let digit = if grid[cell] == 0 { ".".to_owned() } else { grid[cell].to_string() };
    let is_shaded = level.layout.shaded().contains(cell);
    format!("{:>width$}", if is_shaded { format!("({digit})") } else { format!("{digit} ") })
}
