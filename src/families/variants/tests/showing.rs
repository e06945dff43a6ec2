//! Text, reasons and pictures.

use std::collections::BTreeMap;

use super::{family, levels, params};
use crate::base::language::Language;
use crate::families::sudoku_shared::game_step;
use crate::families::variants::draw::draw;
use crate::families::variants::steps::steps_to_solution;
use crate::families::variants::text::describe;
use crate::puzzle::Parsed;
use crate::puzzle::ProfileInfo;
use crate::puzzle::drawing::{DrawOptions, Shape, Support};
use crate::puzzle::{Show, TextOptions};

#[test]
fn a_level_reads_as_a_framed_grid() {
    let options = TextOptions { solution: true, steps: false, ..Default::default() };
    let texts = ["6 x killer", "5 jigsaw"].map(|kind| {
        let mut level = levels(kind, 1).remove(0);
        level.hardest = "hidden_single".to_owned();
        describe(&level, options)
    });
    insta::assert_snapshot!("grids", texts.join("\n"));
}

#[test]
fn each_step_has_a_reason_in_both_languages() {
    let mut told = BTreeMap::new();
    let kinds = [
        ("9 x hard", 12),
        ("9 jigsaw hard", 12),
        ("9 killer hard", 12),
        ("9 thermo kropki hard", 2),
        ("9 jigsaw expert", 2),
    ];
    for level in kinds.into_iter().flat_map(|(kind, count)| levels(kind, count)) {
        for found in steps_to_solution(&level) {
            told.entry((found.score, found.kind.name())).or_insert_with(|| {
                let step =
                    game_step(&level.common(), &found, found.sentence(Language::English), Language::English);
                let terms = step.terms.as_object().unwrap().iter();
                let filled = terms.filter(|(_, value)| value.as_array().is_none_or(|list| !list.is_empty()));
                let keys: Vec<_> = filled.map(|(key, _)| key.as_str()).collect();
                let german = found.sentence(Language::German);
                format!("{} ({})\n  {}\n  {german}\n", step.name, keys.join(", "), step.reason)
            });
        }
    }
    insta::assert_snapshot!("reasons", told.into_values().collect::<String>());
}

#[test]
fn a_picture_has_every_cage_piece_and_digit() {
    let level = levels("9 jigsaw killer medium", 1).remove(0);
    let count = |solution, support| {
        let shapes = draw(&level, DrawOptions { solution, support, ..DrawOptions::default() }).shapes;
        let count = |test: fn(&Shape) -> bool| shapes.iter().filter(|shape| test(shape)).count();
        [
            count(|shape| matches!(shape, Shape::Outline { dash, .. } if *dash == 0.0)),
            count(|shape| matches!(shape, Shape::Outline { dash, .. } if *dash > 0.0)),
            count(|shape| matches!(shape, Shape::Text { .. })),
        ]
    };
    let cages = level.cages.len();
    assert_eq!(count(false, Support::Normal), [9, cages, cages]);
    assert_eq!(count(false, Support::Easy), [9, cages, cages + 11]);
    assert_eq!(count(true, Support::Easy), [9, cages, cages + 81]);
}

#[test]
fn a_sheet_says_what_the_parameters_are() {
    let family = family(&params("6 x killer"));
    assert_eq!(family.heading("Jigsaw Sudoku", Language::English).unwrap(), "Killer X-Sudoku 6×6 – easy");
    assert_eq!(family.heading("Killer Sudoku", Language::German).unwrap(), "Killer-X-Sudoku 6×6 – leicht");
    assert_eq!(family.heading("Sunday's", Language::English), None);
    let options =
        DrawOptions { language: Language::English, support: Support::Hard, ..DrawOptions::default() };
    let task = Parsed::new(&family, levels("6 x killer", 1).remove(0)).task(options).unwrap();
    assert!(["1 to 6", "box", "diagonals", "cage"].iter().all(|word| task.instruction.contains(word)));
    assert!(task.unsupported.is_some());
}

#[test]
fn every_built_in_profile_has_a_heading() {
    for (name, _) in <super::Variants as crate::puzzle::Family>::LISTING.profiles {
        let profile = crate::Profile::load(name).unwrap();
        assert!(profile.info().heading(profile.display_name(), Language::German).is_some(), "{name}");
    }
}
