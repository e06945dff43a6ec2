//! Simple colouring: the strong links of one digit form nets in which one of two colours is true.

use super::{Cells, Flow, GO_ON, Hunt, Nine, Role, View, Why, named};

/// The trap: a candidate that sees both colours is false.
pub(super) fn trap(view: &View, hunt: &mut Hunt) -> Flow {
    each_net(view, |digit, [first, second]| {
        let victims = (first.any_peers() & second.any_peers()) - first - second;
        hunt.offer(view.strike(Nine::single(digit), victims), |why| {
            explain(view, why, digit, [first, second])
        })
    })
}

/// The wrap: a colour that stands twice in a house is false.
pub(super) fn wrap(view: &View, hunt: &mut Hunt) -> Flow {
    each_net(view, |digit, colors| {
        for color in colors {
            let Some(spot) = color.into_iter().find(|spot| spot.peers().meets(color)) else { continue };
            hunt.offer(view.strike(Nine::single(digit), color), |why| {
                let clash = spot.alone() | (spot.peers() & color).first().alone();
                format!("{}; but {} see each other", explain(view, why, digit, colors), why.all_of(clash))
            })?;
        }
        GO_ON
    })
}

/// Visits the two colours of each net of at least three cells.
fn each_net(view: &View, mut visit: impl FnMut(usize, [Cells; 2]) -> Flow) -> Flow {
    for digit in view.loose_digits() {
        let mut left = view.linked(digit);
        while !left.is_empty() {
            let mut newest = left.first().alone();
            let mut colors = [Cells::NONE; 2];
            for color in [0, 1].into_iter().cycle() {
                colors[color] |= newest;
                left -= newest;
                newest =
                    left & newest.into_iter().fold(Cells::NONE, |all, spot| all | view.partners(digit, spot));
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

fn explain(view: &View, why: &mut Why, digit: usize, [first, second]: [Cells; 2]) -> String {
    why.mark(Role::Off, Nine::single(digit), first);
    why.mark(Role::On, Nine::single(digit), second);
    for spot in first {
        for partner in view.partners(digit, spot) {
            why.link((digit, spot.alone()), (digit, partner.alone()), true);
        }
    }
    let (digit, first, second) = (named(digit), why.all_of(first), why.all_of(second));
    format!("Following the houses where {digit} has two places, it is either in {first}, or in {second}")
}
