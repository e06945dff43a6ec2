//! Generates and measures the sample of one setting.

use std::ops::ControlFlow;
use std::time::Instant;

use super::result::{ExampleLevel, SettingDetail, SettingFigures};
use crate::analysis::distribution::{Distribution, Precision};
use crate::analysis::figures::LevelFigures;
use crate::analysis::sample::Sample;
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, Progress, map_in_order};
use crate::conditions::{Figure, FigureCollector};
use crate::generate::Part;
use crate::model::Figures;
use crate::pack::level::Level;
use crate::puzzle::drawing::DrawOptions;

/// Makes the levels of `part`, and calls `visit` with the figures of each.
pub(super) fn sample(
    part: &Part,
    jobs: Jobs,
    progress: Progress,
    mut visit: impl FnMut(&Figures),
) -> Result<SettingFigures> {
    let profile = &part.profile;
    let mut levels = Vec::new();
    let start = Instant::now();
    let stats = part.sample(jobs, |level| {
        levels.push(level);
        progress(1);
        Ok(())
    })?;
    let elapsed = start.elapsed();

    let mut sample = Sample::for_profile(profile);
    let mut variety = FigureCollector::new(profile, &Figure::Variety).ok();
    let mut columns = Vec::new();
    for column in profile.columns() {
        let values = Distribution::new(Precision(column.decimals));
        columns.push((column, values));
    }
    measure(&levels, jobs, |figures| {
        let Figures { score, effort, measures } = figures;
        sample.add(figures);
        if let Some(variety) = &mut variety {
            variety.add_measured(*score, *effort, measures);
        }
        for (column, values) in &mut columns {
            values.add(column.source.value(*score, *effort, measures));
        }
        visit(figures);
    })?;

    let fingerprint = levels.iter().map(|level| level.as_record().id.hash).fold(0, u64::wrapping_add);
    let examples = examples(&mut levels)?;
    let counts = stats.counts;
    let success_rate = counts.share(counts.count);
    Ok(SettingFigures {
        levels: counts.count,
        candidates: counts.candidates,
        success_rate,
        variety: variety.map(|variety| variety.value(success_rate)),
        rejected: counts.rejected.clone(),
        soft_goal_share: stats.soft_goal.map(|goal| goal.share()),
        ms_per_level: 1000.0 * elapsed.as_secs_f64() / counts.count as f64,
        contents: LevelFigures::of(&sample),
        detail: SettingDetail {
            profile: profile.clone(),
            counts,
            soft_goal_parts: stats.soft_goal.map_or(0, |goal| goal.of),
            sample,
            columns,
            fingerprint,
            examples,
        },
    })
}

/// The levels at 5%, 50% and 95% of the difficulty.
fn examples(levels: &mut [Level]) -> Result<[ExampleLevel; 3]> {
    levels.sort_by_key(|level| level.as_record().effort.unwrap_or(level.score()));
    let at = |percent: usize| -> Result<ExampleLevel> {
        let level = &levels[(levels.len() * percent).div_ceil(100) - 1];
        Ok(ExampleLevel {
            score: level.score(),
            effort: level.as_record().effort,
            seed: level.seed().to_owned(),
            drawing: level.draw(DrawOptions::default())?,
        })
    };
    Ok([at(5)?, at(50)?, at(95)?])
}

fn measure(levels: &[Level], jobs: Jobs, mut visit: impl FnMut(&Figures)) -> Result<()> {
    let mut rest = levels;
    let next_batch =
        |size: usize| Ok(rest.split_off(..size.min(rest.len())).filter(|batch| !batch.is_empty()));
    let figures_of = |level: &Level| -> Result<Figures> {
        Ok(Figures {
            score: level.score(),
            effort: level.as_record().effort,
            measures: level.parsed()?.measure()?,
        })
    };
    let measure_batch = |batch: &[Level]| -> Result<Vec<Figures>> { batch.iter().map(figures_of).collect() };
    map_in_order(jobs, next_batch, measure_batch, |batch| {
        batch.map_err(Error::failed)?.iter().for_each(&mut visit);
        Ok(ControlFlow::Continue(()))
    })
}
