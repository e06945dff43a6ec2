//! A *mask* is a picture that a level's net fills, such as a heart.
//!
//! This module has the picture and the rule for filling it. [`picture`] reads one from text, and
//! `fitting.rs` of the family tries it out when a profile is loaded.

mod cells;
mod picture;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(super) use self::cells::{Cell, Cells};
pub(super) use self::picture::Picture;
use crate::base::typed;

/// The share of a mask's cells that a net must use or touch, at a side or at a corner.
pub(super) const MIN_REACH_PERCENT: u32 = 85;
/// No cell of a mask may be more steps than this from the net. So a net may cut off a pointed corner, but
/// it may not leave out a limb.
const MAX_DISTANCE: u32 = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Mask {
    pub cells: Cells,
    /// The rows and columns of the grid.
    pub size: (u32, u32),
    /// The generator puts numbers in every second row and column, starting from these.
    pub offset: Cell,
}

impl Mask {
    /// The share of its cells that the `used` ones reach.
    pub(super) fn reach_percent(&self, used: Cells) -> u32 {
        100 * (self.cells & used.grown()).count() / self.cells.count()
    }

    /// A cell of the mask that shows that the `used` cells do not fill it, or `None` if they do.
    pub(super) fn gap(&self, used: Cells) -> Option<Cell> {
        let beyond = |steps: u32| {
            let near = (0..steps).fold(used, |near, _| near.grown());
            (self.cells & !near).iter().next()
        };
        if self.reach_percent(used) >= MIN_REACH_PERCENT {
            beyond(MAX_DISTANCE)
        } else {
            (1..=MAX_DISTANCE).rev().find_map(beyond)
        }
    }

    /// The last cell that is still beside the `used` ones on the way to a `gap`.
    pub(super) fn last_reached(&self, used: Cells, gap: Cell) -> Cell {
        let reached = used.grown();
        self.cells.walk_from(gap).into_iter().find(|&cell| reached.contains(cell)).unwrap_or(gap)
    }

    fn rows(&self) -> Vec<String> {
        let sign = |cell| if self.cells.contains(cell) { '#' } else { '.' };
        (0..self.size.0).map(|row| (0..self.size.1).map(|column| sign((row, column))).collect()).collect()
    }
}

/// The value of the key `mask`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub(super) enum MaskParam {
    /// A built-in name or a file. Loading the profile replaces it by the picture.
    Reference(String),
    /// A profile may list the rows, and a pack always holds them.
    Drawn(Box<Mask>),
}

/// A mask as a pack's header holds it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMask {
    rows: Vec<String>,
    #[serde(default)]
    offset: [u8; 2],
}

impl From<MaskParam> for Value {
    fn from(param: MaskParam) -> Self {
        match param {
            MaskParam::Reference(reference) => reference.into(),
            MaskParam::Drawn(mask) => json!({ "rows": mask.rows(), "offset": mask.offset }),
        }
    }
}

impl TryFrom<Value> for MaskParam {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let table = match value {
            Value::String(reference) => return Ok(Self::Reference(reference)),
            Value::Array(_) => json!({ "rows": value }),
            Value::Object(_) => value,
            _ => return Err("expected the name of a built-in mask, a file, or a list of rows".to_owned()),
        };
        let StoredMask { rows, offset } = typed::read(&table).map_err(|fault| fault.to_string())?;
        let mask = Picture::parse(&rows.join("\n"), None).map_err(|fault| fault.to_string())?.mask;
        Ok(Self::Drawn(Box::new(Mask { offset: (offset[0].into(), offset[1].into()), ..mask })))
    }
}
