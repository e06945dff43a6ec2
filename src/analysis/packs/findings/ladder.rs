//! Findings between the packs of one family.

use crate::analysis::html::Finding;
use crate::analysis::packs::ladder::{Ladder, Rung, Shape};
use crate::analysis::words::{amount, code, list, percent, times};

/// From the usual top of one pack to the usual bottom of the next.
const GAP: f64 = 2.0;
/// From the end of one curve to the start of the next, which players meet back to back.
const CURVE_GAP: f64 = 1.25;
/// From here on, the harder pack has the harder level of a pair less than 60% of the time.
const ALIKE: f64 = 0.8;
/// With fewer levels, chance decides how two packs compare.
const ENOUGH_LEVELS: u64 = 20;
/// A longer ranking is read from the chart.
const MAX_RANKED: usize = 8;

pub(super) fn of(ladder: &Ladder) -> Vec<Finding> {
    let stages = ladder.rungs.iter().filter(|rung| rung.shape != Shape::Mixed);
    let stages: Vec<_> = stages.filter(|rung| rung.difficulty.total() >= ENOUGH_LEVELS).collect();
    let gaps = (1..stages.len()).filter_map(|at| gap(ladder, &stages[..at], &stages[at..]));
    let alike = stages.windows(2).filter_map(|pair| alike(pair[0], pair[1]));
    gaps.chain(ranking(ladder)).chain(alike).collect()
}

fn ranking(Ladder { family, scale, rungs }: &Ladder) -> Option<Finding> {
    let step = |rung: &Rung| format!("{} ({})", code(&rung.name), amount(*scale, rung.difficulty.median()));
    (2..=MAX_RANKED).contains(&rungs.len()).then(|| {
        let steps = list(&Vec::from_iter(rungs.iter().map(step)));
        Finding::note(format!("By median {scale}, the {family} levels rank from easy to hard as {steps}."))
    })
}

/// Where a rung starts and ends. A profile's rarest levels do not count.
fn ends(rung: &Rung) -> [f64; 2] {
    let percents = if rung.shape == Shape::Curved { [0, 100] } else { [5, 95] };
    percents.map(|percent| rung.difficulty.percentile(percent))
}

fn gap(Ladder { scale, .. }: &Ladder, easier: &[&Rung], harder: &[&Rung]) -> Option<Finding> {
    let below = easier.iter().max_by(|a, b| ends(a)[1].total_cmp(&ends(b)[1]))?;
    let above = harder.iter().min_by(|a, b| ends(a)[0].total_cmp(&ends(b)[0]))?;
    let (top, bottom) = (ends(below)[1], ends(above)[0]);
    let are_curves = (below.shape, above.shape) == (Shape::Curved, Shape::Curved);
    (top > 0.0 && bottom / top >= if are_curves { CURVE_GAP } else { GAP }).then(|| {
        let [from, to] = [top, bottom].map(|value| below.difficulty.precision.text(value));
        let (below, above) = (code(&below.name), code(&above.name));
        let text = format!(
            "There is a gap between {below} and {above}: the {scale} leaps from {} to {}, which is {}.",
            amount(*scale, top),
            amount(*scale, bottom),
            times(bottom / top),
        );
        let advice = match are_curves {
            true => format!("Raise `to` in the `curve` of {below}, or lower `from` in that of {above}."),
            false => format!(
                "Put levels between them, such as a pack with `curve = {{ from = {from}, to = {to} }}`."
            ),
        };
        Finding::concern(text, advice)
    })
}

/// Two modes of a game may well be equally hard, so this is no concern.
fn alike(easier: &Rung, harder: &Rung) -> Option<Finding> {
    let overlap = harder.difficulty.overlap(easier.difficulty);
    (overlap >= ALIKE && (easier.shape, harder.shape) == (Shape::Plain, Shape::Plain)).then(|| {
        let (easier, harder, overlap) = (code(&easier.name), code(&harder.name), percent(overlap));
        Finding::note(format!("{easier} and {harder} are about equally hard: they overlap by {overlap}."))
    })
}
