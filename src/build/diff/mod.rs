//! Compares two packs level by level, or two releases pack by pack.

mod against;
mod difficulty;
mod levels;
mod packs;

pub use against::verify_against;
pub use difficulty::{PackDifficulty, PartDiff, PartDifficulty, SettingChange};
pub use levels::{Fate, LevelChange, LevelCounts};
pub use packs::{DiffNote, NamedPackDiff, PackDiff, PackStatus, ReleaseDiff};
