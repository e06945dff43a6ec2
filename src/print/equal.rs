//! Chooses levels of equal difficulty, so that no child of a class has the harder sheet.
//!
//! Such levels have one profile and one grade, and agree in each of their family's fair metrics. Of
//! all sets that do, the one whose difficulties lie closest together is taken.

use std::collections::BTreeMap;
use std::fmt;

use super::puzzle::not_for_paper;
use crate::base::error::{Cause, Error, Result};
use crate::base::language::Language;
use crate::base::parallel::{Jobs, Progress};
use crate::base::score::Score;
use crate::generate::Part;
use crate::pack::level::Level;
use crate::pack::profile::Profile;
use crate::pack::{Band, Pack, read_levels};
use crate::puzzle::drawing::{DrawOptions, Support};
use crate::puzzle::metrics::Metric;

/// What is asked of the levels.
pub(crate) struct Equal<'a> {
    pub count: usize,
    pub band: Band,
    /// A level that cannot be printed in each of these ways is left out.
    pub supports: &'a [Support],
}

pub(crate) struct Choice {
    /// In the order of their numbers.
    pub levels: Vec<Level>,
    among: u64,
    shared: Vec<(&'static Metric, u64)>,
    difficulties: [Score; 2],
}

/// What equal levels have in common.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Traits {
    /// The profile's tag.
    profile: u32,
    grade: Option<&'static str>,
    /// Of the fair metrics, in units of their last decimal.
    values: Vec<u64>,
}

enum Finding {
    Fit(Traits, Candidate),
    OutOfBand,
    Unsupported(&'static str),
}

/// A level's difficulty and its number.
type Candidate = (Score, u64);

#[derive(Default)]
struct Survey {
    groups: BTreeMap<Traits, Vec<Candidate>>,
    levels: u64,
    out_of_band: u64,
    unsupported: BTreeMap<&'static str, u64>,
}

impl Equal<'_> {
    pub(crate) fn among_pack(&self, pack: &Pack, jobs: Jobs, progress: Progress) -> Result<Choice> {
        let profile = &pack.header.segments[0].profile;
        pack.levels().next().transpose()?.map(|level| self.examine(&level)).transpose()?;
        let mut survey = Survey::default();
        pack.map_levels(
            jobs,
            progress,
            |level, _, found: &mut Vec<Finding>| self.examine(level).map(|finding| found.push(finding)),
            |found| {
                found.into_iter().for_each(|finding| survey.add(finding));
                Ok(())
            },
        )?;
        self.choose(survey, profile, |numbers| read_levels(pack, numbers))
    }

    /// Chooses among the first `most` levels that a pack of this profile and seed would hold, or among
    /// all if the profile has fewer.
    pub(crate) fn among_new(
        &self,
        profile: &Profile,
        seed: &str,
        most: u64,
        jobs: Jobs,
        progress: Progress,
    ) -> Result<Choice> {
        let (mut survey, mut levels) = (Survey::default(), Vec::new());
        let made = Part { band: self.band, ..Part::plain(profile, seed, most) }.sample(jobs, |level| {
            survey.add(self.examine(&level)?);
            levels.push(level);
            progress(1);
            Ok(())
        });
        match made {
            Err(error) if error.cause() != Cause::Exhausted || levels.len() < self.count => Err(error),
            _ => self.choose(survey, profile, |numbers| Ok(having(numbers, levels))),
        }
    }

    pub(crate) fn among(&self, mut levels: Vec<Level>) -> Result<Choice> {
        levels.sort_by_key(Level::number);
        levels.dedup_by_key(|level| level.number());
        let profile = levels.first().ok_or_else(|| Error::input("there are no levels"))?.profile().clone();
        let mut survey = Survey::default();
        for level in &levels {
            survey.add(self.examine(level)?);
        }
        self.choose(survey, &profile, |numbers| Ok(having(numbers, levels)))
    }

    fn examine(&self, level: &Level) -> Result<Finding> {
        let profile = level.profile();
        let record = level.as_record();
        let effort = level.stored_or_rated_effort()?;
        if !self.band.contains(record.score, effort) {
            return Ok(Finding::OutOfBand);
        }
        for &support in self.supports {
            let task = level.parsed()?.task(DrawOptions { support, ..DrawOptions::default() });
            if let Some(reason) = task.ok_or_else(|| not_for_paper(profile))?.unsupported {
                return Ok(Finding::Unsupported(reason));
            }
        }
        let measured = level.parsed()?.measure()?.values;
        let values =
            fair_metrics(profile).map(|(at, metric)| (measured[at] * per_unit(metric)).round() as u64);
        let grade = profile.info().grade(record.score, Language::English);
        let traits = Traits { profile: profile.tag(), grade, values: values.collect() };
        Ok(Finding::Fit(traits, (effort.unwrap_or(record.score), record.number)))
    }

    /// `profile` is any of the levels' family.
    fn choose(
        &self,
        mut survey: Survey,
        profile: &Profile,
        fetch: impl FnOnce(&[u64]) -> Result<Vec<Level>>,
    ) -> Result<Choice> {
        survey.groups.values_mut().for_each(|group| group.sort());
        let metrics = Vec::from_iter(fair_metrics(profile).map(|(_, metric)| metric));
        let Some((traits, chosen)) = closest(&survey.groups, self.count) else {
            return Err(survey.shortage(self.count, &metrics));
        };
        let mut numbers = Vec::from_iter(chosen.iter().map(|&(_, number)| number));
        numbers.sort();
        Ok(Choice {
            levels: fetch(&numbers)?,
            among: survey.levels,
            shared: metrics.into_iter().zip(traits.values.iter().copied()).collect(),
            difficulties: [chosen[0].0, chosen[chosen.len() - 1].0],
        })
    }
}

/// The `count` neighbours in an ascending group with the smallest ratio of hardest to easiest. A
/// difference would favour the easiest levels. Of equal sets, the one nearest to the median wins.
fn closest<K>(groups: &BTreeMap<K, Vec<Candidate>>, count: usize) -> Option<(&K, &[Candidate])> {
    let mut all = Vec::from_iter(groups.values().flatten().map(|&(difficulty, _)| difficulty.hundredths()));
    let middle = all.len().checked_sub(1)? / 2;
    let median = *all.select_nth_unstable(middle).1;
    let sets = groups.iter().flat_map(|(key, group)| group.windows(count).map(move |set| (key, set)));
    sets.min_by_key(|(_, set)| {
        let [low, high] = [set[0], set[count - 1]].map(|(difficulty, _)| difficulty.hundredths());
        ((u64::from(high - low) << 20) / u64::from(low.max(1)), low.abs_diff(median))
    })
}

impl Survey {
    fn add(&mut self, finding: Finding) {
        self.levels += 1;
        match finding {
            Finding::Fit(traits, candidate) => self.groups.entry(traits).or_default().push(candidate),
            Finding::OutOfBand => self.out_of_band += 1,
            Finding::Unsupported(reason) => *self.unsupported.entry(reason).or_default() += 1,
        }
    }

    /// Tells how many levels are left after each demand.
    fn shortage(&self, count: usize, metrics: &[&Metric]) -> Error {
        let mut causes = Vec::new();
        causes.extend((self.out_of_band > 0).then(|| format!("{} lie outside the bounds", self.out_of_band)));
        causes.extend(
            self.unsupported
                .iter()
                .map(|(reason, levels)| format!("{levels} cannot have this support, since {reason}")),
        );
        for depth in (0..=metrics.len()).filter(|_| !self.groups.is_empty()) {
            let mut sizes = BTreeMap::<_, usize>::new();
            for (Traits { profile, grade, values }, group) in &self.groups {
                *sizes.entry((profile, grade, &values[..depth])).or_default() += group.len();
            }
            let most = sizes.into_values().max().unwrap_or(0);
            causes.push(match depth.checked_sub(1) {
                None => format!("at most {most} share a profile and a grade"),
                Some(at) => format!("{most} also agree in {}", metrics[at].key),
            });
        }
        let causes = causes.join("; ");
        Error::exhausted(format!(
            "there are no {count} levels of equal difficulty among these {}: {causes}",
            self.levels
        ))
    }
}

/// Each with its position among all metrics.
fn fair_metrics(profile: &Profile) -> impl Iterator<Item = (usize, &'static Metric)> + use<> {
    let kind = profile.kind();
    kind.fair_metrics
        .iter()
        .filter_map(|&key| kind.metrics.iter().enumerate().find(|(_, metric)| metric.key == key))
}

fn per_unit(metric: &Metric) -> f64 {
    10_u64.pow(metric.decimals as u32) as f64
}

/// `numbers` ascend.
fn having(numbers: &[u64], mut levels: Vec<Level>) -> Vec<Level> {
    levels.retain(|level| numbers.binary_search(&level.number()).is_ok());
    levels
}

/// Such as "25 of 5000 levels, with a score from 8.1 to 8.3, and each with carries 2".
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_effort = self.levels.iter().any(|level| level.profile().kind().has_effort);
        let ([low, high], (what, unit)) =
            (self.difficulties, if has_effort { ("an effort", " s") } else { ("a score", "") });
        write!(f, "{} of {} levels, with {what} from {low} to {high}{unit}", self.levels.len(), self.among)?;
        for (at, &(metric, value)) in self.shared.iter().enumerate() {
            let lead = if at == 0 { "; each has" } else { "," };
            write!(f, "{lead} {} = {:.*}", metric.key, metric.decimals, value as f64 / per_unit(metric))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(groups: &[&[u32]], count: usize) -> Option<Vec<u32>> {
        let candidates =
            |group: &&[u32]| Vec::from_iter(group.iter().map(|&score| (Score::from_hundredths(score), 1)));
        let groups = BTreeMap::from_iter(groups.iter().map(candidates).enumerate());
        Some(closest(&groups, count)?.1.iter().map(|(score, _)| score.hundredths()).collect())
    }

    #[test]
    fn the_closest_set_lies_within_one_group() {
        assert_eq!(chosen(&[&[100, 100], &[100, 150, 160, 170, 300]], 3), Some(vec![150, 160, 170]));
        assert_eq!(chosen(&[&[100, 100], &[100, 100]], 3), None);
        assert_eq!(chosen(&[], 1), None);
    }

    #[test]
    fn easy_levels_are_not_favoured() {
        assert_eq!(chosen(&[&[100, 110], &[900, 920]], 2), Some(vec![900, 920]));
        assert_eq!(chosen(&[&[1, 1, 5, 5, 9, 9]], 2), Some(vec![5, 5]));
    }
}
