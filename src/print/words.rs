//! The fixed words of a page, and the user's replacements for them.
//!
//! A replacement names the wording that would be printed, and not a key of the catalogue. So it also works
//! for what the families provide: headings, grades and instructions.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::warning::Warning;
use crate::base::error::{Error, Result};
use crate::base::language::{Key, Language, key, say};
use crate::base::text;

const MAX_REPLACEMENTS: usize = 1000;

pub(super) const NAME: Key = key!("print.word.name");
pub(super) const DATE: Key = key!("print.word.date");
pub(super) const PUZZLE: Key = key!("print.word.puzzle");
pub(super) const ANSWERS: Key = key!("print.word.answers");
pub(super) const CONTENTS: Key = key!("print.word.contents");
pub(super) const CHAPTER: Key = key!("print.word.chapter");
pub(super) const ANSWER_ON_PAGE: Key = key!("print.word.answer_on_page");
pub(super) const PUZZLES: Key = key!("print.word.puzzles");
const COUNTED_PUZZLES: Key = key!("print.word.counted_puzzles");
const WITH_ANSWERS: Key = key!("print.word.with_answers");
pub(super) const PUZZLE_BOOK: Key = key!("print.word.puzzle_book");
const SEED: Key = key!("print.word.seed");
const DAY: Key = key!("print.word.day");
const TAKES_LOGIC: Key = key!("print.word.takes_logic");
pub(super) const EXAMPLE: Key = key!("print.word.example");
pub(super) const SOLUTION: Key = key!("print.word.solution");
const ALL: [Key; 16] = [
    EXAMPLE,
    SOLUTION,
    NAME,
    DATE,
    PUZZLE,
    ANSWERS,
    CONTENTS,
    CHAPTER,
    ANSWER_ON_PAGE,
    PUZZLES,
    COUNTED_PUZZLES,
    WITH_ANSWERS,
    PUZZLE_BOOK,
    SEED,
    DAY,
    TAKES_LOGIC,
];

const MONTHS: [Key; 12] = [
    key!("print.month.january"),
    key!("print.month.february"),
    key!("print.month.march"),
    key!("print.month.april"),
    key!("print.month.may"),
    key!("print.month.june"),
    key!("print.month.july"),
    key!("print.month.august"),
    key!("print.month.september"),
    key!("print.month.october"),
    key!("print.month.november"),
    key!("print.month.december"),
];

/// Replacements for the fixed words, headings and grades of the pages, such as `Rätsel` by `Zadanie`.
///
/// Each names the wording as it would be printed. The kind of space or dash and a final colon do not matter.
/// A later replacement of the same wording overrules an earlier one.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Words {
    /// By the normalised wording that they replace.
    replacements: BTreeMap<String, Replacement>,
    pub(super) files: Vec<PathBuf>,
}

#[derive(Debug, Clone)]
struct Replacement {
    text: String,
    /// The file and line in which the user wrote it.
    place: Option<(PathBuf, u64)>,
}

impl Words {
    /// No replacements.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prints `new` in place of `old`. An empty `new` leaves the word out.
    pub fn replace(mut self, old: &str, new: impl Into<String>) -> Self {
        self.replacements.insert(normalised(old), Replacement { text: new.into(), place: None });
        self
    }

    /// Adds a replacement as people type it: `OLD=NEW`, with or without spaces and quotes around each side.
    ///
    /// # Errors
    /// If the text has no `=`, or nothing before it.
    pub fn replace_pair(self, pair: &str) -> Result<Self> {
        let (old, new) = split(pair)?;
        Ok(self.replace(&old, new))
    }

    /// Adds up to 1,000 replacements from a file with an `OLD = NEW` on each line. Empty lines, and lines that
    /// start with `#`, are skipped.
    ///
    /// # Errors
    /// If the file cannot be read, a line is malformed, or two lines replace the same wording.
    pub fn read_file(self, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        self.read_lines(&text::read_file(path)?, path)
    }

    pub(super) fn read_lines(mut self, lines: &str, path: &Path) -> Result<Self> {
        let mut line_of = BTreeMap::new();
        for (line, number) in lines.lines().map(str::trim).zip(1..) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let here = |error: Error| error.at_line(path.display(), number);
            let (old, text) = split(line).map_err(here)?;
            if let Some(first) = line_of.insert(old.clone(), number) {
                return Err(here(Error::input(format!("`{old}` is already replaced in line {first}"))));
            }
            if line_of.len() > MAX_REPLACEMENTS {
                return Err(here(Error::input(format!("at most {MAX_REPLACEMENTS} words are replaced"))));
            }
            self.replacements.insert(old, Replacement { text, place: Some((path.to_owned(), number)) });
        }
        self.files.push(path.to_owned());
        Ok(self)
    }
}

/// The words of one PDF: those of its language, with the user's replacements.
pub(super) struct Wording<'a> {
    language: Language,
    replacements: &'a BTreeMap<String, Replacement>,
    /// Every wording that the pages asked for, normalised.
    seen: RefCell<BTreeSet<String>>,
}

impl<'a> Wording<'a> {
    pub(super) fn new(language: Language, words: &'a Words) -> Self {
        Self { language, replacements: &words.replacements, seen: RefCell::default() }
    }

    pub(super) fn get(&self, word: Key) -> String {
        self.reword(self.language.text(word))
    }

    /// The user's replacement, or else the wording itself.
    pub(super) fn reword(&self, wording: &str) -> String {
        let old = normalised(wording);
        let text = self.replacements.get(&old).map_or(wording, |replacement| &replacement.text).to_owned();
        self.seen.borrow_mut().insert(old);
        text
    }

    /// Such as "Puzzle 7", or the number alone if the word was replaced by nothing.
    pub(super) fn numbered(&self, word: Key, number: impl std::fmt::Display) -> String {
        say!(self.language, "print.pattern.numbered", word = self.get(word), number).trim().to_owned()
    }

    /// What stands above a puzzle on a sheet, such as "Day 2, Puzzle 7 – takes logic".
    pub(super) fn puzzle_name(&self, number: u64, day: Option<usize>, takes_logic: bool) -> String {
        let mut puzzle = self.numbered(PUZZLE, number);
        if let Some(day) = day {
            puzzle = say!(self.language, "print.pattern.of_day", day = self.numbered(DAY, day), puzzle);
        }
        let tag = self.get(TAKES_LOGIC);
        if takes_logic && !tag.is_empty() {
            puzzle = say!(self.language, "print.pattern.tagged", puzzle, tag);
        }
        puzzle
    }

    /// Such as "Name:", or nothing if the word was replaced by nothing.
    pub(super) fn label(&self, word: Key) -> Option<String> {
        let word = self.get(word);
        (!word.is_empty())
            .then(|| say!(self.language, "print.pattern.label", word = word.trim_end_matches(':')))
    }

    /// Such as "Answers: Grade 2", or one of the two if the other is empty.
    pub(super) fn labelled(&self, word: Key, text: &str) -> String {
        let word = self.get(word);
        if word.is_empty() || text.is_empty() {
            return word + text;
        }
        say!(self.language, "print.pattern.labelled", word, text)
    }

    /// Such as "Seed: k7m2x-9qp4d", or nothing if the word was replaced by nothing.
    pub(super) fn seed_line(&self, seed: &str) -> Option<String> {
        (!self.get(SEED).is_empty()).then(|| self.labelled(SEED, seed))
    }

    /// Such as "40 Puzzles with Answers".
    pub(super) fn subtitle(&self, number: u64, has_answers: bool) -> String {
        let puzzles = self.get(if number == 1 { PUZZLE } else { COUNTED_PUZZLES });
        let with_answers = if has_answers { self.get(WITH_ANSWERS) } else { String::new() };
        say!(self.language, "print.pattern.subtitle", number, puzzles, with_answers)
    }

    /// "January 2027" for `2027-01-04`.
    pub(super) fn month(&self, date: &str) -> Option<String> {
        let month = self.month_name(date)?;
        Some(say!(self.language, "print.pattern.month", month, year = date.get(..4)?).trim().to_owned())
    }

    /// "4 January 2027" for `2027-01-04`.
    pub(super) fn day(&self, date: &str) -> Option<String> {
        let day = date.get(8..)?.trim_start_matches('0');
        Some(say!(
            self.language,
            "print.pattern.day",
            day,
            month = self.month_name(date)?,
            year = date.get(..4)?
        ))
    }

    fn month_name(&self, date: &str) -> Option<String> {
        let number: usize = date.get(5..7)?.parse().ok()?;
        Some(self.get(*MONTHS.get(number.checked_sub(1)?)?))
    }

    /// The replacements that are likely mistyped. One list may serve sheets and books, so a fixed
    /// word counts as found even if these pages lack it.
    pub(super) fn unused(&self) -> Vec<Warning> {
        let mut known = self.seen.borrow().clone();
        let fixed = ALL.iter().chain(&MONTHS).map(|&word| self.language.text(word));
        known.extend(fixed.map(normalised));
        let unused = self.replacements.iter().filter(|(old, _)| !known.contains(*old));
        let warning = |(old, replacement): (&String, &Replacement)| Warning::UnusedWord {
            old: old.clone(),
            new: replacement.text.clone(),
            place: replacement.place.clone(),
            nearest: nearest(old, &known),
        };
        unused.map(warning).collect()
    }
}

/// The known wording that is most like `typed`, if at most a third of it differs.
fn nearest(typed: &str, known: &BTreeSet<String>) -> Option<String> {
    // The time to compare grows with the length, so only the start of a long text counts.
    let start: String = typed.chars().take(300).collect();
    let distances = known.iter().map(|word| (strsim::levenshtein(&start, word), word));
    let (_, word) = distances.filter(|(distance, word)| *distance <= word.len() / 3).min()?;
    Some(word.clone())
}

/// The normalised wording and its replacement, from `OLD=NEW`.
fn split(pair: &str) -> Result<(String, String)> {
    if let Some((old, new)) = pair.split_once('=') {
        let old = normalised(unquoted(old));
        if !old.is_empty() {
            return Ok((old, unquoted(new).to_owned()));
        }
    }
    Err(Error::input("expected the printed word, `=` and its replacement, such as Name=Imię"))
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('„', '“')];
    quotes.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close)).unwrap_or(text)
}

/// Leaves out what cannot be seen on paper or is hard to type: the kind of space or dash, how an
/// accent is encoded, and the colon after a label.
fn normalised(wording: &str) -> String {
    let words = Vec::from_iter(wording.split_whitespace());
    words.join(" ").trim_end_matches(':').replace('–', "-").nfc().collect()
}
