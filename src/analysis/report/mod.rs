//! The report on packs.
//!
//! The `reporter` makes one pass over each `pack`, in memory that does not grow with the pack, and
//! compares the levels with their `plays` if there is a log. The rules in `findings` then say what
//! stands out. All that is the `result`, from which the `page` and the `markdown` are rendered.

mod allowed;
mod cliffs;
mod findings;
mod kinds;
mod level;
mod level_plays;
mod markdown;
mod order;
mod pack;
mod page;
mod part;
mod plays;
mod ranking;
mod reporter;
mod result;
mod runs;
mod spikes;
#[cfg(test)]
mod tests;

pub use self::allowed::AllowedCheck;
pub use self::kinds::ReportFinding;
pub use self::level_plays::{FlaggedLevel, LevelProblem};
pub use self::reporter::{Reporter, open_packs};
pub use self::result::{FamilyFigures, PackFigures, PartFigures, PlayFigures, Report, SpecialLevel};
pub use self::spikes::Spike;
