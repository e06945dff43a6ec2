//! The aligned triplet, which tries all ways to fill three cells.
//!
//! A *witness* is a cell with two or three candidates that sees all three. The three cannot take all of a
//! witness's candidates between them. If that, or a digit twice in a house, rules out every way that has a
//! certain candidate, then the candidate is false.
//!
//! For example, let r1c1 have a 1, r1c2 have 2 and 3, and r1c3 have 4 and 5. Let the witnesses be r1c7 with
//! 1 and 2, r2c1 with 1, 3 and 4, and r3c1 with 1, 3 and 5. Suppose that r1c1 is 1:
//!
//! ```text
//! r1c2 is 2                 r1c7 has no candidate left
//! r1c2 is 3, r1c3 is 4      r2c1 has none
//! r1c2 is 3, r1c3 is 5      r3c1 has none
//! ```
//!
//! So r1c1 is not 1.

use super::proofs::{Claim, Proof, offer_shortest};
use super::{BoardView, CellId, CellSet, Evidence, FindCollector, Flow, Node, Role, Sequel, SmallSet};

pub(super) fn triplet(view: &BoardView, collector: &mut FindCollector) -> Flow {
    let small = view.with_count(2) | view.with_count(3);
    let undecided = view.board.open - view.with_count(1);
    let mut proofs = Vec::new();
    // Sukaku Explainer asks for at least two witnesses.
    for a in undecided {
        for b in undecided.after(a) {
            let seeing_both = small & a.peers() & b.peers();
            if !seeing_both.has_several() {
                continue;
            }
            for c in undecided.after(b) {
                let witnesses = seeing_both & c.peers();
                if witnesses.has_several() {
                    prove_in(view, [a, b, c], witnesses, &mut proofs);
                }
            }
        }
    }
    offer_shortest(collector, proofs, |evidence, proof| proof.argument.explain(view, evidence))
}

/// Adds a proof for each candidate of the three cells that no way to fill them has.
fn prove_in(view: &BoardView, [a, b, c]: [CellId; 3], witnesses: CellSet, proofs: &mut Vec<Proof<Triplet>>) {
    for [first, second, third] in [[a, b, c], [b, a, c], [c, a, b]] {
        for digit in view.digits(first) {
            let supposed = Node::new(digit, first);
            // Both orders of the other two cells prove the same, but one may need fewer cases.
            for [second, third] in [[second, third], [third, second]] {
                let triplet = Triplet { supposed, second, third, witnesses };
                let mut cases = 0;
                if !triplet.fails_in_every_case(view, |_, _| cases += 1) {
                    break;
                }
                let conclusion = Claim { node: supposed, is_true: false };
                proofs.push(Proof { conclusion, length: cases, extra: 0, argument: triplet });
            }
        }
    }
}

struct Triplet {
    supposed: Node,
    second: CellId,
    third: CellId,
    witnesses: CellSet,
}

impl Triplet {
    /// Goes through the ways to fill the other two cells, until one works. `visit` gets the digits of each
    /// that fails, and the cell that they leave without a candidate. The third cell is not filled if the
    /// first two fail already.
    fn fails_in_every_case(&self, view: &BoardView, mut visit: impl FnMut(&[Node], CellId)) -> bool {
        for digit in digits_left(view, self.second, &[self.supposed]) {
            let two = [self.supposed, Node::new(digit, self.second)];
            let last_digits = digits_left(view, self.third, &two);
            let emptied =
                if last_digits.is_empty() { Some(self.third) } else { self.emptied_witness(view, &two) };
            if let Some(emptied) = emptied {
                visit(&two, emptied);
                continue;
            }
            for digit in last_digits {
                let three = [two[0], two[1], Node::new(digit, self.third)];
                let Some(emptied) = self.emptied_witness(view, &three) else { return false };
                visit(&three, emptied);
            }
        }
        true
    }

    fn emptied_witness(&self, view: &BoardView, filled: &[Node]) -> Option<CellId> {
        let taken: SmallSet = filled.iter().map(|node| node.digit()).collect();
        self.witnesses.into_iter().find(|&witness| view.digits(witness).is_within(taken))
    }

    fn explain(&self, view: &BoardView, evidence: &mut Evidence) {
        let mut tried = CellSet::NONE;
        self.fails_in_every_case(view, |filled, emptied| {
            tried |= filled[1..].iter().map(|node| node.cell).collect();
            evidence.suppose(filled);
            let lost = view.digits(emptied).into_iter().map(|digit| Node::new(digit, emptied));
            evidence.infer(lost, Sequel::Contradiction(None));
        });
        evidence.mark(Role::Key, SmallSet::ALL, tried);
    }
}

/// The candidates that a cell keeps if these are true.
fn digits_left(view: &BoardView, cell: CellId, filled: &[Node]) -> SmallSet {
    let seen = filled.iter().filter(|node| node.cell.peers().has(cell));
    view.digits(cell) - seen.map(|node| node.digit()).collect()
}
