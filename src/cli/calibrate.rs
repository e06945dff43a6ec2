//! `packgen calibrate`.

use std::path::PathBuf;

use super::report::open_packs;
use super::{Exit, JobsArg, emit, note, progress};
use crate::analysis::calibration;
use crate::base::error::{Error, Result};
use crate::build::OutputKind;
use crate::model::{Calibration, Plays};
use crate::pack::Pack;

const MODEL: OutputKind =
    OutputKind::new("model", |file| file.starts_with("# Fitted to ") && file.contains("[terms]"))
        .with_ending("toml");

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The packs that were played, or their folder, all of one family
    #[arg(required = true, value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// A row per play, with the columns id and seconds, and if known solved and player
    #[arg(long, value_name = "FILE.csv")]
    plays: PathBuf,
    /// The model to write
    #[arg(long, value_name = "MODEL.toml")]
    out: PathBuf,
    /// Print the counts and the agreement as one JSON object
    #[arg(long)]
    json: bool,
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
    let packs = open_packs(&args.packs)?;
    let guard = super::guard(args.force).inputs(packs.iter().map(Pack::path)).input(&args.plays);
    let file = guard.create(&args.out, MODEL)?;
    let plays = Plays::read(&args.plays)?;
    let bar = progress::bar(packs.iter().map(Pack::count).sum(), args.quiet);
    let fitted = Calibration::new(&packs, &plays, args.jobs.get(), &|more| bar.inc(more))?;
    drop(bar);
    file.save(calibration::model_file(&fitted))?;
    if args.json {
        emit(serde_json::to_string(&fitted).map_err(Error::failed)? + "\n")?;
        calibration::judgement(&fitted).iter().for_each(note);
    } else {
        emit(calibration::summary(&fitted))?;
    }
    if !args.quiet {
        note(format_args!("wrote {}", args.out.display()));
    }
    Ok(Exit::Done)
}
