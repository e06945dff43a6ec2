//! What the benchmarks need beyond the public API.

use super::Grid;
use super::generator::Generator;
use super::params::{Demands, Params};
use crate::base::rng::Rng;

/// Unique minimal 9×9 puzzles, unrated.
pub fn minimal_puzzles() -> impl Iterator<Item = Grid> {
    let params = Params { branching: true, ..Params::default() };
    let demands = Demands::new(&params).expect("the parameters are valid");
    let mut generator = Generator::default();
    (0..).filter_map(move |index| Some(generator.generate(&demands, &mut Rng::stream(0, index)).ok()?.0))
}
