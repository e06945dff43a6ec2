//! The work of `mahjong solve` and `mahjong survey`, in pieces that any thread can do.

use std::ops::{AddAssign, Range};

use serde::{Deserialize, Serialize};

use super::dealer::Dealer;
use super::formats::NamedLayout;
use super::layout::{Layout, Tile};
use super::record::{FullTile, json_cause};
use super::rules::Deal;
use super::solver::Verdict;
use super::table::MAX_GROUP;
use super::wiring::Wiring;
use crate::base::error::{Error, Result};
use crate::base::rng::{Rng, hash64};

/// The solver's steps for one deal, unless told otherwise: a second or two.
pub(crate) const DEFAULT_BUDGET: u64 = 500_000_000;

/// What the solver says about one deal.
#[derive(Debug, Serialize)]
pub(crate) struct Decision {
    pub status: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Vec<[Tile; 2]>>,
    /// Why the deal is unsolvable, if no search was needed to see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// Decides deals that are given as JSON lines.
#[derive(Debug, Default)]
pub(crate) struct LineSolver {
    dealer: Dealer,
    /// The last deal's, which the next one mostly shares.
    wiring: Option<Wiring>,
}

impl LineSolver {
    pub(crate) fn decide(&mut self, line: &str, budget: u64) -> Result<Decision> {
        let tiles = read_tiles(line)?;
        let faces = tiles.iter().map(FullTile::face).collect::<Result<_, _>>().map_err(Error::input)?;
        let mut deal = Deal { faces, solution: Vec::new() };
        let positions: Vec<_> = tiles.iter().map(FullTile::position).collect();
        let wiring = match self.wiring.take() {
            Some(known) if known.layout.positions() == positions => known,
            _ => Wiring::new(Layout::new(positions)?),
        };
        let wiring = self.wiring.insert(wiring);

        let sizes = deal.group_sizes();
        let group_where = |wanted: fn(usize) -> bool| {
            let tile = deal.faces.iter().map(|face| sizes[face.group()]).position(wanted)?;
            Some((sizes[deal.faces[tile].group()], tiles[tile].position()))
        };
        if let Some((size, at)) = group_where(|size| size > MAX_GROUP) {
            return Err(Error::input(format!(
                "{size} tiles are like the one at {at}; the limit is {MAX_GROUP}"
            )));
        }
        if let Some((size, at)) = group_where(|size| size % 2 == 1) {
            let reason = format!("the tiles like the one at {at} are odd in number ({size})");
            return Ok(Decision { status: Verdict::Unsolvable, solution: None, reason: Some(reason) });
        }

        let status = self.dealer.decide(wiring, budget, &mut deal);
        if status == Verdict::Solved {
            deal.replay(&wiring.layout)
                .map_err(|flaw| Error::failed(format!("the solver failed: {flaw}")))?;
        }
        Ok(Decision { status, solution: (status == Verdict::Solved).then_some(deal.solution), reason: None })
    }
}

fn read_tiles(line: &str) -> Result<Vec<FullTile>> {
    #[derive(Deserialize)]
    struct Line {
        tiles: Vec<FullTile>,
    }

    const HINT: &str = "each line must be one JSON object with `tiles`, as `export --format jsonl` writes it";
    if !line.trim_start().starts_with('{') {
        return Err(Error::input(HINT));
    }
    serde_json::from_str(line).map(|line: Line| line.tiles).map_err(|cause| {
        let (message, column) = (json_cause(&cause), cause.column());
        let hint = if cause.is_eof() { format!("; {HINT}") } else { String::new() };
        Error::input(format!("column {column}: {message}{hint}"))
    })
}

/// How many deals got each verdict.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Counts {
    pub deals: u64,
    pub solved: u64,
    pub unsolvable: u64,
    pub unknown: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.deals += other.deals;
        self.solved += other.solved;
        self.unsolvable += other.unsolvable;
        self.unknown += other.unknown;
    }
}

/// An endless row of even shuffles of one layout.
#[derive(Debug)]
pub(crate) struct Survey {
    wiring: Wiring,
    key: u64,
    budget: u64,
}

impl Survey {
    pub(crate) fn new(layout: &NamedLayout, seed: &str, budget: u64) -> Self {
        Self { wiring: Wiring::new(layout.layout.clone()), key: hash64(seed.as_bytes()), budget }
    }

    pub(crate) fn decide(&self, shuffles: Range<u64>) -> Counts {
        let (mut dealer, mut deal, mut counts) = (Dealer::default(), Deal::default(), Counts::default());
        for index in shuffles {
            counts.deals += 1;
            match dealer.decide_shuffle(
                &self.wiring,
                &mut Rng::stream(self.key, index),
                self.budget,
                &mut deal,
            ) {
                Verdict::Solved => counts.solved += 1,
                Verdict::Unsolvable => counts.unsolvable += 1,
                Verdict::Unknown => counts.unknown += 1,
            }
        }
        counts
    }
}
