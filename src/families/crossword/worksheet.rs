//! A level on paper: how much a sheet helps, what it tells the child to do, and its heading.

use std::borrow::Cow;

use super::board::Board;
use super::level::Level;
use super::operator::Operator;
use super::params::Params;

use super::rules::Checker;
use super::solver::without_pool;
use crate::base::language::{Key, Language, key, say};
use crate::puzzle::Task;
use crate::puzzle::drawing::{DrawOptions, Support};

/// On an easy sheet, at least one in this many blanks is filled in.
const BLANKS_PER_HELP: usize = 3;

/// What one sheet shows of a level. Whatever it shows, the level's solution stays the only one.
pub(super) struct Worksheet<'a> {
    pub level: Cow<'a, Level>,
    pub has_pool: bool,
    unsupported: Option<&'static str>,
}

impl<'a> Worksheet<'a> {
    /// A blank sign is one of `signs`.
    pub(super) fn of(level: &'a Level, signs: &[Operator], options: DrawOptions) -> Self {
        let normal = Self { level: Cow::Borrowed(level), has_pool: true, unsupported: None };
        match options.support {
            _ if options.solution => Self { has_pool: false, ..normal },
            Support::Normal => normal,
            Support::Easy => match with_help(level, signs) {
                Some(easier) => Self { level: Cow::Owned(easier), ..normal },
                None => Self { unsupported: Some("it has only one blank"), ..normal },
            },
            Support::Hard
                if Board::of(level).is_ok_and(|board| without_pool(level, &board, signs).is_some()) =>
            {
                Self { has_pool: false, ..normal }
            }
            Support::Hard => Self { unsupported: Some("only its tiles settle its answer"), ..normal },
        }
    }

    pub(super) fn task(&self, signs: &[Operator], language: Language) -> Task {
        let mut sentences = Vec::new();
        if self.level.blanks().next().is_some() && self.has_pool {
            sentences.push(say!(language, "crossword.task.with_tiles"));
            sentences.push(say!(
                language,
                "crossword.task.spare_tiles",
                count = self.level.distractors.len()
            ));
        } else {
            sentences.push(say!(language, "crossword.task.without_tiles"));
        }
        if self.level.has_blank_signs() {
            let signs: Vec<String> =
                signs.iter().map(|sign| sign.glyph(language).replace('-', "–")).collect();
            // Only spaces separate them, since a comma would be taken for a sign too.
            let signs = signs.join("\u{a0}\u{a0}");
            sentences.push(say!(language, "crossword.task.signs", signs));
        }
        Task { instruction: sentences.join(" "), unsupported: self.unsupported }
    }
}

/// The level for an easy sheet. Blanks are filled in until a third is filled and no logic is needed, but the
/// last blank always stays.
///
/// Each time it takes the blank that removes the most logic. Among equals it takes the one that leaves the
/// most equations to work out, and then the one that leaves the lowest score.
fn with_help(level: &Level, signs: &[Operator]) -> Option<Level> {
    let mut blanks = Vec::from_iter(level.places().filter(|&(row, column)| level.is_blank(row, column)));
    let most_left = blanks.len() - blanks.len().div_ceil(BLANKS_PER_HELP);
    let mut checker = Checker::default();
    let mut helped: Option<Level> = None;
    while blanks.len() > 1 {
        let trials = blanks.iter().enumerate().filter_map(|(at, &(row, column))| {
            let mut trial = helped.as_ref().unwrap_or(level).clone();
            trial.reveal(row, column);
            let rating = checker.read_and_prove(&trial, signs).ok()?;
            let finished = checker.board.equations.iter().filter(|equation| equation.blanks == 0).count();
            Some(((rating.logic_steps, finished, rating.score()), at, trial))
        });
        let ((logic_steps, ..), at, best) = trials.min_by_key(|&(rank, ..)| rank)?;
        blanks.remove(at);
        helped = Some(best);
        if blanks.len() <= most_left && logic_steps == 0 {
            break;
        }
    }
    helped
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
