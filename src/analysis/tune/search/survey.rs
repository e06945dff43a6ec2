//! A growing sample of one setting's levels. It keeps only the numbers that the targets speak of.

use std::ops::{ControlFlow, Range};

use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, map_in_order};
use crate::families::{Maker, Proof};
use crate::generate::{Admission, defect};
use crate::pack::conditions::{Column, Comparison, Condition, Figure};
use crate::pack::level::seed::Stream;
use crate::pack::profile::Profile;
use crate::pack::stats::Tally;
use crate::puzzle::Flaw;
use crate::puzzle::metrics::{Measures, Wanted};
use crate::puzzle::tunables::CandidateWork;

/// Surveys are short, and all candidates of a batch that come after a survey's end are wasted.
const MAX_BATCH: usize = 16;

/// What is noted of each level.
pub(super) struct Questions {
    pub columns: Vec<Column>,
    /// The metrics and tallies that the columns need.
    measured: Vec<&'static str>,
    has_outlines: bool,
}

impl Questions {
    /// All that these figures need.
    pub(super) fn new(profile: &Profile, figures: &[Figure]) -> Result<Self> {
        let all = profile.all_columns();
        let mut columns: Vec<Column> = Vec::new();
        for name in figures.iter().filter_map(column_of) {
            let column = all.named(name)?;
            if !columns.contains(column) {
                columns.push(column.clone());
            }
        }
        let measured = columns.iter().filter_map(|column| column.measured_as).collect();
        Ok(Self { columns, measured, has_outlines: figures.contains(&Figure::Variety) })
    }

    /// Where a column of one of the figures stands in a [`Row`].
    pub(super) fn position(&self, name: &str) -> usize {
        self.columns
            .iter()
            .position(|column| column.name == name)
            .expect("all figures were named at the start")
    }

    pub(super) fn cut(&self, condition: &Condition) -> Cut {
        let column = self.position(condition.column());
        Cut { column, comparison: condition.comparison(), number: condition.number() }
    }

    pub(super) fn condition(&self, cut: Cut) -> Result<Condition> {
        format!("{} {} {}", self.columns[cut.column].name, cut.comparison, cut.number).parse()
    }
}

pub(super) fn column_of(figure: &Figure) -> Option<&str> {
    match figure {
        Figure::Of(_, column) => Some(column),
        Figure::Share(condition) => Some(condition.column()),
        Figure::SuccessRate | Figure::Variety => None,
    }
}

/// A condition on a [`Row`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Cut {
    pub column: usize,
    pub comparison: Comparison,
    pub number: f64,
}

impl Cut {
    pub(super) fn keeps(self, row: &Row) -> bool {
        self.comparison.holds(row.values[self.column], self.number)
    }
}

/// One level.
pub(super) struct Row {
    pub candidate: u64,
    /// A value for each column of the questions.
    pub values: Vec<f64>,
    pub outline: Option<u64>,
}

impl Row {
    pub(super) fn passes(&self, cuts: &[Cut]) -> bool {
        cuts.iter().all(|cut| cut.keeps(self))
    }
}

/// A survey is large enough once it has so many levels, or has taken so much work.
#[derive(Debug, Clone, Copy)]
pub(super) struct Size {
    pub levels: u64,
    pub work: u64,
}

pub(super) struct Survey {
    profile: Profile,
    candidate_work: CandidateWork,
    admission: Admission<'static>,
    tally: Tally,
    pub rows: Vec<Row>,
    pub candidates: u64,
}

impl Survey {
    pub(super) fn new(profile: Profile) -> Self {
        Self {
            candidate_work: profile.info().tunables().work,
            profile,
            admission: Admission::new(&[]),
            tally: Tally::default(),
            rows: Vec::new(),
            candidates: 0,
        }
    }

    /// The estimated microseconds that it has taken.
    pub(super) fn work(&self) -> u64 {
        self.candidate_work.of_run(self.rows.len() as u64, self.candidates)
    }

    /// Goes on with the candidates of `seed` until it has the `size`. Only levels that pass the `cuts` count.
    pub(super) fn grow(
        &mut self,
        size: Size,
        cuts: &[Cut],
        questions: &Questions,
        seed: &str,
        jobs: Jobs,
    ) -> Result<()> {
        let is_done = |survey: &Self, levels: u64| levels >= size.levels || survey.work() >= size.work;
        let mut levels = self.rows.iter().filter(|row| row.passes(cuts)).count() as u64;
        if is_done(self, levels) {
            return Ok(());
        }
        let profile = self.profile.clone();
        let stream = Stream::new(&profile, seed);
        let mut next = self.candidates;
        let next_range = |size: usize| {
            let start = next;
            next += size.min(MAX_BATCH) as u64;
            Ok(Some(start..next))
        };
        let make = |range: Range<u64>| {
            let mut maker = profile.maker();
            Vec::from_iter(
                range.map(|candidate| make_row(&profile, &mut *maker, &stream, candidate, questions)),
            )
        };
        map_in_order(jobs, next_range, make, |batch| {
            for outcome in batch {
                match outcome {
                    Ok(Some((proof, row))) if self.admission.refusal(&proof).is_none() => {
                        self.admission.admit(&proof, &mut self.tally);
                        levels += u64::from(row.passes(cuts));
                        self.rows.push(row);
                    }
                    Ok(_) | Err(Flaw::Rejected(_)) => {}
                    Err(Flaw::Broken(rule)) => {
                        return Err(Error::failed(defect(&rule, &stream, self.candidates)));
                    }
                }
                self.candidates += 1;
                if is_done(self, levels) {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}

/// The candidate as a row, or `None` if it fails one of the profile's own conditions.
fn make_row(
    profile: &Profile,
    maker: &mut dyn Maker,
    stream: &Stream,
    candidate: u64,
    questions: &Questions,
) -> Result<Option<(Proof, Row)>, Flaw> {
    let proof = maker.make(&mut stream.rng(candidate))?;
    let Proof { score, effort, .. } = proof;
    let level = maker.level();
    if profile.filter().first_unmet(score, effort, level)?.is_some() {
        return Ok(None);
    }
    let mut measures = Measures::default();
    if !questions.measured.is_empty() {
        measures = level.measure_only(Wanted::Keys(&questions.measured))?;
    }
    let values = questions.columns.iter().map(|column| column.value(score, effort, &measures)).collect();
    let outline = if questions.has_outlines { level.likeness().outline } else { None };
    Ok(Some((proof, Row { candidate, values, outline })))
}
