//! Sorts levels into groups that look equally hard, and finds the closest set within one group.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::base::error::{Error, Result};
use crate::base::language::Language;
use crate::base::score::Score;
use crate::pack::Band;
use crate::pack::level::Level;
use crate::pack::profile::Profile;
use crate::print::puzzle::not_for_paper;
use crate::puzzle::drawing::{DrawOptions, Support};
use crate::puzzle::metrics::Metric;

/// What the levels of one group have in common.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GroupKey {
    profile_tag: u32,
    grade: Option<&'static str>,
    /// The values of the family's fair metrics, each as a whole number of its last decimal place.
    values: Vec<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub difficulty: Score,
    pub number: u64,
}

/// Whether a level can be part of a class set.
pub(super) enum Assessment {
    Usable(GroupKey, Candidate),
    OutOfBand,
    /// It cannot have one of the kinds of support, for this reason.
    Unsupported(&'static str),
}

pub(super) fn assess(level: &Level, band: Band, supports: &[Support]) -> Result<Assessment> {
    let profile = level.profile();
    let effort = level.stored_or_rated_effort()?;
    if !band.contains(level.score(), effort) {
        return Ok(Assessment::OutOfBand);
    }
    for &support in supports {
        let task = level.parsed()?.task(DrawOptions { support, ..DrawOptions::default() });
        if let Some(reason) = task.ok_or_else(|| not_for_paper(profile))?.unsupported {
            return Ok(Assessment::Unsupported(reason));
        }
    }
    let measured = level.parsed()?.measure()?.values;
    let values =
        fair_metrics(profile).map(|(at, metric)| (measured[at] * decimal_factor(metric)).round() as u64);
    let grade = profile.info().grade(level.score(), Language::English);
    let key = GroupKey { profile_tag: profile.tag(), grade, values: values.collect() };
    Ok(Assessment::Usable(
        key,
        Candidate { difficulty: effort.unwrap_or(level.score()), number: level.number() },
    ))
}

/// The assessments of all levels so far.
#[derive(Default)]
pub(super) struct Tally {
    pub levels: u64,
    groups: BTreeMap<GroupKey, Vec<Candidate>>,
    out_of_band: u64,
    /// The number of levels for each reason.
    unsupported: BTreeMap<&'static str, u64>,
}

pub(super) struct Choice {
    /// In ascending order.
    pub numbers: Vec<u64>,
    pub difficulty: RangeInclusive<Score>,
    pub shared: Vec<(&'static Metric, f64)>,
}

impl Tally {
    pub(super) fn add(&mut self, assessment: Assessment) {
        self.levels += 1;
        match assessment {
            Assessment::Usable(key, candidate) => self.groups.entry(key).or_default().push(candidate),
            Assessment::OutOfBand => self.out_of_band += 1,
            Assessment::Unsupported(reason) => *self.unsupported.entry(reason).or_default() += 1,
        }
    }

    /// `profile` is any profile of the levels' family.
    pub(super) fn choose(mut self, count: usize, profile: &Profile) -> Result<Choice> {
        for group in self.groups.values_mut() {
            group.sort();
        }
        let metrics: Vec<&Metric> = fair_metrics(profile).map(|(_, metric)| metric).collect();
        let Some((key, chosen)) = closest(&self.groups, count) else {
            return Err(self.shortage(count, &metrics));
        };
        let mut numbers: Vec<u64> = chosen.iter().map(|candidate| candidate.number).collect();
        numbers.sort();
        let shared = metrics.into_iter().zip(&key.values);
        Ok(Choice {
            numbers,
            difficulty: chosen[0].difficulty..=chosen[count - 1].difficulty,
            shared: shared.map(|(metric, &value)| (metric, value as f64 / decimal_factor(metric))).collect(),
        })
    }

    /// The error for too few equal levels. It says how many are left after each demand.
    fn shortage(&self, count: usize, metrics: &[&Metric]) -> Error {
        let mut causes = Vec::new();
        if self.out_of_band > 0 {
            causes.push(format!("{} lie outside the bounds", self.out_of_band));
        }
        for (reason, levels) in &self.unsupported {
            causes.push(format!("{levels} cannot have this support, since {reason}"));
        }
        if !self.groups.is_empty() {
            causes.push(format!("at most {} share a profile and a grade", self.most_that_agree(0)));
            for (at, metric) in metrics.iter().enumerate() {
                causes.push(format!("{} also agree in {}", self.most_that_agree(at + 1), metric.key));
            }
        }
        let causes = causes.join("; ");
        Error::exhausted(format!(
            "there are no {count} levels of equal difficulty among these {}: {causes}",
            self.levels
        ))
    }

    /// The most levels that share a profile, a grade, and the values of the first `metrics` fair metrics.
    fn most_that_agree(&self, metrics: usize) -> usize {
        let mut sizes = BTreeMap::<_, usize>::new();
        for (key, group) in &self.groups {
            *sizes.entry((key.profile_tag, key.grade, &key.values[..metrics])).or_default() += group.len();
        }
        sizes.into_values().max().unwrap_or(0)
    }
}

/// The `count` neighbours within one of the sorted groups whose hardest is the smallest multiple of their easiest.
///
/// It compares ratios, because differences would favour easy levels: 9.0 to 9.2 is closer than 1.0 to 1.1.
/// Of sets that are equally close, the one nearest to the median of all levels wins.
pub(super) fn closest<K>(groups: &BTreeMap<K, Vec<Candidate>>, count: usize) -> Option<(&K, &[Candidate])> {
    let mut all: Vec<u32> =
        groups.values().flatten().map(|candidate| candidate.difficulty.hundredths()).collect();
    let middle = all.len().checked_sub(1)? / 2;
    let median = *all.select_nth_unstable(middle).1;
    let sets = groups.iter().flat_map(|(key, group)| group.windows(count).map(move |set| (key, set)));
    sets.min_by_key(|(_, set)| {
        let easiest = set[0].difficulty.hundredths();
        let hardest = set[count - 1].difficulty.hundredths();
        // A fraction with 20 binary places, since whole numbers can be ordered and floats cannot.
        let spread = (u64::from(hardest - easiest) << 20) / u64::from(easiest.max(1));
        (spread, easiest.abs_diff(median))
    })
}

/// The metrics that a child notices, each with its position among all metrics of the family.
fn fair_metrics(profile: &Profile) -> impl Iterator<Item = (usize, &'static Metric)> + use<> {
    let kind = profile.kind();
    kind.fair_metrics
        .iter()
        .filter_map(|&key| kind.metrics.iter().enumerate().find(|(_, metric)| metric.key == key))
}

/// 100 for a metric with two decimal places.
fn decimal_factor(metric: &Metric) -> f64 {
    10_u64.pow(metric.decimals as u32) as f64
}
