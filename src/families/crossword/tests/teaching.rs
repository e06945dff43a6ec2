//! What the keys on facts promise, for the generator, the checker and the reports.

use super::{family, lenient, level, levels};
use crate::Profile;
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::family::Crossword;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::rules::{Checker, NO_NUMBERS, NO_PLACEMENT};
use crate::puzzle::Parsed;
use crate::puzzle::ProfileInfo;
use crate::puzzle::{Family, Measure};

/// The calculations of each of so many levels.
fn calculations(profile: &str, count: usize) -> Vec<Vec<Calculation>> {
    let (family, mut checker) = (family(profile, &[]), Checker::default());
    levels(&family, count)
        .map(|level| checker.read(&level).map(|()| checker.calculations.clone()).unwrap())
        .collect()
}

fn share(levels: &[Vec<Calculation>], kind: usize, counts: impl Fn([u32; 2]) -> bool) -> f64 {
    let all =
        Vec::from_iter(levels.iter().flatten().filter(|one| one.kind() == kind).map(|one| one.sorted()));
    all.iter().filter(|&&parts| counts(parts)).count() as f64 / all.len() as f64
}

#[test]
fn the_years_practise_what_is_worth_practising() {
    let years = [1, 2, 3, 4].map(|year| calculations(&format!("klasse_{year}"), 400));
    for level in years.iter().flatten() {
        assert!((0..level.len()).all(|at| level[..at].iter().all(|other| other.fact() != level[at].fact())));
    }
    assert!(share(&years[0], 0, |[smaller, _]| smaller == 1) <= 0.15);
    assert!(
        years[0]
            .iter()
            .all(|level| 2 * level.iter().filter(|one| one.sorted()[0] == 1).count() < level.len())
    );
    assert!(share(&years[1], 1, |[smaller, larger]| smaller >= 6 && larger <= 9) >= 0.2);
    assert!(years[1..].iter().all(|year| share(year, 1, |[smaller, _]| smaller == 2) <= 0.2));
    for (year, largest) in [(&years[2], 10), (&years[3], 25)] {
        assert_eq!(share(year, 0, |[smaller, larger]| smaller + larger <= 10), 0.0);
        assert!(year.iter().flatten().all(|one| one.operator != Operator::Divide || one.parts[1] <= largest));
    }
}

#[test]
fn year_1_asks_for_the_minuend_in_no_more_than_half_of_its_subtractions() {
    let (family, mut counts) = (family("klasse_1", &[]), [0.0; 3]);
    for level in levels(&family, 400) {
        let tallies = Parsed::new(&family, level.clone()).measure().unwrap().tallies;
        counts
            .iter_mut()
            .zip([tallies[0][1], tallies[2][3], tallies[2][4]])
            .for_each(|(sum, count)| *sum += f64::from(count));
    }
    let [subtractions, minuends, subtrahends] = counts;
    assert!(minuends <= 0.52 * subtractions && subtrahends <= 0.62 * subtractions, "{counts:?}");
}

#[test]
fn the_years_demands_fit_a_narrower_range() {
    let cases: [(_, &[_]); 6] = [
        ("klasse_1", &["max_value=10"]),
        ("klasse_1", &["max_value=4"]),
        ("klasse_2", &["max_smaller_factor=2"]),
        ("klasse_2", &["allowed_operators=[\"x\",\"/\"]"]),
        ("klasse_3", &["min_value=11", "max_smaller_factor=30"]),
        ("klasse_4", &["max_value=20"]),
    ];
    for (profile, settings) in cases {
        Profile::load_with(profile, settings).unwrap().generate("narrow", 5).unwrap();
    }
}

#[test]
fn an_impossible_combination_names_its_keys() {
    let cases: [(_, &[_]); 9] = [
        ("klasse_1", &["min_carry_percent = 50", "carries = \"none\""]),
        ("klasse_1", &["min_carry_percent = 50", "crossing_tens = false"]),
        ("klasse_1", &["min_carry_percent = 50", "max_value = 10"]),
        ("klasse_2", &["min_carry_percent = 50", "number_step = 10"]),
        ("klasse_2", &["times_tables = [7]", "max_divisor = 5"]),
        ("klasse_2", &["times_tables = [3,12]"]),
        ("klasse_1", &["number_step = 15"]),
        ("klasse_1", &["repeat_facts = false", "max_value = 3"]),
        ("zehnerzahlen", &["carries = \"none\"", "min_value = 50"]),
    ];
    for (profile, settings) in cases {
        let error = Profile::load_with(profile, settings.iter().map(|setting| setting.replace(' ', "")))
            .unwrap_err()
            .to_string();
        assert!(settings.iter().all(|setting| error.contains(setting)), "{error}");
    }
}

#[test]
fn a_failed_run_blames_the_key_that_helps() {
    let small_tables = [
        "allowed_operators=[\"x\"]",
        "max_smaller_factor=7",
        "max_larger_factor=7",
        "min_equations=4",
        "max_equations=4",
    ];
    let advice = family("klasse_2", &small_tables).advice(NO_NUMBERS).unwrap();
    assert!(advice.contains("min_upper_half_numbers = 1"), "{advice}");
    let crowded = ["grid_rows=32", "grid_columns=17", "min_equations=81", "max_equations=81", "max_value=10"];
    let advice = family("klasse_1", &crowded).advice(NO_PLACEMENT).unwrap();
    assert!(advice.contains("max_value = 10") && !advice.contains("enlarge"), "{advice}");
}

#[test]
fn a_teachers_measures_are_counted() {
    // `13 - 5 = 8` leads on to `8 x 5 = 40`, and that to `40 / 5 = 8`, which is the same fact.
    let (family, level) = (
        lenient(&["house_style=false"]),
        level("#-#=?.... ....x.... ....#.... ....=.... ....?/#=?", &[13, 5, 8, 5, 40, 5, 8]),
    );
    let measures = Parsed::new(&family, level.clone()).measure().unwrap();
    let value = |key| {
        measures.values[Crossword::LISTING.metrics.iter().position(|metric| metric.key == key).unwrap()]
    };
    let keys = ["carries", "tens_passed", "longest_chain", "starts", "logic_steps", "repeated_facts"];
    assert_eq!(keys.map(value), [1.0, 1.0, 3.0, 1.0, 0.0, 1.0]);
    assert_eq!(measures.pairs, [vec![[5, 8]], vec![[5, 8], [5, 8]]]);
    assert_eq!(measures.tallies[2], [0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 1, 0]);
    assert_eq!(Parsed::new(&family, level.clone()).likeness().motifs.len(), 2);
}
