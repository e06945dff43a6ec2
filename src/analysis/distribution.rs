//! How the values of one measure are spread.

use std::collections::BTreeMap;

use crate::base::quantile::percentile;
use crate::pack::Scale;

/// Keeps all sums and differences of ticks far from overflow.
const MAX_TICKS: f64 = 1e15;

/// How many decimals a measure has. Values are counted in ticks, the unit of the last decimal: with
/// two decimals, 1.25 is 125 ticks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Precision(pub usize);

impl Precision {
    pub(super) const SCORE: Self = Self(2);
    pub(super) const SECONDS: Self = Self(0);

    pub(super) fn of(scale: Scale) -> Self {
        if scale == Scale::Score { Self::SCORE } else { Self::SECONDS }
    }

    fn ticks_per_one(self) -> f64 {
        10_u64.pow(self.0 as u32) as f64
    }

    pub(super) fn ticks(self, value: f64) -> i64 {
        (value * self.ticks_per_one()).round().clamp(-MAX_TICKS, MAX_TICKS) as i64
    }

    pub(super) fn value(self, ticks: i64) -> f64 {
        ticks as f64 / self.ticks_per_one()
    }

    pub(super) fn text(self, value: f64) -> String {
        format!("{value:.*}", self.0)
    }
}

/// Exact counts of any number of values, in memory that grows only with the distinct ones.
#[derive(Debug, Clone)]
pub(crate) struct Distribution {
    pub precision: Precision,
    counts: BTreeMap<i64, u64>,
    total: u64,
}

impl Distribution {
    pub(super) fn new(precision: Precision) -> Self {
        Self { precision, counts: BTreeMap::new(), total: 0 }
    }

    pub(super) fn add(&mut self, value: f64) {
        *self.counts.entry(self.precision.ticks(value)).or_default() += 1;
        self.total += 1;
    }

    /// Adds all values of `other`, which must have the same precision.
    pub(super) fn absorb(&mut self, other: &Self) {
        for (ticks, count) in other.counts() {
            *self.counts.entry(ticks).or_default() += count;
        }
        self.total += other.total;
    }

    pub(super) fn total(&self) -> u64 {
        self.total
    }

    /// The lowest value that at least `percent` of all do not exceed, as in a pack's statistics.
    pub(super) fn percentile(&self, percent: u64) -> f64 {
        self.precision.value(percentile(self.counts(), percent).unwrap_or(0))
    }

    pub(super) fn percentile_text(&self, percent: u64) -> String {
        self.precision.text(self.percentile(percent))
    }

    pub(super) fn median(&self) -> f64 {
        self.percentile(50)
    }

    pub(super) fn mean(&self) -> f64 {
        let sum: i128 =
            self.counts.iter().map(|(&ticks, &count)| i128::from(ticks) * i128::from(count)).sum();
        sum as f64 / self.total.max(1) as f64 / self.precision.ticks_per_one()
    }

    pub(super) fn is_constant(&self) -> bool {
        self.counts.len() <= 1
    }

    /// The lowest and the highest value, in ticks.
    pub(super) fn span(&self) -> (i64, i64) {
        let mut ticks = self.counts.keys().copied();
        let low = ticks.next().unwrap_or(0);
        (low, ticks.next_back().unwrap_or(low))
    }

    /// The chance that a random value of this distribution is higher than a random value of the other.
    /// A tie counts as half.
    pub(super) fn chance_above(&self, other: &Self) -> f64 {
        let mut theirs = other.counts.iter().peekable();
        let mut below = 0;
        let mut half_wins = 0_u128;
        for (ticks, &count) in &self.counts {
            while let Some((_, lower)) = theirs.next_if(|&(their_ticks, _)| their_ticks < ticks) {
                below += lower;
            }
            let tied = other.counts.get(ticks).unwrap_or(&0);
            half_wins += u128::from(count) * u128::from(2 * below + tied);
        }
        half_wins as f64 / (2 * u128::from(self.total) * u128::from(other.total)).max(1) as f64
    }

    /// 0 if all values of one lie above those of the other, 1 if neither tends to be higher.
    pub(super) fn overlap(&self, other: &Self) -> f64 {
        let above = self.chance_above(other);
        2.0 * above.min(1.0 - above)
    }

    /// Each value that occurs, in ticks, with its count.
    pub(super) fn counts(&self) -> impl Iterator<Item = (i64, u64)> + Clone {
        self.counts.iter().map(|(&ticks, &count)| (ticks, count))
    }
}
