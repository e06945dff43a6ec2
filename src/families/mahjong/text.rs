//! A deal as text for a terminal.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::board::{Board, TrackedBoard};
use super::faces::Face;
use super::layout::{Layout, Position};
use super::level::Deal;
use super::measure::MoveCounts;
use super::rules::legal_moves;
use crate::base::language::{Language, say};
use crate::puzzle::TextOptions;

pub(super) fn describe(
    name: &str,
    layout: &Layout,
    deal: &Deal,
    win_rate: f64,
    options: TextOptions,
) -> String {
    let MoveCounts { opening_moves, mean, .. } = MoveCounts::of(layout, deal);
    let mut text = format!(
        "Layout {name}, {} tiles. Random players win {:.1}% of their games.\n\
         Moves to choose from: {opening_moves} at the start, {mean:.1} on average.\n",
        layout.len(),
        100.0 * win_rate,
    );
    text += &layers(layout, deal);
    if options.solution || options.steps {
        text += &moves(layout, deal, options.steps, options.language);
    }
    text
}

/// Every layer from the bottom up, under a ruler for `x` and beside one for `y`.
fn layers(layout: &Layout, deal: &Deal) -> String {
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
fn moves(layout: &Layout, deal: &Deal, with_choice: bool, language: Language) -> String {
    let mut text = format!("\n{}\n", say!(language, "mahjong.moves.heading"));
    let mut game = TrackedBoard::new(layout);
    let mut options = Vec::new();
    for (number, pair) in (1..).zip(&deal.solution) {
        let [a, b] = pair.map(|tile| {
            let Position { x, y, z } = layout.positions()[usize::from(tile)];
            format!("{} ({x:>2}, {y:>2}, {z})", deal.faces[usize::from(tile)])
        });
        let _ = write!(text, "{number:>3}. {a}  {b}");
        if with_choice {
            legal_moves(&deal.faces, game.free(), &mut options);
            game.take(pair);
            let _ = write!(text, "  {}", say!(language, "mahjong.moves.choice", count = options.len()));
        }
        text.push('\n');
    }
    text
}
