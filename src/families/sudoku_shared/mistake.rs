//! The hint for a wrong digit. It names the rule that the digit breaks, if it visibly breaks one.

use serde_json::json;

use super::level::CommonLevel;
use super::phrases::{cell_in_words, houses};
use super::places::{HouseName, Place};
use crate::base::language::{Language, say};
use crate::puzzle::play::{Mark, Role, Step};

/// `digits` has a value for each cell, with 0 for an empty one. The digit at index `wrong` is not the solution's.
pub(super) fn explain(level: &CommonLevel, digits: &[u8], wrong: usize, language: Language) -> Step {
    let digit = digits[wrong];
    let place = cell_in_words(level.place(wrong), language);
    let twins_in = |group: &[usize]| -> Vec<usize> {
        group.iter().copied().filter(|&other| other != wrong && digits[other] == digit).collect()
    };
    let own_houses = Vec::from_iter(level.houses().filter(|&house| level.is_in(wrong, house)));
    let about_house = |house: HouseName, method: String, reason: String| {
        let nudge = say!(language, "sudoku.mistake.check_house", house = houses(&[house], language));
        let cells = level.cells_of(house);
        let step =
            with_cells(Step::graded("mistake", nudge, method, reason), level, &cells, &twins_in(&cells));
        Step { terms: json!({ "houses": [house] }), ..step }
    };

    if let Some(&clashing) = own_houses.iter().find(|&&house| !twins_in(&level.cells_of(house)).is_empty()) {
        let house = houses(&[clashing], language);
        let reason = say!(language, "sudoku.mistake.twice_in_house", digit, cell = place, house);
        return about_house(clashing, say!(language, "sudoku.mistake.find_twins"), reason);
    }
    for clue in level.clues() {
        let twins = twins_in(&level.seen_through(&clue, wrong));
        if twins.is_empty() && !(clue.cells.contains(&wrong) && level.breaks(&clue, digits)) {
            continue;
        }
        let words = clue.rule().words();
        let nudge = say!(language, "sudoku.mistake.check_clue", clue = clue.name.phrase(language));
        let premise = clue.name.fill(words.premise, language);
        let method = say!(language, "sudoku.mistake.check_rule", premise);
        let reason = say!(language, "sudoku.mistake.breaks_rule", premise, digit, cell = place);
        // A rule for the whole grid has no cells of its own to look at.
        let focus = if clue.cells.is_empty() { level.cells_of(own_houses[2]) } else { clue.cells.to_vec() };
        let step = with_cells(Step::graded("mistake", nudge, method, reason), level, &focus, &twins);
        let mut terms = json!(clue.name);
        terms["houses"] = json!([]);
        return Step { terms, ..step };
    }
    // The houses of a cell are its row, its column, its area, and perhaps diagonals.
    let area = own_houses[2];
    let reason = say!(language, "sudoku.mistake.dead_end", digit, cell = place);
    about_house(area, say!(language, "sudoku.mistake.find_guess"), reason)
}

fn with_cells(step: Step, level: &CommonLevel, focus: &[usize], twins: &[usize]) -> Step {
    let mark = |&twin: &usize| {
        let Place { row, column } = level.place(twin);
        Mark::cell(row, column, Role::Reason)
    };
    Step {
        focus: focus.iter().map(|&cell| level.place(cell).into()).collect(),
        marks: twins.iter().map(mark).collect(),
        ..step
    }
}
