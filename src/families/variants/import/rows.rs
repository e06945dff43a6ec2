//! Reads the cells of a 16×16 grid from one line of plain text.

use crate::base::table::split_row;

pub(super) const SIZE: usize = 16;
pub(super) const CELLS: usize = SIZE * SIZE;
/// The characters that people write for an empty cell, apart from `0`.
const BLANKS: &str = ".-_*?x·";
const BARS: [char; 4] = ['|', '│', '║', '┃'];

/// What a cell says. Its digit depends on the alphabet, which only the whole grid shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    Blank,
    /// From 0 to 16.
    Number(u8),
    /// From 0 for `a` to 15 for `p`, in either case.
    Letter(u8),
}

impl Entry {
    fn of_mark(mark: char) -> Option<Self> {
        match mark.to_ascii_lowercase() {
            digit @ '0'..='9' => Some(Self::Number(digit as u8 - b'0')),
            letter @ 'a'..='p' => Some(Self::Letter(letter as u8 - b'a')),
            other => BLANKS.contains(other).then_some(Self::Blank),
        }
    }

    fn of_field(field: &str) -> Option<Self> {
        // A table with empty fields is often written with numbers such as `12.0`.
        let field = field.trim();
        let field = field.strip_suffix(".0").filter(|number| number.parse::<u8>().is_ok()).unwrap_or(field);
        let mut marks = field.chars();
        match [marks.next(), marks.next(), marks.next()] {
            [None, ..] => Some(Self::Blank),
            [Some(mark), None, _] => Self::of_mark(mark),
            [Some(first), Some(second), None] if first == second && BLANKS.contains(first) => {
                Some(Self::Blank)
            }
            [Some('0'..='9'), Some(_), None] => {
                field.parse().ok().filter(|&number| usize::from(number) <= SIZE).map(Self::Number)
            }
            _ => None,
        }
    }
}

/// Whether the line only draws a border, as `+---+---+` does.
pub(super) fn is_border(line: &str) -> bool {
    let is_stroke = |mark: char| "-=+".contains(mark) || ('\u{2500}'..='\u{257f}').contains(&mark);
    let is_gap = |mark: char| mark.is_whitespace() || BARS.contains(&mark);
    !line.chars().all(is_gap) && line.chars().all(|mark| is_stroke(mark) || is_gap(mark))
}

/// The cells of a line that is one row, or a whole grid.
pub(super) fn read(line: &str) -> Option<Vec<Entry>> {
    let forms = [in_one_word, in_fields, in_words, in_groups, in_a_frame];
    forms.into_iter().filter_map(|form| form(line)).find(|cells| [SIZE, CELLS].contains(&cells.len()))
}

/// A character for each cell of the grid, perhaps with a label before it or a note after it.
fn in_one_word(line: &str) -> Option<Vec<Entry>> {
    let words = line.split(|mark: char| mark.is_whitespace() || "\",;:".contains(mark));
    let mut grids = words.filter(|word| word.chars().count() == CELLS);
    grids.next()?.chars().map(Entry::of_mark).collect()
}

/// `1,,16,0`, as a spreadsheet writes it, or with a bar between all cells.
fn in_fields(line: &str) -> Option<Vec<Entry>> {
    let separator = [b',', b';', b'\t', b'|'].into_iter().find(|&mark| line.contains(char::from(mark)))?;
    let line = if separator == b'|' { line.trim().strip_prefix('|').unwrap_or(line) } else { line };
    let mut cells: Vec<Entry> =
        split_row(line, separator).iter().map(Entry::of_field).collect::<Option<_>>()?;
    // A line may end with its separator.
    if cells.len() % SIZE == 1 && line.trim_end_matches(' ').ends_with(char::from(separator)) {
        cells.pop();
    }
    Some(cells)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|mark: char| mark.is_whitespace() || BARS.contains(&mark)).filter(|word| !word.is_empty())
}

/// `1 . 16 0 | 5`.
fn in_words(line: &str) -> Option<Vec<Entry>> {
    words(line).map(Entry::of_field).collect()
}

/// `1.G0 5..A`, with a character for each cell, in groups of whole boxes.
fn in_groups(line: &str) -> Option<Vec<Entry>> {
    // Ordinary words mix the cases, and a row of numbers that lacks a cell has groups of other lengths.
    let mixes_cases =
        line.contains(|mark| matches!(mark, 'a'..='p')) && line.contains(|mark| matches!(mark, 'A'..='P'));
    if mixes_cases || !words(line).all(|word| word.chars().count().is_multiple_of(4)) {
        return None;
    }
    words(line).flat_map(str::chars).map(Entry::of_mark).collect()
}

/// `| a       p     |`, where an empty cell is only space, so that a digit's place tells its column.
fn in_a_frame(line: &str) -> Option<Vec<Entry>> {
    let inside = line.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
    let mut cells = Vec::new();
    for part in inside.split(BARS) {
        let marks: Vec<char> = part.chars().collect();
        // The bar may take the place of the fourth cell's last space.
        let cell_width = (marks.len() + 1) / 4;
        let fields = marks.chunks(cell_width.max(1)).map(|field| Entry::of_field(&String::from_iter(field)));
        let mut fields: Vec<Entry> = fields.collect::<Option<_>>()?;
        if fields.len() < 4 || fields.drain(4..).any(|padding| padding != Entry::Blank) {
            return None;
        }
        cells.extend(fields);
    }
    Some(cells)
}
