//! `packgen tune`.

use std::path::PathBuf;

use super::{Exit, JobsArg, emit, progress, stage_document};
use crate::analysis::{Experiment, Variation};
use crate::base::error::{Error, Result};
use crate::build::store::output;
use crate::pack::level::seed::DEFAULT_SEED;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A built-in profile (see `packgen profiles`) or a TOML file
    #[arg(long, value_name = "NAME|FILE")]
    profile: PathBuf,
    /// A key of the profile's params and the values to try; several give every combination
    #[arg(long, value_name = "KEY=V1,V2,...", required = true)]
    vary: Vec<Variation>,
    /// Override one key for all settings
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Levels to sample for each setting
    #[arg(long, value_name = "N", default_value_t = 500)]
    count: u64,
    /// Any text; all settings share it
    #[arg(long, value_name = "TEXT", default_value = DEFAULT_SEED, allow_negative_numbers = true)]
    seed: String,
    /// Write all figures as CSV, one row per setting
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page of charts
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobsArg,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let Args { profile, vary: variations, set: overrides, seed, count, .. } = args;
    let experiment = Experiment { profile, overrides, variations, seed, count };
    let levels = experiment.size()? as u64 * count;
    let stage = |path: Option<PathBuf>, form| path.map(|path| stage_document(&path, form)).transpose();
    let (csv, page) = (stage(args.csv, "csv")?, stage(args.out, "html")?);
    if csv.as_ref().zip(page.as_ref()).is_some_and(|(csv, page)| csv.target() == page.target()) {
        return Err(Error::input("--csv and --out name the same file"));
    }

    let bar = progress::bar(levels, args.quiet);
    let tuning = experiment.run(args.jobs.get(), &|more| bar.inc(more))?;
    drop(bar);
    let csv = csv.map(|file| file.fill(tuning.csv()?));
    let page = page.map(|file| file.fill(tuning.html()));
    output::commit(csv.into_iter().chain(page).collect::<Result<_>>()?)?;
    emit(tuning.text()).map(|()| Exit::Done)
}
