//! The hint for a wrong digit. It names the rule that the digit breaks, if it visibly breaks one.

use serde_json::json;

use super::level::CommonLevel;
use super::phrases::{cell, cell_in_words, houses};
use super::places::{HouseName, Place};
use crate::base::language::{Language, say};
use crate::puzzle::play::{Cage, Mark, Role, Step};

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
    if let Some((index, cage)) = level.cages.iter().enumerate().find(|(_, cage)| cage.cells.contains(&wrong))
        && let twins = twins_in(&cage.cells)
        && (!twins.is_empty() || misses_its_sum(cage, digits))
    {
        let first = cage.cells.iter().copied().min().unwrap_or(wrong);
        let name =
            say!(language, "sudoku.cage.name", sum = cage.sum, cell = cell(level.place(first), language));
        let nudge = say!(language, "sudoku.mistake.check_cage", cage = name);
        let (method, reason) = if twins.is_empty() {
            let reason = say!(language, "sudoku.mistake.misses_sum", digit, cell = place, sum = cage.sum);
            (say!(language, "sudoku.mistake.add_up"), reason)
        } else {
            let reason = say!(language, "sudoku.mistake.twice_in_cage", digit, cell = place);
            (say!(language, "sudoku.mistake.find_twins"), reason)
        };
        let step = with_cells(Step::graded("mistake", nudge, method, reason), level, &cage.cells, &twins);
        return Step { terms: json!({ "houses": [], "cage": index }), ..step };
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

/// Whether the digits of a cage are too high for its sum already, or fill it and are too low.
pub(super) fn misses_its_sum(cage: &Cage, digits: &[u8]) -> bool {
    let sum: u32 = cage.cells.iter().map(|&cell| u32::from(digits[cell])).sum();
    let empty = cage.cells.iter().filter(|&&cell| digits[cell] == 0).count() as u32;
    // Each empty cell will add at least 1.
    sum + empty > cage.sum || (empty == 0 && sum < cage.sum)
}
