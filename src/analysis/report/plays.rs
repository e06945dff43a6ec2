//! Compares the difficulty of levels with their real times, once each player's speed is removed.

use std::collections::BTreeMap;

use super::level_plays::{FlaggedLevel, LevelPlays, PartPlays};
use super::pack::MeasuredPack;
use crate::base::error::Result;
use crate::model::{LogSummary, PlayCounts, Plays, Timings, log_size, rank_correlation};
use crate::pack::Scale;

/// It takes this many timed levels to fit a trend, or to judge a whole part.
pub(super) const MIN_TREND_LEVELS: usize = 10;

pub(super) struct PlayAnalysis {
    pub log: LogSummary,
    /// The rows that name no level of the packs.
    pub unknown: u64,
    /// One for each family that was played.
    pub families: Vec<FamilyPlays>,
}

/// The plays of the levels of one family.
pub(super) struct FamilyPlays {
    pub name: &'static str,
    pub scale: Scale,
    pub counts: PlayCounts,
    /// Sorted by pack, then by number.
    pub levels: Vec<LevelPlays>,
    /// It is `None` if too few levels were timed.
    pub trend: Option<Trend>,
    /// By the position of the pack, and of the part in it.
    pub parts: BTreeMap<(usize, usize), PartPlays>,
}

/// The real time as a power of the difficulty.
#[derive(Debug, Clone, Copy)]
pub(super) struct Trend {
    slope: f64,
    offset: f64,
    /// The rank correlation of difficulties and times.
    pub agreement: f64,
}

impl Trend {
    pub(super) fn seconds(&self, difficulty: f64) -> f64 {
        libm::exp(self.slope * log_size(difficulty) + self.offset)
    }
}

impl PlayAnalysis {
    pub(super) fn new(plays: &Plays, packs: &[MeasuredPack]) -> Result<Self> {
        let outcomes = plays.outcomes();
        let mut is_taken = vec![false; outcomes.len()];
        // For each family, its first pack and its played levels.
        let mut by_family: Vec<(&MeasuredPack, Vec<LevelPlays>)> = Vec::new();
        for (position, pack) in packs.iter().enumerate() {
            let mut levels = Vec::new();
            for &level in &pack.logged_levels {
                // The plays of a level that is in two packs count for the first.
                if !is_taken[level.position_in_log] {
                    is_taken[level.position_in_log] = true;
                    levels.push(LevelPlays::new(position, level, outcomes[level.position_in_log]));
                }
            }
            match by_family.iter_mut().find(|(first, _)| first.kind().name == pack.kind().name) {
                Some((_, earlier_levels)) => earlier_levels.extend(levels),
                None => by_family.push((pack, levels)),
            }
        }
        by_family.retain(|(_, levels)| !levels.is_empty());
        if by_family.is_empty() {
            return Err(plays.no_level_is_known());
        }
        let families: Vec<_> =
            by_family.into_iter().map(|(first, levels)| FamilyPlays::new(plays, first, levels)).collect();
        let known_plays = families.iter().map(|family| family.counts.total()).sum();
        Ok(Self { log: plays.summary().clone(), unknown: plays.unknown_rows(known_plays), families })
    }

    /// The played levels of the pack at this position.
    pub(super) fn levels_of(&self, pack: usize) -> impl Iterator<Item = &LevelPlays> {
        self.families.iter().flat_map(move |FamilyPlays { levels, .. }| {
            let [start, end] =
                [pack, pack + 1].map(|bound| levels.partition_point(|level| level.pack < bound));
            &levels[start..end]
        })
    }

    /// The levels of the pack at this position that have a problem, the worst first.
    pub(super) fn flagged_levels(&self, pack: usize) -> Vec<FlaggedLevel> {
        let mut flagged: Vec<_> = self.levels_of(pack).filter(|level| !level.problems.is_empty()).collect();
        flagged.sort_by(|a, b| b.severity().total_cmp(&a.severity()));
        flagged.into_iter().map(LevelPlays::to_flagged).collect()
    }
}

impl FamilyPlays {
    fn new(plays: &Plays, first_pack: &MeasuredPack, mut levels: Vec<LevelPlays>) -> Self {
        let positions: Vec<usize> = levels.iter().map(|it| it.level.position_in_log).collect();
        let difficulties: Vec<f64> = levels.iter().map(|it| log_size(it.level.difficulty)).collect();
        let timings = Timings::new(plays, &positions, &difficulties);
        let slope = timings.slope(&difficulties);
        let expected: Vec<f64> = difficulties.iter().map(|difficulty| slope * difficulty).collect();
        let log_seconds = timings.log_seconds(&expected);
        for (at, level) in levels.iter_mut().enumerate() {
            level.seconds = log_seconds[at].map(libm::exp);
            level.timed = timings.counts[at];
        }

        let (timed_difficulties, times): (Vec<f64>, Vec<f64>) = difficulties
            .iter()
            .zip(&log_seconds)
            .filter_map(|(&difficulty, &time)| Some((difficulty, time?)))
            .unzip();
        let trend = (times.len() >= MIN_TREND_LEVELS).then(|| Trend {
            slope,
            offset: timings.offset(&log_seconds, &expected),
            agreement: rank_correlation(&timed_difficulties, &times),
        });
        let parts = sum_up_parts(&levels, trend);

        // The largest of n normal deviations is about the square root of 2 ln n.
        let max_deviations = (2.0 * libm::log(levels.len() as f64)).sqrt().max(2.5);
        let noise = timings.noise(&log_seconds);
        for it in &mut levels {
            let part = parts[&(it.pack, it.level.part)];
            if let Some((seconds, trend)) = it.seconds.zip(trend) {
                let usual_seconds = trend.seconds(it.level.difficulty) * part.time_factor.unwrap_or(1.0);
                it.time_factor = Some(seconds / usual_seconds);
            }
            it.find_problems(part, noise, max_deviations);
        }
        Self {
            name: first_pack.kind().name,
            scale: first_pack.scale,
            counts: timings.summary,
            levels,
            trend,
            parts,
        }
    }
}

fn sum_up_parts(levels: &[LevelPlays], trend: Option<Trend>) -> BTreeMap<(usize, usize), PartPlays> {
    let mut parts = BTreeMap::<_, PartPlays>::new();
    let mut time_factors = BTreeMap::<_, Vec<f64>>::new();
    for it in levels {
        let key = (it.pack, it.level.part);
        let part = parts.entry(key).or_default();
        part.plays += u64::from(it.outcomes.plays);
        part.unsolved += u64::from(it.outcomes.unsolved);
        if let Some((seconds, trend)) = it.seconds.zip(trend) {
            time_factors.entry(key).or_default().push(seconds / trend.seconds(it.level.difficulty));
        }
    }
    for (key, mut factors) in time_factors {
        if factors.len() >= MIN_TREND_LEVELS {
            factors.sort_by(f64::total_cmp);
            parts.entry(key).or_default().time_factor = Some(factors[factors.len() / 2]);
        }
    }
    parts
}
