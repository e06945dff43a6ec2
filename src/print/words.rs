//! The fixed words of a page, and the user's replacements for them.
//!
//! A replacement names the wording that would be printed. So it also reaches what the families say:
//! headings, grades and instructions.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::warning::Warning;
use crate::base::error::{Error, Result};
use crate::base::language::{Key, Language, key, say};

const MAX_REPLACEMENTS: usize = 1000;

pub(super) const NAME: Key = key!("print.word.name");
pub(super) const DATE: Key = key!("print.word.date");
pub(super) const PUZZLE: Key = key!("print.word.puzzle");
pub(super) const ANSWERS: Key = key!("print.word.answers");
pub(super) const CONTENTS: Key = key!("print.word.contents");
pub(super) const CHAPTER: Key = key!("print.word.chapter");
pub(super) const ANSWER_ON_PAGE: Key = key!("print.word.answer_on_page");
pub(super) const PUZZLES: Key = key!("print.word.puzzles");
pub(super) const WITH_ANSWERS: Key = key!("print.word.with_answers");
pub(super) const PUZZLE_BOOK: Key = key!("print.word.puzzle_book");
const ALL: [Key; 10] =
    [NAME, DATE, PUZZLE, ANSWERS, CONTENTS, CHAPTER, ANSWER_ON_PAGE, PUZZLES, WITH_ANSWERS, PUZZLE_BOOK];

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

#[derive(Debug, Default)]
pub(crate) struct Words {
    pub language: Language,
    replacements: BTreeMap<String, Replacement>,
    /// Every wording that was asked for.
    seen: RefCell<BTreeSet<String>>,
}

#[derive(Debug)]
struct Replacement {
    text: String,
    /// Where the user wrote it.
    place: String,
}

impl Words {
    pub(crate) fn new(language: Language) -> Self {
        Self { language, ..Self::default() }
    }

    /// Takes in `OLD=NEW`, which overrules an earlier replacement of `OLD`.
    pub(crate) fn replace(&mut self, pair: &str, place: String) -> Result<()> {
        let (old, text) = split(pair).map_err(|error| error.context(&place))?;
        self.replacements.insert(old, Replacement { text, place });
        Ok(())
    }

    /// Takes in a file with an `OLD = NEW` on each line, apart from empty ones and `#` comments.
    pub(crate) fn replace_all(&mut self, text: &str, name: &str) -> Result<()> {
        let mut read = BTreeMap::<String, Replacement>::new();
        let lines = (1..).zip(text.lines().map(str::trim));
        for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
            let place = format!("{name}:{number}");
            let (old, text) = split(line).map_err(|error| error.context(&place))?;
            if let Some(first) = read.get(&old) {
                return Err(
                    Error::input(format!("`{old}` is already replaced at {}", first.place)).context(place)
                );
            } else if read.len() == MAX_REPLACEMENTS {
                return Err(
                    Error::input(format!("at most {MAX_REPLACEMENTS} words are replaced")).context(place)
                );
            }
            read.insert(old, Replacement { text, place });
        }
        self.replacements.extend(read);
        Ok(())
    }

    pub(super) fn get(&self, word: Key) -> String {
        self.reword(self.language.text(word))
    }

    /// The user's replacement, or else the wording itself.
    pub(super) fn reword(&self, wording: &str) -> String {
        let key = key(wording);
        let text = self.replacements.get(&key).map_or(wording, |replacement| &replacement.text).to_owned();
        self.seen.borrow_mut().insert(key);
        text
    }

    /// Such as "Puzzle 7", or the number alone if the word was replaced by nothing.
    pub(super) fn numbered(&self, word: Key, number: impl std::fmt::Display) -> String {
        say!(self.language, "print.pattern.numbered", word = self.get(word), number).trim().to_owned()
    }

    /// Such as "Name:", or nothing if the word was replaced by nothing.
    pub(super) fn label(&self, word: Key) -> Option<String> {
        let word = self.get(word);
        (!word.is_empty())
            .then(|| say!(self.language, "print.pattern.label", word = word.trim_end_matches(':')))
    }

    /// Such as "Answers: Year 2", or one of the two if the other is empty.
    pub(super) fn labelled(&self, word: Key, text: &str) -> String {
        let word = self.get(word);
        if word.is_empty() || text.is_empty() {
            return word + text;
        }
        say!(self.language, "print.pattern.labelled", word, text)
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
        known.extend(fixed.map(key));
        let unused = self.replacements.iter().filter(|(old, _)| !known.contains(*old));
        let warn = |(old, Replacement { place, .. }): (&String, &Replacement)| {
            let start: String = old.chars().take(300).collect();
            let distances = known.iter().map(|word| (strsim::levenshtein(&start, word), word));
            let nearest = distances.filter(|(distance, word)| *distance <= word.len() / 3).min();
            let nearest = nearest.map(|(_, word)| word.clone());
            Warning::UnusedWord { place: place.clone(), old: old.clone(), nearest }
        };
        unused.map(warn).collect()
    }
}

fn split(pair: &str) -> Result<(String, String)> {
    let sides = pair.split_once('=').map(|(old, new)| (key(unquoted(old)), unquoted(new).to_owned()));
    sides
        .filter(|(old, _)| !old.is_empty())
        .ok_or_else(|| Error::input("expected the printed word, `=` and its replacement, such as Name=Imię"))
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('„', '“')];
    quotes.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close)).unwrap_or(text)
}

/// Leaves out what cannot be seen on paper or is hard to type: the kind of space or dash, how an
/// accent is encoded, and the colon after a label.
fn key(wording: &str) -> String {
    let words = Vec::from_iter(wording.split_whitespace());
    words.join(" ").trim_end_matches(':').replace('–', "-").nfc().collect()
}
