//! `packgen report`.

use std::path::PathBuf;

use super::{Exit, JobsArg, emit, note, progress, stage_document};
use crate::base::error::Result;
use crate::pack::Pack;
use crate::report::Report;
use crate::store::output;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The packs to compare, of any families
    #[arg(required = true, value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print neither progress nor the findings
    #[arg(long, short)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let file = stage_document(&args.out, "html")?;
    let packs = open_packs(&args.packs)?;
    let bar = progress::bar(packs.iter().map(Pack::count).sum(), args.quiet);
    let report = Report::new(&packs, args.jobs.get(), &|more| bar.inc(more))?;
    drop(bar);
    output::commit(vec![file.fill(report.html())?])?;
    if !args.quiet {
        emit(report.findings().map(|finding| finding + "\n").collect::<String>())?;
        note(format_args!("wrote {}", args.out.display()));
    }
    Ok(Exit::Done)
}

pub(super) fn open_packs(paths: &[PathBuf]) -> Result<Vec<Pack>> {
    paths.iter().map(Pack::open).collect()
}
