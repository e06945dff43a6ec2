//! The premises of the steps that follow links or assume a single solution. The comment on each function
//! says which terms a solver must fill in for it.

use super::deduction::{ChainLink, Deduction, Role, SubsetKind};
use super::phrases::{all_cells, any_cell, cell, cells_of, digit_of, digits_in, house_at};
use super::places::{CellDigit, Place};
use crate::base::language::{Language, key, say};

/// `links` are strong and weak in turn, and `houses` has the house of each strong link.
pub(super) fn strong_links(step: &Deduction, language: Language) -> String {
    let mut premise = String::new();
    for (position, link) in step.links.iter().filter(|link| link.strong).enumerate() {
        let house = house_at(&step.houses, position, language);
        let exit = any_cell(&cells_of(&link.to), language);
        premise = if position == 0 {
            let entry = any_cell(&cells_of(&link.from), language);
            say!(language, "sudoku.premise.first_link", digit = digit_of(&link.from), entry, house, exit)
        } else {
            let entry = all_cells(&cells_of(&link.from), language);
            say!(language, "sudoku.premise.next_link", premise, entry, house, exit)
        };
    }
    premise
}

/// `links` are strong and weak in turn, and start and end with a strong one.
pub(super) fn chain(step: &Deduction, language: Language) -> String {
    let (Some(first), Some(last)) = (step.links.first(), step.links.last()) else { return String::new() };
    let start = claim(&first.from, true, language);
    let end = claim(&last.to, true, language);
    say!(language, "sudoku.premise.chain", premise = implications(&step.links, language), start, end)
}

/// `links` are those of a chain, followed by the weak link back to its start.
pub(super) fn cycle(step: &Deduction, language: Language) -> String {
    let Some((_, open)) = step.links.split_last() else { return String::new() };
    say!(language, "sudoku.premise.cycle", premise = implications(open, language))
}

/// `If r1c1 is not 1, then r1c1 is 2, r1c5 is not 2 and r1c5 is 3`.
fn implications(links: &[ChainLink], language: Language) -> String {
    let Some(first) = links.first() else { return String::new() };
    let claims = language.all_of(links.iter().map(|link| claim(&link.to, link.strong, language)));
    let cell = any_cell(&cells_of(&first.from), language);
    say!(language, "sudoku.premise.implications", cell, digit = digit_of(&first.from), claims)
}

/// `r1c1 is 2`, or `r1c1 is not 2`.
fn claim(end: &[CellDigit], is_true: bool, language: Language) -> String {
    let wording = if is_true { key!("sudoku.claim.is") } else { key!("sudoku.claim.is_not") };
    say!(language, wording, cell = any_cell(&cells_of(end), language), digit = digit_of(end))
}

/// `links` lead from the pivot to each pincer. The `key` candidates are the digit that one cell must hold.
pub(super) fn wing(step: &Deduction, language: Language) -> String {
    let Some(pivot) = first_linked_cell(step) else { return String::new() };
    let keys = step.with_role(Role::Key);
    let digit = digit_of(&keys);
    let case = |link: &ChainLink| {
        let pincer = any_cell(&cells_of(&link.to), language);
        say!(language, "sudoku.claim.forces", choice = digit_of(&link.from), digit, pincer)
    };
    let candidates: Vec<CellDigit> = step.candidates.iter().map(|marked| marked.candidate).collect();
    say!(
        language,
        "sudoku.premise.wing",
        pivot = cell(pivot, language),
        choices = language.one_of(digits_in(&candidates, pivot)),
        cases = language.all_of(step.links.iter().map(case)),
        holders = any_cell(&cells_of(&keys), language),
        digit
    )
}

/// `digits` and `houses` are those of the set, and the first link leads from the partner cell to it. The
/// `key` candidates are the digit that one cell must hold. A set that is linked twice has none.
pub(super) fn almost_locked_set(step: &Deduction, language: Language) -> String {
    let Some(partner_cell) = first_linked_cell(step) else { return String::new() };
    let set: Vec<Place> = step.cells.iter().copied().filter(|&place| place != partner_cell).collect();
    let partner = cell(partner_cell, language);
    let cells = all_cells(&set, language);
    let house = house_at(&step.houses, 0, language);
    let keys = step.with_role(Role::Key);
    if keys.is_empty() {
        let digits = language.all_of(&step.details.digits);
        return say!(language, "sudoku.premise.doubly_linked_set", partner, house, cells, digits);
    }
    let linked = digit_of(&step.links[0].from);
    let rest = language.all_of(step.details.digits.iter().filter(|&&digit| digit != linked));
    let holders = any_cell(&cells_of(&keys), language);
    let digit = digit_of(&keys);
    say!(language, "sudoku.premise.almost_locked_set", partner, digit, linked, cells, house, rest, holders)
}

fn first_linked_cell(step: &Deduction) -> Option<Place> {
    Some(step.links.first()?.from.first()?.place)
}

/// The two cells have the digit that they cannot both hold as `pattern`, and the other one as `key`. The
/// remaining `cells` are those of the box that see neither of the two.
pub(super) fn remote_pair(step: &Deduction, language: Language) -> String {
    let keys = step.with_role(Role::Key);
    let pair = cells_of(&keys);
    let unseen: Vec<Place> = step.cells.iter().copied().filter(|place| !pair.contains(place)).collect();
    say!(
        language,
        "sudoku.premise.remote_pair",
        pair = all_cells(&pair, language),
        absent = digit_of(&step.with_role(Role::Pattern)),
        house = house_at(&step.houses, 0, language),
        unseen = any_cell(&unseen, language),
        digit = digit_of(&keys)
    )
}

/// The candidates of one colour are `off`, and those of the other are `on`.
pub(super) fn coloring(step: &Deduction, language: Language) -> String {
    let off = step.with_role(Role::Off);
    let first = all_cells(&cells_of(&off), language);
    let second = all_cells(&cells_of(&step.with_role(Role::On)), language);
    let premise = say!(language, "sudoku.premise.colors", digit = digit_of(&off), first, second);
    if step.details.clash.is_empty() {
        return premise;
    }
    say!(language, "sudoku.premise.color_clash", premise, cells = all_cells(&step.details.clash, language))
}

/// The `key` candidates are the guards. If there is a `subset`, `houses` has its house.
pub(super) fn deadly(step: &Deduction, language: Language) -> String {
    let keys = step.with_role(Role::Key);
    let guard = |place| {
        let digit = language.one_of(digits_in(&keys, place));
        say!(language, "sudoku.claim.is", cell = cell(place, language), digit)
    };
    let guards = cells_of(&keys).into_iter().map(guard);
    let guards = guards.reduce(|first, second| say!(language, "sudoku.claim.either", first, second));
    let threat = threat(step, language);
    let premise = say!(language, "sudoku.premise.guards", threat, guards = guards.unwrap_or_default());
    let Some(subset) = &step.details.subset else { return premise };
    let wording = match subset.kind {
        SubsetKind::Naked => key!("sudoku.premise.guards_and_naked_subset"),
        SubsetKind::Hidden => key!("sudoku.premise.guards_and_hidden_subset"),
        SubsetKind::Locked => key!("sudoku.premise.guards_and_locked_digit"),
    };
    let house = house_at(&step.houses, 0, language);
    let cells = all_cells(&subset.cells, language);
    say!(language, wording, premise, house, cells, digits = language.all_of(&subset.digits))
}

/// The `key` candidates are the digit that is locked in the two `houses`.
pub(super) fn hidden_rectangle(step: &Deduction, language: Language) -> String {
    say!(
        language,
        "sudoku.premise.hidden_rectangle",
        threat = threat(step, language),
        digit = digit_of(&step.eliminations),
        corner = all_cells(&cells_of(&step.eliminations), language),
        locked = digit_of(&step.with_role(Role::Key)),
        row = house_at(&step.houses, 0, language),
        column = house_at(&step.houses, 1, language)
    )
}

/// What would go wrong without the guards. A rectangle or loop has its pair in `digits`, and a BUG has none.
fn threat(step: &Deduction, language: Language) -> String {
    if step.details.digits.is_empty() {
        return language.text(key!("sudoku.premise.bug")).to_owned();
    }
    let digits = language.all_of(&step.details.digits);
    say!(language, "sudoku.premise.deadly_pattern", cells = all_cells(&step.deadly_cells(), language), digits)
}
