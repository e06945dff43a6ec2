//! One pass over a pack, and all that it leaves behind.

use std::collections::BTreeMap;

use super::order::Sequence;
use super::part::Part;
use super::reading::Reading;
use crate::analysis::chart::{Calendar, Course};
use crate::analysis::distribution::{Distribution, Precision};
use crate::analysis::html::Example;
use crate::analysis::sample::Sample;
use crate::analysis::words::{amount, shell_word};
use crate::base::error::Result;
use crate::base::id::LevelId;
use crate::base::parallel::{Jobs, Progress};
use crate::families::kind::Kind;
use crate::model::{Model, Plays};
use crate::pack::level::Level;
use crate::pack::{Header, Pack, Scale, Segment, read_levels};
use crate::puzzle::drawing::DrawOptions;

/// How much a page shows of each pack. It stays small however many there are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Full,
    /// The metrics are folded away, and one level is shown.
    Brief,
    /// Only the difficulty.
    Bare,
}

impl Detail {
    pub(super) fn of(packs: usize) -> Self {
        match packs {
            ..=4 => Self::Full,
            5..=30 => Self::Brief,
            _ => Self::Bare,
        }
    }

    /// The levels to draw, each with its percentile.
    fn examples(self) -> &'static [(&'static str, u64)] {
        match self {
            Self::Full => &[("Easiest level", 0), ("Median level", 50), ("Hardest level", 100)],
            Self::Brief => &[("Median level", 50)],
            Self::Bare => &[],
        }
    }
}

pub(super) struct Survey {
    /// Short, and distinct within the report.
    pub name: String,
    pub path: String,
    pub header: Header,
    pub detail: Detail,
    /// That of `difficulty` and `course`. All packs of a family share it.
    pub scale: Scale,
    pub difficulty: Distribution,
    pub course: Course,
    /// What the records state on each scale that a curve or a ramp went by.
    pub placed: Vec<(Scale, Course)>,
    pub calendar: Option<Calendar>,
    pub sample: Sample,
    pub parts: Vec<Part>,
    pub sequence: Sequence,
    pub examples: Vec<Example>,
    /// The levels whose stored rating is of another scoring revision.
    pub rated_anew: u64,
    /// By figure, the levels that lie outside all that the model was fitted to.
    pub unseen: BTreeMap<String, u64>,
    pub played: Vec<Played>,
}

/// A level that the log names.
#[derive(Debug, Clone, Copy)]
pub(super) struct Played {
    /// In the log.
    pub position: usize,
    pub number: u64,
    pub id: LevelId,
    pub part: usize,
    pub difficulty: f64,
}

pub(super) struct Surveyor<'a> {
    pub model: Option<&'a Model>,
    pub plays: Option<&'a Plays>,
    pub detail: Detail,
    pub jobs: Jobs,
    pub progress: Progress<'a>,
}

impl Surveyor<'_> {
    pub(super) fn survey(&self, pack: &Pack, name: String) -> Result<Survey> {
        let profile = &pack.header.segments[0].profile;
        let predictor = self.model.map(|model| model.predictor(profile)).transpose()?;
        let scale = Scale::of_family(profile.kind(), predictor.is_some());
        let (parts, part_of_segment) = Part::all(pack, scale);
        let mut survey = Survey::empty(pack, name, self.detail, scale, parts);
        let mut first_of_difficulty = BTreeMap::new();
        let read = |level: &Level, segment: &Segment, batch: &mut Vec<Reading>| {
            batch.push(Reading::of(level, (&pack.header, segment), predictor.as_ref())?);
            Ok(())
        };
        pack.map_levels(self.jobs, self.progress, read, |batch| {
            for level @ &Reading { number, id, difficulty, .. } in &batch {
                let part = part_of_segment[level.segment];
                survey.add(level, part);
                first_of_difficulty.entry(Precision::of(scale).ticks(difficulty)).or_insert(number);
                if let Some(figure) = predictor.as_ref().and_then(|it| it.unseen_figure(&level.figures)) {
                    *survey.unseen.entry(figure.to_owned()).or_default() += 1;
                }
                let position = self.plays.and_then(|plays| plays.position(id));
                survey.played.extend(position.map(|position| Played {
                    position,
                    number,
                    id,
                    part,
                    difficulty,
                }));
            }
            Ok(())
        })?;
        survey.sequence.finish();
        survey.examples = survey.draw_examples(pack, &first_of_difficulty)?;
        Ok(survey)
    }
}

impl Survey {
    fn empty(pack: &Pack, name: String, detail: Detail, scale: Scale, parts: Vec<Part>) -> Self {
        let header = &pack.header;
        Self {
            name,
            path: pack.path().display().to_string(),
            header: header.clone(),
            detail,
            scale,
            difficulty: Distribution::new(Precision::of(scale)),
            course: Course::new(header.count),
            placed: Vec::new(),
            calendar: header.start_date.map(|_| Calendar::new(Precision::of(scale))),
            sample: Sample::for_profile(&parts[0].profile),
            parts,
            sequence: Sequence::default(),
            examples: Vec::new(),
            rated_anew: 0,
            unseen: BTreeMap::new(),
            played: Vec::new(),
        }
    }

    /// Levels must come in their order.
    fn add(&mut self, level: &Reading, part: usize) {
        let &Reading { number, difficulty, ref figures, .. } = level;
        self.difficulty.add(difficulty);
        self.course.add(number, difficulty);
        if let Some(scale) = level.placed_by.filter(|by| self.placed.iter().all(|(known, _)| known != by)) {
            self.placed.push((scale, Course::new(self.header.count)));
        }
        for (scale, course) in &mut self.placed {
            if let Some(value) = level.stored(*scale) {
                course.add(number, value);
                if level.is_refill {
                    course.note_refill(number, value);
                }
            }
        }
        if let Some((calendar, day)) = self.calendar.as_mut().zip(self.header.date_of(number)) {
            calendar.add(day, number, difficulty);
        }
        self.sample.add(figures.score, figures.effort, &figures.measures);
        self.parts[part].add(level);
        self.sequence.add(&self.header, level);
        self.rated_anew += u64::from(level.is_rated_anew);
    }

    fn draw_examples(&self, pack: &Pack, first_of_difficulty: &BTreeMap<i64, u64>) -> Result<Vec<Example>> {
        let (wanted, values) = (self.detail.examples(), &self.difficulty);
        let number = |percent| first_of_difficulty[&values.precision.ticks(values.percentile(percent))];
        let numbers: Vec<u64> = wanted.iter().map(|&(_, percent)| number(percent)).collect();
        let levels = if numbers.is_empty() { Vec::new() } else { read_levels(pack, &numbers)? };
        let mut examples = Vec::new();
        for (&(title, percent), level) in wanted.iter().zip(levels) {
            let (number, value) = (number(percent), amount(self.scale, values.percentile(percent)));
            examples.push(Example {
                title: title.to_owned(),
                remark: format!("Level {number}, {} {value}, id {}", self.scale, level.id()),
                drawing: level.draw(DrawOptions::default())?,
                command: format!("packgen show {} {number}", shell_word(&self.path)),
            });
        }
        Ok(examples)
    }

    pub(super) fn kind(&self) -> &'static Kind {
        self.parts[0].profile.kind()
    }

    pub(super) fn count(&self) -> u64 {
        self.header.count
    }

    /// Whether its parts follow one another, each a stage of its own.
    pub(super) fn is_in_stages(&self) -> bool {
        self.header.curves.is_empty() && self.calendar.is_none() && self.parts.iter().all(Part::is_unbroken)
    }

    pub(super) fn name_of(&self, part: &Part) -> String {
        if self.parts.len() == 1 { self.name.clone() } else { format!("{} {}", self.name, part.label()) }
    }
}
