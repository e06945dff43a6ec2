use std::collections::BTreeSet;

use super::empty_level;
use crate::families::sudoku_shared::figures::outlines;
use crate::families::sudoku_shared::sheet::cells_to_fill;
use crate::families::sudoku_shared::{Place, task};
use crate::puzzle::drawing::{DrawOptions, Support};

#[test]
fn an_outline_follows_corners_and_holes() {
    let cells = |indices: &[usize]| -> BTreeSet<Place> {
        indices.iter().map(|&index| Place::from_index(index, 3)).collect()
    };
    let origin = outlines(&cells(&[0]), 0.0)[0][3].0;
    let tenths = |length: f32| ((length - origin) * 10.0).round() as i32;
    let paths = |indices: &[usize]| -> Vec<Vec<(i32, i32)>> {
        let paths = outlines(&cells(indices), 0.1).into_iter();
        paths.map(|path| path.into_iter().map(|(x, y)| (tenths(x), tenths(y))).collect()).collect()
    };
    assert_eq!(paths(&[0, 1, 3]), [[(19, 1), (19, 9), (9, 9), (9, 19), (1, 19), (1, 1)]]);
    let ring = paths(&[0, 1, 2, 3, 5, 6, 7, 8]);
    assert_eq!(ring, [[(29, 1), (29, 29), (1, 29), (1, 1)], [(21, 21), (21, 9), (9, 9), (9, 21)]]);
}

#[test]
fn easy_support_fills_one_empty_cell_in_eight_but_never_the_only_one() {
    for (empty, filled) in [(1, 0), (2, 1), (8, 1), (9, 2), (16, 2)] {
        let mut level = empty_level();
        level.givens[empty..].copy_from_slice(&level.solution[empty..]);
        assert_eq!(cells_to_fill(&level, Support::Easy), filled, "{empty} empty cells");
        assert_eq!(cells_to_fill(&level, Support::Normal), 0);
        let options = DrawOptions { support: Support::Easy, ..DrawOptions::default() };
        assert_eq!(task(&level, options).unsupported.is_some(), filled == 0);
    }
}
