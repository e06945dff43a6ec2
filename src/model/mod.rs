//! Seconds for levels of any family, and how they are fitted to a game's plays.
//!
//! A [`Model`] is a product: a typical level's seconds, times one factor for each figure that
//! players were seen to feel. Curves go by it, so it uses `libm` and never the platform's.

mod figures;
mod file;
mod predict;
#[cfg(test)]
mod tests;

pub(crate) use self::figures::Figures;
pub(crate) use self::predict::{Model, Predictor};
