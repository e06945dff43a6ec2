//! The fast code against plain code, and every reader against bad input.

mod board;
mod faces;
mod family;
mod formats;
mod import;
mod play;
mod shapes;
mod solving;

use super::formats::LayoutFile;
use super::layout::{Layout, Position, first_overlap};
use crate::base::rng::Rng;

fn layout_of(tiles: &[[u8; 3]]) -> Layout {
    Layout::new(tiles.iter().map(|&[x, y, z]| Position { x, y, z }).collect()).unwrap()
}

fn built_in(name: &str) -> Layout {
    LayoutFile::open(name).unwrap().layout(None).unwrap().layout
}

/// A cramped heap in no order, with half offsets and floating tiles.
fn random_layout(tiles: usize, rng: &mut Rng) -> Layout {
    let (width, height) = (rng.between(3, 12), rng.between(1, 6));
    let mut positions = Vec::new();
    let mut layers = 1;
    while positions.len() < tiles {
        let [x, y, z] = [width, height, layers].map(|bound| rng.below(bound) as u8);
        positions.push(Position { x, y, z });
        if first_overlap(&positions).is_some() {
            positions.pop();
            layers = (layers + u32::from(rng.percent(10))).min(40);
        }
    }
    Layout::new(positions).unwrap()
}

/// `text` after a few of the slips that editors and transfers make.
fn mutated(text: &str, rng: &mut Rng) -> String {
    const PIECES: [&str; 16] =
        ["\n", "-", "9999999999", "255", "1", ".", "[", "]", "()", "<", "\"", ",", "ä", "#", " ", "1e9"];
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..rng.between(1, 3) {
        let at = rng.index(chars.len());
        let end = chars.len().min(at + rng.index(6));
        let piece = match rng.below(8) {
            0 => {
                chars.truncate(at);
                continue;
            }
            1 | 2 => Vec::new(),
            3 | 4 => chars[at..end].repeat(2),
            _ => PIECES[rng.index(PIECES.len())].chars().collect(),
        };
        chars.splice(at..end, piece);
    }
    chars.into_iter().collect()
}
