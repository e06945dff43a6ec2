//! How much closer a font sets some pairs of letters, such as `T` and `e`.

use std::collections::BTreeSet;

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag, kern};

/// Far more than a font has, and few enough that a damaged one stays quick.
const MAX_TABLES: usize = 256;

pub(super) enum Kerning<'a> {
    /// Lookups add up, and within each the first table that knows the pair counts.
    Lookups(Vec<Vec<PairAdjustment<'a>>>),
    /// The table of fonts from before OpenType.
    Old(Vec<kern::Subtable<'a>>),
}

impl<'a> Kerning<'a> {
    pub(super) fn of(face: &Face<'a>) -> Self {
        let Some(layout) = face.tables().gpos else {
            let tables = face.tables().kern.into_iter().flat_map(|kern| kern.subtables).take(MAX_TABLES);
            return Self::Old(tables.filter(|table| table.horizontal && !table.has_cross_stream).collect());
        };
        let features = layout.features.into_iter().filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
        let indices =
            BTreeSet::from_iter(features.take(MAX_TABLES).flat_map(|feature| feature.lookup_indices));
        let lookups = indices.into_iter().take(MAX_TABLES).filter_map(|index| layout.lookups.get(index));
        let pairs = |table| if let PositioningSubtable::Pair(pairs) = table { Some(pairs) } else { None };
        Self::Lookups(Vec::from_iter(
            lookups.map(|lookup| lookup.subtables.into_iter().take(MAX_TABLES).filter_map(pairs).collect()),
        ))
    }

    /// In the font's units.
    pub(super) fn between(&self, left: GlyphId, right: GlyphId) -> i16 {
        match self {
            Self::Lookups(lookups) => lookups
                .iter()
                .filter_map(|tables| tables.iter().find_map(|table| adjustment(table, left, right)))
                .fold(0, i16::saturating_add),
            Self::Old(tables) => {
                tables.iter().find_map(|table| table.glyphs_kerning(left, right)).unwrap_or(0)
            }
        }
    }
}

fn adjustment(table: &PairAdjustment, left: GlyphId, right: GlyphId) -> Option<i16> {
    let index = table.coverage().get(left)?;
    let (first, _) = match table {
        PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
        PairAdjustment::Format2 { classes, matrix, .. } => {
            matrix.get((classes.0.get(left), classes.1.get(right)))?
        }
    };
    Some(first.x_advance)
}
