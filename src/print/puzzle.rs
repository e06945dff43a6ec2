//! What the pages show of a level.

use super::job::Job;
use super::warning::Warning;
use crate::base::error::{Error, Result};
use crate::pack::level::Level;
use crate::pack::profile::Profile;
use crate::puzzle::Task;
use crate::puzzle::drawing::{DrawOptions, Drawing, Shape, Support};

const SMALLEST_CELL_TO_WRITE_IN: f32 = 8.0;
const ROOM_PER_DIGIT: f32 = 2.5;

#[derive(Debug, Clone, Default)]
pub(super) struct Puzzle {
    /// As printed.
    pub number: u64,
    pub id: String,
    /// Such as `2027-01-04`.
    pub date: Option<String>,
    pub heading: String,
    pub grade: Option<String>,
    /// One for each of the job's supports.
    pub ways: Vec<Way>,
    /// Empty if there is no answer key.
    pub answer: Drawing,
}

/// A level with some support.
#[derive(Debug, Clone, Default)]
pub(super) struct Way {
    pub instruction: String,
    pub drawing: Drawing,
    /// Why it has normal support in place of the one asked for.
    pub unsupported: Option<&'static str>,
}

impl Puzzle {
    pub(super) fn new(level: &Level, job: &Job) -> Result<Self> {
        let (profile, words, language) = (level.profile(), &job.words, job.words.language);
        let plain = DrawOptions { language, ..DrawOptions::default() };
        let way = |&support: &Support| {
            let options = DrawOptions { support, ..plain };
            let Task { instruction, unsupported } =
                level.named(level.parsed())?.task(options).ok_or_else(|| not_for_paper(profile))?;
            let instruction = words.reword(&instruction);
            let instruction = job.instruction.clone().unwrap_or(instruction);
            Ok(Way { instruction, drawing: level.draw(options)?, unsupported })
        };
        let (info, name) = (profile.info(), profile.display_name());
        let answer = job.answer_key.then(|| level.draw(DrawOptions { solution: true, ..plain }));
        Ok(Self {
            number: level.number(),
            id: level.id(),
            date: level.date().map(str::to_owned),
            heading: words.reword(info.heading(name, language).as_deref().unwrap_or(name)),
            grade: info.grade(level.score(), language).map(|grade| words.reword(grade)),
            ways: job.supports.iter().map(way).collect::<Result<_>>()?,
            answer: answer.transpose()?.unwrap_or_default(),
        })
    }
}

pub(super) fn not_for_paper(profile: &Profile) -> Error {
    let family = profile.family();
    Error::input(format!("{family} levels cannot be played on paper, but they can be exported as pictures"))
}

/// Groups with one key each, in the order of their first items.
pub(super) fn gather<T, K: PartialEq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let key = key(&item);
        match groups.iter_mut().rfind(|(own, _)| *own == key) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

/// Watches for cells that are too small to write in.
#[derive(Debug, Default)]
pub(super) struct Handwriting {
    tightest: Option<f32>,
}

impl Handwriting {
    pub(super) fn note(&mut self, drawing: &Drawing, cell: f32) {
        let digits = drawing.shapes.iter().map(|shape| match shape {
            Shape::Text { text, .. } => text.chars().filter(char::is_ascii_digit).count(),
            _ => 0,
        });
        if cell < SMALLEST_CELL_TO_WRITE_IN.max(ROOM_PER_DIGIT * digits.max().unwrap_or(0) as f32) {
            self.tightest = Some(self.tightest.map_or(cell, |tightest| tightest.min(cell)));
        }
    }
}

/// What sheets and books both warn of.
pub(super) fn warnings(puzzles: &[&Puzzle], handwriting: &Handwriting, job: &Job) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for (at, &support) in job.supports.iter().enumerate() {
        let refused = puzzles.iter().filter_map(|puzzle| Some((puzzle.ways[at].unsupported?, puzzle.number)));
        warnings.extend(gather(refused, |&(reason, _)| reason).into_iter().map(|group| {
            let numbers = group.iter().map(|&(_, number)| number).collect();
            Warning::Unsupported { support, reason: group[0].0, numbers }
        }));
    }
    warnings.extend(handwriting.tightest.map(Warning::SmallCells));
    warnings.extend(job.words.unused());
    warnings
}
