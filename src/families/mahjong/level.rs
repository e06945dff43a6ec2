//! What ships of a level, and its compact record.

use serde::{Deserialize, Serialize};

use super::faces::{Face, GROUPS};
use super::grouped_deal::MAX_GROUP;
use super::json;
use super::layout::TileId;
use crate::puzzle::Flaw;

/// A deal with a line that wins it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Deal {
    /// One for each tile of the layout.
    pub(super) faces: Vec<Face>,
    /// The pairs in playing order.
    pub(super) solution: Vec<[TileId; 2]>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    faces: String,
    solution: Vec<TileId>,
}

impl Deal {
    /// The number of tiles in each group.
    pub(super) fn group_sizes(&self) -> [usize; GROUPS] {
        let mut sizes = [0; GROUPS];
        for face in &self.faces {
            sizes[face.group()] += 1;
        }
        sizes
    }

    pub(super) fn record(&self) -> Record {
        Record {
            faces: self.faces.iter().map(|face| char::from(face.symbol())).collect(),
            solution: self.solution.as_flattened().to_vec(),
        }
    }

    /// Accepts only a deal with a face for each of `tiles` tiles, whose solution names none but those.
    pub(super) fn from_record(line: &[u8], tiles: usize) -> Result<Self, Flaw> {
        let Record { faces, solution } = serde_json::from_slice(line)
            .map_err(|error| Flaw::Broken(json::cause::<Record>(line, &error)))?;
        for (key, len) in [("faces", faces.chars().count()), ("solution", solution.len())] {
            if len != tiles {
                return Err(Flaw::Broken(format!(
                    "`{key}` has {len} entries, and the layout has {tiles} tiles"
                )));
            }
        }
        if let Some(tile) = solution.iter().find(|&&tile| usize::from(tile) >= tiles) {
            return Err(Flaw::Broken(format!(
                "`solution` names tile {tile}, and the layout has {tiles} tiles"
            )));
        }
        let face = |symbol: char| {
            let face = u8::try_from(symbol).ok().and_then(Face::from_symbol);
            face.ok_or_else(|| Flaw::Broken(format!("{symbol:?} in `faces` stands for no face")))
        };
        let faces = faces.chars().map(face).collect::<Result<_, _>>()?;
        let deal = Self { faces, solution: solution.as_chunks().0.to_vec() };
        if deal.group_sizes().iter().any(|&size| size > MAX_GROUP) {
            return Err(Flaw::Broken(format!("more than {MAX_GROUP} tiles in `faces` match each other")));
        }
        Ok(deal)
    }
}
