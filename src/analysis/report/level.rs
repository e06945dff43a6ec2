//! What a report measures of one level.

use crate::base::id::LevelId;
use crate::base::score::Score;
use crate::model::{Figures, Predictor};
use crate::pack::design::BOSS_TAG;
use crate::pack::level::Level;
use crate::pack::{Header, Order, Scale, Segment};
use crate::puzzle::Flaw;
use crate::puzzle::metrics::Likeness;

pub(super) struct MeasuredLevel {
    pub number: u64,
    pub id: LevelId,
    /// The position of its segment in the header.
    pub segment: usize,
    /// By the current scoring revision.
    pub figures: Figures,
    /// The model's seconds, or else the effort, or else the score.
    pub difficulty: f64,
    /// The first figure in which it lies outside the levels that the model was fitted to.
    pub figure_out_of_range: Option<String>,
    pub likeness: Likeness,
    /// Whether its stored rating is of another scoring revision.
    pub is_rated_again: bool,
    /// Whether it took the place of a retired level.
    pub is_replacement: bool,
    /// Whether it is tagged as a boss, and so is meant to be harder than its neighbours.
    pub is_boss: bool,
    /// Whether the designer chose it for its number, whatever its difficulty.
    pub is_pinned: bool,
    /// The scale by which a curve or a ramp gave the level its place, if one did.
    pub placed_by: Option<Scale>,
    stored: [(Scale, Option<Score>); 3],
}

impl MeasuredLevel {
    pub(super) fn of(
        level: &Level,
        header: &Header,
        segment: &Segment,
        predictor: Option<&Predictor>,
    ) -> Result<Self, Flaw> {
        let record = &level.as_record();
        let figures = Figures::of(level, segment)?;
        let mut difficulty = figures.difficulty();
        let mut figure_out_of_range = None;
        if let Some(model) = predictor {
            let inputs = model.inputs(level.parsed()?, &figures)?;
            difficulty = model.seconds_of(&inputs);
            figure_out_of_range = model.figure_out_of_range(&inputs).map(str::to_owned);
        }
        let is_replacement = record.replaces.is_some();
        let placed_by = match header.curve_of(record.number) {
            Some(curve) => Some(curve.by),
            None if segment.order != Order::Ramp || is_replacement => None,
            None if record.predicted_seconds.is_some() => Some(Scale::Model),
            None => Some(Scale::Score),
        };
        Ok(Self {
            number: record.number,
            id: record.id,
            segment: record.segment,
            figures,
            difficulty: difficulty.as_f64(),
            figure_out_of_range,
            likeness: level.parsed()?.likeness(),
            is_rated_again: !segment.has_current_scoring(),
            is_replacement,
            is_boss: record.tags.iter().any(|tag| tag == BOSS_TAG),
            is_pinned: header.design.is_pinned(record.number),
            placed_by,
            stored: [Scale::Score, Scale::Effort, Scale::Model].map(|scale| (scale, scale.of(record))),
        })
    }

    /// The value that the pack has stored for the level on this scale.
    pub(super) fn stored(&self, scale: Scale) -> Option<f64> {
        let (_, value) = self.stored.iter().find(|(own, _)| *own == scale)?;
        value.map(Score::as_f64)
    }
}
