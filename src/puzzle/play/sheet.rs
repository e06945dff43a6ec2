//! The rules that all games of filling in a grid share. A family adds only its [`Logic`].

use super::{
    Entry, GridView, Hint, HintKind, Label, Mark, Move, Position, Role, Square, SquareKind, Step, Target,
    View, refusal,
};
use crate::base::error::Result;
use crate::base::language::Language;

/// A family's reasoning on a grid. `cells` hold what is given or written, row by row.
pub(crate) trait Logic: Send + Sync {
    /// The indices of the cells that break a rule which the player can see.
    fn conflicts(&self, cells: &[Square]) -> Vec<usize>;

    /// The easiest way to one more entry, when all entries are right and a blank is left: any
    /// eliminations, and last the step with the move. Empty if none is found.
    fn next_steps(&self, cells: &[Square], language: Language) -> Vec<Step>;

    /// Explains the wrong entry in `cell`. The sheet adds that cell's own terms, its mark, and the move.
    fn mistake(&self, cells: &[Square], cell: usize, language: Language) -> Step;

    /// How an entry is written in the cell with that index, or else among the choices.
    fn text(&self, entry: Entry, cell: Option<usize>, language: Language) -> String;

    /// The rules of the level, sentence by sentence.
    fn rules(&self, language: Language) -> Vec<String>;
}

/// A grid in play.
pub(crate) struct Sheet<L> {
    opening: GridView,
    grid: GridView,
    /// What each cell holds in the end.
    solution: Vec<Option<Entry>>,
    /// The cells that hold an entry, in the order of writing.
    written: Vec<usize>,
    logic: L,
}

impl<L: Logic> Sheet<L> {
    /// `solution` has an entry for each cell of `opening` that is no block.
    pub(crate) fn new(opening: GridView, solution: Vec<Option<Entry>>, logic: L) -> Self {
        Self { grid: opening.clone(), opening, solution, written: Vec::new(), logic }
    }

    fn place_of(&self, cell: usize) -> (usize, usize) {
        (cell / self.grid.columns, cell % self.grid.columns)
    }

    fn is_right(&self, cell: usize) -> bool {
        self.solution.get(cell) == Some(&self.grid.cells[cell].value)
    }

    /// Refuses what `square` cannot take.
    fn check_entry(&self, square: Square, value: Option<Entry>) -> Result<()> {
        let entry = match (square.kind, value) {
            (SquareKind::Block, _) => return Err(refusal("it is no part of the puzzle")),
            (SquareKind::Given, _) => return Err(refusal("it is given")),
            (SquareKind::Number, Some(Entry::Sign(_))) => return Err(refusal("it takes a number")),
            (SquareKind::Sign, Some(Entry::Number(_))) => return Err(refusal("it takes a sign")),
            (_, Some(entry)) if value != square.value => entry,
            _ => return Ok(()),
        };
        match self.grid.choices.iter().find(|choice| choice.value == entry) {
            None => Err(refusal(format_args!("{entry} is not among the choices"))),
            Some(choice) if choice.left == Some(0) => Err(refusal(format_args!("no tile {entry} is left"))),
            Some(_) => Ok(()),
        }
    }

    fn mistake(&self, cell: usize, language: Language) -> Hint {
        let (row, column) = self.place_of(cell);
        let value = self.grid.cells[cell].value;
        let mut advice = self.logic.mistake(&self.grid.cells, cell, language);
        let mut terms = serde_json::json!({ "row": row, "column": column, "value": value });
        for (name, term) in advice.terms.as_object().into_iter().flatten() {
            terms[name] = term.clone();
        }
        advice.terms = terms;
        advice.marks.insert(0, Mark::cell(row, column, Role::Mistake));
        advice.action = Some(Move::clear(row, column));
        Hint::new(HintKind::Mistake, advice)
    }
}

impl<L: Logic> Position for Sheet<L> {
    fn restart(&mut self) {
        self.grid.clone_from(&self.opening);
        self.written.clear();
    }

    fn play(&mut self, chosen: &Move) -> Result<()> {
        let &Move::Write { row, column, value } = chosen else {
            return Err(refusal("a move in this game has a `row`, a `column` and a `value`"));
        };
        let (rows, columns) = (self.grid.rows, self.grid.columns);
        let place = format_args!("row {row}, column {column}");
        if row >= rows || column >= columns {
            return Err(refusal(format_args!(
                "{place}: the grid has {rows} rows and {columns} columns, from 0"
            )));
        }
        let cell = row * columns + column;
        self.check_entry(self.grid.cells[cell], value).map_err(|error| error.context(place))?;
        let before = std::mem::replace(&mut self.grid.cells[cell].value, value);
        for choice in &mut self.grid.choices {
            let is = |entry: Option<Entry>| u32::from(entry == Some(choice.value));
            choice.left = choice.left.map(|left| left + is(before) - is(value));
        }
        self.written.retain(|&other| other != cell);
        if value.is_some() {
            self.written.push(cell);
        }
        Ok(())
    }

    fn is_won(&self) -> bool {
        (0..self.grid.cells.len()).all(|cell| self.is_right(cell))
    }

    fn conflicts(&self) -> Vec<Target> {
        let mut cells = self.logic.conflicts(&self.grid.cells);
        cells.sort();
        cells.dedup();
        cells
            .into_iter()
            .map(|cell| self.place_of(cell))
            .map(|(row, column)| Target::Cell { row, column })
            .collect()
    }

    fn hint(&self, language: Language) -> Hint {
        // The oldest mistake is the one that later ones most likely follow from.
        if let Some(&cell) = self.written.iter().find(|&&cell| !self.is_right(cell)) {
            return self.mistake(cell, language);
        } else if self.is_won() {
            return Hint::won(language);
        }
        let mut steps = self.logic.next_steps(&self.grid.cells, language);
        match steps.pop() {
            Some(advice) => Hint { steps, ..Hint::new(HintKind::Move, advice) },
            None => Hint::unknown(language),
        }
    }

    fn view(&self, language: Language) -> View {
        let label = |entry, cell| Label::new(&self.logic.text(entry, cell, language));
        let mut grid = GridView { rules: self.logic.rules(language), ..self.grid.clone() };
        for (cell, square) in grid.cells.iter_mut().enumerate() {
            square.text = square.value.map(|entry| label(entry, Some(cell))).unwrap_or_default();
        }
        for choice in &mut grid.choices {
            choice.text = label(choice.value, None);
        }
        View::Grid(grid)
    }
}
