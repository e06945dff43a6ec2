//! What a player has to work out: `max_divisor` and `asks` on the solver's path, and hints along it.

use serde_json::{Value, json};

use super::{family, flaw, full, lenient, level, levels};
use crate::Profile;
use crate::base::language::Language::English;
use crate::families::crossword::board::Board;
use crate::families::crossword::family::Crossword;
use crate::families::crossword::level::Level;
use crate::families::crossword::operator::Operator;
use crate::puzzle::play::Move;
use crate::puzzle::{Family, Measure, Parsed, Play, Show};

/// `244 x _ = 976`, alone and with `_ + 19 = 23` down from its blank.
const ALONE: (&str, [i32; 3]) = ("#x?=#", [244, 4, 976]);
const CROSSED: (&str, [i32; 5]) = ("#x?=# ..+.. ..#.. ..=.. ..#..", [244, 4, 976, 19, 23]);
const YEAR_3: [&str; 3] = ["max_value=1000", "max_larger_factor=1000", "logic_percent=0"];

fn level_for(family: &Crossword, grid: &str, numbers: &[i32]) -> Level {
    let mut level = level(grid, numbers);
    level.reach = family.params.reach();
    level
}

pub(super) fn metric(family: &std::sync::Arc<Crossword>, level: &Level, key: &str) -> f64 {
    let at = Crossword::LISTING.metrics.iter().position(|metric| metric.key == key).unwrap();
    Parsed::new(family, level.clone()).measure().unwrap().values[at]
}

/// Whether a player gets through who fills single blanks wherever `can` allows. It gets the operator, the three
/// numbers and the position of the blank.
fn gets_through(level: &Level, can: impl Fn(Operator, &[i32], usize) -> bool) -> bool {
    let board = Board::of(level).unwrap();
    let mut is_open = Vec::from_iter(level.numbers().iter().map(|number| number.is_blank));
    for _ in 0..is_open.len() {
        for equation in &board.equations {
            let open = Vec::from_iter((0..3).filter(|&at| is_open[usize::from(equation.spots()[at])]));
            if let [at] = open[..]
                && can(equation.operators()[0], &equation.numbers(level), at)
            {
                is_open[usize::from(equation.spots()[at])] = false;
            }
        }
    }
    !is_open.contains(&true)
}

#[test]
fn a_hidden_division_is_refused_unless_a_crossing_spares_it() {
    let family = lenient(&YEAR_3);
    assert_eq!(flaw(&family, &level_for(&family, ALONE.0, &ALONE.1)).unwrap(), "beyond_reach");
    let crossed = level_for(&family, CROSSED.0, &CROSSED.1);
    assert_eq!(flaw(&family, &crossed), None);
    assert_eq!(metric(&family, &crossed, "large_divisors"), 0.0);
    assert_eq!(metric(&family, &crossed, "starts"), 1.0);
}

#[test]
fn a_pack_that_limits_only_printed_divisors_has_the_others_counted_and_no_hint_asks_for_them() {
    let family = lenient(&[YEAR_3.as_slice(), &["large_hidden_divisors=true"]].concat());
    let level = level_for(&family, ALONE.0, &ALONE.1);
    assert_eq!(metric(&family, &level, "large_divisors"), 1.0);
    let hint = json!(Crossword::open(&full(&family, &level)).unwrap().hint(English));
    assert_eq!((&hint["move"]["value"], &hint["terms"]["calculation"]), (&json!(4), &Value::Null));
}

#[test]
fn a_long_equation_is_held_to_every_division_on_the_way() {
    let settings = [YEAR_3.as_slice(), &["max_operands_per_equation=3"]].concat();
    let family = lenient(&settings);
    let cases = [
        ("?x#x#=#", [12, 3, 4, 144], None),
        ("?x#x#=#", [2, 3, 14, 84], Some("beyond_reach")),
        ("#x#x?=#", [3, 4, 5, 60], Some("beyond_reach")),
        ("#x#+?=#", [30, 4, 15, 135], None),
    ];
    for (grid, numbers, expected) in cases {
        assert_eq!(flaw(&family, &level_for(&family, grid, &numbers)).as_deref(), expected, "{numbers:?}");
    }
}

#[test]
fn the_years_get_through_within_their_divisors() {
    for (profile, limit) in [("klasse_3", 10), ("klasse_4", 25), ("schriftlich", 9)] {
        let can = |operator, numbers: &[i32], at| match (operator, at) {
            (Operator::Times, 0) | (Operator::Divide, 2) => numbers[1] <= limit,
            (Operator::Times, 1) => numbers[0] <= limit,
            (Operator::Divide, 1) => numbers[2] <= limit,
            _ => true,
        };
        let family = family(profile, &["logic_percent=0"]);
        assert!(levels(&family, 40).all(|level| gets_through(&level, can)), "{profile}");
    }
}

#[test]
fn asks_names_the_places_that_a_player_works_out() {
    let cases: [(_, &[_], &[usize]); 4] = [
        ("erste_zahlen", &[], &[2]),
        ("klasse_2", &[r#"asks=["result"]"#, "logic_percent=0"], &[2]),
        ("klasse_1", &[r#"asks=["left"]"#], &[0]),
        ("erste_zahlen", &[r#"asks=["result","right"]"#], &[1, 2]),
    ];
    for (profile, settings, places) in cases {
        let family = family(profile, settings);
        let found = Vec::from_iter(super::candidates(&family, 40));
        assert!(found.len() >= 30, "{settings:?}: {} candidates", found.len());
        assert!(
            found.iter().all(|level| gets_through(level, |_, _, at| places.contains(&at))),
            "{settings:?}"
        );
    }
    let family = lenient(&[r#"asks=["left"]"#, "logic_percent=0"]);
    assert_eq!(flaw(&family, &level_for(&family, "#+?=#", &[3, 4, 7])).unwrap(), "beyond_reach");
}

#[test]
fn impossible_asks_are_refused() {
    for (setting, cause) in [
        ("asks=[]", "at least one"),
        (r#"asks=["middle"]"#, "`left`, `right`, `result`"),
        (r#"asks=["result"]"#, "set logic_percent = 0"),
    ] {
        let error = Profile::load_with("klasse_2", [setting]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn hints_follow_the_shown_steps() {
    for profile in ["erste_zahlen", "klasse_3", "klasse_4", "logic_medium"] {
        let family = family(profile, &[]);
        for level in levels(&family, 8) {
            let steps = json!(Parsed::new(&family, level.clone()).steps(English).unwrap());
            let mut game = Crossword::open(&full(&family, &level)).unwrap();
            for step in steps.as_array().unwrap().iter().filter(|step| step.get("move").is_some()) {
                let hint = json!(game.hint(English));
                assert_eq!([&hint["terms"], &hint["reason"]], [&step["terms"], &step["reason"]], "{profile}");
                game.play(&serde_json::from_value(step["move"].clone()).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn the_second_tile_of_a_pair_takes_no_calculation_even_off_the_path() {
    // The path takes the pair in the top row first. The player has filled the bottom row before it.
    let family = lenient(&["house_style=false"]);
    let level = level("?-?=# ..... ?/?=#", &[9, 2, 7, 976, 4, 244]);
    let mut game = Crossword::open(&full(&family, &level)).unwrap();
    for made in [Move::number(2, 0, 976), Move::number(2, 2, 4), Move::number(0, 0, 9)] {
        game.play(&made).unwrap();
    }
    let hint = json!(game.hint(English));
    assert_eq!((&hint["move"]["value"], &hint["terms"]["calculation"]), (&json!(2), &Value::Null));
}

#[test]
fn a_full_level_keeps_its_limits_and_its_score_when_it_is_read_again() {
    for profile in ["klasse_3", "erste_zahlen"] {
        for level in Profile::load(profile).unwrap().generate("again", 5).unwrap() {
            let again = crate::Level::from_json(&level.to_json().unwrap()).unwrap();
            assert_eq!(again.score(), level.score());
            let [before, after] =
                [&level, &again].map(|level| level.puzzle::<crate::crossword::Puzzle>().unwrap().difficulty);
            assert!(before.max_divisor.is_some() || before.asks.is_some());
            assert_eq!((after.max_divisor, after.asks), (before.max_divisor, before.asks));
        }
    }
}
