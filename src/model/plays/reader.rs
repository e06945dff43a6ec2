//! Finds the headers of a log, gathers its rows, and turns them into plays.

use std::io::Read;
use std::path::Path;

use super::choice::{ColumnChoice, ColumnRole};
use super::log::{Ending, LevelKey, LogSummary, Play, Plays, UNKNOWN_PLAYER};
use super::names::ColumnName;
use super::table::{Table, find_column};
use super::{cells, extras, levels, outcomes, packs, players, times};
use crate::base::error::{Error, Result};
use crate::base::table::{Row, TableReader, split_row};
use crate::base::text::Lines;

const MAX_ROWS: u64 = 20_000_000;
/// The limit on the cells that are held in memory, which are those of the columns that could matter.
const MAX_CELLS: usize = 400_000_000;
/// Joined files may have this many different headers.
const MAX_HEADERS: usize = 100;
/// Titles, comments and `sep=;` may stand above the header.
const MAX_LINES_ABOVE: u64 = 50;
const SEPARATORS: [u8; 4] = *b",;\t|";

/// Reads a log of plays from CSV. `docs/calibration.md` lists the columns that it finds by itself.
///
/// ```
/// use packgen::model::PlaysReader;
///
/// let log = "level,who,took,result\n1,Jo,83,gold\n2,Jo,40,none left\n";
/// let plays = PlaysReader::new()
///     .column("seconds=took".parse()?)
///     .column("solved=result:gold".parse()?)
///     .column("player=who".parse()?)
///     .read_from(log.as_bytes(), "the log")?;
/// assert_eq!(plays.summary().rows, 2);
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct PlaysReader {
    choices: Vec<ColumnChoice>,
    max_hints: u32,
}

impl Plays {
    /// Reads a log with the default settings of a [`PlaysReader`].
    ///
    /// # Errors
    /// As [`PlaysReader::read`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        PlaysReader::new().read(path)
    }
}

impl PlaysReader {
    /// A reader that finds the columns by their names, and allows no hints.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says which column has a role. Each role can be given once.
    pub fn column(mut self, choice: ColumnChoice) -> Self {
        self.choices.push(choice);
        self
    }

    /// Uses the times of plays that were solved with up to this many hints. The default is 0.
    pub fn max_hints(self, max_hints: u32) -> Self {
        Self { max_hints, ..self }
    }

    /// Reads a file, or standard input if the path is `-`.
    ///
    /// # Errors
    /// If the file cannot be read, has no header, a malformed cell or more than 20 million rows, or if
    /// it is not certain which column has a role. The message then says how to choose the column.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Plays> {
        self.read_lines(Lines::open(Some(path.as_ref()))?)
    }

    /// Reads from any source. `name` stands for it in errors.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn read_from(&self, source: impl Read, name: &str) -> Result<Plays> {
        self.read_lines(Lines::new(source, name))
    }

    fn read_lines(&self, mut lines: Lines<impl Read>) -> Result<Plays> {
        self.check_choices()?;
        let file = lines.name().to_owned();
        let first = self.find_header(&mut lines)?;
        let mut parser = TableReader::new(first.separator);
        let mut rows =
            GatheredRows { reader: self, file: &file, tables: vec![first], current: 0, count: 0, cells: 0 };
        while let Some((number, line)) = lines.next_line()? {
            let start = parser.open_since().unwrap_or(number);
            if let Some((_, row)) = parser.push(number, line).map_err(|error| error.at_line(&file, start))? {
                rows.add(start, row)?;
            }
        }
        if let Some(start) = parser.open_since() {
            parser.finish().map_err(|error| error.at_line(&file, start))?;
        }
        if rows.count == 0 {
            return Err(Error::input("there are no plays below the header").in_file(&file));
        }

        let summary = LogSummary { rows: rows.count, ..LogSummary::default() };
        let is_pack_chosen = self.choices.iter().any(|choice| choice.role == ColumnRole::Pack);
        let mut collector = PlayCollector {
            plays: Plays {
                name: file.clone(),
                summary,
                levels: Default::default(),
                plays: Vec::new(),
                is_pack_chosen,
            },
            max_hints: self.max_hints.into(),
            player_numbers: foldhash::HashMap::default(),
            fingerprints: foldhash::HashSet::default(),
        };
        for table in rows.tables {
            collector.add(table)?;
        }
        Ok(collector.plays)
    }

    fn check_choices(&self) -> Result<()> {
        for (at, choice) in self.choices.iter().enumerate() {
            choice.check()?;
            if self.choices[..at].iter().any(|earlier| earlier.role == choice.role) {
                return Err(Error::input(format!("the column for `{}` is given twice", choice.role)));
            }
        }
        Ok(())
    }

    /// Reads up to the first line that, with some separator, names both a level and a time.
    fn find_header(&self, lines: &mut Lines<impl Read>) -> Result<Table> {
        let file = lines.name().to_owned();
        // Of the lines that name one of the two, the one with most cells is likely the header.
        let mut nearest: Option<(u64, u8, Vec<ColumnName>)> = None;
        while let Some((number, line)) = lines.next_line()?.filter(|&(number, _)| number <= MAX_LINES_ABOVE) {
            for separator in SEPARATORS {
                let names = column_names(&split_row(line, separator));
                if self.is_header(&names) {
                    return Table::new(&file, number, separator, names, &self.choices);
                }
                let is_wider = names.len() > nearest.as_ref().map_or(1, |(_, _, widest)| widest.len());
                let is_data = names.iter().any(|name| starts_with_digit(&name.text));
                if is_wider && !is_data && (self.has_level(&names) || self.has_time(&names)) {
                    nearest = Some((number, separator, names));
                }
            }
        }
        let Some((line, separator, names)) = nearest else {
            let cause = "expected CSV with a header that names the columns `id` and `seconds`; \
                         give other names with `--column id=NAME --column seconds=NAME`";
            return Err(Error::input(cause).in_file(&file));
        };
        let role = if self.has_level(&names) { ColumnRole::Seconds } else { ColumnRole::Id };
        // This fails first if a chosen column is mistyped.
        let table = Table::new(&file, line, separator, names, &self.choices)?;
        Err(table
            .header_error(format!("the header has no column `{role}`; name it with `--column {role}=NAME`")))
    }

    fn is_header(&self, names: &[ColumnName]) -> bool {
        self.has_level(names) && self.has_time(names)
    }

    fn has_level(&self, names: &[ColumnName]) -> bool {
        self.has_column(names, |role| role == ColumnRole::Id, |name| name.is_level() || name.is_bare_id())
    }

    fn has_time(&self, names: &[ColumnName]) -> bool {
        self.has_column(names, |role| role.unit().is_some(), ColumnName::looks_like_time)
    }

    /// Whether there is the column that the user chose for such a role, or else one with a fitting name.
    fn has_column(
        &self,
        names: &[ColumnName],
        is_role: fn(ColumnRole) -> bool,
        fits: fn(&ColumnName) -> bool,
    ) -> bool {
        match self.choices.iter().find(|choice| is_role(choice.role)).and_then(|choice| choice.name.as_ref())
        {
            Some(chosen) => find_column(names, chosen).is_ok(),
            None => names.iter().any(fits),
        }
    }
}

fn column_names(row: &Row) -> Vec<ColumnName> {
    row.iter().map(|cell| ColumnName::new(cells::unwrapped(cell))).collect()
}

fn starts_with_digit(cell: &str) -> bool {
    cell.starts_with(|letter: char| letter.is_ascii_digit())
}

/// The rows below the first header. Files may have been joined with their headers, so there is a
/// table for each different header.
struct GatheredRows<'a> {
    reader: &'a PlaysReader,
    file: &'a str,
    tables: Vec<Table>,
    /// The table of the last header.
    current: usize,
    /// This includes the rows that name no level, which no table holds.
    count: u64,
    cells: usize,
}

impl GatheredRows<'_> {
    fn add(&mut self, line: u64, row: &Row) -> Result<()> {
        let table = &mut self.tables[self.current];
        if table.names_a_level(row) {
            table.push(line, row)?;
            self.cells += table.columns.len();
        } else {
            let is_empty = row.iter().all(|cell| cell.trim().is_empty());
            let is_comment = row.len() == 1 && row[0].trim_start().starts_with('#');
            if is_empty || is_comment || self.switch_table_if_header(line, row)? {
                return Ok(());
            }
        }
        self.count += 1;
        let cause = if self.count > MAX_ROWS {
            format!("there are more rows than the limit of {MAX_ROWS}")
        } else if self.cells > MAX_CELLS {
            format!(
                "there are more cells than the limit of {MAX_CELLS}; export only the columns that are needed"
            )
        } else {
            return Ok(());
        };
        Err(Error::input(cause).at_line(self.file, line))
    }

    /// Returns whether the row is a header.
    fn switch_table_if_header(&mut self, line: u64, row: &Row) -> Result<bool> {
        if let Some(known) = self.tables.iter().position(|table| is_header_of(row, table)) {
            self.current = known;
            return Ok(true);
        }
        // This spares reading millions of events as names.
        if row.iter().any(starts_with_digit) {
            return Ok(false);
        }
        let names = column_names(row);
        if !self.reader.is_header(&names) {
            return Ok(false);
        }
        if self.tables.len() == MAX_HEADERS {
            let cause = format!("there are more than {MAX_HEADERS} different headers");
            return Err(Error::input(cause).at_line(self.file, line));
        }
        let separator = self.tables[0].separator;
        self.tables.push(Table::new(self.file, line, separator, names, &self.reader.choices)?);
        self.current = self.tables.len() - 1;
        Ok(true)
    }
}

fn is_header_of(row: &Row, table: &Table) -> bool {
    row.iter().map(cells::unwrapped).eq(table.names.iter().map(|name| &name.text))
}

/// Turns tables into plays.
struct PlayCollector {
    plays: Plays,
    max_hints: u64,
    /// The number of each player, by the hash of the name.
    player_numbers: foldhash::HashMap<u64, u32>,
    /// Those of the earlier rows that have both a player and a time.
    fingerprints: foldhash::HashSet<u64>,
}

impl PlayCollector {
    fn add(&mut self, mut table: Table) -> Result<()> {
        if table.row_count() == 0 {
            return Ok(());
        }
        let mut used = Vec::new();
        let mut levels = levels::read(&table, &mut used)?;
        packs::keep_one(&table, &mut levels, &mut used)?;
        let levels = table.keep_rows_with(levels);
        let Some(&first_level) = levels.first() else { return Ok(()) };
        self.note_kind_of_key(&table, first_level)?;

        let outcomes = outcomes::read(&table, &times::presence(&table), &mut used)?;
        self.plays.summary.other_events += outcomes.iter().filter(|outcome| outcome.is_none()).count() as u64;
        let plays = levels.into_iter().zip(outcomes).map(|(level, outcome)| Some((level, outcome?)));
        let plays = table.keep_rows_with(plays.collect());

        let seconds = times::read(&table, &mut used)?;
        let players = players::read(&table, &mut used)?;
        let hints = extras::hints(&table, &mut used)?;
        let verdicts = extras::verdicts(&table, &mut used)?;
        for (row, (level, is_solved)) in plays.into_iter().enumerate() {
            // One player hardly ever takes exactly the same time for a level twice, so such a row was
            // exported twice. Without a player or a time, equal rows are likely different plays.
            let is_distinctive = players[row].is_some() && seconds[row] > 0.0;
            if is_distinctive && !self.fingerprints.insert(table.fingerprints[row]) {
                self.plays.summary.duplicates += 1;
                continue;
            }
            let ending = if !is_solved {
                Ending::Unsolved
            } else if hints[row] > self.max_hints {
                Ending::SolvedWithHints
            } else {
                Ending::Solved
            };
            let play = Play {
                level: self.plays.levels.insert_full(level).0 as u32,
                player: self.player_number(players[row]),
                seconds: seconds[row] as f32,
                ending,
                verdict: verdicts[row],
            };
            self.plays.plays.push(play);
        }
        for column in used {
            if !self.plays.summary.columns.contains(&column) {
                self.plays.summary.columns.push(column);
            }
        }
        Ok(())
    }

    /// All tables must name levels in one way, or one level would count as two.
    fn note_kind_of_key(&mut self, table: &Table, level: LevelKey) -> Result<()> {
        let is_number = matches!(level, LevelKey::Number(_));
        if !self.plays.levels.is_empty() && is_number != self.plays.summary.level_numbers {
            return Err(
                table.header_error("one of the joined files has level ids, and another level numbers")
            );
        }
        self.plays.summary.level_numbers = is_number;
        Ok(())
    }

    fn player_number(&mut self, name: Option<u64>) -> u32 {
        let next = self.player_numbers.len() as u32 + 1;
        name.map_or(UNKNOWN_PLAYER, |name| *self.player_numbers.entry(name).or_insert(next))
    }
}
