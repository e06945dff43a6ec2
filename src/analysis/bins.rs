//! Divides a range of values into the bins of a histogram.

use super::distribution::{Distribution, Precision};

/// 1, 2, 5, 10, 20, 50 and so on.
pub(super) fn round_steps() -> impl Iterator<Item = i64> {
    (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)))
}

/// Equal ranges of ticks that start at round numbers.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bins {
    pub precision: Precision,
    pub count: usize,
    start: i64,
    step: i64,
    spacing: Spacing,
}

/// What is known of the values that go into bins.
#[derive(Debug, Clone, Copy)]
pub(super) enum Spacing {
    /// They are multiples of this many ticks. Narrower bins would show gaps that mean nothing.
    Exact(i64),
    /// They were rounded down to multiples of this many ticks.
    Coarse(i64),
}

impl Spacing {
    /// The largest round number that divides all `ticks`, which lie from `low` to `high`.
    pub(super) fn of(ticks: impl Iterator<Item = i64> + Clone, (low, high): (i64, i64)) -> Self {
        let steps = round_steps().take_while(|&step| step <= high - low);
        Self::Exact(steps.filter(|step| ticks.clone().all(|ticks| ticks % step == 0)).last().unwrap_or(1))
    }

    /// The smallest distance between two different values, in ticks.
    fn unit(self) -> i64 {
        match self {
            Self::Exact(ticks) => ticks,
            Self::Coarse(_) => 1,
        }
    }
}

impl Bins {
    /// The narrowest bins of which at most `limit` cover `low..=high`. Their width is a round number,
    /// and a multiple of the spacing. `limit` must be 2 or more.
    pub(super) fn covering(
        (low, high): (i64, i64),
        precision: Precision,
        limit: i64,
        spacing: Spacing,
    ) -> Self {
        let (Spacing::Exact(grain) | Spacing::Coarse(grain)) = spacing;
        let needed = |step: i64| high.div_euclid(step) - low.div_euclid(step) + 1;
        let step = round_steps().find(|&step| step % grain == 0 && needed(step) <= limit).unwrap_or(i64::MAX);
        Self { precision, count: needed(step) as usize, start: low.div_euclid(step) * step, step, spacing }
    }

    /// Bins for several distributions of one measure.
    pub(super) fn shared<'a>(all: impl IntoIterator<Item = &'a Distribution>, limit: i64) -> Self {
        let all = Vec::from_iter(all);
        let precision = all.first().map_or(Precision(0), |values| values.precision);
        let low = all.iter().map(|values| values.span().0).min().unwrap_or(0);
        let high = all.iter().map(|values| values.span().1).max().unwrap_or(0);
        let ticks = all.iter().flat_map(|values| values.counts().map(|(ticks, _)| ticks));
        Self::covering((low, high), precision, limit, Spacing::of(ticks, (low, high)))
    }

    /// The number of values in each bin. The bins must cover all values.
    pub(super) fn histogram(&self, values: &Distribution) -> Vec<u64> {
        let mut histogram = vec![0; self.count];
        for (ticks, count) in values.counts() {
            histogram[self.index(ticks)] += count;
        }
        histogram
    }

    pub(super) fn index(&self, ticks: i64) -> usize {
        ((ticks - self.start) / self.step) as usize
    }

    /// Where bin `index` begins on an axis: half a unit early, so that a bin of one value is centred on it.
    pub(super) fn edge(&self, index: usize) -> f64 {
        self.precision.value(self.start + self.step * index as i64)
            - self.precision.value(self.spacing.unit()) / 2.0
    }

    /// `4`, or `10 to 19`.
    pub(super) fn label(&self, index: usize) -> String {
        let first = self.start + self.step * index as i64;
        let [first, last] = [first, first + self.step - self.spacing.unit()]
            .map(|ticks| self.precision.text(self.precision.value(ticks)));
        if first == last { first } else { format!("{first} to {last}") }
    }
}
