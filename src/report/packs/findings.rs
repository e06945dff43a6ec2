//! What stands out in packs, as sentences. `docs/tuning.md` lists the rules.

use super::{Group, PackSurvey, ladders};
use crate::report::html::Finding;
use crate::report::sample::TallyCounts;
use crate::report::words::{counted, list, number, percent, rounded};
use crate::run::rejection_meaning;

/// From here on, about one pair of levels in seven is the wrong way round.
const HEAVY_OVERLAP: f64 = 0.3;
const GOAL_MET: f64 = 0.9;
const DOMINANT_REJECTION: f64 = 0.5;
const MANY_DUPLICATES: f64 = 0.1;
const ONE_SCORE: f64 = 0.9;
const FEW_OUTLINES: u64 = 100;
const DOMINANT_OUTLINE: f64 = 0.2;
/// With fewer levels, chance alone makes a label rare or a score common.
const ENOUGH_LEVELS: u64 = 50;

/// Concerns come first.
pub(super) fn of(packs: &[PackSurvey]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for ladder in ladders(packs) {
        findings.extend(order(&ladder));
        findings.extend(ladder.windows(2).filter_map(|pair| overlap(pair[0], pair[1])));
    }
    for group in packs.iter().flat_map(|pack| &pack.groups) {
        findings.extend([old_scoring(group), goal(group), rejection(group)].into_iter().flatten());
        if group.sample.levels() >= ENOUGH_LEVELS {
            findings.extend(group.sample.tallies.iter().filter_map(|tally| rare_labels(group, tally)));
            findings.extend([outlines(group), one_score(group)].into_iter().flatten());
        } else {
            let (name, levels) = (&group.name, counted(group.sample.levels(), "level"));
            findings.push(Finding::note(format!(
                "`{name}` has only {levels}; its variety is judged from {ENOUGH_LEVELS} on."
            )));
        }
    }
    findings.sort_by_key(|finding| !finding.concern);
    if !findings.iter().any(|finding| finding.concern) {
        findings.push(Finding::note("Nothing calls for a closer look.".to_owned()));
    }
    findings
}

fn order(ladder: &[&Group]) -> Option<Finding> {
    let step = |group: &&Group| format!("`{}` ({})", group.name, group.sample.scores.percentile_text(50));
    let steps: Vec<_> = ladder.iter().map(step).collect();
    let family = ladder[0].profile.family();
    (steps.len() > 1).then(|| {
        Finding::note(format!(
            "By median score, the {family} levels rank from easy to hard as {}.",
            list(&steps)
        ))
    })
}

fn overlap(easier: &Group, harder: &Group) -> Option<Finding> {
    let overlap = harder.sample.scores.overlap(&easier.sample.scores);
    let are_meant_alike = (&easier.profile, easier.band) == (&harder.profile, harder.band);
    (overlap >= HEAVY_OVERLAP && !are_meant_alike).then(|| {
        Finding::concern(format!(
            "`{0}` and `{1}` overlap by {2}: of one level from each, the one from `{1}` is the harder only {3} of the time.",
            easier.name,
            harder.name,
            percent(overlap),
            percent(harder.sample.scores.chance_above(&easier.sample.scores)),
        ))
    })
}

fn old_scoring(group: &Group) -> Option<Finding> {
    (!group.has_current_scoring()).then(|| {
        Finding::note(format!(
            "`{}` holds scores of scoring revision {}, and this packgen has revision {}. Scores are compared only within one revision.",
            group.name,
            group.scoring_revision,
            group.profile.kind().scoring_revision,
        ))
    })
}

fn goal(group: &Group) -> Option<Finding> {
    let (name, (goal, reached)) = (&group.name, group.goal.as_ref().filter(|(_, reached)| reached.of > 0)?);
    let result = format!("{} of {}", percent(reached.share()), goal.description);
    Some(match &goal.unreachable {
        Some(why) => {
            Finding::concern(format!("`{name}` has a soft goal that no level can reach: {why}. {result}."))
        }
        None if reached.share() < GOAL_MET => {
            Finding::concern(format!("`{name}` misses its soft goal: only {result}."))
        }
        None => Finding::note(format!("`{name}` does well on its soft goal: {result}.")),
    })
}

fn rejection(Group { name, counts, profile, .. }: &Group) -> Option<Finding> {
    let duplicates = counts.rejected.get("duplicate").copied().unwrap_or(0);
    let repeats = duplicates as f64 / (counts.count + duplicates) as f64;
    if repeats >= MANY_DUPLICATES {
        let repeats = percent(repeats);
        return Some(Finding::concern(format!(
            "`{name}` is running out of distinct levels: {repeats} of those made were duplicates."
        )));
    }
    let &(reason, count) = counts.ranked_rejections().first()?;
    (counts.share(count) >= DOMINANT_REJECTION).then(|| {
        Finding::concern(format!(
            "`{name}` loses {} of its candidates to `{reason}`{}. A level takes {} candidates.",
            percent(counts.share(count)),
            rejection_meaning(profile.kind(), reason)
                .map(|meaning| format!(": {meaning}"))
                .unwrap_or_default(),
            rounded(1.0 / counts.share(counts.count)),
        ))
    })
}

/// A label is rare in a share of the levels below half of one over the number of expected labels,
/// or a tenth of that number's inverse where each level has only one.
fn rare_labels(group: &Group, counts: &TallyCounts) -> Option<Finding> {
    let expected: Vec<_> = counts.shares().into_iter().filter(|share| share.label.expected).collect();
    let bound = if counts.tally.one_per_level { 0.1 } else { 0.5 } / expected.len() as f64;
    let rare = expected.iter().filter(|share| share.of_levels < bound);
    let rare: Vec<_> =
        rare.map(|share| format!("`{}` in {}", share.label.name, percent(share.of_levels))).collect();
    (!rare.is_empty()).then(|| {
        let (name, noun) = (&group.name, counts.tally.noun);
        Finding::concern(format!(
            "In `{name}`, not every allowed {noun} gets its turn: {} of the levels.",
            list(&rare)
        ))
    })
}

fn outlines(Group { name, sample, .. }: &Group) -> Option<Finding> {
    let (distinct, levels) = (sample.outlines.distinct()?, sample.levels());
    let commonest = sample.outlines.commonest() as f64 / levels as f64;
    (distinct < FEW_OUTLINES.min(levels / 2) || commonest >= DOMINANT_OUTLINE).then(|| {
        Finding::concern(format!(
            "`{name}` looks repetitive: its {} levels have {}, and {} share the commonest.",
            number(levels),
            counted(distinct, "distinct outline"),
            percent(commonest),
        ))
    })
}

fn one_score(Group { name, sample, .. }: &Group) -> Option<Finding> {
    let (score, share) = sample.scores.mode();
    (share >= ONE_SCORE).then(|| {
        let (share, score) = (percent(share), sample.scores.precision.text(score));
        Finding::note(format!("In `{name}`, {share} of the levels score {score}, so a ramp or a band can hardly tell them apart."))
    })
}
