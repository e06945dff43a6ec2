//! What is free, and which layouts can be cleared.

use std::collections::BTreeSet;

use super::{built_in, layout_of, random_layout};
use crate::base::rng::Rng;
use crate::families::mahjong::board::{Board, TrackedBoard};
use crate::families::mahjong::clearing::clear;
use crate::families::mahjong::formats::LayoutFile;
use crate::families::mahjong::layout::{Layout, Position};

/// Whether a tile at x 4, y 4 on layer 1 is free among `others`.
fn is_free_among(others: &[[u8; 3]]) -> bool {
    Board::new(&layout_of(&[&[[4, 4, 1]], others].concat())).is_tile_free(0)
}

#[test]
fn a_tile_without_neighbours_is_free_even_if_it_floats() {
    assert!(is_free_among(&[]));
}

#[test]
fn one_open_side_is_enough() {
    assert!(is_free_among(&[[2, 4, 1]]));
    assert!(is_free_among(&[[6, 4, 1]]));
    assert!(!is_free_among(&[[2, 4, 1], [6, 4, 1]]));
}

#[test]
fn only_a_tile_that_touches_a_side_closes_it() {
    for x in 0..=4 {
        for y in (0..=8).filter(|&y| x <= 2 || !(3..=5).contains(&y)) {
            let touches = x == 2 && (3..=5).contains(&y);
            assert_eq!(is_free_among(&[[x, y, 1], [6, 4, 1]]), !touches, "left, at {x} {y}");
            assert_eq!(is_free_among(&[[8 - x, y, 1], [2, 4, 1]]), !touches, "right, at {x} {y}");
        }
    }
}

#[test]
fn tiles_below_or_beside_on_other_layers_do_not_block() {
    assert!(is_free_among(&[[4, 4, 0], [2, 4, 0], [6, 4, 0], [2, 4, 2], [6, 4, 2]]));
}

#[test]
fn any_overlap_from_any_higher_layer_covers() {
    for z in [2, 3, 63] {
        for (x, y) in (0..=8).flat_map(|x| (0..=8).map(move |y| (x, y))) {
            let overlaps = (3..=5).contains(&x) && (3..=5).contains(&y);
            assert_eq!(is_free_among(&[[x, y, z]]), !overlaps, "{x} {y} {z}");
        }
    }
}

#[test]
fn two_half_neighbours_close_one_side_until_both_are_gone() {
    assert!(is_free_among(&[[2, 3, 1], [2, 5, 1]]));
    let layout = layout_of(&[[4, 4, 0], [2, 3, 0], [2, 5, 0], [6, 4, 0]]);
    let mut board = Board::new(&layout);
    for neighbour in [1, 2] {
        assert!(!board.is_tile_free(0));
        board.remove(neighbour);
    }
    assert!(board.is_tile_free(0));
}

#[test]
fn several_tiles_above_cover_until_all_are_gone() {
    let layout = layout_of(&[[1, 1, 0], [0, 0, 1], [2, 0, 1], [0, 2, 1], [2, 2, 1], [1, 1, 2]]);
    let mut board = Board::new(&layout);
    assert_eq!(board.free_tiles().collect::<Vec<_>>(), [5]);
    for upper in 1..=5 {
        assert!(!board.is_tile_free(0));
        assert!(board.remove(upper));
    }
    assert!(board.is_tile_free(0));
}

#[test]
fn a_tile_that_is_gone_or_unknown_is_not_free() {
    let layout = layout_of(&[[0, 0, 0], [255, 255, 0]]);
    let mut board = Board::new(&layout);
    assert_eq!([board.remove(0), board.remove(0), board.remove(2)], [true, false, false]);
    assert_eq!([0, 1, 2].map(|tile| board.is_tile_free(tile)), [false, true, false]);
}

#[test]
fn a_layout_refuses_overlaps_and_what_is_past_the_limits() {
    let at = |x, z| Position { x, y: 0, z };
    let many = (0..1025_u32).map(|tile| at((tile % 100 * 2) as u8, (tile / 100) as u8)).collect();
    for (positions, cause) in
        [(vec![at(0, 0), at(1, 0)], "overlap"), (vec![at(0, 64)], "64 layers"), (many, "1024 tiles")]
    {
        assert!(Layout::new(positions).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn the_turtle_is_the_traditional_one() {
    let turtle = built_in("turtle");
    let layer = |z| turtle.positions().iter().filter(|at| at.z == z).count();
    assert_eq!([0, 1, 2, 3, 4, 5].map(layer), [87, 36, 16, 4, 1, 0]);
    assert_eq!(Board::new(&turtle).free_tiles().count(), 35);
}

#[test]
fn no_tile_of_a_built_in_layout_floats() {
    for name in LayoutFile::built_in_names() {
        let layout = built_in(name);
        for at in layout.positions().iter().filter(|at| at.z > 0) {
            assert!(
                layout.positions().iter().any(|&lower| lower.z + 1 == at.z && at.covers(lower)),
                "{name} {at}"
            );
        }
    }
}

#[test]
fn the_frontier_lists_what_the_board_calls_free() {
    let mut rng = Rng::from_bytes(b"frontier");
    for _ in 0..200 {
        let layout = random_layout(30, &mut rng);
        let mut game = TrackedBoard::new(&layout);
        while !game.free().is_empty() {
            game.take(&[game.free()[rng.index(game.free().len())]]);
            let mut listed = game.free().to_vec();
            listed.sort_unstable();
            assert_eq!(listed, game.board().free_tiles().collect::<Vec<_>>());
        }
    }
}

/// Tries every order of moves. `left` has a bit for each tile on the board.
pub(super) fn can_be_won(board: &Board, groups: &[u8], left: u64, seen: &mut BTreeSet<u64>) -> bool {
    let free: Vec<usize> = board.free_tiles().map(usize::from).collect();
    let mut pairs = free.iter().flat_map(|&a| free.iter().map(move |&b| (a, b)));
    left == 0
        || seen.insert(left)
            && pairs.any(|(a, b)| {
                a < b && groups[a] == groups[b] && {
                    let mut next = board.clone();
                    next.remove(a);
                    next.remove(b);
                    can_be_won(&next, groups, left & !(1 << a | 1 << b), seen)
                }
            })
}

#[test]
fn a_layout_is_cleared_exactly_if_some_order_clears_it() {
    let mut rng = Rng::from_bytes(b"clearing");
    let (mut moves, mut cleared) = (Vec::new(), 0);
    for _ in 0..1500 {
        let tiles = 2 * rng.between(1, 8) as usize;
        let layout = random_layout(tiles, &mut rng);
        let mut board = Board::new(&layout);
        let possible = can_be_won(&board, &vec![0; tiles], (1 << tiles) - 1, &mut BTreeSet::new());
        match clear(&layout, &mut rng, &mut moves) {
            Err(cause) => {
                assert!(!possible && cause.to_string().starts_with("no deal can"), "{cause} {layout:?}")
            }
            Ok(()) => {
                assert_eq!(moves.len(), tiles / 2);
                for pair in moves.iter().map(|pair| pair.map(usize::from)) {
                    assert!(pair.iter().all(|&tile| board.is_tile_free(tile)));
                    assert!(pair.iter().all(|&tile| board.remove(tile)));
                }
                cleared += 1;
            }
        }
    }
    assert!((300..1450).contains(&cleared), "{cleared}");
}

#[test]
fn a_stack_needs_a_partner_for_each_of_its_tiles() {
    let stack_and_loose = |loose: u8| {
        let tiles: Vec<_> = (0..40).map(|z| [0, 0, z]).chain((1..=loose).map(|x| [4 * x, 0, 0])).collect();
        clear(&layout_of(&tiles), &mut Rng::from_bytes(b"stack"), &mut Vec::new())
    };
    assert_eq!(stack_and_loose(40), Ok(()));
    assert!(
        stack_and_loose(38)
            .unwrap_err()
            .to_string()
            .contains("the first 39 moves need 78 tiles, and only 77")
    );
}
