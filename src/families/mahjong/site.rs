//! The layout on which a deal lies, and where a profile takes its layouts from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::canonical::CanonicalForm;
use super::compiled_layout::CompiledLayout;
use super::formats::NamedLayout;
use super::layout::{Layout, Position};
use super::shapes::Shapes;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::puzzle::Rejection;

pub(super) const NO_LAYOUT: Rejection = Rejection {
    name: "no_layout",
    meaning: "no layout was found that has the number of tiles and fits the limits",
};

/// A layout, with all that is worked out once for the deals on it.
#[derive(Debug, Default)]
pub(super) struct Site {
    pub name: String,
    pub compiled: CompiledLayout,
    pub canonical_form: CanonicalForm,
}

impl Site {
    pub(super) fn new(NamedLayout { name, layout }: NamedLayout) -> Arc<Self> {
        Arc::new(Self {
            name,
            canonical_form: CanonicalForm::new(&layout),
            compiled: CompiledLayout::new(layout),
        })
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.compiled.layout
    }
}

#[derive(Debug)]
pub(super) enum Sites {
    /// All deals share one layout, which the pack's header holds.
    Fixed(Arc<Site>),
    /// Each deal has its own, which its record holds.
    Generated(Shapes),
}

impl Sites {
    /// The site for the next deal.
    pub(super) fn draw(&self, rng: &mut Rng) -> Result<Arc<Site>, Rejection> {
        match self {
            Self::Fixed(site) => Ok(Arc::clone(site)),
            Self::Generated(shapes) => {
                let (form, tiles) = shapes.invent(rng).ok_or(NO_LAYOUT)?;
                let named = Layout::new(tiles).and_then(|layout| NamedLayout::new(form.name(), layout));
                named.map(Site::new).map_err(|_| NO_LAYOUT)
            }
        }
    }

    /// How many tiles each layout has.
    pub(super) fn tiles(&self) -> usize {
        match self {
            Self::Fixed(site) => site.layout().len(),
            Self::Generated(shapes) => shapes.tiles,
        }
    }

    pub(super) fn are_generated(&self) -> bool {
        matches!(self, Self::Generated(_))
    }
}

/// A layout as a pack holds it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredLayout {
    pub name: String,
    /// `x`, `y` and `z` of each tile.
    pub tiles: Vec<[u8; 3]>,
}

impl StoredLayout {
    pub(super) fn new(name: &str, layout: &Layout) -> Self {
        Self {
            name: name.to_owned(),
            tiles: layout.positions().iter().map(|at| [at.x, at.y, at.z]).collect(),
        }
    }

    pub(super) fn open(&self) -> Result<NamedLayout> {
        let positions = self.tiles.iter().map(|&[x, y, z]| Position { x, y, z });
        NamedLayout::new(&self.name, Layout::new(positions.collect())?)
    }
}
