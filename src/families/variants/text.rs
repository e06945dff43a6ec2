//! A level in a terminal.

use std::fmt::Write;

use super::cells::{Cell, Grid};
use super::level::Level;
use super::reasons::Teller;
use super::solver::{Find, Solver};
use crate::base::language::Language;
use crate::puzzle::TextOptions;

/// Where lines meet, by their arms: 1 is up, 2 right, 4 down and 8 left.
const HEAVY_JOINTS: &str = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋";
const LIGHT_JOINTS: &str = " ╵╶└╷│┌├╴┘─┴┐┤┬┼";

/// What runs between two cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wall {
    None,
    Cage,
    /// The border of an area, across which a cage goes on.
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
    if options.steps {
        text += "\nSteps\n";
        let teller = Teller::new(level, Language::English);
        for (find, number) in walk(level).iter().zip(1..) {
            let (name, score) = (find.technique.name(), find.technique.score());
            let _ = writeln!(text, "{number:3}. {name} ({score}): {}", teller.reason(find));
        }
    }
    if options.solution || options.steps {
        text.extend(["\nSolution\n", &framed(level, &level.solution)]);
    }
    text
}

/// The steps by which a level is rated.
pub(super) fn walk(level: &Level) -> Vec<Find> {
    let mut solver = Solver::default();
    solver.start(&level.layout, &level.cages, &level.puzzle);
    solver.explain()
}

/// Heavy lines run around areas and light ones around cages. A cage's sum stands above its first cell.
fn framed(level: &Level, grid: &Grid) -> String {
    let (size, areas, cages) = (level.size(), level.area_numbers(), level.cage_numbers());
    let width = if size > 9 { 4 } else { 3 };
    let cell = |row: usize, column: usize| (row < size && column < size).then(|| Cell::at(row, column));
    let between = |one: Option<Cell>, other: Option<Cell>| match (one, other) {
        (None, None) => Wall::None,
        (Some(one), Some(other)) => match (areas[one] == areas[other], cages[one] == cages[other]) {
            (true, true) => Wall::None,
            (true, false) => Wall::Cage,
            (false, true) if !level.cages.is_empty() => Wall::AreaOnly,
            (false, _) => Wall::Area,
        },
        _ => Wall::Area,
    };
    let above = |row: usize, column: usize| between(cell(row.wrapping_sub(1), column), cell(row, column));
    let before = |row: usize, column: usize| between(cell(row, column.wrapping_sub(1)), cell(row, column));
    let mut text = String::new();
    for row in 0..=size {
        let (mut border, mut digits) = (String::new(), String::new());
        for column in 0..=size {
            let (up, left) = (before(row.wrapping_sub(1), column), above(row, column.wrapping_sub(1)));
            border.push(joint([up, above(row, column), before(row, column), left]));
            digits.push([' ', '│', '╏', '┃'][before(row, column) as usize]);
            if column < size {
                let own = cell(row, column);
                let cage = level.cages.iter().find(|cage| own.is_some() && cage.cells.first() == own);
                let sum = cage.map_or_else(String::new, |cage| cage.sum.to_string());
                let line = std::iter::repeat([' ', '─', '╍', '━'][above(row, column) as usize]);
                border.extend(sum.chars().chain(line).take(width));
                digits.extend(own.map(|own| content(level, grid, own, width)));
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
