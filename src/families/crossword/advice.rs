//! Which keys to blame when a profile yields no levels. Each is relaxed in turn, to see whether that helps.

use super::facts::{Bounds, Facts};
use super::generator::{Generator, Pass, Plan, Sketch, draw_knots, goals};
use super::level::Level;
use super::operator::Operator;
use super::params::{Carries, MAX_VALUE, Params, Repeats};
use super::rules::{Checker, NO_PLACEMENT};
use crate::base::rng::Rng;
use crate::puzzle::{ParamError, Rejection, Symmetry};

/// Outlines on which the later stages are tried, and the tries for each key.
const OUTLINES: usize = 9;
const TRIES: usize = 72;
/// Tries to find the largest net that fits.
const NETS: usize = 200;

type Remedy = (&'static str, fn(&mut Params));

/// The keys that narrow down the facts, in the order in which they are blamed.
const NARROWING: [Remedy; 6] = [
    ("times_tables", |params| params.times_tables.clear()),
    ("number_step", |params| params.number_step = 1),
    ("min_carry_percent", |params| params.min_carry_percent = 0),
    ("carries", |params| params.carries = Carries::Any),
    ("repeat_facts", |params| params.repeat_facts = Repeats::Yes),
    ("max_divisor", |params| params.max_divisor = None),
];

const OTHERS: [Remedy; 17] = [
    ("min_upper_half_numbers", |params| params.min_upper_half_numbers = 0),
    ("max_value", |params| params.max_value = (4 * params.max_value).min(MAX_VALUE)),
    ("min_value", |params| params.min_value = 0),
    ("max_smaller_factor", |params| params.max_smaller_factor = Some(MAX_VALUE)),
    ("max_larger_factor", |params| params.max_larger_factor = Some(MAX_VALUE)),
    ("crossing_tens", |params| params.crossing_tens = true),
    ("sums_within_ten", |params| params.sums_within_ten = true),
    ("max_easy_percent", |params| params.max_easy_percent = 100),
    ("min_operator_percent", |params| params.min_operator_percent = 0),
    ("allowed_operators", |params| params.allowed_operators = vec![Operator::Plus, Operator::Minus]),
    ("blank_results", |params| params.blank_results = false),
    ("logic_percent", |params| params.logic_percent = 0),
    ("min_deduced_percent", |params| params.min_deduced_percent = 0),
    ("min_logic_steps", |params| params.min_logic_steps = 1),
    ("max_logic_steps", |params| params.max_logic_steps = None),
    ("distractors", |params| params.distractors = 0),
    ("blank_operator_percent", |params| params.blank_operator_percent = 0),
];

fn relaxed<'a>(params: &Params, remedies: impl IntoIterator<Item = &'a Remedy>) -> Params {
    let mut params = params.clone();
    remedies.into_iter().for_each(|(_, relax)| relax(&mut params));
    params
}

/// The key and its value as a profile has them, or `None` if relaxing it changes nothing.
fn setting(params: &Params, remedy: &Remedy) -> Option<String> {
    let value_in = |params: &Params| {
        let members = serde_json::to_value(params).ok()?;
        let found =
            members.as_object()?.iter().find(|(key, _)| crate::base::names::snake_case(key) == remedy.0);
        found.map(|(_, value)| value.to_string())
    };
    let value = value_in(params)?;
    (value_in(&relaxed(params, [remedy])).as_ref() != Some(&value)).then(|| format!("{} = {value}", remedy.0))
}

/// The settings whose remedy alone `helps`.
fn culprits(params: &Params, mut helps: impl FnMut(&Params) -> bool) -> Vec<(&'static str, String)> {
    let settings =
        NARROWING.iter().chain(&OTHERS).filter_map(|remedy| Some((remedy, setting(params, remedy)?)));
    settings
        .filter(|(remedy, _)| helps(&relaxed(params, [*remedy])))
        .map(|(remedy, text)| (remedy.0, text))
        .collect()
}

fn joined(culprits: &[(&str, String)]) -> String {
    Vec::from_iter(culprits.iter().map(|(_, setting)| setting.as_str())).join(", ")
}

/// Refuses keys that leave too few facts. Packs are not held to this, so it may get stricter.
pub(super) fn check_combination(params: &Params) -> Result<(), ParamError> {
    if params.blank_operator_percent > 0 && params.allowed_operators.len() == 1 && params.house_style {
        return Err(ParamError::new(
            "blank_operator_percent",
            "a blank sign needs a choice, but allowed_operators has only one",
        ));
    }
    // Without those keys, trivial equations may stand in for missing facts, so only a run can tell.
    let Some(lack) = lack_of_facts(params)
        .filter(|_| lack_of_facts(&relaxed(params, &NARROWING)).is_none() || params.is_narrowed())
    else {
        return Ok(());
    };
    let mut found = culprits(params, |params| lack_of_facts(params).is_none());
    let how = if found.is_empty() { "several" } else { "one" };
    if found.is_empty() {
        found.extend(NARROWING.iter().filter_map(|remedy| Some((remedy.0, setting(params, remedy)?))));
    }
    let key = found.first().map_or("max_value", |&(key, _)| key);
    Err(ParamError::new(key, format_args!("{lack}; change {how} of: {}", joined(&found))))
}

/// What no level of the profile can have, if counting the facts shows it.
fn lack_of_facts(params: &Params) -> Option<String> {
    let (bounds, links) =
        (Bounds::of(params), params.min_equations + params.long_quota(params.min_equations));
    let quotas = params.operator_quotas(links);
    let of_kind = |is_product| {
        Vec::from_iter(
            params.allowed_operators.iter().copied().filter(|sign| sign.is_multiplicative() == is_product),
        )
    };
    for &operator in &params.allowed_operators {
        if (quotas[operator as usize] > 0 || params.allowed_operators.len() == 1)
            && bounds.stock(&[operator], 1).facts == 0
        {
            return Some(format!("no equation with \"{}\" keeps every rule", char::from(operator.symbol())));
        }
    }
    // The table of 1 has only trivial facts, which are not counted.
    for &table in params.times_tables.iter().filter(|&&table| table > 1 && !of_kind(true).is_empty()) {
        if (Bounds { tables: vec![table], ..bounds.clone() }).stock(&of_kind(true), 1).facts == 0 {
            return Some(format!("no fact of the table of {table} keeps every rule"));
        }
    }
    for (is_product, name) in [(false, "sums and differences"), (true, "products and quotients")] {
        let (operators, is_alone) = (of_kind(is_product), of_kind(!is_product).is_empty());
        let needed =
            if is_alone { links } else { operators.iter().map(|&operator| quotas[operator as usize]).sum() };
        let (stock, is_strict) = (bounds.stock(&operators, needed), params.repeat_facts == Repeats::No);
        let passing = if is_product { 0 } else { (needed * params.min_carry_percent).div_ceil(100) };
        if passing > 0 && stock.passing == 0 {
            return Some("no sum or difference that passes a ten keeps every rule".to_owned());
        } else if is_strict && stock.passing < passing {
            return Some(format!(
                "a level needs {passing} different facts that pass a ten, but there are {}",
                stock.passing
            ));
        } else if is_strict && stock.facts + params.max_trivial_per_level < needed {
            return Some(format!(
                "a level needs {needed} different facts for its {name}, but there are {}",
                stock.facts
            ));
        }
    }
    None
}

/// What to change after `patience` candidates in a row failed, most of them for the `main` reason.
pub(super) fn on_failure(params: &Params, main: Rejection, patience: u64) -> String {
    let (mut generator, mut rng) = (Generator::default(), Rng::from_bytes(b"advice"));
    let size = (params.grid_rows, params.grid_columns);
    let mut outlines = Vec::new();
    for goal in goals(params).into_iter().cycle().take(patience as usize / 2) {
        if outlines.len() == OUTLINES {
            break;
        } else if generator.lay_out(params, size, goal, &mut rng) {
            outlines.push(generator.sketch.clone());
        }
    }
    let usual = levels_on(&outlines, params);
    if outlines.is_empty() || (main == NO_PLACEMENT && usual > 0) {
        return on_placement(params);
    }
    let found = culprits(params, |params| levels_on(&outlines, params) > 3 * usual + 1);
    let minimum = match params.min_value {
        0 | 1 => "",
        _ => "; min_value holds for every summand, factor and quotient, not only for results",
    };
    let fits =
        if main == NO_PLACEMENT { "nets of this size are rare but do fit, and then fail; " } else { "" };
    match found.is_empty() {
        true => format!(
            "{fits}no key is at fault by itself; widen the range, or ask for fewer equations or operators{minimum}"
        ),
        false => format!("{fits}ask for fewer equations, or change one of: {}{minimum}", joined(&found)),
    }
}

/// How many tries turn one of the outlines into a level.
fn levels_on(outlines: &[Sketch], params: &Params) -> usize {
    let (facts, mut rng) = (Facts::of(params), Rng::from_bytes(b"advice"));
    let (mut generator, mut checker, mut level) =
        (Generator::default(), Checker::default(), Level::default());
    let succeeds = |outline: &&Sketch| {
        generator.sketch.clone_from(outline);
        let plan = Plan { knots: draw_knots(params, &mut rng), pass: Pass::last(&facts) };
        generator.finish(params, &facts, plan, &mut rng, &mut checker, &mut level).is_ok()
            && checker.check(params, &facts, &level).is_ok()
    };
    outlines.iter().cycle().take(TRIES).filter(succeeds).count()
}

/// Names the most equations that the generator fits into the profile's grid.
fn on_placement(params: &Params) -> String {
    let (mut generator, mut rng, mut fewer) =
        (Generator::default(), Rng::from_bytes(b"advice"), params.clone());
    let size = (params.grid_rows, params.grid_columns);
    fewer.max_equations = params.min_equations - 1;
    let mut most = 0;
    for _ in 0..NETS {
        fewer.min_equations = most + 1;
        if most < fewer.max_equations && generator.lay_out(&fewer, size, 1, &mut rng) {
            most = generator.equations();
        }
    }
    let symmetric = if params.symmetry == Symmetry::None { "" } else { "symmetric " };
    match most {
        0 => format!("no {symmetric}net was found in this grid; enlarge grid_rows and grid_columns"),
        _ => format!(
            "the largest {symmetric}net found in this grid has {most} equations; lower min_equations, or enlarge the grid"
        ),
    }
}
