//! Wings: a few cells of which one must hold a certain digit.

use super::{Cells, Flow, GO_ON, Hunt, Nine, Role, Spot, Unit, View, Why, all_of, list, named, one_of};

/// A pivot with `size` candidates. Each of them is Z, or forces Z into a pincer with two candidates.
pub(super) fn pivoted(view: &View, hunt: &mut Hunt, size: usize) -> Flow {
    for pivot in view.with_count(size) {
        let near = view.with_count(2) & pivot.peers();
        let digits = view.digits(pivot);
        let near = if size == 2 {
            near & view.cells_of_any(digits)
        } else {
            near - view.cells_of_any(Nine::ALL - digits)
        };
        if !near.has_several() {
            continue;
        }
        for z in if size == 2 { view.digits_of_any(near) - digits } else { digits } {
            let wing = Wing { pivot, z, choices: near & view.cells(z) };
            if wing.choices.has_several() {
                let victims = if size == 2 { view.cells(z) } else { view.cells(z) & pivot.peers() };
                wing.complete(view, hunt, digits - Nine::single(z), Cells::NONE, victims)?;
            }
        }
    }
    GO_ON
}

struct Wing {
    pivot: Spot,
    z: usize,
    /// The cells that can serve as pincers.
    choices: Cells,
}

impl Wing {
    /// Picks a pincer for each of the pivot's digits that are `left`.
    fn complete(&self, view: &View, hunt: &mut Hunt, left: Nine, pincers: Cells, victims: Cells) -> Flow {
        let Some(digit) = left.into_iter().next() else {
            let effect = view.strike(Nine::single(self.z), victims);
            return hunt.offer(effect, |why| self.explain(view, why, pincers));
        };
        (self.choices & view.cells(digit)).into_iter().try_for_each(|pincer| {
            self.complete(
                view,
                hunt,
                left - Nine::single(digit),
                pincers | pincer.alone(),
                victims & pincer.peers(),
            )
        })
    }

    fn explain(&self, view: &View, why: &mut Why, pincers: Cells) -> String {
        let (z, cells) = (Nine::single(self.z), pincers | self.pivot.alone());
        why.mark(Role::Pattern, Nine::ALL, cells);
        why.mark(Role::Key, z, cells);
        let mut cases = Vec::new();
        for pincer in pincers {
            let digit = (view.digits(pincer) - z).first();
            why.link((digit, self.pivot.alone()), (digit, pincer.alone()), false);
            cases.push(format!("{} forces {} into {}", named(digit), named(self.z), why.cell(pincer)));
        }
        let (pivot, digits) = (why.cell(self.pivot), one_of(view.digits(self.pivot)));
        let holders = why.one_of(cells & view.cells(self.z));
        format!(
            "{pivot} is {digits}, where {}; in every case {holders} is {}",
            list(cases, "and"),
            named(self.z)
        )
    }
}

/// Two cells with the same two candidates in one band or stack, which do not see each other.
pub(super) fn chute_remote_pair(view: &View, hunt: &mut Hunt) -> Flow {
    for first in view.with_count(2) {
        let digits = view.digits(first);
        for second in (view.with_count(2) & view.cells_of_all(digits)).after(first) - first.peers() {
            // A chute of only two lines has no such cells, and does not stop both from being equal.
            let unseen = (shared_chute(first, second) & view.board.cells()) - first.peers() - second.peers();
            let pair = first.alone() | second.alone();
            let unseen = unseen - pair;
            for absent in digits {
                if unseen.is_empty() || unseen.meets(view.cells(absent) | view.board.placed.get(absent)) {
                    continue;
                }
                let other = digits - Nine::single(absent);
                hunt.offer(view.strike(other, pair.common_peers()), |why| {
                    why.mark(Role::Pattern, digits, pair);
                    why.mark(Role::Pattern, Nine::NONE, unseen);
                    why.mark(Role::Key, other, pair);
                    let (pair, block, unseen) = (why.all_of(pair), why.house(unseen.first().block()), why.one_of(unseen));
                    let (absent, other) = (named(absent), all_of(other));
                    format!("If {pair} were both {absent}, {block} would need it in {unseen}, where it cannot be; one of the two is therefore {other}")
                })?;
            }
        }
    }
    GO_ON
}

/// The band or stack that holds both cells, or nothing.
fn shared_chute(first: Spot, second: Spot) -> Cells {
    let chute = |kind: usize, line: fn(usize) -> Unit| {
        let [own, other] = [first, second].map(|spot| spot.units()[kind].number() / 3);
        (0..3)
            .filter(|_| own == other)
            .fold(Cells::NONE, |cells, offset| cells | line(3 * own + offset).cells())
    };
    chute(1, Unit::row) | chute(2, Unit::column)
}
