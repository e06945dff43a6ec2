//! Expert boards, compact nets, and the ladder of logic profiles.

use std::collections::BTreeSet;

use super::{candidates, family, flaw, lenient, level, levels};
use crate::families::crossword::board::Board;
use crate::families::crossword::family::Scratch;
use crate::families::crossword::level::{BLOCK, Frame};
use crate::families::crossword::outline::is_compact;
use crate::pack::profile::Profile;
use crate::puzzle::Make;

const LADDER: [&str; 4] = ["logic_easy", "logic_medium", "logic_hard", "logic_expert"];

#[test]
fn every_expert_board_is_nearly_empty_and_has_no_opening() {
    let expert = family("logic_expert", &[]);
    for level in levels(&expert, 40) {
        let equations = Board::of(&level).unwrap().equations;
        let with_blanks = |count| equations.iter().filter(|one| one.blanks.count_ones() == count).count();
        let blanks = level.blanks().count();
        assert!(blanks >= 20 && 100 * blanks >= 72 * level.numbers().len(), "{blanks} blanks");
        assert!(4 * with_blanks(3) > equations.len());
        assert_eq!(with_blanks(2) + with_blanks(3), equations.len());
        assert!(equations.iter().all(|equation| equation.operators().len() == 1));
        assert!(level.distractors.is_empty() && !level.has_blank_signs());
    }
}

#[test]
fn each_key_on_dense_and_compact_boards_is_checked() {
    let all_blanks = || level("?+?=?", &[4, 4, 8]);
    let plain = || level("?+#=#", &[3, 4, 7]);
    let corner = level("?+#=# -.... #.... =.... #....", &[3, 4, 7, 2, 1]);
    assert_eq!(flaw(&lenient(&["max_blanks_per_equation=3"]), &all_blanks()), None);
    let cases: [(&[_], _, _); 6] = [
        (&[], all_blanks(), "one or two blanks"),
        (&["max_blanks_per_equation=3"], level("?+?=?", &[3, 4, 7]), "ambiguous"),
        (&["max_blanks_per_equation=3"], plain(), "too few equations have three blanks"),
        (&["min_blank_percent=34"], plain(), "min_blank_percent"),
        (&["min_fill_percent=1"], corner, "min_fill_percent"),
        (
            &["max_operands_per_equation=3", "max_long_percent=99"],
            level("?x#+#=#", &[2, 3, 4, 10]),
            "too many equations have more than two operands",
        ),
    ];
    for (settings, level, cause) in cases {
        let flaw = flaw(&lenient(settings), &level);
        assert!(flaw.as_ref().is_some_and(|flaw| flaw.contains(cause)), "{cause}: {flaw:?}");
    }
}

#[test]
fn the_emptiest_quarter_decides_whether_a_net_is_compact() {
    let keeps = |setting: &str, picture: &str| {
        let places = (0..).zip(picture.split(' ')).flat_map(|(row, line)| {
            (0..).zip(line.chars()).filter(|&(_, sign)| sign == '#').map(move |(column, _)| (row, column))
        });
        is_compact(&family("klasse_2", &[setting]).params, places)
    };
    // The lower right quarter has 1 of its 6 places.
    assert!(keeps("min_fill_percent=16", "###. #.## ###. #... #..."));
    assert!(!keeps("min_fill_percent=17", "###. #.## ###. #... #..."));
    assert!(keeps("min_fill_percent=100", "..... .###. .###. .###. .###."));
    assert!(!keeps("min_fill_percent=1", "#### #### ####"), "it is wider than it is high");
}

#[test]
fn long_equations_stay_between_their_two_shares() {
    let mixed =
        family("klasse_4", &["max_operands_per_equation=3", "min_long_percent=5", "max_long_percent=20"]);
    let mut counts = BTreeSet::new();
    for level in candidates(&mixed, 60) {
        let equations = Board::of(&level).unwrap().equations;
        let long = equations.iter().filter(|equation| equation.operators().len() > 1).count();
        assert!((5 * equations.len()..=20 * equations.len()).contains(&(100 * long)), "{long}");
        counts.insert(long);
    }
    assert!(counts.len() > 1, "{counts:?}");
}

#[test]
fn three_blanks_add_no_logic_to_a_profile_without_any() {
    let dense = family("klasse_1", &["max_blanks_per_equation=3"]);
    let mut scratch = Scratch::default();
    let steps = candidates(&dense, 30).map(|level| dense.check(&level, &mut scratch).unwrap().logic_steps);
    let steps = Vec::from_iter(steps);
    assert!(steps.len() > 20 && steps.iter().all(|&steps| steps == 0), "{steps:?}");
}

#[test]
fn each_step_of_the_ladder_keeps_its_band_and_scores_above_the_one_before() {
    let mut scratch = Scratch::default();
    let mut highest_below = 0;
    for name in LADDER {
        let step = family(name, &[]);
        let band = 100 * step.params.min_logic_effort..=100 * step.params.max_logic_effort.unwrap();
        let mut scores = BTreeSet::new();
        for level in levels(&step, 40) {
            let rating = step.check(&level, &mut scratch).unwrap();
            assert!(band.contains(&rating.logic.hundredths()), "{name}: {}", rating.logic);
            scores.insert(rating.score().hundredths());
            let Frame { height, width, .. } = level.frame();
            assert!(width <= height && width <= 11, "{name}: {height} rows and {width} columns");
        }
        assert!(scores.first() > Some(&highest_below), "{name}: {scores:?}");
        highest_below = *scores.last().unwrap();
    }
}

#[test]
fn each_step_of_the_ladder_can_be_mirrored() {
    for name in LADDER {
        let mirrored = Vec::from_iter(candidates(&family(name, &["symmetry=mirror"]), 10));
        assert!(mirrored.len() >= 8, "{name}: {} of 10", mirrored.len());
        for level in mirrored {
            let Frame { top, left, height, width } = level.frame();
            for row in top..top + height {
                let used = (left..left + width).map(|column| level.cell(row, column) != BLOCK);
                assert!(used.clone().eq(used.rev()), "{name}");
            }
        }
    }
}

#[test]
fn keys_that_contradict_each_other_are_named() {
    let cases = [
        ("max_blanks_per_equation=4", "must be from 2 to 3"),
        ("max_blanks_per_equation=2", "`min_three_blank_percent`: it needs max_blanks_per_equation = 3"),
        ("min_long_percent=7", "must be from 0 to 6 (max_long_percent)"),
        ("min_logic_effort=101", "must be from 0 to 100 (max_logic_effort)"),
    ];
    for (setting, expected) in cases {
        let error = Profile::load_with("logic_expert", [setting]).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
