//! `packgen sudoku solve`.

use std::io::{Cursor, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use packgen::sudoku::logic::Strategies;
use packgen::sudoku::{Analysis, Answer, BatchSolver, Entry, Method, Outcome, Reader, Status};
use packgen::{Error, Jobs, Result};

use crate::options::JobsArg;
use crate::terminal::{Exit, Stdout, note};

const EXAMPLES: &str = "\
Examples:
  packgen sudoku solve 1.....2..3.....4 --steps
  packgen sudoku solve --file puzzles.sdm --index 12
  packgen sudoku solve --solver backtrack --json < puzzles.txt

Exit codes: 0 solved, 2 unreadable, 3 invalid or no solution, 4 several solutions, 5 stuck.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A character per cell, with `.` or `0` for an empty one [default: read standard input]
    #[arg(conflicts_with = "file")]
    puzzle: Option<String>,
    /// Read puzzles from a file: lines, grids, pencil marks, .sdm, .sdk, .ss, CSV, JSON, OpenSudoku and more
    #[arg(long)]
    file: Option<PathBuf>,
    /// Solve only the Nth puzzle, counting from 1
    #[arg(long, value_name = "N")]
    index: Option<u64>,
    /// How to solve
    #[arg(long, value_enum, default_value_t = SolverName::Human)]
    solver: SolverName,
    /// Allow the human solver only these strategies
    #[arg(long, value_name = "A,B,...")]
    strategies: Option<Strategies>,
    /// Let search finish a puzzle on which the strategies get stuck
    #[arg(long)]
    fallback: bool,
    /// Explain every step
    #[arg(long)]
    steps: bool,
    /// Print a line of JSON per puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: JobsArg,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum SolverName {
    /// By strategies, with a rating
    Human,
    /// By search on bitboards, the fastest
    Backtrack,
    /// By search with dancing links
    Dlx,
}

pub fn run(args: Args) -> Result<Exit> {
    let human_only =
        [("--strategies", args.strategies.is_some()), ("--fallback", args.fallback), ("--steps", args.steps)];
    if let Some((flag, _)) = human_only.iter().find(|(_, given)| *given && args.solver != SolverName::Human) {
        return Err(Error::input(format!("{flag} needs --solver human: search uses no strategies")));
    }
    let mut reader = open(args.puzzle.as_deref(), args.file.as_deref())?;
    if let Some(number) = args.index {
        return solve_all(&args, [reader.into_numbered(number)].into_iter(), true);
    }
    let first_two: Vec<_> = reader.by_ref().take(2).collect();
    let is_alone = first_two.len() == 1;
    solve_all(&args, first_two.into_iter().chain(reader), is_alone)
}

/// The puzzles of the argument, or else of the file or standard input.
pub fn open(puzzle: Option<&str>, file: Option<&Path>) -> Result<Reader<Box<dyn Read>>> {
    match puzzle.filter(|&puzzle| puzzle != "-") {
        Some(path) if Path::new(path).is_file() => {
            Err(Error::input(format!("{path} is a file, not a puzzle; read it with --file {path}")))
        }
        Some(puzzle) => Ok(Reader::new(Box::new(Cursor::new(puzzle.to_owned())), "the argument")),
        None => {
            if file.is_none() && std::io::stdin().is_terminal() {
                note("Type or paste puzzles, and end with Ctrl-D (on Windows Ctrl-Z and Enter).");
            }
            Reader::open(file.unwrap_or(Path::new("-")))
        }
    }
}

/// Prints every result up to the first unreadable puzzle. A puzzle that comes alone is drawn as a
/// grid, and any other takes one line.
fn solve_all(args: &Args, puzzles: impl Iterator<Item = Result<Entry>>, is_alone: bool) -> Result<Exit> {
    let method = match args.solver {
        SolverName::Human => Method::Human,
        SolverName::Backtrack => Method::Backtrack,
        SolverName::Dlx => Method::DancingLinks,
    };
    let solver = BatchSolver::new(method)
        .strategies(args.strategies.unwrap_or(Strategies::ALL))
        .fallback(args.fallback)
        .steps(args.steps)
        .jobs(if is_alone { Jobs::new(1)? } else { args.jobs.get() });
    let format = |answer: &Answer, text: &mut Vec<u8>| {
        if args.json {
            answer.write_json(text)
        } else {
            write_text(answer, args.steps, is_alone, text).map_err(Error::failed)
        }
    };
    let mut out = Stdout::new();
    let statuses = solver.write(puzzles, format, |text| out.write(text));
    out.finish()?;
    Ok(statuses?.into_iter().map(exit_code).max().unwrap_or(Exit::Done))
}

fn exit_code(status: Status) -> Exit {
    match status {
        Status::Solved => Exit::Done,
        Status::Invalid | Status::Unsolvable => Exit::NoSolution,
        Status::Multiple => Exit::SeveralSolutions,
        _ => Exit::Undecided,
    }
}

fn write_text(answer: &Answer, with_steps: bool, is_alone: bool, out: &mut Vec<u8>) -> std::io::Result<()> {
    let analysis = answer.analysis.as_ref().ok();
    let path = analysis.and_then(|analysis| analysis.path.as_ref()).filter(|_| with_steps);
    if let Some(path) = path {
        write!(out, "{path}")?;
    }
    // The steps end with their own grid and verdict, unless search had to finish the puzzle.
    if path.is_none() || analysis.is_some_and(Analysis::used_fallback) {
        match analysis.map(|analysis| &analysis.outcome) {
            Some(Outcome::Solved(end) | Outcome::Stuck(end)) if is_alone || with_steps => {
                out.extend_from_slice(end.framed().as_bytes());
            }
            Some(Outcome::Solved(end) | Outcome::Stuck(end)) => write_cells(end.digits(), out),
            _ if is_alone => {}
            _ => write_cells(answer.entry.digits(), out),
        }
        out.extend_from_slice(answer.status.name().as_bytes());
        if let Some(detail) = detail(answer) {
            write!(out, ": {detail}")?;
        }
        out.push(b'\n');
    }
    if with_steps && !is_alone {
        out.push(b'\n');
    }
    Ok(())
}

/// Appends a character per cell, and a space.
fn write_cells(digits: &[u8], out: &mut Vec<u8>) {
    out.extend(digits.iter().map(|&digit| if digit == 0 { b'.' } else { b'0' + digit }));
    out.push(b' ');
}

/// What follows the status in text.
fn detail(answer: &Answer) -> Option<String> {
    match (answer.status, &answer.analysis) {
        (Status::Solved, Ok(analysis)) if analysis.used_fallback() => {
            Some("by search, after the strategies got stuck".to_owned())
        }
        (Status::Solved, Ok(analysis)) => {
            let rating = analysis.rating?;
            Some(format!("score {}, {}, effort {} s", rating.score(), rating.hardest()?, analysis.effort?))
        }
        (Status::Stuck, _) => Some("no allowed strategy applies; --fallback finishes by search".to_owned()),
        (Status::Multiple, _) => Some("there is more than one solution".to_owned()),
        _ => answer.reason(),
    }
}
