//! A level on paper: how much a sheet helps, and what it tells the child to do.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::board::Spot;
use super::level::Level;
use super::numerals::Numerals;
use super::operator::Operator;
use super::rules::Checker;
use super::support::{blanks_that_need_tiles, with_help};
use crate::base::language::{Language, key, say};
use crate::puzzle::Task;
use crate::puzzle::drawing::{DrawOptions, Support};

/// What one sheet shows of a level. Whatever it shows, the level's solution stays the only one.
pub(super) struct Worksheet<'a> {
    pub level: Cow<'a, Level>,
    pub pool: Pool,
    unsupported: Option<&'static str>,
}

/// The tiles below the board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Pool {
    Whole,
    /// The tiles of these blanks, which are marked, and the distractors.
    ForMarked(BTreeSet<Spot>),
    LeftOut,
}

impl<'a> Worksheet<'a> {
    /// A blank sign is one of `signs`.
    pub(super) fn of(level: &'a Level, signs: &[Operator], options: DrawOptions) -> Self {
        let normal = Self { level: Cow::Borrowed(level), pool: Pool::Whole, unsupported: None };
        match options.support {
            _ if options.solution => Self { pool: Pool::LeftOut, ..normal },
            Support::Normal => normal,
            Support::Easy => match with_help(level, signs) {
                Some(easier) => Self { level: Cow::Owned(easier), ..normal },
                None => Self { unsupported: Some("it has only one blank"), ..normal },
            },
            Support::Hard => match blanks_that_need_tiles(level, signs) {
                Some(marked) if marked.is_empty() => Self { pool: Pool::LeftOut, ..normal },
                Some(marked) if marked.len() < level.blanks().count() => {
                    Self { pool: Pool::ForMarked(marked), ..normal }
                }
                _ => {
                    let reason =
                        "every blank needs its tile (a lower `logic_percent` makes fewer such levels)";
                    Self { unsupported: Some(reason), ..normal }
                }
            },
        }
    }

    /// The values of the tiles that are shown, in ascending order.
    pub(super) fn tiles(&self) -> Vec<i32> {
        match &self.pool {
            Pool::Whole if self.level.blanks().next().is_some() => self.level.pool(),
            Pool::Whole | Pool::LeftOut => Vec::new(),
            Pool::ForMarked(marked) => {
                let mut tiles = self.level.distractors.clone();
                tiles.extend(marked.iter().map(|&spot| self.level.numbers()[usize::from(spot)].value));
                tiles.sort();
                tiles
            }
        }
    }

    pub(super) fn is_marked(&self, row: usize, column: usize) -> bool {
        let Pool::ForMarked(marked) = &self.pool else { return false };
        let mut numbers = marked.iter().map(|&spot| self.level.numbers()[usize::from(spot)]);
        numbers.any(|number| (number.row.into(), number.column.into()) == (row, column))
    }

    /// What the player is to do, sentence by sentence.
    pub(super) fn rules(&self, signs: &[Operator], language: Language) -> Vec<String> {
        let mut sentences = Vec::new();
        if self.tiles().is_empty() {
            sentences.push(say!(language, "crossword.task.without_tiles"));
        } else {
            sentences.push(match self.pool {
                Pool::ForMarked(_) => say!(language, "crossword.task.with_some_tiles"),
                _ => say!(language, "crossword.task.with_tiles"),
            });
            sentences.push(say!(
                language,
                "crossword.task.spare_tiles",
                count = self.level.distractors.len()
            ));
        }
        sentences.extend(Numerals::for_sentences(&self.level, language).order_of_operations());
        if self.level.has_blank_signs() {
            let signs: Vec<&str> = signs.iter().map(|sign| sign.glyph(language)).collect();
            // Only spaces separate them, since a comma would be taken for a sign too.
            let signs = signs.join("\u{a0}\u{a0}");
            sentences.push(say!(language, "crossword.task.signs", signs));
        }
        sentences
    }

    pub(super) fn task(&self, signs: &[Operator], language: Language) -> Task {
        let rating = Checker::default().read_and_prove(&self.level, signs);
        let takes_logic = !rating.is_ok_and(|rating| rating.logic_steps == 0);
        Task {
            instruction: self.rules(signs, language).join(" "),
            logic_note: takes_logic.then(|| language.text(key!("crossword.task.logic"))),
            unsupported: self.unsupported,
        }
    }
}

/// The keys of a profile on which a metric of class sets depends most.
#[cfg(feature = "authoring")]
pub(super) fn keys_behind(metric: &str) -> Option<&'static str> {
    match metric {
        "logic_steps" => Some("`logic_percent` and `max_knots`"),
        "tens_passed" => Some("`crossing_tens` and `carries`"),
        "equations" => Some("`min_equations` and `max_equations`"),
        "blanks" => Some("`extra_blank_percent`"),
        _ => None,
    }
}
