//! How strategies report what they find, and the search for the easiest step.
//!
//! A strategy offers each find as an [`Effect`] and a closure that explains it. The rating never
//! calls the closure, so it and the explaining solver take the same steps by the same code.

use std::ops::ControlFlow;

use super::effect::{Effect, Find};
use super::strategy::{Strategies, Strategy, Tenths};
use super::why::{Explain, Why};

/// `Break` once the hunt needs no further find from this strategy.
pub(super) type Flow = ControlFlow<()>;
pub(super) const GO_ON: Flow = Flow::Continue(());

/// Which finds a hunt reports.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// Each that is easier than all before it, so the last is the first of the easiest.
    Easiest,
    Every,
}

pub(super) struct Hunt<'a> {
    strategy: Strategy,
    limit: Tenths,
    wanted: Wanted,
    report: &'a mut dyn FnMut(&Find, Explain),
}

impl Hunt<'_> {
    /// Runs `search` for the allowed strategies from the easiest on, for finds of at most `limit`.
    pub fn run(
        allowed: Strategies,
        limit: Tenths,
        wanted: Wanted,
        report: &mut dyn FnMut(&Find, Explain),
        mut search: impl FnMut(Strategy, &mut Hunt) -> Flow,
    ) {
        let mut hunt = Hunt { strategy: Strategy::LastDigit, limit, wanted, report };
        for strategy in allowed.iter() {
            hunt.strategy = strategy;
            if !hunt.wants(0) || search(strategy, &mut hunt).is_break() {
                break;
            }
        }
    }

    /// Whether a find that scores `extra` above the strategy's lowest score would be reported.
    pub fn wants(&self, extra: Tenths) -> bool {
        self.strategy.tenths() + extra <= self.limit
    }

    /// Reports a find at the strategy's lowest score, unless it changes nothing.
    pub fn offer(&mut self, effect: Effect, explain: impl Fn(&mut Why) -> String) -> Flow {
        self.offer_harder(0, effect, explain)
    }

    /// Reports a find that scores `extra` above the strategy's lowest score.
    pub fn offer_harder(
        &mut self,
        extra: Tenths,
        effect: Effect,
        explain: impl Fn(&mut Why) -> String,
    ) -> Flow {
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
