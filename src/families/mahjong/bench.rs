//! What the benchmarks measure. It is no part of the API.

use super::compiled_layout::CompiledLayout;
use super::formats::LayoutFile;
use super::generator::Dealer;
use super::level::Deal;
use super::solver::{DEFAULT_BUDGET, Verdict};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::score::Score;

/// One deal after another on a built-in layout.
#[derive(Debug)]
pub struct Deals {
    compiled: CompiledLayout,
    dealer: Dealer,
    deal: Deal,
}

impl Deals {
    /// Fails unless `layout` is built in.
    pub fn on(layout: &str) -> Result<Self> {
        let named = LayoutFile::open(layout)?.layout(None)?;
        Ok(Self {
            compiled: CompiledLayout::new(named.layout),
            dealer: Dealer::default(),
            deal: Deal::default(),
        })
    }

    /// Makes the `index`th shuffle, and tells whether the solver wins it.
    pub fn decide_shuffle(&mut self, index: u64) -> bool {
        let rng = &mut Rng::stream(0, index);
        self.dealer.decide_shuffle(&self.compiled, rng, DEFAULT_BUDGET, &mut self.deal) == Verdict::Solved
    }

    /// Builds the `index`th deal from a blank board, and tells whether that worked.
    pub fn build(&mut self, index: u64) -> bool {
        self.dealer.build(&self.compiled, &mut Rng::stream(0, index), &mut self.deal).is_ok()
    }

    /// Rates the last deal.
    pub fn rate(&mut self) -> Score {
        self.dealer.rate(&self.compiled, &self.deal).score()
    }
}
