//! Seeded edits of valid inputs: a quick stand-in for `scripts/fuzz.sh`.

use super::{PARSERS, Parser};
use crate::base::rng::Rng;

const ROUNDS: u64 = 1500;
const NUMBERS: [&str; 12] =
    ["0", "1", "2", "5", "32", "33", "255", "256", "-1", "0.5", "4294967295", "18446744073709551615"];
const PIECES: [&str; 12] = ["\n", "\"", "[", "{", "}", ",", "#", " ", "ä", "\0", "null", "\\u0000"];

/// One edit. Most keep the syntax whole, so that they reach the code behind it.
fn edit(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.index(bytes.len());
    let end_of = |from: usize, goes_on: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|byte| goes_on(byte)).count()
    };
    let (range, with): (_, Vec<u8>) = match rng.below(8) {
        0..3 => {
            let start = end_of(at, |byte| !byte.is_ascii_digit());
            (start..end_of(start, u8::is_ascii_digit), NUMBERS[rng.index(NUMBERS.len())].into())
        }
        3 | 4 => (at..at + 1, vec![bytes[(at + rng.index(20)) % bytes.len()]]),
        5 => (at..at, PIECES[rng.index(PIECES.len())].into()),
        6 => (at..at, bytes[at..end_of(at, |&byte| byte != b'\n')].to_vec()),
        _ => (at..(at + rng.index(30)).min(bytes.len() - 1), Vec::new()),
    };
    bytes.splice(range, with);
}

#[test]
fn edited_inputs_are_read_or_refused_with_a_cause() {
    let folder = tempfile::tempdir().unwrap();
    for Parser { name, samples, feed } in PARSERS {
        let (samples, mut read) = (samples(), 0);
        for sample in &samples {
            feed(sample, folder.path()).unwrap_or_else(|error| panic!("a sample for {name}: {error}"));
        }
        for round in 0..ROUNDS {
            let mut rng = Rng::stream(0, round);
            let mut bytes = samples[rng.index(samples.len())].clone();
            (0..=rng.below(3)).for_each(|_| edit(&mut bytes, &mut rng));
            match std::panic::catch_unwind(|| feed(&bytes, folder.path())) {
                Ok(outcome) => read += u64::from(outcome.is_ok()),
                Err(_) => panic!("{name} panicked on {:?}", String::from_utf8_lossy(&bytes)),
            }
        }
        assert!((ROUNDS / 100..ROUNDS).contains(&read), "{name} read {read} of {ROUNDS} edited inputs");
    }
}
