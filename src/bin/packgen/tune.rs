//! `packgen tune`.

use std::path::{Path, PathBuf};

use packgen::analysis::{Search, SearchProgress, Searcher, Tuner, Tuning, Variation};
use packgen::build::{Guard, OutputFile, OutputKind};
use packgen::conditions::{Condition, Expectation};
use packgen::{Error, Result};

use crate::options::JobsArg;
use crate::terminal::{Exit, bar, emit, emit_verdict, note, search_bar};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The profile to start from: a built-in one (see `packgen profiles`) or a TOML file
    #[arg(long, value_name = "NAME|FILE")]
    profile: PathBuf,
    /// Search for the closest profile that meets this, such as 'median(score) = 25'; may be repeated
    #[arg(long, value_name = "CONDITION", num_args = 1..)]
    target: Vec<Expectation>,
    /// A key of the profile's params and its values. With --target, the search may take any of them;
    /// without, every combination is compared
    #[arg(long, value_name = "KEY=A..B|KEY=V1,V2,...", required_unless_present = "target")]
    vary: Vec<Variation>,
    /// Hold one key at a value
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Keep only levels that meet a condition, such as 'blanks <= 9' (see `packgen profiles --columns`)
    #[arg(long = "where", value_name = "CONDITION", num_args = 1..)]
    conditions: Vec<Condition>,
    /// Levels that confirm the result of a search [default: 2000], or that are compared for each setting
    /// [default: 500]
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// Any text; the same seed gives the same result [default: as when generating a pack]
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    seed: Option<String>,
    /// Write the profile that the search found, if it meets all targets
    #[arg(long, value_name = "FILE.toml", requires = "target")]
    save: Option<PathBuf>,
    /// Write all figures of a comparison as CSV, one row per setting
    #[arg(long, value_name = "FILE", conflicts_with = "target")]
    csv: Option<PathBuf>,
    /// Write a page with charts and sample levels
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
    if args.target.is_empty() { compare(&args) } else { search(&args) }
}

fn search(args: &Args) -> Result<Exit> {
    let mut searcher = Searcher::new(&args.profile).effects(args.out.is_some()).jobs(args.jobs.get());
    searcher = args.target.iter().cloned().fold(searcher, Searcher::target);
    searcher = args.vary.iter().cloned().fold(searcher, Searcher::vary);
    searcher = args.set.iter().fold(searcher, Searcher::set);
    searcher = args.conditions.iter().cloned().fold(searcher, Searcher::condition);
    searcher = args.seed.iter().fold(searcher, Searcher::seed);
    searcher = searcher.count(args.count.unwrap_or(Searcher::DEFAULT_COUNT));
    let [saved, mut page] =
        args.outputs(searcher.files()?, "--save", args.save.as_deref(), Search::TOML_FILE)?;

    let bar = search_bar(args.quiet);
    let show = |progress: SearchProgress| {
        bar.set_message(format!("{} settings tried", progress.settings));
        bar.set_position((100.0 * progress.share) as u64);
    };
    let search = searcher.progress(&show).run()?;
    drop(bar);

    let mut saved = saved.filter(|_| search.is_met());
    if let Some(file) = &mut saved {
        file.append(search.to_toml(file.path().parent().unwrap_or(Path::new("")))?)?;
    }
    if let Some(file) = &mut page {
        file.append(search.to_html())?;
    }
    OutputFile::commit_all([saved, page].into_iter().flatten())?;
    emit_verdict(search.to_text())?;
    if search.is_met() {
        match &args.save {
            Some(path) => note(format_args!("Saved the profile as {}.", path.display())),
            None => note("To keep this profile, add --save FILE.toml."),
        }
        return Ok(Exit::Done);
    }
    for conflict in &search.conflicts {
        note(format_args!("error: {}", conflict.message()));
    }
    note("No profile is saved. Loosen a target, or let a key go further with --vary KEY=A..B.");
    if search.ran_out_of_work {
        note("If the nearest result is close, a larger --count searches for longer.");
    }
    Ok(Exit::Failed)
}

fn compare(args: &Args) -> Result<Exit> {
    let mut tuner = Tuner::new(&args.profile).jobs(args.jobs.get());
    tuner = args.vary.iter().cloned().fold(tuner, Tuner::vary);
    tuner = args.set.iter().fold(tuner, Tuner::set);
    tuner = args.conditions.iter().cloned().fold(tuner, Tuner::condition);
    tuner = args.seed.iter().fold(tuner, Tuner::seed);
    tuner = tuner.count(args.count.unwrap_or(Tuner::DEFAULT_COUNT));
    let [mut csv, mut page] = args.outputs(tuner.files()?, "--csv", args.csv.as_deref(), Tuning::CSV_FILE)?;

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

impl Args {
    /// Starts the file that `flag` names, and the page.
    fn outputs(
        &self,
        inputs: Vec<PathBuf>,
        flag: &str,
        path: Option<&Path>,
        kind: OutputKind,
    ) -> Result<[Option<OutputFile>; 2]> {
        let guard = Guard::new().force(self.force).standard_input().inputs(inputs);
        let file = path.map(|path| guard.create(path, kind)).transpose()?;
        let page = self.out.as_ref().map(|path| guard.create(path, Tuning::HTML_FILE)).transpose()?;
        if file.as_ref().zip(page.as_ref()).is_some_and(|(file, page)| file.is_same_file(page)) {
            return Err(Error::input(format!("{flag} and --out name the same file")));
        }
        Ok([file, page])
    }
}
