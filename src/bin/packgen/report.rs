//! `packgen report`.

use std::path::PathBuf;

use packgen::analysis::{Report, Reporter, describe_columns, open_packs};
use packgen::build::Guard;
use packgen::model::Model;
use packgen::{Pack, Result};

use crate::calibrate::PlaysArgs;
use crate::options::JobsArg;
use crate::terminal::{Exit, bar, emit, note};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The packs to compare, of any families, or the folder of a release
    #[arg(required = true, value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// A game's plays, as for `calibrate`: draws real times, and lists the levels to retire
    #[arg(long, value_name = "FILE.csv")]
    plays: Option<PathBuf>,
    #[command(flatten)]
    reading: PlaysArgs,
    /// Go by the seconds that this model predicts; one for each family
    #[arg(long, value_name = "MODEL.toml")]
    model: Vec<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
    /// Replace a file that is no earlier output of this kind
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print neither progress nor the findings
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let packs = open_packs(&args.packs)?;
    let guard = Guard::new().force(args.force).standard_input();
    let guard = guard.inputs(packs.iter().map(Pack::path)).inputs(&args.plays).inputs(&args.model);
    let file = guard.create(&args.out, Report::HTML_FILE)?;
    let models: Vec<Model> = args.model.iter().map(Model::read).collect::<Result<_>>()?;
    let plays = args.plays.map(|path| args.reading.read(&path)).transpose()?;

    let mut reporter = Reporter::new(&packs).jobs(args.jobs.get());
    for model in &models {
        reporter = reporter.model(model);
    }
    if let Some(plays) = &plays {
        reporter = reporter.plays(plays);
        if !args.quiet {
            note(describe_columns(plays.summary()).trim_end());
        }
    }
    let bar = bar(packs.iter().map(Pack::count).sum(), args.quiet);
    let report = reporter.progress(&|more| bar.inc(more)).run()?;
    drop(bar);

    file.save(report.to_html())?;
    if !args.quiet {
        emit(report.to_text())?;
        note(format_args!("wrote {}", args.out.display()));
    }
    Ok(Exit::Done)
}
