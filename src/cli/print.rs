//! `packgen print`.

mod notes;

use std::path::PathBuf;

use super::{Exit, JobsArg, note, progress};
use crate::base::error::{Cause, Error, Result};
use crate::base::language::Language;
use crate::base::text;
use crate::build::OutputKind;
use crate::pack::level::Level;
use crate::pack::level::seed::DEFAULT_SEED;
use crate::pack::{Band, Pack, Selection};
use crate::print::{
    self, Book, Chapters, Equal, Font, Fonts, Job, Length, MAX_PER_PAGE, Paper, Parts, Words, read_font_file,
};
use crate::puzzle::drawing::Support;

/// Sheets name their creator. A book has no metadata, so it is known by its first bytes and its page layout.
const PDF: OutputKind = OutputKind::new("PDF", |file| {
    file.starts_with(b"%PDF-1.7\n%\x80\x80\x80\x80")
        && (file.contains("/Creator (packgen)") || file.contains("/PageLayout /TwoColumnRight"))
})
.with_ending("pdf");

const WORDS: &str = "Words and type";
const CLASS: &str = "For a class";
const BOOK: &str = "For a book";

/// How many levels `--equal` makes for each one that it needs, and at least in all.
const CANDIDATES_PER_SHEET: u64 = 200;
const FEWEST_CANDIDATES: u64 = 2000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The pack that holds the levels
    #[arg(required_unless_present = "profile")]
    pack: Option<PathBuf>,
    /// The levels to print, such as 1-20 or 3,7,10-12 [default: all]
    #[arg(long, value_name = "FIRST-LAST")]
    levels: Option<Selection>,
    /// The PDF to write
    #[arg(long, value_name = "FILE.pdf")]
    out: PathBuf,
    /// Sheets for a class, or the interior of a book
    #[arg(long, value_enum, default_value_t)]
    style: Style,
    /// a4, a5, letter, or a width and a height such as 6x9in or 170x240mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,
    /// The margin, such as 12mm or 0.5in [default: 15mm on A4]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,
    /// The margin on the bound side: inner in a book, left on a sheet
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Length>,
    /// Puzzles on each page, up to 12
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = per_page())]
    per_page: u8,
    /// Answers on each page, up to 12 [default: as many as stay easy to read]
    #[arg(long, value_name = "N", value_parser = per_page(), conflicts_with = "no_answers")]
    answers_per_page: Option<u8>,
    /// Leave out the answer key
    #[arg(long)]
    no_answers: bool,
    /// Print only warnings
    #[arg(long, short)]
    quiet: bool,
    /// Replace a file that is no earlier output of this kind
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    jobs: JobsArg,

    /// The language of the pages; de writes · and :, en writes × and ÷
    #[arg(long, value_enum, default_value_t, help_heading = WORDS)]
    language: Language,
    /// The heading of every sheet, or the title of a book [default: from the profile]
    #[arg(long, value_name = "TEXT", help_heading = WORDS)]
    title: Option<String>,
    /// The task sentence
    #[arg(long, value_name = "TEXT", help_heading = WORDS)]
    instruction: Option<String>,
    /// Replace a fixed word, heading or grade, as in Rätsel=Zadanie
    #[arg(long, value_name = "OLD=NEW", help_heading = WORDS)]
    word: Vec<String>,
    /// A file with one such replacement on each line
    #[arg(long, value_name = "FILE", help_heading = WORDS)]
    words: Option<PathBuf>,
    /// A TrueType or OpenType font [default: Noto Sans]
    #[arg(long, value_name = "FILE", help_heading = WORDS)]
    font: Option<PathBuf>,
    /// The bold style of that font [default: the font, thickened]
    #[arg(long, value_name = "FILE", requires = "font", help_heading = WORDS)]
    bold_font: Option<PathBuf>,

    /// How much a sheet helps; several, such as easy,normal,hard, share one answer key
    #[arg(long, value_enum, value_delimiter = ',', default_value = "normal", help_heading = CLASS)]
    support: Vec<Support>,
    /// Choose N levels of equal difficulty
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000), help_heading = CLASS)]
    equal: Option<u16>,
    /// Choose them from new levels of this profile, in place of a pack
    #[arg(long, value_name = "NAME|FILE", requires = "equal", conflicts_with_all = ["pack", "levels"], help_heading = CLASS)]
    profile: Option<PathBuf>,
    /// Override one key of the profile's params
    #[arg(long, value_name = "KEY=VALUE", conflicts_with = "pack", help_heading = CLASS)]
    set: Vec<String>,
    /// Any text; another seed gives other sheets
    #[arg(long, value_name = "TEXT", default_value = DEFAULT_SEED, allow_negative_numbers = true, conflicts_with = "pack", help_heading = CLASS)]
    seed: String,
    /// How many new levels to choose from [default: 200 for each sheet, and at least 2000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=200_000), conflicts_with = "pack", help_heading = CLASS)]
    among: Option<u64>,
    /// Choose only levels with at least this score
    #[arg(long, value_name = "X", requires = "equal", allow_negative_numbers = true, help_heading = CLASS)]
    min_score: Option<f64>,
    /// Choose only levels with at most this score
    #[arg(long, value_name = "X", requires = "equal", allow_negative_numbers = true, help_heading = CLASS)]
    max_score: Option<f64>,

    /// The line below the title [default: the number of puzzles]
    #[arg(long, value_name = "TEXT", help_heading = BOOK)]
    subtitle: Option<String>,
    /// The name on the title page
    #[arg(long, value_name = "TEXT", help_heading = BOOK)]
    author: Option<String>,
    /// The text on the back of the title page, such as copyright and ISBN; repeat it for more lines
    #[arg(long, value_name = "TEXT", help_heading = BOOK)]
    imprint: Vec<String>,
    /// What makes a chapter [default: months if the pack has dates, otherwise parts]
    #[arg(long, value_enum, help_heading = BOOK)]
    chapters: Option<Chapters>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// Each page has a name line and the task
    #[default]
    Worksheet,
    /// In black and grey, with a title page, contents and chapters
    Book,
}

fn per_page() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(1..=i64::from(MAX_PER_PAGE))
}

pub fn run(args: Args) -> Result<Exit> {
    args.check()?;
    let [regular, bold] =
        [&args.font, &args.bold_font].map(|path| path.as_deref().map(read_font_file).transpose());
    let (regular, bold) = (regular?, bold?);
    let fonts = match parse_font(&args.font, &regular)? {
        Some(regular) => Fonts { regular, bold: parse_font(&args.bold_font, &bold)? },
        None => Fonts::built_in()?,
    };
    let job = Job {
        paper: args.paper,
        margin: args.margin,
        gutter: args.gutter,
        fonts,
        words: args.words()?,
        title: args.title.clone(),
        instruction: args.instruction.clone(),
        supports: args.support.clone(),
        per_page: args.per_page.into(),
        answer_key: !args.no_answers,
        answers_per_page: args.answers_per_page.map(usize::from),
        renumber: args.equal.is_some(),
    };
    let profile = args.profile.as_ref().map(|name| super::load_profile(name, &args.set)).transpose()?;
    let guard = super::guard(args.force)
        .inputs([&args.pack, &args.font, &args.bold_font, &args.words].into_iter().flatten())
        .inputs(profile.iter().flat_map(|profile| profile.files()));
    let file = guard.create(&args.out, PDF)?;
    let pack = args.pack.as_ref().map(Pack::open).transpose()?;
    let levels = args.levels(pack.as_ref())?;
    let printout = match args.style {
        Style::Worksheet => print::worksheets(&levels, &job)?,
        Style::Book => {
            let Args { subtitle, author, chapters, .. } = args;
            let parts = pack.as_ref().map(Parts::of).unwrap_or_default();
            print::book(
                &levels,
                &job,
                &Book { subtitle, author, imprint: args.imprint.join("\n"), chapters, parts },
            )?
        }
    };
    file.save(&printout.pdf)?;
    for warning in &printout.warnings {
        note(format_args!("warning: {}", notes::warning(warning, &job)));
    }
    if !args.quiet {
        note(format_args!("{}: {}", args.out.display(), notes::summary(&printout, &job, args.style)));
    }
    Ok(Exit::Done)
}

fn parse_font<'a>(path: &Option<PathBuf>, bytes: &'a Option<Vec<u8>>) -> Result<Option<Font<'a>>> {
    let both = path.as_ref().zip(bytes.as_ref());
    both.map(|(path, bytes)| Font::parse(bytes, &path.display().to_string())).transpose()
}

impl Args {
    /// Refuses what would otherwise have no effect, or print a page twice.
    fn check(&self) -> Result<()> {
        let of_books = [
            ("--subtitle", self.subtitle.is_some()),
            ("--author", self.author.is_some()),
            ("--imprint", !self.imprint.is_empty()),
            ("--chapters", self.chapters.is_some()),
        ];
        if let Some((flag, _)) = of_books.iter().find(|(_, is_given)| *is_given && self.style != Style::Book)
        {
            Err(Error::input(format!("{flag} is for a book; add --style book")))
        } else if (1..self.support.len()).any(|at| self.support[..at].contains(&self.support[at])) {
            Err(Error::input("--support names a way twice"))
        } else {
            Ok(())
        }
    }

    fn words(&self) -> Result<Words> {
        let mut words = Words::new(self.language);
        if let Some(path) = &self.words {
            words.replace_all(&text::read_file(path)?, &path.display().to_string())?;
        }
        self.word.iter().try_for_each(|pair| words.replace(pair, format!("--word {pair}")))?;
        Ok(words)
    }

    fn levels(&self, pack: Option<&Pack>) -> Result<Vec<Level>> {
        match (self.equal, pack) {
            (Some(count), _) => self.equal_levels(count, pack),
            (None, Some(pack)) => self.levels.clone().map_or_else(|| Selection::all(pack), Ok)?.read(pack),
            (None, None) => Err(Error::input("name a pack, or give --profile and --equal")),
        }
    }

    fn equal_levels(&self, count: u16, pack: Option<&Pack>) -> Result<Vec<Level>> {
        let band = Band::new(self.min_score, self.max_score)?;
        let (equal, jobs) = (Equal { count: count.into(), band, supports: &self.support }, self.jobs.get());
        let among = self.among.unwrap_or((CANDIDATES_PER_SHEET * u64::from(count)).max(FEWEST_CANDIDATES));
        let bar = progress::bar(pack.map_or(among, Pack::count), self.quiet);
        let progress = &|levels| bar.inc(levels);
        let (choice, remedy) = match (pack, &self.levels) {
            (Some(pack), Some(levels)) => (equal.among(levels.read(pack)?), "widen --levels"),
            (Some(pack), None) => (equal.among_pack(pack, jobs, progress), "take a larger pack or --profile"),
            (None, _) => {
                let profile = super::load_profile(&self.profile.clone().unwrap_or_default(), &self.set)?;
                (equal.among_new(&profile, &self.seed, among, jobs, progress), "raise --among")
            }
        };
        bar.finish_and_clear();
        let choice = choice.map_err(|error| match error.cause() {
            Cause::Exhausted => Error::exhausted(format!("{error}\nask for less, or {remedy}")),
            _ => error,
        })?;
        if !self.quiet {
            note(format_args!("chose {choice}"));
        }
        Ok(choice.levels)
    }
}
