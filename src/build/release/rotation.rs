//! Tells whether a shipped pack's levels take turns.
//!
//! A header does not say so, but the levels' seeds do. Each table of a `rotate` has a stream of its own, and each
//! stored seed names its stream. With three tables, the streams of the levels read A B C A B C A.

use foldhash::HashMap;

use crate::base::error::Result;
use crate::pack::Pack;
use crate::pack::level::seed::StoredSeed;

/// A rotation that has not come round to its first table again is not recognised. It looks like parts of one level each.
pub(super) fn is_rotation(pack: &Pack) -> Result<bool> {
    // A pack that was re-ordered has no turns left, though its streams may alternate by chance.
    if pack.header.reorderings > 0 {
        return Ok(false);
    }
    let mut streams = Vec::new();
    pack.for_each_record(|record| {
        let seed = StoredSeed::parse(record.seed).filter(|_| record.replaces.is_none());
        streams.push(seed.map(|seed| seed.key));
        Ok(())
    })?;
    Ok(take_turns(&streams))
}

/// Whether some stream recurs only at multiples of a period, and so do all streams between two of its turns.
/// `None` stands for a level whose stream says nothing: an imported level, or the successor of a retired one.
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
