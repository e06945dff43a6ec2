//! The *house style*: everything that a profile asks of a level beyond being true and having one solution.
//!
//! Imported levels are exempt. Stored packs are not, so no rule here may get stricter for the same parameters.

use super::board::{Board, Equation, NONE, SIGNS};
use super::calculation::{Calculation, PRODUCTS, SUMS};
use super::facts::{Facts, SMALL_FACTOR};
use super::level::{BLOCK, Frame, Level};
use super::outline::check_look;
use super::params::Params;
use super::seen::SeenFilter;
use crate::puzzle::{Flaw, Symmetry};

/// `calculations` are those of the board's equations, in their order.
pub(super) fn check(
    params: &Params,
    facts: &Facts,
    level: &Level,
    board: &Board,
    calculations: &[Calculation],
) -> Result<(), Flaw> {
    check_outline(params, level, board)?;
    check_look(params, level)?;
    check_numbers(params, facts, level, board, calculations)?;
    check_blanks(params, level, board)?;
    check_distractors(params, facts, level)
}

/// Whether about half of the equations run each way. A small net cannot be exact, so a third is enough.
pub(super) fn is_balanced(across: u32, down: u32) -> bool {
    across.min(down) >= (across + down) / 3
}

pub(super) fn require(holds: bool, fault: &str) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw::broken(fault)) }
}

fn check_outline(params: &Params, level: &Level, board: &Board) -> Result<(), Flaw> {
    let (min_rows, min_columns) = params.min_size();
    let equations = &board.equations;
    let fits = (min_rows..=params.grid_rows).contains(&(level.rows() as u32))
        && (min_columns..=params.grid_columns).contains(&(level.columns() as u32));
    require(fits, "its grid has a size that the profile does not allow")?;
    let count = equations.len() as u32;
    require(
        (params.min_equations..=params.max_equations).contains(&count),
        "it has too few or too many equations",
    )?;
    let down = equations.iter().filter(|equation| equation.is_down).count() as u32;
    require(is_balanced(count - down, down), "its equations are not about half across and half down")?;
    let operands = || equations.iter().map(|equation| equation.spots().len() as u32 - 1);
    require(
        operands().all(|operands| operands <= params.max_operands_per_equation),
        "an equation has too many operands",
    )?;
    let long = operands().filter(|&operands| operands > 2).count() as u32;
    require(long >= params.long_quota(count), "too few equations have more than two operands")?;
    require(long <= params.long_limit(count), "too many equations have more than two operands")?;
    require(is_connected(board), "its equations do not form one net")?;
    require(is_symmetric(level, params.symmetry), "its outline lacks the profile's symmetry")
}

/// Searches breadth first from the first equation, and tells whether that reaches all others.
fn is_connected(board: &Board) -> bool {
    let mut reached = [false; 256];
    reached[0] = true;
    // An uncrossed number leads to `NONE`, which thus never enters the queue.
    reached[usize::from(NONE)] = true;
    let mut queue = [0u8; 256];
    let mut queued = 1;
    let mut visited = 0;
    while visited < queued {
        let equation = &board.equations[usize::from(queue[visited])];
        for &spot in equation.spots() {
            let other = board.lines_at(spot)[usize::from(!equation.is_down)];
            // Every neighbour is written behind the queue, but only a new one is kept. That saves a branch.
            queue[queued % 256] = other;
            queued += usize::from(!reached[usize::from(other)]);
            reached[usize::from(other)] = true;
        }
        visited += 1;
    }
    queued == board.equations.len()
}

fn is_symmetric(level: &Level, symmetry: Symmetry) -> bool {
    if symmetry == Symmetry::None {
        return true;
    }
    let Frame { top, left, height, width } = level.frame();
    let used = |row: usize| level.row(top + row)[left..left + width].iter().map(|&cell| cell != BLOCK);
    let image_of = |row: usize| if symmetry == Symmetry::Point { height - 1 - row } else { row };
    (0..height).all(|row| used(row).eq(used(image_of(row)).rev()))
}

fn check_numbers(
    params: &Params,
    facts: &Facts,
    level: &Level,
    board: &Board,
    calculations: &[Calculation],
) -> Result<(), Flaw> {
    let values = || level.numbers().iter().map(|number| number.value);
    let range = params.range();
    require(values().all(|value| range.contains(&value)), "a number is out of range")?;
    require(level.numbering.counts == counts_of(facts, level), "its `counts` are not its plain counts")?;
    require(
        params.min_mixed_equations == 0 || mixed_equations(level, board) >= params.min_mixed_equations,
        "the order of operations matters in fewer equations than min_mixed_equations",
    )?;
    let upper = values().filter(|&value| params.is_in_upper_half(value)).count() as u32;
    require(upper >= params.min_upper_half_numbers, "too few numbers are from the upper half of the range")?;

    let mut trivial = 0;
    let mut uses = [0; 4];
    let mut repeats = [0; 2];
    let mut seen = SeenFilter::default();
    // The index of the current equation's first calculation.
    let mut first = 0;
    for (index, equation) in board.equations.iter().enumerate() {
        let mut is_trivial = false;
        for (at, &calculation) in calculations.iter().enumerate().skip(first).take(equation.operators().len())
        {
            if let Some(objection) = facts.objection(calculation) {
                return Err(equation.flaw(level, objection));
            }
            is_trivial |= calculation.is_trivial(facts.arithmetic);
            uses[calculation.operator as usize] += 1;
            let fact = calculation.fact();
            if seen.add(fact) && calculations[..at].iter().any(|other| other.fact() == fact) {
                repeats[calculation.kind()] += 1;
                if board.equations[..index].iter().any(|other| are_identical(level, equation, other)) {
                    return Err(equation.flaw(level, "stands in it twice"));
                }
            }
        }
        trivial += u32::from(is_trivial);
        first += equation.operators().len();
    }
    let of_kind = [uses[0] + uses[1], uses[2] + uses[3]];
    require(
        [SUMS, PRODUCTS].into_iter().all(|kind| {
            repeats[kind] == 0 || of_kind[kind] - repeats[kind] >= facts.needed_before_repeat[kind]
        }),
        "it repeats a fact, which repeat_facts rules out",
    )?;
    let passing =
        || calculations.iter().filter(|one| one.core(facts.arithmetic).crosses_ten()).count() as u32;
    require(
        params.min_carry_percent == 0 || 100 * passing() >= params.min_carry_percent * of_kind[SUMS],
        "fewer of its sums and differences pass a ten than min_carry_percent demands",
    )?;
    require(
        of_kind[PRODUCTS] >= params.min_products,
        "it has fewer products and divisions than min_products",
    )?;
    require(trivial <= params.max_trivial_per_level, "too many equations are trivial")?;
    require(
        params.allowed_operators.iter().map(|&operator| uses[operator as usize]).sum::<u32>()
            == uses.iter().sum::<u32>(),
        "an operator is not allowed",
    )?;
    let quotas = params.operator_quotas(calculations.len() as u32);
    require(
        uses.iter().zip(quotas).all(|(&uses, quota)| uses >= quota),
        "an operator falls short of its share",
    )
}

/// The values of a level of money that are plain counts, ascending.
pub(super) fn counts_of(facts: &Facts, level: &Level) -> Vec<i32> {
    let Some(topic) = &facts.topic else { return Vec::new() };
    let mut counts = Vec::from_iter(level.values().filter(|&value| topic.is_count(value)));
    counts.sort_unstable();
    counts.dedup();
    counts
}

/// How many equations would be false in the other order of operations.
pub(super) fn mixed_equations(level: &Level, board: &Board) -> u32 {
    let is_mixed =
        |one: &&Equation| level.arithmetic().depends_on_order(one.operators(), &one.numbers(level));
    board.equations.iter().filter(is_mixed).count() as u32
}

fn are_identical(level: &Level, one: &Equation, other: &Equation) -> bool {
    let len = one.spots().len();
    one.operators() == other.operators() && one.numbers(level)[..len] == other.numbers(level)[..len]
}

fn check_blanks(params: &Params, level: &Level, board: &Board) -> Result<(), Flaw> {
    let mut results_alone = 0;
    let mut blank_signs = 0;
    let mut with_three_blanks = 0;
    let may_ask_any_result = params.blank_results | params.may_be_all_blanks();
    for equation in &board.equations {
        let numbers = (equation.blanks & !SIGNS).count_ones();
        let signs = (equation.blanks & SIGNS).count_ones();
        let result = equation.result();
        let result_bit = 1 << (equation.cells() - 1);
        let is_result_blank = equation.blanks & result_bit != 0;
        let is_result_alone = equation.blanks == result_bit;
        let is_operand_elsewhere =
            board.crossing(equation, result).is_some_and(|other| other.result() != result);
        if (equation.blanks == 0) | (numbers > params.max_blanks_per_equation) {
            let allowed = if params.may_be_all_blanks() { "one to three" } else { "one or two" };
            return Err(equation.flaw(level, &format!("does not have {allowed} blanks")));
        } else if signs > 1 {
            return Err(equation.flaw(level, "has more than one blank sign"));
        } else if !params.blank_results & is_result_alone {
            return Err(equation.flaw(level, "has no blank operand"));
        } else if !may_ask_any_result & is_result_blank & !is_operand_elsewhere {
            return Err(equation.flaw(level, "has a blank result that is no operand of another"));
        }
        results_alone += u32::from(is_result_alone);
        blank_signs += signs;
        with_three_blanks += u32::from(numbers >= 3);
    }
    let equations = board.equations.len() as u32;
    require(with_three_blanks >= params.three_blank_quota(equations), "too few equations have three blanks")?;
    require(
        params.min_blank_percent == 0
            || 100 * level.blanks().count() >= params.min_blank_percent as usize * level.numbers().len(),
        "fewer of its numbers are blank than min_blank_percent demands",
    )?;
    require(
        (100 * blank_signs).abs_diff(equations * params.blank_operator_percent) < 100,
        "its blank signs are not the share that blank_operator_percent asks for",
    )?;
    require(
        results_alone >= params.result_quota(equations, blank_signs),
        "too few equations ask for their result alone",
    )
}

fn check_distractors(params: &Params, facts: &Facts, level: &Level) -> Result<(), Flaw> {
    let tiles = &level.distractors;
    require(
        tiles.len() as u32 == params.distractors,
        "it has another number of distractors than its profile",
    )?;
    require(
        (0..tiles.len())
            .all(|at| !tiles[..at].contains(&tiles[at]) && may_distract(params, facts, level, tiles[at])),
        "a distractor is out of range, off the number_step, or equal to another tile",
    )
}

/// Whether a tile may be a distractor: it looks like the level's numbers, and is none of its answers.
pub(super) fn may_distract(params: &Params, facts: &Facts, level: &Level, tile: i32) -> bool {
    let may_be_factor = tile.unsigned_abs() <= SMALL_FACTOR
        && params.allowed_operators.iter().any(|sign| sign.is_multiplicative());
    params.range().contains(&tile)
        && facts.topic.as_ref().is_none_or(|topic| topic.allows_number(tile))
        && (tile.unsigned_abs().is_multiple_of(params.number_step) || may_be_factor)
        && level.blanks().all(|blank| blank.value != tile)
}
