//! Sums up the measures of many levels of one family, in memory that does not grow with their number.

use std::collections::BTreeMap;

use super::coverage::Coverage;
use super::distribution::{Distribution, Precision};
use crate::model::Figures;
use crate::pack::profile::Profile;
use crate::puzzle::metrics::{Label, Metric, PairTable, Tally};

/// Counting distinct outlines stops at this number.
const MAX_OUTLINES: usize = 100_000;

#[derive(Debug, Clone)]
pub(super) struct Sample {
    pub scores: Distribution,
    /// It is `None` if the family rates no effort.
    pub efforts: Option<Distribution>,
    pub metrics: Vec<(Metric, Distribution)>,
    pub tallies: Vec<TallyCounts>,
    pub pairs: Vec<PairCounts>,
    /// Which combinations of the first two metrics occur.
    pub coverage: Option<Coverage>,
    pub outlines: Outlines,
}

impl Sample {
    pub(super) fn for_profile(profile: &Profile) -> Self {
        let metrics = profile.kind().metrics;
        let precision = |metric: &Metric| Precision(metric.decimals);
        Self {
            scores: Distribution::new(Precision::SCORE),
            metrics: metrics.iter().map(|metric| (*metric, Distribution::new(precision(metric)))).collect(),
            efforts: profile.kind().has_effort.then(|| Distribution::new(Precision::SECONDS)),
            tallies: profile.info().tallies().into_iter().map(TallyCounts::new).collect(),
            pairs: profile.info().pair_tables().into_iter().map(PairCounts::new).collect(),
            coverage: metrics.first_chunk().map(|pair| Coverage::new(pair.each_ref().map(precision))),
            outlines: Outlines::default(),
        }
    }

    pub(super) fn add(&mut self, Figures { score, effort, measures }: &Figures) {
        if let Some((efforts, effort)) = self.efforts.as_mut().zip(*effort) {
            efforts.add(effort.as_f64());
        }
        for (table, pairs) in self.pairs.iter_mut().zip(&measures.pairs) {
            table.add(pairs);
        }
        self.scores.add(score.as_f64());
        for ((_, values), &value) in self.metrics.iter_mut().zip(&measures.values) {
            values.add(value);
        }
        for (tally, counts) in self.tallies.iter_mut().zip(&measures.tallies) {
            tally.add(counts);
        }
        if let Some((coverage, &pair)) = self.coverage.as_mut().zip(measures.values.first_chunk()) {
            coverage.add(pair);
        }
        if let Some(outline) = measures.outline {
            self.outlines.add(outline);
        }
    }

    pub(super) fn levels(&self) -> u64 {
        self.scores.total()
    }
}

#[derive(Debug, Clone)]
pub(super) struct TallyCounts {
    pub tally: Tally,
    /// For each label, its count over all levels and the number of levels that have it.
    counts: Vec<(u64, u64)>,
    levels: u64,
}

/// How common one label of a tally is.
#[derive(Debug, Clone, Copy)]
pub(super) struct LabelShare {
    pub label: Label,
    /// The label's share of all that the tally counts, such as all equations.
    pub of_units: f64,
    /// The share of the levels that have the label at least once.
    pub of_levels: f64,
}

impl TallyCounts {
    fn new(tally: Tally) -> Self {
        Self { counts: vec![(0, 0); tally.labels.len()], tally, levels: 0 }
    }

    fn add(&mut self, counts: &[u32]) {
        self.levels += 1;
        for ((units, levels), &count) in self.counts.iter_mut().zip(counts) {
            *units += u64::from(count);
            *levels += u64::from(count > 0);
        }
    }

    /// One for each of the tally's labels.
    pub(super) fn shares(&self) -> Vec<LabelShare> {
        let all_units: u64 = self.counts.iter().map(|&(units, _)| units).sum();
        let share = |(&label, &(units, levels)): (&Label, &(u64, u64))| LabelShare {
            label,
            of_units: units as f64 / all_units.max(1) as f64,
            of_levels: levels as f64 / self.levels.max(1) as f64,
        };
        self.tally.labels.iter().zip(&self.counts).map(share).collect()
    }
}

/// How often each pair of a table occurs.
#[derive(Debug, Clone)]
pub(super) struct PairCounts {
    pub table: PairTable,
    counts: BTreeMap<[u8; 2], u64>,
}

impl PairCounts {
    pub(super) fn new(table: PairTable) -> Self {
        Self { table, counts: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, pairs: &[[u8; 2]]) {
        for &pair in pairs {
            *self.counts.entry(pair).or_default() += 1;
        }
    }

    /// How often the two numbers occur together, in either order.
    pub(super) fn count(&self, one: u8, other: u8) -> u64 {
        self.counts.get(&[one.min(other), one.max(other)]).copied().unwrap_or(0)
    }

    /// The count of the most frequent pair.
    pub(super) fn highest_count(&self) -> u64 {
        self.counts.values().copied().max().unwrap_or(0)
    }
}

/// The outlines that occur.
#[derive(Debug, Clone, Default)]
pub(super) struct Outlines(foldhash::HashSet<u64>);

impl Outlines {
    fn add(&mut self, outline: u64) {
        if !self.is_capped() {
            self.0.insert(outline);
        }
    }

    /// `None` if the family has no outlines.
    pub(super) fn distinct(&self) -> Option<u64> {
        (!self.0.is_empty()).then_some(self.0.len() as u64)
    }

    /// Whether there may be more than [`distinct`](Self::distinct) says.
    pub(super) fn is_capped(&self) -> bool {
        self.0.len() >= MAX_OUTLINES
    }
}
