//! A level for the terminal: its board, its pool, and the way to solve it in words.

use super::arithmetic::Evaluation;
use super::level::{BLOCK, Frame, Level};
use super::numerals::Numerals;
use super::operator::Operator;
use super::play::terms_of_steps;
use super::puzzle::Position;
use super::rules::Checker;
use crate::base::language::Language;
use crate::puzzle::TextOptions;

/// A blank sign is one of `signs`.
pub(super) fn describe(level: &Level, signs: &[Operator], options: TextOptions) -> String {
    let language = options.language;
    let mut sections = vec![board(level, false, language), pool(level, signs, language)];
    let numerals = Numerals::for_sentences(level, language);
    let mut checker = Checker::default();
    if let Ok(rating) = checker.read_and_prove(level, signs) {
        sections.push(format!("Effort: logic {}, arithmetic {}\n", rating.logic, rating.arithmetic));
        if options.steps {
            sections.push(format!("Steps:\n{}", steps(level, &checker, language)));
        }
    }
    if options.solution {
        sections.push(format!("Solution:\n\n{}", board(level, true, language)));
        if !level.distractors.is_empty() {
            sections.push(line("Left over", level.distractors.iter().map(|&tile| numerals.number(tile))));
        }
    }
    sections.join("\n")
}

/// The blanks for numbers are lettered in reading order: A to Z, then AA.
fn label(level: &Level, cell: Position) -> String {
    let before = level.places().take_while(|&place| Position::of(place) != cell);
    let index = before
        .filter_map(|(row, column)| level.number_at(row, column))
        .filter(|number| number.is_blank)
        .count();
    let letter = |index: usize| char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter(index).into() } else { format!("{}{}", letter(index / 26 - 1), letter(index)) }
}

/// An open blank is a letter in square brackets if it takes a number, and a circle if it takes a sign. Once
/// solved, its number stands in square brackets, and its sign in round ones.
fn cell_text(level: &Level, row: usize, column: usize, solved: bool, language: Language) -> String {
    let (text, [open, close]) = match (level.number_at(row, column), level.operator_at(row, column)) {
        (Some(number), _) => {
            let numerals = Numerals::for_sentences(level, language);
            // The square brackets of an answer take the place of round ones.
            (
                numerals.in_square(number.value, !number.is_blank && level.follows_operator(row, column)),
                ['[', ']'],
            )
        }
        (_, Some(operator)) => (operator.glyph(language).to_owned(), ['(', ')']),
        _ => return if level.cell(row, column) == BLOCK { "" } else { "=" }.to_owned(),
    };
    match (level.is_blank(row, column), solved) {
        (false, _) => text,
        (true, false) if level.number_at(row, column).is_none() => "○".to_owned(),
        (true, false) => format!("{open}{}{close}", label(level, Position { row, column })),
        (true, true) => format!("{open}{text}{close}"),
    }
}

fn board(level: &Level, solved: bool, language: Language) -> String {
    let Frame { top, left, height, width } = level.frame();
    let texts: Vec<Vec<String>> = (top..top + height)
        .map(|row| {
            (left..left + width).map(|column| cell_text(level, row, column, solved, language)).collect()
        })
        .collect();
    let widths: Vec<_> = (0..width)
        .map(|column| texts.iter().map(|row| row[column].chars().count()).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let cells: String =
            row.iter().zip(&widths).map(|(text, &width)| format!("  {text:^width$}")).collect();
        format!("{}\n", cells.trim_end())
    };
    texts.iter().map(line).collect()
}

fn line(title: &str, items: impl IntoIterator<Item: ToString>) -> String {
    format!("{title}: {}\n", Vec::from_iter(items.into_iter().map(|item| item.to_string())).join("  "))
}

fn pool(level: &Level, signs: &[Operator], language: Language) -> String {
    let numerals = Numerals::for_sentences(level, language);
    let mut text = line("Pool", level.pool().into_iter().map(|tile| numerals.number(tile)));
    if !level.distractors.is_empty() {
        text += &line("Tiles left over", [level.distractors.len()]);
    }
    if level.has_blank_signs() {
        text += &line("Signs", signs.iter().map(|sign| sign.glyph(language)));
    }
    match level.arithmetic().evaluation {
        Evaluation::Either => text,
        Evaluation::Precedence => text + "Order: precedence\n",
        Evaluation::LeftToRight => text + "Order: left to right\n",
    }
}

/// The steps of a checker that has just proved the level, numbered.
fn steps(level: &Level, checker: &Checker, language: Language) -> String {
    let told =
        terms_of_steps(level, &checker.board, &checker.solver).into_iter().zip(1..).map(|(terms, number)| {
            format!(
                "{number:>3}. {}\n",
                terms.lettered_reason(Numerals::for_sentences(level, language), &|cell| label(level, cell))
            )
        });
    told.collect()
}
