//! What a printed sheet says: its heading, its instruction and a level's grade.

use super::level::Level;
use super::params::{Demands, Difficulty};
use super::reasons::list;
use crate::base::language::Language;

/// The display names of the built-in profiles.
const BUILT_IN_NAMES: [&str; 4] = ["X-Sudoku", "Jigsaw Sudoku", "Killer Sudoku", "Sudoku 16×16"];

/// `Killer X-Sudoku 6×6 – easy`, whichever built-in profile it came from.
pub(super) fn heading(demands: &Demands, display_name: &str, language: Language) -> Option<String> {
    let kinds = [
        (demands.killer, "Killer-", "Killer "),
        (demands.jigsaw, "Chaos-", "Jigsaw "),
        (demands.layout.diagonals, "X-", "X-"),
    ];
    let kinds = kinds.into_iter().filter(|&(applies, ..)| applies);
    let mut heading: String = kinds.map(|(_, german, english)| language.pick(german, english)).collect();
    heading += "Sudoku";
    if demands.size() != 9 {
        heading += &format!(" {0}×{0}", demands.size());
    }
    if demands.difficulty != Difficulty::Any {
        heading += &format!(" – {}", grade(demands.difficulty, language));
    }
    BUILT_IN_NAMES.contains(&display_name).then_some(heading)
}

pub(super) fn grade(difficulty: Difficulty, language: Language) -> &'static str {
    match difficulty {
        Difficulty::Easy => language.pick("leicht", "easy"),
        Difficulty::Medium => language.pick("mittel", "medium"),
        Difficulty::Hard => language.pick("schwer", "hard"),
        Difficulty::Any => language.pick("sehr schwer", "expert"),
    }
}

pub(super) fn instruction(level: &Level, language: Language) -> String {
    let (size, has_boxes) = (level.size(), level.layout.box_rows().is_some());
    let houses = [
        Some(["in jeder Zeile", "every row"]),
        Some(["in jeder Spalte", "every column"]),
        has_boxes.then_some(["in jedem dick umrandeten Block", "every outlined box"]),
        (!has_boxes).then_some(["in jedem dick umrandeten Teil", "every outlined piece"]),
        level
            .layout
            .diagonals
            .then_some(["auf jeder der beiden grauen Diagonalen", "each of the two grey diagonals"]),
    ];
    let houses = houses.into_iter().flatten().map(|[german, english]| language.pick(german, english));
    let houses = list(houses, language.pick("und", "and"));
    let mut text = language.pick(
        format!("Trage die Zahlen von 1 bis {size} ein. Jede Zahl kommt {houses} genau einmal vor."),
        format!("Fill in the numbers from 1 to {size}. Each number appears exactly once in {houses}."),
    );
    if !level.cages.is_empty() {
        text += language.pick(
            " Die Zahlen in einem gestrichelten Käfig sind verschieden und ergeben zusammen die kleine Zahl in seiner Ecke.",
            " The numbers in a dashed cage all differ, and add up to the small number in its corner.",
        );
    }
    text
}
