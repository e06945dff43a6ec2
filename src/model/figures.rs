//! The numbers that are known of a level before anyone has played it.

use crate::base::score::Score;
use crate::pack::Segment;
use crate::pack::level::Level;
use crate::pack::profile::Profile;
use crate::puzzle::Flaw;
use crate::puzzle::metrics::Measures;

/// All that a model may go by.
#[derive(Debug, Clone, Default)]
pub(crate) struct Figures {
    pub score: Score,
    pub effort: Option<Score>,
    pub measures: Measures,
}

impl Figures {
    /// Of a stored level, as this release rates it, so that old and new packs share one scale.
    pub(crate) fn of(level: &Level, segment: &Segment) -> Result<Self, Flaw> {
        let (score, effort) = if segment.has_current_scoring() {
            (level.score(), level.stored_or_rated_effort()?)
        } else {
            let proof = level.parsed()?.prove()?;
            (proof.score, proof.effort)
        };
        Ok(Self { score, effort, measures: level.parsed()?.measure()? })
    }

    /// The effort where the family has one, and otherwise the score.
    pub(crate) fn difficulty(&self) -> Score {
        self.effort.unwrap_or(self.score)
    }
}

/// Where one figure stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Score,
    Effort,
    Metric(usize),
    /// The position of a tally, and of one of its labels.
    Count(usize, usize),
}

impl Source {
    /// Every figure of the profile's family, named as the CSV export names its column.
    pub(super) fn all(profile: &Profile) -> Vec<(String, Self)> {
        let kind = profile.kind();
        let mut all = vec![("score".to_owned(), Self::Score)];
        all.extend(kind.has_effort.then(|| ("effort".to_owned(), Self::Effort)));
        all.extend(
            kind.metrics.iter().enumerate().map(|(at, metric)| (metric.key.to_owned(), Self::Metric(at))),
        );
        for (at, tally) in profile.info().tallies().iter().enumerate() {
            let labels = tally.labels.iter().enumerate();
            all.extend(
                labels.map(|(label, it)| (format!("{}_{}", tally.key, it.name), Self::Count(at, label))),
            );
        }
        all
    }

    pub(super) fn value(self, score: Score, effort: Option<Score>, measures: &Measures) -> f64 {
        match self {
            Self::Score => score.as_f64(),
            Self::Effort => effort.expect("a family that lists an effort gives one").as_f64(),
            Self::Metric(at) => measures.values[at],
            Self::Count(tally, label) => measures.tallies[tally][label].into(),
        }
    }
}
