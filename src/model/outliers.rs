//! Finds the plays whose time is far from what is likely for their level and their player.
//!
//! The method is Tukey's median polish. From the logarithm of each time it subtracts the median of
//! its level, then the median of its player, and repeats that. What remains is the residual.
//!
//! Say a level usually takes 100 s, and a player usually takes twice as long as others. Then 200 s
//! leave a residual of 0, while 6,000 s, from a game that lay idle, leave a factor of 30.

use super::plays::TimedPlay;

/// A level or a player with fewer plays has no reliable median. Such players form one group, and
/// such levels are grouped with others of similar difficulty.
const MIN_PLAYS_FOR_MEDIAN: usize = 3;
/// The least number of plays in a group of such levels, and for estimating a standard deviation.
const MIN_GROUP_PLAYS: usize = 20;
const ROUNDS: usize = 3;
/// An outlier is more than this many standard deviations from the likely time.
const MAX_DEVIATIONS: f64 = 4.0;
/// An outlier is also more than this factor from the likely time.
const MAX_FACTOR: f64 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Plausibility {
    Plausible,
    TooSlow,
    TooQuick,
}

/// Judges each play. `difficulties` says how hard each level is meant to be.
pub(super) fn judge(plays: &[TimedPlay], difficulties: &[f64]) -> Vec<Plausibility> {
    let players = plays.iter().map(|play| play.player as usize + 1).max().unwrap_or(0);
    let plays_of_player = count_each(plays.iter().map(|play| play.player), players);
    let plays_of_level = count_each(plays.iter().map(|play| play.level), difficulties.len());
    let player_has_median = |play: &TimedPlay| plays_of_player[play.player as usize] >= MIN_PLAYS_FOR_MEDIAN;
    let level_has_median = |play: &TimedPlay| plays_of_level[play.level as usize] >= MIN_PLAYS_FOR_MEDIAN;

    let group_of_level = group_levels(&plays_of_level, difficulties);
    let by_level = sorted_by_group(plays, |play| group_of_level[play.level as usize]);
    let by_player =
        sorted_by_group(plays, |play| if player_has_median(play) { play.player } else { u32::MAX });
    let mut residuals: Vec<f32> = plays.iter().map(|play| play.log_seconds).collect();
    for _ in 0..ROUNDS {
        subtract_medians(&mut residuals, &by_level);
        subtract_medians(&mut residuals, &by_player);
    }

    // The median of a group leaves larger residuals than a level's or player's own median does. So
    // each of the four combinations gets its own limit, unless it has too few plays for one.
    let case_of =
        |play: &TimedPlay| 2 * usize::from(player_has_median(play)) + usize::from(level_has_median(play));
    let limits = [0, 1, 2, 3].map(|case| {
        let is_rare = plays.iter().filter(|play| case_of(play) == case).count() < MIN_GROUP_PLAYS;
        let alike = plays.iter().zip(&residuals).filter(|(play, _)| is_rare || case_of(play) == case);
        let mut sizes: Vec<f32> = alike.map(|(_, residual)| residual.abs()).collect();
        // Three quarters of a normal distribution lie within 1.15 standard deviations.
        let deviation = quantile(&mut sizes, 3, 4) / 1.15;
        (MAX_DEVIATIONS * f64::from(deviation)).max(libm::log(MAX_FACTOR))
    });
    let judge_play = |(play, &residual): (&TimedPlay, &f32)| match f64::from(residual) / limits[case_of(play)]
    {
        1.0.. => Plausibility::TooSlow,
        ..-1.0 => Plausibility::TooQuick,
        _ => Plausibility::Plausible,
    };
    plays.iter().zip(&residuals).map(judge_play).collect()
}

/// How often each number below `size` occurs.
fn count_each(numbers: impl Iterator<Item = u32>, size: usize) -> Vec<usize> {
    let mut counts = vec![0; size];
    for number in numbers {
        counts[number as usize] += 1;
    }
    counts
}

/// For each level, the first level of its group. A level with enough plays is a group by itself.
fn group_levels(plays_of_level: &[usize], difficulties: &[f64]) -> Vec<u32> {
    let mut groups: Vec<u32> = (0..plays_of_level.len() as u32).collect();
    let mut rarely_played: Vec<usize> =
        (0..plays_of_level.len()).filter(|&level| plays_of_level[level] < MIN_PLAYS_FOR_MEDIAN).collect();
    rarely_played.sort_by(|&a, &b| difficulties[a].total_cmp(&difficulties[b]));
    let mut plays_left: usize = rarely_played.iter().map(|&level| plays_of_level[level]).sum();
    let mut first_of_group = rarely_played.first().copied().unwrap_or(0);
    let mut plays_in_group = 0;
    for level in rarely_played {
        if plays_in_group >= MIN_GROUP_PLAYS && plays_left >= MIN_GROUP_PLAYS {
            first_of_group = level;
            plays_in_group = 0;
        }
        groups[level] = first_of_group as u32;
        plays_in_group += plays_of_level[level];
        plays_left -= plays_of_level[level];
    }
    groups
}

/// Each play as its group and its position, sorted by group.
fn sorted_by_group(plays: &[TimedPlay], group: impl Fn(&TimedPlay) -> u32) -> Vec<(u32, u32)> {
    let mut members: Vec<_> = plays.iter().map(group).zip(0..).collect();
    members.sort_unstable();
    members
}

/// Subtracts from each residual the median of its group.
fn subtract_medians(residuals: &mut [f32], sorted_by_group: &[(u32, u32)]) {
    let mut values = Vec::new();
    for group in sorted_by_group.chunk_by(|a, b| a.0 == b.0) {
        values.clear();
        values.extend(group.iter().map(|&(_, play)| residuals[play as usize]));
        let median = quantile(&mut values, 1, 2);
        for &(_, play) in group {
            residuals[play as usize] -= median;
        }
    }
}

/// The quantile at `numerator / denominator`, as the mean of the two nearest values. It is 0 if there
/// are no values.
fn quantile(values: &mut [f32], numerator: usize, denominator: usize) -> f32 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let lower = *values.select_nth_unstable_by(last * numerator / denominator, f32::total_cmp).1;
    let upper = *values.select_nth_unstable_by((last * numerator).div_ceil(denominator), f32::total_cmp).1;
    (lower + upper) / 2.0
}
