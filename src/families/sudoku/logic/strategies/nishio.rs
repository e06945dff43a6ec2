//! Nishio, which supposes a digit in a cell, and follows that digit alone until a house has no place for it.
//!
//! Unlike a chain, it remembers every place that it has ruled out. So a house with three places can force
//! the digit too, once two of them are gone. For example:
//!
//! ```text
//! r1c1 is 5                      supposed
//! r4c1 is not 5, so r4c6 is 5    row 4 has the 5 in columns 1 and 6
//! r7c1 and r7c6 are not 5,
//!   so r7c9 is 5                 row 7 has it in columns 1, 6 and 9
//! r9c1 and r9c8 are not 5        row 9 has it only there, which is a contradiction
//! ```
//!
//! So r1c1 is not 5.

use super::proofs::{Claim, Proof, length_surcharge, offer_shortest};
use super::{BoardView, CELL_IDS, CellId, CellSet, Evidence, FindCollector, Flow, HouseId, Node, Sequel};

pub(super) fn find(view: &BoardView, collector: &mut FindCollector) -> Flow {
    let mut proofs = Vec::new();
    for digit in 0..9 {
        for node in Node::each(digit, view.unplaceable(digit)) {
            let Some((length, refutation)) = Attempt::new(view.cells(digit), node.cell).refute() else {
                continue;
            };
            let conclusion = Claim { node, is_true: false };
            proofs.push(Proof { conclusion, length, extra: length_surcharge(length), argument: refutation });
        }
    }
    offer_shortest(collector, proofs, |evidence, proof| {
        explain(view, evidence, proof.conclusion.node, &proof.argument)
    })
}

/// How a supposed digit fails.
struct Refutation {
    /// The cells that the digit is forced into, in order, each with the house that forces it.
    forced: Vec<(CellId, HouseId)>,
    /// The house that has no place left in the end.
    emptied: HouseId,
}

/// The places of one digit, while one of them is supposed to be true.
struct Attempt {
    /// All candidates of the digit.
    places: CellSet,
    /// Those that are not ruled out yet, which includes the `filled` ones.
    left: CellSet,
    filled: CellSet,
    forced: Vec<(CellId, HouseId)>,
    /// For a cell that is filled or ruled out, all cells that the argument for that goes through.
    support: [CellSet; CELL_IDS],
}

impl Attempt {
    fn new(places: CellSet, start: CellId) -> Self {
        let support = [CellSet::NONE; CELL_IDS];
        let mut attempt = Self { places, left: places, filled: CellSet::NONE, forced: Vec::new(), support };
        attempt.fill(start, start.as_set());
        attempt
    }

    /// Fills forced cells until a house has no place left, and returns the length of that argument. The
    /// cell with the shortest argument goes first, which keeps the whole one short.
    fn refute(mut self) -> Option<(usize, Refutation)> {
        loop {
            let emptied = self.open_houses().filter(|house| !house.cells().meets(self.left));
            let shortest = emptied.map(|house| (self.length(house), house)).min_by_key(|&(length, _)| length);
            if let Some((length, emptied)) = shortest {
                let needed = self.support_of(emptied.cells());
                self.forced.retain(|&(cell, _)| needed.has(cell));
                return Some((length, Refutation { forced: self.forced, emptied }));
            }
            // A house that had a single place from the start owes nothing to the supposed digit.
            let narrowed = self.open_houses().filter(|house| (house.cells() & self.places).has_several());
            let singles = narrowed.filter_map(|house| {
                let cell = (house.cells() & self.left).only()?;
                Some((cell, house, self.support_as_last_place(cell, house)))
            });
            let (cell, house, support) = singles.min_by_key(|&(_, _, support)| support.len())?;
            self.forced.push((cell, house));
            self.fill(cell, support);
        }
    }

    fn fill(&mut self, cell: CellId, support: CellSet) {
        self.filled |= cell.as_set();
        self.support[cell.index()] = support;
        for peer in self.left & cell.peers() {
            self.support[peer.index()] = support | peer.as_set();
        }
        self.left -= cell.peers();
    }

    /// The houses that still need the digit.
    fn open_houses(&self) -> impl Iterator<Item = HouseId> {
        HouseId::all().filter(|house| house.cells().meets(self.places) && !house.cells().meets(self.filled))
    }

    fn support_of(&self, cells: CellSet) -> CellSet {
        (cells & self.places).into_iter().fold(CellSet::NONE, |all, cell| all | self.support[cell.index()])
    }

    /// The cells of the argument that the house has no other place than this.
    fn support_as_last_place(&self, cell: CellId, house: HouseId) -> CellSet {
        self.support_of(house.cells() - cell.as_set()) | cell.as_set()
    }

    /// Sukaku Explainer sees an emptied house as a cell that is both its last place and ruled out. It
    /// counts the candidates of these two arguments, less two.
    fn length(&self, emptied: HouseId) -> usize {
        let both =
            |cell: CellId| self.support_as_last_place(cell, emptied).len() + self.support[cell.index()].len();
        (emptied.cells() & self.places).into_iter().map(both).min().unwrap_or(0).saturating_sub(2)
    }
}

fn explain(view: &BoardView, evidence: &mut Evidence, start: Node, refutation: &Refutation) {
    let digit = start.digit();
    let places = |house: HouseId| house.cells() & view.cells(digit);
    evidence.suppose(&[start]);
    for &(cell, house) in &refutation.forced {
        let others = Node::each(digit, places(house) - cell.as_set());
        evidence.infer(others, Sequel::Forces(Node::new(digit, cell), Some(house)));
    }
    let emptied = refutation.emptied;
    evidence.infer(Node::each(digit, places(emptied)), Sequel::Contradiction(Some(emptied)));
}
