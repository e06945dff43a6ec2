//! What a report learns of one level.

use crate::base::id::LevelId;
use crate::base::score::Score;
use crate::model::{Figures, Predictor};
use crate::pack::level::Level;
use crate::pack::{Header, Order, Scale, Segment};
use crate::puzzle::Flaw;
use crate::puzzle::metrics::Likeness;

pub(super) struct Reading {
    pub number: u64,
    pub id: LevelId,
    /// The position of its segment in the header.
    pub segment: usize,
    /// As this release rates it.
    pub figures: Figures,
    /// The model's seconds, or else the effort, or else the score.
    pub difficulty: f64,
    pub likeness: Likeness,
    /// Its stored rating is of another scoring revision.
    pub is_rated_anew: bool,
    pub is_refill: bool,
    /// What its curve or ramp went by.
    pub placed_by: Option<Scale>,
    stored: [(Scale, Option<Score>); 3],
}

impl Reading {
    pub(super) fn of(
        level: &Level,
        (header, segment): (&Header, &Segment),
        predictor: Option<&Predictor>,
    ) -> Result<Self, Flaw> {
        let record = &level.as_record();
        let figures = Figures::of(level, segment)?;
        let difficulty = predictor.map_or(figures.difficulty(), |model| model.seconds_of(&figures));
        let is_refill = record.replaces.is_some();
        let ramp = if record.predicted_seconds.is_some() { Scale::Model } else { Scale::Score };
        let ramp = (segment.order == Order::Ramp && !is_refill).then_some(ramp);
        Ok(Self {
            number: record.number,
            id: record.id,
            segment: record.segment,
            figures,
            difficulty: difficulty.as_f64(),
            likeness: level.parsed()?.likeness(),
            is_rated_anew: !segment.has_current_scoring(),
            is_refill,
            placed_by: header.curve_of(record.number).map(|curve| curve.by).or(ramp),
            stored: [Scale::Score, Scale::Effort, Scale::Model].map(|scale| (scale, scale.of(record))),
        })
    }

    /// What its record states on this scale.
    pub(super) fn stored(&self, scale: Scale) -> Option<f64> {
        self.stored.iter().find(|(own, _)| *own == scale)?.1.map(Score::as_f64)
    }
}
