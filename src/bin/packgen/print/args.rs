//! The arguments of `packgen print`.

use std::path::PathBuf;

use packgen::Support;
use packgen::print::{Chapters, ClassSet, Layout, Length, Paper, PaperColor, Selection};
use packgen::{Error, Language, Result};

use crate::options::JobsArg;

const WORDS: &str = "Words and type";
const CLASS: &str = "For a class";
const BOOK: &str = "For a book";

#[derive(Debug, clap::Args)]
#[command(group(clap::ArgGroup::new("class_set").args(["equal", "days"]).multiple(true)))]
pub struct Args {
    /// The packs that hold the levels, or the folders of releases
    #[arg(id = "pack", value_name = "PACK|DIR", required_unless_present = "profile")]
    pub(super) packs: Vec<PathBuf>,
    /// The levels to print of each pack, such as 1-20 or 3,7,10-12 [default: all]
    #[arg(long, value_name = "FIRST-LAST")]
    pub(super) levels: Option<Selection>,
    /// The PDF to write
    #[arg(long, value_name = "FILE.pdf")]
    pub(super) out: PathBuf,
    /// Sheets for a class, or the interior of a book
    #[arg(long, value_enum, default_value_t)]
    pub(super) style: Style,
    /// a4, a5, letter, or a width and a height such as 6x9in or 170x240mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    pub(super) paper: Paper,
    /// The margin, such as 12mm or 0.5in [default: 15mm on A4]
    #[arg(long, value_name = "LENGTH")]
    pub(super) margin: Option<Length>,
    /// The margin on the bound side: inner in a book, left on a sheet
    #[arg(long, value_name = "LENGTH")]
    pub(super) gutter: Option<Length>,
    /// Puzzles on each page, up to 12
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = per_page())]
    pub(super) per_page: u8,
    /// Answers on each page, up to 12 [default: as many as stay easy to read]
    #[arg(long, value_name = "N", value_parser = per_page(), conflicts_with = "no_answers")]
    pub(super) answers_per_page: Option<u8>,
    /// Leave out the answer key
    #[arg(long)]
    pub(super) no_answers: bool,
    /// Set all words and answers in at least 16 pt
    #[arg(long)]
    pub(super) large_print: bool,
    /// Leave out the examples, and a book's table of killer sums
    #[arg(long)]
    pub(super) no_examples: bool,
    /// Print only warnings, and a seed that was drawn
    #[arg(long, short)]
    pub(super) quiet: bool,
    /// Replace a file that is no earlier output of this kind
    #[arg(long)]
    pub(super) force: bool,
    #[command(flatten)]
    pub(super) jobs: JobsArg,

    /// The language of the pages, which also picks the signs, or a catalogue of your own
    #[arg(long, value_name = "de|en|fr|es|FILE", value_parser = crate::options::language, default_value_t, help_heading = WORDS)]
    pub(super) language: Language,
    /// The heading of every sheet, or the title of a book [default: from the profile]
    #[arg(long, value_name = "TEXT", help_heading = WORDS)]
    pub(super) title: Option<String>,
    /// The task sentence
    #[arg(long, value_name = "TEXT", help_heading = WORDS)]
    pub(super) instruction: Option<String>,
    /// Replace a fixed word, heading or grade, as in Rätsel=Zadanie
    #[arg(long, value_name = "OLD=NEW", help_heading = WORDS)]
    pub(super) word: Vec<String>,
    /// A file with one such replacement on each line
    #[arg(long, value_name = "FILE", help_heading = WORDS)]
    pub(super) words: Option<PathBuf>,
    /// A TrueType or OpenType font [default: Noto Sans]
    #[arg(long, value_name = "FILE", help_heading = WORDS)]
    pub(super) font: Option<PathBuf>,
    /// The bold style of that font [default: the font, thickened]
    #[arg(long, value_name = "FILE", requires = "font", help_heading = WORDS)]
    pub(super) bold_font: Option<PathBuf>,

    /// How much a sheet helps; several, such as easy,normal,hard, share one answer key
    #[arg(long, value_enum, value_delimiter = ',', default_value = "normal", help_heading = CLASS)]
    pub(super) support: Vec<SupportArg>,
    /// Whether a sheet has squared space to calculate in [default: if a number is above 10,000]
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true, help_heading = CLASS)]
    pub(super) squares: Option<bool>,
    /// Choose N levels of equal difficulty
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000), help_heading = CLASS)]
    pub(super) equal: Option<u16>,
    /// Choose such a set for each of N days, each harder than the one before; without --equal, one level a day
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=ClassSet::MAX_DAYS as i64), help_heading = CLASS)]
    pub(super) days: Option<u8>,
    /// Choose them from new levels of this profile, in place of a pack
    #[arg(long, value_name = "NAME|FILE", requires = "class_set", conflicts_with_all = ["pack", "levels"], help_heading = CLASS)]
    pub(super) profile: Option<PathBuf>,
    /// Override one key of the profile's params
    #[arg(long, value_name = "KEY=VALUE", conflicts_with = "pack", help_heading = CLASS)]
    pub(super) set: Vec<String>,
    /// Take only levels that meet a condition, such as 'blanks <= 9'
    #[arg(long = "where", value_name = "CONDITION", num_args = 1.., conflicts_with = "pack", help_heading = CLASS)]
    pub(super) conditions: Vec<String>,
    /// Any text; the same seed gives the same sheets [default: a random one, which is shown]
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true, conflicts_with = "pack", help_heading = CLASS)]
    pub(super) seed: Option<String>,
    /// How many new levels to choose from [default: 200 for each sheet, or 100 with --days, and at least 2000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=ClassSet::MAX_CANDIDATES), conflicts_with = "pack", help_heading = CLASS)]
    pub(super) among: Option<u64>,
    /// Choose only levels with at least this score
    #[arg(long, value_name = "X", requires = "class_set", allow_negative_numbers = true, help_heading = CLASS)]
    pub(super) min_score: Option<f64>,
    /// Choose only levels with at most this score
    #[arg(long, value_name = "X", requires = "class_set", allow_negative_numbers = true, help_heading = CLASS)]
    pub(super) max_score: Option<f64>,

    /// The line below the title [default: the number of puzzles]
    #[arg(long, value_name = "TEXT", help_heading = BOOK)]
    pub(super) subtitle: Option<String>,
    /// The name on the title page
    #[arg(long, value_name = "TEXT", help_heading = BOOK)]
    pub(super) author: Option<String>,
    /// The text on the back of the title page, such as copyright and ISBN; repeat it for more lines
    #[arg(long, value_name = "TEXT", help_heading = BOOK)]
    pub(super) imprint: Vec<String>,
    /// What makes a chapter [default: months if the pack has dates, otherwise parts]
    #[arg(long, value_enum, help_heading = BOOK)]
    pub(super) chapters: Option<ChaptersArg>,
    /// The paper that the book is printed on, which limits its pages [default: white]
    #[arg(long, value_enum, value_name = "COLOR", help_heading = BOOK)]
    pub(super) paper_color: Option<PaperColorArg>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Style {
    /// Each page has a name line and the task
    #[default]
    Worksheet,
    /// In black and grey, with a title page, contents and chapters
    Book,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum SupportArg {
    /// The hardest blanks are filled in
    Easy,
    /// As the level ships
    Normal,
    /// Without the pool of tiles, except for those that steps of logic need
    Hard,
}

impl From<SupportArg> for Support {
    fn from(arg: SupportArg) -> Self {
        match arg {
            SupportArg::Easy => Self::Easy,
            SupportArg::Normal => Self::Normal,
            SupportArg::Hard => Self::Hard,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ChaptersArg {
    /// Each part of the pack, and each of the profiles that take turns in it
    Parts,
    /// Each month of a pack with dates
    Months,
    /// One chapter, in the order of the levels
    One,
}

impl From<ChaptersArg> for Chapters {
    fn from(arg: ChaptersArg) -> Self {
        match arg {
            ChaptersArg::Parts => Self::Parts,
            ChaptersArg::Months => Self::Months,
            ChaptersArg::One => Self::One,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum PaperColorArg {
    White,
    Cream,
}

impl From<PaperColorArg> for PaperColor {
    fn from(arg: PaperColorArg) -> Self {
        match arg {
            PaperColorArg::White => Self::White,
            PaperColorArg::Cream => Self::Cream,
        }
    }
}

fn per_page() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(1..=Layout::MAX_PER_PAGE as i64)
}

impl Args {
    /// How many levels of equal difficulty to choose for each day, if levels are to be chosen.
    pub(super) fn levels_per_set(&self) -> Option<usize> {
        self.equal.map(usize::from).or(self.days.map(|_| 1))
    }

    /// Refuses options that would have no effect in the chosen style.
    pub(super) fn check(&self) -> Result<()> {
        let of_books = [
            ("--subtitle", self.subtitle.is_some()),
            ("--author", self.author.is_some()),
            ("--imprint", !self.imprint.is_empty()),
            ("--chapters", self.chapters.is_some()),
            ("--paper-color", self.paper_color.is_some()),
        ];
        for (flag, is_given) in of_books {
            if is_given && self.style != Style::Book {
                return Err(Error::input(format!("{flag} is for a book; add --style book")));
            }
        }
        if self.style == Style::Book && self.squares.is_some() {
            return Err(Error::input("--squares is for worksheets"));
        }
        if self.style == Style::Book && self.days.is_some() {
            return Err(Error::input(
                "--days is for worksheets; for a book that rises, print a pack made with --order ramp",
            ));
        }
        if self.style == Style::Book && self.support.len() > 1 {
            return Err(Error::input("a book prints each puzzle once, so it takes one kind of support"));
        }
        Ok(())
    }
}
