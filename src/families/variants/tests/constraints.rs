//! Dots, lines and the anti-knight rule.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{family, full, levels, params, plain};
use crate::base::language::Language;
use crate::base::rng::Rng;
use crate::families::sudoku_shared::digits::{Digits, digits_in, only};
use crate::families::sudoku_shared::{Grade, fpuzzles};
use crate::families::variants::Variants;
use crate::families::variants::cells::{Cell, Grid};
use crate::families::variants::generator::Generator;
use crate::families::variants::level::Level;
use crate::families::variants::params::SWITCHES;
use crate::families::variants::play::open;
use crate::puzzle::play::{Constraint, ConstraintKind, Entry, HintKind, Move, Target};
use crate::puzzle::{Import, Make};

const RULES: [&str; 6] = ["kropki", "thermo", "arrow", "whispers", "renban", "knight"];

#[test]
fn a_level_has_one_solution_and_several_without_any_one_rule() {
    let mixes = ["thermo kropki", "arrow killer", "renban jigsaw", "whispers x"];
    for rule in RULES.iter().chain(&mixes) {
        for level in levels(&format!("6 {rule} medium"), 2) {
            assert_eq!(plain::solutions(&level), [level.solution], "{rule}");
            let is_used =
                |kinds: &[ConstraintKind]| level.constraints.iter().any(|one| kinds.contains(&one.kind));
            for switch in SWITCHES.iter().filter(|switch| is_used(switch.kinds)) {
                let mut without = level.clone();
                without.constraints.retain(|one| !switch.kinds.contains(&one.kind));
                assert_eq!(plain::solutions(&without).len(), 2, "{rule}");
            }
        }
    }
}

#[test]
fn narrowing_keeps_every_digit_that_can_keep_the_rule() {
    let mut rng = Rng::from_bytes(b"narrow");
    for &kind in SWITCHES[..5].iter().flat_map(|switch| switch.kinds) {
        for round in 0..300 {
            let is_dot = matches!(kind, ConstraintKind::WhiteDot | ConstraintKind::BlackDot);
            let len = if is_dot { 2 } else { rng.between(2, 4) as usize };
            let mut draw = |_| if round % 2 == 0 { rng.between(1, 511) as Digits } else { 1 << rng.index(9) };
            let before: Vec<Digits> = (0..len).map(&mut draw).collect();
            let mut ways = vec![Vec::new()];
            for &digits in &before {
                ways = ways
                    .iter()
                    .flat_map(|way| digits_in(digits).map(move |digit| [&way[..], &[digit]].concat()))
                    .collect();
            }
            let mut kept = before.clone();
            kind.rule().narrow(&mut kept, &[0; 4][..len], 9);
            for way in &ways {
                let mut grid = Grid::default();
                grid.0[..len].copy_from_slice(way);
                let repeats = kind == ConstraintKind::Renban && BTreeSet::from_iter(way).len() < len;
                let holds =
                    !repeats && plain::may_be_kept(&Constraint { kind, cells: (0..len).collect() }, &grid, 9);
                assert_eq!(kind.rule().holds(way, 9), holds, "{kind:?} {way:?}");
                let is_left = way.iter().zip(&kept).all(|(&digit, kept)| kept & only(digit) != 0);
                assert!(is_left == holds || is_left && ways.len() > 1, "{kind:?} {way:?}");
            }
        }
    }
}

#[test]
fn lines_share_no_cell_and_do_not_cross() {
    for level in levels("9 thermo arrow whispers renban medium", 10) {
        let mut cells = BTreeSet::new();
        // Two steps cross if they have the same middle.
        let mut middles = BTreeSet::new();
        for line in &level.constraints {
            assert!(line.cells.iter().all(|&cell| cells.insert(cell)));
            assert!(
                line.cells
                    .windows(2)
                    .all(|step| middles.insert([step[0] / 9 + step[1] / 9, step[0] % 9 + step[1] % 9]))
            );
        }
    }
}

#[test]
fn hints_solve_each_rule_and_grade_in_both_languages() {
    let kinds = RULES.map(|rule| format!("9 {rule} hard"));
    let mut names = BTreeSet::new();
    let mut has_named_the_knight = false;
    for kind in
        kinds.iter().map(String::as_str).chain(["9 jigsaw expert", "6 thermo expert", "9 knight expert"])
    {
        let level = levels(kind, 1).remove(0);
        let rating = family(&params(kind)).check(&level, &mut Generator::default()).unwrap();
        let grade = if kind.ends_with("hard") { Grade::Hard } else { Grade::Expert };
        assert_eq!(Grade::of(Variants::score(&rating)), grade);
        let mut game = open(&full(&level)).unwrap();
        for language in [Language::English, Language::German].into_iter().cycle() {
            if game.is_won() {
                break;
            }
            let hint = game.hint(language);
            let Some(Move::Write { row, column, value }) = hint.advice.action else { panic!("{hint:?}") };
            assert_eq!(value, Some(Entry::Number(level.solution[Cell::at(row, column)].into())));
            for step in hint.steps.iter().chain([&hint.advice]) {
                assert!(
                    step.nudge.is_some() && step.method.is_some() && !step.reason.contains('{'),
                    "{step:?}"
                );
                names.insert(step.name);
                has_named_the_knight |= step.reason.ends_with("This relies on the knight's moves.");
            }
            game.play(&hint.advice.action.unwrap()).unwrap();
        }
    }
    for name in [
        "constraint_single",
        "constraint_digits",
        "constraint_candidates",
        "constraint_pointing",
        "common_peer",
        "forcing_chain",
    ] {
        assert!(names.contains(name), "{name}: {names:?}");
    }
    assert!(has_named_the_knight && !names.contains("trial"));
}

#[test]
fn a_broken_line_is_a_conflict_and_a_mistake() {
    let level = levels("9 thermo hard", 1).remove(0);
    let is_empty =
        |line: &&Constraint| line.cells.iter().all(|&index| level.puzzle[Cell::from_index(index, 9)] == 0);
    let bulb = level.constraints.iter().find(is_empty).unwrap().cells[0];
    let mut game = open(&full(&level)).unwrap();
    game.play(&Move::number(bulb / 9, bulb % 9, 9)).unwrap();
    assert!(game.conflicts().contains(&Target::Cell { row: bulb / 9, column: bulb % 9 }));
    assert_eq!(game.hint(Language::English).kind, HintKind::Mistake);
}

fn adopt(text: &str) -> Result<Level, String> {
    Variants::adopt(text, &mut Generator::default()).map(|(_, level)| level).map_err(|flaw| flaw.to_string())
}

#[test]
fn levels_come_back_from_json_and_links() {
    for kind in RULES
        .iter()
        .chain(&["killer", "jigsaw x", "thermo killer"])
        .map(|rule| format!("9 {rule}"))
        .chain(["16 killer".to_owned()])
    {
        let level = levels(&kind, 1).remove(0);
        for format in [fpuzzles::JSON, fpuzzles::LINK] {
            let back = adopt(&fpuzzles::line(format, &level.common())).unwrap();
            assert_eq!(Level { hardest: level.hardest.clone(), ..back }, level, "{kind}");
        }
    }
}

#[test]
fn a_rule_that_is_lacking_is_refused_by_its_name() {
    let level = levels("9 kropki", 1).remove(0);
    let written: Value = serde_json::from_str(&fpuzzles::line(fpuzzles::JSON, &level.common())).unwrap();
    for (key, value, named) in [
        ("sandwichsum", json!([{"cell": "R0C1", "value": "10"}]), "sandwich"),
        ("negative", json!(["ratio"]), "negative"),
        ("nonconsecutive", json!(true), "nonconsecutive"),
        ("difference", json!([{"cells": ["R1C1", "R1C2"], "value": "2"}]), "difference"),
        ("thermometer", json!([{"lines": [["R1C1", "R1C2"]], "slow": true}]), "`slow`"),
        ("arrow", json!([{"cells": ["R1C1"], "lines": []}]), "no `lines`"),
        ("size", json!(8), "`size`"),
        ("somethingnew", json!([{"cells": ["R1C1"]}]), "somethingnew"),
    ] {
        let mut puzzle = written.clone();
        puzzle[key] = value;
        let refusal = adopt(&puzzle.to_string()).unwrap_err();
        assert!(refusal.contains(named), "{key}: {refusal}");
    }
}

#[test]
fn a_constraint_without_its_form_is_refused() {
    let level = levels("9 thermo", 1).remove(0);
    for (kind, cells, fault) in [
        ("thermo", json!([0, 2]), "has a gap"),
        ("thermo", json!([8, 9]), "has a gap"),
        ("arrow", json!([0]), "from 2 to 16 cells"),
        ("renban", json!([0, 1, 0]), "has a cell twice"),
        ("white_dot", json!([0, 10]), "share an edge"),
        ("whisper", json!([80, 81]), "outside the grid"),
        ("anti_knight", json!([0]), "whole grid"),
    ] {
        let mut stated = full(&level);
        stated["constraints"] = json!([{"kind": kind, "cells": cells}]);
        let refusal = open(&stated).err().unwrap().to_string();
        assert!(refusal.contains(fault), "{kind}: {refusal}");
    }
}
