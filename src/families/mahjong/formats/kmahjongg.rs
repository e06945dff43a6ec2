//! KMahjongg's `.layout`: a grid of cells for each layer, with a `1` at each tile's top left.

use super::stated::{MAX_CELLS, StatedLayouts};
use super::{content_lines, quoted};
use crate::base::error::Result;
use crate::families::mahjong::layout::MAX_LAYERS;

const SIZE_KEYS: [(char, usize); 3] = [('w', MAX_CELLS), ('h', MAX_CELLS), ('d', MAX_LAYERS as usize)];

pub(super) fn read(text: &str, layouts: &mut StatedLayouts) -> Result<()> {
    // Some exporters note the name in a comment.
    let name = text.lines().find_map(|line| line.trim().strip_prefix("# name:"));
    let mut lines = content_lines(text).map(|(line, content)| (line, content.trim_start())).peekable();
    let (start, version) = lines.next().unwrap_or_default();
    let layout = layouts.begin(start, name.unwrap_or(""))?;
    let mut sizes = match version.to_ascii_lowercase().trim_start_matches('k') {
        "mahjongg-layout-v1.0" => [Some(32), Some(16), Some(5)],
        "mahjongg-layout-v1.1" => [None; 3],
        _ => {
            return Err(
                layout.error(start, format_args!("only v1.0 and v1.1 are known, not {}", quoted(version)))
            );
        }
    };
    while let Some((line, content)) = lines.next_if(|(_, content)| content.starts_with(['w', 'h', 'd'])) {
        for (size, (key, limit)) in sizes.iter_mut().zip(SIZE_KEYS) {
            let Some(number) = content.strip_prefix(key) else { continue };
            *size = number.trim().parse().ok().filter(|number| (1..=limit).contains(number));
            if size.is_none() {
                let cause =
                    format!("`{key}` needs a number from 1 to the limit of {limit}, not {}", quoted(number));
                return Err(layout.error(line, cause));
            }
        }
    }
    let [Some(width), Some(height), Some(depth)] = sizes else {
        return Err(layout.error(start, "v1.1 needs the lines `w`, `h` and `d` before its rows"));
    };

    let mut rows = 0;
    let mut last_line = start;
    for (line, content) in lines {
        if let Some(stray) = content.chars().find(|cell| !".1234".contains(*cell)) {
            return Err(
                layout.error(line, format_args!("{stray:?} has no meaning here; a row is made of `.1234`"))
            );
        }
        if content.len() != width {
            return Err(
                layout.error(line, format_args!("the row has {} cells instead of {width}", content.len()))
            );
        }
        // `2`, `3` and `4` mark a tile's other quarters. They are ignored, because some published files
        // have them wrong.
        for (x, _) in content.match_indices('1') {
            layout.add(line, [x, rows % height, rows / height].map(|number| number as i32))?;
        }
        rows += 1;
        last_line = line;
    }
    if rows != height * depth {
        let cause =
            format!("the file has {rows} rows, and {depth} layers of {height} make {}", height * depth);
        return Err(layout.error(last_line, cause));
    }
    Ok(())
}
