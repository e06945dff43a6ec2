//! Steps that place a digit at a glance.

use super::{Effect, Flow, GO_ON, Hunt, Nine, Role, Strategy, Tenths, Unit, View, named};

/// The score of a hidden single in a row or column. One in a box is easier to see.
pub(in crate::families::sudoku::logic) const HIDDEN_SINGLE_IN_LINE: Tenths = 15;

pub(super) fn last_digit(view: &View, hunt: &mut Hunt) -> Flow {
    for unit in Unit::all() {
        let Some(spot) = (view.board.open & unit.cells()).only() else { continue };
        for digit in view.board.candidates.at(spot) {
            hunt.offer(Effect::place(spot, digit), |why| {
                why.mark(Role::Key, Nine::single(digit), spot.alone());
                format!("Only one cell of {} is empty", why.house(unit))
            })?;
        }
    }
    GO_ON
}

pub(super) fn hidden(view: &View, hunt: &mut Hunt) -> Flow {
    for unit in Unit::all() {
        let extra = if unit.is_box() { 0 } else { HIDDEN_SINGLE_IN_LINE - Strategy::HiddenSingle.tenths() };
        if !hunt.wants(extra) {
            break;
        }
        for digit in 0..9 {
            let Some(spot) = (view.cells(digit) & unit.cells()).only() else { continue };
            hunt.offer_harder(extra, Effect::place(spot, digit), |why| {
                let ruled_out = (view.board.open & unit.cells()) - spot.alone();
                why.mark(Role::Pattern, Nine::NONE, view.board.placed.get(digit) & ruled_out.any_peers());
                why.mark(Role::Key, Nine::single(digit), spot.alone());
                format!("Only one cell of {} can take the {}", why.house(unit), named(digit))
            })?;
        }
    }
    GO_ON
}

pub(super) fn naked(view: &View, hunt: &mut Hunt) -> Flow {
    for spot in view.with_count(1) {
        let digits = view.board.candidates.at(spot);
        hunt.offer(Effect::place(spot, digits.first()), |why| {
            why.mark(Role::Key, digits, spot.alone());
            format!("Every other digit is ruled out for {}", why.cell(spot))
        })?;
    }
    GO_ON
}
