//! Searches the keys of a profile for a setting that meets some targets.
//!
//! A *setting* is a value for each key that may move (`space.rs`). To try one, the search makes a *survey* of its
//! levels (`survey.rs`), and works out by how much they *miss* the targets (`estimate.rs`). It also works out which
//! conditions on levels would lower the miss (`rating.rs`). The *cost* of a setting says how far it is from the
//! starting profile. `climb.rs` looks for the cheapest setting that misses nothing, and `searcher.rs` then confirms
//! it on levels that played no part in the choice.
//!
//! No step reads a clock. The families estimate the work of a candidate, and `budget.rs` shares it out. So a search
//! ends at the same point on every machine and with any number of threads.

mod budget;
mod climb;
mod conflicts;
mod effects;
mod estimate;
mod page;
mod rating;
mod result;
mod saved;
mod searcher;
mod space;
mod survey;
#[cfg(test)]
mod tests;
mod text;
mod trials;

pub use self::result::{Conflict, KeyChange, KeyEffect, Search, TargetFigures};
pub use self::searcher::Searcher;
pub use self::trials::SearchProgress;
