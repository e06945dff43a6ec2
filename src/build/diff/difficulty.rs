//! How hard a pack and its parts are, before and after a change.

use std::collections::{BTreeSet, VecDeque};
use std::hash::Hash;

use foldhash::HashMap;
use serde::Serialize;

use crate::base::error::Result;
use crate::base::parallel::Jobs;
use crate::base::score::Score;
use crate::build::parts::{Part, value_text};
use crate::pack::design::BOSS_TAG;
use crate::pack::level::Level;
use crate::pack::stats::{ScoreCounts, ScoreRange};
use crate::pack::{Pack, Segment};

/// How hard a pack is on one side of a comparison.
///
/// A level of an earlier scoring revision is rated again, so that both sides are on one scale.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PackDifficulty {
    /// The name of the puzzle family. Difficulties compare only within one.
    pub family: String,
    /// What difficulty means: `effort` in the families that have one, and otherwise `score`.
    pub scale: &'static str,
    /// The number of levels.
    pub count: u64,
    /// How many of them are tagged as bosses.
    pub bosses: u64,
    /// How many of them are pinned.
    pub pins: u64,
    /// The difficulty of all levels.
    #[serde(flatten)]
    pub difficulty: ScoreRange,
}

/// How hard the levels are that one profile and one band made, on one side of a comparison.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PartDifficulty {
    /// The profile's id, with its layout and with the settings that tell it from the pack's other parts.
    pub name: String,
    /// The number of its first level.
    pub first: u64,
    /// The number of its last level. Levels of other parts may lie in between.
    pub last: u64,
    /// The number of its levels.
    pub count: u64,
    /// Their difficulty, on the pack's scale.
    #[serde(flatten)]
    pub difficulty: ScoreRange,
}

/// A part of the old pack, and the part that stands for it in the new one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PartDiff {
    /// `None` if only the new pack has the part.
    pub before: Option<PartDifficulty>,
    /// `None` if only the old pack has it.
    pub after: Option<PartDifficulty>,
    /// The settings that differ, if both sides have the same profile.
    pub settings: Vec<SettingChange>,
}

/// A key of a profile or a band that has another value in the new pack.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SettingChange {
    /// The key, such as `max_value`.
    pub key: String,
    /// Its old value as text, or `None` if the old pack does not state it.
    pub before: Option<String>,
    /// Its new value, likewise.
    pub after: Option<String>,
}

/// One of the two packs, measured.
pub(super) struct Side {
    pub whole: PackDifficulty,
    parts: Vec<(Part, ScoreRange)>,
}

impl Side {
    pub(super) fn of(pack: &Pack) -> Result<Self> {
        let (parts, part_of_segment) = Part::all(&pack.header);
        let mut of_pack = ScoreCounts::default();
        let mut of_parts = vec![ScoreCounts::default(); parts.len()];
        let mut bosses = 0;
        let rate = |level: &Level, segment: &Segment, batch: &mut Vec<(usize, Score, bool)>| {
            let record = level.as_record();
            let is_boss = record.tags.iter().any(|tag| tag == BOSS_TAG);
            batch.push((part_of_segment[record.segment], difficulty_of(level, segment)?, is_boss));
            Ok(())
        };
        pack.map_levels(Jobs::default(), &|_| {}, rate, |batch| {
            for (part, difficulty, is_boss) in batch {
                bosses += u64::from(is_boss);
                of_pack.add(difficulty);
                of_parts[part].add(difficulty);
            }
            Ok(())
        })?;
        let whole = PackDifficulty {
            family: pack.family().to_owned(),
            scale: if parts[0].profile.kind().has_effort { "effort" } else { "score" },
            count: pack.count(),
            bosses,
            pins: pack.header.design.pins.len() as u64,
            difficulty: of_pack.spread(),
        };
        Ok(Self { whole, parts: parts.into_iter().zip(of_parts.iter().map(ScoreCounts::spread)).collect() })
    }
}

fn difficulty_of(level: &Level, segment: &Segment) -> Result<Score> {
    if segment.has_current_scoring() {
        return Ok(level.stored_or_rated_effort()?.unwrap_or(level.score()));
    }
    let proof = level.parsed()?.prove()?;
    Ok(proof.effort.unwrap_or(proof.score))
}

/// The parts of the new pack in its order, and then those that only the old pack has.
pub(super) fn compare_parts(old: Option<&Side>, new: Option<&Side>) -> Vec<PartDiff> {
    let [old_parts, new_parts] = [old, new].map(|side| side.map_or(&[][..], |side| &side.parts));
    let mut pairing = Pairing::new(old_parts, new_parts);
    if old.zip(new).is_some_and(|(old, new)| old.whole.family == new.whole.family) {
        // A player knows a part by its level numbers, so these count before its profile does.
        pairing.pair_by(|part| part.is_contiguous().then_some((part.first, part.last)));
        pairing.pair_by(|part| Some((part.name.clone(), part.profile.tag())));
        pairing.pair_by(|part| Some(part.name.clone()));
        pairing.pair_by(|part| Some(part.profile.id().to_owned()));
        pairing.pair_by(|part| Some(part.first));
    }
    let in_new = pairing.old_of_new.iter().zip(new_parts);
    let in_new = in_new.map(|(old, new)| part_diff(old.map(|at| &old_parts[at]), Some(new)));
    let only_in_old = pairing.unpaired_old.iter().map(|&at| part_diff(Some(&old_parts[at]), None));
    in_new.chain(only_in_old).collect()
}

/// Finds the old part that each new part stands for.
struct Pairing<'a> {
    old: &'a [(Part, ScoreRange)],
    new: &'a [(Part, ScoreRange)],
    old_of_new: Vec<Option<usize>>,
    unpaired_old: BTreeSet<usize>,
}

impl<'a> Pairing<'a> {
    fn new(old: &'a [(Part, ScoreRange)], new: &'a [(Part, ScoreRange)]) -> Self {
        Self { old, new, old_of_new: vec![None; new.len()], unpaired_old: (0..old.len()).collect() }
    }

    /// Pairs the parts that are still single and have the same key, in their order.
    fn pair_by<K: Hash + Eq>(&mut self, key_of: impl Fn(&Part) -> Option<K>) {
        let mut waiting = HashMap::<K, VecDeque<usize>>::default();
        for &at in &self.unpaired_old {
            if let Some(key) = key_of(&self.old[at].0) {
                waiting.entry(key).or_default().push_back(at);
            }
        }
        for (partner, (part, _)) in self.old_of_new.iter_mut().zip(self.new) {
            if partner.is_none()
                && let Some(at) = key_of(part).and_then(|key| waiting.get_mut(&key)?.pop_front())
            {
                *partner = Some(at);
                self.unpaired_old.remove(&at);
            }
        }
    }
}

fn part_diff(old: Option<&(Part, ScoreRange)>, new: Option<&(Part, ScoreRange)>) -> PartDiff {
    let figures = |(part, difficulty): &(Part, ScoreRange)| PartDifficulty {
        name: part.name.clone(),
        first: part.first,
        last: part.last,
        count: part.count,
        difficulty: *difficulty,
    };
    let settings = match old.zip(new) {
        Some(((old, _), (new, _))) if old.profile.id() == new.profile.id() => changed_settings(old, new),
        _ => Vec::new(),
    };
    PartDiff { before: old.map(figures), after: new.map(figures), settings }
}

fn changed_settings(old: &Part, new: &Part) -> Vec<SettingChange> {
    let [old, new] = [old, new].map(Part::settings);
    let keys: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
    let change = |key: &String| SettingChange {
        key: key.clone(),
        before: old.get(key).map(value_text),
        after: new.get(key).map(value_text),
    };
    keys.into_iter().filter(|&key| old.get(key) != new.get(key)).map(change).collect()
}
