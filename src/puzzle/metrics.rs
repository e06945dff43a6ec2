//! What a family measures about its levels. Exports, reports and tuning know nothing else of it.
//!
//! [`Profile::measurements`](crate::Profile::measurements) names the figures, and
//! [`Level::measure`](crate::Level::measure) gives them in the same order.
//!
//! ```
//! let profile = packgen::Profile::load("klasse_2")?;
//! let values = profile.level("2030-01-01")?.measure()?.values;
//! for (metric, value) in profile.measurements().metrics.iter().zip(values) {
//!     println!("{}: {value}", metric.key);
//! }
//! # Ok::<(), packgen::Error>(())
//! ```

use super::Flaw;
#[cfg(feature = "authoring")]
use crate::base::score::Score;

/// Measures a level. A family implements it for its [`Parsed`](super::Parsed) levels.
pub(crate) trait Measure {
    /// The level's metrics, tallies and pairs. It fails if the level does not pass the checker.
    fn measure(&self) -> Result<Measures, Flaw> {
        self.measure_only(Wanted::All)
    }

    /// Like [`measure`](Self::measure), but it may skip work that nothing `wanted` needs. The metrics and tallies
    /// that are not wanted keep their positions, and their values mean nothing.
    fn measure_only(&self, wanted: Wanted) -> Result<Measures, Flaw>;

    /// The score and the measures as one of the family's
    /// [`earlier_scorings`](super::ProfileInfo::earlier_scorings) gave them. A stored model needs those.
    #[cfg(feature = "authoring")]
    fn measure_as_of(&self, scoring_revision: u32) -> Result<(Score, Option<Score>, Measures), Flaw> {
        Err(Flaw::broken(format_args!("it cannot be rated by scoring revision {scoring_revision}")))
    }

    /// What a player would know again in a neighbouring level. It is quick, and solves nothing.
    fn likeness(&self) -> Likeness;
}

/// Which of a level's measures a caller will look at. Conditions measure every candidate, so they ask for little.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Wanted<'a> {
    All,
    /// The metrics and tallies with these keys, and neither the pairs nor the outline.
    Keys(&'a [&'static str]),
}

impl Wanted<'_> {
    pub(crate) fn is_all(self) -> bool {
        matches!(self, Self::All)
    }

    /// Whether any of the metrics or tallies with these keys is wanted.
    pub(crate) fn any_of(self, keys: &[&str]) -> bool {
        match self {
            Self::All => true,
            Self::Keys(wanted) => wanted.iter().any(|key| keys.contains(key)),
        }
    }
}

/// All that is measured of one profile's levels.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Measurements {
    /// The figures in [`Measures::values`].
    pub metrics: &'static [Metric],
    /// The keys of the metrics in which sheets of equal difficulty must agree, the weightiest first.
    pub fair_metrics: &'static [&'static str],
    /// The counts in [`Measures::tallies`].
    pub tallies: Vec<Tally>,
    /// The pairs in [`Measures::pairs`].
    pub pair_tables: Vec<PairTable>,
    /// The metrics that show a fault under this profile.
    pub concerns: Vec<Concern>,
    /// What the profile pursues without rejecting a level for it.
    pub soft_goal: Option<SoftGoal>,
}

/// One number per level.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Metric {
    /// The CSV column, in snake_case. It never changes once released.
    pub key: &'static str,
    /// An axis title, such as "Crossings".
    pub title: &'static str,
    /// What it says of a level, as a sentence.
    pub meaning: &'static str,
    /// What the number counts, such as "per equation".
    pub unit: &'static str,
    /// Decimals worth printing; 0 for a count.
    pub decimals: usize,
}

/// Counts per level over a fixed list of labels, such as operators or strategies.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Tally {
    /// In snake_case. A CSV column is named `<key>_<label>`.
    pub key: &'static str,
    /// A chart title, such as "Operator mix".
    pub title: &'static str,
    /// What one of its columns says of a level, as a sentence in which `{}` stands for the label.
    pub meaning: &'static str,
    /// What one label is, such as "operator".
    pub noun: &'static str,
    /// What is counted, such as "equations".
    pub unit: &'static str,
    /// In the order of the counts.
    pub labels: Vec<Label>,
    /// Each level counts exactly one label, so CSV has the single column `<key>` with its name.
    pub one_per_level: bool,
}

/// One bar of a [`Tally`]. A family lists the same labels for every profile.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Label {
    /// In snake_case.
    pub name: &'static str,
    /// The profile asks for or allows it, so that a report should say if it hardly occurs.
    pub expected: bool,
}

/// The measurements of one level.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Measures {
    /// One value for each of the family's metrics, in their order.
    pub values: Vec<f64>,
    /// For each of the family's tallies, one count per label.
    pub tallies: Vec<Vec<u32>>,
    /// For each of the family's pair tables, the level's pairs.
    pub pairs: Vec<Vec<[u8; 2]>>,
    /// A hash of the level's outline, where outlines are meant to vary.
    pub outline: Option<u64>,
}

/// Pairs of small numbers that levels hold, such as the facts of the times tables.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct PairTable {
    /// The CSV column, in snake_case. It lists a level's pairs, as in `3x4 6x9`.
    pub key: &'static str,
    /// The title of its heat map, such as "Times tables practised".
    pub title: &'static str,
    /// What stands between the two numbers.
    pub sign: char,
    /// Both numbers run from 1 to this, and the smaller comes first.
    pub size: u8,
}

/// A fault that a metric shows, and that a designer can mend.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Concern {
    /// The metric's key.
    pub metric: &'static str,
    /// A level has the fault if the metric is above this.
    pub above: f64,
    /// Completes "27% of the levels ...", such as "repeat a fact".
    pub fault: &'static str,
    /// The key to change, as a clause such as "set repeat_facts = false".
    pub advice: &'static str,
}

/// What makes two levels of a family alike to a player.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Likeness {
    /// A hash of what is seen at a glance, where that is meant to vary.
    pub outline: Option<u64>,
    /// Hashes of the things that it asks for, such as facts, ascending and each once.
    pub motifs: Vec<u64>,
}

/// Something a profile asks for that is pursued and reported, but rejects no level.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SoftGoal {
    /// Completes "71% of ...", such as "equations have at least 3 crossings".
    pub description: String,
    /// If the profile asks for more than any level can have, why; `description` then names the most.
    pub unreachable: Option<String>,
}
