//! Samples a profile under several settings: those that a user names, or those that a search for targets tries.

mod differences;
mod findings;
mod ladder;
mod page;
mod request;
mod result;
mod sampling;
mod search;
mod sections;
mod table;
#[cfg(test)]
mod tests;
mod tuner;
mod variation;

pub use self::result::{Setting, SettingFigures, Tuning, TuningFinding};
pub use self::search::{Conflict, KeyChange, KeyEffect, Search, SearchProgress, Searcher, TargetFigures};
pub use self::tuner::Tuner;
pub use self::variation::Variation;
