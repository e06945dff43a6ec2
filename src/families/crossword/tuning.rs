//! The keys that a search for a profile may move.
//!
//! The operators, the tables and the rules on facts say what a level teaches, so they are not among them.

use super::calculation::{PRODUCTS, SUMS};
use super::level::MAX_SIDE;
use super::params::{MAX_EQUATIONS, Params};
use crate::puzzle::tunables::{CandidateWork, MovableKey, Tunables};

/// A grid may grow by two more lines of numbers.
const GRID_GROWTH: u32 = 4;

pub(super) fn tunables(params: &Params) -> Tunables {
    let mut keys = numbers(params);
    keys.extend(blanks(params));
    // A mask decides the outline and the number of equations, and replaces the band.
    if params.mask.is_none() {
        keys.extend(outline(params));
        keys.extend(logic_band(params));
    }
    let groups: &[&[&str]] = &[
        &["min_equations", "max_equations"],
        &["min_equations", "max_equations", "grid_rows", "grid_columns"],
        &["min_logic_steps", "max_logic_steps"],
        &["min_logic_effort", "max_logic_effort"],
    ];
    Tunables { keys, groups, work: work(params) }
}

fn count(name: &'static str, start: u32, least: u32, most: u32, meaning: &'static str) -> MovableKey {
    MovableKey::number(name, start, least..=most, [1, 1], meaning)
}

fn percent(name: &'static str, start: u32, most: u32, meaning: &'static str) -> MovableKey {
    MovableKey::number(name, start, 0..=most, [5, 20], meaning)
}

fn numbers(params: &Params) -> Vec<MovableKey> {
    let highest = params.max_value;
    // A twentieth of the power of ten that the highest number has reached, so that 1,000 moves in steps of 50.
    let step = (10_u32.pow(highest.ilog10()) / 20).max(5);
    let range = (highest / 10).max(10).min(highest)..=highest;
    let stride = (highest / 4).max(step);
    // A school year is defined by its range, so this key never rises, and falls only if little else helps.
    let mut keys = vec![
        MovableKey::number("max_value", highest, range, [step, stride], "the highest number").weight(3.0),
    ];
    if params.is_natural() && !params.operators_of_kind(PRODUCTS).is_empty() {
        keys.push(percent(
            "hard_product_percent",
            params.hard_product_percent,
            100,
            "draws that aim at 6 x 6 to 9 x 9",
        ));
    }
    if params.is_natural() && params.crossing_tens && !params.operators_of_kind(SUMS).is_empty() {
        keys.push(percent(
            "min_carry_percent",
            params.min_carry_percent,
            80,
            "sums and differences that pass a ten",
        ));
    }
    keys
}

fn outline(params: &Params) -> Vec<MovableKey> {
    let most = (2 * params.max_equations).min(MAX_EQUATIONS);
    let stride = params.max_equations.div_ceil(10);
    let equations =
        |name, start, meaning| MovableKey::number(name, start, 2..=most, [1, stride], meaning).weight(0.6);
    let side = |name, start: u32, meaning| {
        MovableKey::number(name, start, start..=(start + GRID_GROWTH).min(MAX_SIDE as u32), [1, 2], meaning)
    };
    let effort = "tries to move an equation to more crossings";
    let mut keys = vec![
        equations("min_equations", params.min_equations, "the fewest equations"),
        equations("max_equations", params.max_equations, "the most equations"),
        side("grid_rows", params.grid_rows, "the grid's height"),
        side("grid_columns", params.grid_columns, "the grid's width"),
        MovableKey::number("crossing_effort", params.crossing_effort, 0..=32, [2, 8], effort),
        percent(
            "free_placement_percent",
            params.free_placement_percent,
            100,
            "equations placed at random, for variety",
        ),
    ];
    if params.min_fill_percent > 0 {
        let meaning = "how evenly the net fills its frame";
        keys.push(MovableKey::number("min_fill_percent", params.min_fill_percent, 30..=75, [5, 10], meaning));
    }
    keys
}

fn blanks(params: &Params) -> Vec<MovableKey> {
    let usual_steps = params.most_equations().div_ceil(2).max(params.min_logic_steps);
    let most_steps = params.max_logic_steps.unwrap_or(usual_steps);
    let mut keys = vec![
        percent("extra_blank_percent", params.extra_blank_percent, 100, "blanks beyond one in each equation"),
        count("max_knots", params.max_knots, 1, 8, "the most groups of equations that only logic opens"),
        percent(
            "min_deduced_percent",
            params.min_deduced_percent,
            100,
            "blanks that arithmetic alone leaves",
        ),
        count("min_logic_steps", params.min_logic_steps, 1, 20, "the fewest steps of logic").weight(0.7),
        count("max_logic_steps", most_steps, 1, 20, "the most steps of logic").weight(0.7),
        count("distractors", params.distractors, 0, 8, "wrong tiles in the pool")
            .weight(if params.distractors == 0 { 2.0 } else { 1.0 }),
    ];
    // A profile in which every level takes logic stays one, and one without logic gets it only reluctantly.
    if params.logic_percent < 100 {
        let weight = if params.logic_percent == 0 { 2.0 } else { 1.0 };
        keys.push(
            percent("logic_percent", params.logic_percent, 100, "candidates that take logic").weight(weight),
        );
    }
    // Blank signs take a newer loader, so a search neither brings them in nor takes the last ones away.
    if params.blank_operator_percent > 0 {
        let meaning = "equations whose sign is a blank";
        keys.push(MovableKey::number(
            "blank_operator_percent",
            params.blank_operator_percent,
            5..=60,
            [5, 10],
            meaning,
        ));
    }
    if params.min_blank_percent > 0 {
        keys.push(MovableKey::number(
            "min_blank_percent",
            params.min_blank_percent,
            40..=80,
            [2, 6],
            "numbers that are blank",
        ));
    }
    if let Some(start) = params.min_three_blank_percent {
        keys.push(MovableKey::number(
            "min_three_blank_percent",
            start,
            5..=50,
            [5, 10],
            "equations with three blanks",
        ));
    }
    keys
}

/// The generator aims at this band, so moving it changes the score and rejects no more candidates.
fn logic_band(params: &Params) -> Vec<MovableKey> {
    let Some(highest) = params.max_logic_effort else { return Vec::new() };
    let steps = [highest.div_ceil(50), highest.div_ceil(8)];
    let end =
        |name, start, meaning| MovableKey::number(name, start, 1..=4 * highest, steps, meaning).weight(0.4);
    vec![
        end("min_logic_effort", params.min_logic_effort, "the least logic part of the score"),
        end("max_logic_effort", highest, "the greatest logic part of the score"),
    ]
}

fn work(params: &Params) -> CandidateWork {
    let calculations = u64::from(params.most_equations());
    let [usual, failing] =
        if params.has_aimed_blanks() || params.min_fill_percent > 0 || params.mask.is_some() {
            [2 * calculations + 10, 200]
        } else if params.is_mostly_products() {
            // The larger a net of products is, the more attempts fail before one may repeat a fact.
            [10 + calculations * calculations / 4, 1000]
        } else if params.practises_tables() {
            [12, 200]
        } else if params.is_narrowed() || !params.is_natural() || params.max_giveaway_percent.is_some() {
            [8, 50]
        } else {
            [5, 10]
        };
    CandidateWork { usual: usual * calculations, failing: failing * calculations, fair_share: 1.0 }
}
