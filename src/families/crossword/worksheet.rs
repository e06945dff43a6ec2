//! A level on paper: how much a sheet helps, what it tells the child to do, and its heading.

use std::borrow::Cow;

use super::board::Board;
use super::level::Level;
use super::operator::Operator;
use super::params::Params;
use super::play::list;
use super::rules::Checker;
use super::solver::without_pool;
use crate::base::language::Language;
use crate::puzzle::Task;
use crate::puzzle::drawing::{DrawOptions, Support};

/// An easy sheet has at least one in so many of its blanks filled in.
const BLANKS_PER_HELP: usize = 3;

/// What one sheet shows of a level. Every sheet has the level's answer, and no other.
pub(super) struct Sheet<'a> {
    pub level: Cow<'a, Level>,
    pub has_pool: bool,
    unsupported: Option<&'static str>,
}

impl<'a> Sheet<'a> {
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
            sentences.push(String::from(language.pick(
                "Setze die Zahlen so in die leeren Felder ein, dass alle Aufgaben stimmen.",
                "Put the numbers into the empty squares so that every equation is true.",
            )));
            sentences.push(match self.level.distractors.len() {
                0 => language
                    .pick("Jedes Kärtchen brauchst du genau einmal.", "Use each tile exactly once.")
                    .into(),
                1 => language
                    .pick(
                        "Nimm jedes Kärtchen höchstens einmal; eines bleibt übrig.",
                        "Use each tile once at most; one is left over.",
                    )
                    .into(),
                count => language.pick(
                    format!("Nimm jedes Kärtchen höchstens einmal; {count} bleiben übrig."),
                    format!("Use each tile once at most; {count} are left over."),
                ),
            });
        } else {
            sentences.push(String::from(language.pick(
                "Fülle die leeren Felder so aus, dass alle Aufgaben stimmen.",
                "Fill in the blanks so that every equation is true.",
            )));
        }
        if self.level.has_blank_signs() {
            let signs = signs.iter().map(|sign| sign.glyph(language).replace('-', "–"));
            // Brackets or a full stop would be taken for signs too.
            let signs = Vec::from_iter(signs).join("\u{a0}\u{a0}");
            sentences.push(language.pick(
                format!("In jeden Kreis gehört eines der Rechenzeichen\u{a0}\u{a0}{signs}"),
                format!("Each circle takes one of the signs\u{a0}\u{a0}{signs}"),
            ));
        }
        Task { instruction: sentences.join(" "), unsupported: self.unsupported }
    }
}

/// Fills in blanks until a third is filled and no logic is needed. Each removes the most logic, and
/// then leaves the most equations to work out, at the lowest score. The last blank always stays.
fn with_help(level: &Level, signs: &[Operator]) -> Option<Level> {
    let mut blanks = Vec::from_iter(level.places().filter(|&(row, column)| level.is_blank(row, column)));
    let (most_left, mut checker) =
        (blanks.len() - blanks.len().div_ceil(BLANKS_PER_HELP), Checker::default());
    let mut helped: Option<Level> = None;
    while blanks.len() > 1 {
        let trials = blanks.iter().enumerate().filter_map(|(at, &(row, column))| {
            let mut trial = helped.as_ref().unwrap_or(level).clone();
            trial.reveal(row, column);
            let rating = checker.read(&trial).and_then(|()| checker.prove(&trial, signs)).ok()?;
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
    WholeTens,
    /// With its grade in German and English.
    Logic(&'static str, &'static str),
}

const DISPLAY_NAMES: [(&str, Topic); 14] = [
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
    ("Rechenlogik – leicht", Topic::Logic("leicht", "easy")),
    ("Rechenlogik – mittel", Topic::Logic("mittel", "medium")),
    ("Rechenlogik – schwer", Topic::Logic("schwer", "hard")),
];

/// Takes the range from the parameters, and drops a topic that they do not bear out.
pub(super) fn heading(params: &Params, display_name: &str, language: Language) -> Option<String> {
    let &(_, topic) = DISPLAY_NAMES.iter().find(|&&(name, _)| name == display_name)?;
    let has_only =
        |is_product| params.allowed_operators.iter().all(|sign| sign.is_multiplicative() == is_product);
    let topic = match topic {
        Topic::Year(year) => format!("{} {year}", language.pick("Klasse", "Year")),
        Topic::PassingTens if params.min_carry_percent >= 50 && !has_only(true) => {
            language.pick("Zehnerübergang", "Passing the ten").into()
        }
        Topic::WholeTens if params.number_step.is_multiple_of(10) => {
            language.pick("Zehnerzahlen", "Whole tens").into()
        }
        Topic::TimesTables if has_only(true) && params.max_factors().1 <= 20 => {
            let tables = list(params.times_tables.iter().map(u32::to_string), language.pick("und", "and"));
            return Some(match params.times_tables.len() {
                1..=5 => {
                    language.pick(format!("Einmaleins mit {tables}"), format!("Times tables of {tables}"))
                }
                _ => language.pick("Einmaleins", "Times tables").into(),
            });
        }
        Topic::Logic(german, english) if params.logic_percent >= 50 => {
            return Some(
                language.pick(format!("Rechenlogik – {german}"), format!("Number logic – {english}")),
            );
        }
        _ => language.pick("Rechenrätsel", "Math crossword").into(),
    };
    Some(format!("{topic} – {} {}", language.pick("bis", "up to"), grouped(params.max_value, language)))
}

/// German schools group digits only from five on.
fn grouped(number: u32, language: Language) -> String {
    let mut digits = number.to_string();
    if digits.len() > language.pick(4, 3) {
        (1..=(digits.len() - 1) / 3).fold(digits.len(), |end, _| {
            digits.insert(end - 3, language.pick(' ', ','));
            end - 3
        });
    }
    digits
}
