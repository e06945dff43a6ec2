//! Sorts existing levels onto a curve or into a ramp. Their records stay as they are.

use std::collections::{BTreeMap, VecDeque};

use super::difficulty::{DifficultyMeasure, ScoreAndEffort};
use super::draft::{DraftLevel, PackDraft};
use super::placer::differs_from_neighbours;
use super::plan::Reorder;
use crate::base::error::Result;
use crate::base::score::Score;
use crate::pack::Curve;
use crate::pack::curve::{MAX_APART, curve_of};
use crate::puzzle::metrics::Likeness;

/// A slot may go to any of this many of the easiest unplaced levels, so that neighbours can differ.
const CHOICES: usize = 8;
/// On a curve without a tolerance, two levels are as hard as each other if they differ by at most this share.
const AS_HARD: f64 = 0.03;

struct Unplaced {
    difficulty: f64,
    level: DraftLevel,
    likeness: Likeness,
}

impl PackDraft<'_> {
    /// Sorts each block of the re-ordering onto the one of the `curves` that it lies on, or else into a ramp.
    ///
    /// Numbers that have no level yet take part too. Those that are left empty afterwards are for new levels.
    pub(super) fn reorder(
        &self,
        reorder: &Reorder,
        curves: &[Curve],
        levels: &mut BTreeMap<u64, DraftLevel>,
        measure: DifficultyMeasure,
    ) -> Result<()> {
        let may_move = |number: u64| reorder.levels.contains(&number) && !self.design.is_pinned(number);
        let nearby = reorder.levels.start().saturating_sub(MAX_APART)..=reorder.levels.end() + MAX_APART;
        let mut neighbours =
            self.likenesses(levels.range(nearby).filter(|&(&number, _)| !may_move(number)))?;
        for block in self.blocks(reorder, levels) {
            let curve = curve_of(curves, *block.start());
            let numbers: Vec<_> = block.filter(|&number| may_move(number)).collect();
            let moving = numbers.iter().filter_map(|number| levels.remove(number)).collect();
            match curve {
                Some(curve) => {
                    levels.extend(self.sort_onto_curve(moving, numbers, curve, &mut neighbours, measure)?)
                }
                None => levels.extend(numbers.into_iter().zip(self.sort_into_ramp(moving, measure)?)),
            }
        }
        Ok(())
    }

    /// The level's rating and difficulty by the current scoring revision, so that old and new levels share one scale.
    /// A model's seconds are noted in its marks.
    fn rate(&self, level: &mut DraftLevel, measure: DifficultyMeasure) -> Result<(ScoreAndEffort, Score)> {
        let segment = &self.segments[level.segment].segment;
        let kind = segment.profile.kind();
        let [_, scoring_revision] = level.marks.revisions.unwrap_or(segment.revisions());
        let mut rating = level.rating;
        if scoring_revision != kind.scoring_revision || kind.has_effort && rating.effort.is_none() {
            rating = ScoreAndEffort::of(&segment.profile.read(&level.line)?.prove()?);
        }
        let difficulty = measure.of(&segment.profile, rating, &level.line)?;
        level.marks.predicted_seconds = measure.predicted_seconds(difficulty);
        Ok((rating, difficulty))
    }

    /// Sorts by the model's seconds if there is one, and then by score and effort. Equal levels keep their order.
    pub(super) fn sort_into_ramp(
        &self,
        levels: Vec<DraftLevel>,
        measure: DifficultyMeasure,
    ) -> Result<Vec<DraftLevel>> {
        let mut ranked = Vec::with_capacity(levels.len());
        for mut level in levels {
            let (rating, _) = self.rate(&mut level, measure)?;
            ranked.push(((level.marks.predicted_seconds, rating), level));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        Ok(ranked.into_iter().map(|(_, level)| level).collect())
    }

    /// Gives each level one of the `numbers` on the curve, and adds it to the `neighbours`.
    ///
    /// Levels and slots are both sorted by difficulty, and then paired off in that order.
    /// So only the curve's shape matters, and it may be on another scale than the `measure`.
    fn sort_onto_curve(
        &self,
        levels: Vec<DraftLevel>,
        mut numbers: Vec<u64>,
        curve: &Curve,
        neighbours: &mut BTreeMap<u64, Likeness>,
        measure: DifficultyMeasure,
    ) -> Result<BTreeMap<u64, DraftLevel>> {
        let mut unplaced = Vec::with_capacity(levels.len());
        for mut level in levels {
            let likeness = self.segments[level.segment].segment.profile.read(&level.line)?.likeness();
            let (_, difficulty) = self.rate(&mut level, measure)?;
            unplaced.push(Unplaced { difficulty: difficulty.as_f64(), level, likeness });
        }
        unplaced.sort_by(|a, b| {
            a.difficulty.total_cmp(&b.difficulty).then(a.level.id.hash.cmp(&b.level.id.hash))
        });
        let difficulties: Vec<_> = unplaced.iter().map(|level| level.difficulty).collect();

        numbers.sort_by(|&a, &b| curve.target(a).total_cmp(&curve.target(b)));
        let targets: Vec<_> = numbers.iter().map(|&number| curve.target(number)).collect();

        let mut unplaced = VecDeque::from(unplaced);
        let mut placed = BTreeMap::new();
        for (at, difficulty) in match_to_targets(&difficulties, &targets).into_iter().zip(difficulties) {
            let number = numbers[at];
            let tolerance = curve.tolerance_at(number).unwrap_or(AS_HARD * difficulty);
            let first_that_differs = |max_shared: f64| {
                let is_as_hard = |other: &&Unplaced| (other.difficulty - difficulty).abs() <= tolerance;
                unplaced.iter().take(CHOICES).take_while(is_as_hard).position(|other| {
                    differs_from_neighbours(&other.likeness, number, curve.apart, max_shared, neighbours)
                })
            };
            let choice = first_that_differs(0.25).or_else(|| first_that_differs(1.0)).unwrap_or(0);
            if let Some(chosen) = unplaced.remove(choice) {
                placed.insert(number, chosen.level);
                neighbours.insert(number, chosen.likeness);
            }
        }
        Ok(placed)
    }
}

/// Gives each of the ascending `values` its own position among the ascending `targets`, of which there are no fewer.
///
/// Values that want the same position spread out to both sides of it. Say that the targets are 0 to 9 and the values
/// are 5, 5 and 5. Pushing them upwards gives the positions 5, 6 and 7, and pushing them downwards gives 3, 4 and 5.
/// The result is the middle of the two: 4, 5 and 6.
pub(super) fn match_to_targets(values: &[f64], targets: &[f64]) -> Vec<usize> {
    let spare = targets.len() - values.len();
    // For each value, how many targets below it would stay unused if it got its nearest one.
    // The positions are distinct and in order exactly if this list never falls.
    let unused_below = |(at, value): (usize, &f64)| {
        targets.partition_point(|target| target < value).saturating_sub(at).min(spare)
    };
    let mut pushed_up: Vec<_> = values.iter().enumerate().map(unused_below).collect();
    let mut pushed_down = pushed_up.clone();
    for at in 1..values.len() {
        pushed_up[at] = pushed_up[at].max(pushed_up[at - 1]);
    }
    for at in (1..values.len()).rev() {
        pushed_down[at - 1] = pushed_down[at - 1].min(pushed_down[at]);
    }
    (0..values.len()).map(|at| at + (pushed_up[at] + pushed_down[at]) / 2).collect()
}
