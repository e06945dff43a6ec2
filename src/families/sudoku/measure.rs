//! What reports and CSV exports say about a level.

use super::Grid;
use super::level::Level;
use super::logic::{Position, Strategies, Strategy};
use super::params::Demands;
use super::rules::Assessment;
use crate::base::rng::hash64;
use crate::families::sudoku_shared::metrics;
use crate::puzzle::metrics::{Label, Likeness, Measures, Metric, Tally, Wanted};

const SINGLES: Strategies =
    Strategies::NONE.with(Strategy::LastDigit).with(Strategy::HiddenSingle).with(Strategy::NakedSingle);

pub(super) const METRICS: &[Metric] = &[
    Metric {
        key: "givens",
        title: "Givens",
        meaning: "How many cells are given.",
        unit: "cells",
        decimals: 0,
    },
    metrics::OPENING_SINGLES,
    metrics::ADVANCED_STEPS,
    metrics::STRATEGIES,
    Metric {
        key: "scans",
        title: "Scanning for singles",
        meaning: "How much searching its hidden singles take. It is a term of the effort.",
        unit: "cells",
        decimals: 2,
    },
    Metric {
        key: "line_searches",
        title: "Searching rows and columns",
        meaning: "The empty cells, summed over each time that no box shows a single.",
        unit: "cells",
        decimals: 0,
    },
    Metric {
        key: "stalls",
        title: "Searching beyond hidden singles",
        meaning: "The empty cells, summed over each time that there is no hidden single.",
        unit: "cells",
        decimals: 0,
    },
    Metric {
        key: "step_scores",
        title: "Steps beyond hidden singles",
        meaning: "The sum of the scores of all steps but hidden singles.",
        unit: "points",
        decimals: 1,
    },
];

pub(super) const FAIR_METRICS: &[&str] = &["step_scores", "givens"];

pub(super) fn tallies(demands: &Demands) -> Vec<Tally> {
    let labels = |expected: &dyn Fn(Strategy) -> bool| {
        Strategy::ALL
            .iter()
            .map(|&strategy| Label { name: strategy.name(), expected: expected(strategy) })
            .collect()
    };
    // A report points out a strategy that hardly occurs only if the profile names it, because most
    // strategies are rare in any pack.
    let is_named = |strategy| {
        demands.required.contains(strategy)
            || (demands.allowed != demands.allowed.completed() && demands.allowed.contains(strategy))
    };
    vec![
        Tally {
            key: "hardest",
            title: "Hardest strategy",
            meaning: "1 if its hardest strategy is \"{}\", and otherwise 0.",
            noun: "strategy",
            unit: "levels",
            labels: labels(&|_| false),
            one_per_level: true,
        },
        Tally {
            key: "steps",
            title: "Steps by strategy",
            meaning: "How many steps use the strategy \"{}\".",
            noun: "strategy",
            unit: "steps",
            labels: labels(&is_named),
            one_per_level: false,
        },
    ]
}

pub(super) fn measure(puzzle: &Grid, Assessment { rating, work }: &Assessment, wanted: Wanted) -> Measures {
    let openings =
        if wanted.any_of(&["opening_singles"]) { Position::from(puzzle).cells_with_a_single() } else { 0 };
    let advanced: u32 =
        rating.used().iter().filter(|&used| !SINGLES.contains(used)).map(|used| rating.uses(used)).sum();
    let counts = [puzzle.filled_count(), openings, advanced as usize, rating.used().iter().count()];
    let terms = [
        f64::from(work.scans) / 100.0,
        work.line_searches.into(),
        work.stalls.into(),
        f64::from(work.step_scores) / 100.0,
    ];
    Measures {
        values: counts.into_iter().map(|count| count as f64).chain(terms).collect(),
        tallies: vec![
            Strategy::ALL.iter().map(|&strategy| u32::from(rating.hardest() == Some(strategy))).collect(),
            Strategy::ALL.iter().map(|&strategy| rating.uses(strategy)).collect(),
        ],
        pairs: Vec::new(),
        outline: wanted.is_all().then(|| outline(puzzle)),
    }
}

/// What a player would recognise in another level: the pattern of the givens, the solution (which repeats
/// in small grids), and the hardest strategy unless that is a single.
pub(super) fn likeness(level: &Level) -> Likeness {
    let is_single = SINGLES.iter().any(|single| single.name() == level.hardest);
    let mut motifs = vec![hash64(level.solution.digits())];
    if !is_single {
        motifs.push(hash64(level.hardest.as_bytes()));
    }
    motifs.sort_unstable();
    motifs.dedup();
    Likeness { outline: Some(outline(&level.puzzle)), motifs }
}

/// A hash of which cells are given.
fn outline(puzzle: &Grid) -> u64 {
    hash64(&puzzle.digits().iter().map(|&digit| u8::from(digit != 0)).collect::<Vec<_>>())
}
