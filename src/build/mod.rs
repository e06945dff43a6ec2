//! Writes packs and releases, and compares them.
//!
//! | To | Use |
//! |---|---|
//! | write, extend or shard one pack | [`PackBuilder`] |
//! | join shards | [`ShardMerge`] |
//! | start a game's recipe and its workflow | [`Starter`] |
//! | build all packs of a recipe | [`Recipe`] and [`ReleaseBuilder`] |
//! | make a pack of levels from elsewhere | [`Import`] |
//! | write levels that you have picked | [`write_levels`] |
//! | write a pack as text or pictures | [`Export`] and [`PictureExport`] |
//! | see what an update changes | [`PackDiff`], [`ReleaseDiff`] and [`verify_against`] |
//!
//! Every file is written under a temporary name and then renamed, so a fault leaves the old file whole.
//! A [`Guard`] decides which existing files may be replaced.

mod diff;
pub(crate) mod expectations;
mod import;
pub(crate) mod parts;
mod picked;
pub(crate) mod pipeline;
mod release;
mod seed;
mod starter;
pub(crate) mod store;

pub use self::diff::{
    DiffNote, Fate, LevelChange, LevelCounts, NamedPackDiff, PackDiff, PackDifficulty, PackStatus, PartDiff,
    PartDifficulty, ReleaseDiff, SettingChange, verify_against,
};
pub use self::expectations::CheckedExpectation;
pub use self::import::{Import, Reject, RejectReason};
pub use self::picked::write_levels;
pub use self::pipeline::{PackBuilder, ShardMerge};
pub use self::release::{
    BuildWarning, BuiltPack, BuiltRelease, LockMode, Recipe, Release, ReleaseBuilder, VerifiedFiles,
};
pub use self::seed::draw_seed;
pub use self::starter::{Starter, StarterFiles};
pub use self::store::{
    ExistingFile, Export, ExportFormat, Guard, Manifest, OutputFile, OutputKind, PictureExport,
    SegmentReport, SoftGoalReport, abandon_outputs, is_windows_device,
};
pub use crate::pack::{Order, Shard};
