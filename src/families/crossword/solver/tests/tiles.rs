//! The index of tiles against a binary search.

use crate::base::rng::Rng;
use crate::families::crossword::solver::tiles::TileIndex;

#[test]
fn the_index_finds_what_a_plain_search_finds() {
    let (mut index, mut rng) = (TileIndex::default(), Rng::from_bytes(b"tiles"));
    for count in [254, 0, 14, 100] {
        let values =
            std::collections::BTreeSet::from_iter((0..count).map(|_| rng.below(20_000).cast_signed() - 5000));
        let values = Vec::from_iter(values);
        index.fill(&values);
        for value in -5000..15_000 {
            assert_eq!(index.find(&values, value), values.binary_search(&value).ok());
        }
    }
}
