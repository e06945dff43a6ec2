//! The numbers that are known of a level before anyone has played it.

use crate::base::score::Score;
use crate::pack::Segment;
use crate::pack::level::Level;
use crate::pack::profile::Profile;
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
}

/// Where one figure is found within [`Figures`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum FigureSource {
    Score,
    Effort,
    /// The position among the family's metrics.
    Metric(usize),
    /// The position among the family's tallies, and among the labels of that tally.
    Count {
        tally: usize,
        label: usize,
    },
}

impl FigureSource {
    /// Every figure of the profile's family, named as the CSV export names its column.
    pub(super) fn all(profile: &Profile) -> Vec<(String, Self)> {
        let kind = profile.kind();
        let mut all = vec![("score".to_owned(), Self::Score)];
        if kind.has_effort {
            all.push(("effort".to_owned(), Self::Effort));
        }
        for (at, metric) in kind.metrics.iter().enumerate() {
            all.push((metric.key.to_owned(), Self::Metric(at)));
        }
        for (tally_at, tally) in profile.info().tallies().iter().enumerate() {
            for (label_at, label) in tally.labels.iter().enumerate() {
                let name = format!("{}_{}", tally.key, label.name);
                all.push((name, Self::Count { tally: tally_at, label: label_at }));
            }
        }
        all
    }

    pub(super) fn value(self, score: Score, effort: Option<Score>, measures: &Measures) -> f64 {
        match self {
            Self::Score => score.as_f64(),
            Self::Effort => effort.expect("a family that lists an effort gives one").as_f64(),
            Self::Metric(at) => measures.values[at],
            Self::Count { tally, label } => measures.tallies[tally][label].into(),
        }
    }

    pub(super) fn value_in(self, figures: &Figures) -> f64 {
        self.value(figures.score, figures.effort, &figures.measures)
    }
}
