//! Words about a level: for a terminal, and above a worksheet.

use super::Shape;
use super::level::Level;
use super::logic::explain;
use super::params::Demands;
use crate::base::language::Language;
use crate::base::score::Score;
use crate::puzzle::TextOptions;

/// The lowest score of each grade in hundredths, and its German and English name.
const GRADES: [(u32, &str, &str); 4] = [
    (0, "leicht", "easy"),
    (150, "mittel", "medium"),
    (250, "schwer", "hard"),
    (500, "sehr schwer", "expert"),
];

pub(super) fn describe(demands: &Demands, level: &Level, options: TextOptions) -> String {
    if options.steps {
        return explain(&level.puzzle, demands.allowed).to_string();
    }
    let (givens, hardest) = (level.puzzle.filled_count(), level.hardest.escape_debug());
    let mut text = format!("{}{givens} givens, hardest strategy {hardest}\n", level.puzzle.framed());
    if options.solution {
        text.extend(["\nSolution\n", &level.solution.framed()]);
    }
    text
}

pub(super) fn grade(score: Score, language: Language) -> &'static str {
    let (_, german, english) = GRADES[GRADES.partition_point(|grade| grade.0 <= score.hundredths()) - 1];
    language.pick(german, english)
}

/// Says what a built-in name says, the size or the grade, as far as it holds for every level.
pub(super) fn heading(demands: &Demands, display_name: &str, language: Language) -> Option<String> {
    let sized = |shape: Shape| format!("Sudoku {shape}");
    if Shape::ALL.into_iter().any(|shape| display_name == sized(shape)) {
        return Some(sized(demands.shape));
    }
    let named = display_name.strip_prefix("Sudoku – ")?;
    GRADES.iter().find(|&&(_, german, english)| named == german || named == english)?;
    let noun = if demands.shape == Shape::Nine { "Sudoku".to_owned() } else { sized(demands.shape) };
    let lowest = demands.required.iter().map(|required| required.score()).fold(demands.floor, Score::max);
    let highest = demands.ceiling.unwrap_or(Score::from_hundredths(u32::MAX));
    let [lowest, highest] = [lowest, highest].map(|score| grade(score, language));
    Some(if lowest == highest { format!("{noun} – {lowest}") } else { noun })
}

pub(super) fn instruction(shape: Shape, language: Language) -> String {
    let size = shape.size();
    match language {
        Language::German => format!(
            "Trage die Zahlen von 1 bis {size} ein. Jede Zahl kommt in jeder Zeile, in jeder Spalte und in jedem dick umrandeten Block genau einmal vor."
        ),
        Language::English => format!(
            "Fill in the numbers from 1 to {size}. Each number appears exactly once in every row, every column and every outlined box."
        ),
    }
}
