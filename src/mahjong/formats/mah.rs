//! mah's JSON: boards whose `map` is `[[z, [[y, cells]]]]`, in half tiles.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::draft::Drafts;
use super::{LineStarts, quoted};
use crate::base::error::Result;
use crate::mahjong::record::json_cause;

#[derive(Deserialize)]
struct File<'a> {
    #[serde(borrow)]
    boards: Vec<&'a RawValue>,
}

/// The cells stay text for now, so that a message can name their line.
#[derive(Deserialize)]
#[serde(expecting = "a board with `name` and `map`")]
struct Board<'a> {
    name: Option<String>,
    #[serde(borrow)]
    map: Vec<(i16, Vec<Row<'a>>)>,
}

type Row<'a> = (i16, &'a RawValue);

pub(super) fn read(text: &str, drafts: &mut Drafts) -> Result<()> {
    let lines = LineStarts::new(text);
    let line_of = |part: &RawValue| lines.line_of(part.get().as_ptr().addr() - text.as_ptr().addr());
    let not_mah = |cause| format!("this is no layout of mah: {}", json_cause(&cause));
    // The game's own collection is a bare list of boards.
    let boards = if text.trim_start().starts_with('[') {
        serde_json::from_str(text)
    } else {
        serde_json::from_str(text).map(|file: File| file.boards)
    };
    for board in boards.map_err(|cause| drafts.error(cause.line(), not_mah(cause)))? {
        let start = line_of(board);
        let Board { name, map } = serde_json::from_str(board.get())
            .map_err(|cause| drafts.error(start + cause.line().saturating_sub(1), not_mah(cause)))?;
        let draft = drafts.begin(start, name.as_deref().unwrap_or(""))?;
        for (z, rows) in map {
            for (y, cells) in rows {
                let line = line_of(cells);
                let Some(runs) = runs(cells.get()) else {
                    let cause =
                        format!("expected an x, or a list of x and [x, count], not {}", quoted(cells.get()));
                    return Err(draft.error(line, cause));
                };
                for x in
                    runs.into_iter().flat_map(|(x, count)| (i32::from(x)..).step_by(2).take(count as usize))
                {
                    draft.add(line, [x, y.into(), z.into()])?;
                }
            }
        }
    }
    Ok(())
}

/// The first `x` and the length of each run of tiles in a row.
fn runs(cells: &str) -> Option<Vec<(i16, u32)>> {
    let single = |text: &str| text.parse().ok().map(|x| (x, 1));
    if let Some(run) = single(cells) {
        return Some(vec![run]);
    }
    let items: Vec<&RawValue> = serde_json::from_str(cells).ok()?;
    items.iter().map(|item| single(item.get()).or_else(|| serde_json::from_str(item.get()).ok())).collect()
}
