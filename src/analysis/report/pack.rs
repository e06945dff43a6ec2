//! Measures a pack in one pass over its levels.

use std::collections::BTreeMap;

use super::cliffs::{Cliff, CliffFinder};
use super::level::MeasuredLevel;
use super::order::OrderMeasures;
use super::part::MeasuredPart;
use crate::analysis::chart::{Calendar, Series};
use crate::analysis::distribution::{Distribution, Precision};
use crate::analysis::html::Example;
use crate::analysis::sample::Sample;
use crate::analysis::words::{amount, shell_word};
use crate::base::error::Result;
use crate::base::id::LevelId;
use crate::base::parallel::{Jobs, Progress};
use crate::build::CheckedExpectation;
use crate::families::kind::Kind;
use crate::model::{Model, Plays};
use crate::pack::conditions::Expectation;
use crate::pack::figure_collector::FigureCollector;
use crate::pack::level::Level;
use crate::pack::{Header, Pack, Scale, Segment, read_levels};
use crate::puzzle::drawing::DrawOptions;

/// How much the page shows of each pack. The more packs there are, the less it shows of each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Full,
    /// The metrics are folded away, and only one level is drawn.
    Brief,
    DifficultyOnly,
}

impl Detail {
    pub(super) fn for_pack_count(packs: usize) -> Self {
        match packs {
            ..=4 => Self::Full,
            5..=30 => Self::Brief,
            _ => Self::DifficultyOnly,
        }
    }

    /// The levels to draw, each as its title and its percentile of difficulty.
    fn examples(self) -> &'static [(&'static str, u64)] {
        match self {
            Self::Full => &[("Easiest level", 0), ("Median level", 50), ("Hardest level", 100)],
            Self::Brief => &[("Median level", 50)],
            Self::DifficultyOnly => &[],
        }
    }
}

pub(super) struct MeasuredPack {
    /// What findings and charts call the pack.
    pub name: String,
    /// The path that the page shows, which is never absolute.
    pub path: String,
    pub header: Header,
    pub detail: Detail,
    /// The scale of `difficulty` and `difficulty_series`. All packs of a family share it.
    pub scale: Scale,
    pub difficulty: Distribution,
    pub difficulty_series: Series,
    /// The values that the pack has stored, on each scale by which a curve or a ramp placed levels.
    pub stored_series: Vec<(Scale, Series)>,
    pub calendar: Option<Calendar>,
    pub sample: Sample,
    pub parts: Vec<MeasuredPart>,
    /// For each segment of the header, the position of its part.
    pub part_of_segment: Vec<usize>,
    pub order: OrderMeasures,
    pub cliffs: Vec<Cliff>,
    pub examples: Vec<Example>,
    pub expectations: Vec<CheckedExpectation>,
    /// The expectations whose figure its family does not have.
    pub skipped_expectations: Vec<Expectation>,
    /// The number of levels whose stored rating is of another scoring revision.
    pub rated_again: u64,
    /// The number of levels that lie outside the model's range, by the first figure in which they do.
    pub out_of_range: BTreeMap<String, u64>,
    pub logged_levels: Vec<LoggedLevel>,
}

/// A level that the log of plays names.
#[derive(Debug, Clone, Copy)]
pub(super) struct LoggedLevel {
    pub position_in_log: usize,
    pub number: u64,
    pub id: LevelId,
    /// The position of its part in the pack.
    pub part: usize,
    pub difficulty: f64,
}

pub(super) struct PackMeasurer<'a> {
    pub model: Option<&'a Model>,
    pub plays: Option<&'a Plays>,
    pub expectations: &'a [Expectation],
    pub detail: Detail,
    pub jobs: Jobs,
    pub progress: Progress<'a>,
}

impl PackMeasurer<'_> {
    pub(super) fn measure(&self, pack: &Pack, name: String, path: String) -> Result<MeasuredPack> {
        let header = &pack.header;
        let profile = &header.segments[0].profile;
        let predictor = self.model.map(|model| model.predictor(profile)).transpose()?;
        let scale = Scale::of_family(profile.kind(), predictor.is_some());
        let precision = Precision::of(scale);
        let (parts, part_of_segment) = MeasuredPart::all(pack, scale);
        let (expectations, skipped_expectations): (Vec<_>, Vec<_>) = self
            .expectations
            .iter()
            .cloned()
            .partition(|it| FigureCollector::new(profile, it.figure()).is_ok());
        let mut measured = MeasuredPack {
            name,
            path,
            header: header.clone(),
            detail: self.detail,
            scale,
            difficulty: Distribution::new(precision),
            difficulty_series: Series::with_stages(header),
            stored_series: Vec::new(),
            calendar: header.start_date.map(|_| Calendar::new(precision)),
            sample: Sample::for_profile(profile),
            parts,
            part_of_segment,
            order: OrderMeasures::new(header),
            cliffs: Vec::new(),
            examples: Vec::new(),
            expectations: CheckedExpectation::all(pack, &expectations, self.jobs)?,
            skipped_expectations,
            rated_again: 0,
            out_of_range: BTreeMap::new(),
            logged_levels: Vec::new(),
        };
        // For each difficulty in ticks, the number of the first level that has it.
        let mut first_of_difficulty = BTreeMap::new();
        let mut cliff_finder = CliffFinder::new(header, precision);
        let measure_level = |level: &Level, segment: &Segment, batch: &mut Vec<MeasuredLevel>| {
            batch.push(MeasuredLevel::of(level, header, segment, predictor.as_ref())?);
            Ok(())
        };
        pack.map_levels(self.jobs, self.progress, measure_level, |batch| {
            for level in &batch {
                let MeasuredLevel { number, id, difficulty, .. } = *level;
                let part = measured.part_of_segment[level.segment];
                measured.add(level, part);
                if !level.is_boss && !level.is_pinned {
                    cliff_finder.add(number, level.segment, difficulty);
                }
                first_of_difficulty.entry(precision.ticks(difficulty)).or_insert(number);
                if let Some(figure) = &level.figure_out_of_range {
                    *measured.out_of_range.entry(figure.clone()).or_default() += 1;
                }
                if let Some(position_in_log) = self.plays.and_then(|plays| plays.position(id, number)) {
                    measured.logged_levels.push(LoggedLevel {
                        position_in_log,
                        number,
                        id,
                        part,
                        difficulty,
                    });
                }
            }
            Ok(())
        })?;
        measured.order.spike_finder.finish();
        measured.cliffs = cliff_finder.cliffs();
        measured.examples = measured.draw_examples(pack, &first_of_difficulty)?;
        Ok(measured)
    }
}

impl MeasuredPack {
    /// Levels must come in their order.
    fn add(&mut self, level: &MeasuredLevel, part: usize) {
        let MeasuredLevel { number, difficulty, .. } = *level;
        self.difficulty.add(difficulty);
        self.difficulty_series.add(number, difficulty);
        mark_role(level, difficulty, &mut self.difficulty_series);
        let is_sorted_by_model = self.header.curve_of(number).is_some_and(|curve| curve.sorted_by_model);
        for scale in [level.placed_by, is_sorted_by_model.then_some(Scale::Model)].into_iter().flatten() {
            if self.stored_series.iter().all(|&(known, _)| known != scale) {
                self.stored_series.push((scale, Series::with_stages(&self.header)));
            }
        }
        for (scale, series) in &mut self.stored_series {
            let Some(value) = level.stored(*scale) else { continue };
            series.add(number, value);
            mark_role(level, value, series);
            if level.is_replacement {
                series.mark_replacement(number, value);
            }
        }
        if let Some((calendar, day)) = self.calendar.as_mut().zip(self.header.date_of(number)) {
            calendar.add(day, number, difficulty);
        }
        self.sample.add(&level.figures);
        self.parts[part].add(level);
        self.order.add(&self.header, level);
        self.rated_again += u64::from(level.is_rated_again);
    }

    fn draw_examples(&self, pack: &Pack, first_of_difficulty: &BTreeMap<i64, u64>) -> Result<Vec<Example>> {
        let wanted = self.detail.examples();
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let number_at = |percent| {
            first_of_difficulty[&self.difficulty.precision.ticks(self.difficulty.percentile(percent))]
        };
        let numbers: Vec<u64> = wanted.iter().map(|&(_, percent)| number_at(percent)).collect();
        let mut examples = Vec::new();
        for (&(title, percent), level) in wanted.iter().zip(read_levels(pack, &numbers)?) {
            let number = number_at(percent);
            let difficulty = amount(self.scale, self.difficulty.percentile(percent));
            examples.push(Example {
                title: title.to_owned(),
                remark: format!("Level {number}, {} {difficulty}, id {}", self.scale, level.id()),
                drawing: level.draw(DrawOptions::default())?,
                command: format!("packgen show {} {number}", shell_word(&self.path)),
            });
        }
        Ok(examples)
    }

    pub(super) fn kind(&self) -> &'static Kind {
        self.parts[0].part.profile.kind()
    }

    pub(super) fn count(&self) -> u64 {
        self.header.count
    }

    /// Whether a player meets its parts one after the other, each with the difficulty of its own profile.
    pub(super) fn has_consecutive_parts(&self) -> bool {
        self.header.curves.is_empty()
            && self.calendar.is_none()
            && self.parts.iter().all(|measured| measured.part.is_contiguous())
    }

    /// What findings and charts call the part at this position, such as `kids 1–150 (klasse_1)`.
    pub(super) fn part_name(&self, at: usize) -> String {
        let measured = &self.parts[at];
        if self.parts.len() == 1 {
            self.name.clone()
        } else if measured.part.is_contiguous() {
            format!("{} {} ({})", self.name, measured.levels(), measured.part.name)
        } else {
            format!("{} ({})", self.name, measured.part.name)
        }
    }
}

fn mark_role(level: &MeasuredLevel, value: f64, series: &mut Series) {
    if level.is_boss {
        series.mark_boss(level.number, value);
    }
    if level.is_pinned {
        series.mark_pin(level.number, value);
    }
}
