//! A deal for people: as text for a terminal, and as a picture.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::board::{Board, Frontier};
use super::faces::{Face, Suit};
use super::layout::{Layout, Position};
use super::rules::Deal;
use crate::family::drawing::{Color, Drawing, Shape, Stroke};

/// Every layer from the bottom up, under a ruler for `x` and beside one for `y`.
pub(super) fn layers(layout: &Layout, deal: &Deal) -> String {
    let board = Board::new(layout);
    let mut rows = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (tile, at) in layout.positions().iter().enumerate() {
        rows.entry((at.z, at.y)).or_default().insert(usize::from(at.x), tile);
    }
    let ruler: String = (0..layout.extent()[0] - 1).step_by(2).map(|x| format!("{x:<4}")).collect();
    let mut text = String::new();
    let mut layer = None;
    for ((z, y), tiles) in rows {
        if layer.replace(z) != Some(z) {
            let _ = write!(text, "\nLayer {z}\ny\\x  {}\n", ruler.trim_end());
        }
        let mut row = String::new();
        for (x, tile) in tiles {
            let mark = if board.is_tile_free(tile) { "*" } else { "" };
            let _ = write!(row, "{:gap$}{}{mark}", "", deal.faces[tile], gap = 2 * x - row.len());
        }
        let _ = writeln!(text, "{y:>3}  {row}");
    }
    text + &format!("\n{}; * free\n", Face::LEGEND)
}

/// The solution, one move a line. `with_choice` adds how many moves there were to choose from.
pub(super) fn moves(layout: &Layout, deal: &Deal, with_choice: bool) -> String {
    let mut text = "\nMoves, with each tile's x, y and layer\n".to_owned();
    let (mut game, mut options) = (Frontier::new(layout), Vec::new());
    for (number, pair) in (1..).zip(&deal.solution) {
        let [a, b] = pair.map(|tile| {
            let Position { x, y, z } = layout.positions()[usize::from(tile)];
            format!("{} ({x:>2}, {y:>2}, {z})", deal.faces[usize::from(tile)])
        });
        let _ = write!(text, "{number:>3}. {a}  {b}");
        if with_choice {
            deal.legal_moves(game.free(), &mut options);
            game.take(pair);
            let _ = match options.len() {
                1 => write!(text, "  the only move"),
                count => write!(text, "  one of {count} moves"),
            };
        }
        text.push('\n');
    }
    text
}

const TILE_HEIGHT: f32 = 1.3;
/// How far each layer stands out to the top left.
const THICKNESS: f32 = 0.11;
const OUTLINE: Stroke = Stroke { color: Color(0x6b5a3a), width: 0.025 };
const EDGE: Color = Color(0xb89b68);
const FREE_FACE: Color = Color(0xfffdf5);
const BLOCKED_FACE: Color = Color(0xe6dfcb);

/// The board from above, with the free tiles lighter. `numbered` adds the move that takes each tile.
pub(super) fn picture(layout: &Layout, deal: &Deal, numbered: bool) -> Drawing {
    let [columns, rows, layers] = layout.extent().map(|size| size as f32);
    let board = Board::new(layout);
    let mut move_numbers = vec![0; layout.len()];
    for (index, &tile) in deal.solution.as_flattened().iter().enumerate() {
        move_numbers[usize::from(tile)] = index / 2 + 1;
    }
    let mut upwards: Vec<usize> = (0..layout.len()).collect();
    upwards.sort_by_key(|&tile| layout.positions()[tile].z);
    let corner = |tile: usize| {
        let at = layout.positions()[tile];
        let shift = (layers - 1.0 - f32::from(at.z)) * THICKNESS + OUTLINE.width;
        (f32::from(at.x) / 2.0 + shift, f32::from(at.y) / 2.0 * TILE_HEIGHT + shift)
    };

    let mut shapes = Vec::new();
    for layer in upwards.chunk_by(|&a, &b| layout.positions()[a].z == layout.positions()[b].z) {
        shapes.extend(
            layer.iter().map(|&tile| corner(tile)).map(|(x, y)| slab(x + THICKNESS, y + THICKNESS, EDGE)),
        );
        for &tile in layer {
            let ((x, y), face) = (corner(tile), deal.faces[tile]);
            let label = |down: f32, size, text, color, bold| Shape::Text {
                x: x + 0.5,
                y: y + down * TILE_HEIGHT,
                size,
                max_width: 0.85,
                text,
                color,
                bold,
            };
            shapes.push(slab(x, y, if board.is_tile_free(tile) { FREE_FACE } else { BLOCKED_FACE }));
            shapes.push(label(
                if numbered { 0.36 } else { 0.5 },
                0.5,
                face.to_string(),
                ink(face.suit),
                true,
            ));
            if numbered {
                shapes.push(label(0.76, 0.36, move_numbers[tile].to_string(), Color::ANSWER, false));
            }
        }
    }
    let depth = layers * THICKNESS + 2.0 * OUTLINE.width;
    Drawing { width: columns / 2.0 + depth, height: rows / 2.0 * TILE_HEIGHT + depth, shapes }
}

fn slab(x: f32, y: f32, fill: Color) -> Shape {
    Shape::Rect {
        x,
        y,
        width: 1.0,
        height: TILE_HEIGHT,
        radius: 0.1,
        fill: Some(fill),
        stroke: Some(OUTLINE),
    }
}

fn ink(suit: Suit) -> Color {
    match suit {
        Suit::Dots => Color(0x1f4e9c),
        Suit::Bamboo => Color(0x1b6e3c),
        Suit::Characters => Color(0xb3261e),
        Suit::Wind => Color::INK,
        Suit::Dragon => Color(0x6a2c91),
        Suit::Flower => Color(0xb0307a),
        Suit::Season => Color(0x9a5200),
    }
}
