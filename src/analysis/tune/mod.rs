//! Samples a profile under several settings, all on the same seed.

mod findings;
mod page;
mod result;
mod table;
#[cfg(test)]
mod tests;
mod tuner;
mod variation;

pub use self::result::{Setting, SettingFigures, Tuning, TuningFinding};
pub use self::tuner::Tuner;
pub use self::variation::Variation;
