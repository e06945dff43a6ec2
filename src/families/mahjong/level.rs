//! What ships of a level, and its compact record.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::faces::{Face, GROUPS};
use super::grouped_deal::MAX_GROUP;
use super::json;
use super::layout::TileId;
use super::site::{Site, Sites, StoredLayout};
use crate::puzzle::Flaw;

#[derive(Debug, Clone, Default)]
pub(crate) struct Level {
    pub(super) site: Arc<Site>,
    pub(super) deal: Deal,
}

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
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<StoredLayout>,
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
}

impl Level {
    pub(super) fn record(&self, sites: &Sites) -> Record {
        Record {
            layout: sites.are_generated().then(|| StoredLayout::new(&self.site.name, self.site.layout())),
            faces: self.deal.faces.iter().map(|face| char::from(face.symbol())).collect(),
            solution: self.deal.solution.as_flattened().to_vec(),
        }
    }

    /// Accepts only a deal with a face for each tile of its layout, whose solution names none but those.
    pub(super) fn from_record(line: &[u8], sites: &Sites) -> Result<Self, Flaw> {
        let Record { layout, faces, solution } = serde_json::from_slice(line)
            .map_err(|error| Flaw::Broken(json::cause::<Record>(line, &error)))?;
        let site = match (sites, layout) {
            (Sites::Fixed(site), None) => Arc::clone(site),
            (Sites::Generated(_), Some(own)) => {
                Site::new(own.open().map_err(|error| Flaw::broken(error.context("`layout`")))?)
            }
            (Sites::Fixed(_), Some(_)) => {
                return Err(Flaw::broken("it has a `layout`, and so has its profile"));
            }
            (Sites::Generated(_), None) => return Err(Flaw::broken("the key `layout` is missing")),
        };
        let tiles = site.layout().len();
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
        let deal = Deal { faces, solution: solution.as_chunks().0.to_vec() };
        if deal.group_sizes().iter().any(|&size| size > MAX_GROUP) {
            return Err(Flaw::Broken(format!("more than {MAX_GROUP} tiles in `faces` match each other")));
        }
        Ok(Self { site, deal })
    }
}
