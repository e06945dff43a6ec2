//! Tells whether a shipped pack's levels take turns.
//!
//! A header does not say so, but the levels' seeds do. Each table of a `rotate` has a stream of its own, and each
//! stored seed names its stream. With three tables, the streams of the levels read A B C A B C A.

use foldhash::HashMap;

use crate::base::error::Result;
use crate::pack::Pack;
use crate::pack::level::seed::StoredSeed;

/// Whether the pack has a rotation that a re-ordering up to level `last` would disturb.
pub(super) fn rotates_within(pack: &Pack, last: u64) -> Result<bool> {
    let header = &pack.header;
    let mut streams = Vec::new();
    pack.for_each_record(|record| {
        let is_placed_otherwise = header.curve_of(record.number).is_some_and(|curve| curve.mixed)
            || header.design.is_pinned(record.number)
            || header.design.stages.contains(&record.number);
        let seed =
            StoredSeed::parse(record.seed).filter(|_| record.replaces.is_none() && !is_placed_otherwise);
        streams.push(seed.map(|seed| seed.key));
        Ok(())
    })?;
    // A pack that was re-ordered has no turns left, though its streams may alternate by chance.
    let has_whole_rounds = header.reorderings == 0 && take_turns(&streams);
    Ok(has_whole_rounds || start_of_first_round(&streams).is_some_and(|at| (at as u64) < last))
}

/// Where a rotation starts that has not come round to its first table again. It is at the end of the pack, and each
/// of its levels is the only one of its stream: A A A B C D.
pub(super) fn start_of_first_round(streams: &[Option<u64>]) -> Option<usize> {
    let mut counts = HashMap::<u64, usize>::default();
    for &stream in streams.iter().flatten() {
        *counts.entry(stream).or_default() += 1;
    }
    let known = streams.iter().enumerate().filter_map(|(at, stream)| Some((at, (*stream)?)));
    // One such level alone is no turn.
    known.rev().take_while(|(_, stream)| counts[stream] == 1).skip(1).last().map(|(at, _)| at)
}

/// Whether some stream recurs only at multiples of a period, and so do all streams between two of its turns.
/// `None` stands for a level whose stream says nothing: an imported or pinned level, a successor, or one of a mix.
pub(super) fn take_turns(streams: &[Option<u64>]) -> bool {
    // For each stream, its first position and the greatest common divisor of the distances between its levels.
    // That is 0 for a stream with a single level.
    let mut spacings = HashMap::<u64, (usize, usize)>::default();
    for (at, stream) in streams.iter().enumerate() {
        if let Some(stream) = stream {
            let (first, period) = spacings.entry(*stream).or_insert((at, 0));
            *period = greatest_common_divisor(*period, at - *first);
        }
    }
    spacings.values().filter(|&&(_, period)| period >= 2).any(|&(first, period)| {
        let mut between = streams[first + 1..first + period].iter().flatten().peekable();
        between.peek().is_some() && between.all(|other| spacings[other].1.is_multiple_of(period))
    })
}

fn greatest_common_divisor(one: usize, other: usize) -> usize {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}
