//! `packgen mahjong`: layouts, and the solver on given or shuffled deals.

use std::fmt::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::value_parser;
use serde::Serialize;
use serde_json::json;

use super::{Exit, JobsArg, Stdout, emit, note};
use crate::base::error::{Error, Result};
use crate::base::parallel::map_in_order;
use crate::base::text::{Lines, MAX_LINE_BYTES};
use crate::families::mahjong::Verdict;
use crate::families::mahjong::batch::{Counts, DEFAULT_BUDGET, Decision, LineSolver, Survey};
use crate::families::mahjong::formats::{FIRST_LINE, NamedLayout, Source, built_in_names};
use crate::pack::level::seed::DEFAULT_SEED;

const MAX_SURVEY_DEALS: u64 = 1_000_000_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Check a layout and print it in a form to edit, or list the built-in ones
    Layout(LayoutArgs),
    /// Decide whether deals can be won, and how
    Solve(SolveArgs),
    /// Count how many shuffles of a layout can be won
    Survey(SurveyArgs),
}

#[derive(Debug, clap::Args)]
struct LayoutArgs {
    /// A built-in name, or a file of packgen, KMahjongg, GNOME Mahjongg, Kyodai, xmahjongg, mah or PySolFC
    #[arg(value_name = "NAME|FILE")]
    layout: Option<PathBuf>,
    /// Only this one of the file's layouts
    #[arg(long, value_name = "NAME", requires = "layout")]
    layout_name: Option<String>,
    /// Print a line of JSON for each layout
    #[arg(long)]
    json: bool,
}

#[derive(Debug, clap::Args)]
struct SolveArgs {
    /// A JSON object with `tiles` on each line, as `export --format jsonl` writes [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverArgs,
}

#[derive(Debug, clap::Args)]
struct SurveyArgs {
    /// A built-in name or a file
    #[arg(long, value_name = "NAME|FILE")]
    layout: PathBuf,
    /// One of the file's layouts
    #[arg(long, value_name = "NAME")]
    layout_name: Option<String>,
    /// How many shuffles to decide
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_SURVEY_DEALS))]
    count: u64,
    /// Any text; the same one gives the same shuffles
    #[arg(long, value_name = "TEXT", default_value = DEFAULT_SEED, allow_negative_numbers = true)]
    seed: String,
    #[command(flatten)]
    solver: SolverArgs,
}

#[derive(Debug, clap::Args)]
struct SolverArgs {
    /// The solver's steps for one deal, after which it counts as unknown
    #[arg(long, value_name = "STEPS", default_value_t = DEFAULT_BUDGET, value_parser = value_parser!(u64).range(1..))]
    budget: u64,
    /// Print JSON, one line per result
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: JobsArg,
}

pub fn run(args: Args) -> Result<Exit> {
    match args.command {
        Command::Layout(args) => layout(&args),
        Command::Solve(args) => solve(&args),
        Command::Survey(args) => survey(&args),
    }
}

fn open(name_or_file: &Path) -> Result<Source> {
    Source::open(name_or_file, || name_or_file.to_owned())
}

fn json_line(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map(|line| line + "\n").map_err(Error::failed)
}

fn layout(args: &LayoutArgs) -> Result<Exit> {
    let sources = match &args.layout {
        Some(layout) => vec![open(layout)?],
        None => built_in_names().map(|name| open(name.as_ref())).collect::<Result<_>>()?,
    };
    let drafts = match args.layout_name.as_deref() {
        Some(name) => vec![sources[0].choose(Some(name), "--layout-name")?],
        None => sources.iter().flat_map(Source::drafts).collect(),
    };
    let (mut out, mut exit) = (Stdout::new(), Exit::Done);
    let mut first_line = Some(format!("{FIRST_LINE}\n"));
    for draft in drafts {
        // One faulty layout in a collection does not hide the others.
        let named = match draft.finish() {
            Ok(named) => named,
            Err(error) => {
                note(format_args!("error: {error}"));
                exit = Exit::BadInput;
                continue;
            }
        };
        let (tiles, layers, free) = (named.layout.positions().len(), named.layers(), named.free());
        let facts =
            format!("{tiles} tiles, {layers} layer{}, {free} free", if layers == 1 { "" } else { "s" });
        out.write(match (args.json, &args.layout) {
            (true, _) => {
                json_line(&json!({"name": named.name, "tiles": tiles, "layers": layers, "free": free}))?
            }
            (false, None) => format!("{:<12}{facts}\n", named.name),
            (false, Some(_)) => format!("{}\n# {facts}\n{named}", first_line.take().unwrap_or_default()),
        })?;
    }
    out.finish().map(|()| exit)
}

fn solve(args: &SolveArgs) -> Result<Exit> {
    let mut lines = Lines::open(args.file.as_deref())?;
    let source = lines.name().to_owned();
    let (mut out, mut exit) = (Stdout::new(), None);
    let mut unreadable = None;
    let next = |size| {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while unreadable.is_none() && batch.len() < size && bytes < MAX_LINE_BYTES {
            match lines.next_line() {
                Ok(Some((_, line))) if line.trim().is_empty() => {}
                Ok(Some((number, line))) => {
                    bytes += line.len();
                    batch.push((number, line.to_owned()));
                }
                Ok(None) => break,
                // The deals before it still get their answers.
                Err(error) => unreadable = Some(error),
            }
        }
        if batch.is_empty() { unreadable.take().map_or(Ok(None), Err) } else { Ok(Some(batch)) }
    };
    let work = |batch: Vec<(u64, String)>| {
        let mut solver = LineSolver::default();
        let answer = |(number, line): (u64, String)| {
            let decision = solver.decide(&line, args.solver.budget);
            let decision = decision.map_err(|error| error.at_line(&source, number))?;
            let text = if args.solver.json { json_line(&decision)? } else { in_words(number, &decision) };
            Ok((decision.status, text))
        };
        batch.into_iter().map(answer).collect::<Vec<Result<_>>>()
    };
    let outcome = map_in_order(args.solver.jobs.get(), next, work, |answers| {
        for answer in answers {
            let (verdict, text) = answer?;
            out.write(text)?;
            exit = exit.max(Some(match verdict {
                Verdict::Solved => Exit::Done,
                Verdict::Unsolvable => Exit::NoSolution,
                Verdict::Unknown => Exit::Undecided,
            }));
        }
        Ok(ControlFlow::Continue(()))
    });
    outcome.and(out.finish())?;
    exit.ok_or_else(|| Error::input(format!("{source}: there is no deal to solve")))
}

fn in_words(line: u64, decision: &Decision) -> String {
    let mut text = format!("line {line}: ");
    text += match decision.status {
        Verdict::Solved => "solved:",
        Verdict::Unsolvable => "unsolvable",
        Verdict::Unknown => "unknown; a higher --budget may decide it",
    };
    for [a, b] in decision.solution.iter().flatten() {
        let _ = write!(text, " {a}-{b}");
    }
    if let Some(reason) = &decision.reason {
        let _ = write!(text, ": {reason}");
    }
    text + "\n"
}

fn survey(args: &SurveyArgs) -> Result<Exit> {
    #[derive(Serialize)]
    struct Line<'a> {
        layout: &'a str,
        #[serde(flatten)]
        counts: Counts,
    }

    let named = open(&args.layout)?.choose(args.layout_name.as_deref(), "--layout-name")?.finish()?;
    let survey = Survey::new(&named, &args.seed, args.solver.budget);
    let (mut start, mut counts) = (0, Counts::default());
    let next = |size| {
        let shuffles = start..args.count.min(start + size as u64);
        start = shuffles.end;
        Ok((!shuffles.is_empty()).then_some(shuffles))
    };
    map_in_order(
        args.solver.jobs.get(),
        next,
        |shuffles| survey.decide(shuffles),
        |more| {
            counts += more;
            Ok(ControlFlow::Continue(()))
        },
    )?;
    emit(if args.solver.json {
        json_line(&Line { layout: &named.name, counts })?
    } else {
        table(&named, counts)
    })?;
    Ok(Exit::Done)
}

fn table(named: &NamedLayout, counts: Counts) -> String {
    let mut text = format!("{} shuffles of {}\n", counts.deals, named.name);
    for (label, count) in
        [("solved", counts.solved), ("unsolvable", counts.unsolvable), ("unknown", counts.unknown)]
    {
        let _ =
            writeln!(text, "  {label:<10} {count:>10} {:>7.2}%", 100.0 * count as f64 / counts.deals as f64);
    }
    text
}
