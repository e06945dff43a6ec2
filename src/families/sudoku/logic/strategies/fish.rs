//! X-wing, swordfish and jellyfish, which are the *fish* of two, three and four lines.
//!
//! For example, if the 5 of row 1 and the 5 of row 4 can both only be in columns 2 and 7, then one of them
//! is the 5 of column 2 and the other is the 5 of column 7. No other row can have its 5 in these columns.
//! The rows are the *bases* of this fish, and the columns are its *covers*.

use super::subsets::each_tight_choice;
use super::{BoardView, CellSet, FindCollector, Flow, GO_ON, HouseId, SmallSet};

/// Gives the row, or the column, with a number.
type Line = fn(usize) -> HouseId;

pub(super) fn find(view: &BoardView, collector: &mut FindCollector, size: usize) -> Flow {
    for digit in view.digits_with_unplaceable() {
        for (base, cover) in
            [(HouseId::row as Line, HouseId::column as Line), (HouseId::column, HouseId::row)]
        {
            let places = std::array::from_fn(|line| view.places_by_digit().set(base(line), digit));
            each_tight_choice(&places, size, &mut |bases, covers| {
                let fish = cells(bases, base) & view.cells(digit);
                collector.offer(
                    view.strike(SmallSet::single(digit), cells(covers, cover) - fish),
                    |evidence| {
                        evidence.mark_pattern(SmallSet::single(digit), fish);
                        for line in bases.into_iter().map(base).chain(covers.into_iter().map(cover)) {
                            evidence.add_house(line);
                        }
                    },
                )
            })?;
        }
    }
    GO_ON
}

/// All cells of the lines with these numbers.
fn cells(numbers: SmallSet, line: Line) -> CellSet {
    numbers.into_iter().fold(CellSet::NONE, |all, number| all | line(number).cells())
}
