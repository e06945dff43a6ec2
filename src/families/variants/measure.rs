//! What reports and CSV exports say about a level.

use super::cells::{Cell, Cells};
use super::level::Level;
use super::params::Demands;
use super::rules::single_cells;
use super::solver::{Rating, Solver, Technique, Techniques};
use crate::base::rng::hash64;
use crate::families::sudoku_shared::clues::Form;
use crate::families::sudoku_shared::metrics;
use crate::puzzle::metrics::{Label, Likeness, Measures, Metric, Tally, Wanted};

pub(super) const METRICS: &[Metric] = &[
    Metric {
        key: "clues",
        title: "Givens and clues",
        meaning: "Its givens, cages, dots and lines together.",
        unit: "per level",
        decimals: 0,
    },
    Metric {
        key: "rounds",
        title: "Rounds of looking",
        meaning: "How often the solver has to look for further steps.",
        unit: "per level",
        decimals: 0,
    },
    Metric {
        key: "givens",
        title: "Givens",
        meaning: "How many cells are given.",
        unit: "cells",
        decimals: 0,
    },
    Metric {
        key: "cages",
        title: "Cages",
        meaning: "How many cages it has.",
        unit: "per level",
        decimals: 0,
    },
    Metric {
        key: "single_cells",
        title: "Cages of one cell",
        meaning: "How many cages have only one cell.",
        unit: "per level",
        decimals: 0,
    },
    metrics::OPENING_SINGLES,
    metrics::ADVANCED_STEPS,
    metrics::STRATEGIES,
    Metric {
        key: "dots",
        title: "Dots",
        meaning: "How many Kropki dots it has.",
        unit: "per level",
        decimals: 0,
    },
    Metric {
        key: "lines",
        title: "Lines",
        meaning: "How many thermometers, arrows, whispers and renban lines it has.",
        unit: "per level",
        decimals: 0,
    },
];

const CAGE_SIZES: [&str; 6] = ["one", "two", "three", "four", "five", "more"];

/// The names of the steps, each once, from the easiest on.
fn names() -> impl Iterator<Item = &'static str> {
    let all = || Technique::ALL.iter().map(|technique| technique.name());
    all()
        .enumerate()
        .filter(move |&(at, name)| !all().take(at).any(|other| other == name))
        .map(|(_, name)| name)
}

pub(super) fn tallies(demands: &Demands) -> Vec<Tally> {
    // No step is expected, so a report never points out that one hardly occurs. Most are rare in any pack.
    let steps = || names().map(|name| Label { name, expected: false }).collect();
    let size = |(name, cells)| Label {
        name,
        expected: demands.killer && (2..=demands.max_cage_size.min(3)).contains(&cells),
    };
    let sizes = CAGE_SIZES.into_iter().zip(1..).map(size).collect();
    let tally = |key, title, meaning, noun, unit, labels| Tally {
        key,
        title,
        meaning,
        noun,
        unit,
        labels,
        one_per_level: unit == "levels",
    };
    vec![
        tally(
            "hardest",
            "Hardest strategy",
            "1 if its hardest strategy is \"{}\", and otherwise 0.",
            "strategy",
            "levels",
            steps(),
        ),
        tally(
            "steps",
            "Steps by strategy",
            "How many steps use the strategy \"{}\".",
            "strategy",
            "steps",
            steps(),
        ),
        tally(
            "cage_size",
            "Cells per cage",
            "How many cages have the size \"{}\".",
            "cage size",
            "cages",
            sizes,
        ),
    ]
}

pub(super) fn measure(level: &Level, rating: &Rating, wanted: Wanted, solver: &mut Solver) -> Measures {
    let uses_of = |counts: &dyn Fn(Technique) -> bool| -> u32 {
        Technique::ALL.iter().zip(rating.uses).filter(|&(&one, _)| counts(one)).map(|(_, uses)| uses).sum()
    };
    let steps: Vec<u32> = names().map(|name| uses_of(&|one| one.name() == name)).collect();
    let mut sizes = vec![0; CAGE_SIZES.len()];
    for cage in level.cages.iter() {
        sizes[cage.cells.len().min(CAGE_SIZES.len()) - 1] += 1;
    }
    let mut opening_singles = 0;
    if wanted.any_of(&["opening_singles"]) {
        solver.start(level.rules(), &level.puzzle);
        opening_singles = solver.singles_in_sight();
    }
    let givens = level.givens().len();
    let cages = level.cages.len();
    let forms = || level.constraints.iter().map(|constraint| constraint.kind.rule().form());
    let dots = forms().filter(|&form| form == Form::Dot).count();
    let lines = forms().filter(|form| matches!(form, Form::Line { .. })).count();
    let values = [
        givens + cages + dots + lines,
        rating.rounds as usize,
        givens,
        cages,
        single_cells(level),
        opening_singles,
        uses_of(&|one| !Techniques::SINGLES.contains(one) && one != Technique::CageSingle) as usize,
        steps.iter().filter(|&&uses| uses > 0).count(),
        dots,
        lines,
    ];
    Measures {
        values: values.map(|value| value as f64).into(),
        tallies: vec![names().map(|name| u32::from(name == rating.hardest.name())).collect(), steps, sizes],
        outline: wanted.is_all().then(|| outline(level)),
        ..Measures::default()
    }
}

/// What a player would recognise in another level: the outline, a jigsaw piece in the same place, or a
/// cage with the same sum in the same place.
pub(super) fn likeness(level: &Level) -> Likeness {
    let pieces = if level.layout.has_pieces() { &level.layout.areas[..] } else { &[] };
    let parts =
        pieces.iter().map(|&piece| (piece, 0)).chain(level.cages.iter().map(|cage| (cage.cells, cage.sum)));
    let mut motifs: Vec<u64> =
        parts.map(|(cells, sum)| hash64(&bytes(cells).chain([sum]).collect::<Vec<_>>())).collect();
    motifs.sort_unstable();
    motifs.dedup();
    Likeness { outline: Some(outline(level)), motifs }
}

/// A hash of the shapes of the regions, cages and constraints, and of which cells are given.
fn outline(level: &Level) -> u64 {
    let cages = level.cages.iter().map(|cage| cage.cells);
    let parts =
        level.layout.regions().chain(cages).chain([level.givens()]).chain(cells_of_constraints(level));
    hash64(&parts.flat_map(bytes).collect::<Vec<_>>())
}

fn cells_of_constraints(level: &Level) -> impl Iterator<Item = Cells> {
    let set =
        |indices: &[usize]| indices.iter().map(|&index| Cell::from_index(index, level.size())).collect();
    level.constraints.iter().map(move |constraint| set(&constraint.cells))
}

fn bytes(cells: Cells) -> impl Iterator<Item = u8> {
    cells.0.into_iter().flat_map(u64::to_le_bytes)
}
