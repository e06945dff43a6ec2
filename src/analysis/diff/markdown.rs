//! A comparison for a pull request: a sentence on each changed pack, then their figures, then the details of each.

use super::sentences::{self, Shift, transition, with_factor};
use crate::analysis::markdown::Markdown;
use crate::analysis::words::{capitalized, code, counted, list, number, shortened};
use crate::build::{PackDiff, PackStatus, PartDiff};

const TITLE: &str = "Changes to the levels";
/// A median that moves by less than this factor is called about as hard, since another seed alone can do that.
const NOTABLE_FACTOR: f64 = 1.1;
/// The hardest level depends more on the seed, so it must rise by this factor to be news.
const NOTABLE_FACTOR_OF_HARDEST: f64 = 1.5;
/// The median of a smaller part says too little to be the news of its pack.
const MIN_LEVELS_OF_NOTABLE_PART: u64 = 10;
const MAX_PACKS: usize = 40;
const MAX_PARTS: usize = 24;
const MAX_NAME_LETTERS: usize = 100;

pub(super) fn of(packs: &[(&str, &PackDiff)]) -> String {
    let named = packs.iter().map(|&(name, pack)| (code(&shortened(name, MAX_NAME_LETTERS)), pack));
    let (same, mut changed): (Vec<_>, Vec<_>) = named.partition(|(_, pack)| pack.status == PackStatus::Same);
    changed.sort_by(|(_, one), (_, other)| size_of_news(other).total_cmp(&size_of_news(one)));

    let mut page = Markdown::default();
    page.heading(2, TITLE);
    if changed.is_empty() {
        let levels = counted(same.iter().map(|(_, pack)| pack.counts.kept).sum(), "level");
        page.paragraph(&format!(
            "No level changes: {levels} in {}, as before.",
            counted(same.len() as u64, "pack")
        ));
        return page.finish("");
    }
    let headlines: Vec<String> = changed.iter().map(|(name, pack)| headline(name, pack)).collect();
    page.list(&headlines, MAX_PACKS);
    if !same.is_empty() {
        page.paragraph(&format!("Unchanged: {}.", names_of(&same)));
    }
    let rows: Vec<_> = changed.iter().map(|(name, pack)| pack_row(name, pack)).collect();
    page.table(&["Pack", "By", "Levels", "Median", "Easiest", "Hardest"], 2, &rows, MAX_PACKS);
    for (name, pack) in changed.iter().take(MAX_PACKS) {
        add_details(&mut page, name, pack);
    }
    page.finish("")
}

fn names_of(packs: &[(String, &PackDiff)]) -> String {
    let mut names: Vec<String> = packs.iter().take(MAX_PACKS).map(|(name, _)| name.clone()).collect();
    if packs.len() > MAX_PACKS {
        names.push(format!("{} more", number((packs.len() - MAX_PACKS) as u64)));
    }
    list(&names)
}

/// The largest change of a median in the pack, with the part that has it unless that is the whole pack.
///
/// A part can become four times as hard while the median of its pack stays where it was.
fn largest_shift(pack: &PackDiff) -> (Shift, Option<&PartDiff>) {
    let is_large = |part: &&PartDiff| {
        [&part.before, &part.after].into_iter().flatten().all(|side| side.count >= MIN_LEVELS_OF_NOTABLE_PART)
    };
    let mut largest = (Shift::of_pack(pack), None);
    for part in pack.parts.iter().filter(is_large) {
        let shift = Shift::of_part(pack, part);
        if shift.size() >= NOTABLE_FACTOR && shift.size() > largest.0.size() {
            largest = (shift, Some(part));
        }
    }
    largest
}

/// The factor by which the hardest level rises, if no median shows that. A few levels that are added may be far
/// harder than all others.
fn rise_of_hardest(pack: &PackDiff) -> Option<f64> {
    let factor = Shift::of_pack(pack).factor_of_hardest();
    (factor >= NOTABLE_FACTOR_OF_HARDEST * largest_shift(pack).0.factor().max(1.0)).then_some(factor)
}

/// The new part that differs most from the old pack, if it does notably. It hardly moves the median of a large pack.
fn odd_new_part(pack: &PackDiff) -> Option<(Shift, &PartDiff)> {
    let is_new_and_large = |part: &&PartDiff| {
        part.before.is_none()
            && part.after.as_ref().is_some_and(|side| side.count >= MIN_LEVELS_OF_NOTABLE_PART)
    };
    let shifts =
        pack.parts.iter().filter(is_new_and_large).map(|part| (Shift::to_new_part(pack, part), part));
    let largest = shifts.max_by(|(one, _), (other, _)| one.size().total_cmp(&other.size()));
    largest.filter(|(shift, _)| shift.size() >= NOTABLE_FACTOR)
}

fn size_of_news(pack: &PackDiff) -> f64 {
    let of_new_part = odd_new_part(pack).map_or(1.0, |(shift, _)| shift.size());
    largest_shift(pack).0.size().max(rise_of_hardest(pack).unwrap_or(1.0)).max(of_new_part)
}

fn headline(name: &str, pack: &PackDiff) -> String {
    let counts = sentences::counts(pack.counts);
    let levels = sentences::level_count(pack);
    let (Some(before), Some(after)) = (&pack.before, &pack.after) else {
        let fate = if pack.status == PackStatus::Added { "is new" } else { "is left out" };
        return format!("{name} {fate}, with {levels}.");
    };
    if before.family != after.family {
        return format!(
            "{name} has {levels} in place of {}.",
            counted(before.count, &format!("{} level", before.family))
        );
    }
    let (shift, part) = largest_shift(pack);
    let mut extremes = String::new();
    if let Some((shift, part)) = odd_new_part(pack) {
        let direction = shift.direction();
        let name = sentences::part_name(part);
        extremes += &format!(" {name} is {direction} than the pack was: {}.", shift.median());
    }
    if let Some(factor) = rise_of_hardest(pack) {
        extremes += &format!(" Hardest level: {}.", with_factor(Shift::of_pack(pack).hardest(), factor));
    }
    if shift.size() < NOTABLE_FACTOR {
        return format!("{name} has about the same median {}.{extremes} Levels: {counts}.", after.scale);
    }
    let direction = shift.direction();
    let place = part
        .map(|part| format!(" in {}, levels {}", sentences::part_name(part), sentences::part_levels(part)));
    format!(
        "{name} gets {direction}{}: median {} {}.{extremes} Levels: {counts}.",
        place.unwrap_or_default(),
        after.scale,
        shift.median()
    )
}

fn pack_row(name: &str, pack: &PackDiff) -> Vec<String> {
    let [before, after] = [&pack.before, &pack.after].map(|side| side.as_ref().map_or(0, |side| side.count));
    let levels = transition(Some(number(before)), Some(number(after)));
    with_figures([name.to_owned(), sentences::scale_of(pack).to_owned(), levels], Shift::of_pack(pack))
}

fn with_figures(cells: impl IntoIterator<Item = String>, shift: Shift) -> Vec<String> {
    cells.into_iter().chain([shift.median(), shift.easiest(), shift.hardest()]).collect()
}

fn add_details(page: &mut Markdown, name: &str, pack: &PackDiff) {
    let has_parts = sentences::has_telling_parts(pack);
    let remarks: Vec<String> =
        sentences::remarks(pack).iter().map(|remark| capitalized(remark) + ".").collect();
    let levels = sentences::changed_levels(pack, code);
    if !has_parts && remarks.is_empty() && levels.is_empty() {
        return;
    }
    page.heading(3, name);
    page.list(&remarks, MAX_PARTS);
    if has_parts {
        let row = |part: &PartDiff| {
            with_figures(
                [sentences::part_name(part), sentences::part_levels(part)],
                Shift::of_part(pack, part),
            )
        };
        // If not all parts fit, those that stay as they are must not crowd out the others.
        let is_shown = |part: &&PartDiff| pack.parts.len() <= MAX_PARTS || part.before != part.after;
        let rows: Vec<_> = pack.parts.iter().filter(is_shown).map(row).collect();
        page.table(&["Part", "Levels", "Median", "Easiest", "Hardest"], 1, &rows, MAX_PARTS);
        if rows.len() < pack.parts.len() {
            page.paragraph(&format!(
                "Unchanged: {}.",
                counted((pack.parts.len() - rows.len()) as u64, "part")
            ));
        }
    }
    if !levels.is_empty() {
        page.folded_list("What becomes of the old levels", &levels);
    }
}
