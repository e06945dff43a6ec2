//! Gathers rows into a grid.
//!
//! Some lines may or may not be rows. A spreadsheet writes an unused row and a row of empty cells
//! alike, as separators alone. Inside a grid such a row counts. Before one, it counts only if the
//! grid is that much too short without it. Nine dashes may be a rule, nine blank boxes a spacer, and
//! `0,1,…,8` a header. Those are kept as doubtful until the grid's length decides.
//!
//! A spreadsheet may also set the bands of a 9×9 grid apart by unused rows. If lines 4 and 8 of a grid
//! are separators alone, the grid therefore stays open after line 9: with two more rows, those two
//! lines were spacers.

use super::cells::Cells;
use super::progress::{ANY, Notes, SavedGame};
use super::{Fault, boxed};
use crate::families::sudoku::{Grid, Shape};

/// More doubtful lines than this between two rows are rules at any rate.
const MAX_DOUBTFUL_RUN: usize = 12;

/// The positions of the spacers among the lines of a 9×9 grid that has them.
const SPACERS: [usize; 2] = [3, 7];

/// A line that reads as a row.
#[derive(Clone)]
pub(super) struct GridRow {
    pub shape: Shape,
    pub cells: Cells,
    pub notes: Option<Vec<Notes>>,
    /// What stands for its empty cells, if that is a dash or a space.
    pub filler: Option<char>,
    /// It counts up from 0 or 1, as a header of columns does.
    pub counts_up: bool,
    pub has_tall_boxes: bool,
}

impl GridRow {
    pub(super) fn new(shape: Shape, cells: Cells) -> Self {
        Self { shape, cells, notes: None, filler: None, counts_up: false, has_tall_boxes: false }
    }

    /// A row of the cells in `line`, in which `filler` may stand for the empty ones.
    pub(super) fn drawn(shape: Shape, cells: Cells, line: &str, filler: Option<char>) -> Self {
        let first = cells.values()[0];
        let is_spaced = line.trim().chars().count() > shape.size();
        Self {
            filler: filler.filter(|_| cells.values().contains(&0)),
            counts_up: is_spaced
                && (first == 1 || line.contains('0'))
                && first <= 1
                && cells.values().iter().copied().eq(first..first + shape.size() as u8),
            has_tall_boxes: shape == Shape::Six && boxed::has_three_boxes(line),
            ..Self::new(shape, cells)
        }
    }

    fn is_filler_alone(&self) -> bool {
        self.filler.is_some() && self.cells.values().iter().all(|&value| value == 0)
    }
}

#[derive(Default)]
pub(super) struct GridRows {
    /// The open grid's rows that are beyond doubt, with their lines.
    sure: Vec<(u64, GridRow)>,
    /// The doubtful rows, each with the number of sure rows before it, and with its line.
    doubtful: Vec<(usize, u64, GridRow)>,
    /// The rows of separators alone that stand right before the grid.
    leading: usize,
    double_spaced: bool,
    /// A bit for each position in `sure` whose line was separators alone.
    separator_rows: u16,
    /// A bit for each number of rows after which a rule or a gap stands.
    borders: u16,
}

impl GridRows {
    pub(super) fn is_open(&self) -> bool {
        !self.sure.is_empty()
    }

    /// Takes a row, and returns a grid that is thereby known to be complete.
    pub(super) fn push(&mut self, line: u64, row: GridRow) -> Result<Option<SavedGame>, Fault> {
        let is_first = self.sure.is_empty() && self.header().is_none();
        if row.is_filler_alone() || (row.counts_up && is_first) {
            let run = self.doubtful.iter().filter(|(after, ..)| *after == self.sure.len()).count();
            if run < MAX_DOUBTFUL_RUN {
                self.doubtful.push((self.sure.len(), line, row));
            }
            return Ok(None);
        }
        if let Some((first, GridRow { shape, .. })) =
            self.sure.first().filter(|(_, first)| first.shape != row.shape)
        {
            let (found, expected) = (row.shape.size(), shape.size());
            let cause = format!(
                "this row has {found} cells, but the grid's first row in line {first} has {expected}"
            );
            return Err(Fault::new(line, cause));
        }
        row.cells.check_digits(row.shape).map_err(|cause| Fault { line, cause })?;
        let size = row.shape.size();
        self.sure.push((line, row));
        if self.may_have_spacers() {
            return if self.sure.len() == size + SPACERS.len() { self.close() } else { Ok(None) };
        } else if self.sure.len() == size {
            let rows = std::mem::take(&mut self.sure);
            let is_tall = std::mem::take(self).has_tall_bands();
            return assemble(rows, 0, is_tall).map(Some);
        }
        Ok(None)
    }

    /// Ends the open grid if its doubtful rows complete it, and `row` cannot belong to it.
    pub(super) fn close_before(&mut self, row: &GridRow) -> Result<Option<SavedGame>, Fault> {
        if self.doubtful.is_empty() || row.is_filler_alone() || self.may_have_spacers() {
            return Ok(None);
        }
        let Some(size) = self.size() else { return Ok(None) };
        let readings = self.readings();
        let goes_on = match self.header() {
            // A solved grid may well start with 1 to 9, but then it does not clash with its first row.
            Some((_, header)) if header.cells.values()[0] == 1 && self.sure.len() + 1 == size => {
                readings.iter().all(|rows| Grid::from_digits(cells_of(rows, 0).values()).is_err())
            }
            _ => readings.iter().any(|rows| rows.len() < size),
        };
        if goes_on || readings.iter().all(|rows| rows.len() != size) { Ok(None) } else { self.close() }
    }

    /// Takes a line of `fields` empty fields.
    pub(super) fn push_separators(&mut self, line: u64, fields: usize) -> Result<Option<SavedGame>, Fault> {
        let Some(shape) = Shape::from_size(fields) else { return self.push_blank() };
        if !self.is_open() && self.header().is_none() {
            self.leading += 1;
            return Ok(None);
        }
        if self.leading > 0 && self.sure.len() + 1 == shape.size() && !self.may_have_spacers() {
            let cause = "it is unclear whether the empty row here or the one above the grid belongs to it; \
                         write 0 into a cell of the one that does";
            return Err(Fault::new(line, cause));
        }
        self.separator_rows |= 1 << self.sure.len();
        self.push(line, GridRow::new(shape, Cells::zeros(fields)))
    }

    pub(super) fn push_rule(&mut self) {
        self.borders |= 1 << self.sure.len();
    }

    /// A grid may have blank lines between its bands or between all its rows. Elsewhere they show
    /// that a row is missing, which the next grid must not make up for.
    pub(super) fn push_blank(&mut self) -> Result<Option<SavedGame>, Fault> {
        let shape = self.sure.first().map(|(_, first)| first).or(self.header().map(|(_, header)| header));
        let Some(shape) = shape.map(|first| first.shape).filter(|_| self.leading == 0) else {
            return self.close();
        };
        let counts: Vec<usize> = self.readings().iter().map(Vec::len).collect();
        self.double_spaced |= counts.contains(&1);
        self.push_rule();
        let is_border = |count: &usize| {
            count.is_multiple_of(shape.box_height())
                || (shape == Shape::Six && self.borders & 0b1110 == 0b1000)
        };
        let goes_on = if counts.contains(&shape.size()) {
            self.double_spaced && self.header().is_some()
        } else {
            self.double_spaced || counts.iter().any(is_border)
        };
        if goes_on { Ok(None) } else { self.close() }
    }

    fn may_have_spacers(&self) -> bool {
        self.size() == Some(9) && SPACERS.iter().all(|at| self.separator_rows >> at & 1 == 1)
    }

    /// Leaves nine of the rows of a grid that may have spacers, and tells whether that was possible.
    fn remove_spacers(&mut self) -> bool {
        let is_unused = |at: usize| self.separator_rows >> at & 1 == 1;
        if (9..self.sure.len()).all(is_unused) {
            self.sure.truncate(9);
        } else if self.sure.len() == 9 + SPACERS.len() {
            for at in SPACERS.into_iter().rev() {
                self.sure.remove(at);
            }
        }
        self.sure.len() <= 9
    }

    /// Ends the grid, if one is open.
    pub(super) fn close(&mut self) -> Result<Option<SavedGame>, Fault> {
        let mut rows = std::mem::take(self);
        if rows.may_have_spacers() && !rows.remove_spacers() {
            let cause =
                "the 9×9 grid that starts here has empty rows between its bands, and ends after row 8";
            return Err(Fault::new(rows.sure[0].0, cause));
        }
        let Some((line, first)) = rows.sure.first().map(|(line, first)| (*line, first)).or(rows.header())
        else {
            return Ok(None);
        };
        let size = first.shape.size();
        let mut readings = rows.readings();
        let longest =
            readings.iter().map(Vec::len).filter(|&count| count < size).max().unwrap_or(rows.sure.len());
        let wanted = if readings.iter().any(|rows| rows.len() == size) {
            size
        } else {
            size.saturating_sub(rows.leading)
        };
        readings.retain(|rows| rows.len() == wanted);
        readings.dedup_by_key(|rows| cells_of(rows, 0));
        match readings.pop() {
            Some(reading) if readings.is_empty() => {
                assemble(reading, size - wanted, rows.has_tall_bands()).map(Some)
            }
            Some(_) => Err(Fault::new(
                line,
                "it is unclear which lines of this grid are empty rows and which are rules; write `.` for empty cells",
            )),
            None => {
                let cause = format!("the {} grid that starts here ends after row {longest}", first.shape);
                Err(Fault::new(line, cause))
            }
        }
    }

    fn size(&self) -> Option<usize> {
        self.sure.first().map(|(_, first)| first.shape.size())
    }

    fn header(&self) -> Option<(u64, &GridRow)> {
        self.doubtful.iter().find(|(.., row)| row.counts_up).map(|(_, line, row)| (*line, row))
    }

    fn has_tall_bands(&self) -> bool {
        self.borders & 0b11_1110 == 0b1000
    }

    /// Each way to read the lines so far that is not too long for a grid.
    ///
    /// A reading assumes a pattern of rules: up to two above the grid, and then one after every band,
    /// one after every row, or none. A doubtful line is a rule where the pattern expects one, and a
    /// row elsewhere. For example, nine dashes after row 3 are a rule in the reading with bands, and an
    /// empty row 4 in the reading without rules. The one that ends up with nine rows is right.
    fn readings(&self) -> Vec<Vec<(u64, GridRow)>> {
        let Some(shape) = self.sure.first().map(|(_, first)| first.shape) else {
            return vec![self.header().map(|(line, header)| (line, header.clone())).into_iter().collect()];
        };
        let is_in_use = |filler| self.sure.iter().any(|(_, row)| row.filler == filler);
        let mut lines: Vec<(u64, &GridRow, bool)> =
            self.sure.iter().map(|(line, row)| (*line, row, false)).collect();
        let possible = |row: &GridRow| row.shape == shape && (row.counts_up || is_in_use(row.filler));
        lines.extend(
            self.doubtful.iter().filter(|(.., row)| possible(row)).map(|(_, line, row)| (*line, row, true)),
        );
        lines.sort_by_key(|&(line, ..)| line);

        let read = |above: usize, period: usize| {
            let mut rows = Vec::new();
            let mut rules_due = above;
            for &(line, row, is_doubtful) in &lines {
                if rules_due > 0 {
                    if !is_doubtful {
                        return None;
                    }
                    rules_due -= 1;
                } else if rows.len() < shape.size() {
                    rows.push((line, row.clone()));
                    rules_due = usize::from(rows.len().is_multiple_of(period) && rows.len() < shape.size());
                } else if !is_doubtful || above == 0 {
                    return None;
                }
            }
            Some(rows)
        };
        let periods = [shape.size(), shape.box_height(), 1];
        (0..=2).flat_map(|above| periods.map(|period| read(above, period))).flatten().collect()
    }
}

/// The cells of these rows, below so many empty ones.
fn cells_of(rows: &[(u64, GridRow)], empty_rows: usize) -> Cells {
    let mut cells = Cells::zeros(rows.first().map_or(0, |(_, first)| empty_rows * first.shape.size()));
    for (_, row) in rows {
        cells.extend(row.cells.values());
    }
    cells
}

fn assemble(rows: Vec<(u64, GridRow)>, empty_rows: usize, has_tall_bands: bool) -> Result<SavedGame, Fault> {
    let line = rows[0].0 - empty_rows as u64;
    let size = rows[0].1.shape.size();
    let mut game = SavedGame::new(line, cells_of(&rows, empty_rows));
    if size == 6 && (has_tall_bands || rows.iter().all(|(_, row)| row.has_tall_boxes)) {
        let turned = game.entry.transposed();
        return Err(Fault::new(
            line,
            format!(
                "the boxes of this 6×6 grid are 3 rows high, but only boxes of 2 rows and 3 columns are \
                 solved; with rows and columns swapped it is the same puzzle: {turned}"
            ),
        ));
    }
    for (index, (_, row)) in (empty_rows..).zip(&rows) {
        for (column, &notes) in row.notes.iter().flatten().enumerate() {
            game.progress().notes[index * size + column] = if notes.is_power_of_two() { ANY } else { notes };
        }
    }
    Ok(game)
}
