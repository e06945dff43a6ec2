//! `packgen sudoku solve`.

use std::io::{IsTerminal, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::{Exit, JobsArg, Stdout, note};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, map_in_order};
use crate::base::text::Lines;
use crate::families::sudoku::logic::Strategies;
use crate::families::sudoku::{
    Analysis, Backtracker, DancingLinks, Entry, GridError, HumanSolver, Outcome, Reader, Shape, Solver,
};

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
    #[arg(long, value_enum, default_value_t = Method::Human)]
    solver: Method,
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
enum Method {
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
    if let Some((flag, _)) = human_only.iter().find(|(_, given)| *given && args.solver != Method::Human) {
        return Err(Error::input(format!("{flag} needs --solver human: search uses no strategies")));
    }
    let mut reader = open(args.puzzle.as_deref(), args.file.as_deref())?;
    match args.index {
        Some(number) => solve_all(&args, [reader.into_numbered(number)].into_iter(), true),
        None => {
            let start: Vec<_> = reader.by_ref().take(2).collect();
            let alone = start.len() == 1;
            solve_all(&args, start.into_iter().chain(reader), alone)
        }
    }
}

/// The puzzles of the argument, or else of the file or standard input.
pub(super) fn open(puzzle: Option<&str>, file: Option<&Path>) -> Result<Reader<Box<dyn Read>>> {
    match puzzle.filter(|&puzzle| puzzle != "-") {
        Some(path) if Path::new(path).is_file() => {
            Err(Error::input(format!("{path} is a file, not a puzzle; read it with --file {path}")))
        }
        Some(puzzle) => Ok(Reader::new(Box::new(std::io::Cursor::new(puzzle.to_owned())), "the argument")),
        None => {
            if file.is_none() && std::io::stdin().is_terminal() {
                note("Type or paste puzzles, and end with Ctrl-D (on Windows Ctrl-Z and Enter).");
            }
            Lines::open(file).map(Reader::of_lines)
        }
    }
}

/// Prints every result up to the first unreadable puzzle. A puzzle that comes `alone` is drawn as a
/// grid, and any other takes one line.
fn solve_all(args: &Args, entries: impl Iterator<Item = Result<Entry>>, alone: bool) -> Result<Exit> {
    let jobs = if alone { Jobs::new(1)? } else { args.jobs.get() };
    let (mut entries, mut out, mut exit) = (entries.peekable(), Stdout::new(), Exit::Done);
    let ending = map_in_order(
        jobs,
        |size| {
            let mut batch = Vec::with_capacity(size);
            batch.extend(std::iter::from_fn(|| entries.next_if(Result::is_ok)?.ok()).take(size));
            if batch.is_empty() { entries.next().transpose().map(|_| None) } else { Ok(Some(batch)) }
        },
        |batch| solve_batch(args, &batch, alone),
        |solved| {
            let (text, worst) = solved?;
            exit = exit.max(worst);
            out.write(text).map(ControlFlow::Continue)
        },
    );
    out.finish().and(ending).map(|()| exit)
}

fn solve_batch(args: &Args, batch: &[Entry], alone: bool) -> Result<(Vec<u8>, Exit)> {
    let mut human = HumanSolver::new(args.strategies.unwrap_or(Strategies::ALL)).with_fallback(args.fallback);
    let (mut backtracker, mut links) = (Backtracker::default(), DancingLinks::default());
    let (mut text, mut exit) = (Vec::with_capacity(batch.len() * 256), Exit::Done);
    for entry in batch {
        let analysis = entry.grid().map(|puzzle| match args.solver {
            Method::Human => human.analyse(&puzzle, args.steps),
            Method::Backtrack => Analysis::unexplained(backtracker.solve(&puzzle)),
            Method::Dlx => Analysis::unexplained(links.solve(&puzzle)),
        });
        let (status, code) = match analysis.as_ref().map(|analysis| &analysis.outcome) {
            Err(_) => ("invalid", Exit::NoSolution),
            Ok(Outcome::Solved(_)) => ("solved", Exit::Done),
            Ok(Outcome::Stuck(_)) => ("stuck", Exit::Undecided),
            Ok(Outcome::Unsolvable) => ("unsolvable", Exit::NoSolution),
            Ok(Outcome::Multiple) => ("multiple", Exit::SeveralSolutions),
            Ok(Outcome::Failed) => {
                let line = entry.line();
                return Err(Error::failed(format!(
                    "strategies and search disagree on the puzzle in line {line}: a bug"
                )));
            }
        };
        exit = exit.max(code);
        let answer = Answer { args, entry, status, analysis: &analysis };
        if args.json {
            answer.write_json(&mut text).map_err(Error::failed)?;
        } else {
            answer.write_text(alone, &mut text);
        }
    }
    Ok((text, exit))
}

/// The result for one puzzle.
struct Answer<'a> {
    args: &'a Args,
    entry: &'a Entry,
    status: &'static str,
    analysis: &'a Result<Analysis, GridError>,
}

impl Answer<'_> {
    /// The usual members are written directly, since a serialiser would take longer than the search.
    fn write_json(&self, out: &mut Vec<u8>) -> serde_json::Result<()> {
        out.extend_from_slice(b"{\"puzzle\":\"");
        self.entry.write_line(out);
        out.extend_from_slice(b"\",\"status\":\"");
        out.extend_from_slice(self.status.as_bytes());
        out.push(b'"');
        match self.analysis {
            Err(clash) => write_member("reason", &format!("{clash}{}", self.on_tall_boxes()), out)?,
            Ok(Analysis { outcome: Outcome::Stuck(reached), .. }) => write_member("reached", reached, out)?,
            Ok(analysis @ Analysis { outcome: Outcome::Solved(solution), rating, effort, .. }) => {
                out.extend_from_slice(b",\"solution\":\"");
                solution.write_line(out);
                out.push(b'"');
                if self.args.solver == Method::Human {
                    write_member("score", &rating.map(|rating| rating.score()), out)?;
                    write_member("hardest", &rating.and_then(|rating| rating.hardest()), out)?;
                    write_member("effort", effort, out)?;
                }
                if analysis.used_fallback() {
                    write_member("fallback", &true, out)?;
                }
            }
            Ok(_) => {}
        }
        if self.args.steps {
            let path = self.analysis.as_ref().ok().and_then(|analysis| analysis.path.as_ref());
            write_member("steps", &path.map_or(&[][..], |path| path.steps()), out)?;
        }
        out.extend_from_slice(b"}\n");
        Ok(())
    }

    fn write_text(&self, alone: bool, out: &mut Vec<u8>) {
        let analysis = self.analysis.as_ref().ok();
        let path = analysis.and_then(|analysis| analysis.path.as_ref()).filter(|_| self.args.steps);
        let end = analysis.and_then(|analysis| match analysis.outcome {
            Outcome::Solved(end) | Outcome::Stuck(end) => Some(end),
            _ => None,
        });
        if let Some(path) = path {
            out.extend_from_slice(path.to_string().as_bytes());
        }
        if path.is_none() || analysis.is_some_and(Analysis::used_fallback) {
            match end {
                Some(end) if alone || self.args.steps => out.extend_from_slice(end.framed().as_bytes()),
                Some(end) => end.write_line(out),
                None if alone => {}
                None => self.entry.write_line(out),
            }
            if out.last().is_some_and(|&last| last != b'\n') {
                out.push(b' ');
            }
            out.extend_from_slice(self.status.as_bytes());
            out.extend_from_slice(self.detail().as_bytes());
            out.push(b'\n');
        }
        if self.args.steps && !alone {
            out.push(b'\n');
        }
    }

    /// A 6×6 puzzle in one line does not show its boxes, which many books draw the other way.
    fn on_tall_boxes(&self) -> String {
        let turned = self.entry.transposed().grid().ok().filter(|turned| turned.shape() == Shape::Six);
        match turned.filter(|turned| matches!(Backtracker::default().solve(turned), Outcome::Solved(_))) {
            Some(turned) => format!("; if its boxes are 3 rows high, swap rows and columns: {turned}"),
            None => String::new(),
        }
    }

    /// What follows the status in text.
    fn detail(&self) -> String {
        let analysis = match self.analysis {
            Ok(analysis) => analysis,
            Err(clash) => return format!(": {clash}{}", self.on_tall_boxes()),
        };
        let rated =
            analysis.rating.and_then(|rating| Some((rating.score(), rating.hardest()?, analysis.effort?)));
        match (analysis.outcome, rated) {
            (Outcome::Solved(_), Some((score, hardest, effort))) => {
                format!(": score {score}, {hardest}, effort {effort} s")
            }
            _ if analysis.used_fallback() => ": by search, after the strategies got stuck".to_owned(),
            (Outcome::Stuck(_), _) => {
                ": no allowed strategy applies; --fallback finishes by search".to_owned()
            }
            (Outcome::Unsolvable, _) => {
                format!(": the givens do not clash, but no solution fits them{}", self.on_tall_boxes())
            }
            (Outcome::Multiple, _) => ": there is more than one solution".to_owned(),
            _ => String::new(),
        }
    }
}

fn write_member(key: &str, value: &impl serde::Serialize, out: &mut Vec<u8>) -> serde_json::Result<()> {
    out.extend([",\"", key, "\":"].into_iter().flat_map(str::bytes));
    serde_json::to_writer(out, value)
}
