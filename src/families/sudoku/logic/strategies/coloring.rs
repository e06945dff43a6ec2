//! Simple colouring.
//!
//! The strong links of one digit join its candidates into *nets*. Along each link exactly one end is true.
//! So if the cells of a net get two colours in turn, all cells of one colour hold the digit, and no cell
//! of the other colour does.
//!
//! For example, let the 5 have only r1c1 and r1c5 in row 1, only r1c5 and r4c5 in column 5, and only r4c5
//! and r6c4 in box 5. Then the 5 is in r1c1 and r4c5, or in r1c5 and r6c4. r6c1 sees a cell of each
//! colour, so it cannot be 5.

use super::{BoardView, CellSet, Evidence, FindCollector, Flow, GO_ON, Role, SmallSet};

/// The trap: a candidate that sees both colours is false.
pub(super) fn trap(view: &BoardView, collector: &mut FindCollector) -> Flow {
    each_net(view, |digit, [first, second]| {
        let targets = (first.any_peers() & second.any_peers()) - first - second;
        collector.offer(view.strike(SmallSet::single(digit), targets), |evidence| {
            explain(view, evidence, digit, [first, second])
        })
    })
}

/// The wrap: a colour that stands twice in a house is false.
pub(super) fn wrap(view: &BoardView, collector: &mut FindCollector) -> Flow {
    each_net(view, |digit, colors| {
        for color in colors {
            let Some(cell) = color.into_iter().find(|cell| cell.peers().meets(color)) else { continue };
            collector.offer(view.strike(SmallSet::single(digit), color), |evidence| {
                let clash = cell.as_set() | (cell.peers() & color).first().as_set();
                explain(view, evidence, digit, colors);
                evidence.set_clash(clash);
            })?;
        }
        GO_ON
    })
}

/// Visits the two colours of each net of at least three cells.
fn each_net(view: &BoardView, mut visit: impl FnMut(usize, [CellSet; 2]) -> Flow) -> Flow {
    for digit in view.digits_with_unplaceable() {
        let mut left = view.linked(digit);
        while !left.is_empty() {
            let mut newest = left.first().as_set();
            let mut colors = [CellSet::NONE; 2];
            for color in [0, 1].into_iter().cycle() {
                colors[color] |= newest;
                left -= newest;
                newest = left
                    & newest.into_iter().fold(CellSet::NONE, |all, cell| all | view.partners(digit, cell));
                if newest.is_empty() {
                    break;
                }
            }
            if colors.iter().any(|color| color.has_several()) {
                visit(digit, colors)?;
            }
        }
    }
    GO_ON
}

fn explain(view: &BoardView, evidence: &mut Evidence, digit: usize, [first, second]: [CellSet; 2]) {
    evidence.mark(Role::Off, SmallSet::single(digit), first);
    evidence.mark(Role::On, SmallSet::single(digit), second);
    for cell in first {
        for partner in view.partners(digit, cell) {
            evidence.link((digit, cell.as_set()), (digit, partner.as_set()), true);
        }
    }
}
