//! Proves and rates a level from its record alone, and lists the reasons for rejecting one.

use super::cells::{Cell, Cells};
use super::constraints::first_breach;
use super::layout::Rules;
use super::level::{Level, digits_at};
use super::params::{Demands, Switch};
use super::solver::{Rating, Solver, Verdict};
use crate::families::sudoku_shared::digits::all_digits;
use crate::families::sudoku_shared::{AMBIGUOUS, UNSOLVABLE, WRONG_SOLUTION};
use crate::puzzle::{Flaw, Rejection};

/// The most guesses for finding out why the steps do not solve a 9×9 puzzle.
const GUESSES_FOR_A_REJECTION: u32 = 20_000;
/// The most guesses for finding a second solution once a rule is taken away.
const GUESSES_FOR_AN_IDLE_RULE: u32 = 500;

pub(super) const TOO_EASY: Rejection =
    Rejection { name: "too_easy", meaning: "the puzzle scores below the difficulty or min_score" };
pub(super) const TOO_HARD: Rejection =
    Rejection { name: "too_hard", meaning: "the puzzle scores above the difficulty or max_score" };
pub(super) const NEEDS_GUESSING: Rejection =
    Rejection { name: "needs_guessing", meaning: "the known steps do not solve the puzzle" };
pub(super) const TOO_MANY_GIVENS: Rejection =
    Rejection { name: "too_many_givens", meaning: "the puzzle keeps more givens than the profile allows" };
pub(super) const NO_GRID: Rejection =
    Rejection { name: "no_grid", meaning: "no full grid was found within the budget" };
pub(super) const NO_CAGES: Rejection =
    Rejection { name: "no_cages", meaning: "no cut into cages was found that the allowed steps solve" };
pub(super) const IDLE_RULE: Rejection = Rejection {
    name: "idle_rule",
    meaning: "the puzzle has only one solution even without one of its rules",
};

pub(super) const REJECTIONS: &[Rejection] = &[
    TOO_EASY,
    TOO_HARD,
    NEEDS_GUESSING,
    TOO_MANY_GIVENS,
    NO_GRID,
    NO_CAGES,
    AMBIGUOUS,
    UNSOLVABLE,
    IDLE_RULE,
];

/// Checks a level against the rules and against its profile, apart from the score, and rates it.
///
/// The solver never sees the stored solution. Each of its steps is true of every solution, so if they fill
/// the grid there is only one. The stored solution is checked against the rules separately.
pub(super) fn check(demands: &Demands, level: &Level, solver: &mut Solver) -> Result<Rating, Flaw> {
    check_style(demands, level)?;
    check_solution(level)?;
    let rating = solve(level, solver)?;
    if *solver.digits() != level.solution {
        return Err(Flaw::broken(WRONG_SOLUTION));
    }
    // A search that runs out proves nothing, and a stored level must not fail because of that.
    if demands.house_style
        && demands.switches.iter().any(|switch| verdict_without(switch, level, solver) == Verdict::Unique)
    {
        return Err(IDLE_RULE.into());
    }
    Ok(rating)
}

/// How many solutions a level has without the constraints that one key turns on.
pub(super) fn verdict_without(switch: &Switch, level: &Level, solver: &mut Solver) -> Verdict {
    let others = level.constraints.iter().filter(|constraint| !switch.kinds.contains(&constraint.kind));
    let rules = Rules { constraints: &Vec::from_iter(others.cloned()), ..level.rules() };
    // Most often a few digits can change places among themselves, which is far quicker to find.
    for lowest in 1..level.size() as u8 - 1 {
        let mut kept = level.puzzle;
        for cell in Cell::all(level.size()) {
            if !(lowest..lowest + 3).contains(&level.solution[cell]) {
                kept[cell] = level.solution[cell];
            }
        }
        solver.start(rules, &kept);
        if solver.verdict(GUESSES_FOR_AN_IDLE_RULE) == Verdict::Ambiguous {
            return Verdict::Ambiguous;
        }
    }
    solver.start(rules, &level.puzzle);
    solver.verdict(GUESSES_FOR_AN_IDLE_RULE)
}

/// Rates a level, and leaves its solution in the solver. If the steps do not solve it, a search finds out
/// why.
pub(super) fn solve(level: &Level, solver: &mut Solver) -> Result<Rating, Rejection> {
    solver.start(level.rules(), &level.puzzle);
    match solver.rate() {
        Some(rating) if solver.keeps_clues() => Ok(rating),
        _ => Err(match solver.verdict(GUESSES_FOR_A_REJECTION) {
            Verdict::Unsolvable => UNSOLVABLE,
            Verdict::Ambiguous => AMBIGUOUS,
            Verdict::Unique | Verdict::Unknown => NEEDS_GUESSING,
        }),
    }
}

/// Checks the stored solution against the givens and the rules. It shares no code with the solver, so that
/// a defect there cannot hide a broken level.
pub(super) fn check_solution(level: &Level) -> Result<(), Flaw> {
    let Level { layout, cages, puzzle, solution, .. } = level;
    let size = layout.size;
    let broken = |what: &str, cells: Cells, fault: &str| {
        let first = cells.first().unwrap_or_default();
        Err(Flaw::broken(format_args!("in the solution, the {what} at {first} {fault}")))
    };
    let mut rows = [0u32; 16];
    let mut columns = [0u32; 16];
    for cell in Cell::all(size) {
        if puzzle[cell] != 0 && puzzle[cell] != solution[cell] {
            return broken("digit", Cells::of(cell), "is not the given one");
        }
        rows[cell.row()] |= 1 << solution[cell];
        columns[cell.column()] |= 1 << solution[cell];
    }
    let lacks = |digits: &u32| digits >> 1 != u32::from(all_digits(size));
    if let Some(row) = rows[..size].iter().position(lacks) {
        return broken("row", Cells::of(Cell::at(row, 0)), "lacks a digit");
    } else if let Some(column) = columns[..size].iter().position(lacks) {
        return broken("column", Cells::of(Cell::at(0, column)), "lacks a digit");
    } else if let Some(region) =
        layout.regions().find(|&cells| digits_at(solution, cells) != all_digits(size))
    {
        return broken("region", region, "lacks a digit");
    }
    for cage in cages {
        let mut digits = 0u32;
        let mut repeats = 0;
        let mut sum = 0;
        for digit in cage.cells.into_iter().map(|cell| u32::from(solution[cell])) {
            repeats |= digits & 1 << digit;
            digits |= 1 << digit;
            sum += digit;
        }
        if repeats != 0 {
            return broken("cage", cage.cells, "repeats a digit");
        } else if sum != u32::from(cage.sum) {
            return broken("cage", cage.cells, &format!("adds up to {sum}, not {}", cage.sum));
        }
    }
    for constraint in &level.constraints {
        if let Some(cell) = first_breach(constraint, solution, size) {
            return broken(constraint.kind.name(), Cells::of(cell), "is not kept");
        }
    }
    Ok(())
}

/// Checks that a level has the regions, cages and givens that its profile asks for.
fn check_style(demands: &Demands, level: &Level) -> Result<(), Flaw> {
    let layout = &level.layout;
    let wanted = &demands.layout;
    let givens = level.givens();
    let cages = || level.cages.iter().map(|cage| cage.cells);
    let has_image = |cells: Cells| {
        let image = demands.image(cells);
        image == cells
            || level
                .cages
                .binary_search_by_key(&image.first(), |cage| cage.cells.first())
                .is_ok_and(|at| level.cages[at].cells == image)
    };
    let fault = if layout.size != wanted.size {
        format!("the grid has {} rows, but its profile asks for {}", layout.size, wanted.size)
    } else if layout.diagonals != wanted.diagonals || !demands.jigsaw && layout.areas != wanted.areas {
        "the regions are not those of its profile".to_owned()
    } else if level.cages.is_empty() == demands.killer {
        format!("the puzzle has {} cages, but its profile has killer = {}", level.cages.len(), demands.killer)
    } else if let Some(other) =
        level.constraints.iter().find(|one| !demands.kinds().any(|kind| kind == one.kind))
    {
        format!("the puzzle has a {}, but its profile does not", other.kind.name())
    } else if demands.house_style && demands.switches.is_empty() && level.has_uncaged_cells() {
        "the cages do not tile the grid".to_owned()
    } else if !demands.givens.contains(&givens.len()) {
        let count = givens.len();
        let fewest = demands.givens.start();
        let most = demands.givens.end();
        format!("the puzzle has {count} givens, but its profile asks for {fewest} to {most}")
    } else if demands.image(givens) != givens {
        "the givens lack the profile's symmetry".to_owned()
    } else if !cages().all(has_image) {
        "the cages lack the profile's symmetry".to_owned()
    } else if cages().any(|cells| cells.len() > demands.max_cage_size) {
        format!("a cage has more than {} cells", demands.max_cage_size)
    } else if let Some(most) = demands.max_single_cells.filter(|&most| single_cells(level) > most) {
        format!("more than {most} cages have a single cell")
    } else {
        return Ok(());
    };
    Err(Flaw::Broken(fault))
}

/// The number of cages that have only one cell.
pub(super) fn single_cells(level: &Level) -> usize {
    level.cages.iter().filter(|cage| cage.cells.len() == 1).count()
}

pub(super) fn admit(demands: &Demands, rating: &Rating) -> Result<(), Rejection> {
    match rating.hardest.score() {
        score if score < *demands.band.start() => Err(TOO_EASY),
        score if score > *demands.band.end() => Err(TOO_HARD),
        _ => Ok(()),
    }
}

/// What to change in a profile whose candidates mostly end in this rejection.
pub(super) fn advice(demands: &Demands, main: Rejection) -> Option<String> {
    let advice = match main {
        TOO_EASY if *demands.givens.start() > 0 => {
            "lower min_givens, or ask for a lower difficulty or min_score"
        }
        TOO_EASY => {
            "such a grid seldom needs these steps; ask for a lower difficulty or min_score, or a larger size"
        }
        TOO_MANY_GIVENS => "raise max_givens, or allow harder steps",
        NO_CAGES => {
            "set symmetry = \"none\", allow larger cages with max_cage_size, or allow givens with min_givens"
        }
        IDLE_RULE => {
            "the other rules and the givens leave one of these rules nothing to do; ask for fewer rules, fewer givens or a larger size"
        }
        NO_GRID if demands.kinds().any(|kind| !kind.rule().moves().is_empty()) => {
            "few grids or none keep all these rules; set anti_knight, diagonals or jigsaw to false, or choose another size"
        }
        NO_GRID => "such pieces can seldom be filled; choose another size, or set diagonals = false",
        _ => return None,
    };
    Some(advice.to_owned())
}
