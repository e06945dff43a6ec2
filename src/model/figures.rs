//! The numbers that are known of a level before anyone has played it.

use crate::base::score::Score;
use crate::pack::Segment;
use crate::pack::conditions::ColumnSource;
use crate::pack::level::Level;
use crate::puzzle::Flaw;
use crate::puzzle::metrics::Measures;

/// Everything about a level from which a model may predict its time.
#[derive(Debug, Clone, Default)]
pub(crate) struct Figures {
    pub score: Score,
    pub effort: Option<Score>,
    pub measures: Measures,
}

impl Figures {
    /// The figures of a level in a pack. A level that an earlier scoring revision rated is rated
    /// again, so that old and new packs can be compared.
    pub(crate) fn of(level: &Level, segment: &Segment) -> Result<Self, Flaw> {
        if !segment.has_current_scoring() {
            return Self::rated_again(level);
        }
        let effort = level.stored_or_rated_effort()?;
        Ok(Self { score: level.score(), effort, measures: level.parsed()?.measure()? })
    }

    /// The figures by the current scoring revision, whatever score the level has stored.
    pub(super) fn rated_again(level: &Level) -> Result<Self, Flaw> {
        let parsed = level.parsed()?;
        let proof = parsed.prove()?;
        Ok(Self { score: proof.score, effort: proof.effort, measures: parsed.measure()? })
    }

    /// The effort where the family has one, and otherwise the score.
    pub(crate) fn difficulty(&self) -> Score {
        self.effort.unwrap_or(self.score)
    }

    pub(super) fn value(&self, source: ColumnSource) -> f64 {
        source.value(self.score, self.effort, &self.measures)
    }
}
