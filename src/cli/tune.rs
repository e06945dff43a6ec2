//! `packgen tune`.

use std::path::PathBuf;

use super::report::PAGE;
use super::{Exit, JobsArg, emit, progress};
use crate::analysis::{Experiment, Variation};
use crate::base::error::{Error, Result};
use crate::build::{OutputFile, OutputKind};
use crate::pack::level::seed::DEFAULT_SEED;
use crate::pack::profile::Draft;

const TABLE: OutputKind = OutputKind::new("tuning table", |file| {
    file.first_line().contains(",error,levels,candidates,success_rate,")
})
.with_ending("csv");

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A built-in profile (see `packgen profiles`) or a TOML file
    #[arg(long, value_name = "NAME|FILE")]
    profile: PathBuf,
    /// A key of the profile's params and the values to try; several give every combination
    #[arg(long, value_name = "KEY=V1,V2,...", required = true, value_parser = with_text)]
    vary: Vec<(String, Variation)>,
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
    /// Replace a file that is no earlier output of this kind
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    jobs: JobsArg,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let Args { profile, vary, set: overrides, seed, count, .. } = args;
    let (typed, variations): (Vec<String>, _) = vary.into_iter().unzip();
    let experiment = Experiment { profile, overrides, variations, seed, count };
    let levels = experiment.size()? as u64 * count;
    let guard = super::guard(args.force).inputs(input_files(&experiment, &typed)?);
    let mut csv = args.csv.map(|path| guard.create(path, TABLE)).transpose()?;
    let mut page = args.out.map(|path| guard.create(path, PAGE)).transpose()?;
    if csv.as_ref().zip(page.as_ref()).is_some_and(|(csv, page)| csv.is_same_file(page)) {
        return Err(Error::input("--csv and --out name the same file"));
    }

    let bar = progress::bar(levels, args.quiet);
    let tuning = experiment.run(args.jobs.get(), &|more| bar.inc(more))?;
    drop(bar);
    if let Some(file) = &mut csv {
        file.append(tuning.csv()?)?;
    }
    if let Some(file) = &mut page {
        file.append(tuning.html())?;
    }
    OutputFile::commit_all(csv.into_iter().chain(page))?;
    emit(tuning.text()).map(|()| Exit::Done)
}

/// The profile's file, and every file that one of the settings names.
fn input_files(experiment: &Experiment, variations: &[String]) -> Result<Vec<PathBuf>> {
    let mut draft = Draft::load(&experiment.profile, "".as_ref())?;
    for argument in &experiment.overrides {
        draft.set_argument("--set", argument)?;
    }
    let mut files = draft.files();
    for (_, values) in variations.iter().filter_map(|variation| variation.split_once('=')) {
        files.extend(values.split(',').map(|value| value.trim().trim_matches(['"', '\'']).into()));
    }
    Ok(files)
}

fn with_text(text: &str) -> Result<(String, Variation), <Variation as std::str::FromStr>::Err> {
    Ok((text.to_owned(), text.parse()?))
}
