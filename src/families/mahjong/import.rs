//! Deals that other programs made, with their tiles and with or without a solution.

use foldhash::HashSet;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::export::{self, Index, Tile};
use super::formats::NamedLayout;
use super::generator::Dealer;
use super::json;
use super::layout::{MAX_TILES, Position, TileId};
use super::level::Level;
use super::params::Params;
use super::rules::{UNDECIDED, UNSOLVABLE};
use super::site::{Site, StoredLayout};
use super::solver::{DEFAULT_BUDGET, Verdict};
use crate::base::error::{Error, Result};
use crate::puzzle::Flaw;

#[derive(Deserialize)]
struct StatedDeal {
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
    let mut level: Value = serde_json::from_str(text).map_err(|error| {
        Error::input(format!("column {}: {}", error.column(), json::without_place(&error)))
    })?;
    let Some(tiles) = level.get_mut("tiles") else {
        return Err(Error::input(if level.get("faces").is_some() {
            "the key `tiles` is missing: a compact record needs the header of its export, which has the layout"
        } else {
            "the key `tiles` is missing; the forms that are read are deals whose tiles have `x`, `y`, `z`, \
             `type` and `value`, and `import` also reads compact exports"
        }));
    };
    if let Some(tiles) = tiles.as_array_mut() {
        convert_to_half_tiles(tiles)?;
    }
    export::read(&level)
}

/// packgen counts `x` and `y` in half tiles, so neighbours are 2 apart. Other programs count in whole
/// tiles, with neighbours 1 apart and `0.5` for half a step.
///
/// Only both signs together prove that. Neighbours 1 apart might also be a slip in a file of half
/// tiles, so those alone are refused with the fix.
fn convert_to_half_tiles(tiles: &mut [Value]) -> Result<()> {
    let place = |tile: &Value| Some([tile["x"].as_f64()?, tile["y"].as_f64()?, tile["z"].as_f64()?]);
    let places: Vec<[f64; 3]> = tiles.iter().take(MAX_TILES).filter_map(place).collect();
    let known: HashSet<[u64; 3]> = places.iter().map(|at| at.map(f64::to_bits)).collect();
    let has_close_neighbour = |&[x, y, z]: &[f64; 3]| known.contains(&[x + 1.0, y, z].map(f64::to_bits));
    let Some([x, y, z]) = places.iter().copied().find(has_close_neighbour) else { return Ok(()) };
    if !places.iter().any(|[x, y, _]| x.fract() == 0.5 || y.fract() == 0.5) {
        return Err(Error::input(format!(
            "the tile at x {x}, y {y}, z {z} and the one to its right overlap, because `x` and `y` count \
             half tiles; if the file counts whole tiles, double them"
        )));
    }
    for tile in tiles {
        for axis in ["x", "y"] {
            if let Some(whole_tiles) = tile[axis].as_f64() {
                tile[axis] = Value::from(2.0 * whole_tiles);
            }
        }
    }
    Ok(())
}

/// The tiles are moved to the origin and put in reading order, as those of a layout file are. So
/// all deals of one shape share their parameters, however each lists its tiles.
pub(super) fn adopt(text: &str, dealer: &mut Dealer) -> Result<(Params, Level), Flaw> {
    let StatedDeal { layout: name, tiles, solution } = parse(text).map_err(Flaw::broken)?;
    let mut deal = export::deal_of(&tiles).map_err(Flaw::broken)?;
    let places: Vec<Position> = tiles.iter().map(Tile::position).collect();
    // The tiles are sorted only after the checks, so that messages use the file's own indices and places.
    let compiled = dealer.compile(places).map_err(Flaw::broken)?;
    let name = name.as_deref().filter(|name| !name.is_empty()).unwrap_or("imported");
    NamedLayout::check(name, tiles.len()).map_err(|error| Flaw::broken(error.context("the layout")))?;

    let moves = match solution {
        Some(Solution::Pairs(pairs)) => pairs.into_flattened(),
        Some(Solution::Flat(indices)) => indices,
        None => Vec::new(),
    };
    if moves.is_empty() {
        match dealer.decide(&compiled, DEFAULT_BUDGET, &mut deal) {
            Verdict::Solved => {}
            Verdict::Unsolvable => return Err(UNSOLVABLE.into()),
            Verdict::Unknown => return Err(UNDECIDED.into()),
        }
    } else {
        let (pairs, []) = moves.as_chunks::<2>() else {
            return Err(Flaw::broken("`solution` ends with half a pair"));
        };
        deal.solution.extend(pairs.iter().map(|pair| pair.map(|tile| tile.0 as TileId)));
        deal.replay(&compiled.layout).map_err(|flaw| Flaw::Broken(format!("`solution`: {flaw}")))?;
    }

    let mut order: Vec<usize> = (0..tiles.len()).collect();
    order.sort_by_key(|&tile| tiles[tile].position().reading_order());
    let mut new_index = vec![0; order.len()];
    for (index, &tile) in (0..).zip(&order) {
        new_index[tile] = index;
    }
    deal.faces = order.iter().map(|&tile| deal.faces[tile]).collect();
    for tile in deal.solution.as_flattened_mut() {
        *tile = new_index[usize::from(*tile)];
    }

    let places = order.iter().map(|&tile| [tiles[tile].x, tiles[tile].y, tiles[tile].z]);
    let corner = [0, 1, 2].map(|axis| places.clone().map(|at| at[axis]).min().unwrap_or(0));
    let places = places.map(|at| [0, 1, 2].map(|axis| at[axis] - corner[axis]));
    let stored = StoredLayout { name: name.to_owned(), tiles: places.collect() };
    let site = Site::new(stored.open().map_err(Flaw::broken)?);
    Ok((Params::imported(stored), Level { site, deal }))
}
