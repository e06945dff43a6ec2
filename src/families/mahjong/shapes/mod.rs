//! Invents layouts.
//!
//! A [`Form`] builds a layout of a few regular parts, with measures that it draws at random. That takes about a
//! microsecond, so it is simply repeated until the number of tiles is right. No tile is added or removed to make up the
//! number, which would spoil the form.

mod area;
mod forms;
mod plan;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use self::area::Area;
pub(super) use self::area::MAX_SIDE;
pub(super) use self::forms::Form;
use self::plan::Plan;
use super::layout::{Layout, Position};
use crate::base::rng::Rng;

/// The fewest tiles in each direction that leave room for a form.
pub(super) const MIN_SIDE: u32 = 5;
/// How often one form is built before the next is tried.
const TRIES: u32 = 1500;

/// What a profile asks of its layouts.
#[derive(Debug, Clone)]
pub(super) struct Shapes {
    pub forms: Vec<Form>,
    pub tiles: usize,
    pub layers: RangeInclusive<u32>,
    /// In tiles.
    pub max_width: u32,
    pub max_height: u32,
}

impl Shapes {
    /// The form and the tiles of a new layout, in reading order. It is `None` if no form came out right.
    pub(super) fn invent(&self, rng: &mut Rng) -> Option<(Form, Vec<Position>)> {
        let mut forms = self.forms.clone();
        rng.shuffle(&mut forms);
        let mut tiles = Vec::new();
        let form =
            forms.into_iter().find(|&form| (0..TRIES).any(|_| self.try_form(form, rng, &mut tiles)))?;
        let left = tiles.iter().map(|at| at.x).min()?;
        let top = tiles.iter().map(|at| at.y).min()?;
        for at in &mut tiles {
            at.x -= left;
            at.y -= top;
        }
        tiles.sort_unstable_by_key(|at| at.reading_order());
        Some((form, tiles))
    }

    fn try_form(&self, form: Form, rng: &mut Rng, tiles: &mut Vec<Position>) -> bool {
        // A form shows best if it has room, so only a layout of few tiles is much smaller than it may be.
        let mut side_up_to = |most: u32| {
            let least = (3 * most / 4).min(self.tiles.isqrt() as u32 - 2);
            rng.between(least.max(MIN_SIDE), most) as i32
        };
        let side = side_up_to(self.max_width);
        let bottom = 2 * side_up_to(self.max_height);
        tiles.clear();
        form.build(&mut Plan {
            side,
            bottom,
            most_layers: *self.layers.end() as i32,
            rng,
            ground: Area::EMPTY,
            tiles,
        });
        tiles.len() == self.tiles && tiles.iter().any(|at| u32::from(at.z) + 1 >= *self.layers.start())
    }

    /// What a stored layout lacks of all that was asked for. This shares no code with [`invent`](Self::invent).
    pub(super) fn fault_of(&self, layout: &Layout) -> Option<String> {
        let [width, height, layers] = layout.extent().map(|extent| extent as u32);
        let corners = |at: &Position| {
            [[0, 0], [0, 1], [1, 0], [1, 1]]
                .map(|[x, y]| [u32::from(at.x) + x, u32::from(at.y) + y, at.z.into()])
        };
        let cells: BTreeSet<[u32; 3]> = layout.positions().iter().flat_map(corners).collect();
        if width > 2 * self.max_width || height > 2 * self.max_height {
            Some(format!("the layout is larger than {} by {} tiles", self.max_width, self.max_height))
        } else if layout.len() != self.tiles {
            Some(format!("the layout has {} tiles, but its profile asks for {}", layout.len(), self.tiles))
        } else if !self.layers.contains(&layers) {
            let (fewest, most) = self.layers.clone().into_inner();
            Some(format!("the layout has {layers} layers, but its profile asks for {fewest} to {most}"))
        } else if cells.iter().any(|&[x, y, z]| !cells.contains(&[width - 1 - x, y, z])) {
            Some("the layout is not the same on both sides".to_owned())
        } else if cells.iter().any(|&[x, y, z]| z > 0 && !cells.contains(&[x, y, z - 1])) {
            Some("a tile of the layout overhangs".to_owned())
        } else {
            None
        }
    }
}
