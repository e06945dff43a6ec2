use proptest::prelude::{prop, prop_assert, prop_assert_eq, proptest};
use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::base::language::Language;
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::families::sudoku::formats;
use crate::families::sudoku::formats::samples::{PUZZLE, SOLUTION};
use crate::families::sudoku::generator::Generator;
use crate::families::sudoku::level::Level;
use crate::families::sudoku::logic::{End, Position, Rating, Strategies, Strategy as Technique, explain};
use crate::families::sudoku::{DancingLinks, Grid, Outcome, Solver, Sudoku, canonical, draw, effort};
use crate::pack::profile::Profile;
use crate::puzzle::Parsed;
use crate::puzzle::ProfileInfo;
use crate::puzzle::drawing::{Color, DrawOptions, Shape as Figure, Support};
use crate::puzzle::{Family, Flaw, Import, Make, Measure, ParamError, Show, Store, TextOptions};

pub(super) const NEEDS_A_FORCING_CHAIN: &str =
    ".....9..6.1.7...8...53.4....4....87...8..7695.....5......9...4.9.25.1..735....9..";

pub(super) fn family(params: Value) -> Result<Arc<Sudoku>, ParamError> {
    Sudoku::new(&Sudoku::resolve(serde_json::from_value(params).unwrap(), &|_, path| path.into())?)
        .map(Arc::new)
}

/// The levels among the first candidates. No candidate may break a rule.
pub(super) fn levels(family: &Sudoku, candidates: u64) -> Vec<(Level, Rating)> {
    let mut generator = Generator::default();
    let make = |index| {
        let mut level = Level::default();
        family.generate(&mut Rng::stream(1, index), &mut generator, &mut level).ok()?;
        let checked = family.check(&level, &mut generator);
        assert!(!matches!(checked, Err(Flaw::Broken(_))), "{level:?}: {checked:?}");
        checked.ok().filter(|found| family.admit(found).is_ok()).map(|found| (level, found.rating))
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
    let bands = [
        (4, 1.0, 1.5),
        (6, 1.0, 1.6),
        (9, 1.0, 1.5),
        (9, 1.5, 2.5),
        (9, 2.5, 5.0),
        (9, 5.0, 7.7),
        (9, 8.2, 99.0),
    ];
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
fn only_a_profile_that_asks_for_branching_steps_has_them() {
    let (imported, level) = Sudoku::adopt(NEEDS_A_FORCING_CHAIN, &mut Generator::default()).unwrap();
    let passes = |params| family(params).unwrap().check(&level, &mut Generator::default()).is_ok();
    assert!(passes(json!(imported)));
    assert!(passes(json!({"minScore": 5, "branching": true})));
    assert!(passes(json!({"minScore": 8})));
    assert!(passes(json!({"requiredStrategies": ["nishio"]})));
    assert!(!passes(json!({"minScore": 5})));
    assert!(!passes(json!({"maxScore": 9})));

    // A profile without keys checks imports, but makes the levels that one without these steps makes.
    let unbranched: Vec<_> = Strategies::ALL.without_branching().iter().collect();
    let [bare, listed] = [json!({}), json!({"allowedStrategies": unbranched})]
        .map(|params| levels(&family(params).unwrap(), 200));
    assert!(bare == listed && bare.len() < 200);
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
        (json!({"maxScore": 3, "exactSteps": {"x_wing": 1}}), "exact_steps"),
        (json!({"allowedStrategies": ["naked_single"], "exactSteps": {"x_wing": 1}}), "exact_steps"),
        (json!({"requiredStrategies": ["x_wing"], "exactSteps": {"x_wing": 0}}), "exact_steps"),
        (json!({"exactSteps": {"hidden_single": 30}}), "exact_steps"),
        (json!({"exactSteps": {"x_wing": 82}}), "exact_steps"),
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
        (json!({"exactSteps": {"naked_single": 9}}), "wrong_step_count"),
    ] {
        assert_eq!(family(params).unwrap().admit(&rating).unwrap_err().name, reason);
    }
}

#[test]
fn renamed_digits_share_the_canonical_form() {
    let canonical = |puzzle: &str| {
        let mut form = Vec::new();
        canonical::write(&puzzle.parse().unwrap(), &mut form);
        String::from_utf8(form).unwrap()
    };
    assert_eq!(canonical("3.....1..4.3...2"), "1.....2..3.1...4");
    assert_eq!(canonical("4.....3..2.4...1"), "1.....2..3.1...4");
    assert_eq!(canonical("4.....3..2.3...1"), "1.....2..3.2...4");
}

#[test]
fn line_formats_read_back() {
    let family = family(json!({})).unwrap();
    let nine = level(PUZZLE, SOLUTION);
    for format in Sudoku::LISTING.line_formats {
        let line =
            Parsed::new(&family, nine.clone()).export_line(format, Score::from_hundredths(230)).unwrap();
        let read = match *format {
            "sdm" | "bank" => formats::parse(line, format).unwrap(),
            _ => vec![Sudoku::adopt(&line, &mut Generator::default()).unwrap().1.puzzle],
        };
        assert_eq!(read, [nine.puzzle], "{format}");
    }
    let four = level("1.....2..3.....4", "1243342143122134");
    assert_eq!(
        Parsed::new(&family, four.clone()).export_line("sdm", Score::default()).unwrap(),
        "1000002003000004"
    );
    assert!(
        Parsed::new(&family, four.clone())
            .export_line("bank", Score::default())
            .unwrap_err()
            .to_string()
            .contains("4×4")
    );
}

#[test]
fn a_drawing_shows_answers_only_when_asked() {
    let family = family(json!({})).unwrap();
    let level = level(PUZZLE, SOLUTION);
    let digits = |solution, wanted: Color| {
        let shapes = Parsed::new(&family, level.clone())
            .draw(DrawOptions { solution, ..DrawOptions::default() })
            .shapes;
        shapes.iter().filter(|shape| matches!(shape, Figure::Text { color, .. } if *color == wanted)).count()
    };
    let givens = level.puzzle.filled_count();
    assert_eq!([digits(false, Color::INK), digits(false, Color::ANSWER)], [givens, 0]);
    assert_eq!([digits(true, Color::INK), digits(true, Color::ANSWER)], [givens, 81 - givens]);
}

#[test]
fn measures_count_what_they_name() {
    let family = family(json!({"size": 4})).unwrap();
    let level = level(".243342143.22134", "1243342143122134");
    let measures = Parsed::new(&family, level.clone()).measure().unwrap();
    assert_eq!(measures.values, [14.0, 2.0, 0.0, 1.0, 1.6, 0.0, 0.0, 0.0]);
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

#[test]
fn exact_steps_are_those_of_the_explained_solution() {
    let params = json!({"maxScore": 3, "exactSteps": {"locked_candidate_t1": 2, "naked_pair": 0}});
    let found = levels(&family(params).unwrap(), 300);
    assert!(found.len() > 2);
    for (level, _) in found {
        let path = explain(&level.puzzle, Strategies::ALL);
        let steps = |strategy| path.steps().iter().filter(|step| step.strategy == strategy).count();
        assert_eq!([steps(Technique::LockedCandidateT1), steps(Technique::NakedPair)], [2, 0]);
    }
}

#[test]
fn a_heading_says_only_what_holds_for_every_level() {
    let cases = [
        ("Sudoku – easy", json!({"maxScore": 1.4}), Some("Sudoku – leicht")),
        ("Sudoku – easy", json!({"maxScore": 3}), Some("Sudoku")),
        ("Sudoku – easy", json!({"size": 6, "maxScore": 1.4}), Some("Sudoku 6×6 – leicht")),
        ("Sudoku – mittel", json!({"minScore": 5}), Some("Sudoku – sehr schwer")),
        ("Sudoku – hard", json!({"maxScore": 4, "requiredStrategies": ["x_wing"]}), Some("Sudoku – schwer")),
        ("Sudoku – expert", json!({"minScore": 5, "maxScore": 9}), Some("Sudoku – sehr schwer")),
        ("Sudoku – expert", json!({"minScore": 5, "branching": true}), Some("Sudoku")),
        ("Sudoku – extreme", json!({"minScore": 8}), Some("Sudoku – extrem schwer")),
        ("Sudoku 4×4", json!({"size": 6}), Some("Sudoku 6×6")),
        ("Sudoku – Monday", json!({}), None),
    ];
    for (name, params, heading) in cases {
        assert_eq!(family(params).unwrap().heading(name, Language::German).as_deref(), heading);
    }
    let grade = |score| family(json!({})).unwrap().grade(Score::from_hundredths(score), Language::English);
    let grades =
        ["easy", "easy", "medium", "medium", "hard", "hard", "expert", "expert", "extreme"].map(Some);
    assert_eq!([0, 120, 150, 230, 250, 490, 500, 790, 800].map(grade), grades);
}

#[test]
fn an_easy_sheet_helps_more_than_as_many_other_cells() {
    let family = family(json!({})).unwrap();
    let level = level(PUZZLE, SOLUTION);
    let helped = draw::with_more_givens(&level, 7);
    assert_eq!(helped.filled_count(), level.puzzle.filled_count() + 7);
    assert_eq!(DancingLinks::default().solve(&helped), Outcome::Solved(level.solution));
    let empty: Vec<_> = helped.shape().cells().filter(|&cell| level.puzzle.get(cell).is_none()).collect();
    for cells in empty.windows(7) {
        let mut other = level.puzzle;
        other.set_all(cells.iter().map(|&cell| (cell, level.solution.get(cell)))).unwrap();
        assert!(effort(&helped).unwrap() < effort(&other).unwrap());
    }
    let is_supported = |support| {
        Parsed::new(&family, level.clone())
            .task(DrawOptions { support, ..DrawOptions::default() })
            .unwrap()
            .unsupported
            .is_none()
    };
    assert_eq!([Support::Easy, Support::Normal, Support::Hard].map(is_supported), [true, true, false]);
}

#[test]
fn levels_are_alike_by_pattern_solution_and_strategy() {
    let likeness = |puzzle: &str, hardest: &str| {
        let level = Level { hardest: hardest.into(), ..level(puzzle, SOLUTION) };
        Parsed::new(&family(json!({})).unwrap(), level).likeness()
    };
    let plain = likeness(PUZZLE, "naked_single");
    let winged = likeness(&PUZZLE.replace('4', "."), "x_wing");
    assert_ne!(plain.outline, winged.outline);
    assert_eq!([plain.motifs.len(), winged.motifs.len()], [1, 2]);
    assert!(winged.motifs.contains(&plain.motifs[0]));
}

#[test]
fn a_foreign_puzzle_is_solved_or_rejected_by_name() {
    let adopt = |text: &str| Sudoku::adopt(text, &mut Generator::default());
    for text in [PUZZLE.to_owned(), json!({"id": "s1", "puzzle": PUZZLE}).to_string()] {
        assert_eq!(adopt(&text).unwrap().1, level(PUZZLE, SOLUTION));
    }
    assert_eq!(adopt("1.....2..3.....4").unwrap().0.size, 4);
    for (text, cause) in [
        ("1...............", "\"ambiguous"),
        ("12.....3...4....", "\"unsolvable"),
        ("11..............", "stands twice"),
        (SOLUTION, "no empty cell"),
    ] {
        assert!(format!("{:?}", adopt(text).unwrap_err()).contains(cause), "{text}");
    }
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
        let family = family(json!({})).unwrap();
        if let Ok(level) = family.read_record(line.as_bytes()) {
            let sound = DancingLinks::default().solve(&level.puzzle) == Outcome::Solved(level.solution);
            prop_assert_eq!(!matches!(family.check(&level, &mut Generator::default()), Err(Flaw::Broken(_))), sound);
            let options = TextOptions { solution: true, steps: true, ..Default::default() };
            prop_assert!(Parsed::new(&family, level.clone()).describe(options).ends_with('\n'));
        }
    }
}

#[test]
fn the_opening_singles_are_the_cells_of_the_listed_steps() {
    let singles = Strategies::NONE
        .with(Technique::LastDigit)
        .with(Technique::HiddenSingle)
        .with(Technique::NakedSingle);
    for name in ["sudoku_4x4", "sudoku_6x6", "sudoku_easy", "sudoku_hard"] {
        for level in crate::Profile::load(name).unwrap().generate("singles", 20).unwrap() {
            let puzzle: crate::sudoku::Puzzle = level.puzzle().unwrap();
            let position = Position::from(&puzzle.puzzle);
            let steps = position.hints(singles);
            let cells = steps.iter().flat_map(|step| &step.placements).map(|placed| placed.cell);
            assert_eq!(position.cells_with_a_single(), std::collections::BTreeSet::from_iter(cells).len());
        }
    }
}
