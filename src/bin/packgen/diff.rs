//! `packgen diff`.

use std::path::PathBuf;

use packgen::analysis::DiffSummary;
use packgen::build::{PackDiff, Release, ReleaseDiff};
use packgen::{Error, Pack, Result};

use crate::terminal::{Exit, emit, json_line};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The earlier pack, or the folder of the earlier release
    old: PathBuf,
    /// The later pack, or the folder of the later release
    new: PathBuf,
    /// Print the counts, the difficulties and every change as one line of JSON
    #[arg(long)]
    json: bool,
    /// Print Markdown, for a pull request's comment or a job's summary
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let in_words =
        |summary: DiffSummary| if args.markdown { summary.to_markdown() } else { summary.to_text() };
    let text = if args.old.is_dir() || args.new.is_dir() {
        if args.old.is_file() || args.new.is_file() {
            return Err(Error::input("compare two packs, or two folders of releases, but not one of each"));
        }
        let diff = ReleaseDiff::between(&Release::open(&args.old)?, &Release::open(&args.new)?)?;
        if args.json { json_line(&diff)? } else { in_words(DiffSummary::of_release(&diff)) }
    } else {
        let diff = PackDiff::between(&Pack::open(&args.old)?, &Pack::open(&args.new)?)?;
        let name = args.new.to_string_lossy();
        if args.json { json_line(&diff)? } else { in_words(DiffSummary::of_pack(&name, &diff)) }
    };
    emit(text)?;
    Ok(Exit::Done)
}
