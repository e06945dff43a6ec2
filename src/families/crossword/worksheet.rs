//! A level on paper: how much a sheet helps, what it tells the child to do, and its heading.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::board::Spot;
use super::level::Level;
use super::operator::Operator;
use super::params::Params;
use super::rules::Checker;
use super::support::{blanks_that_need_tiles, with_help};
use crate::base::language::{Key, Language, key, say};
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
    pub(super) fn tiles(&self) -> Vec<u32> {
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

    pub(super) fn task(&self, signs: &[Operator], language: Language) -> Task {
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
        if self.level.has_blank_signs() {
            let signs: Vec<String> =
                signs.iter().map(|sign| sign.glyph(language).replace('-', "–")).collect();
            // Only spaces separate them, since a comma would be taken for a sign too.
            let signs = signs.join("\u{a0}\u{a0}");
            sentences.push(say!(language, "crossword.task.signs", signs));
        }
        let rating = Checker::default().read_and_prove(&self.level, signs);
        let takes_logic = !rating.is_ok_and(|rating| rating.logic_steps == 0);
        Task {
            instruction: sentences.join(" "),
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

/// What a built-in display name speaks of.
#[derive(Clone, Copy)]
enum Topic {
    Year(u8),
    PassingTens,
    TimesTables,
    OneTable,
    LargeTables,
    WholeTens,
    FirstNumbers,
    WrittenMethods,
    /// With the heading of its grade.
    Logic(Key),
}

const DISPLAY_NAMES: [(&str, Topic); 19] = [
    ("Klasse 1 – bis 20", Topic::Year(1)),
    ("Klasse 2 – bis 100", Topic::Year(2)),
    ("Klasse 3 – bis 1000", Topic::Year(3)),
    ("Klasse 4 – bis 10 000", Topic::Year(4)),
    ("Year 1 – up to 20", Topic::Year(1)),
    ("Year 2 – up to 100", Topic::Year(2)),
    ("Year 3 – up to 1,000", Topic::Year(3)),
    ("Year 4 – up to 10,000", Topic::Year(4)),
    ("Zehnerübergang – bis 20", Topic::PassingTens),
    ("Einmaleins", Topic::TimesTables),
    ("Zehnerzahlen – bis 100", Topic::WholeTens),
    ("Erste Zahlen – bis 10", Topic::FirstNumbers),
    ("Eine Reihe", Topic::OneTable),
    ("Einmaleins bis 12 · 12", Topic::LargeTables),
    ("Schriftlich rechnen – bis 1 000 000", Topic::WrittenMethods),
    ("Rechenlogik – leicht", Topic::Logic(key!("crossword.heading.logic_easy"))),
    ("Rechenlogik – mittel", Topic::Logic(key!("crossword.heading.logic_medium"))),
    ("Rechenlogik – schwer", Topic::Logic(key!("crossword.heading.logic_hard"))),
    ("Rechenlogik – Experte", Topic::Logic(key!("crossword.heading.logic_expert"))),
];

/// The heading for a built-in display name. It states the range of the parameters, and names the topic only
/// if the parameters still practise it, since they may have been overridden.
pub(super) fn heading(params: &Params, display_name: &str, language: Language) -> Option<String> {
    let &(_, topic) = DISPLAY_NAMES.iter().find(|&&(name, _)| name == display_name)?;
    let has_only =
        |is_product| params.allowed_operators.iter().all(|sign| sign.is_multiplicative() == is_product);
    let largest = language.grouped(params.max_value);
    Some(match topic {
        Topic::Year(year) => say!(language, "crossword.heading.year", year, largest),
        Topic::PassingTens if params.min_carry_percent >= 50 && !has_only(true) => {
            say!(language, "crossword.heading.passing_tens", largest)
        }
        Topic::WholeTens if params.number_step.is_multiple_of(10) => {
            say!(language, "crossword.heading.whole_tens", largest)
        }
        Topic::FirstNumbers if params.max_value <= 20 => {
            say!(language, "crossword.heading.first_numbers", largest)
        }
        Topic::WrittenMethods if params.max_value >= 1000 => {
            say!(language, "crossword.heading.written_methods", largest)
        }
        Topic::OneTable if params.min_products > 0 && (1..=5).contains(&params.times_tables.len()) => {
            say!(
                language,
                "crossword.heading.some_times_tables",
                tables = language.all_of(&params.times_tables)
            )
        }
        Topic::LargeTables
            if has_only(true) && params.times_tables.is_empty() && params.max_factors() == (12, 12) =>
        {
            say!(language, "crossword.heading.times_tables_to_12")
        }
        Topic::TimesTables | Topic::LargeTables if has_only(true) && params.max_factors().1 <= 20 => {
            match params.times_tables.len() {
                1..=5 => say!(
                    language,
                    "crossword.heading.some_times_tables",
                    tables = language.all_of(&params.times_tables)
                ),
                _ => say!(language, "crossword.heading.times_tables"),
            }
        }
        Topic::Logic(heading) if params.logic_percent >= 50 => say!(language, heading),
        _ => say!(language, "crossword.heading.general", largest),
    })
}
