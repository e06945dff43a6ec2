use std::path::PathBuf;

use crate::base::score::Score;
use crate::build::pipeline::ramp::{CHUNK_BYTES, READ_BYTES, RampSorter};

#[test]
fn any_length_of_chunk_gives_the_order_of_a_stable_sort() {
    // A score of 10 hundredths has a newline among its bytes.
    let level = |at: u32| {
        (
            (Score::from_hundredths(at * 7919 % 23), Score::from_hundredths(at % 3)),
            format!("{at:0>width$}", width = at as usize % 90),
        )
    };
    let levels: Vec<_> = (0..3000).map(level).collect();
    let mut sorted = levels.clone();
    sorted.sort_by_key(|&(score, _)| score);
    for chunk_bytes in [1, 1000, 2 * READ_BYTES, CHUNK_BYTES] {
        let mut ramp = RampSorter::new(tempfile::tempfile().unwrap(), PathBuf::new(), chunk_bytes);
        for (rank, body) in &levels {
            ramp.add(*rank, body.as_bytes()).unwrap();
        }
        let mut released = Vec::new();
        let take = |body: &[u8]| {
            released.push(body.to_vec());
            Ok(())
        };
        ramp.finish(take).unwrap();
        assert!(released.iter().eq(sorted.iter().map(|(_, body)| body.as_bytes())), "{chunk_bytes}");
    }
}
