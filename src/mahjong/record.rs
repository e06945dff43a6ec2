//! A deal as JSON: the compact record in a pack, and the tiles of an export.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::faces::{Face, Suit};
use super::layout::{Position, Tile};
use super::rules::Deal;
use super::table::MAX_GROUP;

pub(super) fn write_compact(deal: &Deal, out: &mut Vec<u8>) {
    out.extend_from_slice(br#""faces":""#);
    out.extend(deal.faces.iter().map(|face| face.symbol()));
    out.extend_from_slice(br#"","solution":["#);
    for (index, &tile) in deal.solution.as_flattened().iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        out.extend_from_slice(itoa::Buffer::new().format(tile).as_bytes());
    }
    out.push(b']');
}

/// Accepts only a deal with a face for each of `tiles` tiles, whose solution names none but those.
pub(super) fn read_compact(line: &[u8], tiles: usize, deal: &mut Deal) -> Result<(), String> {
    #[derive(Deserialize)]
    struct Compact<'a> {
        #[serde(borrow)]
        faces: Cow<'a, str>,
        solution: Vec<Tile>,
    }

    let Compact { faces, solution } = serde_json::from_slice(line).map_err(|cause| json_cause(&cause))?;
    for (key, len) in [("faces", faces.chars().count()), ("solution", solution.len())] {
        if len != tiles {
            return Err(format!("`{key}` has {len} entries, and the layout has {tiles} tiles"));
        }
    }
    if let Some(tile) = solution.iter().find(|&&tile| usize::from(tile) >= tiles) {
        return Err(format!("`solution` names tile {tile}, and the layout has {tiles} tiles"));
    }
    deal.faces.clear();
    for symbol in faces.chars() {
        let face = u8::try_from(symbol).ok().and_then(Face::from_symbol);
        deal.faces.push(face.ok_or_else(|| format!("{symbol:?} in `faces` stands for no face"))?);
    }
    if deal.group_sizes().iter().any(|&size| size > MAX_GROUP) {
        return Err(format!("more than {MAX_GROUP} tiles in `faces` match each other"));
    }
    deal.solution.clear();
    deal.solution.extend_from_slice(solution.as_chunks().0);
    Ok(())
}

/// A tile as `export` writes it and `mahjong solve` reads it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(expecting = "a tile with `x`, `y`, `z`, `type` and `value`")]
pub(super) struct FullTile {
    #[serde(deserialize_with = "whole")]
    x: u8,
    #[serde(deserialize_with = "whole")]
    y: u8,
    #[serde(deserialize_with = "whole")]
    z: u8,
    #[serde(rename = "type")]
    suit: Suit,
    #[serde(deserialize_with = "whole")]
    value: u8,
}

/// Takes `6.0` too, which is how engines that keep numbers as doubles write it back.
fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    match f64::deserialize(deserializer)? {
        number if number == f64::from(number as u8) => Ok(number as u8),
        number => Err(de::Error::custom(format!("expected a whole number from 0 to 255, found {number}"))),
    }
}

impl FullTile {
    pub(super) fn new(Position { x, y, z }: Position, Face { suit, value }: Face) -> Self {
        Self { x, y, z, suit, value }
    }

    pub(super) fn position(&self) -> Position {
        Position { x: self.x, y: self.y, z: self.z }
    }

    pub(super) fn face(&self) -> Result<Face, String> {
        Face::new(self.suit, self.value).ok_or_else(|| {
            let (at, value, most) = (self.position(), self.value, self.suit.values());
            format!("the tile at {at} has the value {value}, and its type has the values 1 to {most}")
        })
    }
}

/// What is wrong, without the position, which callers state in terms of the whole file.
pub(super) fn json_cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}
