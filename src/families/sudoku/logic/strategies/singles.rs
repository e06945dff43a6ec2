//! Steps that place a digit at a glance.

use super::{BoardView, Effect, FindCollector, Flow, GO_ON, HouseId, Role, SmallSet, Strategy};
use crate::families::sudoku_shared::HIDDEN_SINGLE_IN_LINE;

pub(super) fn last_digit(view: &BoardView, collector: &mut FindCollector) -> Flow {
    for house in HouseId::all() {
        let Some(cell) = (view.board.open & house.cells()).only() else { continue };
        for digit in view.board.candidates.at(cell) {
            collector.offer(Effect::place(cell, digit), |evidence| {
                evidence.mark(Role::Key, SmallSet::single(digit), cell.as_set());
                evidence.add_house(house);
            })?;
        }
    }
    GO_ON
}

pub(super) fn hidden(view: &BoardView, collector: &mut FindCollector) -> Flow {
    for house in HouseId::all() {
        let extra = if house.is_box() { 0 } else { HIDDEN_SINGLE_IN_LINE - Strategy::HiddenSingle.tenths() };
        if !collector.wants(extra) {
            break;
        }
        for digit in 0..9 {
            let Some(cell) = (view.cells(digit) & house.cells()).only() else { continue };
            collector.offer_harder(extra, Effect::place(cell, digit), |evidence| {
                // The evidence is the placed digits that keep this digit out of the house's other open
                // cells.
                let ruled_out = (view.board.open & house.cells()) - cell.as_set();
                evidence.mark(
                    Role::Pattern,
                    SmallSet::NONE,
                    view.board.placed.get(digit) & ruled_out.any_peers(),
                );
                evidence.mark(Role::Key, SmallSet::single(digit), cell.as_set());
                evidence.add_house(house);
            })?;
        }
    }
    GO_ON
}

pub(super) fn naked(view: &BoardView, collector: &mut FindCollector) -> Flow {
    for cell in view.with_count(1) {
        let digits = view.board.candidates.at(cell);
        collector.offer(Effect::place(cell, digits.first()), |evidence| {
            evidence.mark(Role::Key, digits, cell.as_set());
        })?;
    }
    GO_ON
}
