//! `packgen print`.

use std::path::PathBuf;

use super::{Exit, note, stage_document};
use crate::base::error::Result;
use crate::family::drawing::Language;
use crate::pack::Pack;
use crate::pack::Selection;
use crate::print::{PerPage, SheetOptions, Worksheets};
use crate::store::output;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The pack that holds the levels
    pack: PathBuf,
    /// The levels to print, such as 1-20 or 3,7,10-12 [default: all]
    #[arg(long, value_name = "FIRST-LAST")]
    levels: Option<Selection>,
    /// The PDF to write
    #[arg(long, value_name = "FILE.pdf")]
    out: PathBuf,
    /// Puzzles on each page
    #[arg(long, value_name = "N", value_enum, default_value_t)]
    per_page: PerPage,
    /// The language of the instruction; de writes · and :, en writes × and ÷
    #[arg(long, value_enum, default_value_t)]
    language: Language,
    /// The heading of every page [default: the profile's display name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Leave out the answer key
    #[arg(long)]
    no_answers: bool,
    /// Print only warnings
    #[arg(long, short)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let file = stage_document(&args.out, "pdf")?;
    let pack = Pack::open(&args.pack)?;
    let levels = args.levels.map_or_else(|| Selection::all(&pack), Ok)?.read(&pack)?;
    let Args { per_page, language, title, .. } = args;
    let options = SheetOptions { per_page, language, title, answer_key: !args.no_answers };
    let sheets = Worksheets::new(&levels, &options).map_err(|error| error.at(args.pack.display()))?;
    output::commit(vec![file.fill(&sheets.pdf)?])?;
    sheets.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    if !args.quiet {
        let answers =
            page_range(sheets.puzzle_pages, sheets.answer_pages).map(|pages| format!(", answers on {pages}"));
        let puzzles = page_range(0, sheets.puzzle_pages).unwrap_or_default();
        note(format_args!("{}: puzzles on {puzzles}{}", args.out.display(), answers.unwrap_or_default()));
    }
    Ok(Exit::Done)
}

/// What to type into a print dialogue for `count` pages behind `before` others.
fn page_range(before: usize, count: usize) -> Option<String> {
    match count {
        0 => None,
        1 => Some(format!("page {}", before + 1)),
        _ => Some(format!("pages {}-{}", before + 1, before + count)),
    }
}
