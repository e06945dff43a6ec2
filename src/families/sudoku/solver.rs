//! One interface over the three solvers.

use super::effort::assess;
use super::logic::{End, Path, Rating, Strategies, explain};
use super::{Backtracker, Grid, Shape};
use crate::base::score::Score;

/// Something that solves puzzles. A solver keeps its working memory, so reuse it for many.
///
/// ```
/// use packgen::sudoku::{Backtracker, DancingLinks, Grid, HumanSolver, Outcome, Solver};
///
/// let puzzle: Grid = "1.....2..3.....4".parse()?;
/// let solvers: [&mut dyn Solver; 3] =
///     [&mut HumanSolver::default(), &mut Backtracker::default(), &mut DancingLinks::default()];
/// for solver in solvers {
///     assert_eq!(solver.solve(&puzzle), Outcome::Solved("1243342143122134".parse()?));
/// }
/// # Ok::<(), packgen::sudoku::GridError>(())
/// ```
pub trait Solver {
    /// Tells none, one and several solutions apart.
    fn solve(&mut self, puzzle: &Grid) -> Outcome;
}

/// What a [`Solver`] makes of a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// This is the only solution.
    Solved(Grid),
    /// There is exactly one solution, but the allowed strategies lead only this far.
    Stuck(Grid),
    /// There is no solution.
    Unsolvable,
    /// There are at least two solutions.
    Multiple,
    /// The strategies contradict the search. This is a defect of the solver.
    Failed,
}

impl Outcome {
    /// The outcome of a search that returned its first solution, and whether it found a second.
    pub(super) fn of_search(shape: Shape, found: Option<([u8; 81], bool)>) -> Self {
        match found {
            None => Self::Unsolvable,
            Some((_, true)) => Self::Multiple,
            Some((digits, false)) => Self::Solved(Grid::from_valid_digits(shape, &digits)),
        }
    }
}

/// Solves by the strategies of [`logic`](super::logic), once search has shown that there is exactly
/// one solution.
#[derive(Debug)]
pub struct HumanSolver {
    allowed: Strategies,
    fallback: bool,
    search: Backtracker,
}

/// All that the [`HumanSolver`] finds out.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Analysis {
    /// The result.
    pub outcome: Outcome,
    /// The rating, if the strategies alone solved the puzzle.
    pub rating: Option<Rating>,
    /// A typical player's seconds, if there is a rating. See [`effort`](super::effort()).
    pub effort: Option<Score>,
    /// The steps, if they were asked for or got stuck, and the puzzle has exactly one solution.
    pub path: Option<Path>,
}

impl Analysis {
    /// The analysis of a puzzle that was only searched, and not rated.
    pub(crate) fn unexplained(outcome: Outcome) -> Self {
        Self { outcome, rating: None, effort: None, path: None }
    }

    /// Whether search finished the puzzle after the strategies got stuck.
    pub fn used_fallback(&self) -> bool {
        matches!(self.outcome, Outcome::Solved(_)) && self.rating.is_none() && self.path.is_some()
    }
}

impl Default for HumanSolver {
    fn default() -> Self {
        Self::new(Strategies::ALL)
    }
}

impl HumanSolver {
    /// A solver that uses only these strategies.
    pub fn new(allowed: Strategies) -> Self {
        Self { allowed, fallback: false, search: Backtracker::default() }
    }

    /// Whether search finishes a puzzle on which the strategies get stuck.
    #[must_use]
    pub fn with_fallback(self, fallback: bool) -> Self {
        Self { fallback, ..self }
    }

    /// Solves and rates a puzzle. Asking for the `steps` takes many times longer.
    pub fn analyse(&mut self, puzzle: &Grid, steps: bool) -> Analysis {
        let outcome = self.search.solve(puzzle);
        let Outcome::Solved(solution) = outcome else { return Analysis::unexplained(outcome) };
        let (rating, work) = assess(puzzle, self.allowed).unzip();
        let path = (steps || rating.is_none()).then(|| explain(puzzle, self.allowed));
        // The search, the rating and the explained steps must agree. Anything else is a defect.
        let outcome = match path.as_ref().map(|path| (path.state(), *path.end())) {
            None => outcome,
            Some((End::Solved, end)) if end == solution && rating.is_some() => outcome,
            Some((End::Stuck, _)) if rating.is_none() && self.fallback => outcome,
            Some((End::Stuck, end)) if rating.is_none() => Outcome::Stuck(end),
            Some(_) => Outcome::Failed,
        };
        Analysis { outcome, rating, effort: work.map(|work| work.seconds()), path }
    }
}

impl Solver for HumanSolver {
    fn solve(&mut self, puzzle: &Grid) -> Outcome {
        self.analyse(puzzle, false).outcome
    }
}
