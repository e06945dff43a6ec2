//! Cell and region forcing chains.
//!
//! One candidate of a cell is true, and so is one place of a digit in a house, or *region*. A forcing chain
//! follows each of these *options* with a simple chain. What all of them conclude is true. For example, let
//! r1c1 have the candidates 1, 2 and 3:
//!
//! ```text
//! r1c1 is 1, so r1c5 is 4, and r5c5 is not 4                 r1c5 has only 1 and 4
//! r1c1 is 2, so r5c1 is 4, and r5c5 is not 4                 r5c1 has only 2 and 4
//! r1c1 is 3, so r9c1 is 5, r9c5 is 4, and r5c5 is not 4      r9c1 has only 3 and 5, and r9c5 only 5 and 4
//! ```
//!
//! So r5c5 is not 4.

use std::collections::BTreeMap;

use super::implications::Implications;
use super::proofs::{Claim, Proof, length_surcharge, offer_shortest};
use super::{BoardView, Evidence, FindCollector, Flow, HouseId, Node, Role, SmallSet};

/// With two options, the two branches together are an alternating chain.
const FEWEST_OPTIONS: usize = 3;

/// Candidates of which one is true.
struct Fork {
    options: Vec<Node>,
    /// The house, if they are the places of a digit.
    house: Option<HouseId>,
}

pub(super) fn from_cells(view: &BoardView, collector: &mut FindCollector) -> Flow {
    let forks = view.board.open.into_iter().map(|cell| {
        let options = view.digits(cell).into_iter().map(|digit| Node::new(digit, cell));
        Fork { options: options.collect(), house: None }
    });
    find(view, collector, forks)
}

pub(super) fn from_regions(view: &BoardView, collector: &mut FindCollector) -> Flow {
    let forks = HouseId::all().flat_map(|house| {
        (0..9).map(move |digit| {
            let options = Node::each(digit, house.cells() & view.cells(digit));
            Fork { options: options.collect(), house: Some(house) }
        })
    });
    find(view, collector, forks)
}

fn find(view: &BoardView, collector: &mut FindCollector, forks: impl Iterator<Item = Fork>) -> Flow {
    let forks: Vec<Fork> = forks.filter(|fork| fork.options.len() >= FEWEST_OPTIONS).collect();
    let mut implications = BTreeMap::new();
    for &option in forks.iter().flat_map(|fork| &fork.options) {
        implications.entry(option).or_insert_with(|| Implications::new(view, option));
    }
    let mut proofs = Vec::new();
    for fork in &forks {
        let branches: Vec<&Implications> = fork.options.iter().map(|option| &implications[option]).collect();
        // A conclusion about an option means that a branch contradicts itself, which a simple chain shows.
        for conclusion in shared_claims(view, &branches).filter(|claim| !fork.options.contains(&claim.node)) {
            // Sukaku Explainer counts the candidates of all branches, less two.
            let length = branches.iter().map(|branch| branch.distance(conclusion) + 1).sum::<usize>() - 2;
            proofs.push(Proof { conclusion, length, extra: length_surcharge(length), argument: fork });
        }
    }
    offer_shortest(collector, proofs, |evidence, proof| {
        explain(view, evidence, &implications, proof.argument, proof.conclusion)
    })
}

/// The claims that follow in every branch.
fn shared_claims(view: &BoardView, branches: &[&Implications]) -> impl Iterator<Item = Claim> {
    (0..9).flat_map(move |digit| {
        let on = branches.iter().fold(view.cells(digit), |cells, branch| cells & branch.on[digit]);
        let off = branches.iter().fold(view.cells(digit), |cells, branch| cells & branch.off[digit]);
        let true_ones = Node::each(digit, on).map(|node| Claim { node, is_true: true });
        true_ones.chain(Node::each(digit, off).map(|node| Claim { node, is_true: false }))
    })
}

fn explain(
    view: &BoardView,
    evidence: &mut Evidence,
    implications: &BTreeMap<Node, Implications>,
    fork: &Fork,
    conclusion: Claim,
) {
    if let Some(house) = fork.house {
        evidence.add_house(house);
    }
    for option in &fork.options {
        implications[option].explain(view, evidence, conclusion);
    }
    for option in &fork.options {
        evidence.mark(Role::Key, SmallSet::single(option.digit()), option.cell.as_set());
    }
}
