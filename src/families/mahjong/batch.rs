//! Decides many deals on all cores: those of a file, or the shuffles of a layout.

use std::io::Read;
use std::ops::{ControlFlow, Range};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::compiled_layout::CompiledLayout;
use super::export::{self, Tile};
use super::generator::Dealer;
use super::import;
use super::layout::Layout;
use super::level::Deal;
use super::solver::{self, Verdict};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, map_in_order};
use crate::base::rng::{Rng, hash64};
use crate::base::text::{Lines, MAX_LINE_BYTES};

/// What the solver says about one deal. It serialises as a line of `packgen mahjong solve --json`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// Whether the deal can be won.
    pub status: Verdict,
    /// A line that wins: pairs of indices into the deal's tiles, in playing order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Vec<[usize; 2]>>,
    /// Why the deal is unsolvable, if no search was needed to see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// How many shuffles of a [survey](DealSolver::survey) got each verdict.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Survey {
    /// All shuffles.
    pub deals: u64,
    /// Those that can be won.
    pub solved: u64,
    /// Those that cannot be won.
    pub unsolvable: u64,
    /// Those that were not decided within the budget.
    pub unknown: u64,
}

/// Decides whether deals can be won by a player who sees every tile.
///
/// ```
/// use packgen::mahjong::{DealSolver, LayoutFile};
///
/// let sailboat = LayoutFile::open("sailboat")?.layout(None)?;
/// let survey = DealSolver::new().survey(&sailboat.layout, "any seed", 20)?;
/// assert_eq!(survey.solved + survey.unsolvable, 20);
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct DealSolver {
    budget: u64,
    jobs: Jobs,
}

impl Default for DealSolver {
    fn default() -> Self {
        Self::new()
    }
}

impl DealSolver {
    /// The default [`budget`](Self::budget), which lasts a second or two.
    pub const DEFAULT_BUDGET: u64 = solver::DEFAULT_BUDGET;

    /// A solver that uses all cores.
    pub fn new() -> Self {
        Self { budget: Self::DEFAULT_BUDGET, jobs: Jobs::default() }
    }

    /// The solver's steps for one deal, after which its verdict is [`Verdict::Unknown`].
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// The number of threads.
    pub fn jobs(self, jobs: Jobs) -> Self {
        Self { jobs, ..self }
    }

    /// Decides one deal.
    ///
    /// # Errors
    /// If tiles overlap, a tile has no such value, or the deal is above a limit.
    pub fn solve(&self, tiles: &[Tile]) -> Result<Decision> {
        self.decide(tiles, &mut Dealer::default())
    }

    /// Like [`solve_lines`](Self::solve_lines), from a file. The path `-` is standard input.
    ///
    /// # Errors
    /// Those of `solve_lines`, and if the file cannot be opened.
    pub fn solve_file(
        &self,
        path: impl AsRef<Path>,
        accept: impl FnMut(u64, Decision) -> Result<()>,
    ) -> Result<()> {
        self.solve_all(Lines::open(Some(path.as_ref()))?, accept)
    }

    /// Decides the deals of a text that has a JSON object with `tiles` on each line. `accept` gets
    /// each line's number and decision, in order. Messages call the text `name`.
    ///
    /// # Errors
    /// If there is no deal, at the first line that is no deal, or if `accept` fails. The deals before
    /// that line have had their answers.
    pub fn solve_lines(
        &self,
        text: impl Read,
        name: &str,
        accept: impl FnMut(u64, Decision) -> Result<()>,
    ) -> Result<()> {
        self.solve_all(Lines::new(text, name), accept)
    }

    /// Decides `count` even shuffles of a layout. The same seed gives the same shuffles.
    ///
    /// # Errors
    /// If the layout has no tiles or an odd number of them.
    pub fn survey(&self, layout: &Layout, seed: &str, count: u64) -> Result<Survey> {
        super::formats::check_tile_count(layout.len()).map_err(|error| error.context("the layout"))?;
        let compiled = CompiledLayout::new(layout.clone());
        let key = hash64(seed.as_bytes());
        let mut start = 0;
        let next_batch = |size| {
            let shuffles = start..count.min(start + size as u64);
            start = shuffles.end;
            Ok((!shuffles.is_empty()).then_some(shuffles))
        };
        let decide = |shuffles: Range<u64>| {
            let mut dealer = Dealer::default();
            let mut deal = Deal::default();
            let verdict = |index| {
                dealer.decide_shuffle(&compiled, &mut Rng::stream(key, index), self.budget, &mut deal)
            };
            shuffles.map(verdict).collect::<Vec<_>>()
        };
        let mut survey = Survey { deals: count, ..Survey::default() };
        map_in_order(self.jobs, next_batch, decide, |verdicts| {
            for verdict in verdicts {
                match verdict {
                    Verdict::Solved => survey.solved += 1,
                    Verdict::Unsolvable => survey.unsolvable += 1,
                    Verdict::Unknown => survey.unknown += 1,
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(survey)
    }

    fn solve_all(
        &self,
        mut lines: Lines<impl Read>,
        mut accept: impl FnMut(u64, Decision) -> Result<()>,
    ) -> Result<()> {
        let name = lines.name().to_owned();
        let mut read_error = None;
        let next_batch = |size| {
            let mut batch = Vec::new();
            let mut bytes = 0;
            while read_error.is_none() && batch.len() < size && bytes < MAX_LINE_BYTES {
                match lines.next_line() {
                    Ok(Some((_, line))) if line.trim().is_empty() => {}
                    Ok(Some((number, line))) => {
                        bytes += line.len();
                        batch.push((number, line.to_owned()));
                    }
                    Ok(None) => break,
                    // The error waits for the next call, so that the deals before it get their answers.
                    Err(error) => read_error = Some(error),
                }
            }
            if !batch.is_empty() {
                return Ok(Some(batch));
            }
            read_error.take().map_or(Ok(None), Err)
        };
        let decide = |batch: Vec<(u64, String)>| {
            let mut dealer = Dealer::default();
            let mut decide_line = |line: &str| self.decide(&read_tiles(line)?, &mut dealer);
            batch.into_iter().map(|(number, line)| (number, decide_line(&line))).collect::<Vec<_>>()
        };
        let mut has_deals = false;
        map_in_order(self.jobs, next_batch, decide, |decisions| {
            has_deals = true;
            for (number, decision) in decisions {
                accept(number, decision.map_err(|error| error.at_line(&name, number))?)?;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if has_deals { Ok(()) } else { Err(Error::input("there is no deal to solve").in_file(name)) }
    }

    fn decide(&self, tiles: &[Tile], dealer: &mut Dealer) -> Result<Decision> {
        let mut deal = export::deal_of(tiles)?;
        let compiled = dealer.compile(tiles.iter().map(Tile::position).collect())?;
        if let Some((size, at)) = export::group_where(tiles, &deal, |size| size % 2 == 1) {
            let reason = format!("the tiles like the one at {at} are odd in number ({size})");
            return Ok(Decision { status: Verdict::Unsolvable, solution: None, reason: Some(reason) });
        }
        let status = dealer.decide(&compiled, self.budget, &mut deal);
        let mut solution = None;
        if status == Verdict::Solved {
            deal.replay(&compiled.layout)
                .map_err(|flaw| Error::failed(format!("the solver failed: {flaw}")))?;
            solution = Some(deal.solution.iter().map(|pair| pair.map(usize::from)).collect());
        }
        Ok(Decision { status, solution, reason: None })
    }
}

fn read_tiles(line: &str) -> Result<Vec<Tile>> {
    #[derive(Deserialize)]
    struct Line {
        tiles: Vec<Tile>,
    }

    const HINT: &str = "each line must be one JSON object with `tiles`, as `export --format jsonl` writes it";
    if !line.trim_start().starts_with('{') {
        return Err(Error::input(HINT));
    }
    // The second reader is slower, but it takes more forms and explains what is wrong.
    match serde_json::from_str(line).or_else(|_| import::parse(line)) {
        Ok(Line { tiles }) => Ok(tiles),
        Err(error) if line.trim_end().ends_with('}') => Err(error),
        Err(error) => Err(Error::input(format!("{error}; {HINT}"))),
    }
}
