//! Picks the shortest of the many proofs that a branching strategy has for each conclusion.

use std::collections::BTreeSet;

use super::{Effect, Evidence, FindCollector, Flow, GO_ON, Node, Tenths};

/// Sukaku Explainer adds a tenth to the score for each of these lengths that a chain exceeds.
const LENGTH_STEPS: [usize; 13] = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256];

/// What a chain of this length adds to the lowest score of its strategy.
pub(super) fn length_surcharge(length: usize) -> Tenths {
    LENGTH_STEPS.iter().take_while(|&&step| length > step).count() as Tenths
}

/// That a candidate is true, or that it is false.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim {
    pub node: Node,
    pub is_true: bool,
}

impl Claim {
    fn effect(self) -> Effect {
        if self.is_true {
            return Effect::place(self.node.cell, self.node.digit());
        }
        let mut effect = Effect::default();
        effect.removals[self.node.digit()] = self.node.cell.as_set();
        effect
    }
}

pub(super) struct Proof<T> {
    pub conclusion: Claim,
    /// How much a player has to follow, in a unit of the strategy's own.
    pub length: usize,
    /// What it adds to the strategy's lowest score. A longer proof never adds less.
    pub extra: Tenths,
    /// What the strategy needs to explain it.
    pub argument: T,
}

/// Offers the shortest proof of each conclusion, from the shortest on. Of two that are equally long, one
/// that places a digit comes first.
pub(super) fn offer_shortest<T>(
    collector: &mut FindCollector,
    mut proofs: Vec<Proof<T>>,
    explain: impl Fn(&mut Evidence, &Proof<T>),
) -> Flow {
    proofs.sort_by_key(|proof| (proof.length, !proof.conclusion.is_true));
    let mut proven = BTreeSet::new();
    for proof in &proofs {
        if !collector.wants(proof.extra) {
            break;
        }
        if proven.insert(proof.conclusion) {
            collector
                .offer_harder(proof.extra, proof.conclusion.effect(), |evidence| explain(evidence, proof))?;
        }
    }
    GO_ON
}
