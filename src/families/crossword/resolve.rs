//! From the parameters that a user wrote to those that a pack stores.
//!
//! This fills in the defaults, and makes sure that the keys on shares can keep their promise. It does so
//! only by setting parameters or by refusing the profile. The generator and the checker stay the same for
//! the same stored parameters, so old packs keep their meaning. And a stored seed holds a hash of the
//! parameters, so it is refused wherever a change here would give it another level.

use super::advice;
use super::arithmetic::{Evaluation, Notation};
use super::calculation::{PRODUCTS, SUMS};
use super::facts::{Bounds, Facts, count_facts};
use super::fitting::fit_to_mask;
use super::generator::{Generator, grid_sizes};
use super::giveaways::GIVEAWAYS_MATTER_FROM;
use super::level::Level;
use super::param_values::{Divisor, Repeats};
use super::params::Params;
use super::reach::Place;
use super::rules::Checker;
use super::topic::Topic;
use crate::base::rng::Rng;
use crate::puzzle::{Locate, ParamError};

const DEFAULT_EASY_PERCENT: u32 = 15;
const DEFAULT_THREE_BLANK_PERCENT: u32 = 10;
const DEFAULT_GIVEAWAY_PERCENT: u32 = 45;
const DEFAULT_RESULT_PERCENT: u32 = 10;
/// A sample has as many candidates as hold about this many calculations.
const SAMPLED_CALCULATIONS: u32 = 1600;

pub(super) fn resolve(mut written: Params, locate: Locate) -> Result<Params, ParamError> {
    complete_notation(&mut written);
    fit_to_mask(&mut written, locate)?;
    written.check()?;
    let mut params = with_defaults(written).normalised();
    refuse_keys_without_effect(&params)?;
    refuse_keys_of_other_numbers(&params)?;
    check_mixed_equations(&params)?;
    advice::check_combination(&params)?;
    secure_result_share(&mut params)?;
    secure_trivial_share(&mut params)?;
    Ok(params)
}

/// Each of `notation` and `denominator` has a default that suits the other.
fn complete_notation(params: &mut Params) {
    match (params.notation, params.denominator) {
        (Some(Notation::Money), _) => {
            params.denominator.get_or_insert(100);
            params.currency.get_or_insert_default();
        }
        (None, Some(denominator)) => {
            let is_decimal = denominator == 10_u32.pow(denominator.max(1).ilog10());
            params.notation = Some(if is_decimal { Notation::Decimal } else { Notation::Fraction });
        }
        _ => {}
    }
}

/// Fills in what all built-in school years ask of their facts. A default that would restrict nothing is
/// left out, so that it changes neither a pack's header nor its seeds.
fn with_defaults(mut params: Params) -> Params {
    params.repeat_facts.get_or_insert(Repeats::IfFew);
    params.max_easy_percent.get_or_insert(DEFAULT_EASY_PERCENT);
    if params.max_value > 100 && !params.operators_of_kind(SUMS).is_empty() {
        params.sums_within_ten.get_or_insert(false);
    }
    if params.may_be_all_blanks() {
        params.min_three_blank_percent.get_or_insert(DEFAULT_THREE_BLANK_PERCENT);
    }
    let (smaller, larger) = params.max_factors();
    let largest_table = params.times_tables.iter().copied().fold(smaller, u32::max);
    if !params.operators_of_kind(PRODUCTS).is_empty() {
        if larger > largest_table {
            params.max_divisor.get_or_insert(Divisor::SmallerFactor);
        }
        params.large_hidden_divisors.get_or_insert(!params.house_style);
    }
    if params.max_value >= GIVEAWAYS_MATTER_FROM && params.house_style && params.is_natural() {
        params.max_giveaway_percent.get_or_insert(DEFAULT_GIVEAWAY_PERCENT);
    }
    if let Some(asks) = &params.asks {
        params.blank_results = asks.contains(&Place::Result);
        params.min_result_percent.take_if(|_| !params.blank_results);
    }
    params
}

/// Refuses a key that asks for something which the other keys never let appear.
fn refuse_keys_without_effect(params: &Params) -> Result<(), ParamError> {
    if params.min_result_percent.is_some() && !params.blank_results {
        return Err(ParamError::new(
            "min_result_percent",
            r#"it needs blank_results = true, or "result" in asks"#,
        ));
    }
    if params.three_blank_quota(1) > 0 && !params.may_be_all_blanks() {
        return Err(ParamError::new("min_three_blank_percent", "it needs max_blanks_per_equation = 3"));
    }
    if params.min_products > 0 && params.operators_of_kind(PRODUCTS).is_empty() {
        return Err(ParamError::new("min_products", r#"it needs "x" or "/" among the allowed_operators"#));
    }
    if params.asks.as_ref().is_some_and(|asks| asks.len() == 1) && params.logic_percent > 0 {
        return Err(ParamError::new(
            "asks",
            "a step of logic finds two places at once, so it cannot ask for only one; set logic_percent = 0",
        ));
    }
    if params.blank_operator_percent > 0 && params.allowed_operators.len() == 1 && params.house_style {
        return Err(ParamError::new(
            "blank_operator_percent",
            "a blank sign needs a choice, but allowed_operators has only one",
        ));
    }
    Ok(())
}

/// Refuses a key that has no meaning for the profile's kind of numbers.
fn refuse_keys_of_other_numbers(params: &Params) -> Result<(), ParamError> {
    let arithmetic = params.arithmetic();
    if params.max_giveaway_percent.is_some() && !params.is_natural() {
        let cause = "giveaways are counted only among whole numbers from 0 up; set it to 100";
        return Err(ParamError::new("max_giveaway_percent", cause));
    } else if params.number_step > 1 && !arithmetic.is_whole() {
        return Err(ParamError::new(
            "number_step",
            "it needs plain whole numbers; lower the denominator instead",
        ));
    }
    let limits = [("max_denominator", params.max_denominator), ("max_numerator", params.max_numerator)];
    match limits.into_iter().find(|(_, limit)| limit.is_some()) {
        Some((key, _)) if arithmetic.notation != Notation::Fraction => {
            Err(ParamError::new(key, r#"it needs notation = "fraction""#))
        }
        _ => Ok(()),
    }
}

fn check_mixed_equations(params: &Params) -> Result<(), ParamError> {
    let most_long = params.long_limit(params.min_equations);
    let lack = if params.min_mixed_equations == 0 {
        return Ok(());
    } else if params.evaluation == Evaluation::Either {
        r#"evaluation = "precedence" or "left_to_right""#.to_owned()
    } else if [SUMS, PRODUCTS].into_iter().any(|kind| params.operators_of_kind(kind).is_empty()) {
        r#""+" or "-", and "x" or "/", among the allowed_operators"#.to_owned()
    } else if params.max_operands_per_equation == 2 {
        "max_operands_per_equation = 3 or more".to_owned()
    } else if most_long < params.min_mixed_equations {
        format!("as many long equations, but min_equations and max_long_percent leave {most_long}")
    } else {
        return Ok(());
    };
    Err(ParamError::new("min_mixed_equations", format_args!("it needs {lack}")))
}

/// `blank_results` promises a tenth of all equations. Without `min_result_percent`, only the equations
/// that have no blank sign count, so that key is set wherever this could give fewer.
fn secure_result_share(params: &mut Params) -> Result<(), ParamError> {
    if !params.blank_results {
        return Ok(());
    }
    let mut equation_counts = params.min_equations..=params.most_equations();
    let sign_percent = params.blank_operator_percent;
    let may_fall_short = equation_counts.clone().any(|equations| {
        let most_signs = (equations * sign_percent).div_ceil(100);
        params.result_quota(equations, most_signs) < params.result_quota(equations, 0)
    });
    if may_fall_short {
        params.min_result_percent = Some(DEFAULT_RESULT_PERCENT);
    }
    let has_room = equation_counts.any(|equations| {
        let fewest_signs = equations * sign_percent / 100;
        fewest_signs + params.result_quota(equations, fewest_signs) <= equations
    });
    if has_room {
        return Ok(());
    }
    let percent = params.min_result_percent.unwrap_or(DEFAULT_RESULT_PERCENT);
    Err(ParamError::new(
        "blank_operator_percent",
        format_args!(
            "{sign_percent} leaves no room for the {percent}% of equations that blank_results asks for \
             their result alone; lower it, or set blank_results = false"
        ),
    ))
}

/// `max_trivial_percent` is an average: at 5%, one in five levels of four equations may have a trivial
/// one. But in a tiny range those may be the only levels that succeed, and the share is then 25%. Where a
/// sample shows this, `max_trivial_per_level` is lowered until every single level keeps the share.
fn secure_trivial_share(params: &mut Params) -> Result<(), ParamError> {
    let percent = params.max_trivial_percent;
    let safe_per_level = params.min_equations * percent / 100;
    if percent == 0 || params.max_trivial_per_level <= safe_per_level || !has_few_facts(params) {
        return Ok(());
    }
    let sample = Sample::of(params);
    // The sample must stay a tenth below the limit, since a pack's share differs from it by chance.
    if sample.equations > 0 && 1000 * sample.trivial <= 9 * percent * sample.equations {
        return Ok(());
    }
    params.max_trivial_per_level = safe_per_level;
    if sample.equations == 0 || Sample::of(params).equations > 0 {
        return Ok(());
    }
    let share = (100 * sample.trivial).div_ceil(sample.equations);
    let sufficient = share.max(100_u32.div_ceil(params.min_equations));
    Err(ParamError::new(
        "max_trivial_percent",
        format_args!(
            "the range has so few other facts that {share}% of the equations would be trivial, not at most \
             {percent}%; raise it to {sufficient}, widen the range, or ask for fewer equations"
        ),
    ))
}

fn has_few_facts(params: &Params) -> bool {
    let bounds = Bounds::of(params);
    let topic = Topic::of(params);
    let enough = Facts::enough_for(params);
    [SUMS, PRODUCTS].into_iter().any(|kind| {
        let operators = params.operators_of_kind(kind);
        !operators.is_empty() && count_facts(&bounds, topic.as_ref(), &operators, enough).all < enough
    })
}

/// Totals over the sound levels among a fixed series of candidates.
#[derive(Default)]
struct Sample {
    equations: u32,
    trivial: u32,
}

impl Sample {
    fn of(params: &Params) -> Self {
        let facts = Facts::of(params);
        let sizes = grid_sizes(params);
        let mut rng = Rng::from_bytes(b"shares");
        let mut generator = Generator::default();
        let mut checker = Checker::default();
        let mut level = Level::default();
        let mut sample = Self::default();
        for _ in 0..SAMPLED_CALCULATIONS.div_ceil(params.most_calculations()) {
            if generator.generate(params, &facts, &sizes, &mut rng, &mut checker, &mut level).is_err()
                || checker.check(params, &facts, &level).is_err()
            {
                continue;
            }
            sample.equations += checker.board.equations.len() as u32;
            for &calculation in &checker.calculations {
                sample.trivial += u32::from(calculation.is_trivial(params.arithmetic()));
            }
        }
        sample
    }
}
