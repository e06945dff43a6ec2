//! `packgen sudoku hint`.

use std::path::PathBuf;

use packgen::sudoku::logic::{Candidate, Strategies};
use packgen::sudoku::{Cell, CheckedPosition, Digit};
use packgen::{Error, Language, Result};

use crate::hint::Grade;
use crate::sudoku_solve;
use crate::terminal::{Exit, Stdout, note};

const EXAMPLES: &str = "\
Examples:
  packgen sudoku hint 1.....2..3.....4
  packgen sudoku hint 1.....2..3.....4 --without r1c2:4,r2c1:4 --json
  packgen sudoku hint 1.....2..3.....4 --strategy naked_single --all
  packgen sudoku hint --file saved-game.ss

Exit codes: 0 found, 2 unreadable or the player has made a mistake, 5 nothing found.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The givens and the player's digits: a character per cell, with `.` or `0` for an empty one
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    puzzle: Option<String>,
    /// Read the position from a file, with the player's digits and pencil marks if it has them
    #[arg(long)]
    file: Option<PathBuf>,
    /// Take the Nth puzzle, counting from 1
    #[arg(long, value_name = "N")]
    index: Option<u64>,
    /// Candidates that the player has struck out
    #[arg(long, value_name = "r1c5:2,...", value_parser = struck_out)]
    without: Vec<StruckOut>,
    /// Look only for this strategy, or for several with commas between them
    #[arg(long, value_name = "NAME")]
    strategy: Option<Strategies>,
    /// Print every step in this position, from the easiest on
    #[arg(long)]
    all: bool,
    /// Print only this grade of each step
    #[arg(long, value_enum, default_value = "reason", conflicts_with = "json")]
    grade: Grade,
    /// Print a line of JSON per step
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Clone)]
struct StruckOut(Vec<Candidate>);

pub fn run(args: Args) -> Result<Exit> {
    let reader = sudoku_solve::open(args.puzzle.as_deref(), args.file.as_deref())?;
    let mut position = CheckedPosition::read(reader, args.index)?;
    for &candidate in args.without.iter().flat_map(|list| &list.0) {
        position.strike(candidate).map_err(|error| error.context("--without"))?;
    }
    if position.has_several_solutions() {
        note("the position has several solutions, so strategies that assume just one are left out");
    }

    let allowed = args.strategy.unwrap_or(Strategies::ALL);
    let steps = if args.all { position.hints(allowed) } else { position.hint(allowed).into_iter().collect() };
    if steps.is_empty() {
        note(match args.strategy {
            _ if position.grid().is_solved() => "no hint: the grid is complete",
            Some(_) => "no hint: what --strategy names does not apply here",
            None => "no hint: no strategy applies here",
        });
        return Ok(Exit::Undecided);
    }
    let mut out = Stdout::new();
    for step in steps {
        let graded = step.graded(Language::English);
        out.write(match args.grade {
            _ if args.json => serde_json::to_string(&graded).map_err(Error::failed)?,
            Grade::Nudge => graded.nudge,
            Grade::Method => graded.method,
            Grade::Reason => step.to_string(),
        })?;
        out.write("\n")?;
    }
    out.finish()?;
    Ok(Exit::Done)
}

/// The list may be empty, so that a game need not treat a fresh puzzle apart.
fn struck_out(list: &str) -> Result<StruckOut> {
    let candidate = |item: &str| {
        let (cell, digit) = item.split_once(':')?;
        Some(Candidate { cell: Cell::from_name(cell)?, digit: Digit::new(digit.parse().ok()?)? })
    };
    let items = list.split(',').map(str::trim).filter(|item| !item.is_empty());
    let read = |item| {
        candidate(item).ok_or_else(|| {
            Error::input(format!("`{item}` is no candidate; write r1c5:2 for the 2 in row 1, column 5"))
        })
    };
    items.map(read).collect::<Result<_>>().map(StruckOut)
}
