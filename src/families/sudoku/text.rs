//! Words about a level: for a terminal, and above a worksheet.

use super::Shape;
use super::level::Level;
use super::logic::explain;
use super::params::Demands;
use crate::base::language::Language;
use crate::base::score::Score;
use crate::families::sudoku_shared::{Grade, Heading};
use crate::puzzle::TextOptions;

pub(super) fn describe(demands: &Demands, level: &Level, options: TextOptions) -> String {
    if options.steps {
        return explain(&level.puzzle, demands.allowed).text(options.language);
    }
    let givens = level.puzzle.filled_count();
    let hardest = level.hardest.escape_debug();
    let mut text = format!("{}{givens} givens, hardest strategy {hardest}\n", level.puzzle.framed());
    if options.solution {
        text.extend(["\nSolution\n", &level.solution.framed()]);
    }
    text
}

/// The heading for a profile that has a built-in display name. Such a name states a size or a grade. The
/// heading states the same, but takes it from the parameters, which a user may have changed.
pub(super) fn heading(demands: &Demands, display_name: &str, language: Language) -> Option<String> {
    let size = demands.shape.size();
    if Shape::ALL.into_iter().any(|shape| display_name == format!("Sudoku {shape}")) {
        return Some(Heading { size: Some(size), ..Heading::default() }.text(language));
    }
    let named = display_name.strip_prefix("Sudoku – ")?;
    let is_named =
        |grade: Grade| [Language::German, Language::English].iter().any(|&its| grade.word(its) == named);
    if !Grade::ALL.into_iter().any(is_named) {
        return None;
    }
    let lowest = demands.required.iter().map(|required| required.score()).fold(demands.floor, Score::max);
    let hardest_grade =
        if demands.allowed.only_branching().is_empty() { Grade::Expert } else { Grade::Extreme };
    let within_reach = *hardest_grade.scores().end();
    let highest = demands.ceiling.map_or(within_reach, |ceiling| ceiling.min(within_reach));
    let heading = Heading {
        size: (demands.shape != Shape::Nine).then_some(size),
        grade: Grade::of_all(&(lowest..=highest)),
        ..Heading::default()
    };
    Some(heading.text(language))
}
