//! Finds the rules besides the houses that a step relies on, so that its reason can name them.

use super::clues::ClueName;
use super::deduction::Deduction;
use super::level::CommonLevel;
use super::places::{CellDigit, Place};
use super::step_kind::StepKind;

/// The clues through which two cells of the step see each other, apart from the clue that it is about.
pub(crate) fn clues_of_sight(level: &CommonLevel, step: &Deduction) -> Vec<ClueName> {
    let index = |place: Place| place.row * level.size + place.column;
    let share_a_house =
        |one, other| level.houses().any(|house| level.is_in(one, house) && level.is_in(other, house));
    let mut names = Vec::new();
    for (sources, target) in inferences(step) {
        let target = index(target);
        let sources = Vec::from_iter(sources.into_iter().map(index));
        if sources.iter().any(|&source| share_a_house(source, target)) {
            continue;
        }
        let sees = |clue: &_| level.seen_through(clue, target).iter().any(|seen| sources.contains(seen));
        let name = level.clues().find(sees).map(|clue| clue.name);
        names.extend(name.filter(|name| !names.contains(name) && Some(*name) != step.details.clue));
    }
    names
}

/// Each cell that loses a candidate because it sees a cell, with the cells of which it has to see one.
fn inferences(step: &Deduction) -> Vec<(Vec<Place>, Place)> {
    use StepKind::*;
    let mut found = Vec::new();
    if matches!(step.kind, CommonPeer | CagePointing | ConstraintPointing | XyWing | XyzWing) {
        for struck in &step.eliminations {
            let holders = step.candidates.iter().filter(|marked| marked.candidate.value == struck.value);
            found.extend(holders.map(|holder| (vec![holder.candidate.place], struck.place)));
        }
        let links = step.links.iter().flat_map(|link| link.from.iter().zip(&link.to));
        found.extend(links.map(|(from, to)| (vec![from.place], to.place)));
    }
    for branch in &step.details.branches {
        let mut true_ones: Vec<CellDigit> = branch.supposed.clone();
        let mut by_clues = Vec::new();
        for inference in &branch.inferences {
            if inference.clue.is_some() {
                by_clues.extend(&inference.off);
            }
            for off in inference.off.iter().filter(|off| !by_clues.contains(off)) {
                let causes = true_ones.iter().filter(|one| one.value == off.value || one.place == off.place);
                found.push((causes.map(|cause| cause.place).collect(), off.place));
            }
            true_ones.extend(inference.on);
        }
    }
    found
}
