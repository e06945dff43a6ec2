//! How strategies report what they find, and the search for the easiest step.
//!
//! A strategy offers each find as an [`Effect`], together with a closure that records the evidence for it.
//! Rating never calls that closure, and explaining does. So both take the same steps through the same
//! code, and rating does not pay for explanations.

use std::ops::ControlFlow;

use super::effect::{Effect, Find};
use super::evidence::{Evidence, Explain};
use super::strategy::{Strategies, Strategy};
use crate::families::sudoku_shared::Tenths;

/// Tells a strategy whether to search on. It is `Break` once no further find of it would be reported.
pub(super) type Flow = ControlFlow<()>;
pub(super) const GO_ON: Flow = Flow::Continue(());

/// Which finds are reported.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// Each find that is easier than all before it. The last one reported is thus the first of the
    /// easiest.
    Easiest,
    Every,
}

/// Receives the finds of the strategies, and passes on those that are wanted.
pub(super) struct FindCollector<'a> {
    /// The strategy that is searching.
    strategy: Strategy,
    /// The highest score that is still wanted.
    limit: Tenths,
    wanted: Wanted,
    report: &'a mut dyn FnMut(&Find, Explain),
}

impl FindCollector<'_> {
    /// Runs `search` for the allowed strategies from the easiest on, for finds of at most `limit`.
    pub fn run(
        allowed: Strategies,
        limit: Tenths,
        wanted: Wanted,
        report: &mut dyn FnMut(&Find, Explain),
        mut search: impl FnMut(Strategy, &mut FindCollector) -> Flow,
    ) {
        let mut collector = FindCollector { strategy: Strategy::LastDigit, limit, wanted, report };
        for strategy in allowed.iter() {
            collector.strategy = strategy;
            if !collector.wants(0) || search(strategy, &mut collector).is_break() {
                break;
            }
        }
    }

    /// Whether a find that scores `extra` above the strategy's lowest score would be reported.
    pub fn wants(&self, extra: Tenths) -> bool {
        self.strategy.tenths() + extra <= self.limit
    }

    /// Reports a find at the strategy's lowest score, unless it changes nothing.
    pub fn offer(&mut self, effect: Effect, explain: impl Fn(&mut Evidence)) -> Flow {
        self.offer_harder(0, effect, explain)
    }

    /// Reports a find that scores `extra` above the strategy's lowest score.
    pub fn offer_harder(&mut self, extra: Tenths, effect: Effect, explain: impl Fn(&mut Evidence)) -> Flow {
        if self.wants(extra) && !effect.is_empty() {
            let score = self.strategy.tenths() + extra;
            (self.report)(&Find { strategy: self.strategy, score, effect }, &explain);
            if self.wanted == Wanted::Easiest {
                self.limit = score - 1;
            }
        }
        if self.wants(0) { GO_ON } else { Flow::Break(()) }
    }
}
