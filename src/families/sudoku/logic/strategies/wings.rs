//! Wings: a few cells of which at least one must hold a certain digit, called Z.
//!
//! For example, let the *pivot* r1c1 have the candidates 1 and 2. It sees two *pincers*: r1c5 with 1 and
//! 3, and r5c1 with 2 and 3. If the pivot is 1, then r1c5 is 3. If it is 2, then r5c1 is 3. So r5c5, which
//! sees both pincers, cannot be 3. That is an XY-wing. In the XYZ-wing and the WXYZ-wing the pivot has Z
//! as a candidate too, so a cell must also see the pivot to lose Z.

use super::{BoardView, CellId, CellSet, Evidence, FindCollector, Flow, GO_ON, HouseId, Role, SmallSet};

/// Finds the wings whose pivot has `size` candidates.
pub(super) fn pivoted(view: &BoardView, collector: &mut FindCollector, size: usize) -> Flow {
    for pivot in view.with_count(size) {
        let near = view.with_count(2) & pivot.peers();
        let digits = view.digits(pivot);
        // A pincer of an XY-wing shares one candidate with the pivot. In the larger wings it shares both.
        let near = if size == 2 {
            near & view.cells_of_any(digits)
        } else {
            near - view.cells_of_any(SmallSet::ALL - digits)
        };
        if !near.has_several() {
            continue;
        }
        for z in if size == 2 { view.digits_of_any(near) - digits } else { digits } {
            let wing = Wing { pivot, z, choices: near & view.cells(z) };
            if wing.choices.has_several() {
                let targets = if size == 2 { view.cells(z) } else { view.cells(z) & pivot.peers() };
                wing.complete(view, collector, digits - SmallSet::single(z), CellSet::NONE, targets)?;
            }
        }
    }
    GO_ON
}

struct Wing {
    pivot: CellId,
    z: usize,
    /// The cells that can serve as pincers.
    choices: CellSet,
}

impl Wing {
    /// Picks a pincer for each of the pivot's digits that are `left`. `targets` are the candidates of Z
    /// that see all pincers so far.
    fn complete(
        &self,
        view: &BoardView,
        collector: &mut FindCollector,
        left: SmallSet,
        pincers: CellSet,
        targets: CellSet,
    ) -> Flow {
        let Some(digit) = left.into_iter().next() else {
            let effect = view.strike(SmallSet::single(self.z), targets);
            return collector.offer(effect, |evidence| self.explain(view, evidence, pincers));
        };
        (self.choices & view.cells(digit)).into_iter().try_for_each(|pincer| {
            self.complete(
                view,
                collector,
                left - SmallSet::single(digit),
                pincers | pincer.as_set(),
                targets & pincer.peers(),
            )
        })
    }

    fn explain(&self, view: &BoardView, evidence: &mut Evidence, pincers: CellSet) {
        let z = SmallSet::single(self.z);
        let cells = pincers | self.pivot.as_set();
        evidence.mark(Role::Pattern, SmallSet::ALL, cells);
        evidence.mark(Role::Key, z, cells);

        for pincer in pincers {
            let digit = (view.digits(pincer) - z).first();
            evidence.link((digit, self.pivot.as_set()), (digit, pincer.as_set()), false);
        }
    }
}

/// Finds two cells with the same two candidates that lie in one band or stack, and do not see each other.
///
/// For example, let r1c1 and r2c4 both have the candidates 1 and 2. If both were 1, the 1 of box 3 would
/// have to be in row 3. If it cannot be there, at least one of the two cells is 2, and a cell that sees
/// both cannot be 2.
pub(super) fn chute_remote_pair(view: &BoardView, collector: &mut FindCollector) -> Flow {
    for first in view.with_count(2) {
        let digits = view.digits(first);
        for second in (view.with_count(2) & view.cells_of_all(digits)).after(first) - first.peers() {
            // These are the cells of the third box that see neither of the two. A band or stack of only
            // two lines has none, and the argument does not apply to it.
            let unseen = (shared_chute(first, second) & view.board.cells()) - first.peers() - second.peers();
            let pair = first.as_set() | second.as_set();
            let unseen = unseen - pair;
            for absent in digits {
                if unseen.is_empty() || unseen.meets(view.cells(absent) | view.board.placed.get(absent)) {
                    continue;
                }
                let other = digits - SmallSet::single(absent);
                collector.offer(view.strike(other, pair.common_peers()), |evidence| {
                    evidence.mark_pattern(digits, pair);
                    evidence.mark(Role::Pattern, SmallSet::NONE, unseen);
                    evidence.mark(Role::Key, other, pair);
                    evidence.add_house(unseen.first().block());
                })?;
            }
        }
    }
    GO_ON
}

/// The band or stack that holds both cells, or nothing.
fn shared_chute(first: CellId, second: CellId) -> CellSet {
    let chute = |kind: usize, line: fn(usize) -> HouseId| {
        let [own, other] = [first, second].map(|cell| cell.houses()[kind].number() / 3);
        if own != other {
            return CellSet::NONE;
        }
        (0..3).fold(CellSet::NONE, |cells, offset| cells | line(3 * own + offset).cells())
    };
    chute(1, HouseId::row) | chute(2, HouseId::column)
}
