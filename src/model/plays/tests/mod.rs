mod columns;
mod forms;
mod outcomes;
mod times;

use super::{Ending, Plays, PlaysReader};
use crate::base::error::Result;

/// Reads a log in which `@` stands for the start of an id. `columns` has choices with spaces between them.
fn read(text: &str, columns: &str) -> Result<Plays> {
    let mut reader = PlaysReader::new();
    for choice in columns.split_whitespace() {
        reader = reader.column(choice.parse()?);
    }
    reader.read_from(text.replace('@', "m000000000000000").as_bytes(), "p.csv")
}

/// The level, the player, the seconds and the outcome of each play.
#[track_caller]
fn plays(text: &str, columns: &str) -> Vec<(u32, u32, f32, bool)> {
    let log = read(text, columns).unwrap_or_else(|error| panic!("{text}: {error}"));
    log.plays
        .iter()
        .map(|play| (play.level, play.player, play.seconds, play.ending != Ending::Unsolved))
        .collect()
}

#[track_caller]
fn assert_refused(text: &str, columns: &str, cause: &str) {
    let error = read(text, columns).map(|log| log.summary).expect_err(text).to_string();
    assert!(error.contains(cause), "{cause:?} is not in {error:?}");
}
