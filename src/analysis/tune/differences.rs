//! Tells the figures that differ between samples from those that only vary by chance.

use super::result::SettingFigures;
use crate::analysis::distribution::Distribution;
use crate::pack::figure_collector::VARIETY_LEVELS;

/// Shares that lie closer together are not worth showing, however large the samples are.
const LEAST_SHARE_DIFFERENCE: f64 = 0.02;

/// A figure of one sample, with its standard error.
#[derive(Clone, Copy)]
struct Estimate {
    value: f64,
    error: f64,
}

impl Estimate {
    fn of_share(share: f64, trials: u64) -> Self {
        Self { value: share, error: (share * (1.0 - share) / trials.max(1) as f64).sqrt() }
    }

    /// The mean of `term` over all values.
    fn of_mean(values: &Distribution, term: impl Fn(f64) -> f64) -> Self {
        let total = values.total().max(1) as f64;
        let terms = values.counts().map(|(ticks, count)| (term(values.precision.value(ticks)), count as f64));
        let mean = terms.clone().map(|(term, count)| term * count).sum::<f64>() / total;
        let squares: f64 = terms.map(|(term, count)| (term - mean) * (term - mean) * count).sum();
        Self { value: mean, error: squares.sqrt() / total }
    }
}

/// How clearly the lowest and the highest estimate differ. Above 1, chance hardly explains it.
fn clarity(estimates: impl Iterator<Item = Estimate>, least_difference: f64) -> f64 {
    let mut estimates = Vec::from_iter(estimates);
    estimates.sort_by(|a, b| a.value.total_cmp(&b.value));
    let [low, .., high] = estimates[..] else { return 0.0 };
    // The extremes of many samples lie further apart by chance than those of two.
    let errors_by_chance = 3.0 + libm::log(estimates.len() as f64) / 3.0;
    let error = (low.error * low.error + high.error * high.error).sqrt();
    (high.value - low.value) / (errors_by_chance * error).max(least_difference)
}

/// The samples of some settings of one family.
pub(super) struct Differences<'a>(pub Vec<&'a SettingFigures>);

impl Differences<'_> {
    /// How clearly a column differs, in its mean or in its spread. Above 1, chance hardly explains it.
    pub(super) fn clarity_of_column(&self, name: &str) -> f64 {
        let columns = self.0.iter().flat_map(|figures| &figures.detail.columns);
        let samples = columns.filter(|(column, _)| column.name == name).map(|(_, values)| values);
        let means = samples.clone().map(|values| Estimate::of_mean(values, |value| value));
        let spreads = samples.map(|values| {
            let mean = values.mean();
            Estimate::of_mean(values, |value| (value - mean).abs())
        });
        let rounding = 1e-6;
        clarity(means, rounding).max(clarity(spreads, rounding))
    }

    pub(super) fn in_column(&self, name: &str) -> bool {
        self.clarity_of_column(name) > 1.0
    }

    /// Whether a label of a tally differs, such as `operator_plus`. Its count must differ, and its share too,
    /// since larger levels have more of everything.
    pub(super) fn in_label(&self, name: &str) -> bool {
        let exact = |figures: &&SettingFigures| Estimate { value: figures.contents.shares[name], error: 0.0 };
        self.in_column(name) && clarity(self.0.iter().map(exact), LEAST_SHARE_DIFFERENCE) > 1.0
    }

    /// Whether a share of the candidates differs.
    pub(super) fn in_candidates(&self, share: impl Fn(&SettingFigures) -> f64) -> bool {
        self.in_share(|figures| Some(Estimate::of_share(share(figures), figures.candidates)))
    }

    pub(super) fn in_variety(&self) -> bool {
        self.in_share(|it| Some(Estimate::of_share(it.variety?, it.levels.min(VARIETY_LEVELS as u64))))
    }

    pub(super) fn in_soft_goal(&self) -> bool {
        self.in_share(|it| Some(Estimate::of_share(it.soft_goal_share?, it.detail.soft_goal_parts)))
    }

    fn in_share(&self, estimate: impl Fn(&SettingFigures) -> Option<Estimate>) -> bool {
        clarity(self.0.iter().filter_map(|figures| estimate(figures)), LEAST_SHARE_DIFFERENCE) > 1.0
    }
}
