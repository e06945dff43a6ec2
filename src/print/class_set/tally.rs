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
#[derive(Clone, Default)]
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

    /// Chooses `count` levels for each day. `profile` is any profile of the levels' family.
    ///
    /// The levels are sorted by difficulty and cut into a slice of equal size for each day. So no level of a day
    /// is easier than one of the day before.
    pub(super) fn choose(mut self, count: usize, days: usize, profile: &Profile) -> Result<Vec<Choice>> {
        let groups = std::mem::take(&mut self.groups);
        let mut sorted =
            Vec::from_iter(groups.iter().flat_map(|(key, group)| group.iter().map(move |&one| (one, key))));
        sorted.sort();
        let mut choices: Vec<Choice> = Vec::new();
        for day in 1..=days {
            let mut of_day = self.clone();
            for &(candidate, key) in &sorted[sorted.len() * (day - 1) / days..sorted.len() * day / days] {
                of_day.groups.entry(key.clone()).or_default().push(candidate);
            }
            let choice = of_day.choose_one_set(count, profile);
            let choice = choice
                .map_err(|error| if days > 1 { error.context(format_args!("day {day}")) } else { error })?;
            if choices.last().is_some_and(|before| before.difficulty == choice.difficulty) {
                return Err(Error::exhausted(format!(
                    "day {day} would be no harder than the day before: too many of these {} levels have the difficulty {}",
                    self.levels,
                    choice.difficulty.start()
                )));
            }
            choices.push(choice);
        }
        Ok(choices)
    }

    /// The groups must be sorted.
    fn choose_one_set(&self, count: usize, profile: &Profile) -> Result<Choice> {
        let metrics: Vec<&Metric> = fair_metrics(profile).map(|(_, metric)| metric).collect();
        let Some((key, chosen)) = closest(&self.groups, count) else {
            return Err(self.shortage(count, &metrics, profile));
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

    /// The error for too few equal levels. It says how many are left after each demand, and names the keys behind
    /// the metric that leaves the smallest share.
    fn shortage(&self, count: usize, metrics: &[&Metric], profile: &Profile) -> Error {
        let mut causes = Vec::new();
        if self.out_of_band > 0 {
            causes.push(format!("{} lie outside the bounds", self.out_of_band));
        }
        for (reason, levels) in &self.unsupported {
            causes.push(format!("{levels} cannot have this support, since {reason}"));
        }
        if !self.groups.is_empty() {
            let left = Vec::from_iter((0..=metrics.len()).map(|demands| self.most_that_agree(demands)));
            causes.push(format!("at most {} share a profile and a grade", left[0]));
            for (metric, agree) in metrics.iter().zip(&left[1..]) {
                causes.push(format!("{agree} also agree in {}", metric.key));
            }
            let losses = metrics.iter().zip(left.windows(2)).filter(|(_, pair)| pair[1] < pair[0]);
            if left[0] >= count
                && let Some((metric, _)) = losses.min_by_key(|(_, pair)| 1000 * pair[1] / pair[0])
                && let Some(keys) = profile.info().keys_behind(metric.key)
            {
                causes.push(format!("they differ most in {}, which depends on {keys}", metric.key));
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

/// The `count` neighbours within one of the sorted groups that lie closest to each other and to the median of all.
///
/// A set costs its own spread plus its distance from the median. The spread alone would pick a set of any
/// difficulty that happens to be tight, and another seed would give much easier or harder sheets.
pub(super) fn closest<K>(groups: &BTreeMap<K, Vec<Candidate>>, count: usize) -> Option<(&K, &[Candidate])> {
    let mut all: Vec<u32> =
        groups.values().flatten().map(|candidate| candidate.difficulty.hundredths()).collect();
    let middle = all.len().checked_sub(1)? / 2;
    let median = *all.select_nth_unstable(middle).1;
    let sets = groups.iter().flat_map(|(key, group)| group.windows(count).map(move |set| (key, set)));
    sets.min_by_key(|(_, set)| {
        let easiest = set[0].difficulty.hundredths();
        let hardest = set[count - 1].difficulty.hundredths();
        let spread = hardest - easiest;
        (spread + easiest.midpoint(hardest).abs_diff(median), spread)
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
