//! What the benchmarks need beyond the public API: the two halves of making a level, apart.

use super::generator::Generator;
use super::level::Level;
use super::params::Demands;
use super::rules;
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::typed;

/// Makes candidates for one set of parameters, and keeps the last.
pub struct Bench {
    demands: Demands,
    generator: Generator,
    level: Level,
}

impl Bench {
    /// `params` are as a pack's header has them.
    pub fn new(params: &serde_json::Value) -> Result<Self> {
        let params = typed::read(params).map_err(Error::input)?;
        let demands = Demands::new(&params).map_err(|error| Error::input(error.message).at(error.key))?;
        Ok(Self { demands, generator: Generator::default(), level: Level::default() })
    }

    /// Whether the generator hands this candidate on.
    pub fn generate(&mut self, candidate: u64) -> bool {
        self.generator.generate(&self.demands, &mut Rng::stream(0, candidate), &mut self.level).is_ok()
    }

    /// Whether the checker proves the last candidate.
    pub fn check(&mut self) -> bool {
        rules::check(&self.demands, &self.level, &mut self.generator.solver).is_ok()
    }
}
