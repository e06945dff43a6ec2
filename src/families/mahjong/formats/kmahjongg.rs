//! KMahjongg's `.layout`: a grid of cells for each layer, with a `1` at each tile's top left.

use super::draft::{Drafts, MAX_CELLS};
use super::{content_lines, quoted};
use crate::base::error::Result;
use crate::families::mahjong::layout::MAX_LAYERS;

const SIZE_KEYS: [(char, usize); 3] = [('w', MAX_CELLS), ('h', MAX_CELLS), ('d', MAX_LAYERS as usize)];

pub(super) fn read(text: &str, drafts: &mut Drafts) -> Result<()> {
    // Some exporters note the name in a comment.
    let name = text.lines().find_map(|line| line.trim().strip_prefix("# name:"));
    let mut lines = content_lines(text).map(|(line, content)| (line, content.trim_start())).peekable();
    let (start, version) = lines.next().unwrap_or_default();
    let draft = drafts.begin(start, name.unwrap_or(""))?;
    let mut sizes = match version.to_ascii_lowercase().trim_start_matches('k') {
        "mahjongg-layout-v1.0" => [Some(32), Some(16), Some(5)],
        "mahjongg-layout-v1.1" => [None; 3],
        _ => {
            return Err(
                draft.error(start, format_args!("only v1.0 and v1.1 are known, not {}", quoted(version)))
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
                return Err(draft.error(line, cause));
            }
        }
    }
    let [Some(width), Some(height), Some(depth)] = sizes else {
        return Err(draft.error(start, "v1.1 needs the lines `w`, `h` and `d` before its rows"));
    };

    let (mut rows, mut last_line) = (0, start);
    for (line, content) in lines {
        if let Some(stray) = content.chars().find(|cell| !".1234".contains(*cell)) {
            return Err(
                draft.error(line, format_args!("{stray:?} has no meaning here; a row is made of `.1234`"))
            );
        }
        if content.len() != width {
            return Err(
                draft.error(line, format_args!("the row has {} cells instead of {width}", content.len()))
            );
        }
        // The other three quarters of a tile are wrong in some published files.
        for (x, _) in content.match_indices('1') {
            draft.add(line, [x, rows % height, rows / height].map(|number| number as i32))?;
        }
        (rows, last_line) = (rows + 1, line);
    }
    if rows != height * depth {
        let cause =
            format!("the file has {rows} rows, and {depth} layers of {height} make {}", height * depth);
        return Err(draft.error(last_line, cause));
    }
    Ok(())
}
