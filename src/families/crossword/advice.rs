//! Finds the keys to blame when a profile yields no levels.
//!
//! Each key is relaxed in turn. It is named if that alone removes the problem.

use super::arithmetic::MAX_VALUE;
use super::calculation::{PRODUCTS, SUMS};
use super::facts::{Bounds, Facts, count_facts};
use super::generator::{Generator, Pass, Plan, Sketch, crossing_goals, draw_knots};
use super::level::Level;
use super::operator::Operator;
use super::param_values::{Carries, Repeats};
use super::params::{MAX_EQUATIONS, Params};
use super::rules::{Checker, NO_PLACEMENT};
use super::topic::Topic;
use crate::base::names::snake_case;
use crate::base::rng::Rng;
use crate::puzzle::{ParamError, Rejection, Symmetry};

/// How many outlines the numbers and blanks are tried on.
const OUTLINES: usize = 9;
/// The most tries that each relaxed key gets, over all those outlines.
const TRIES: usize = 72;
/// How many tries go into finding the largest net that fits.
const NETS: usize = 200;

/// A key, and the change that lifts its demand.
type Relaxation = (&'static str, fn(&mut Params));

/// The keys that narrow down the facts, in the order in which they are blamed.
const NARROWING: [Relaxation; 10] = [
    ("times_tables", |params| params.times_tables.clear()),
    ("number_step", |params| params.number_step = 1),
    ("min_carry_percent", |params| params.min_carry_percent = 0),
    ("carries", |params| params.carries = Carries::Any),
    ("repeat_facts", |params| params.repeat_facts = None),
    ("max_divisor", |params| params.max_divisor = None),
    ("min_summand", |params| params.min_summand = 0),
    ("max_smaller_summand", |params| params.max_smaller_summand = None),
    ("min_larger_factor", |params| params.min_larger_factor = 0),
    ("min_products", |params| params.min_products = 0),
];

const OTHERS: &[Relaxation] = &[
    ("min_upper_half_numbers", |params| params.min_upper_half_numbers = 0),
    ("max_value", |params| params.max_value = (4 * params.max_value).min(largest_value(params))),
    ("min_value", |params| {
        params.min_value = (4 * params.min_value).clamp(-largest_value(params).cast_signed(), 0)
    }),
    ("max_denominator", |params| params.max_denominator = None),
    ("max_numerator", |params| params.max_numerator = None),
    ("min_mixed_equations", |params| params.min_mixed_equations = 0),
    ("max_smaller_factor", |params| params.max_smaller_factor = Some(MAX_VALUE)),
    ("max_larger_factor", |params| params.max_larger_factor = Some(MAX_VALUE)),
    ("crossing_tens", |params| params.crossing_tens = true),
    ("sums_within_ten", |params| params.sums_within_ten = None),
    ("max_easy_percent", |params| params.max_easy_percent = None),
    ("max_trivial_percent", allow_trivial_equations),
    ("max_trivial_per_level", allow_trivial_equations),
    ("min_operator_percent", |params| params.min_operator_percent = 0),
    ("allowed_operators", |params| params.allowed_operators = vec![Operator::Plus, Operator::Minus]),
    ("blank_results", |params| params.blank_results = false),
    ("min_result_percent", |params| params.min_result_percent = None),
    ("asks", |params| params.asks = None),
    ("max_giveaway_percent", |params| params.max_giveaway_percent = None),
    ("logic_percent", |params| params.logic_percent = 0),
    ("min_deduced_percent", |params| params.min_deduced_percent = 0),
    ("min_logic_steps", |params| params.min_logic_steps = 1),
    ("max_logic_steps", |params| params.max_logic_steps = None),
    ("min_logic_effort", |params| params.min_logic_effort = 0),
    ("max_logic_effort", |params| params.max_logic_effort = None),
    ("min_three_blank_percent", |params| params.min_three_blank_percent = None),
    ("min_blank_percent", |params| params.min_blank_percent = 0),
    ("distractors", |params| params.distractors = 0),
    ("blank_operator_percent", |params| params.blank_operator_percent = 0),
];

fn largest_value(params: &Params) -> u32 {
    params.arithmetic().most_units() / params.denominator.unwrap_or(1)
}

/// Two keys limit trivial equations, and lifting only one of them changes little.
fn allow_trivial_equations(params: &mut Params) {
    params.max_trivial_percent = 100;
    params.max_trivial_per_level = MAX_EQUATIONS;
}

fn relaxed(params: &Params, relaxations: &[Relaxation]) -> Params {
    let mut params = params.clone();
    for (_, relax) in relaxations {
        relax(&mut params);
    }
    params
}

/// A key with its value in a profile.
struct Setting {
    key: &'static str,
    value: String,
}

impl Setting {
    /// `None` if the relaxation would leave its key as it is.
    fn of(params: &Params, relaxation: Relaxation) -> Option<Self> {
        let (key, _) = relaxation;
        let value_in = |params: &Params| {
            let members = serde_json::to_value(params).ok()?;
            let (_, value) = members.as_object()?.iter().find(|(name, _)| snake_case(name) == key)?;
            Some(value.to_string())
        };
        let value = value_in(params)?;
        let is_unchanged = value_in(&relaxed(params, &[relaxation])).as_ref() == Some(&value);
        if is_unchanged { None } else { Some(Self { key, value }) }
    }
}

/// The settings of which each, when relaxed alone, gives parameters that `is_better` accepts.
fn settings_to_blame(params: &Params, mut is_better: impl FnMut(&Params) -> bool) -> Vec<Setting> {
    let mut settings = Vec::new();
    for relaxation in NARROWING.into_iter().chain(OTHERS.iter().copied()) {
        if let Some(setting) = Setting::of(params, relaxation)
            && is_better(&relaxed(params, &[relaxation]))
        {
            settings.push(setting);
        }
    }
    settings
}

fn joined(settings: &[Setting]) -> String {
    Vec::from_iter(settings.iter().map(|Setting { key, value }| format!("{key} = {value}"))).join(", ")
}

/// Refuses keys that together leave too few facts. Only profiles are checked for this, and stored packs
/// are not, so a later release may refuse more.
pub(super) fn check_combination(params: &Params) -> Result<(), ParamError> {
    let Some(lack) = lack_of_facts(params) else { return Ok(()) };
    // If the range alone is to blame, trivial equations may stand in for the missing facts. Only a run
    // can tell whether they do.
    if params.is_natural() && !params.is_narrowed() && lack_of_facts(&relaxed(params, &NARROWING)).is_some() {
        return Ok(());
    }
    let mut settings = settings_to_blame(params, |params| lack_of_facts(params).is_none());
    let mut how_many = "one";
    if settings.is_empty() {
        how_many = "several";
        settings.extend(NARROWING.into_iter().filter_map(|relaxation| Setting::of(params, relaxation)));
    }
    if settings.is_empty() {
        return Err(ParamError::new(
            "max_value",
            format_args!("{lack}; the range has too few numbers, so widen it"),
        ));
    }
    let key = settings[0].key;
    Err(ParamError::new(key, format_args!("{lack}; change {how_many} of: {}", joined(&settings))))
}

/// Says what every level of the profile would lack, if counting the facts shows it.
fn lack_of_facts(params: &Params) -> Option<String> {
    let bounds = Bounds::of(params);
    let topic = Topic::of(params);
    let count = |bounds: &Bounds, operators: &[Operator], enough| {
        count_facts(bounds, topic.as_ref(), operators, enough)
    };
    let calculations = params.min_equations + params.long_quota(params.min_equations);
    let quotas = params.operator_quotas(calculations);
    for &operator in &params.allowed_operators {
        let is_needed = quotas[operator as usize] > 0 || params.allowed_operators.len() == 1;
        if is_needed && count(&bounds, &[operator], 1).all == 0 {
            return Some(format!("no equation with \"{}\" keeps every rule", char::from(operator.symbol())));
        }
    }
    let products = params.operators_of_kind(PRODUCTS);
    // The table of 1 has only trivial facts, which are not counted.
    for &table in params.times_tables.iter().filter(|&&table| table > 1 && !products.is_empty()) {
        let one_table = Bounds { tables: vec![table], ..bounds.clone() };
        if count(&one_table, &products, 1).all == 0 {
            return Some(format!("no fact of the table of {table} keeps every rule"));
        }
    }
    let forbids_repeats = params.repeats() == Repeats::No;
    for (kind, name) in [(SUMS, "sums and differences"), (PRODUCTS, "products and quotients")] {
        let operators = params.operators_of_kind(kind);
        let needed = if operators.len() == params.allowed_operators.len() {
            calculations
        } else {
            let quota: u32 = operators.iter().map(|&operator| quotas[operator as usize]).sum();
            if kind == PRODUCTS { quota.max(params.min_products) } else { quota }
        };
        let count = count(&bounds, &operators, needed);
        let passing = if kind == SUMS { (needed * params.min_carry_percent).div_ceil(100) } else { 0 };
        if passing > 0 && count.passing_ten == 0 {
            return Some("no sum or difference that passes a ten keeps every rule".to_owned());
        }
        if forbids_repeats && count.passing_ten < passing {
            return Some(format!(
                "a level needs {passing} different facts that pass a ten, but there are {}",
                count.passing_ten
            ));
        }
        let trivial = params.max_trivial_per_level;
        if forbids_repeats && count.all + trivial < needed {
            return Some(format!(
                "a level needs {needed} different facts for its {name}, but there are {}",
                count.all
            ));
        }
    }
    None
}

/// What to change after `patience` candidates in a row failed, most of them for the `main` reason.
pub(super) fn on_failure(params: &Params, main: Rejection, patience: u64) -> String {
    let outlines = find_outlines(params, patience as usize / 2);
    // Little patience means that a try is dear, as on a large board that is dense with blanks.
    let tries = (patience as usize / 3).clamp(OUTLINES, TRIES);
    let usual = levels_on(&outlines, params, tries);
    if outlines.is_empty() || (main == NO_PLACEMENT && usual > 0) {
        return on_placement(params);
    }
    let settings = settings_to_blame(params, |params| levels_on(&outlines, params, tries) > 3 * usual + 1);
    let minimum = match params.min_value {
        ..=1 => "",
        _ => "; min_value holds for every summand, factor and quotient, not only for results",
    };
    let fits =
        if main == NO_PLACEMENT { "nets of this size are rare but do fit, and then fail; " } else { "" };
    let less = if params.mask.is_some() { "a smaller mask" } else { "fewer equations" };
    if settings.is_empty() {
        format!(
            "{fits}no key is at fault by itself; widen the range, or ask for {less} or fewer operators{minimum}"
        )
    } else {
        format!("{fits}ask for {less}, or change one of: {}{minimum}", joined(&settings))
    }
}

/// Up to [`OUTLINES`] outlines in the largest grid.
fn find_outlines(params: &Params, tries: usize) -> Vec<Sketch> {
    let mut generator = Generator::default();
    let mut rng = Rng::from_bytes(b"advice");
    let mut outlines = Vec::new();
    for goal in crossing_goals(params).into_iter().cycle().take(tries) {
        if generator.lay_out(params, (params.grid_rows, params.grid_columns), goal, &mut rng) {
            outlines.push(generator.sketch.clone());
        }
        if outlines.len() == OUTLINES {
            break;
        }
    }
    outlines
}

/// How many of the `tries` turn one of the outlines into a sound level.
fn levels_on(outlines: &[Sketch], params: &Params, tries: usize) -> usize {
    let facts = Facts::of(params);
    let mut rng = Rng::from_bytes(b"advice");
    let mut generator = Generator::default();
    let mut checker = Checker::default();
    let mut level = Level::default();
    let mut levels = 0;
    for outline in outlines.iter().cycle().take(tries) {
        generator.sketch.clone_from(outline);
        let plan = Plan { knots: draw_knots(params, &mut rng), pass: Pass::last(&facts) };
        if generator.finish(params, &facts, plan, &mut rng, &mut checker, &mut level).is_ok()
            && checker.check(params, &facts, &level).is_ok()
        {
            levels += 1;
        }
    }
    levels
}

/// Names the key that rules out all nets, or else the most equations that the generator fits into the grid.
fn on_placement(params: &Params) -> String {
    if params.mask.is_some() {
        return "few nets fill the mask; make it wider, or ask for no symmetry and fewer long equations"
            .to_owned();
    }
    let mut loose = params.clone();
    loose.min_fill_percent = 0;
    if params.min_fill_percent > 0 && !find_outlines(&loose, NETS).is_empty() {
        return "too few nets of that many equations are compact; lower min_fill_percent".to_owned();
    }
    let mut generator = Generator::default();
    let mut rng = Rng::from_bytes(b"advice");
    let size = (params.grid_rows, params.grid_columns);
    let mut fewer = loose;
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
