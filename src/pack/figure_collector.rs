//! Works out a figure from levels, one level at a time.

use std::collections::BTreeMap;

use super::conditions::{Column, Condition, Figure, Statistic};
use super::level::Level;
use super::profile::Profile;
use crate::base::error::{Error, Result};
use crate::base::quantile::percentile;
use crate::base::score::Score;
use crate::puzzle::metrics::{Measures, Wanted};

/// Variety is judged on a fixed number of levels, because outlines repeat more often the more levels there are.
pub(crate) const VARIETY_LEVELS: usize = 300;

/// Works out one [`Figure`] of any number of levels, in memory that grows only with their distinct values.
#[derive(Debug, Clone)]
pub struct FigureCollector {
    family: &'static str,
    levels: u64,
    collected: Collected,
}

#[derive(Debug, Clone)]
enum Collected {
    /// `counts` has the values in units of their last decimal, which makes them exact.
    Values {
        statistic: Statistic,
        column: Column,
        counts: BTreeMap<i64, u64>,
    },
    Share {
        condition: Condition,
        column: Column,
        met: u64,
    },
    SuccessRate,
    Outlines(Vec<u64>),
}

impl FigureCollector {
    /// A collector for levels of this profile's family.
    ///
    /// # Errors
    /// If these levels do not have the figure, for example because its column is misspelt.
    pub fn new(profile: &Profile, figure: &Figure) -> Result<Self> {
        let columns = profile.all_columns();
        let family = profile.kind().name;
        let collected = match figure {
            Figure::Of(statistic, name) => {
                let column = columns.named(name)?.clone();
                Collected::Values { statistic: *statistic, column, counts: BTreeMap::new() }
            }
            Figure::Share(condition) => {
                let column = columns.named(condition.column())?.clone();
                Collected::Share { condition: condition.clone(), column, met: 0 }
            }
            Figure::SuccessRate => Collected::SuccessRate,
            Figure::Variety if profile.info().has_outlines() => Collected::Outlines(Vec::new()),
            Figure::Variety => {
                return Err(Error::input(format!(
                    "`variety` counts different outlines, and all levels of a {family} profile have the same"
                )));
            }
        };
        Ok(Self { family, levels: 0, collected })
    }

    /// Counts one more level. It is solved only if the figure needs that.
    ///
    /// # Errors
    /// If the level is of another family, or breaks a rule.
    pub fn add(&mut self, level: &Level) -> Result<()> {
        let family = level.profile().family();
        if family != self.family {
            return Err(Error::input(format!("this figure is of {} levels, not of {family}", self.family)));
        }
        let measure = |wanted| level.named(level.parsed().and_then(|parsed| parsed.measure_only(wanted)));
        let measures = match &self.collected {
            Collected::Values { column, .. } | Collected::Share { column, .. } => match column.measured_as {
                Some(key) => measure(Wanted::Keys(&[key]))?,
                None => Measures::default(),
            },
            Collected::Outlines(outlines) if outlines.len() < VARIETY_LEVELS => measure(Wanted::All)?,
            Collected::Outlines(_) | Collected::SuccessRate => Measures::default(),
        };
        self.add_measured(level.score(), level.named(level.stored_or_rated_effort())?, &measures);
        Ok(())
    }

    /// Like [`add`](Self::add), for a level that is measured already.
    pub(crate) fn add_measured(&mut self, score: Score, effort: Option<Score>, measures: &Measures) {
        self.levels += 1;
        match &mut self.collected {
            Collected::Values { column, counts, .. } => {
                let units = (column.value(score, effort, measures) * units_per_one(column)).round();
                *counts.entry(units as i64).or_default() += 1;
            }
            Collected::Share { condition, column, met } => {
                *met += u64::from(condition.holds(column.value(score, effort, measures)));
            }
            Collected::Outlines(outlines) if outlines.len() < VARIETY_LEVELS => {
                outlines.extend(measures.outline)
            }
            Collected::Outlines(_) | Collected::SuccessRate => {}
        }
    }

    /// The figure of the levels so far, or 0 if there are none.
    ///
    /// Levels do not tell how many candidates they took. So the caller gives the `success_rate` of their run,
    /// which only the figure of that name uses.
    pub fn value(&self, success_rate: f64) -> f64 {
        let levels = self.levels.max(1) as f64;
        match &self.collected {
            Collected::Values { statistic, column, counts } => {
                let counted = counts.iter().map(|(&units, &count)| (units, count));
                let units = match statistic.percent() {
                    Some(percent) => percentile(counted, percent).unwrap_or(0) as f64,
                    None => counted.map(|(units, count)| units as f64 * count as f64).sum::<f64>() / levels,
                };
                units / units_per_one(column)
            }
            Collected::Share { met, .. } => *met as f64 / levels,
            Collected::SuccessRate => success_rate,
            Collected::Outlines(outlines) => {
                let distinct: foldhash::HashSet<_> = outlines.iter().collect();
                distinct.len() as f64 / outlines.len().max(1) as f64
            }
        }
    }
}

fn units_per_one(column: &Column) -> f64 {
    10_u64.pow(column.decimals as u32) as f64
}
