//! Seconds for levels of any family, and how they are fitted to a game's plays.
//!
//! A [`Model`] is a product: a typical level's seconds, times one factor for each figure that
//! players were seen to feel. Curves go by it, so this layer uses `libm` and never the platform's.
//!
//! Calibrating reads [`Plays`], sifts them into [`Timings`], and picks the figures that explain
//! why one and the same player took longer for some levels than for others.

mod agreement;
mod calibrate;
mod figures;
mod file;
mod fit;
mod outliers;
mod plays;
mod predict;
#[cfg(test)]
mod tests;
mod timings;

pub(crate) use self::agreement::rank_correlation;
pub(crate) use self::calibrate::{Calibration, MAX_LEVELS, Merit, TRUSTED_LEVELS};
pub(crate) use self::figures::Figures;
pub(crate) use self::plays::{Outcomes, Plays};
pub(crate) use self::predict::{Model, Predictor, log_size};
pub(crate) use self::timings::{FEW_PLAYS, Ledger, Timings};
