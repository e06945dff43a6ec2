//! `packgen mahjong`: layouts, and the solver on given or shuffled deals.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use clap::value_parser;
use packgen::mahjong::{DealSolver, Decision, LayoutFile, NamedLayout, Puzzle, Survey, Verdict};
use packgen::{Error, Level, Pack, Profile, Result};
use serde::Serialize;
use serde_json::json;

use crate::options::JobsArg;
use crate::terminal::{Exit, Stdout, emit, note};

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
    /// A built-in name, `generated`, a pack, a list of x, y and z, or a file of packgen, KMahjongg, GNOME Mahjongg, Kyodai, xmahjongg, mah or PySolFC
    #[arg(value_name = "NAME|FILE")]
    layout: Option<PathBuf>,
    /// Only this one of the file's layouts
    #[arg(long, value_name = "NAME", requires = "layout")]
    layout_name: Option<String>,
    /// Take the layout of this level of a pack
    #[arg(long, value_name = "NUMBER|ID|DATE", requires = "layout", conflicts_with = "layout_name")]
    level: Option<String>,
    /// For `generated`: any text; the same one gives the same layout [default: packgen]
    #[arg(long, value_name = "TEXT", requires = "layout", conflicts_with_all = ["layout_name", "level"], allow_negative_numbers = true)]
    seed: Option<String>,
    /// Print only the name and the counts of each layout, as a line of JSON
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
    #[arg(long, value_name = "TEXT", default_value = "packgen", allow_negative_numbers = true)]
    seed: String,
    #[command(flatten)]
    solver: SolverArgs,
}

#[derive(Debug, clap::Args)]
struct SolverArgs {
    /// The solver's steps for one deal, after which it counts as unknown
    #[arg(long, value_name = "STEPS", default_value_t = DealSolver::DEFAULT_BUDGET, value_parser = value_parser!(u64).range(1..))]
    budget: u64,
    /// Print JSON, one line per result
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: JobsArg,
}

impl SolverArgs {
    fn solver(&self) -> DealSolver {
        DealSolver::new().budget(self.budget).jobs(self.jobs.get())
    }
}

pub fn run(args: Args) -> Result<Exit> {
    match args.command {
        Command::Layout(args) => layout(&args),
        Command::Solve(args) => solve(&args),
        Command::Survey(args) => survey(&args),
    }
}

fn json_line(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map(|line| line + "\n").map_err(Error::failed)
}

/// The layouts that the arguments name, or what is wrong with each.
fn layouts(args: &LayoutArgs) -> Result<Vec<Result<NamedLayout>>> {
    let of_level = |level: Level| Ok(vec![level.puzzle::<Puzzle>()?.named_layout()]);
    let Some(source) = &args.layout else {
        return Ok(LayoutFile::built_in_names().map(|name| LayoutFile::open(name)?.layout(None)).collect());
    };
    if let Some(level) = &args.level {
        of_level(Pack::open(source).map_err(|error| error.context("--level is for a pack"))?.level(level)?)
    } else if source == Path::new("generated") && args.layout_name.is_none() {
        of_level(Profile::load("mahjong_generated")?.level(args.seed.as_deref().unwrap_or("packgen"))?)
    } else if args.seed.is_some() {
        Err(Error::input("--seed is for the layout `generated`"))
    } else if source.to_string_lossy().ends_with(".jsonl.zst") {
        Err(Error::input(format!(
            "{}: this is a pack, so name one of its levels with --level",
            source.display()
        )))
    } else if let Some(name) = &args.layout_name {
        Ok(vec![LayoutFile::open(source)?.layout(Some(name))])
    } else {
        Ok(LayoutFile::open(source)?.layouts().collect())
    }
}

fn layout(args: &LayoutArgs) -> Result<Exit> {
    let layouts = layouts(args)?;
    let mut out = Stdout::new();
    let mut exit = Exit::Done;
    let mut first_line = format!("{}\n", LayoutFile::FIRST_LINE);
    for named in layouts {
        // One faulty layout in a collection does not hide the others.
        let named = match named {
            Ok(named) => named,
            Err(error) => {
                note(format_args!("error: {error}"));
                exit = Exit::BadInput;
                continue;
            }
        };
        let tiles = named.layout.positions().len();
        let layers = named.layers();
        let free = named.free_tiles();
        let facts =
            format!("{tiles} tiles, {layers} layer{}, {free} free", if layers == 1 { "" } else { "s" });
        if args.json {
            out.write(json_line(
                &json!({"name": named.name, "tiles": tiles, "layers": layers, "free": free}),
            )?)?;
        } else if args.layout.is_some() {
            out.write(format!("{first_line}\n# {facts}\n{named}"))?;
            first_line.clear();
        } else {
            out.write(format!("{:<12}{facts}\n", named.name))?;
        }
    }
    out.finish()?;
    Ok(exit)
}

fn solve(args: &SolveArgs) -> Result<Exit> {
    let mut out = Stdout::new();
    let mut exit = Exit::Done;
    let file = args.file.as_deref().unwrap_or(Path::new("-"));
    let outcome = args.solver.solver().solve_file(file, |line, decision| {
        exit = exit.max(match decision.status {
            Verdict::Solved => Exit::Done,
            Verdict::Unsolvable => Exit::NoSolution,
            Verdict::Unknown => Exit::Undecided,
        });
        out.write(if args.solver.json { json_line(&decision)? } else { in_words(line, &decision) })
    });
    outcome.and(out.finish())?;
    Ok(exit)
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
        counts: Survey,
    }

    let named = LayoutFile::open(&args.layout)?.layout(args.layout_name.as_deref())?;
    let counts = args.solver.solver().survey(&named.layout, &args.seed, args.count)?;
    emit(if args.solver.json {
        json_line(&Line { layout: &named.name, counts })?
    } else {
        table(&named.name, counts)
    })?;
    Ok(Exit::Done)
}

fn table(layout: &str, counts: Survey) -> String {
    let mut text = format!("{} shuffles of {layout}\n", counts.deals);
    for (label, count) in
        [("solved", counts.solved), ("unsolvable", counts.unsolvable), ("unknown", counts.unknown)]
    {
        let _ =
            writeln!(text, "  {label:<10} {count:>10} {:>7.2}%", 100.0 * count as f64 / counts.deals as f64);
    }
    text
}
