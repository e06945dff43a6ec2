//! Links to online solvers, which carry the puzzle in their path or query.

use super::cells::{Cells, holds_a_run};
use super::variant::{self, Sign};
use crate::base::error::{Error, Result};

/// The link in a line, from its host on.
pub(super) fn find(line: &str) -> Option<&str> {
    line.split(|mark: char| mark.is_whitespace() || "\"<>()".contains(mark)).find_map(|word| {
        let has_query =
            word.split_once('?').is_some_and(|(path, query)| path.contains('/') && query.contains('='));
        word.split_once("://")
            .map(|(_, rest)| rest)
            .or((has_query || word.starts_with("www.")).then_some(word))
    })
}

/// The first grid with empty cells in a link, since the player's state or the solution may follow.
/// `None` if nothing in it resembles a puzzle.
pub(super) fn read(link: &str) -> Option<Result<Cells>> {
    let link = link.replace("%2E", ".").replace("%2e", ".");
    let parts = || link.split(|mark| "/?&=#,;:".contains(mark));
    let grid = |part: &str| {
        let cells =
            [part, without_extension(part)].into_iter().filter_map(|text| Cells::from_text(text).ok());
        cells.into_iter().find(|cells| cells.count() == 81)
    };
    let found = parts().filter_map(grid).min_by_key(|cells| !cells.values().contains(&0));
    let has_data = found.is_some() || parts().any(|part| part.len() > 60);
    if let Some(name) = variant_of(&link).filter(|_| has_data) {
        return Some(Err(Sign::certain(name).error()));
    }
    found.map(Ok).or_else(|| {
        let longest = parts().filter(|part| part.len() > 60).max_by_key(|part| part.len())?;
        Some(Err(Error::input(match Cells::from_text(longest) {
            Ok(cells) if holds_a_run(longest) => format!("the link holds {} cells, not 81", cells.count()),
            _ => "the link holds no 81 digits; a packed form is not read".to_owned(),
        })))
    })
}

/// The variant that a link's path or query names. The host may serve classic puzzles too, whatever its name.
fn variant_of(link: &str) -> Option<&'static str> {
    let is_unset = |part: &&str| ["=0", "=false", "=no", "="].iter().any(|end| part.ends_with(end));
    let parts = link.split(['/', '?', '&', '#']).skip(1).filter(|part| !is_unset(part));
    // A long value is packed data, whose letters may spell anything.
    let names =
        parts.map(|part| if part.len() > 60 { part.split_once('=').unwrap_or_default().0 } else { part });
    variant::named_in(&names.collect::<Vec<_>>().join("/"))
}

fn without_extension(part: &str) -> &str {
    part.rsplit_once('.')
        .filter(|(_, end)| end.starts_with(char::is_alphabetic))
        .map_or(part, |(start, _)| start)
}
