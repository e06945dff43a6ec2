//! The keys of a Sudoku profile, and what they demand of a level.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Shape;
use super::logic::{Strategies, Strategy};
use super::symmetric_pair::SymmetricPair;
use crate::base::score::Score;
use crate::families::sudoku_shared::Grade;
use crate::puzzle::{ParamError, Symmetry, is_default};

/// A profile's `[params]`. docs/sudoku.md explains each key.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Params {
    pub(super) size: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) min_score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_score: Option<Score>,
    pub(super) symmetry: Symmetry,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) min_givens: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_givens: Option<u32>,
    pub(super) minimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) allowed_strategies: Option<Vec<Strategy>>,
    pub(super) required_strategies: Vec<Strategy>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) exact_steps: BTreeMap<Strategy, u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) no_isomorphs: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) branching: bool,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            size: 9,
            min_score: None,
            max_score: None,
            symmetry: Symmetry::None,
            min_givens: None,
            max_givens: None,
            minimal: false,
            allowed_strategies: None,
            required_strategies: Vec::new(),
            exact_steps: BTreeMap::new(),
            no_isomorphs: false,
            branching: false,
        }
    }
}

impl Params {
    fn allowed(&self) -> Strategies {
        match &self.allowed_strategies {
            Some(listed) => listed.iter().copied().collect(),
            None if self.asks_for_branching() => Strategies::ALL,
            None => Strategies::ALL.without_branching(),
        }
    }

    /// Whether the profile says so, or demands what only the branching strategies give.
    fn asks_for_branching(&self) -> bool {
        self.branching
            || self.min_score.is_some_and(|floor| Grade::of(floor) == Grade::Extreme)
            || self.required().any(|(_, required)| required.branches())
    }

    /// Whether only the size is set, as in the profile of an import.
    fn is_bare(&self) -> bool {
        *self == Self { size: self.size, ..Self::default() }
    }

    /// The strategies that every level has to use, each with the key that says so.
    fn required(&self) -> impl Iterator<Item = (&'static str, Strategy)> {
        let counted = self.exact_steps.iter().filter(|&(_, &steps)| steps > 0);
        let listed = self.required_strategies.iter().map(|&strategy| ("required_strategies", strategy));
        listed.chain(counted.map(|(&strategy, _)| ("exact_steps", strategy)))
    }

    /// Refuses a profile whose strategies all score above `max_score`, or that requires one which does.
    /// Profiles in packs are not checked for this, because scores may change between releases.
    pub(super) fn check_against_scale(&self) -> Result<(), ParamError> {
        let Some(ceiling) = self.max_score else { return Ok(()) };
        if let Some(easiest) = self.allowed().iter().next().filter(|easiest| easiest.score() > ceiling) {
            let message =
                format!("the easiest allowed strategy, {easiest}, already scores {}", easiest.score());
            return Err(ParamError::new("max_score", message));
        }
        match self.required().find(|(_, required)| required.score() > ceiling) {
            Some((key, required)) => Err(ParamError::new(
                key,
                format!("{required} scores at least {}, above max_score {ceiling}", required.score()),
            )),
            None => Ok(()),
        }
    }
}

/// Checked parameters.
#[derive(Debug, Clone)]
pub(super) struct Demands {
    pub shape: Shape,
    /// The lowest score that a level may have.
    pub floor: Score,
    /// The highest score that a level may have.
    pub ceiling: Option<Score>,
    pub pairs: Vec<SymmetricPair>,
    pub givens: RangeInclusive<usize>,
    /// Whether each level aims at a random number of givens within `givens`. Otherwise it aims at the
    /// fewest.
    pub spreads_givens: bool,
    pub minimal: bool,
    /// The strategies that a level may need.
    pub allowed: Strategies,
    /// Whether only the size is demanded. Imported levels have such a profile, so it allows every strategy.
    /// Its own levels do without the branching ones, like those of any profile that does not ask for them.
    pub is_bare: bool,
    pub required: Strategies,
    pub exact_steps: Vec<(Strategy, u32)>,
    pub no_isomorphs: bool,
}

impl Demands {
    pub(super) fn new(params: &Params) -> Result<Self, ParamError> {
        let shape = Shape::from_size(params.size as usize)
            .ok_or_else(|| ParamError::new("size", format!("must be 4, 6 or 9, not {}", params.size)))?;
        let floor = params.min_score.unwrap_or_default();
        if let Some(ceiling) = params.max_score.filter(|&ceiling| ceiling < floor) {
            return Err(ParamError::new("min_score", format!("{floor} is above max_score {ceiling}")));
        }
        let is_bare = params.is_bare();
        let allowed = if is_bare { Strategies::ALL } else { params.allowed() };
        let fills_cells = [Strategy::LastDigit, Strategy::HiddenSingle, Strategy::NakedSingle];
        if !fills_cells.into_iter().any(|single| allowed.contains(single)) {
            let message = "needs last_digit, hidden_single or naked_single, or no puzzle can be finished";
            return Err(ParamError::new("allowed_strategies", message));
        }
        if let Some((key, required)) = params.required().find(|&(_, required)| !allowed.contains(required)) {
            return Err(ParamError::new(key, format!("{required} is not in allowed_strategies")));
        }
        Ok(Self {
            shape,
            floor,
            ceiling: params.max_score,
            pairs: SymmetricPair::all(params.symmetry, shape),
            givens: range_of_givens(params, shape)?,
            spreads_givens: params.min_givens.is_some() && params.max_givens.is_some() && !params.minimal,
            minimal: params.minimal,
            allowed,
            is_bare,
            required: params.required().map(|(_, required)| required).collect(),
            exact_steps: exact_steps(params, shape)?,
            no_isomorphs: params.no_isomorphs,
        })
    }
}

fn exact_steps(params: &Params, shape: Shape) -> Result<Vec<(Strategy, u32)>, ParamError> {
    let refuse = |message: String| Err(ParamError::new("exact_steps", message));
    let check = |(&strategy, &steps): (&Strategy, &u32)| {
        if matches!(strategy, Strategy::LastDigit | Strategy::HiddenSingle) {
            refuse(format!("steps of {strategy} have no fixed count; min_givens and max_givens bound them"))
        } else if steps == 0 && params.required_strategies.contains(&strategy) {
            refuse(format!("{strategy} is to have no step, but it is in required_strategies"))
        } else if steps as usize > shape.cell_count() {
            refuse(format!("{steps} steps of {strategy} are above the limit of {}", shape.cell_count()))
        } else {
            Ok((strategy, steps))
        }
    };
    params.exact_steps.iter().map(check).collect()
}

fn range_of_givens(params: &Params, shape: Shape) -> Result<RangeInclusive<usize>, ParamError> {
    // Exhaustive searches have shown that no puzzle with fewer givens has exactly one solution.
    let fewest = match shape {
        Shape::Four => 4,
        Shape::Six => 8,
        Shape::Nine => 17,
    };
    let cells = shape.cell_count();
    let most = cells - 1;
    let low = params.min_givens.map_or(0, |low| low as usize);
    let high = params.max_givens.map_or(most, |high| high as usize);
    if low > most {
        Err(ParamError::new(
            "min_givens",
            format!("{low} leaves no empty cell: a {shape} grid has {cells} cells"),
        ))
    } else if high > Shape::Nine.cell_count() {
        Err(ParamError::new("max_givens", format!("{high} is too many: a {shape} grid has {cells} cells")))
    } else if high < fewest {
        let message =
            format!("{high} is too few: a {shape} puzzle with one solution has at least {fewest} givens");
        Err(ParamError::new("max_givens", message))
    } else if low > high {
        Err(ParamError::new("min_givens", format!("{low} is above max_givens {high}")))
    } else {
        Ok(low.max(fewest)..=high.min(most))
    }
}
