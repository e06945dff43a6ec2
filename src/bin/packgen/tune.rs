//! `packgen tune`.

use std::path::PathBuf;

use packgen::analysis::{Tuner, Tuning, Variation};
use packgen::build::{Guard, OutputFile};
use packgen::{Error, Result};

use crate::options::JobsArg;
use crate::terminal::{Exit, bar, emit};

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
    #[arg(long, value_name = "N", default_value_t = Tuner::DEFAULT_COUNT)]
    count: u64,
    /// Any text; all settings share it [default: as when generating a pack]
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    seed: Option<String>,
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
    let mut tuner = Tuner::new(args.profile).count(args.count).jobs(args.jobs.get());
    for key_and_value in args.set {
        tuner = tuner.set(key_and_value);
    }
    for variation in args.vary {
        tuner = tuner.vary(variation);
    }
    if let Some(seed) = args.seed {
        tuner = tuner.seed(seed);
    }
    let guard = Guard::new().force(args.force).standard_input().inputs(tuner.files()?);
    let mut csv = args.csv.map(|path| guard.create(path, Tuning::CSV_FILE)).transpose()?;
    let mut page = args.out.map(|path| guard.create(path, Tuning::HTML_FILE)).transpose()?;
    if csv.as_ref().zip(page.as_ref()).is_some_and(|(csv, page)| csv.is_same_file(page)) {
        return Err(Error::input("--csv and --out name the same file"));
    }

    let bar = bar(tuner.total_levels()?, args.quiet);
    let tuning = tuner.progress(&|more| bar.inc(more)).run()?;
    drop(bar);

    if let Some(file) = &mut csv {
        file.append(tuning.to_csv())?;
    }
    if let Some(file) = &mut page {
        file.append(tuning.to_html())?;
    }
    OutputFile::commit_all([csv, page].into_iter().flatten())?;
    emit(tuning.to_text())?;
    Ok(Exit::Done)
}
