//! All that simple chains conclude from one true candidate.
//!
//! A true candidate makes those false with which it has a weak link, and a false one makes those true with
//! which it has a strong link. The links are those of the position as it stands: a house with three places
//! never becomes a strong link, even if the chain has ruled out one of them.

use std::array::from_fn;

use super::proofs::Claim;
use super::{BoardView, CellSet, Evidence, HouseId, Node, Sequel, SmallSet};

/// A set of candidates, as the cells of each digit.
pub(super) type Nodes = [CellSet; 9];

pub(super) struct Implications {
    /// Entry `n` has the candidates whose shortest chain has `n` links. They are true if `n` is even, and
    /// false if it is odd.
    layers: Vec<Nodes>,
    /// The candidates of all even layers.
    pub on: Nodes,
    /// The candidates of all odd layers.
    pub off: Nodes,
}

impl Implications {
    pub fn new(view: &BoardView, start: Node) -> Self {
        let mut layer = [CellSet::NONE; 9];
        layer[start.digit()] = start.cell.as_set();
        let mut found = Self { layers: Vec::new(), on: layer, off: [CellSet::NONE; 9] };
        while layer.iter().any(|cells| !cells.is_empty()) {
            let is_true = found.layers.len().is_multiple_of(2);
            found.layers.push(layer);
            layer = if is_true { across_weak_links(view, &layer) } else { across_strong_links(view, &layer) };
            let known = if is_true { &mut found.off } else { &mut found.on };
            for (new, known) in layer.iter_mut().zip(known) {
                *new -= *known;
                *known |= *new;
            }
        }
        found
    }

    /// The number of links in the shortest chain to a claim that follows.
    pub fn distance(&self, claim: Claim) -> usize {
        let mut distances = (usize::from(!claim.is_true)..self.layers.len()).step_by(2);
        let distance =
            distances.find(|&distance| self.layers[distance][claim.node.digit()].has(claim.node.cell));
        debug_assert!(distance.is_some(), "the claim follows from the start");
        distance.unwrap_or(0)
    }

    /// Records a shortest chain to the claim as a branch.
    pub fn explain(&self, view: &BoardView, evidence: &mut Evidence, claim: Claim) {
        let mut chain = vec![claim.node];
        for distance in (0..self.distance(claim)).rev() {
            let next = chain[chain.len() - 1];
            let leads_on = |&node: &Node| {
                if distance.is_multiple_of(2) {
                    node.conflicts_with(next)
                } else {
                    strong_link(view, node, next).is_some()
                }
            };
            let mut layer = (0..9).flat_map(|digit| Node::each(digit, self.layers[distance][digit]));
            chain.extend(layer.find(leads_on));
        }
        chain.reverse();
        evidence.suppose(&chain[..1]);
        for pair in chain[1..].chunks(2) {
            let sequel = match *pair {
                [off, on] => Sequel::Forces(on, strong_link(view, off, on).and_then(StrongLink::house)),
                _ => Sequel::Nothing,
            };
            evidence.infer([pair[0]], sequel);
        }
    }
}

/// Why one of two candidates must be true.
#[derive(Clone, Copy)]
enum StrongLink {
    InCell,
    InHouse(HouseId),
}

impl StrongLink {
    fn house(self) -> Option<HouseId> {
        match self {
            Self::InCell => None,
            Self::InHouse(house) => Some(house),
        }
    }
}

fn strong_link(view: &BoardView, a: Node, b: Node) -> Option<StrongLink> {
    if !a.conflicts_with(b) {
        return None;
    }
    if a.cell == b.cell {
        return view.with_count(2).has(a.cell).then_some(StrongLink::InCell);
    }
    let both = a.cell.as_set() | b.cell.as_set();
    both.shared_houses().find(|house| house.cells() & view.cells(a.digit()) == both).map(StrongLink::InHouse)
}

fn across_weak_links(view: &BoardView, nodes: &Nodes) -> Nodes {
    let in_cells = with_another_digit(nodes);
    from_fn(|digit| (nodes[digit].any_peers() | in_cells[digit]) & view.cells(digit))
}

fn across_strong_links(view: &BoardView, nodes: &Nodes) -> Nodes {
    let in_cells = with_another_digit(nodes);
    from_fn(|digit| {
        let mut reached = in_cells[digit] & view.with_count(2) & view.cells(digit);
        for cell in nodes[digit] & view.linked(digit) {
            reached |= view.partners(digit, cell);
        }
        reached
    })
}

/// For each digit, the cells in which the set has some other digit.
fn with_another_digit(nodes: &Nodes) -> Nodes {
    let mut once = CellSet::NONE;
    let mut twice = CellSet::NONE;
    for digit in SmallSet::ALL {
        twice |= once & nodes[digit];
        once |= nodes[digit];
    }
    nodes.map(|own| (once - own) | twice)
}
