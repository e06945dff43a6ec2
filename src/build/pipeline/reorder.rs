//! Moves shipped levels: onto a curve, or with the new ones into a ramp. Their records stay as they are.

use std::collections::{BTreeMap, VecDeque};

use super::draft::{Draft, Held};
use super::gauge::{Gauge, Rating};
use super::placer::stands_out;
use crate::base::error::Result;
use crate::base::score::Score;
use crate::pack::Curve;
use crate::puzzle::metrics::Likeness;

/// How many of the next easiest levels may take a slot so that neighbours differ.
const CHOICES: usize = 8;

impl Draft<'_> {
    /// The level's rating and reading by this release, so that old and new levels share one scale.
    pub(super) fn weigh(&self, level: &mut Held, gauge: Gauge) -> Result<(Rating, Score)> {
        let segment = &self.strands[level.strand].segment;
        let kind = segment.profile.kind();
        let [_, scoring] = level.marks.revisions.unwrap_or(segment.revisions());
        let mut rating = level.rating;
        if scoring != kind.scoring_revision || kind.has_effort && rating.1.is_none() {
            let proof = segment.profile.read(&level.line)?.prove()?;
            rating = (proof.score, proof.effort);
        }
        let reading = gauge.read(&segment.profile, rating, &level.line)?;
        level.marks.predicted_seconds = gauge.noted(reading);
        Ok((rating, reading))
    }

    /// By the model's seconds, or else by score and effort. Equal levels keep their order.
    pub(super) fn as_ramp(&self, levels: Vec<Held>, gauge: Gauge) -> Result<Vec<Held>> {
        let rank = |mut level: Held| {
            let (rating, reading) = self.weigh(&mut level, gauge)?;
            Ok(((gauge.noted(reading), rating), level))
        };
        let mut ranked = levels.into_iter().map(rank).collect::<Result<Vec<_>>>()?;
        ranked.sort_by_key(|&(rank, _)| rank);
        Ok(ranked.into_iter().map(|(_, level)| level).collect())
    }

    /// Gives each level the slot of the curve that suits it best. Slots that are left over are for new levels.
    pub(super) fn onto_curve(
        &self,
        levels: BTreeMap<u64, Held>,
        curve: &Curve,
        gauge: Gauge,
    ) -> Result<BTreeMap<u64, Held>> {
        let looks = self.looks(levels.iter())?.into_values();
        let weigh = |(mut level, look): (Held, Likeness)| {
            Ok((self.weigh(&mut level, gauge)?.1.as_f64(), level, look))
        };
        let mut waiting = levels.into_values().zip(looks).map(weigh).collect::<Result<Vec<_>>>()?;
        waiting.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.hash.cmp(&b.1.id.hash)));
        let mut slots: Vec<_> =
            (curve.first..=curve.last).map(|number| (curve.target(number), number)).collect();
        slots.sort_by(|a, b| a.0.total_cmp(&b.0));

        let values: Vec<_> = waiting.iter().map(|level| level.0).collect();
        let targets: Vec<_> = slots.iter().map(|slot| slot.0).collect();
        let (mut waiting, mut placed, mut looks) =
            (VecDeque::from(waiting), BTreeMap::new(), BTreeMap::new());
        for (at, due) in spread(&values, &targets).into_iter().zip(values) {
            let (number, slack) = (slots[at].1, curve.tolerance.unwrap_or(0.0));
            let differs = |shared: f64| {
                let mut choices =
                    waiting.iter().take(CHOICES).take_while(|level| (level.0 - due).abs() <= slack);
                choices.position(|level| stands_out(&level.2, number, curve.apart, shared, &looks))
            };
            let choice = differs(0.25).or_else(|| differs(1.0)).unwrap_or(0);
            if let Some((_, level, look)) = waiting.remove(choice) {
                placed.insert(number, level);
                looks.insert(number, look);
            }
        }
        Ok(placed)
    }
}

/// For each of the ascending `values` a position of its own among the ascending `targets`, which are
/// no fewer. Values that want the same place spread out to both sides of it.
fn spread(values: &[f64], targets: &[f64]) -> Vec<usize> {
    let spare = targets.len() - values.len();
    // How many targets stay free below each value, if it had its way. Only a rising list can be had.
    let wish = |(at, value): (usize, &f64)| {
        targets.partition_point(|target| target < value).saturating_sub(at).min(spare)
    };
    let (mut upwards, mut downwards): (Vec<_>, Vec<_>) =
        values.iter().enumerate().map(wish).map(|free| (free, free)).unzip();
    for at in 1..values.len() {
        let back = values.len() - 1 - at;
        upwards[at] = upwards[at].max(upwards[at - 1]);
        downwards[back] = downwards[back].min(downwards[back + 1]);
    }
    (0..values.len()).map(|at| at + (upwards[at] + downwards[at]) / 2).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_get_the_nearest_targets_that_keep_their_order() {
        let targets: Vec<_> = (0..10).map(f64::from).collect();
        assert_eq!(spread(&[1.0, 5.0, 8.0], &targets), [1, 5, 8]);
        assert_eq!(spread(&[5.0, 5.0, 5.0], &targets), [4, 5, 6]);
        assert_eq!(spread(&[-1.0, -1.0, 20.0, 30.0], &targets), [0, 1, 8, 9]);
        assert_eq!(spread(&[3.0; 10], &targets), (0..10).collect::<Vec<_>>());
    }
}
