//! mah's JSON: boards whose `map` is `[[z, [[y, cells]]]]`, in half tiles.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::stated::StatedLayouts;
use super::{LineStarts, quoted};
use crate::base::error::Result;
use crate::families::mahjong::json::{self, Whole};

type Coordinate = Whole<-32_768, 32_767>;

// A `Part` stays text at first, so that a message can name its line.
#[derive(Deserialize)]
struct File<Part> {
    boards: Vec<Part>,
}

#[derive(Deserialize)]
struct Board<Part> {
    name: Option<String>,
    map: Vec<(Coordinate, Vec<(Coordinate, Part)>)>,
}

pub(super) fn read(text: &str, layouts: &mut StatedLayouts) -> Result<()> {
    let lines = LineStarts::new(text);
    let line_of = |part: &RawValue| lines.line_of(part.get().as_ptr().addr() - text.as_ptr().addr());
    let not_mah = |cause: String| format!("this is no layout of mah: {cause}");
    // The game's own collection is a bare list of boards.
    let boards: Result<Vec<&RawValue>, _> = if text.trim_start().starts_with('[') {
        serde_json::from_str(text)
    } else {
        serde_json::from_str(text).map(|file: File<_>| file.boards)
    };
    let boards = boards.map_err(|error| {
        layouts.error(error.line(), not_mah(json::cause::<File<IgnoredAny>>(text.as_bytes(), &error)))
    })?;
    for board in boards {
        let start = line_of(board);
        let Board::<&RawValue> { name, map } = serde_json::from_str(board.get()).map_err(|error| {
            let cause = json::cause::<Board<IgnoredAny>>(board.get().as_bytes(), &error);
            layouts.error(start + error.line().saturating_sub(1), not_mah(cause))
        })?;
        let layout = layouts.begin(start, name.as_deref().unwrap_or(""))?;
        for (z, rows) in map {
            for (y, cells) in rows {
                let line = line_of(cells);
                let Some(runs) = runs(cells.get()) else {
                    let cause =
                        format!("expected an x, or a list of x and [x, count], not {}", quoted(cells.get()));
                    return Err(layout.error(line, cause));
                };
                for x in
                    runs.into_iter().flat_map(|(x, count)| (x.0 as i32..).step_by(2).take(count.0 as usize))
                {
                    layout.add(line, [x, y.0 as i32, z.0 as i32])?;
                }
            }
        }
    }
    Ok(())
}

/// The first `x` and the length of each run of tiles in a row.
fn runs(cells: &str) -> Option<Vec<(Coordinate, Whole<0, { u32::MAX as i64 }>)>> {
    let single = |text: &str| serde_json::from_str(text).ok().map(|x| (x, Whole(1)));
    if let Some(run) = single(cells) {
        return Some(vec![run]);
    }
    let items: Vec<&RawValue> = serde_json::from_str(cells).ok()?;
    items.iter().map(|item| single(item.get()).or_else(|| serde_json::from_str(item.get()).ok())).collect()
}
