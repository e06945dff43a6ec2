use proptest::prelude::{prop, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::*;
use crate::family::drawing::{Color, Shape as Figure};
use crate::profile::Profile;
use crate::sudoku::logic::{End, Strategies, Strategy as Technique};
use crate::sudoku::samples::{PUZZLE, SOLUTION};
use crate::sudoku::{DancingLinks, Grid, Outcome, Solver};

fn family(params: Value) -> Result<Sudoku, ParamError> {
    Sudoku::new(&Sudoku::resolve(serde_json::from_value(params).unwrap(), &|_, path| path.into())?)
}

/// The levels among the first candidates. No candidate may break a rule.
fn levels(family: &Sudoku, candidates: u64) -> Vec<(Level, Rating)> {
    let mut generator = Generator::default();
    let make = |index| {
        let mut level = Level::default();
        family.generate(&mut Rng::stream(1, index), &mut generator, &mut level).ok()?;
        let checked = family.check(&level, &mut generator);
        assert!(!matches!(checked, Err(Flaw::Broken(_))), "{level:?}: {checked:?}");
        checked.ok().filter(|rating| family.admit(rating).is_ok()).map(|rating| (level, rating))
    };
    (0..candidates).filter_map(make).collect()
}

fn level(puzzle: &str, solution: &str) -> Level {
    Level { puzzle: puzzle.parse().unwrap(), solution: solution.parse().unwrap(), hardest: String::new() }
}

fn pattern(puzzle: &Grid) -> Vec<bool> {
    puzzle.digits().iter().map(|&digit| digit != 0).collect()
}

#[test]
fn built_in_profiles_give_unique_levels_in_their_bands() {
    let bands = [(4, 1.0, 1.5), (6, 1.0, 1.6), (9, 1.0, 1.5), (9, 1.5, 2.5), (9, 2.5, 5.0), (9, 5.0, 99.0)];
    for ((name, _), (size, low, high)) in Sudoku::LISTING.profiles.iter().zip(bands) {
        for made in Profile::load(name).unwrap().generate("test", 12).unwrap() {
            let full: Value = serde_json::from_str(&made.to_json().unwrap()).unwrap();
            let Level { puzzle, solution, .. } =
                level(full["puzzle"].as_str().unwrap(), full["solution"].as_str().unwrap());
            assert_eq!(puzzle.shape().size(), size);
            assert_eq!(DancingLinks::default().solve(&puzzle), Outcome::Solved(solution));
            let path = explain(&puzzle, Strategies::ALL);
            assert_eq!((path.state(), path.score()), (End::Solved, made.score()));
            assert_eq!(full["hardest"], path.hardest().unwrap().name());
            assert!((low..high).contains(&path.score().as_f64()), "{name}: {puzzle}");
        }
    }
}

#[test]
fn steering_makes_every_candidate_of_an_easy_band_a_level() {
    assert_eq!(levels(&family(json!({"maxScore": 1.4})).unwrap(), 50).len(), 50);
}

#[test]
fn givens_spread_over_their_range() {
    let found = levels(&family(json!({"minGivens": 30, "maxGivens": 34})).unwrap(), 60);
    let counts: std::collections::BTreeSet<_> =
        found.iter().map(|(level, _)| level.puzzle.filled_count()).collect();
    assert_eq!(Vec::from_iter(counts), [30, 31, 32, 33, 34]);
}

#[test]
fn givens_follow_the_symmetry() {
    for (size, symmetry, span) in [(9, "point", 81), (9, "mirror", 9), (6, "mirror", 6), (4, "point", 16)] {
        let found = levels(&family(json!({"size": size, "symmetry": symmetry})).unwrap(), 10);
        assert!(found.len() > 5);
        for (level, _) in found {
            assert!(pattern(&level.puzzle).chunks(span).all(|part| part.iter().eq(part.iter().rev())));
        }
    }
}

#[test]
fn a_minimal_puzzle_can_spare_no_given() {
    for params in [json!({"minimal": true, "maxScore": 2.3}), json!({"minimal": true, "size": 6})] {
        let found = levels(&family(params).unwrap(), 12);
        assert!(!found.is_empty());
        for (Level { puzzle, .. }, _) in found {
            for cell in puzzle.shape().cells().filter(|&cell| puzzle.get(cell).is_some()) {
                let mut fewer = puzzle;
                fewer.set(cell, None).unwrap();
                assert_eq!(DancingLinks::default().solve(&fewer), Outcome::Multiple);
            }
        }
    }
}

#[test]
fn a_practice_pack_needs_its_strategy_and_no_other() {
    let singles = "last_digit,hidden_single,naked_single";
    let allowed = ["last_digit", "hidden_single", "naked_single", "x_wing"];
    let found = levels(
        &family(json!({"allowedStrategies": allowed, "requiredStrategies": ["x_wing"]})).unwrap(),
        300,
    );
    assert!(!found.is_empty());
    for (Level { puzzle, .. }, rating) in found {
        let singles: Strategies = singles.parse().unwrap();
        assert_eq!(explain(&puzzle, singles).state(), End::Stuck);
        assert_eq!(explain(&puzzle, singles.with(Technique::XWing)).state(), End::Solved);
        assert_eq!(rating.hardest(), Some(Technique::XWing));
    }
}

#[test]
fn impossible_parameters_name_their_key() {
    let cases = [
        (json!({"size": 5}), "size"),
        (json!({"minScore": 3, "maxScore": 2}), "min_score"),
        (json!({"maxScore": 0.9}), "max_score"),
        (json!({"maxGivens": 16}), "max_givens"),
        (json!({"size": 4, "minGivens": 16}), "min_givens"),
        (json!({"minGivens": 31, "maxGivens": 30}), "min_givens"),
        (json!({"allowedStrategies": ["x_wing"]}), "allowed_strategies"),
        (
            json!({"allowedStrategies": ["naked_single"], "requiredStrategies": ["x_wing"]}),
            "required_strategies",
        ),
        (json!({"maxScore": 3, "requiredStrategies": ["x_wing"]}), "required_strategies"),
    ];
    for (params, key) in cases {
        assert_eq!(family(params.clone()).err().map(|error| error.key), Some(key), "{params}");
    }
}

#[test]
fn the_checker_names_each_broken_rule() {
    let swapped: String = SOLUTION
        .chars()
        .map(|digit| match digit {
            '1' => '2',
            '2' => '1',
            _ => digit,
        })
        .collect();
    let cases = [
        (json!({"size": 6}), level(PUZZLE, SOLUTION), "asks for 6×6"),
        (json!({}), level(PUZZLE, &swapped), "stored solution"),
        (json!({}), level(&".".repeat(81), SOLUTION), "several solutions"),
        (json!({"size": 4}), level("12.....3...4....", "1234341221434321"), "no solution"),
        (json!({"minGivens": 40}), level(PUZZLE, SOLUTION), "asks for 40 to 80"),
        (json!({}), level(SOLUTION, SOLUTION), "has 81 givens"),
        (json!({"symmetry": "point"}), level(PUZZLE, SOLUTION), "symmetry"),
        (json!({"minimal": true}), level(&format!(".{}", &SOLUTION[1..]), SOLUTION), "not_minimal"),
        (json!({"allowedStrategies": ["last_digit"]}), level(PUZZLE, SOLUTION), "needs_guessing"),
    ];
    for (params, level, cause) in cases {
        let flaw = family(params).unwrap().check(&level, &mut Generator::default()).unwrap_err();
        assert!(format!("{flaw:?}").contains(cause), "{flaw:?}");
    }
    let rating =
        family(json!({})).unwrap().check(&level(PUZZLE, SOLUTION), &mut Generator::default()).unwrap();
    for (params, reason) in [
        (json!({"minScore": 5}), "too_easy"),
        (json!({"maxScore": 1}), "too_hard"),
        (json!({"requiredStrategies": ["jellyfish"]}), "strategy_unused"),
    ] {
        assert_eq!(family(params).unwrap().admit(&rating).unwrap_err().name, reason);
    }
}

#[test]
fn renamed_digits_share_the_canonical_form() {
    let canonical = |puzzle: &str| {
        let mut form = Vec::new();
        Level { puzzle: puzzle.parse().unwrap(), ..Level::default() }.write_canonical(&mut form);
        String::from_utf8(form).unwrap()
    };
    assert_eq!(canonical("3.....1..4.3...2"), "1.....2..3.1...4");
    assert_eq!(canonical("4.....3..2.4...1"), "1.....2..3.1...4");
    assert_eq!(canonical("4.....3..2.3...1"), "1.....2..3.2...4");
}

#[test]
fn line_formats_read_back() {
    let (family, nine) = (family(json!({})).unwrap(), level(PUZZLE, SOLUTION));
    for format in Sudoku::LISTING.line_formats {
        let line = family.export_line(format, &nine, Score::from_hundredths(230)).unwrap();
        assert_eq!(formats::parse(line, format).unwrap(), [nine.puzzle]);
    }
    let four = level("1.....2..3.....4", "1243342143122134");
    assert_eq!(family.export_line("sdm", &four, Score::default()).unwrap(), "1000002003000004");
    assert!(family.export_line("bank", &four, Score::default()).unwrap_err().to_string().contains("4×4"));
}

#[test]
fn a_drawing_shows_answers_only_when_asked() {
    let (family, level) = (family(json!({})).unwrap(), level(PUZZLE, SOLUTION));
    let digits = |solution, wanted: Color| {
        let shapes = family.draw(&level, DrawOptions { solution, ..DrawOptions::default() }).shapes;
        shapes.iter().filter(|shape| matches!(shape, Figure::Text { color, .. } if *color == wanted)).count()
    };
    let givens = level.puzzle.filled_count();
    assert_eq!([digits(false, Color::INK), digits(false, Color::ANSWER)], [givens, 0]);
    assert_eq!([digits(true, Color::INK), digits(true, Color::ANSWER)], [givens, 81 - givens]);
}

#[test]
fn measures_count_what_they_name() {
    let family = family(json!({"size": 4})).unwrap();
    let (level, mut generator) = (level(".243342143.22134", "1243342143122134"), Generator::default());
    let rating = family.check(&level, &mut generator).unwrap();
    let measures = family.measure(&level, &rating, &mut generator);
    assert_eq!(measures.values, [14.0, 2.0, 0.0, 1.0]);
    let sums: Vec<u32> = measures.tallies.iter().map(|counts| counts.iter().sum()).collect();
    assert_eq!(sums, [1, 2]);
    assert!(
        family
            .tallies()
            .iter()
            .zip(&measures.tallies)
            .all(|(tally, counts)| tally.labels.len() == counts.len())
    );
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_profiles_give_sound_levels_or_named_rejections(
        size in prop::sample::select(&[4u32, 6, 9][..]),
        symmetry in prop::sample::select(&["none", "point", "mirror"][..]),
        minimal: bool,
        floor in prop::option::of(10..40u32),
        ceiling in prop::option::of(10..80u32),
        percents in [prop::option::of(0..60u32), prop::option::of(25..120u32)],
        allowed in prop::option::of(prop::sample::subsequence(Technique::ALL, 10..40)),
    ) {
        let [floor, ceiling] = [floor, ceiling].map(|tenths| tenths.map(|tenths| f64::from(tenths) / 10.0));
        let [fewest, most] = percents.map(|percent| percent.map(|percent| percent * size * size / 100));
        let params = json!({
            "size": size, "symmetry": symmetry, "minimal": minimal, "minScore": floor, "maxScore": ceiling,
            "minGivens": fewest, "maxGivens": most, "allowedStrategies": allowed,
        });
        for (level, _) in family(params).iter().flat_map(|family| levels(family, 2)) {
            prop_assert_eq!(DancingLinks::default().solve(&level.puzzle), Outcome::Solved(level.solution));
        }
    }

    #[test]
    fn a_damaged_record_is_refused_or_safe_to_use(at: prop::sample::Index, mark in "[0-9.\"a]?") {
        let mut line = format!(r#"{{"puzzle":"{PUZZLE}","solution":"{SOLUTION}","hardest":"naked_single"}}"#);
        let at = at.index(line.len());
        line.replace_range(at..=at, &mark);
        let (family, mut level) = (family(json!({})).unwrap(), Level::default());
        if family.read_record(line.as_bytes(), &mut level).is_ok() {
            let sound = DancingLinks::default().solve(&level.puzzle) == Outcome::Solved(level.solution);
            prop_assert_eq!(!matches!(family.check(&level, &mut Generator::default()), Err(Flaw::Broken(_))), sound);
            let options = DescribeOptions { solution: true, steps: true };
            prop_assert!(family.describe(&level, options).ends_with('\n'));
        }
    }
}
