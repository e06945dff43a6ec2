//! Fits a profile to its mask, when the profile is loaded.
//!
//! Numbers stand in every second row and column, so there are four ways to lay them over a picture. A few nets
//! are grown in each way, from a fixed seed. They show which way is best, how many equations the picture takes,
//! and where it is too thin.

use super::generator::sample_mask;
use super::mask::{Cell, Cells, MIN_REACH_PERCENT, Mask, MaskParam, Picture};
use super::params::{Params, capacity};
use crate::base::error::Error;
use crate::base::rng::Rng;
use crate::puzzle::{Locate, ParamError, Symmetry};

/// How many nets are grown in each of the four ways.
const NETS: usize = 6;

/// Puts the picture in place of its name, and sets the keys that a mask replaces.
pub(super) fn fit_to_mask(params: &mut Params, locate: Locate) -> Result<(), ParamError> {
    let picture = match params.mask.take() {
        None => return Ok(()),
        Some(MaskParam::Reference(name)) => Picture::open(&name, || locate("mask", &name)),
        Some(MaskParam::Drawn(mask)) => Ok(Picture::of(*mask)),
    };
    let picture = picture.map_err(|error| ParamError::new("mask", error))?;
    let own_max_equations = params.max_equations;
    clear_keys_on_size(params, picture.mask.size);
    // The generator relies on the limits of the other keys.
    params.check_ranges()?;
    let trial = Trial::best(params, &picture.mask);
    if let Some(gap) = trial.gap() {
        return Err(refusal(params, &picture, &trial, gap));
    }
    // Later nets differ a little from the few of the trial.
    let (fewest, most) = trial.equations;
    params.min_equations = fewest - fewest / 5;
    params.max_equations = most + most.div_ceil(5);
    // Effort grows with the board, so a limit that was chosen for a smaller one would rule out every level.
    if (1..fewest).contains(&own_max_equations) {
        params.max_logic_effort = None;
    }
    params.mask = Some(MaskParam::Drawn(Box::new(trial.mask)));
    Ok(())
}

/// Lifts the limits on size and outline, which are the mask's to decide.
fn clear_keys_on_size(params: &mut Params, (rows, columns): (u32, u32)) {
    params.grid_rows = rows;
    params.grid_columns = columns;
    params.min_grid_rows = None;
    params.min_grid_columns = None;
    params.min_equations = 1;
    params.max_equations = capacity(rows, columns).max(1);
    params.min_crossings_per_equation = params.min_crossings_per_equation.min(1);
    params.min_fill_percent = 0;
}

/// The nets that were grown in one way.
struct Trial {
    mask: Mask,
    /// How many of them fill the mask.
    successes: u32,
    /// The fewest and the most equations among those.
    equations: (u32, u32),
    /// The cells of the best net.
    used: Cells,
}

impl Trial {
    fn best(params: &Params, mask: &Mask) -> Self {
        let [first, others @ ..] =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|parity| Self::of(params, mask, parity));
        // Among ways that work, the one that touches most of the picture draws it best.
        let merit =
            |trial: &Self| (trial.successes.min(2), mask.reach_percent(trial.used), trial.used.count());
        others.into_iter().fold(first, |best, trial| if merit(&trial) > merit(&best) { trial } else { best })
    }

    /// `parity` is 0 for the even rows or columns, and 1 for the odd ones.
    fn of(params: &Params, mask: &Mask, parity: Cell) -> Self {
        let numbers = mask.cells.iter().filter(|(row, column)| (row % 2, column % 2) == parity);
        let offset = numbers.reduce(|(top, left), (row, column)| (top.min(row), left.min(column)));
        let mask = Mask { offset: offset.unwrap_or(parity), ..mask.clone() };
        let mut trial = Self { mask, successes: 0, equations: (u32::MAX, 0), used: Cells::default() };
        let mut rng = Rng::from_bytes(b"mask");
        for _ in 0..NETS {
            let Some((used, equations)) = sample_mask(params, &trial.mask, &mut rng) else { continue };
            let merit = |used| (trial.mask.gap(used).is_none(), trial.mask.reach_percent(used), used.count());
            if merit(used) > merit(trial.used) {
                trial.used = used;
            }
            if trial.mask.gap(used).is_none() {
                trial.successes += 1;
                trial.equations = (trial.equations.0.min(equations), trial.equations.1.max(equations));
            }
        }
        trial
    }

    fn gap(&self) -> Option<Cell> {
        self.mask.gap(self.used)
    }
}

fn refusal(params: &Params, picture: &Picture, trial: &Trial, gap: Cell) -> ParamError {
    let mut plain = params.clone();
    plain.symmetry = Symmetry::None;
    if params.symmetry == Symmetry::None {
        ParamError::new("mask", too_thin(picture, trial, gap))
    } else if let unsymmetric = Trial::best(&plain, &picture.mask)
        && let Some(gap) = unsymmetric.gap()
    {
        ParamError::new("mask", too_thin(picture, &unsymmetric, gap))
    } else {
        ParamError::new(
            "symmetry",
            "no net with this symmetry fills the mask; it takes a picture that has the same symmetry, and an odd \
             number of columns",
        )
    }
}

fn too_thin(picture: &Picture, trial: &Trial, gap: Cell) -> Error {
    let narrow = trial.mask.last_reached(trial.used, gap);
    let reach = trial.mask.reach_percent(trial.used);
    let consequence = if reach == 0 {
        "no equation fits into it".to_owned()
    } else if reach < MIN_REACH_PERCENT {
        format!("a net reaches {reach}% of it, and needs {MIN_REACH_PERCENT}%")
    } else {
        format!("no net gets from there to {}", picture.place(gap))
    };
    let place = picture.place(narrow);
    picture.error(
        narrow,
        format_args!("the mask is too thin at {place}: {consequence}; make it 5 cells wide there"),
    )
}
