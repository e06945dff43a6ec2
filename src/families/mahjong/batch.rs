//! The work of `mahjong solve` and `mahjong survey`, in pieces that any thread can do.

use std::ops::{AddAssign, Range};

use serde::{Deserialize, Serialize};

use super::export::{self, Tile};
use super::formats::NamedLayout;
use super::generator::Dealer;
use super::import;
use super::layout::TileId;
use super::level::Deal;
pub(crate) use super::solver::DEFAULT_BUDGET;
use super::solver::Verdict;
use super::wiring::Wiring;
use crate::base::error::{Error, Result};
use crate::base::rng::{Rng, hash64};

/// What the solver says about one deal.
#[derive(Debug, Serialize)]
pub(crate) struct Decision {
    pub status: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Vec<[TileId; 2]>>,
    /// Why the deal is unsolvable, if no search was needed to see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// Decides deals that are given as JSON lines.
#[derive(Debug, Default)]
pub(crate) struct LineSolver {
    dealer: Dealer,
}

impl LineSolver {
    pub(crate) fn decide(&mut self, line: &str, budget: u64) -> Result<Decision> {
        let tiles = read_tiles(line)?;
        let mut deal = export::deal_of(&tiles)?;
        let wiring = self.dealer.wiring_for(tiles.iter().map(Tile::position).collect())?;
        if let Some((size, at)) = export::group_where(&tiles, &deal, |size| size % 2 == 1) {
            let reason = format!("the tiles like the one at {at} are odd in number ({size})");
            return Ok(Decision { status: Verdict::Unsolvable, solution: None, reason: Some(reason) });
        }

        let status = self.dealer.decide(&wiring, budget, &mut deal);
        if status == Verdict::Solved {
            deal.replay(&wiring.layout)
                .map_err(|flaw| Error::failed(format!("the solver failed: {flaw}")))?;
        }
        Ok(Decision { status, solution: (status == Verdict::Solved).then_some(deal.solution), reason: None })
    }
}

fn read_tiles(line: &str) -> Result<Vec<Tile>> {
    #[derive(Deserialize)]
    struct Line {
        tiles: Vec<Tile>,
    }

    const HINT: &str = "each line must be one JSON object with `tiles`, as `export --format jsonl` writes it";
    match (line.trim_start().starts_with('{'), line.trim_end().ends_with('}')) {
        (false, _) => Err(Error::input(HINT)),
        // Only a fault is worth the detour through a value.
        (true, is_closed) => serde_json::from_str(line)
            .or_else(|_| import::parse(line))
            .map(|line: Line| line.tiles)
            .map_err(|error| if is_closed { error } else { Error::input(format!("{error}; {HINT}")) }),
    }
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
