//! Stacks up the parts of a layout, each on its own piece of ground.

use super::area::Area;
use crate::base::rng::Rng;
use crate::families::mahjong::layout::Position;

/// The ways in which a layer may step back from the one below, in cells across and down. One is drawn for each layer.
pub(super) type Slopes = &'static [[usize; 2]];

/// Straight up.
pub(super) const WALL: Slopes = &[[0, 0]];
/// Mostly straight up, and sometimes with a pointed roof.
pub(super) const TOWER: Slopes = &[[0, 0], [0, 0], [0, 0], [1, 1], [1, 0], [0, 1]];
/// Steps back on all sides, or on two.
pub(super) const HILL: Slopes = &[[1, 1], [1, 1], [2, 2], [1, 0], [2, 0], [0, 1], [2, 1], [0, 0]];
/// Keeps its rows, and rises towards the middle of each.
pub(super) const ARCH: Slopes = &[[0, 0], [1, 0], [1, 0], [2, 0], [3, 0]];

/// A layout in the making. Every tile rests on four cells of its own part, so none overhangs.
pub(super) struct Plan<'a> {
    /// The cells from the middle of the board to its side, and from its top to its bottom.
    pub side: i32,
    pub bottom: i32,
    pub most_layers: i32,
    pub rng: &'a mut Rng,
    pub ground: Area,
    pub tiles: &'a mut Vec<Position>,
}

impl Plan<'_> {
    /// A random number from `low` to `high`. If `high` is lower, it is `low`.
    pub(super) fn pick(&mut self, low: i32, high: i32) -> i32 {
        low + self.rng.below((high - low).max(0) as u32 + 1) as i32
    }

    /// A random number of layers, of at least `fewest`.
    pub(super) fn layers_from(&mut self, fewest: i32) -> i32 {
        self.pick(fewest, self.most_layers)
    }

    /// A block in the middle of the board, so many tiles wide and high.
    pub(super) fn centre(&self, width: i32, height: i32) -> Area {
        Area::block(0..width, self.bottom / 2 - height..self.bottom / 2 + height)
    }

    /// Four blocks in the corners.
    pub(super) fn corners(&self, width: i32, height: i32) -> Area {
        Area::block(self.side - 2 * width..self.side, 0..2 * height).above_and_below(self.bottom)
    }

    /// Builds on as much of `area` as is still bare.
    pub(super) fn build(&mut self, area: Area, layers: i32, slopes: Slopes) {
        let board = Area::block(0..self.side, 0..self.bottom);
        let mut top = area.top();
        let mut room = area.without(self.ground).without(area.without(board));
        for z in 0..layers.min(self.most_layers) as u8 {
            let covered =
                room.tile(top, |x, y| self.tiles.push(Position { x: (self.side + x) as u8, y: y as u8, z }));
            if z == 0 {
                self.ground = self.ground.with(covered);
            }
            let slope = slopes[self.rng.index(slopes.len())];
            room = covered.inset(slope);
            top += slope[1];
        }
    }

    /// Builds on `area` now and then, but only if all of it is bare.
    pub(super) fn adorn(&mut self, area: Area, slopes: Slopes) {
        if !area.meets(self.ground) && self.rng.percent(50) {
            let layers = self.pick(1, self.most_layers - 1);
            self.build(area, layers, slopes);
        }
    }
}
