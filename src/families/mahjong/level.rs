//! What ships of a level, and its compact record.

use serde::Deserialize;

use super::faces::{Face, GROUPS};
use super::json;
use super::layout::TileId;
use super::table::MAX_GROUP;
use crate::puzzle::Flaw;

/// A deal with a line that wins it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Deal {
    /// One for each tile of the layout.
    pub(super) faces: Vec<Face>,
    /// The pairs in playing order.
    pub(super) solution: Vec<[TileId; 2]>,
}

#[derive(Deserialize)]
struct Record {
    faces: String,
    solution: Vec<TileId>,
}

impl Deal {
    /// The number of tiles in each group.
    pub(super) fn group_sizes(&self) -> [usize; GROUPS] {
        let mut sizes = [0; GROUPS];
        self.faces.iter().for_each(|face| sizes[face.group()] += 1);
        sizes
    }

    pub(super) fn write_record(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(br#""faces":""#);
        out.extend(self.faces.iter().map(|face| face.symbol()));
        out.extend_from_slice(br#"","solution":["#);
        for (index, &tile) in self.solution.as_flattened().iter().enumerate() {
            if index > 0 {
                out.push(b',');
            }
            out.extend_from_slice(itoa::Buffer::new().format(tile).as_bytes());
        }
        out.push(b']');
    }

    /// Accepts only a deal with a face for each of `tiles` tiles, whose solution names none but those.
    pub(super) fn read_record(&mut self, line: &[u8], tiles: usize) -> Result<(), Flaw> {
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
        self.faces.clear();
        for symbol in faces.chars() {
            let face = u8::try_from(symbol).ok().and_then(Face::from_symbol);
            self.faces
                .push(face.ok_or_else(|| Flaw::Broken(format!("{symbol:?} in `faces` stands for no face")))?);
        }
        if self.group_sizes().iter().any(|&size| size > MAX_GROUP) {
            return Err(Flaw::Broken(format!("more than {MAX_GROUP} tiles in `faces` match each other")));
        }
        self.solution.clear();
        self.solution.extend_from_slice(solution.as_chunks().0);
        Ok(())
    }
}
