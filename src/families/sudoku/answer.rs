//! The result of solving one puzzle of a file, and its JSON.

use serde::{Serialize, Serializer};

use super::logic::{Step, Strategy};
use super::{Analysis, Backtracker, Entry, Grid, GridError, Outcome, Shape, Solver};
use crate::base::error::{Error, Result};
use crate::base::score::Score;

/// How solving a puzzle has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Its only solution was found.
    Solved,
    /// Two of its givens clash.
    Invalid,
    /// Its givens do not clash, but no solution fits them.
    Unsolvable,
    /// It has several solutions.
    Multiple,
    /// It has one solution, but the allowed strategies do not reach it.
    Stuck,
}

impl Status {
    /// The name that JSON has for it, such as `solved`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
            Self::Stuck => "stuck",
        }
    }
}

/// What a [`BatchSolver`](super::BatchSolver) finds out about one puzzle. It serialises as a line of
/// `packgen sudoku solve --json`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Answer {
    /// The puzzle, and where it stands in its file.
    pub entry: Entry,
    /// How solving has ended.
    pub status: Status,
    /// The solution, rating and steps, or else which givens clash.
    pub analysis: Result<Analysis, GridError>,
    pub(super) is_rated: bool,
    pub(super) has_steps: bool,
}

#[derive(Serialize)]
struct AnswerJson<'a> {
    puzzle: String,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reached: Option<&'a Grid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a Grid>,
    #[serde(flatten)]
    rating: Option<RatingJson>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fallback: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<&'a [Step]>,
}

/// Each member is `null` if search has finished the puzzle.
#[derive(Serialize)]
struct RatingJson {
    score: Option<Score>,
    hardest: Option<Strategy>,
    effort: Option<Score>,
}

impl RatingJson {
    fn of(analysis: &Analysis) -> Self {
        let score = analysis.rating.map(|rating| rating.score());
        let hardest = analysis.rating.and_then(|rating| rating.hardest());
        Self { score, hardest, effort: analysis.effort }
    }
}

impl Answer {
    /// Why the puzzle is [`Invalid`](Status::Invalid) or [`Unsolvable`](Status::Unsolvable), in words.
    pub fn reason(&self) -> Option<String> {
        let cause = match &self.analysis {
            Err(clash) => clash.to_string(),
            Ok(_) if self.status == Status::Unsolvable => {
                "the givens do not clash, but no solution fits them".to_owned()
            }
            Ok(_) => return None,
        };
        Some(match self.solvable_transposition() {
            Some(turned) => format!("{cause}; if its boxes are 3 rows high, swap rows and columns: {turned}"),
            None => cause,
        })
    }

    /// A 6×6 puzzle in one line does not show its boxes, and many books draw them tall instead of wide.
    fn solvable_transposition(&self) -> Option<Grid> {
        let turned = self.entry.transposed().grid().ok().filter(|turned| turned.shape() == Shape::Six)?;
        matches!(Backtracker::default().solve(&turned), Outcome::Solved(_)).then_some(turned)
    }

    /// Appends the answer as a line of JSON. The bytes are those of `serde_json`, but come faster.
    ///
    /// # Errors
    /// If a step cannot be serialised, which would be a defect of packgen.
    pub fn write_json(&self, out: &mut Vec<u8>) -> Result<()> {
        let written = match &self.analysis {
            Ok(analysis @ Analysis { outcome: Outcome::Solved(solution), path: None, .. })
                if !self.has_steps =>
            {
                self.write_solved(analysis, solution, out)
            }
            _ => serde_json::to_writer(&mut *out, self),
        };
        out.push(b'\n');
        written.map_err(Error::failed)
    }

    /// `serde_json` looks for characters to escape in both grids. For easy puzzles that adds about
    /// 20% to a run with search and 7% to a run with ratings, so the usual answer is written by hand.
    fn write_solved(
        &self,
        analysis: &Analysis,
        solution: &Grid,
        out: &mut Vec<u8>,
    ) -> serde_json::Result<()> {
        out.extend_from_slice(br#"{"puzzle":""#);
        self.entry.write_line(out);
        out.extend_from_slice(br#"","status":"solved","solution":""#);
        solution.write_line(out);
        out.push(b'"');
        if self.is_rated {
            let RatingJson { score, hardest, effort } = RatingJson::of(analysis);
            out.extend_from_slice(br#","score":"#);
            serde_json::to_writer(&mut *out, &score)?;
            out.extend_from_slice(br#","hardest":"#);
            serde_json::to_writer(&mut *out, &hardest)?;
            out.extend_from_slice(br#","effort":"#);
            serde_json::to_writer(&mut *out, &effort)?;
        }
        out.push(b'}');
        Ok(())
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = AnswerJson {
            puzzle: self.entry.to_string(),
            status: self.status,
            reason: None,
            reached: None,
            solution: None,
            rating: None,
            fallback: false,
            steps: None,
        };
        match &self.analysis {
            Err(_) => json.reason = self.reason(),
            Ok(Analysis { outcome: Outcome::Stuck(reached), .. }) => json.reached = Some(reached),
            Ok(analysis @ Analysis { outcome: Outcome::Solved(solution), .. }) => {
                json.solution = Some(solution);
                json.rating = self.is_rated.then(|| RatingJson::of(analysis));
                json.fallback = analysis.used_fallback();
            }
            Ok(_) => {}
        }
        if self.has_steps {
            let path = self.analysis.as_ref().ok().and_then(|analysis| analysis.path.as_ref());
            json.steps = Some(path.map_or(&[], |path| path.steps()));
        }
        json.serialize(serializer)
    }
}
