//! Finds the plays whose time is far from what their level and their player make likely.
//!
//! Tukey's median polish takes each level's and each player's median out of the logarithms. What is
//! left of a game that lay idle stands out, while a slow player or a hard level does not.

use super::plays::Timed;

/// A level or player with fewer plays has no median of its own, and shares that of a pool.
const OWN_MEDIAN: usize = 3;
/// The plays in a pool of levels of like difficulty.
const POOL: usize = 20;
const ROUNDS: usize = 3;
const DEVIATIONS: f64 = 4.0;
/// No time within this factor of the likely one is an outlier.
const SAFE_FACTOR: f64 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    Likely,
    Idle,
    Hasty,
}

/// One for each play. `labels` says how hard each level is meant to be.
pub(super) fn judge(plays: &[Timed], labels: &[f64]) -> Vec<Pace> {
    let level_plays = counts(plays.iter().map(|play| play.level), labels.len());
    let players = plays.iter().map(|play| play.player as usize + 1).max().unwrap_or(0);
    let player_plays = counts(plays.iter().map(|play| play.player), players);
    let pools = level_pools(&level_plays, labels);
    let is_known = |play: &Timed| player_plays[play.player as usize] >= OWN_MEDIAN;
    let sides = [
        grouped(plays, |play| pools[play.level as usize]),
        grouped(plays, |play| if is_known(play) { play.player } else { u32::MAX }),
    ];

    let mut rests: Vec<f32> = plays.iter().map(|play| play.log_seconds).collect();
    let mut values = Vec::new();
    for side in sides.iter().cycle().take(2 * ROUNDS) {
        for group in side.chunk_by(|a, b| a.0 == b.0) {
            values.clear();
            values.extend(group.iter().map(|&(_, play)| rests[play as usize]));
            let median = quantile(&mut values, 1, 2);
            group.iter().for_each(|&(_, play)| rests[play as usize] -= median);
        }
    }

    // A pool leaves more behind than an own median, so each of the four cases has its own limit.
    let case = |play: &Timed| {
        2 * usize::from(is_known(play)) + usize::from(level_plays[play.level as usize] >= OWN_MEDIAN)
    };
    let limits = [0, 1, 2, 3].map(|wanted| {
        let is_rare = plays.iter().filter(|play| case(play) == wanted).count() < POOL;
        let alike = plays.iter().zip(&rests).filter(|(play, _)| is_rare || case(play) == wanted);
        // Three quarters of a normal distribution lie within 1.15 deviations.
        let deviation = quantile(&mut Vec::from_iter(alike.map(|(_, rest)| rest.abs())), 3, 4) / 1.15;
        (DEVIATIONS * f64::from(deviation)).max(libm::log(SAFE_FACTOR))
    });
    let pace = |(play, &rest): (&Timed, &f32)| match f64::from(rest) / limits[case(play)] {
        1.0.. => Pace::Idle,
        ..-1.0 => Pace::Hasty,
        _ => Pace::Likely,
    };
    plays.iter().zip(&rests).map(pace).collect()
}

fn counts(items: impl Iterator<Item = u32>, size: usize) -> Vec<usize> {
    let mut counts = vec![0; size];
    items.for_each(|item| counts[item as usize] += 1);
    counts
}

/// For each level, itself or the first level of its pool.
fn level_pools(plays: &[usize], labels: &[f64]) -> Vec<u32> {
    let mut pools: Vec<u32> = (0..plays.len() as u32).collect();
    let mut thin: Vec<usize> = (0..plays.len()).filter(|&level| plays[level] < OWN_MEDIAN).collect();
    thin.sort_by(|&a, &b| labels[a].total_cmp(&labels[b]));
    let mut left: usize = thin.iter().map(|&level| plays[level]).sum();
    let (mut first, mut size) = (thin.first().copied().unwrap_or(0), 0);
    for level in thin {
        if size >= POOL && left >= POOL {
            (first, size) = (level, 0);
        }
        pools[level] = first as u32;
        size += plays[level];
        left -= plays[level];
    }
    pools
}

/// Each play's group and position, in the order of the groups.
fn grouped(plays: &[Timed], group: impl Fn(&Timed) -> u32) -> Vec<(u32, u32)> {
    let mut members: Vec<_> = plays.iter().map(group).zip(0..).collect();
    members.sort_unstable();
    members
}

/// Halfway between the two nearest values, or 0 of none.
fn quantile(values: &mut [f32], above: usize, below: usize) -> f32 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let ranks = [last * above / below, (last * above).div_ceil(below)];
    ranks.map(|rank| *values.select_nth_unstable_by(rank, f32::total_cmp).1).iter().sum::<f32>() / 2.0
}
