//! The defaults of a hand-written profile, and the keys that promise a share.

use serde_json::json;

use super::{family, flaw, level, levels};
use crate::Profile;
use crate::families::crossword::family::Crossword;
use crate::families::crossword::rules::Checker;
use crate::puzzle::Family;

const OWN: &str = r#"
    id = "own"
    family = "crossword"
    [params]
    max_value = 1000
    allowed_operators = ["+", "-", "x", "/"]
    grid_rows = 12
    grid_columns = 12
    min_equations = 10
    max_equations = 14
"#;
const TEACHING_KEYS: [&str; 4] = ["repeatFacts", "maxEasyPercent", "maxDivisor", "sumsWithinTen"];

fn refusal(profile: &str, settings: &[&str]) -> String {
    Profile::load_with(profile, settings).unwrap_err().to_string()
}

#[test]
fn a_hand_written_profile_gets_the_teaching_keys_of_its_school_year() {
    for (year, max_value) in [(1, 20), (2, 100), (3, 1000), (4, 10_000)] {
        let own = Profile::from_toml(OWN, [format!("max_value={max_value}")]).unwrap();
        let built_in = Profile::load(format!("klasse_{year}")).unwrap();
        for key in TEACHING_KEYS {
            assert_eq!(own.params()[key], built_in.params()[key], "year {year}: {key}");
        }
        assert_eq!(
            [&own.params()["repeatFacts"], &own.params()["maxEasyPercent"]],
            [&json!("if_few"), &json!(15)]
        );
    }
}

#[test]
fn a_pack_without_the_teaching_keys_is_not_held_to_them() {
    let lenient = [
        "min_equations=1",
        "min_operator_percent=0",
        "min_upper_half_numbers=0",
        "min_grid_rows=1",
        "min_grid_columns=1",
    ];
    let mut params = Profile::from_toml(OWN, lenient).unwrap().params().clone();
    let family_of = |params: &serde_json::Value| {
        Crossword::new(&serde_json::from_value(params.clone()).unwrap()).unwrap()
    };
    let with_keys = family_of(&params);
    params.as_object_mut().unwrap().retain(|key, _| !TEACHING_KEYS.contains(&key.as_str()));
    let without_keys = family_of(&params);
    let repeated_fact = level("?/#=# /.... #.... =.... #....", &[54, 6, 9, 9, 6]);
    for level in [repeated_fact, level("?/#=#", &[976, 244, 4]), level("?+#=#", &[1, 2, 3])] {
        assert!(flaw(&with_keys, &level).is_some());
        assert_eq!(flaw(&without_keys, &level), None);
    }
}

#[test]
fn the_defaults_leave_tiny_ranges_possible() {
    for max_value in [4, 6, 10] {
        let tiny = [
            &format!("max_value={max_value}"),
            r#"allowed_operators=["+","-"]"#,
            "min_equations=6",
            "max_equations=8",
        ];
        assert_eq!(Profile::from_toml(OWN, tiny).unwrap().generate("tiny", 5).unwrap().len(), 5);
    }
}

#[test]
fn the_trivial_share_holds_in_a_tiny_range_or_the_profile_is_refused() {
    let (family, mut checker) = (family("klasse_1", &["max_value=3"]), Checker::default());
    let mut calculations = Vec::new();
    for level in levels(&family, 60) {
        checker.read(&level).unwrap();
        calculations.extend(checker.calculations.iter().copied());
    }
    let trivial =
        calculations.iter().filter(|calculation| calculation.is_trivial(Default::default())).count();
    assert!(100 * trivial <= 5 * calculations.len(), "{trivial} of {}", calculations.len());

    let products = ["max_value=6", r#"allowed_operators=["x"]"#, "min_equations=4", "max_equations=6"];
    let error = refusal("klasse_2", &products);
    assert!(error.contains("`max_trivial_percent`") && error.contains("raise it to 25"), "{error}");
    let raised = Profile::load_with("klasse_2", products.iter().chain(&["max_trivial_percent=25"])).unwrap();
    assert_eq!(raised.generate("raised", 3).unwrap().len(), 3);
}

#[test]
fn a_saved_profile_opens_even_if_a_key_has_to_give_way_or_has_nothing_to_act_on() {
    let cases: [(_, &[_]); 3] = [
        ("klasse_1", &["max_value=10", "max_easy_percent=15"]),
        ("klasse_1", &["times_tables=[7]"]),
        ("einmaleins", &["min_carry_percent=50"]),
    ];
    for (profile, settings) in cases {
        let levels = Profile::load_with(profile, settings).unwrap().generate("saved", 3).unwrap();
        assert_eq!(levels.len(), 3, "{settings:?}");
    }
    for table in 2..=12 {
        Profile::load_with("einmaleins", [format!("times_tables=[{table}]")]).unwrap();
    }
}

#[test]
fn a_tenth_of_all_equations_ask_for_their_result_beside_blank_signs() {
    for (profile, signs) in [("klasse_1", 90), ("klasse_3", 80), ("klasse_4", 60)] {
        let family = family(profile, &["blank_results=true", &format!("blank_operator_percent={signs}")]);
        let mut checker = Checker::default();
        for level in levels(&family, 20) {
            checker.read(&level).unwrap();
            let equations = &checker.board.equations;
            let plain = equations.iter().filter(|equation| equation.blanks == 1 << (equation.cells() - 1));
            assert!(10 * plain.count() >= equations.len(), "{profile}: {level:?}");
        }
    }
}

#[test]
fn a_key_that_could_have_no_effect_is_refused() {
    let cases: [(_, &[_], _); 2] = [
        ("klasse_1", &["blank_results=true", "blank_operator_percent=100"], "leaves no room"),
        ("klasse_1", &["min_result_percent=30"], "needs blank_results"),
    ];
    for (profile, settings, cause) in cases {
        let error = refusal(profile, settings);
        assert!(error.contains(cause), "{error}");
    }
}
