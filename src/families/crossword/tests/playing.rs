//! Hints, conflicts and the headings of sheets.

use serde_json::{Value, json};

use super::{family, full, lenient, level, levels, with_extras};
use crate::base::language::Language::{English, German};
use crate::base::rng::Rng;
use crate::families::crossword::family::Crossword;
use crate::families::crossword::level::Level;
use crate::puzzle::Parsed;
use crate::puzzle::ProfileInfo;
use crate::puzzle::play::{HintKind, Move, Position, Target};
use crate::puzzle::{Play, Show};

fn open(family: &Crossword, level: &Level) -> Box<dyn Position> {
    Crossword::open(&full(family, level)).unwrap()
}

#[test]
fn hints_win_from_any_right_position() {
    let mut rng = Rng::from_bytes(b"positions");
    let long =
        ["max_operands_per_equation=3", "min_equations=8", "blank_operator_percent=40", "distractors=2"];
    for family in [family("klasse_1", &[]), family("logic_hard", &[]), family("klasse_4", &long)] {
        for level in levels(&family, 12) {
            let steps = Parsed::new(&family, level.clone()).steps(English).unwrap();
            let moves = steps.as_array().unwrap().iter().filter_map(|step| step.get("move"));
            let mut missing: Vec<Move> =
                moves.map(|made| serde_json::from_value(made.clone()).unwrap()).collect();
            let mut game = open(&family, &level);
            missing.retain(|made| !rng.percent(15) || game.play(made).is_err());
            while !missing.is_empty() {
                let hint = game.hint(German);
                let made = hint.advice.action.expect("a move");
                missing.remove(missing.iter().position(|other| *other == made).expect("a right move"));
                game.play(&made).unwrap();
            }
            assert_eq!((game.hint(German).kind, game.conflicts()), (HintKind::Won, vec![]));
        }
    }
}

#[test]
fn a_hint_takes_the_easiest_task_and_says_what_to_work_out() {
    let game = open(&lenient(&[]), &level("?-#=# ....+ ....? ....= ....#", &[83, 56, 27, 1, 28]));
    let hint = json!(game.hint(German));
    assert_eq!(hint["reason"], "In 27 + □ = 28 fehlt nur eine Zahl: Rechne 28 − 27, das ergibt 1.");
    let terms = json!({
        "row": 2, "column": 4, "value": 1,
        "equations": [[27, "+", {"row": 2, "column": 4}, "=", 28]],
        "calculation": [28, "-", 27],
    });
    assert_eq!(
        (&hint["terms"], &hint["marks"][0]),
        (&terms, &json!({"row": 2, "column": 4, "role": "move"}))
    );
}

#[test]
fn a_product_that_is_far_too_large_is_estimated_and_not_worked_out() {
    let family = lenient(&["blank_operator_percent=50"]);
    let mut game = open(&family, &with_extras("#o#=#", &[7, 92, 99], "+", &[]));
    game.play(&serde_json::from_value(json!({"row": 0, "column": 1, "value": "/"})).unwrap()).unwrap();
    let method = game.hint(English).advice.method.unwrap();
    assert_eq!(method, "Then 99 × 92 would have to make 7. Can that be? A rough estimate is enough.");
}

#[test]
fn each_step_has_its_words() {
    let family = lenient(&["blank_operator_percent=50"]);
    let cases = [
        (
            with_extras("#o#=#", &[3, 4, 12], "x", &[]),
            "Try the signs in 3 ○ 4 = 12: it is only true with times (×).",
        ),
        (
            with_extras("?o#=#", &[3, 4, 12], "x", &[5]),
            "Try the signs with your tiles in □ ○ 4 = 12: it only works with times (×) on ○.",
        ),
        (level("?-?=#", &[7, 4, 3]), "Try your tiles in □ − △ = 3: it only works with □ = 7 and △ = 4."),
        (
            level("?x#=#", &[7, 0, 0]),
            "Only one number is missing in □ × 0 = 0, and of your tiles only 7 fits.",
        ),
    ];
    for (level, reason) in cases {
        assert_eq!(open(&family, &level).hint(English).advice.reason, reason);
    }
}

#[test]
fn a_false_equation_marks_its_entries() {
    let mut game = open(&lenient(&[]), &with_extras("?+#=#", &[3, 4, 7], "", &[11]));
    game.play(&Move::number(0, 0, 11)).unwrap();
    assert_eq!(
        (game.conflicts(), game.hint(English).kind),
        (vec![Target::Cell { row: 0, column: 0 }], HintKind::Mistake)
    );
}

#[test]
fn a_game_refuses_every_unsound_level() {
    let refusal = |level: Value| Crossword::open(&level).err().unwrap().to_string();
    assert!(refusal(full(&lenient(&[]), &level("?+#=#", &[3, 4, 8]))).contains("is false"));
    assert!(refusal(full(&lenient(&[]), &level("?+?=#", &[3, 4, 7]))).contains("more than one way"));
    assert!(refusal(full(&lenient(&[]), &level("#+#=#", &[3, 4, 7]))).contains("no blank"));
    let only_sums = lenient(&[r#"allowed_operators=["+","-"]"#, "blank_operator_percent=50"]);
    // In the second level `+` would fit, so the game would call the only possible move a mistake.
    for numbers in [[3, 4, 12], [2, 2, 4]] {
        let level = full(&only_sums, &with_extras("#o#=#", &numbers, "x", &[]));
        assert!(refusal(level).contains("none of the allowed operators"));
    }
    let mut without_tile = full(&lenient(&[]), &level("?+#=#", &[3, 4, 7]));
    without_tile["numberPool"] = json!([5]);
    assert!(refusal(without_tile).contains("lacks a tile 3"));
}

#[test]
fn a_heading_is_true_of_the_parameters() {
    let cases: [(_, &[_], _, _); 9] = [
        ("klasse_1", &["max_value=100"], "Klasse 1 – bis 100", "Grade 1 – up to 100"),
        ("klasse_3", &[], "Klasse 3 – bis 1000", "Grade 3 – up to 1,000"),
        ("klasse_4", &["max_value=1000000"], "Klasse 4 – bis 1 000 000", "Grade 4 – up to 1,000,000"),
        ("zehneruebergang", &[], "Zehnerübergang – bis 20", "Passing the ten – up to 20"),
        ("zehneruebergang", &["min_carry_percent=0"], "Rechenrätsel – bis 20", "Math crossword – up to 20"),
        ("einmaleins", &["times_tables=[9,3,6]"], "Einmaleins mit 3, 6 und 9", "Times tables of 3, 6 and 9"),
        ("zehnerzahlen", &["number_step=5"], "Rechenrätsel – bis 100", "Math crossword – up to 100"),
        ("zehnerzahlen", &[], "Zehnerzahlen – bis 100", "Whole tens – up to 100"),
        ("logic_hard", &[], "Rechenlogik – schwer", "Number logic – hard"),
    ];
    for (profile, settings, german, english) in cases {
        let name = crate::Profile::load(profile).unwrap().display_name().to_owned();
        let headings =
            [German, English].map(|language| family(profile, settings).heading(&name, language).unwrap());
        assert_eq!(headings, [german, english]);
    }
    assert_eq!(lenient(&[]).heading("Meine 2b", German), None);
}
