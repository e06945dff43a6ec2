//! Levels with signs, an order of operations, decimals, money and fractions.

use std::fmt::Write;

use super::plain::{count_solutions, is_true, is_true_in};
use super::typed_numbers::imported;
use super::{candidates, family, flaw, full, levels};
use crate::base::language::Language::{self, English, German};
use crate::base::rng::Rng;
use crate::families::crossword::board::Board;
use crate::families::crossword::effort;
use crate::families::crossword::family::{Crossword, Scratch};
use crate::families::crossword::level::Level;
use crate::families::crossword::operator::Operator;
use crate::pack::profile::Profile;
use crate::puzzle::drawing::{DrawOptions, Shape};
use crate::puzzle::play::{Move, View};
use crate::puzzle::{Family, Parsed, Play, ProfileInfo, Show, Store, TextOptions};

const PROFILES: [&str; 7] =
    ["negative_zahlen", "punkt_vor_strich", "dezimalzahlen", "geld", "brueche", "klasse_5", "klasse_6"];

/// The operators and the numbers of each equation.
fn equations(level: &Level) -> Vec<(Vec<Operator>, Vec<i32>)> {
    let board = Board::of(level).unwrap();
    board
        .equations
        .iter()
        .map(|one| (one.operators().to_vec(), one.numbers(level)[..one.spots().len()].to_vec()))
        .collect()
}

fn canonical(family: &Crossword, level: &Level) -> Vec<u8> {
    let mut bytes = Vec::new();
    family.write_canonical(level, &mut Scratch::default(), &mut bytes);
    bytes
}

#[test]
fn random_profiles_give_levels_that_a_plain_judge_accepts() {
    let choices: [&[&str]; 9] = [
        &["min_value=0", "min_value=-8", "min_value=-50"],
        &["max_value=6", "max_value=20", "max_value=100"],
        &[
            "denominator=1",
            "denominator=10",
            "denominator=100",
            "denominator=12",
            "denominator=8",
            "notation=\"money\"",
        ],
        &["evaluation=\"either\"", "evaluation=\"precedence\"", "evaluation=\"left_to_right\""],
        &["max_operands_per_equation=2", "max_operands_per_equation=3", "max_operands_per_equation=4"],
        &["distractors=0", "distractors=2"],
        &["blank_operator_percent=0", "blank_operator_percent=25"],
        &["logic_percent=0", "logic_percent=80"],
        &["min_equations=3", "min_equations=4"],
    ];
    let mut rng = Rng::from_bytes(b"profiles");
    let mut judged = 0;
    for _ in 0..60 {
        let drawn = choices.iter().map(|options| options[rng.index(options.len())]);
        let keys = Vec::from_iter(drawn.chain(["max_equations=4"]));
        let family = family("klasse_2", &keys);
        for level in candidates(&family, 6) {
            match flaw(&family, &level) {
                None => judged += 1,
                Some(name) if Crossword::LISTING.rejections.iter().any(|reason| reason.name == name) => {
                    continue;
                }
                Some(rule) => panic!("{keys:?}: {rule}"),
            }
            let is_sound =
                |(operators, numbers): &(Vec<_>, Vec<_>)| is_true(level.arithmetic(), operators, numbers);
            assert!(equations(&level).iter().all(is_sound), "{keys:?}");
            assert_eq!(count_solutions(&level, &family.params.allowed_operators), 1, "{keys:?}");
        }
    }
    assert!(judged > 200, "{judged}");
}

#[test]
fn a_level_comes_back_from_its_record_its_export_and_its_text() {
    for profile in PROFILES {
        let family = family(profile, &[]);
        assert_eq!(family.format_version(), 3);
        for (level, language) in levels(&family, 6).zip([English, German].into_iter().cycle()) {
            assert_eq!(family.read_record(&serde_json::to_vec(&level.members()).unwrap()).unwrap(), level);
            let shown =
                Parsed::new(&family, level.clone()).describe(TextOptions { language, ..Default::default() });
            for text in [full(&family, &level).to_string(), shown] {
                let (other, copy) = imported(&text).unwrap_or_else(|flaw| panic!("{text}: {flaw}"));
                assert_eq!(canonical(&other, &copy), canonical(&family, &level), "{text}");
                assert_eq!(copy.arithmetic().evaluation, level.arithmetic().evaluation);
            }
        }
    }
}

#[test]
fn the_id_depends_on_the_notation_and_not_on_the_unit() {
    let id = |text: &str| imported(text).map(|(family, level)| canonical(&family, &level)).unwrap();
    let with_unit = |value: i32| {
        format!(
            r##"{{"grid":["#+#=?"],"numbers":[{value},{value},{}],"denominator":{},"notation":"fraction"}}"##,
            2 * value,
            2 * value
        )
    };
    assert_eq!([id(&with_unit(1)), id(&with_unit(6))], [id("1/2 + 1/2 = _"), id("1/2 + 1/2 = _")]);
    assert_ne!(id("1/2 + 1/2 = _"), id("0.5 + 0.5 = _"));
    assert_ne!(id("1/2 + 1/2 = _"), id("1 + 1 = _"));
}

#[test]
fn the_order_matters_as_often_as_the_profile_says() {
    for order in ["evaluation=\"precedence\"", "evaluation=\"left_to_right\""] {
        let family = family("punkt_vor_strich", &[order]);
        let mut with_other_order = 0;
        for level in levels(&family, 40) {
            let arithmetic = level.arithmetic();
            let wrong_order = order.contains("left");
            let equations = equations(&level);
            let mixed = equations
                .iter()
                .filter(|(operators, numbers)| !is_true_in(arithmetic, wrong_order, operators, numbers));
            assert!(mixed.clone().count() >= 3);
            let fits = |(operators, numbers): &(Vec<_>, Vec<i32>), tile: i32| {
                (0..numbers.len()).any(|at| {
                    is_true_in(
                        arithmetic,
                        wrong_order,
                        operators,
                        &[&numbers[..at], &[tile], &numbers[at + 1..]].concat(),
                    )
                })
            };
            with_other_order +=
                u32::from(level.distractors.iter().any(|&tile| mixed.clone().any(|one| fits(one, tile))));
        }
        assert!(with_other_order >= 20, "{order}: {with_other_order}");
    }
}

#[test]
fn money_is_added_to_money_and_multiplied_by_counts() {
    let family = family("geld", &[]);
    for level in levels(&family, 50) {
        for (operators, numbers) in equations(&level) {
            let are_amounts = Vec::from_iter(numbers.iter().map(|&value| level.numbering.is_amount(value)));
            let is_sound = match operators[0] {
                Operator::Plus | Operator::Minus => are_amounts == [true; 3],
                Operator::Times => are_amounts[0] != are_amounts[1] && are_amounts[2],
                _ => are_amounts == [true, false, true],
            };
            assert!(
                is_sound && numbers.iter().all(|value| [0, 5, 9].contains(&(value % 10))),
                "{operators:?} {numbers:?}"
            );
        }
    }
}

#[test]
fn a_level_must_have_the_numbers_of_its_profile() {
    let money = family("geld", &[]);
    let level = levels(&money, 1).next().unwrap();
    assert!(flaw(&family("geld", &["currency=\"$\""]), &level).unwrap().contains("not that of its profile"));
    let mut without_counts = level.clone();
    without_counts.numbering.counts.clear();
    assert!(flaw(&money, &without_counts).unwrap().contains("`counts`"));
    let (natural, _) = imported("3 + 4 = _").unwrap();
    assert!(flaw(&natural, &imported("3 - 4 = _").unwrap().1).unwrap().contains("negative number"));
    assert_eq!(imported("4 - 26 + _ = 27").unwrap().0.format_version(), 1);
}

#[test]
fn impossible_keys_are_refused_by_name() {
    let cases: [(&str, &[&str], &str); 14] = [
        ("klasse_2", &["denominator=0"], "denominator: must be from 1"),
        ("dezimalzahlen", &["denominator=12"], "denominator: must divide"),
        ("geld", &["denominator=1000"], "denominator: must divide 100"),
        ("klasse_2", &["notation=\"fraction\""], "must be above 1 for fractions"),
        ("brueche", &["max_value=1000000"], "max_value: must be within 19841"),
        ("brueche", &["min_value=-1000000"], "min_value: must be within 19841"),
        ("klasse_2", &["min_value=-1000001"], "min_value: must be from -1000000"),
        ("klasse_2", &["min_value=-1", "max_value=1"], "no equation with"),
        ("klasse_2", &["denominator=2", "max_value=1"], "no equation with"),
        ("klasse_2", &["currency=\"$\""], "currency: it needs notation"),
        ("geld", &["currency=\"<b>\""], "is no currency"),
        ("dezimalzahlen", &["max_denominator=10"], "max_denominator: it needs notation"),
        ("klasse_4", &["min_value=-100"], "max_giveaway_percent: giveaways are counted only"),
        ("punkt_vor_strich", &["evaluation=\"either\""], "min_mixed_equations: it needs evaluation"),
    ];
    for (profile, keys, cause) in cases {
        let error = Profile::load_with(profile, keys).err().unwrap_or_else(|| panic!("{keys:?}")).to_string();
        assert!(error.replace('`', "").contains(cause), "{keys:?}: {error}");
    }
}

#[test]
fn signs_places_and_denominators_raise_the_effort() {
    let ladders = [
        ["7 - 3", "3 - 7", "-3 - (-7)"],
        ["4 x 25", "4 x 2.5", "0.4 x 2.5"],
        ["1/5 + 2/5", "1/2 + 1/4", "1/4 + 1/6"],
        ["2 x 4 + 3", "3 + 2 x 4", "3 + 2 x (-4)"],
    ];
    for ladder in ladders {
        assert!(ladder.map(|task| effort(task).unwrap()).is_sorted_by(|one, next| one < next), "{ladder:?}");
    }
}

#[test]
fn a_view_and_a_picture_write_numbers_as_schools_do() {
    let texts = |text: &str, language: Language| {
        let (family, level) = imported(text).unwrap();
        let View::Grid(view) = Crossword::open(&full(&family, &level)).unwrap().view(language) else {
            panic!()
        };
        let in_view =
            view.cells.iter().map(|cell| cell.text).chain(view.choices.iter().map(|choice| choice.text));
        let drawing =
            Parsed::new(&family.into(), level).draw(DrawOptions { language, ..DrawOptions::default() });
        let drawn = drawing.shapes.iter().filter_map(|shape| match shape {
            Shape::Text { text, .. } => Some(text.as_str()),
            _ => None,
        });
        [Vec::from_iter(in_view.map(|text| text.to_string())).join("|"), Vec::from_iter(drawn).join("|")]
    };
    assert_eq!(texts("-3 - -5 = _", English), ["−3|−|(−5)|=||2", "−3|−|(−5)|=|2"]);
    assert_eq!(texts("2.5 x 3 = _", German), ["2,5|·|3|=||7,5", "2,5|·|3|=|7,5"]);
    assert_eq!(texts("2.5 € / 2 = _", German)[0], "2,50\u{a0}€|:|2|=||1,25\u{a0}€");
    assert_eq!(texts("CHF 2.5 / 2 = _", English)[0], "CHF\u{a0}2.50|÷|2|=||CHF\u{a0}1.25");
    assert_eq!(texts("2/4 + -1/3 = _", English), ["1/2|+|(−1/3)|=||1/6", "1|2|+|1|3|−|(|)|=|1|6"]);
    assert_eq!(texts("12000 + 1500 = _", English)[0], "12,000|+|1500|=||13,500");
}

#[test]
fn hints_teach_the_method_of_each_topic() {
    let tasks = [
        "3 - (-5) = _",
        "3 + (-5) = _",
        "-3 - 5 = _",
        "-3 + _ = 4",
        "-7 x 8 = _",
        "2.5 + 0.75 = _",
        "0.4 x 2.5 = _",
        "7.5 / 3 = _",
        "_ x 0.3 = 1.2",
        "2.99 € + 1.50 € = _",
        "4 x 2.99 € = _",
        "2.50 € x 3 = _",
        "7 x 0.50 € = _",
        "1/5 + 2/5 = _",
        "1/2 - 1/3 = _",
        "2/3 x 3/4 = _",
        "1/2 : 3/4 = _",
        "1 : 3/4 = _",
        "-1/2 + 1/3 = _",
        "7 + _ x 4 = 27",
        "_ - 3 x 4 = 8\nOrder: precedence",
        "2 + 3 x 4 = _\nOrder: left to right",
        "-3 + _ = _\nPool: 1 4",
    ];
    let mut told = String::new();
    for task in tasks {
        let (family, level) = imported(task).unwrap();
        let game = Crossword::open(&full(&family, &level)).unwrap();
        writeln!(told, "{}", task.replace('\n', "; ")).unwrap();
        for language in [English, German] {
            let advice = game.hint(language).advice;
            writeln!(told, "  {}\n    {}", advice.method.unwrap(), advice.reason).unwrap();
        }
    }
    let (family, level) = imported("2 + 3 x 4 = _\nPool: 14 20\nOrder: precedence").unwrap();
    let mut game = Crossword::open(&full(&family, &level)).unwrap();
    game.play(&Move::number(0, 6, 20)).unwrap();
    told += &game.hint(English).advice.method.unwrap();
    insta::assert_snapshot!(told);
}

#[test]
fn an_amount_in_place_of_a_count_is_not_multiplied() {
    let (family, level) = imported("0.10 € x _ = _\nPool: 7; 0.70 €; 1.50 €").unwrap();
    let mut game = Crossword::open(&full(&family, &level)).unwrap();
    game.play(&Move::number(0, 2, 150)).unwrap();
    game.play(&Move::number(0, 4, 70)).unwrap();
    assert!(game.hint(English).advice.method.unwrap().contains("by a plain count"));
}
