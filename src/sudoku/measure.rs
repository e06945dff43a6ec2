//! What reports and CSV exports say about a level.

use std::collections::BTreeSet;

use super::Grid;
use super::logic::{Position, Rating, Strategies, Strategy};
use super::params::Demands;
use crate::base::rng::hash64;
use crate::family::metrics::{Label, Measures, Metric, Tally};

const SINGLES: Strategies =
    Strategies::NONE.with(Strategy::LastDigit).with(Strategy::HiddenSingle).with(Strategy::NakedSingle);

pub(super) const METRICS: &[Metric] = &[
    Metric { key: "givens", title: "Givens", unit: "cells", decimals: 0 },
    Metric { key: "opening_singles", title: "Opening singles", unit: "cells", decimals: 0 },
    Metric { key: "advanced_steps", title: "Steps beyond singles", unit: "steps", decimals: 0 },
    Metric { key: "strategies", title: "Different strategies", unit: "per level", decimals: 0 },
];

pub(super) fn tallies(demands: &Demands) -> Vec<Tally> {
    let labels = |expected: &dyn Fn(Strategy) -> bool| {
        Strategy::ALL
            .iter()
            .map(|&strategy| Label { name: strategy.name(), expected: expected(strategy) })
            .collect()
    };
    // Most strategies are rare by nature, so only those that a profile names are missed.
    let is_named = |strategy| {
        demands.required.contains(strategy)
            || (demands.allowed != Strategies::ALL && demands.allowed.contains(strategy))
    };
    vec![
        Tally {
            key: "hardest",
            title: "Hardest strategy",
            noun: "strategy",
            unit: "levels",
            labels: labels(&|_| false),
            one_per_level: true,
        },
        Tally {
            key: "steps",
            title: "Steps by strategy",
            noun: "strategy",
            unit: "steps",
            labels: labels(&is_named),
            one_per_level: false,
        },
    ]
}

pub(super) fn measure(puzzle: &Grid, rating: &Rating) -> Measures {
    let singles = Position::from(puzzle).hints(SINGLES);
    let openings: BTreeSet<_> =
        singles.iter().flat_map(|step| &step.placements).map(|placed| placed.cell).collect();
    let advanced: u32 =
        rating.used().iter().filter(|&used| !SINGLES.contains(used)).map(|used| rating.uses(used)).sum();
    let values = [puzzle.filled_count(), openings.len(), advanced as usize, rating.used().iter().count()];
    let pattern: Vec<u8> = puzzle.digits().iter().map(|&digit| u8::from(digit != 0)).collect();
    Measures {
        values: values.map(|value| value as f64).into(),
        tallies: vec![
            Strategy::ALL.iter().map(|&strategy| u32::from(rating.hardest() == Some(strategy))).collect(),
            Strategy::ALL.iter().map(|&strategy| rating.uses(strategy)).collect(),
        ],
        pairs: Vec::new(),
        outline: Some(hash64(&pattern)),
    }
}
