//! Our own text form: a picture of each layer, with a line for each row of tiles.
//!
//! ```text
//! packgen-layout 1
//! name: example
//!
//! layer 0
//! ..[][]..       `[]` is a tile, and `.` half a tile's width of nothing
//! ()[][]()       `()` is a tile that lies half a row lower
//! ..[][]..
//! ```

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::stated::{NamedLayout, StatedLayout, StatedLayouts};
use super::{content_lines, quoted};
use crate::base::error::Result;
use crate::families::mahjong::layout::MAX_LAYERS;

pub(super) const FIRST_LINE: &str = "packgen-layout 1";

pub(super) fn read(text: &str, layouts: &mut StatedLayouts) -> Result<()> {
    let mut lines = content_lines(text).peekable();
    if let Some((line, first)) =
        lines.next().filter(|(_, first)| !first.split_whitespace().eq(FIRST_LINE.split(' ')))
    {
        return Err(
            layouts.error(line, format_args!("this packgen reads `{FIRST_LINE}`, not {}", quoted(first)))
        );
    }
    let mut blanks = (1..).zip(text.lines()).filter(|(_, content)| content.trim().is_empty()).peekable();
    while let Some(&(start, first)) = lines.peek() {
        let name = name_in(first);
        if name.is_some() {
            lines.next();
        }
        let layout = layouts.begin(start, name.unwrap_or(""))?;
        let mut layers = Vec::new();
        let mut row = 0;
        while let Some((line, content)) = lines.next_if(|(_, content)| name_in(content).is_none()) {
            let blank_above = std::iter::from_fn(|| blanks.next_if(|&(blank, _)| blank < line)).last();
            if let Some(number) = after_keyword(content, "layer") {
                let z = number
                    .trim_end_matches(':')
                    .parse::<u8>()
                    .ok()
                    .filter(|&z| z < MAX_LAYERS)
                    .ok_or_else(|| {
                        layout
                            .error(line, format_args!("`layer` needs a number from 0 to {}", MAX_LAYERS - 1))
                    })?;
                if layers.contains(&z) {
                    return Err(layout.error(line, format_args!("layer {z} has been drawn already")));
                }
                layers.push(z);
                row = 0;
            } else if let Some(&z) = layers.last() {
                // A blank line could be meant as an empty row or as nothing, and the two would put the
                // tiles below it in different rows.
                if let Some((blank, _)) = blank_above {
                    let cause = "a blank line within a layer; delete it, or write `.` for an empty row";
                    return Err(layout.error(blank, cause));
                }
                read_row(content, line, [2 * row, z.into()], layout)?;
                row += 1;
            } else {
                return Err(layout.error(line, format_args!("expected `layer 0`, not {}", quoted(content))));
            }
        }
    }
    Ok(())
}

fn name_in(line: &str) -> Option<&str> {
    after_keyword(line, "name")?.strip_prefix(':')
}

fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = line.trim_start().split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then(|| rest.trim_start())
}

fn read_row(row: &str, line: usize, [y, z]: [i32; 2], layout: &mut StatedLayout) -> Result<()> {
    let mut cells = (0..).zip(row.chars()).peekable();
    while let Some((x, cell)) = cells.next() {
        match (cell, cells.next_if(|&(_, next)| matches!((cell, next), ('[', ']') | ('(', ')')))) {
            ('.', _) => {}
            (_, Some(_)) => layout.add(line, [x, y + i32::from(cell == '('), z])?,
            (_, None) => {
                let cause = format!(
                    "column {}: {cell:?} has no meaning here; a row is made of `[]`, `()` and `.`",
                    x + 1
                );
                return Err(layout.error(line, cause));
            }
        }
    }
    Ok(())
}

/// The layout in this form, without the first line.
impl fmt::Display for NamedLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height, _] = self.layout.extent();
        let mut layers = BTreeMap::new();
        for at in self.layout.positions() {
            let rows = layers.entry(at.z).or_insert_with(|| vec![vec!['.'; width]; height / 2]);
            let tile = if at.y % 2 == 0 { ['[', ']'] } else { ['(', ')'] };
            rows[usize::from(at.y / 2)][at.x.into()..][..2].copy_from_slice(&tile);
        }
        writeln!(f, "name: {}", self.name)?;
        for (z, rows) in layers {
            writeln!(f, "\nlayer {z}")?;
            let used =
                rows.iter().rposition(|row| row.iter().any(|&cell| cell != '.')).map_or(0, |last| last + 1);
            for row in &rows[..used] {
                row.iter().chain(&['\n']).try_for_each(|&cell| f.write_char(cell))?;
            }
        }
        Ok(())
    }
}
