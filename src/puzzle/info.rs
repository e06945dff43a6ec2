//! What a family says about one profile, before there is any level.

use super::make::Rejection;
use super::metrics::{Concern, PairTable, SoftGoal, Tally};
use crate::base::language::Language;
use crate::base::score::Score;

/// The hooks that need no level. All layers above call them through `Profile::info`.
pub(crate) trait ProfileInfo {
    /// The lowest version of the pack format whose loaders read this profile's levels rightly.
    fn format_version(&self) -> u32 {
        1
    }

    /// Whether the profile keeps out a level whose [`class`](super::Store::class) was seen before.
    fn refuses_isomorphs(&self) -> bool {
        false
    }

    /// How many candidates take about two seconds if each takes as long as one can. It limits the searches that
    /// cannot count [work](super::Make::take_work): samples, and curves, which must also be filled from shards.
    fn patience(&self) -> u64;

    /// What to change after a run gave up with this as its main rejection. It may sample candidates.
    fn advice(&self, _main: Rejection) -> Option<String> {
        None
    }

    /// The keys that a search for targets may move, and over what range.
    #[cfg(feature = "authoring")]
    fn tunables(&self) -> super::tunables::Tunables;

    /// The profile's soft goal, if it has one.
    fn soft_goal(&self) -> Option<SoftGoal> {
        None
    }

    /// The tallies that [`measure`](super::Measure::measure) fills.
    fn tallies(&self) -> Vec<Tally>;

    /// The tables of pairs that [`measure`](super::Measure::measure) fills.
    fn pair_tables(&self) -> Vec<PairTable> {
        Vec::new()
    }

    /// Whether its levels are meant to differ in their outlines.
    fn has_outlines(&self) -> bool {
        true
    }

    /// What a designer would want to be told of this profile's levels.
    fn concerns(&self) -> Vec<Concern> {
        Vec::new()
    }

    /// The earlier scoring revisions that [`measure_as_of`](super::Measure::measure_as_of) knows.
    #[cfg(feature = "authoring")]
    fn earlier_scorings(&self) -> &'static [u32] {
        &[]
    }

    /// The heading for a profile with a built-in display name: in `language`, and true of these
    /// parameters even if they were overridden. `None` for a name that a user chose.
    fn heading(&self, _display_name: &str, _language: Language) -> Option<String> {
        None
    }

    /// The keys to name if too few levels of a class set agree in this metric, such as "`logic_percent`".
    #[cfg(feature = "authoring")]
    fn keys_behind(&self, _metric: &str) -> Option<&'static str> {
        None
    }

    /// A word for a level's difficulty, such as "hard", where the family has a scale of them.
    fn grade(&self, _score: Score, _language: Language) -> Option<&'static str> {
        None
    }
}
