//! Writes packs: from a profile, from shards, from foreign files, or from a recipe.

mod diff;
pub(crate) mod import;
pub(crate) mod pipeline;
pub(crate) mod release;
mod seed;
pub(crate) mod store;

pub use self::diff::{
    DiffNote, Fate, LevelChange, LevelCounts, NamedPackDiff, PackDiff, PackStatus, ReleaseDiff,
    verify_against,
};
pub use self::release::Release;
pub use self::seed::draw_seed;
pub use self::store::{
    ExistingFile, Guard, Manifest, OutputFile, OutputKind, SegmentReport, SoftGoalReport, abandon_outputs,
};
