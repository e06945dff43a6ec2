//! Reports and tuning runs. They know of a family only what it declares.
//!
//! Levels are folded into a [`sample::Sample`] of bounded size. Findings, tables and charts are all
//! computed from samples, whether the levels came from a pack or from a tuning run.

pub(crate) mod calibration;
mod chart;
mod coverage;
mod distribution;
mod html;
mod packs;
mod sample;
mod tune;
mod words;

pub(crate) use packs::{Evidence, Report};
pub(crate) use tune::{Experiment, Variation};
