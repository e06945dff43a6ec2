//! Rows drawn with bars, in which a space may stand for an empty cell.

use super::cells::{Cells, is_frame, value_of};

pub(super) fn is_bar(mark: char) -> bool {
    "|!¦│┃║┆┇┊┋╎╏".contains(mark)
}

/// The row of a line with a bar after every cell, or with bars around its boxes and each cell in
/// its own column.
pub(super) fn read(line: &str) -> Option<Cells> {
    let text = line.trim();
    if text.starts_with(is_bar) && text.ends_with(is_bar) {
        let parts: Vec<&str> = text.split(is_bar).filter(|part| !part.is_empty()).collect();
        match parts.len() {
            4 | 6 | 9 => return cell_by_cell(&parts),
            2 | 3 => return box_by_box(&parts),
            _ => {}
        }
    }
    let parts: Vec<&str> = line.split(is_bar).collect();
    if parts.len() == 9 { cell_by_cell(&parts) } else { None }
}

fn cell_by_cell(parts: &[&str]) -> Option<Cells> {
    let mut cells = Cells::default();
    for part in parts {
        let mut marks = part.trim().chars();
        cells.push(marks.next().map_or(Some(0), value_of).filter(|_| marks.next().is_none())?);
    }
    Some(cells)
}

fn box_by_box(parts: &[&str]) -> Option<Cells> {
    let width = parts[0].chars().count();
    let places: &[usize] = match (parts.len(), width) {
        (2, 2) => &[0, 1],
        (2, 5) => &[1, 3],
        (2, 6) => &[1, 4],
        (_, 3) => &[0, 1, 2],
        (3, 5) => &[0, 2, 4],
        (_, 7) => &[1, 3, 5],
        (_, 9) => &[1, 4, 7],
        _ => return None,
    };
    let mut cells = Cells::default();
    for part in parts {
        if part.chars().count() != width {
            return None;
        }
        for (place, mark) in part.chars().enumerate() {
            match (places.contains(&place), mark) {
                (true, '1'..='9') => cells.push(value_of(mark)?),
                (true, _) if mark.is_whitespace() => cells.push(0),
                (false, _) if mark.is_whitespace() => {}
                _ => return None,
            }
        }
    }
    Some(cells)
}

/// Whether a row of six cells is drawn as three boxes, by its heaviest bars or its widest gaps.
pub(super) fn has_three_boxes(line: &str) -> bool {
    let line = line.trim().replace("||", "║");
    let count = |parts: &mut dyn Iterator<Item = &str>| parts.filter(|part| !part.is_empty()).count();
    let heavy = ['┃', '║'];
    if line.trim_matches(heavy).contains(heavy) {
        count(&mut line.split(heavy)) == 3
    } else if line.contains(is_bar) {
        count(&mut line.split(is_bar)) == 3
    } else {
        count(&mut line.split("  ")) == 3 && !line.contains([',', ';'])
            || count(&mut line.split(is_frame)) == 3
    }
}
