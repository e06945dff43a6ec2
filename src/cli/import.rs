//! `packgen import`.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;

use super::{Exit, JobsArg, emit, note, progress, warn_of_device};
use crate::base::error::{Error, Result};
use crate::build::OutputKind;
use crate::build::import::{Import, Rejects};
use crate::build::store::{Manifest, output};
use crate::families;

const REJECTS: OutputKind =
    OutputKind::new("list of rejects", |file| file.first_line() == "file,line,reason,detail")
        .with_ending("csv");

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
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(families::all().map(|kind| kind.name)))]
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
    let guard = super::guard(args.force).inputs(&args.files);
    warn_of_device(&args.out);
    let mut rejects =
        Rejects::new(args.rejects.as_ref().map(|path| guard.create(path, REJECTS)).transpose()?)?;
    let name = args.out.file_name().unwrap_or_default().to_string_lossy();
    let bar = progress::counter(args.quiet);
    let import = Import {
        kind: families::named(&args.family)?,
        display_name: args.title.as_deref().unwrap_or(name.trim_end_matches(crate::pack::EXTENSION)),
        out: &args.out,
        guard: &guard,
        jobs: args.jobs.get(),
        progress: &|more| bar.inc(more),
    };
    let (pack, list) = (import.run(&args.files, &mut rejects)?, rejects.seal()?);
    drop(bar);
    let listed =
        args.rejects.as_ref().map(|path| format!("; {} lists them", path.display())).unwrap_or_default();
    let Some(mut pack) = pack else {
        output::commit(list.into_iter().collect())?;
        return Err(Error::input(format!("every level was rejected, so there is no pack{listed}")));
    };
    pack.linked.extend(list);
    let manifest = pack.commit()?;
    if !args.quiet {
        note(format_args!("{}\n    file  {}", summary(&manifest, &listed), args.out.display()));
    }
    if args.json {
        emit(manifest.to_json()?)?;
    }
    Ok(Exit::Done)
}

fn summary(Manifest { total, family, segments, .. }: &Manifest, listed: &str) -> String {
    let reasons: Vec<_> =
        total.ranked_rejections().iter().map(|(reason, count)| format!("{count} {reason}")).collect();
    let rejected = if reasons.is_empty() { "none".to_owned() } else { reasons.join(", ") + listed };
    let scores = || segments.iter().map(|report| report.stats.scores);
    let (low, high) = (scores().map(|scores| scores.min).min(), scores().map(|scores| scores.max).max());
    format!(
        "imported  {} of {} {family} levels\nrejected  {rejected}\n   score  {} to {}",
        total.count,
        total.candidates,
        low.unwrap_or_default(),
        high.unwrap_or_default()
    )
}
