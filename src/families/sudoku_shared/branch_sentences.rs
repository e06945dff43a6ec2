//! The premises of the steps that go through cases. Each case gets a sentence of its own. The comment on
//! each function says which terms a solver must fill in for it.

use super::branch::{Branch, Inference, first_supposed, later_supposed};
use super::clues::ClueName;
use super::deduction::Deduction;
use super::phrases::{all_cells, any_cell, cell, cells_of, digit_of, house_at, houses, struck};
use super::places::CellDigit;
use crate::base::language::{Language, say};

/// `branches` has one for each candidate of the cell.
pub(super) fn cell_forcing_chain(step: &Deduction, language: Language) -> String {
    let options = first_supposed(&step.details.branches);
    say!(
        language,
        "sudoku.premise.cell_forcing_chain",
        cell = all_cells(&cells_of(&options), language),
        digits = language.one_of(options.iter().map(|option| option.value)),
        cases = cases(step, 0, language)
    )
}

/// `branches` has one for each place of the digit in the first of `houses`.
pub(super) fn region_forcing_chain(step: &Deduction, language: Language) -> String {
    let options = first_supposed(&step.details.branches);
    say!(
        language,
        "sudoku.premise.region_forcing_chain",
        digit = digit_of(&options),
        house = house_at(&step.houses, 0, language),
        cells = any_cell(&cells_of(&options), language),
        cases = cases(step, 0, language)
    )
}

/// `branches` has just one, which ends in a contradiction.
pub(super) fn nishio(step: &Deduction, language: Language) -> String {
    say!(language, "sudoku.premise.nishio", case = cases(step, 0, language))
}

/// Each of `branches` supposes the candidate that is struck, and then digits for the other cells.
pub(super) fn aligned_triplet(step: &Deduction, language: Language) -> String {
    say!(
        language,
        "sudoku.premise.aligned_triplet",
        supposed = claims(&step.eliminations, language),
        cells = all_cells(&cells_of(&later_supposed(&step.details.branches)), language),
        cases = cases(step, 1, language)
    )
}

/// A sentence for each branch. The premise has named the first `known` of its supposed candidates already.
fn cases(step: &Deduction, known: usize, language: Language) -> String {
    let case = |branch: &Branch| {
        let supposed = claims(branch.supposed.get(known..).unwrap_or_default(), language);
        let all = inferences(&branch.inferences, language).into_iter();
        let inferences =
            all.reduce(|first, next| say!(language, "sudoku.branch.next_inference", first, next));
        say!(language, "sudoku.branch.case", supposed, inferences = inferences.unwrap_or_default())
    };
    let all = step.details.branches.iter().map(case);
    all.reduce(|first, next| say!(language, "sudoku.branch.next_case", first, next)).unwrap_or_default()
}

/// `r1c1 is 1 and r1c2 is 2`.
fn claims(candidates: &[CellDigit], language: Language) -> String {
    language.all_of(candidates.iter().map(|candidate| {
        say!(language, "sudoku.claim.is", cell = cell(candidate.place, language), digit = candidate.value)
    }))
}

/// What a clue rules out is not said twice if the next inference starts from just that.
fn inferences(mut rest: &[Inference], language: Language) -> Vec<String> {
    let mut said = Vec::new();
    while let [first, later @ ..] = rest {
        let takes_it_up =
            |next: &&Inference| next.clue.is_none() && first.off.iter().all(|off| next.off.contains(off));
        if let Some(next) = later.first().filter(|_| first.clue.is_some()).filter(takes_it_up) {
            said.push(inference(next, first.clue, language));
            rest = &later[1..];
        } else {
            said.push(inference(first, None, language));
            rest = later;
        }
    }
    said
}

/// `r4c1 cannot be 5, so row 4 has its 5 in r4c6`. `by` is a clue that rules some of these candidates out.
fn inference(inference: &Inference, by: Option<ClueName>, language: Language) -> String {
    if let Some(clue) = inference.clue {
        let off = struck(&inference.off, language);
        return say!(language, "sudoku.branch.by_clue", off, clue = clue.phrase(language));
    }
    // If a clue cannot be kept, the solver blames an arbitrary cell of it. So the sentence names the clue instead.
    if let Some(clue) = by.filter(|_| inference.contradiction && inference.house.is_none()) {
        return say!(language, "sudoku.branch.no_filling", clue = clue.phrase(language));
    }
    let mut digits: Vec<u8> = inference.off.iter().map(|candidate| candidate.value).collect();
    digits.dedup();
    let cells = all_cells(&cells_of(&inference.off), language);
    let mut off = say!(language, "sudoku.sentence.clause", cells, digits = language.one_of(digits));
    if let Some(clue) = by {
        off = say!(language, "sudoku.branch.by_clue", off, clue = clue.phrase(language));
    }
    let house = inference.house.map(|house| houses(&[house], language));
    match (inference.on, house) {
        (Some(on), Some(house)) => {
            say!(
                language,
                "sudoku.branch.last_place",
                off,
                house,
                digit = on.value,
                cell = cell(on.place, language)
            )
        }
        (Some(on), None) => say!(language, "sudoku.branch.last_digit", off, digit = on.value),
        (None, Some(house)) => say!(language, "sudoku.branch.no_place", off, house),
        (None, None) if inference.contradiction => say!(language, "sudoku.branch.no_digit", off),
        (None, None) => off,
    }
}
