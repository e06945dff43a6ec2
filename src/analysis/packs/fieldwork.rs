//! Levels against their plays: how far the labels hold, and which levels belie theirs.
//!
//! A level is compared with those that carry the same label, after the players' pace is taken out.
//! Among many levels chance alone makes some look odd, so the evidence that it takes grows with them.

use std::collections::BTreeMap;

use super::survey::{Played, Survey};
use crate::base::error::Result;
use crate::model::{Ledger, Outcomes, Plays, Timings, log_size, rank_correlation};
use crate::pack::Scale;

/// A level is far off its label if it takes this many times as long as its like, or as short.
pub(super) const FAR_OFF: f64 = 2.0;
/// Fewer timed plays, or verdicts, condemn no level.
const MIN_PLAYS: u32 = 3;
const MIN_ABANDONED: u32 = 3;
/// A level is often abandoned if its share of unsolved plays exceeds that of its part by this much.
const MORE_ABANDONED: f64 = 0.25;
/// Fewer timed levels show no trend, and no pace of their own.
pub(super) const MIN_TREND_LEVELS: usize = 10;

pub(super) struct Fieldwork {
    pub rows: u64,
    /// The rows whose id is in none of the packs.
    pub unknown: u64,
    /// One for each family that was played.
    pub studies: Vec<Study>,
}

/// The plays of one family.
pub(super) struct Study {
    pub family: &'static str,
    pub scale: Scale,
    pub ledger: Ledger,
    /// By pack, then number.
    pub levels: Vec<Trial>,
    /// If enough levels were timed.
    pub trend: Option<Trend>,
    /// By the positions of the pack and of its part.
    pub parts: BTreeMap<(usize, usize), PartTrial>,
}

/// How real seconds follow the label.
#[derive(Debug, Clone, Copy)]
pub(super) struct Trend {
    slope: f64,
    offset: f64,
    /// The rank correlation of labels and times.
    pub agreement: f64,
}

impl Trend {
    pub(super) fn seconds(&self, difficulty: f64) -> f64 {
        libm::exp(self.slope * log_size(difficulty) + self.offset)
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct PartTrial {
    pub plays: u64,
    pub unsolved: u64,
    /// How many times as long as the trend says its median level takes, if enough were timed.
    pub pace: Option<f64>,
}

/// One level as it was played.
pub(super) struct Trial {
    /// The position of its pack.
    pub pack: usize,
    pub level: Played,
    pub outcomes: Outcomes,
    /// The plays whose time counts.
    pub timed: u32,
    /// A typical player's.
    pub seconds: Option<f64>,
    /// How many times as long it takes as levels of its label and part.
    pub factor: Option<f64>,
    pub symptoms: Vec<Symptom>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Symptom {
    Slow,
    Quick,
    Abandoned,
    CalledHard,
    CalledEasy,
}

impl Symptom {
    pub(super) const ALL: [Self; 5] =
        [Self::Slow, Self::Quick, Self::Abandoned, Self::CalledHard, Self::CalledEasy];

    pub(super) fn text(self) -> &'static str {
        match self {
            Self::Slow => "far harder than labelled",
            Self::Quick => "far easier than labelled",
            Self::Abandoned => "often abandoned",
            Self::CalledHard => "called too hard",
            Self::CalledEasy => "called too easy",
        }
    }
}

impl Fieldwork {
    pub(super) fn new(plays: &Plays, surveys: &[Survey]) -> Result<Self> {
        let outcomes = plays.outcomes();
        let mut is_taken = vec![false; outcomes.len()];
        let mut families: Vec<(&Survey, Vec<Trial>)> = Vec::new();
        for (pack, survey) in surveys.iter().enumerate() {
            // A level that stands in two packs counts for the first.
            let own = survey.played.iter().filter(|it| !std::mem::replace(&mut is_taken[it.position], true));
            let own = own.map(|&level| Trial::new(pack, level, outcomes[level.position]));
            match families.iter_mut().find(|(first, _)| first.kind().name == survey.kind().name) {
                Some((_, levels)) => levels.extend(own),
                None => families.push((survey, own.collect())),
            }
        }
        families.retain(|(_, levels)| !levels.is_empty());
        if families.is_empty() {
            return Err(plays.all_unknown());
        }
        let studies: Vec<_> =
            families.into_iter().map(|(first, levels)| Study::new(plays, first, levels)).collect();
        let known: u64 = studies.iter().map(|study| study.ledger.rows()).sum();
        Ok(Self { rows: plays.rows, unknown: plays.rows - known, studies })
    }

    /// The played levels of the pack at this position.
    pub(super) fn levels_of(&self, pack: usize) -> impl Iterator<Item = &Trial> {
        self.studies.iter().flat_map(move |Study { levels, .. }| {
            let ends = [pack, pack + 1].map(|bound| levels.partition_point(|level| level.pack < bound));
            &levels[ends[0]..ends[1]]
        })
    }

    /// Those with a symptom, the worst first.
    pub(super) fn misfits_of(&self, pack: usize) -> Vec<&Trial> {
        let mut misfits: Vec<_> = self.levels_of(pack).filter(|level| !level.symptoms.is_empty()).collect();
        misfits.sort_by(|a, b| b.severity().total_cmp(&a.severity()));
        misfits
    }
}

impl Study {
    fn new(plays: &Plays, first: &Survey, mut levels: Vec<Trial>) -> Self {
        let positions: Vec<_> = levels.iter().map(|it| it.level.position).collect();
        let labels: Vec<_> = levels.iter().map(|it| log_size(it.level.difficulty)).collect();
        let timings = Timings::new(plays, &positions, &labels);
        let slope = timings.slope(&labels);
        let expected: Vec<_> = labels.iter().map(|label| slope * label).collect();
        let times = timings.log_seconds(&expected);
        for ((level, time), &timed) in levels.iter_mut().zip(&times).zip(&timings.counts) {
            (level.seconds, level.timed) = (time.map(libm::exp), timed);
        }
        let (timed_labels, timed): (Vec<f64>, Vec<f64>) =
            labels.iter().zip(&times).filter_map(|(&label, &time)| Some((label, time?))).unzip();
        let trend = (timed.len() >= MIN_TREND_LEVELS).then(|| Trend {
            slope,
            offset: timings.offset(&times, &expected),
            agreement: rank_correlation(&timed_labels, &timed),
        });
        let parts = part_trials(&levels, trend);
        // The largest of n normal deviations is about the root of 2 ln n.
        let sigmas = (2.0 * libm::log(levels.len() as f64)).sqrt().max(2.5);
        let noise = timings.noise(&times);
        for level in &mut levels {
            level.diagnose(trend, parts[&(level.pack, level.level.part)], noise, sigmas);
        }
        Self { family: first.kind().name, scale: first.scale, ledger: timings.ledger, levels, trend, parts }
    }

    /// The levels that look far off their label, but on too little evidence.
    pub(super) fn suspects(&self) -> u64 {
        let is_far_off = |factor: f64| factor.max(1.0 / factor) >= FAR_OFF;
        let is_suspect = |level: &&Trial| level.symptoms.is_empty() && level.factor.is_some_and(is_far_off);
        self.levels.iter().filter(is_suspect).count() as u64
    }
}

fn part_trials(levels: &[Trial], trend: Option<Trend>) -> BTreeMap<(usize, usize), PartTrial> {
    let mut parts = BTreeMap::<_, (PartTrial, Vec<f64>)>::new();
    for Trial { pack, level, outcomes, seconds, .. } in levels {
        let (part, paces) = parts.entry((*pack, level.part)).or_default();
        part.plays += u64::from(outcomes.plays);
        part.unsolved += u64::from(outcomes.unsolved);
        paces.extend(seconds.zip(trend).map(|(seconds, trend)| seconds / trend.seconds(level.difficulty)));
    }
    let conclude = |(key, (part, mut paces)): (_, (PartTrial, Vec<f64>))| {
        paces.sort_by(f64::total_cmp);
        (key, PartTrial { pace: (paces.len() >= MIN_TREND_LEVELS).then(|| paces[paces.len() / 2]), ..part })
    };
    parts.into_iter().map(conclude).collect()
}

impl Trial {
    fn new(pack: usize, level: Played, outcomes: Outcomes) -> Self {
        Self { pack, level, outcomes, timed: 0, seconds: None, factor: None, symptoms: Vec::new() }
    }

    /// `noise` is the deviation of one play's logarithm, and chance reaches up to `sigmas` deviations.
    fn diagnose(&mut self, trend: Option<Trend>, part: PartTrial, noise: Option<f64>, sigmas: f64) {
        let usual = trend.map(|trend| trend.seconds(self.level.difficulty) * part.pace.unwrap_or(1.0));
        self.factor = self.seconds.zip(usual).map(|(seconds, usual)| seconds / usual);
        let chance = noise.filter(|_| self.timed >= MIN_PLAYS).map(|it| it / f64::from(self.timed).sqrt());
        let bound = chance.map_or(f64::INFINITY, |chance| libm::exp(sigmas * chance).max(FAR_OFF));
        let (factor, Outcomes { judged, too_easy, too_hard, .. }) =
            (self.factor.unwrap_or(1.0), self.outcomes);
        let is_called = |votes: u32| votes >= MIN_PLAYS && 3 * u64::from(votes) >= 2 * u64::from(judged);
        let has = |symptom: &Symptom| match symptom {
            Symptom::Slow => factor >= bound,
            Symptom::Quick => 1.0 / factor >= bound,
            Symptom::Abandoned => is_often_abandoned(self.outcomes, part, sigmas),
            Symptom::CalledHard => is_called(too_hard),
            Symptom::CalledEasy => is_called(too_easy),
        };
        self.symptoms = Symptom::ALL.into_iter().filter(has).collect();
    }

    pub(super) fn abandoned(&self) -> f64 {
        f64::from(self.outcomes.unsolved) / f64::from(self.outcomes.plays)
    }

    /// Losing half of the players weighs about as much as taking thrice as long.
    fn severity(&self) -> f64 {
        libm::log(self.factor.unwrap_or(1.0)).abs() + 2.0 * self.abandoned()
    }
}

/// A likelihood-ratio test of the level's share of unsolved plays against that of the rest of its part.
fn is_often_abandoned(Outcomes { plays, unsolved, .. }: Outcomes, part: PartTrial, sigmas: f64) -> bool {
    let (plays, lost) = (f64::from(plays), f64::from(unsolved));
    let usual = (part.unsolved as f64 - lost + 1.0) / (part.plays as f64 - plays + 2.0);
    let surprise = |seen: f64, likely: f64| if seen > 0.0 { seen * libm::log(seen / likely) } else { 0.0 };
    let deviance = 2.0 * (surprise(lost, plays * usual) + surprise(plays - lost, plays * (1.0 - usual)));
    unsolved >= MIN_ABANDONED && lost / plays >= usual + MORE_ABANDONED && deviance >= sigmas * sigmas
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abandoning_counts_when_it_is_both_large_and_sure() {
        let verdict = |(unsolved, plays): (u32, u32)| {
            let part =
                PartTrial { plays: 1000 + u64::from(plays), unsolved: 100 + u64::from(unsolved), pace: None };
            is_often_abandoned(Outcomes { plays, unsolved, ..Outcomes::default() }, part, 3.0)
        };
        assert_eq!([(10, 20), (3, 3), (400, 1000)].map(verdict), [true; 3]);
        assert_eq!([(2, 2), (3, 7), (300, 1000), (0, 50)].map(verdict), [false; 4]);
    }
}
