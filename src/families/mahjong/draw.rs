//! A deal as a picture.

use super::board::Board;
use super::faces::Suit;
use super::layout::Layout;
use super::level::Deal;
use crate::puzzle::drawing::{Color, Drawing, Shape, Stroke};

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
            layer
                .iter()
                .map(|&tile| corner(tile))
                .map(|(x, y)| tile_shape(x + THICKNESS, y + THICKNESS, EDGE)),
        );
        for &tile in layer {
            let (x, y) = corner(tile);
            let face = deal.faces[tile];
            let label = |down: f32, size, text, color, bold| Shape::Text {
                x: x + 0.5,
                y: y + down * TILE_HEIGHT,
                size,
                max_width: 0.85,
                text,
                color,
                bold,
            };
            shapes.push(tile_shape(x, y, if board.is_tile_free(tile) { FREE_FACE } else { BLOCKED_FACE }));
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

fn tile_shape(x: f32, y: f32, fill: Color) -> Shape {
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
