//! The three grades of a hint, in every family: the first two never give the answer away.

use std::collections::BTreeSet;

use packgen::play::{Entry, HintKind, Move, Role, Step, Target, View};
use packgen::{Game, Language, Profile};
use serde_json::{Value, json};

/// Between them, the first levels of these profiles take every kind of step that is listed with them.
const CASES: [(&str, &[&str], &[&str]); 9] = [
    ("klasse_1", &[], &["one_blank"]),
    ("klasse_3", &["logic_percent=100", "blank_operator_percent=30"], &["only_pair", "only_sign"]),
    ("klasse_4", &["max_operands_per_equation=3", "min_equations=8"], &["one_blank"]),
    ("logic_hard", &[], &["crossing"]),
    ("sudoku_hard", &[], &["last_digit", "hidden_single"]),
    ("sudoku_extreme", &[], &["cell_forcing_chain", "region_forcing_chain"]),
    ("sudoku_killer", &["size=6"], &["cage_single", "cage_sum"]),
    ("sudoku_jigsaw", &[], &["hidden_single"]),
    ("mahjong_medium", &[], &["last_pair", "all_free", "winning_pair"]),
];

fn numbers_in(text: &str) -> Vec<u64> {
    text.split(|next: char| !next.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// The nudge and the method as one text, once it is confirmed that there are three different grades.
fn early_grades(step: &Step) -> String {
    let (Some(nudge), Some(method)) = (&step.nudge, &step.method) else { panic!("{step:?}") };
    assert_eq!(BTreeSet::from([nudge, method, &step.reason, &String::new()]).len(), 4, "{step:?}");
    format!("{nudge} {method}")
}

/// A crossword's answer may be named only where its equations show that number anyway.
fn check_crossword(step: &Step, answers: &[Value]) {
    let text = early_grades(step);
    let shown = Vec::from_iter(
        step.terms["equations"].as_array().unwrap().iter().flat_map(|one| one.as_array().unwrap()),
    );
    for answer in answers.iter().filter(|answer| !shown.contains(answer)) {
        let is_named = match answer.as_u64() {
            Some(number) => numbers_in(&text).contains(&number),
            None => {
                step.name != "mistake"
                    && ["plus", "minus", "times", "divide"].iter().any(|sign| text.contains(sign))
            }
        };
        assert!(!is_named, "{answer} in {step:?}");
    }
}

/// A Sudoku's answer is a digit in a cell. The text names a digit as "the 5", or in a list such as "2 and 5".
fn check_sudoku(step: &Step) {
    let text = early_grades(step);
    let words = Vec::from_iter(text.split([' ', ',', '.', '?', ':']).filter(|word| !word.is_empty()));
    let mut digits = Vec::new();
    let mut is_in_a_name = false;
    for word in words {
        match word.parse::<u64>() {
            Ok(digit) => digits.extend((!is_in_a_name).then_some(digit)),
            Err(_) if word == "and" => {}
            Err(_) => {
                is_in_a_name =
                    ["row", "column", "box", "piece", "of"].iter().any(|name| word.starts_with(name))
            }
        }
    }
    let struck = step.terms["eliminations"].as_array().into_iter().flatten();
    for answer in struck.chain(step.action.as_ref().map(|_| &step.terms)) {
        let [row, column, digit] = ["row", "column", "value"].map(|key| answer[key].as_u64().unwrap());
        let names =
            [format!("r{}c{}", row + 1, column + 1), format!("row {}, column {}", row + 1, column + 1)];
        let is_focus = json!(step.focus) == json!([{ "row": row, "column": column }]);
        let names_cell = is_focus || names.iter().any(|name| text.contains(name));
        assert!(!(names_cell && digits.contains(&digit)), "{answer} in {step:?}");
    }
}

/// A pair is given away by its face, or by a focus that leaves out other free tiles and has little else.
fn check_mahjong(step: &Step, view: &View) {
    let text = early_grades(step);
    let face = step.reason.trim_start_matches("Take the pair of ").split('.').next().unwrap();
    assert!(!text.contains(&format!("the {face}")), "{step:?}");
    let View::Tiles(view) = view else { panic!("a deal is no grid") };
    let free = view.tiles.iter().filter(|tile| tile.free).count();
    assert!(step.focus.len() >= free.min(5), "{step:?}");
    let mut pair = step.marks.iter().filter(|mark| mark.role == Role::Move);
    assert!(pair.all(|mark| step.focus.contains(&mark.target)), "{step:?}");
}

/// Puts a wrong entry where `right` belongs, if one is left, and checks the hint for it.
fn check_mistake(game: &mut Game, right: &Move, is_crossword: bool) {
    let (&Move::Write { row, column, value }, View::Grid(grid)) = (right, game.view()) else { return };
    let is_number = |entry| matches!(entry, Some(Entry::Number(_)));
    let mut others =
        grid.choices.iter().filter(|choice| choice.left != Some(0)).map(|choice| Some(choice.value));
    let Some(wrong) = others.find(|&other| other != value && is_number(other) == is_number(value)) else {
        return;
    };
    game.play(serde_json::from_value(json!({ "row": row, "column": column, "value": wrong })).unwrap())
        .unwrap();
    let hint = game.hint(Language::English);
    assert_eq!(hint.kind, HintKind::Mistake);
    assert!(hint.advice.focus.contains(&Target::Cell { row, column }), "{hint:?}");
    // Only a cage can be as small as the wrong cell.
    assert!(hint.advice.focus.len() > 1 || hint.advice.terms.get("cage").is_some(), "{hint:?}");
    if is_crossword {
        check_crossword(&hint.advice, &[json!(value)]);
        let equation =
            hint.advice.nudge.as_ref().unwrap().trim_start_matches("Look at ").trim_end_matches(" again.");
        assert!(equation.contains(" = ") && hint.advice.reason.contains(equation), "{hint:?}");
    } else {
        check_sudoku(&hint.advice);
    }
    game.undo();
}

#[test]
fn the_early_grades_never_give_the_answer_away() {
    for (name, settings, expected) in CASES {
        let profile = Profile::load_with(name, settings).unwrap();
        let is_crossword = profile.family() == "crossword";
        let mut seen = BTreeSet::new();
        for level in profile.generate("grades", if is_crossword { 12 } else { 2 }).unwrap() {
            let mut game = Game::new(&level).unwrap();
            while !game.is_won() {
                let hint = game.hint(Language::English);
                let german = game.hint(Language::German);
                assert_ne!(early_grades(&german.advice), early_grades(&hint.advice));
                for (step, in_german) in
                    hint.steps.iter().zip(&german.steps).chain([(&hint.advice, &german.advice)])
                {
                    seen.insert(step.name);
                    match profile.family() {
                        "crossword" => {
                            let mut answers = step.terms["pair"].as_array().cloned().unwrap_or_default();
                            answers.extend(step.terms.get("value").cloned());
                            check_crossword(step, &answers);
                            check_crossword(in_german, &answers);
                        }
                        "mahjong" => check_mahjong(step, &game.view()),
                        _ => check_sudoku(step),
                    }
                }
                let next = hint.advice.action.unwrap();
                check_mistake(&mut game, &next, is_crossword);
                game.play(next).unwrap();
            }
        }
        assert!(expected.iter().all(|step| seen.contains(step)), "{name}: {seen:?}");
    }
}
