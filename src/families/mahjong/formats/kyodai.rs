//! Kyodai's `.lay`: a version, a name, and a digit for each cell, with a `1` at each tile's top left.

use super::stated::StatedLayouts;
use super::{content_lines, quoted};
use crate::base::error::Result;

const WIDTH: i32 = 34;
const HEIGHT: i32 = 20;
const CELLS: i32 = 5 * HEIGHT * WIDTH;

pub(super) fn read(text: &str, layouts: &mut StatedLayouts) -> Result<()> {
    let (start, version) = content_lines(text).next().unwrap_or_default();
    if !["kyodai 3.0", "kyodai 6.0"].contains(&&*version.trim().to_ascii_lowercase()) {
        return Err(
            layouts.error(start, format_args!("only Kyodai 3.0 and 6.0 are known, not {}", quoted(version)))
        );
    }
    // The name may be empty or start with `#`, and a category may follow it.
    let mut lines = (1..).zip(text.lines()).skip(start);
    let (mut last_line, title) = lines.next().unwrap_or((start, ""));
    let layout = layouts.begin(start, title.split("::").next().unwrap_or(title))?;
    let mut cells = 0;
    for (line, content) in lines {
        for digit in content.trim().chars() {
            match digit {
                '0' => {}
                '1' => layout.add(line, [cells % WIDTH, cells / WIDTH % HEIGHT, cells / (WIDTH * HEIGHT)])?,
                _ => {
                    return Err(
                        layout.error(line, format_args!("{digit:?} has no meaning here; a cell is 0 or 1"))
                    );
                }
            }
            cells += 1;
            last_line = line;
        }
        if cells == CELLS {
            return Ok(());
        }
    }
    Err(layout.error(last_line, format_args!("the layout has {cells} digits instead of {CELLS}")))
}
