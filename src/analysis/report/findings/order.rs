//! Findings about the order of the levels in one pack.

use super::{MAX_NAMED_LEVELS, is_often, level_numbers, of_its_levels};
use crate::analysis::finding::{Finding, Wording};
use crate::analysis::report::cliffs::Cliff;
use crate::analysis::report::kinds::ReportFinding;
use crate::analysis::report::order::{OFF_CURVE_SHARE, Occurrences, RECENT_LEVELS};
use crate::analysis::report::pack::MeasuredPack;
use crate::analysis::words::{amount, code, counted, id_list, percent, times};

/// A ramp is flat if its last tenth is harder than its first by less than this share. The gentlest built-in
/// profile, `mahjong_hard`, rises by 7%, and by as little as 4% in a short pack.
const FLAT_RISE: f64 = 0.03;
/// Players hardly feel a rise of less than this share.
const GENTLE_RISE: f64 = 0.15;
/// The shares of a pack's levels from which on a fault is flagged.
const OFTEN_ALIKE: f64 = 0.15;
const OFTEN_OFF_CURVE: f64 = 0.05;

pub(super) fn of(pack: &MeasuredPack) -> Vec<Finding<ReportFinding>> {
    let rules = [flattest_ramp, spikes, off_curve, same_outline, same_content];
    let cliffs = pack.cliffs.iter().map(|&found| cliff(pack, found));
    let found = cliffs.chain(rules.iter().filter_map(|rule| rule(pack)));
    found.map(|(kind, wording)| wording.of(kind, Some(&pack.name))).collect()
}

fn cliff(pack: &MeasuredPack, Cliff { number, segments, from, to }: Cliff) -> (ReportFinding, Wording) {
    let [earlier_part, later_part] = segments.map(|segment| pack.part_of_segment[segment]);
    let [earlier, later] = [earlier_part, later_part].map(|at| code(&pack.parts[at].part.name));
    let parts = if earlier == later { format!("in {earlier}") } else { format!("from {earlier} to {later}") };
    let start = format!("{} has a cliff at level {number}, {parts}: the {}", code(&pack.name), pack.scale);
    let figures = format!("from {} to {}", amount(pack.scale, from), amount(pack.scale, to));
    let (easier_part, harder_part, wording) = if to > from {
        let message = format!("{start} leaps {figures}, which is {}.", times(to / from));
        let advice = "Put a `part` between the two, or `mix` their profiles under one `curve`.";
        (earlier_part, later_part, Wording::check(message, advice))
    } else {
        let message = format!("{start} falls {figures}, and never gets back.");
        let advice = "Put the easier `part` first, or give the earlier levels an easier profile.";
        (later_part, earlier_part, Wording::check(message, advice))
    };
    (ReportFinding::Cliff { first: number, easier_part, harder_part, from, to }, wording)
}

fn flattest_ramp(pack: &MeasuredPack) -> Option<(ReportFinding, Wording)> {
    let rises = pack.order.ramps.iter().map(|(&run, ramp)| (run, ramp.rise(pack.scale)));
    let (run, rise) = rises.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, rise)| rise < GENTLE_RISE)?;
    let levels = [run.first, run.last];

    let name = code(&pack.name);
    let ramp = if levels == [1, pack.count()] {
        format!("The ramp of {name}")
    } else {
        format!("The ramp of levels {} to {} of {name}", run.first, run.last)
    };
    let change = if rise > 0.0 { format!("only {} harder", percent(rise)) } else { "no harder".to_owned() };
    let reason = format!("its last tenth is {change} than its first");
    if rise >= FLAT_RISE {
        return Some((
            ReportFinding::GentleRamp { levels, rise },
            Wording::note(format!("{ramp} is gentle: {reason}.")),
        ));
    }
    let [low, high] = [5, 95].map(|percent| pack.difficulty.percentile(percent));
    let advice = if high >= (1.0 + 2.0 * GENTLE_RISE) * low {
        format!(
            "The levels do differ in {}: sort them anew with `reorder = true`, or give them a `curve`.",
            pack.scale
        )
    } else {
        "Its levels are all alike: widen `min_score` and `max_score`, or add a `part` of a harder profile."
            .to_owned()
    };
    Some((
        ReportFinding::FlatRamp { levels, rise },
        Wording::check(format!("{ramp} is flat: {reason}."), advice),
    ))
}

fn spikes(pack: &MeasuredPack) -> Option<(ReportFinding, Wording)> {
    let mut spikes = pack.order.spike_finder.spikes.clone();
    spikes.sort_by(|a, b| b.factor.total_cmp(&a.factor));
    let worst = spikes.first()?;
    let numbers: Vec<u64> = spikes.iter().map(|spike| spike.number).collect();
    let subject = if spikes.len() == 1 { "it".to_owned() } else { format!("level {}", worst.number) };
    let message = format!(
        "{} spikes at {}: {subject} has {} the {} of any level around it.",
        code(&pack.name),
        level_numbers(&numbers),
        times(worst.factor),
        pack.scale
    );
    let ids = id_list(spikes.iter().take(MAX_NAMED_LEVELS).map(|spike| spike.id.as_str()));
    let advice = format!("Before it ships, `exclude = {ids}`; later, a `curve` with `reorder = true`.");
    Some((ReportFinding::Spikes { spikes }, Wording::check(message, advice)))
}

fn off_curve(pack: &MeasuredPack) -> Option<(ReportFinding, Wording)> {
    let Occurrences { count, first } = pack.order.off_curve;
    let levels_on_curves = pack.header.curves.iter().map(|curve| curve.last - curve.first + 1).sum();
    if !is_often(count, levels_on_curves, OFTEN_OFF_CURVE) {
        return None;
    }
    let message = format!(
        "{} strays from its curve: {}, from level {first} on, are more than {} of the range off.",
        code(&pack.name),
        of_its_levels(count, pack),
        percent(OFF_CURVE_SHARE),
    );
    let advice =
        "Shipped levels only change places: bring the `curve` nearer to them, or raise `count` to fill it.";
    Some((ReportFinding::OffCurve { count, first }, Wording::check(message, advice)))
}

fn same_outline(pack: &MeasuredPack) -> Option<(ReportFinding, Wording)> {
    let Occurrences { count, first } = pack.order.same_outline;
    if !is_often(count, pack.count(), OFTEN_ALIKE) {
        return None;
    }
    let message = format!(
        "Neighbours in {} look alike: {} have the outline of one of the {RECENT_LEVELS} before, first level {first}. \
         It has {} in all.",
        code(&pack.name),
        of_its_levels(count, pack),
        counted(pack.sample.outlines.distinct()?, "outline"),
    );
    Some((ReportFinding::SameOutline { count, first }, Wording::check(message, advice_for_variety(pack))))
}

fn same_content(pack: &MeasuredPack) -> Option<(ReportFinding, Wording)> {
    let Occurrences { count, first } = pack.order.same_motifs;
    if !is_often(count, pack.count(), OFTEN_ALIKE) {
        return None;
    }
    let message = format!(
        "Neighbours in {} look alike: {} ask mostly the same as the one before, first level {first}.",
        code(&pack.name),
        of_its_levels(count, pack),
    );
    Some((ReportFinding::SameContent { count, first }, Wording::check(message, advice_for_variety(pack))))
}

fn advice_for_variety(pack: &MeasuredPack) -> &'static str {
    if pack.header.curves.is_empty() {
        "Give it a `curve`, which keeps them apart, or `rotate` several profiles."
    } else {
        "Raise the curve's `apart`, or `mix` in another profile to choose from."
    }
}
