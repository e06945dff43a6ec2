//! `packgen import`.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;

use packgen::Result;
use packgen::build::{Guard, Import, Manifest};

use crate::options::JobsArg;
use crate::summary::warn_of_device;
use crate::terminal::{Exit, counter, emit, note};

const EXAMPLES: &str = "\
Examples:
  packgen import old.sdm --family sudoku --out old.jsonl.zst
  packgen import levels/*.json --family crossword --out old.jsonl.zst --rejects rejects.csv";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The files of levels, in order; - reads standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// What kind of levels they hold
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Import::families()))]
    family: String,
    /// The pack to write
    #[arg(long, value_name = "PACK")]
    out: PathBuf,
    /// Leave out the levels that are rejected, and list them here [default: one fails the import]
    #[arg(long, value_name = "FILE.csv")]
    rejects: Option<PathBuf>,
    /// The display name for players and worksheets [default: the pack's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    jobs: JobsArg,
    /// Replace a different pack, or a file that is no earlier list of rejects
    #[arg(long)]
    force: bool,
    /// Print neither progress nor the summary
    #[arg(long, short)]
    quiet: bool,
    /// Print the manifest to standard output
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    warn_of_device(&args.out);
    let bar = counter(args.quiet);
    let progress = |more| bar.inc(more);
    let mut import = Import::new(&args.family, &args.files)
        .guard(Guard::new().force(args.force).standard_input())
        .jobs(args.jobs.get())
        .progress(&progress);
    if let Some(title) = &args.title {
        import = import.title(title);
    }
    if let Some(path) = &args.rejects {
        import = import.list_rejects(path);
    }
    let manifest = import.write(&args.out)?;
    drop(bar);
    let listed = args.rejects.map(|path| format!("; {} lists them", path.display())).unwrap_or_default();
    if !args.quiet {
        note(format_args!("{}\n    file  {}", summary(&manifest, &listed), args.out.display()));
    }
    if args.json {
        emit(manifest.to_json()?)?;
    }
    Ok(Exit::Done)
}

fn summary(manifest: &Manifest, listed: &str) -> String {
    let total = manifest.counts();
    let family = manifest.family();
    let reasons: Vec<_> =
        total.ranked_rejections().iter().map(|(reason, count)| format!("{count} {reason}")).collect();
    let rejected = if reasons.is_empty() { "none".to_owned() } else { reasons.join(", ") + listed };
    let scores = || manifest.segments().iter().map(|report| report.stats().scores);
    let low = scores().map(|scores| scores.min).min();
    let high = scores().map(|scores| scores.max).max();
    format!(
        "imported  {} of {} {family} levels\nrejected  {rejected}\n   score  {} to {}",
        total.count,
        total.candidates,
        low.unwrap_or_default(),
        high.unwrap_or_default()
    )
}
