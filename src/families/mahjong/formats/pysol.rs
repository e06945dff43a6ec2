//! PySolFC's layout strings: a `0`, and three letters for each stack of tiles.
//!
//! The letters `a` to `z` and `A` to `Z` count from 0. The first is 7 × the stack's lowest layer, plus its
//! height less one. The others are `x` and `y` in half tiles. A string may stand alone, wrapped or not,
//! or in the game's own `r(5001, "Name", layout="0aaa" + "aca")`, of which a file may hold many.

use super::stated::{StatedLayout, StatedLayouts};
use super::{content_lines, quoted};
use crate::base::error::Result;

/// Whether a file whose first line is `first` is of this form.
pub(super) fn recognises(first: &str, text: &str) -> bool {
    let bare = first.trim_start_matches(['"', '\'']).strip_prefix('0');
    bare.is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_alphabetic()))
        || content_lines(text).any(|(_, content)| after_key(content).is_some())
}

/// What follows `layout=` in a line, if that is a string or is left to the next line.
fn after_key(line: &str) -> Option<&str> {
    line.match_indices("layout").find_map(|(at, key)| {
        let rest = line[at + key.len()..].trim_start().strip_prefix('=')?.trim_start();
        (rest.is_empty() || rest.trim_start_matches(['"', '\'']).starts_with('0')).then_some(rest)
    })
}

pub(super) fn read(text: &str, layouts: &mut StatedLayouts) -> Result<()> {
    let is_source = content_lines(text).any(|(_, content)| after_key(content).is_some());
    let mut lines = content_lines(text).peekable();
    let mut name = "";
    while let Some((start, content)) = lines.next() {
        if content.trim_start().starts_with("r(") {
            let before_string = &content[..content.len() - after_key(content).map_or(0, str::len)];
            name = before_string.split('"').nth(1).unwrap_or("");
        }
        let Some(mut piece) = (if is_source { after_key(content) } else { Some(content) }) else { continue };
        let layout = layouts.begin(start, std::mem::take(&mut name))?;
        let mut line = start;
        let mut symbols = Vec::new();
        loop {
            let end = piece.find([')', ',']).filter(|_| is_source);
            let kept = piece[..end.unwrap_or(piece.len())]
                .chars()
                .filter(|&c| !c.is_whitespace() && !"\"'+\\".contains(c));
            symbols.extend(kept.map(|symbol| (line, symbol)));
            // A `0` stands only at the start of a string, so a line that starts with one begins the next layout.
            let goes_on =
                |next: &str| is_source || !next.trim_start().trim_start_matches(['"', '\'']).starts_with('0');
            let Some(next) = lines.next_if(|&(_, next)| end.is_none() && goes_on(next)) else { break };
            (line, piece) = next;
        }
        add_stacks(&symbols, line, layout)?;
    }
    Ok(())
}

/// Each of `symbols` comes with its line.
fn add_stacks(symbols: &[(usize, char)], last_line: usize, layout: &mut StatedLayout) -> Result<()> {
    let Some(((_, '0'), letters)) = symbols.split_first() else {
        return Err(layout.error(last_line, "a layout string of PySolFC starts with `0`"));
    };
    let number = |&(line, symbol): &(usize, char)| match symbol {
        'a'..='z' => Ok((line, symbol as i32 - 'a' as i32)),
        'A'..='Z' => Ok((line, symbol as i32 - 'A' as i32 + 26)),
        _ => Err(layout.error(
            line,
            format_args!("{} has no meaning in a layout string of PySolFC", quoted(&symbol.to_string())),
        )),
    };
    let numbers = letters.iter().map(number).collect::<Result<Vec<_>>>()?;
    let (stacks, []) = numbers.as_chunks() else {
        let cause = format!("the string has {} letters, and each stack takes three", numbers.len());
        return Err(layout.error(last_line, cause));
    };
    for &[(line, stack), (_, x), (_, y)] in stacks {
        (stack / 7..=stack / 7 + stack % 7).try_for_each(|z| layout.add(line, [x, y, z]))?;
    }
    Ok(())
}
