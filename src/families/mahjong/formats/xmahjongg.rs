//! xmahjongg's layouts: a line `row column level` for each tile, in half tiles.

use super::stated::StatedLayouts;
use super::{content_lines, quoted};
use crate::base::error::Result;

pub(super) fn read(text: &str, layouts: &mut StatedLayouts) -> Result<()> {
    let layout = layouts.begin(content_lines(text).next().unwrap_or_default().0, "")?;
    for (line, content) in content_lines(text) {
        let Some([row, column, level]) = numbers(content) else {
            let cause =
                format!("expected three whole numbers, `row column level`, not {}", quoted(content.trim()));
            return Err(layout.error(line, cause));
        };
        layout.add(line, [column, row, level])?;
    }
    Ok(())
}

/// The three numbers of a line, which may end in a comment.
pub(super) fn numbers(line: &str) -> Option<[i32; 3]> {
    let mut words = line.split('#').next()?.split_whitespace();
    let mut number = || words.next()?.parse().ok();
    let numbers = [number()?, number()?, number()?];
    words.next().is_none().then_some(numbers)
}
