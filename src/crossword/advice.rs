//! What to change in a profile that yields no levels.

use super::generator::Generator;
use super::params::{Params, Symmetry};
use crate::base::rng::Rng;

const NETS: usize = 200;

/// Names the most equations that the generator fits into the profile's grid.
pub(super) fn on_placement(params: &Params) -> String {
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

pub(super) fn on_numbers(params: &Params) -> String {
    let remedies = "widen the range, ask for fewer equations or operators, or lower min_operator_percent";
    match params.min_value {
        0 | 1 => remedies.to_owned(),
        min => format!(
            "min_value {min} holds for every summand, factor and quotient, not only for results; {remedies}"
        ),
    }
}
