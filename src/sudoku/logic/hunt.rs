//! How strategies report what they find, and the search for the easiest step.
//!
//! A strategy offers each find as an [`Effect`] and a closure that explains it. The rating never
//! calls the closure, so it and the explaining solver take the same steps by the same code.

use std::ops::ControlFlow;

use super::cells::{Cells, Spot};
use super::strategies;
use super::strategy::{Strategies, Strategy};
use super::view::View;
use super::why::Why;
use crate::base::score::Score;

/// A score in tenths, the scale's unit.
pub(super) type Tenths = u8;

pub(super) const fn score_of(tenths: Tenths) -> Score {
    Score::from_hundredths(tenths as u32 * 10)
}

/// `Break` once the hunt needs no further find from this strategy.
pub(super) type Flow = ControlFlow<()>;
pub(super) const GO_ON: Flow = Flow::Continue(());

/// Draws the marks of a find, and returns the clause that its conclusion follows from.
pub(super) type Explain<'a> = &'a dyn Fn(&mut Why) -> String;

/// What a step does: it places a digit, or strikes candidates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Effect {
    pub placement: Option<(Spot, usize)>,
    /// For each digit, cells that have it as a candidate and lose it.
    pub removals: [Cells; 9],
}

impl Effect {
    pub fn place(spot: Spot, digit: usize) -> Self {
        Self { placement: Some((spot, digit)), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.placement.is_none()
            && self.removals.iter().fold(Cells::NONE, |all, &cells| all | cells).is_empty()
    }

    /// The removals of both.
    pub fn and(mut self, other: Self) -> Self {
        for (own, other) in self.removals.iter_mut().zip(other.removals) {
            *own |= other;
        }
        self
    }
}

/// One application of a strategy.
#[derive(Debug, Clone, Copy)]
pub(super) struct Find {
    pub strategy: Strategy,
    pub score: Tenths,
    pub effect: Effect,
}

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
    /// Tries the allowed strategies from the easiest on, for finds of at most `limit`.
    pub fn run(
        view: &View,
        allowed: Strategies,
        limit: Tenths,
        wanted: Wanted,
        report: &mut dyn FnMut(&Find, Explain),
    ) {
        let mut hunt = Hunt { strategy: Strategy::LastDigit, limit, wanted, report };
        for strategy in allowed.iter() {
            hunt.strategy = strategy;
            if !hunt.wants(0) || strategies::search(strategy, view, &mut hunt).is_break() {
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
