//! The count of giveaways against a plain child, and the profiles that limit it.

use super::work::metric;
use super::{family, flaw, lenient, level, levels, with_extras};
use crate::families::crossword::board::{Board, Equation};
use crate::families::crossword::level::Level;
use crate::families::crossword::operator::Operator;

/// Judges an equation by the last digits and the lengths of its numbers alone.
fn looks_true(operator: Operator, numbers: [u32; 3]) -> bool {
    let [one, other, whole] = operator.parts_first(numbers).map(u64::from);
    let [a, b, c] = [one, other, whole].map(|number| number.to_string().len());
    let is_large_enough = whole >= one.max(other);
    if operator.is_multiplicative() {
        one * other % 10 == whole % 10 && is_large_enough && (a + b - 1..=a + b).contains(&c)
    } else {
        (one + other) % 10 == whole % 10 && is_large_enough && c <= a.max(b) + 1
    }
}

/// The giveaways and the large blanks of a level without trivial equations.
fn plain_count(level: &Level) -> (u32, u32) {
    let board = Board::of(level).unwrap();
    let value = |spot: u8| level.numbers()[usize::from(spot)].value;
    let mut open =
        Vec::from_iter((0..).zip(level.numbers()).filter(|(_, one)| one.is_blank).map(|(spot, _)| spot));
    let mut pool = level.pool();
    let (mut giveaways, mut large) = (0, 0);
    while !open.is_empty() {
        let asking = |spot: u8| -> Vec<&Equation> {
            let asks = |one: &&Equation| one.spots().iter().filter(|own| open.contains(own)).eq([&spot]);
            board.equations.iter().filter(asks).collect()
        };
        let looks_right = |spot: u8, tile: i32| {
            asking(spot).iter().all(|one| {
                let numbers = one.gather(|own| if own == spot { tile } else { value(own) });
                looks_true(one.operators()[0], [numbers[0], numbers[1], numbers[2]].map(i32::cast_unsigned))
            })
        };
        let ready = Vec::from_iter(open.iter().copied().filter(|&spot| !asking(spot).is_empty()));
        let has_no_rival =
            |&&spot: &&u8| pool.iter().all(|&tile| tile == value(spot) || !looks_right(spot, tile));
        let free = ready.iter().find(has_no_rival);
        let spot = *free.or(ready.first()).unwrap_or(&open[0]);
        large += u32::from(value(spot) > 20);
        giveaways += u32::from(value(spot) > 20 && free.is_some());
        open.retain(|&other| other != spot);
        pool.remove(pool.iter().position(|&tile| tile == value(spot)).unwrap());
    }
    (giveaways, large)
}

#[test]
fn the_count_is_that_of_a_plain_child_and_keeps_the_limit() {
    let cases: [(_, &[_], _); 5] = [
        ("klasse_2", &[], 100),
        ("klasse_3", &[], 45),
        ("klasse_4", &[], 50),
        ("klasse_4", &["max_giveaway_percent=100", "distractors=2"], 100),
        ("schriftlich", &[], 25),
    ];
    for (profile, settings, percent) in cases {
        let family = family(profile, &[settings, &["max_trivial_per_level=0"]].concat());
        for level in levels(&family, 25) {
            let (giveaways, large) = plain_count(&level);
            assert_eq!(metric(&family, &level, "giveaways"), f64::from(giveaways), "{level:?}");
            assert!(
                giveaways <= 1 || 100 * giveaways <= percent * large,
                "{profile}: {giveaways} of {large}"
            );
        }
    }
}

#[test]
fn a_look_alike_makes_a_child_calculate() {
    let grid = "#+?=# +.... ?.... =.... #....";
    let settings = ["max_value=1000", "max_giveaway_percent=45"];
    let unlike = [358, 437, 795, 64, 422];
    assert_eq!(flaw(&lenient(&settings), &level(grid, &unlike)).unwrap(), "giveaways");
    assert_eq!(flaw(&lenient(&settings), &level(grid, &[358, 437, 795, 247, 605])), None);
    let with_one = lenient(&[settings.as_slice(), &["distractors=1"]].concat());
    assert_eq!(flaw(&with_one, &with_extras(grid, &unlike, "", &[447])), None);
    assert_eq!(flaw(&with_one, &with_extras(grid, &unlike, "", &[438])).unwrap(), "giveaways");
}

#[test]
fn written_methods_have_large_numbers_and_look_alike_distractors() {
    for level in levels(&family("schriftlich", &[]), 40) {
        for equation in &Board::of(&level).unwrap().equations {
            let (operator, numbers) = (equation.operators()[0], equation.numbers(&level));
            let [one, other, _] = operator.parts_first([numbers[0], numbers[1], numbers[2]]);
            assert!(if operator.is_multiplicative() {
                one.max(other) >= 100
            } else {
                one.min(other) >= 1000
            });
        }
        for tile in &level.distractors {
            assert!(level.blanks().any(|blank| blank.value % 10 == tile % 10), "{level:?}");
        }
    }
}
