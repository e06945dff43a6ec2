//! The figures that reports and exports give for a level, for teachers and designers.

use super::board::{Board, offsets};
use super::calculation::Calculation;
use super::level::{BLOCK, Frame, Level};
use super::operator::Operator;
use super::param_values::Repeats;
use super::params::Params;
use super::rating::Rating;
use super::rules::Checker;
use super::solver::{STEP_NAMES, Step};
use crate::base::rng::hash64;
use crate::puzzle::metrics::{
    Concern, Label, Likeness, Measures, Metric, PairTable, SoftGoal, Tally, Wanted,
};

const fn count(key: &'static str, title: &'static str, meaning: &'static str) -> Metric {
    Metric { key, title, meaning, unit: "per level", decimals: 0 }
}

pub(super) const METRICS: &[Metric] = &[
    Metric {
        key: "arithmetic_effort",
        title: "Arithmetic effort",
        meaning: "The part of the score that is for calculating.",
        unit: "points",
        decimals: 2,
    },
    Metric {
        key: "logic_effort",
        title: "Logic effort",
        meaning: "The part of the score that is for reasoning about the tiles.",
        unit: "points",
        decimals: 2,
    },
    count("equations", "Equations", "How many equations it has."),
    Metric {
        key: "crossings",
        title: "Crossings",
        meaning: "The mean number of crossings of an equation.",
        unit: "per equation",
        decimals: 2,
    },
    count("blanks", "Blanks", "How many cells the player fills."),
    Metric {
        key: "largest_number",
        title: "Largest number",
        meaning: "Its largest number.",
        unit: "in the level",
        decimals: 0,
    },
    count("carries", "Carries and borrows", "How many columns of digits carry or borrow."),
    count("tens_passed", "Tasks that pass a ten", "How many tasks pass a ten, as 8 + 5 does."),
    Metric {
        key: "longest_chain",
        title: "Longest chain",
        meaning: "The most steps in a row of which each needs the one before.",
        unit: "steps",
        decimals: 0,
    },
    count("starts", "Places to start", "How many blanks can be filled first."),
    count("logic_steps", "Steps of logic", "How many steps need reasoning about the tiles."),
    count("distractors", "Distractors", "How many tiles are left over."),
    count("repeated_facts", "Repeated facts", "How many calculations repeat the fact of another."),
    count(
        "tiny_sums",
        "Tiny sums among large numbers",
        "How many sums stay within 10, in a level with numbers above 100.",
    ),
    count(
        "large_divisors",
        "Large divisors",
        "How many divisions are by more than 10 and more than max_smaller_factor.",
    ),
];

/// One table for sums and one for products.
pub(super) const PAIR_TABLES: [PairTable; 2] = [
    PairTable { key: "addition_facts", title: "Addition facts practised", sign: '+', size: 10 },
    PairTable { key: "times_facts", title: "Times tables practised", sign: 'x', size: 10 },
];

/// The names of the places at which a blank can stand in a calculation.
const PLACES: [&str; 12] = [
    "first_summand",
    "second_summand",
    "sum",
    "minuend",
    "subtrahend",
    "difference",
    "factor",
    "product",
    "dividend",
    "divisor",
    "quotient",
    "sign",
];
/// For each operator, the index in [`PLACES`] of its left operand, its right operand and its result.
const PLACE_OF: [[usize; 3]; 4] = [[0, 1, 2], [3, 4, 5], [6, 6, 7], [8, 9, 10]];
const SIGN_PLACE: usize = 11;

pub(super) fn crossing_goal(params: &Params) -> Option<SoftGoal> {
    let (asked, goal) = (params.min_crossings_per_equation, params.reachable_crossings());
    (goal > 0).then(|| SoftGoal {
        description: format!("equations have at least {goal} crossing{}", if goal == 1 { "" } else { "s" }),
        unreachable: (asked > goal)
            .then(|| format!("{asked} are asked for, but an equation has only {goal} numbers")),
    })
}

pub(super) fn tallies(params: &Params) -> Vec<Tally> {
    let operators = Operator::ALL.map(|operator| Label {
        name: operator.name(),
        expected: params.house_style && params.weight(operator) > 0,
    });
    // No key asks for a certain step or place, so the report should not expect any of them.
    let by_chance =
        |names: &[&'static str]| names.iter().map(|&name| Label { name, expected: false }).collect();
    let tally = |key, title, meaning, noun, unit, labels| Tally {
        key,
        title,
        meaning,
        noun,
        unit,
        labels,
        one_per_level: false,
    };
    vec![
        tally(
            "operator",
            "Operator mix",
            "How many signs are \"{}\".",
            "operator",
            "operator signs",
            operators.into(),
        ),
        tally(
            "step",
            "Solving steps",
            "How many steps are of the kind \"{}\".",
            "step",
            "steps",
            by_chance(&STEP_NAMES),
        ),
        tally(
            "blank",
            "The blanks' places",
            "How often a blank is the {} of an equation.",
            "place",
            "blanks in equations",
            by_chance(&PLACES),
        ),
    ]
}

/// The faults that a report should point out if levels have them. They are those that the profile does not
/// rule out. Imported levels have no keys to change, so nothing is pointed out for them.
pub(super) fn concerns(params: &Params) -> Vec<Concern> {
    let mut concerns = Vec::new();
    if !params.house_style {
        return concerns;
    }
    if params.repeats() == Repeats::Yes {
        concerns.push(Concern {
            metric: "repeated_facts",
            fault: "repeat a fact",
            advice: "set `repeat_facts = false`",
        });
    }
    if params.allows_sums_within_ten() {
        concerns.push(Concern {
            metric: "tiny_sums",
            fault: "have a sum within 10 beside numbers above 100",
            advice: "set `sums_within_ten = false`",
        });
    }
    if params.max_divisor.is_none() {
        concerns.push(Concern {
            metric: "large_divisors",
            fault: "divide by more than max_smaller_factor",
            advice: "set `max_divisor`",
        });
    }
    concerns
}

/// The level must have passed the checker.
pub(super) fn measure(
    params: &Params,
    level: &Level,
    rating: &Rating,
    wanted: Wanted,
    checker: &mut Checker,
) -> Measures {
    if checker.read(level).is_err() {
        return Measures::default();
    }
    let Checker { board, calculations, solver } = checker;
    let mut starts = Vec::new();
    if wanted.any_of(&["starts"]) {
        let openings = solver.openings(level, board, &params.allowed_operators);
        starts.extend(openings.iter().map(|step| step.place(level, board)));
        starts.sort_unstable();
        starts.dedup();
    }
    let mut chain = 0;
    if wanted.any_of(&["longest_chain"]) {
        solver.take_steps(level, board, &params.allowed_operators);
        chain = longest_chain(level, board, &solver.steps);
    }

    let mut operators = vec![0; 4];
    let mut places = vec![0; PLACES.len()];
    let mut pairs = vec![Vec::new(); 2];
    for calculation in calculations.iter() {
        operators[calculation.operator as usize] += 1;
        if let [smaller @ 1..=10, larger @ 1..=10] = calculation.sorted() {
            pairs[calculation.kind()].push([smaller as u8, larger as u8]);
        }
    }
    for of_kind in &mut pairs {
        of_kind.sort_unstable();
    }
    for equation in &board.equations {
        for offset in offsets(equation.blanks) {
            let role = equation.role_at(offset);
            let operator = equation.operators()[role.calculation];
            let place = if offset % 2 == 1 { SIGN_PLACE } else { PLACE_OF[operator as usize][role.place] };
            places[place] += 1;
        }
    }
    let count_where =
        |counts: &dyn Fn(Calculation) -> bool| calculations.iter().filter(|&&one| counts(one)).count() as f64;
    let largest = level.numbers().iter().map(|number| number.value).fold(0, u32::max);
    let crossings: u32 = board.equations.iter().map(|equation| board.crossings_of(equation)).sum();
    let small_divisor = params.max_factors().0.max(10);
    Measures {
        values: vec![
            rating.arithmetic.as_f64(),
            rating.logic.as_f64(),
            rating.equations.into(),
            f64::from(crossings) / f64::from(rating.equations),
            level.blanks().count() as f64,
            largest.into(),
            calculations.iter().flat_map(|calculation| calculation.carries()).count() as f64,
            count_where(&Calculation::crosses_ten),
            chain.into(),
            starts.len() as f64,
            rating.logic_steps.into(),
            level.distractors.len() as f64,
            (calculations.len() - different_facts(calculations).len()) as f64,
            count_where(&|one| largest > 100 && one.kind() == 0 && one.parts[2] <= 10),
            count_where(&|one| one.operator == Operator::Divide && one.parts[1] > small_divisor),
        ],
        tallies: vec![operators, rating.steps.into(), places],
        pairs,
        outline: wanted.is_all().then(|| outline(level)),
    }
}

/// The most steps in a row of which each uses the cell that the one before has filled.
fn longest_chain(level: &Level, board: &Board, steps: &[Step]) -> u32 {
    let mut depths = vec![0; level.bordered().len()];
    let index = |(row, column)| level.index(row, column);
    for step in steps.iter().filter(|step| step.kind.fills()) {
        let equations = step.kind.equations(board).map(|equation| &board.equations[equation]);
        let used = equations
            .flat_map(|equation| offsets(equation.blanks).map(|offset| equation.place(level, offset)));
        depths[index(step.kind.place(level, board))] =
            1 + used.map(|place| depths[index(place)]).fold(0, u32::max);
    }
    depths.into_iter().fold(0, u32::max)
}

fn different_facts(calculations: &[Calculation]) -> Vec<u64> {
    let mut facts = Vec::from_iter(calculations.iter().map(|calculation| calculation.fact()));
    facts.sort_unstable();
    facts.dedup();
    facts
}

/// A hash of which cells are used. It is the same for shifted copies of an outline.
fn outline(level: &Level) -> u64 {
    let Frame { top, left, height, width } = level.frame();
    let cells = (top..top + height).flat_map(|row| &level.row(row)[left..left + width]);
    hash64(&Vec::from_iter(cells.map(|&cell| u8::from(cell != BLOCK)).chain([width as u8])))
}

pub(super) fn likeness(level: &Level, checker: &mut Checker) -> Likeness {
    let motifs =
        if checker.read(level).is_ok() { different_facts(&checker.calculations) } else { Vec::new() };
    Likeness { outline: Some(outline(level)), motifs }
}
