//! How the values of one measure are spread.

use std::collections::BTreeMap;

use crate::pack::Scale;

/// Keeps all sums and differences of ticks far from overflow.
const MAX_TICKS: f64 = 1e15;

/// How many decimals a measure has. Values are counted in ticks, the unit of the last decimal.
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

    pub(super) fn total(&self) -> u64 {
        self.total
    }

    /// The lowest value that at least `percent` of all do not exceed, as in a pack's statistics.
    pub(super) fn percentile(&self, percent: u64) -> f64 {
        let (rank, mut passed) = ((self.total * percent).div_ceil(100), 0);
        let found = self.counts.iter().find(|&(_, count)| {
            passed += count;
            passed >= rank
        });
        found.map_or(0.0, |(&ticks, _)| self.precision.value(ticks))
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

    /// Over all pairs of one value of each: the share in which ours is higher, ties counting half.
    pub(super) fn chance_above(&self, other: &Self) -> f64 {
        let (mut theirs, mut below, mut half_wins) = (other.counts.iter().peekable(), 0, 0_u128);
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

    /// The count in each of `bins`, which must cover the span.
    pub(super) fn histogram(&self, bins: &Bins) -> Vec<u64> {
        let mut histogram = vec![0; bins.count];
        self.counts.iter().for_each(|(&ticks, count)| histogram[bins.index(ticks)] += count);
        histogram
    }
}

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
    /// The widest round spacing of `ticks`, which lie within `span`.
    pub(super) fn of(ticks: impl Iterator<Item = i64> + Clone, (low, high): (i64, i64)) -> Self {
        let steps = round_steps().take_while(|&step| step <= high - low);
        Self::Exact(steps.filter(|step| ticks.clone().all(|ticks| ticks % step == 0)).last().unwrap_or(1))
    }

    /// The distance between two values that can lie in one bin.
    fn unit(self) -> i64 {
        match self {
            Self::Exact(ticks) => ticks,
            Self::Coarse(_) => 1,
        }
    }
}

impl Bins {
    /// The narrowest that cover `low..=high` with at most `limit` bins, of which there are two or
    /// more, each a multiple of the spacing wide.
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
        let spans = all.iter().map(|values| (values.span(), values.precision));
        let (span, precision) = spans
            .reduce(|(a, precision), (b, _)| ((a.0.min(b.0), a.1.max(b.1)), precision))
            .unwrap_or(((0, 0), Precision(0)));
        let ticks = all.iter().flat_map(|values| values.counts.keys().copied());
        Self::covering(span, precision, limit, Spacing::of(ticks, span))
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

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::base::score::Score;
    use crate::pack::stats::ScoreCounts;

    fn of(ticks: &[i64]) -> Distribution {
        let mut values = Distribution::new(Precision::SCORE);
        ticks.iter().for_each(|&ticks| values.add(ticks as f64 / 100.0));
        values
    }

    #[test]
    fn overlap_runs_from_apart_to_alike() {
        let overlaps = [&[4, 5][..], &[2, 3], &[1, 2], &[0]].map(|other| of(&[1, 2]).overlap(&of(other)));
        assert_eq!(overlaps, [0.0, 0.25, 1.0, 0.0]);
    }

    #[test]
    fn halves_get_a_bin_each_and_no_gaps() {
        let halves = of(&[200, 250, 300, 350]);
        let bins = Bins::shared([&halves], 32);
        assert_eq!(halves.histogram(&bins), [1; 4]);
        assert_eq!((bins.edge(0), bins.label(1).as_str()), (1.75, "2.50"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn percentiles_are_those_of_a_pack(ticks in vec(0..500_i64, 1..60), percent in 0..=100_u64) {
            let mut scores = ScoreCounts::default();
            ticks.iter().for_each(|&ticks| scores.add(Score::from_hundredths(ticks as u32)));
            prop_assert_eq!(of(&ticks).percentile(percent), scores.percentile(percent).as_f64());
        }

        #[test]
        fn the_chance_is_that_of_trying_every_pair(ours in vec(-5..20_i64, 1..30), theirs in vec(0..25_i64, 1..30)) {
            let half_wins: i64 = ours.iter().flat_map(|a| theirs.iter().map(move |b| (a - b).signum() + 1)).sum();
            let expected = half_wins as f64 / (2 * ours.len() * theirs.len()) as f64;
            prop_assert_eq!(of(&ours).chance_above(&of(&theirs)), expected);
        }

        #[test]
        fn every_value_lies_between_the_edges_of_its_bin(ticks in vec(-900..90_000_i64, 1..30), limit in 2..50_i64) {
            let values = of(&ticks);
            let bins = Bins::shared([&values], limit);
            prop_assert!(bins.count as i64 <= limit);
            for (index, count) in values.histogram(&bins).into_iter().enumerate() {
                let inside = |ticks: &&i64| (bins.edge(index)..bins.edge(index + 1)).contains(&(**ticks as f64 / 100.0));
                prop_assert_eq!(count, ticks.iter().filter(inside).count() as u64);
            }
        }
    }
}
