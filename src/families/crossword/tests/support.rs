//! The easy, the normal and the hard sheet of a level.

use std::collections::BTreeSet;

use super::{family, lenient, level, levels, with_extras};
use crate::base::language::Language::English;
use crate::families::crossword::board::{Board, Spot};
use crate::families::crossword::family::Crossword;
use crate::families::crossword::import::without_pool::without_pool;
use crate::families::crossword::level::Level;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::rules::Checker;
use crate::families::crossword::worksheet::{Pool, Worksheet};
use crate::puzzle::drawing::{DrawOptions, Support};

fn sheet<'a>(family: &Crossword, level: &'a Level, support: Support) -> Worksheet<'a> {
    Worksheet::of(level, &family.params.allowed_operators, DrawOptions { support, ..DrawOptions::default() })
}

#[test]
fn an_easy_sheet_needs_no_logic_and_keeps_most_blanks() {
    let family = family("klasse_3", &["logic_percent=100", "distractors=2", "house_style=false"]);
    let signs = &family.params.allowed_operators;
    for level in levels(&family, 20) {
        let [easy, normal] = [Support::Easy, Support::Normal].map(|support| sheet(&family, &level, support));
        assert_eq!(Checker::default().read_and_prove(&easy.level, signs).unwrap().logic_steps, 0);
        assert_eq!(easy.level.blanks().count(), level.blanks().count() * 2 / 3);
        assert!(easy.task(signs, English).logic_note.is_none());
        assert!(normal.task(signs, English).logic_note.is_some());
    }
}

#[test]
fn an_easy_sheet_fills_the_hardest_blank() {
    // The blanks are found by 3 + 4, 7 + 2 and 9 x 86.
    let level = level("#+#=?.... ....+.... ....#.... ....=.... ....?x#=?", &[3, 4, 7, 2, 9, 86, 774]);
    let easy = sheet(&lenient(&[]), &level, Support::Easy);
    assert_eq!(easy.tiles(), [7, 9]);
}

#[test]
fn a_hard_sheet_keeps_the_tiles_where_another_number_would_fit() {
    let cases = [
        (level("?+?=# -.... #.... =.... #....", &[3, 4, 7, 2, 1]), vec![], false),
        (level("?-?=# ..+.. ..#.. ..=.. ..?..", &[7, 4, 3, 9, 13]), vec![4, 7], false),
        (level("?-?=#", &[7, 4, 3]), vec![4, 7], true),
        (level("?x#=#", &[7, 0, 0]), vec![7], true),
        (level("#/?=#", &[0, 7, 0]), vec![7], true),
        (with_extras("?o#=#", &[3, 4, 12], "x", &[]), vec![3], true),
    ];
    let family = lenient(&[]);
    for (level, tiles, is_normal_sheet) in cases {
        let hard = sheet(&family, &level, Support::Hard);
        let task = hard.task(&family.params.allowed_operators, English);
        assert_eq!((hard.tiles(), task.unsupported.is_some()), (tiles.clone(), is_normal_sheet), "{level:?}");
        assert_eq!(task.instruction.contains("tile"), !tiles.is_empty());
    }
}

/// Lays the tiles on the `marked` blanks in every way, calculates the rest, and counts the true boards.
fn solutions(level: &Level, marked: &[Spot], tiles: &[i32], signs: &[Operator]) -> usize {
    let Some((&spot, later)) = marked.split_first() else {
        let board = Board::of(level).unwrap();
        let Ok(solved) = without_pool(level, &board, signs) else { return 0 };
        let holds = board.equations.iter().all(|equation| {
            solved
                .arithmetic()
                .may_hold(equation.operators(), &equation.numbers(&solved)[..equation.spots().len()])
        });
        return holds.into();
    };
    let with_tile = |tile: &i32| {
        let mut next = level.clone();
        let number = level.numbers()[usize::from(spot)];
        next.set_value(spot.into(), *tile);
        next.reveal(number.row.into(), number.column.into());
        let mut left = tiles.to_vec();
        left.remove(tiles.binary_search(tile).unwrap());
        solutions(&next, later, &left, signs)
    };
    BTreeSet::from_iter(tiles).into_iter().map(with_tile).sum()
}

#[test]
fn a_hard_sheet_with_some_tiles_has_one_answer() {
    for (profile, distractors) in [("klasse_3", 0), ("klasse_4", 0), ("klasse_3", 1)] {
        let family = family(profile, &["logic_percent=100", &format!("distractors={distractors}")]);
        let mut checked = 0;
        for level in levels(&family, 20) {
            let hard = sheet(&family, &level, Support::Hard);
            // More tiles could be laid in too many ways for a test.
            if let Pool::ForMarked(marked) = &hard.pool
                && hard.tiles().len() <= 5
            {
                let marked = Vec::from_iter(marked.iter().copied());
                assert_eq!(solutions(&level, &marked, &hard.tiles(), &family.params.allowed_operators), 1);
                checked += 1;
            }
        }
        assert!(checked >= 8, "{profile}: {checked}");
    }
}
