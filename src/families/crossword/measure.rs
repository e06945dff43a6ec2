//! The figures that reports and exports give for a level, for teachers and designers.

use super::arithmetic::Arithmetic;
use super::board::{Board, offsets};
use super::calculation::Calculation;
use super::level::{BLOCK, Frame, Level};
use super::operator::Operator;
use super::params::{LARGEST_TABLE, Params};
use super::rating::Rating;
use super::rules::Checker;
use super::solver::{STEP_NAMES, Step};
use super::style::mixed_equations;
use crate::base::rng::hash64;
use crate::puzzle::metrics::{Label, Likeness, Measures, Metric, PairTable, SoftGoal, Tally, Wanted};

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
        meaning: "Its largest number, without its sign and rounded up.",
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
        "How many steps divide by more than max_divisor, or without one by more than 10 and max_smaller_factor.",
    ),
    count(
        "giveaways",
        "Giveaways",
        "How many blanks above 20 have only one tile with the right last digit and length.",
    ),
    Metric {
        key: "giveaway_percent",
        title: "Share of giveaways",
        meaning: "The giveaways as a share of the blanks above 20.",
        unit: "percent",
        decimals: 0,
    },
    Metric {
        key: "negative_percent",
        title: "Share of negative numbers",
        meaning: "The share of its numbers that are below 0.",
        unit: "percent",
        decimals: 0,
    },
    Metric {
        key: "fractional_percent",
        title: "Share of numbers that are not whole",
        meaning: "The share of its numbers that have a decimal point or a denominator.",
        unit: "percent",
        decimals: 0,
    },
    count(
        "unlike_sums",
        "Unlike sums",
        "How many sums and differences have operands with different denominators or decimal places.",
    ),
    count(
        "mixed_equations",
        "Mixed equations",
        "How many equations would be false in the other order of operations.",
    ),
];

/// One table for sums and one for products. The latter is larger than 10 only for a profile that practises
/// larger times tables.
pub(super) fn pair_tables(params: &Params) -> [PairTable; 2] {
    let largest_factor = params.max_factors().1;
    let has_large_tables = params.practises_tables() && (11..=LARGEST_TABLE).contains(&largest_factor);
    let size = if has_large_tables { largest_factor as u8 } else { 10 };
    [
        PairTable { key: "addition_facts", title: "Addition facts practised", sign: '+', size: 10 },
        PairTable { key: "times_facts", title: "Times tables practised", sign: 'x', size },
    ]
}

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
    let mut giveaways = 0;
    let mut large_blanks = 0;
    if wanted.any_of(&["giveaways", "giveaway_percent"]) && checker.is_natural(level) {
        let glancer = checker.glance_at(level);
        giveaways = glancer.giveaways.len() as u32;
        large_blanks = glancer.large_blanks;
    }
    let Checker { board, calculations, solver, .. } = checker;
    let mut starts = Vec::new();
    if wanted.any_of(&["starts"]) {
        let openings = solver.openings(level, board, &params.allowed_operators);
        starts.extend(openings.iter().map(|step| step.place(level, board)));
        starts.sort_unstable();
        starts.dedup();
    }
    let mut chain = 0;
    let mut large_divisors = 0;
    if wanted.any_of(&["longest_chain", "large_divisors"]) {
        solver.take_steps(level, board, &params.allowed_operators);
        chain = longest_chain(level, board, &solver.steps);
        let limit = params.largest_divisor().unwrap_or(small_divisor(params));
        large_divisors = solver.steps.iter().filter(|step| step.divisor > limit).count();
    }

    let mut operators = vec![0; 4];
    let mut places = vec![0; PLACES.len()];
    let mut pairs = vec![Vec::new(); 2];
    let sizes = pair_tables(params).map(|table| u32::from(table.size));
    let arithmetic = level.arithmetic();
    let cores = || calculations.iter().map(|calculation| calculation.core(arithmetic));
    for calculation in cores() {
        operators[calculation.operator as usize] += 1;
        let [smaller, larger] = calculation.sorted();
        if smaller > 0 && larger <= sizes[calculation.kind()] {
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
        |counts: &dyn Fn(Calculation) -> bool| cores().filter(|&one| counts(one)).count() as f64;
    let values = || level.numbers().iter().map(|number| number.value);
    let largest =
        values().map(i32::unsigned_abs).fold(0, u32::max).div_ceil(arithmetic.denominator.cast_unsigned());
    let percent_where = |counts: &dyn Fn(i32) -> bool| {
        let all = level.numbers().len();
        ((100 * values().filter(|&value| counts(value)).count() + all / 2) / all) as f64
    };
    let crossings: u32 = board.equations.iter().map(|equation| board.crossings_of(equation)).sum();
    Measures {
        values: vec![
            rating.arithmetic.as_f64(),
            rating.logic.as_f64(),
            rating.equations.into(),
            f64::from(crossings) / f64::from(rating.equations),
            level.blanks().count() as f64,
            largest.into(),
            cores().flat_map(Calculation::carries).count() as f64,
            count_where(&Calculation::crosses_ten),
            chain.into(),
            starts.len() as f64,
            rating.logic_steps.into(),
            level.distractors.len() as f64,
            (calculations.len() - different_facts(calculations).len()) as f64,
            count_where(&|one| largest > 100 && one.kind() == 0 && one.parts[2] <= 10),
            large_divisors as f64,
            giveaways.into(),
            (100 * giveaways).div_ceil(large_blanks.max(1)).into(),
            percent_where(&|value| value < 0),
            if arithmetic.denominator == 1 {
                0.0
            } else {
                percent_where(&|value| value % arithmetic.denominator != 0)
            },
            calculations.iter().filter(|&&one| is_unlike_sum(arithmetic, one)).count() as f64,
            mixed_equations(level, board).into(),
        ],
        tallies: vec![operators, rating.steps.into(), places],
        pairs,
        outline: wanted.is_all().then(|| outline(level)),
    }
}

/// Whether it is a sum or difference whose operands have different scales, and are both not whole.
fn is_unlike_sum(arithmetic: Arithmetic, calculation: Calculation) -> bool {
    if arithmetic.denominator == 1 || calculation.operator.is_multiplicative() {
        return false;
    }
    let [left, right, _] = calculation.numbers().map(|value| arithmetic.scale(value));
    left != right && left.min(right) > 1
}

/// The largest divisor that is fair in a profile without `max_divisor`.
pub(super) fn small_divisor(params: &Params) -> u32 {
    params.max_factors().0.max(10)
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
