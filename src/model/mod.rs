//! Predicts how long players take for a level, from a game's log of plays.
//!
//! [`Plays`] holds the log. A [`Calibrator`] finds the few figures of a level, such as its number of
//! blanks, that explain why the same player took longer for some levels than for others. The result
//! is a [`Model`], by which recipes can order levels and reports can compare them.

// A model decides which levels a pack gets, so its results must be the same on every platform. That
// is why this folder uses `libm` for logarithms and powers, and never the methods of `f64`.

mod agreement;
mod arithmetic;
mod calibrate;
mod candidates;
mod figures;
mod file;
mod fit;
mod merit;
mod outliers;
mod plays;
mod predict;
#[cfg(test)]
mod tests;
mod timings;

pub(crate) use self::agreement::rank_correlation;
pub use self::calibrate::{Calibration, Calibrator};
pub(crate) use self::calibrate::{MAX_LEVELS, TRUSTED_LEVELS};
pub(crate) use self::figures::Figures;
pub use self::merit::Merit;
pub(crate) use self::plays::Outcomes;
pub use self::plays::{ColumnChoice, ColumnRole, LogSummary, Plays, PlaysReader};
pub use self::predict::Model;
pub(crate) use self::predict::{Predictor, log_size};
pub use self::timings::PlayCounts;
pub(crate) use self::timings::{FEW_PLAYS, Timings};
