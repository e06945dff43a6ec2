//! Sets a table of facts in columns, on as many pages as it takes.

use super::measures::Measures;
use crate::print::layout::Setup;
use crate::print::page::{Align, Area, Page, TextStyle};
use crate::puzzle::Table;

/// These are in font sizes.
const LEADING: f32 = 1.22;
const KEY_WIDTH: f32 = 2.0;
const NARROWEST_COLUMN: f32 = 19.0;

/// One line of a column. A heading has no key.
#[derive(Debug, Clone, Default)]
pub(super) struct Line {
    key: String,
    text: String,
    is_heading: bool,
}

/// The area for the columns on page `number`, below the title and the explanation.
fn column_area(table: &Table, setup: &Setup, measures: &Measures, number: usize) -> Area {
    let area = measures.body_area(number);
    let lines = setup.fonts.wrap(&table.explanation, measures.small.size, false, area.width).len();
    area.below(area.top + 1.6 * measures.subtitle.size + (1.35 * lines as f32 + 1.0) * measures.small.size)
}

fn column_count(area: Area, measures: &Measures) -> usize {
    ((area.width / (NARROWEST_COLUMN * measures.small.size)) as usize).max(1)
}

/// The columns of each page.
pub(super) fn paginate(table: &Table, setup: &Setup, measures: &Measures) -> Vec<Vec<Vec<Line>>> {
    let size = measures.small.size;
    let area = column_area(table, setup, measures, 1);
    let columns = column_count(area, measures);
    let height = ((area.height / (LEADING * size)) as usize).max(3);
    let width = area.width / columns as f32 - (KEY_WIDTH + 0.5) * size;
    let mut lines = Vec::new();
    for (heading, rows) in &table.sections {
        // A heading has an empty line above it, and is not the last line of a column.
        while !lines.len().is_multiple_of(height)
            && (lines.len() % height + 2 > height
                || lines.last().is_some_and(|line: &Line| !line.text.is_empty()))
        {
            lines.push(Line::default());
        }
        let heading = Line { text: heading.clone(), is_heading: true, ..Line::default() };
        lines.push(heading.clone());
        for [key, text] in rows {
            let mut key = key.clone();
            for text in setup.fonts.wrap(text, size, false, width) {
                // A section that goes on in the next column has its heading again.
                if lines.len().is_multiple_of(height) {
                    lines.push(heading.clone());
                }
                lines.push(Line { key: std::mem::take(&mut key), text, is_heading: false });
            }
        }
    }
    lines.chunks(height * columns).map(|page| page.chunks(height).map(<[Line]>::to_vec).collect()).collect()
}

pub(super) fn set(
    page: &mut Page,
    number: usize,
    table: &Table,
    columns: &[Vec<Line>],
    setup: &Setup,
    measures: &Measures,
) {
    let Measures { subtitle, small, .. } = *measures;
    let bold = TextStyle { bold: true, ..small };
    let whole = measures.body_area(number);
    let title = setup.words.reword(&table.title);
    page.text(&title, TextStyle { bold: true, ..subtitle }, Align::Left, whole, whole.top + subtitle.size);
    page.paragraph(&table.explanation, small, Align::Left, whole.below(whole.top + 1.6 * subtitle.size));
    let area = column_area(table, setup, measures, number);
    let width = area.width / column_count(area, measures) as f32;
    for (at, lines) in columns.iter().enumerate() {
        let column = Area { left: area.left + at as f32 * width, width, ..area };
        for (row, Line { key, text, is_heading }) in lines.iter().enumerate() {
            let baseline = area.top + (row as f32 * LEADING + 1.0) * small.size;
            if *is_heading {
                page.text(text, bold, Align::Left, column, baseline);
            } else {
                page.text(
                    key,
                    bold,
                    Align::Right,
                    Area { width: (KEY_WIDTH - 0.6) * small.size, ..column },
                    baseline,
                );
                page.text(text, small, Align::Left, column.indented(KEY_WIDTH * small.size), baseline);
            }
        }
    }
}
