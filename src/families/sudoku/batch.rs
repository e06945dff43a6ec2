//! Solves and rates many puzzles on all cores.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::answer::{Answer, Status};
use super::logic::Strategies;
use super::{Analysis, Backtracker, DancingLinks, Entry, HumanSolver, Outcome, Solver};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, map_in_order};

/// Which solver a [`BatchSolver`] uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The [`HumanSolver`], which also rates.
    Human,
    /// The [`Backtracker`], which is the fastest.
    Backtrack,
    /// [`DancingLinks`].
    DancingLinks,
}

/// Solves a stream of puzzles in parallel, and hands over the answers in the order of the puzzles.
///
/// ```
/// use packgen::sudoku::{BatchSolver, Method, Reader, Status};
///
/// let puzzles = Reader::new("1.....2..3.....4\n1...............\n".as_bytes(), "week.txt");
/// let mut found = Vec::new();
/// BatchSolver::new(Method::Human).run(puzzles, |answer| {
///     found.push((answer.entry.line(), answer.status));
///     Ok(())
/// })?;
/// assert_eq!(found, [(1, Status::Solved), (2, Status::Multiple)]);
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct BatchSolver {
    method: Method,
    strategies: Strategies,
    fallback: bool,
    steps: bool,
    jobs: Jobs,
}

impl BatchSolver {
    /// A solver that uses all cores.
    pub fn new(method: Method) -> Self {
        Self { method, strategies: Strategies::ALL, fallback: false, steps: false, jobs: Jobs::default() }
    }

    /// The strategies that [`Method::Human`] may use. The default is all.
    pub fn strategies(self, strategies: Strategies) -> Self {
        Self { strategies, ..self }
    }

    /// Whether search finishes a puzzle on which [`Method::Human`] gets stuck.
    pub fn fallback(self, fallback: bool) -> Self {
        Self { fallback, ..self }
    }

    /// Whether [`Method::Human`] records its steps, which takes many times longer.
    pub fn steps(self, steps: bool) -> Self {
        Self { steps, ..self }
    }

    /// The number of threads.
    pub fn jobs(self, jobs: Jobs) -> Self {
        Self { jobs, ..self }
    }

    /// Calls `accept` with each answer, on the calling thread.
    ///
    /// # Errors
    /// The first error of `puzzles` or of `accept`. All puzzles before it have had their answers.
    pub fn run(
        &self,
        puzzles: impl IntoIterator<Item = Result<Entry>>,
        mut accept: impl FnMut(Answer) -> Result<()>,
    ) -> Result<()> {
        let solve = |batch: Vec<Entry>| {
            let mut solvers = Solvers::new(self);
            batch.into_iter().map(|entry| solvers.answer(entry)).collect::<Result<Vec<_>>>()
        };
        self.in_batches(puzzles, solve, |answers| answers.into_iter().try_for_each(&mut accept))
    }

    /// Turns the answers into text on the worker threads, and returns the statuses that occurred.
    /// Search is so fast that one thread could not keep up with formatting its answers.
    ///
    /// `format` appends one answer to a buffer, as [`Answer::write_json`] does. `output` gets the
    /// buffers in order, on the calling thread.
    ///
    /// # Errors
    /// The first error of `puzzles`, `format` or `output`.
    pub fn write(
        &self,
        puzzles: impl IntoIterator<Item = Result<Entry>>,
        format: impl Fn(&Answer, &mut Vec<u8>) -> Result<()> + Sync,
        mut output: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<BTreeSet<Status>> {
        let solve = |batch: Vec<Entry>| {
            let mut solvers = Solvers::new(self);
            let mut text = Vec::with_capacity(batch.len() * 256);
            let mut statuses = Vec::new();
            for entry in batch {
                let answer = solvers.answer(entry)?;
                if !statuses.contains(&answer.status) {
                    statuses.push(answer.status);
                }
                format(&answer, &mut text)?;
            }
            Ok((text, statuses))
        };
        let mut all_statuses = BTreeSet::new();
        self.in_batches(puzzles, solve, |(text, statuses)| {
            all_statuses.extend(statuses);
            output(&text)
        })?;
        Ok(all_statuses)
    }

    fn in_batches<T: Send>(
        &self,
        puzzles: impl IntoIterator<Item = Result<Entry>>,
        solve: impl Fn(Vec<Entry>) -> Result<T> + Sync,
        mut accept: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let mut puzzles = puzzles.into_iter().fuse();
        // An error waits until the puzzles before it have been handed over, so that they are still solved.
        let mut error = None;
        let next_batch = |size| {
            let mut batch = Vec::with_capacity(size);
            while batch.len() < size && error.is_none() {
                match puzzles.next() {
                    Some(Ok(entry)) => batch.push(entry),
                    Some(Err(cause)) => error = Some(cause),
                    None => break,
                }
            }
            if batch.is_empty() { error.take().map_or(Ok(None), Err) } else { Ok(Some(batch)) }
        };
        map_in_order(self.jobs, next_batch, solve, |solved| accept(solved?).map(ControlFlow::Continue))
    }
}

/// The working memory for one batch.
struct Solvers<'a> {
    options: &'a BatchSolver,
    human: HumanSolver,
    backtracker: Backtracker,
    links: DancingLinks,
}

impl<'a> Solvers<'a> {
    fn new(options: &'a BatchSolver) -> Self {
        let human = HumanSolver::new(options.strategies).with_fallback(options.fallback);
        Self { options, human, backtracker: Backtracker::default(), links: DancingLinks::default() }
    }

    fn answer(&mut self, entry: Entry) -> Result<Answer> {
        let &BatchSolver { method, steps, .. } = self.options;
        let analysis = entry.grid().map(|puzzle| match method {
            Method::Human => self.human.analyse(&puzzle, steps),
            Method::Backtrack => Analysis::unexplained(self.backtracker.solve(&puzzle)),
            Method::DancingLinks => Analysis::unexplained(self.links.solve(&puzzle)),
        });
        let status = match analysis.as_ref().map(|analysis| &analysis.outcome) {
            Err(_) => Status::Invalid,
            Ok(Outcome::Solved(_)) => Status::Solved,
            Ok(Outcome::Stuck(_)) => Status::Stuck,
            Ok(Outcome::Unsolvable) => Status::Unsolvable,
            Ok(Outcome::Multiple) => Status::Multiple,
            Ok(Outcome::Failed) => {
                let line = entry.line();
                return Err(Error::failed(format!(
                    "strategies and search disagree on the puzzle in line {line}: a bug"
                )));
            }
        };
        Ok(Answer { entry, status, analysis, is_rated: method == Method::Human, has_steps: steps })
    }
}
