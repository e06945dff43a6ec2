//! Deals that other programs made, with their tiles and with or without a solution.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::export::{self, Index, Tile};
use super::formats::NamedLayout;
use super::generator::Dealer;
use super::json;
use super::layout::{Position, TileId};
use super::level::Deal;
use super::params::Params;
use super::rules::{UNDECIDED, UNSOLVABLE};
use super::solver::{DEFAULT_BUDGET, Verdict};
use crate::base::error::{Error, Result};
use crate::puzzle::Flaw;

#[derive(Deserialize)]
struct ForeignDeal {
    layout: Option<String>,
    tiles: Vec<Tile>,
    solution: Option<Solution>,
}

/// Pairs, or two indices after another for each move as in a compact record.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected pairs of indices into `tiles`, such as [[17, 80], [3, 9]]")]
enum Solution {
    Pairs(Vec<[Index; 2]>),
    Flat(Vec<Index>),
}

/// Reads an object with `tiles` from text.
pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    match serde_json::from_slice(text.as_bytes()) {
        Ok(level) => export::read(&level),
        Err(error) => {
            Err(Error::input(format!("column {}: {}", error.column(), json::without_place(&error))))
        }
    }
}

/// The tiles are moved to the origin and put in reading order, as those of a layout file are. So
/// all deals of one shape share their parameters, however each lists its tiles.
pub(super) fn adopt(text: &str, dealer: &mut Dealer) -> Result<(Params, Deal), Flaw> {
    let ForeignDeal { layout: name, tiles, solution } = parse(text).map_err(Flaw::broken)?;
    let mut deal = export::deal_of(&tiles).map_err(Flaw::broken)?;
    let places: Vec<Position> = tiles.iter().map(Tile::position).collect();
    // Overlaps and faulty moves are named as the file has them.
    let wiring = dealer.wiring_for(places).map_err(Flaw::broken)?;
    let name = name.as_deref().filter(|name| !name.is_empty()).unwrap_or("imported");
    NamedLayout::check(name, tiles.len()).map_err(|error| Flaw::broken(error.context("the layout")))?;

    let moves = match solution {
        Some(Solution::Pairs(pairs)) => pairs.into_flattened(),
        Some(Solution::Flat(indices)) => indices,
        None => Vec::new(),
    };
    if moves.is_empty() {
        match dealer.decide(&wiring, DEFAULT_BUDGET, &mut deal) {
            Verdict::Solved => {}
            Verdict::Unsolvable => return Err(UNSOLVABLE.into()),
            Verdict::Unknown => return Err(UNDECIDED.into()),
        }
    } else {
        let (pairs, []) = moves.as_chunks::<2>() else {
            return Err(Flaw::broken("`solution` ends with half a pair"));
        };
        deal.solution.extend(pairs.iter().map(|pair| pair.map(|tile| tile.0 as TileId)));
        deal.replay(&wiring.layout).map_err(|flaw| Flaw::Broken(format!("`solution`: {flaw}")))?;
    }

    let mut order: Vec<usize> = (0..tiles.len()).collect();
    order.sort_by_key(|&tile| tiles[tile].position().reading_order());
    let mut new_index = vec![0; order.len()];
    (0..).zip(&order).for_each(|(index, &tile)| new_index[tile] = index);
    deal.faces = order.iter().map(|&tile| deal.faces[tile]).collect();
    deal.solution.as_flattened_mut().iter_mut().for_each(|tile| *tile = new_index[usize::from(*tile)]);

    let places = order.iter().map(|&tile| [tiles[tile].x, tiles[tile].y, tiles[tile].z]);
    let corner = [0, 1, 2].map(|axis| places.clone().map(|at| at[axis]).min().unwrap_or(0));
    let places = places.map(|at| [0, 1, 2].map(|axis| at[axis] - corner[axis]));
    Ok((Params::imported(name, places.collect()), deal))
}
