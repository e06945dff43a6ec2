//! One small language for saying what levels and packs must be like.
//!
//! A [`Condition`] is about one level, such as `blanks <= 9`. It compares one of the level's [`Column`]s with a
//! number. A profile with conditions makes only levels that meet them.
//!
//! An [`Expectation`] is about many levels, such as `median(score) <= 20`. It compares a [`Figure`] with a number,
//! and a [`FigureCollector`] works out the figure.
//!
//! ```
//! use packgen::conditions::{Expectation, FigureCollector};
//!
//! let profile = packgen::Profile::load("klasse_2")?.with_conditions(["blanks <= 9".parse()?])?;
//! let expected: Expectation = "max(blanks) <= 9".parse()?;
//! let mut collector = FigureCollector::new(&profile, expected.figure())?;
//! for level in profile.generate("monday", 20)? {
//!     collector.add(&level)?;
//! }
//! assert!(expected.holds(collector.value(1.0)));
//! # Ok::<(), packgen::Error>(())
//! ```

pub use crate::pack::conditions::{Column, Comparison, Condition, Expectation, Figure, Statistic};
pub use crate::pack::figure_collector::FigureCollector;
