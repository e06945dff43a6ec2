//! A deal in a saved game: for each tile its `x`, `y`, `z` and face as one character each, then a space, and then two
//! characters for each tile of the solution.

use serde_json::{Value, json};

use super::export::{Puzzle, Tile};
use super::faces::Face;

/// The numbers from 0 to 63.
const DIGITS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";

/// It is `None` for a layout that is too large for this form.
pub(super) fn write(puzzle: &Puzzle) -> Option<String> {
    let digit = |number: usize| DIGITS.get(number).copied().map(char::from);
    let mut text = String::new();
    for tile in &puzzle.tiles {
        text.extend([digit(tile.x.into())?, digit(tile.y.into())?, digit(tile.z.into())?]);
        text.push(Face::new(tile.suit, tile.value)?.symbol().into());
    }
    text.push(' ');
    for tile in puzzle.solution.as_flattened() {
        text.extend([digit(tile / 64)?, digit(tile % 64)?]);
    }
    Some(text)
}

/// An object with `tiles` and `solution`.
pub(super) fn read(text: &str) -> Option<Value> {
    let number = |digit: u8| DIGITS.iter().position(|&other| other == digit);
    let (tiles, solution) = text.split_once(' ')?;
    let tile = |&[x, y, z, face]: &[u8; 4]| {
        let Face { suit, value } = Face::from_symbol(face)?;
        Some(Tile { x: number(x)? as u8, y: number(y)? as u8, z: number(z)? as u8, suit, value })
    };
    let pair = |&[a, b, c, d]: &[u8; 4]| Some([64 * number(a)? + number(b)?, 64 * number(c)? + number(d)?]);
    let tiles: Vec<Tile> = tiles.as_bytes().as_chunks().0.iter().map(tile).collect::<Option<_>>()?;
    let solution: Vec<_> = solution.as_bytes().as_chunks().0.iter().map(pair).collect::<Option<_>>()?;
    Some(json!({ "tiles": tiles, "solution": solution }))
}
