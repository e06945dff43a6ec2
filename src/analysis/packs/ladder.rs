//! The packs of one family from easy to hard.

use super::survey::Survey;
use crate::analysis::distribution::Distribution;
use crate::pack::Scale;

/// A pack of more stages counts as a whole.
const MAX_STAGES: usize = 12;

pub(super) struct Ladder<'a> {
    pub family: &'static str,
    pub scale: Scale,
    /// By rising median.
    pub rungs: Vec<Rung<'a>>,
}

/// A pack, or one stage of it.
pub(super) struct Rung<'a> {
    pub name: String,
    pub difficulty: &'a Distribution,
    pub shape: Shape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// Levels as a profile gives them.
    Plain,
    /// Its designer chose where it starts and ends.
    Curved,
    /// A calendar or a rotation, which spans other packs on purpose.
    Mixed,
}

impl<'a> Ladder<'a> {
    /// One for each family, in the order in which they first occur.
    pub(super) fn all(surveys: &'a [Survey]) -> Vec<Self> {
        let mut ladders: Vec<Self> = Vec::new();
        for survey in surveys {
            let (family, rungs) = (survey.kind().name, rungs(survey));
            match ladders.iter_mut().find(|ladder| ladder.family == family) {
                Some(ladder) => ladder.rungs.extend(rungs),
                None => ladders.push(Self { family, scale: survey.scale, rungs }),
            }
        }
        for ladder in &mut ladders {
            ladder.rungs.sort_by(|Rung { difficulty: a, .. }, Rung { difficulty: b, .. }| {
                a.median().total_cmp(&b.median()).then_with(|| a.mean().total_cmp(&b.mean()))
            });
        }
        ladders
    }
}

fn rungs(survey: &Survey) -> Vec<Rung<'_>> {
    if survey.is_in_stages() && survey.parts.len() <= MAX_STAGES {
        let rung = |at: usize| {
            let part = &survey.parts[at];
            Rung { name: survey.name_of(part), difficulty: &part.difficulty, shape: Shape::Plain }
        };
        return (0..survey.parts.len()).map(rung).collect();
    }
    let is_curved = survey.calendar.is_none() && !survey.header.curves.is_empty();
    let shape = if is_curved { Shape::Curved } else { Shape::Mixed };
    vec![Rung { name: survey.name.clone(), difficulty: &survey.difficulty, shape }]
}
