//! `packgen report`.

use std::path::PathBuf;

use super::{Exit, JobsArg, emit, note, progress};
use crate::analysis::{Evidence, Report};
use crate::base::error::Result;
use crate::build::OutputKind;
use crate::build::release::Release;
use crate::model::{Model, Plays};
use crate::pack::Pack;

pub(super) const PAGE: OutputKind = OutputKind::new("page", |file| {
    file.starts_with("<!DOCTYPE html>") && file.contains("<footer>Made with packgen ")
})
.with_ending("html");

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The packs to compare, of any families, or the folder of a release
    #[arg(required = true, value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// A game's plays, as for `calibrate`: draws real times, and lists the levels to retire
    #[arg(long, value_name = "FILE.csv")]
    plays: Option<PathBuf>,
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
    let guard =
        super::guard(args.force).inputs(packs.iter().map(Pack::path)).inputs(&args.plays).inputs(&args.model);
    let file = guard.create(&args.out, PAGE)?;
    let models: Vec<_> = args.model.iter().map(|path| Model::read(path)).collect::<Result<_>>()?;
    let plays = args.plays.as_deref().map(Plays::read).transpose()?;
    let evidence = Evidence { plays: plays.as_ref(), models: &models };
    let bar = progress::bar(packs.iter().map(Pack::count).sum(), args.quiet);
    let report = Report::new(&packs, evidence, args.jobs.get(), &|more| bar.inc(more))?;
    drop(bar);
    file.save(report.html())?;
    if !args.quiet {
        emit(report.findings().map(|finding| finding + "\n").collect::<String>())?;
        note(format_args!("wrote {}", args.out.display()));
    }
    Ok(Exit::Done)
}

/// A folder stands for the packs of the release in it.
pub(super) fn open_packs(paths: &[PathBuf]) -> Result<Vec<Pack>> {
    let mut packs = Vec::new();
    for path in paths {
        if path.is_dir() {
            packs.extend(Release::open(path)?.packs.into_iter().map(|shipped| shipped.pack));
        } else {
            packs.push(Pack::open(path)?);
        }
    }
    Ok(packs)
}
