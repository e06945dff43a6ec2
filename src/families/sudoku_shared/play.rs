//! A level in play: its view, its conflicts and its hints.

use super::deduction::Deduction;
use super::grades::Groups;
use super::level::CommonLevel;
use super::mistake;
use super::phrases::cells_of;
use super::places::{CellDigit, Place};
use super::sheet;
use crate::base::language::{Language, say};
use crate::puzzle::play::sheet::{Logic, Sheet};
use crate::puzzle::play::{
    Choice, Entry, GridView, Mark, Move, Position, Role, Square, SquareKind, Step, Target,
};

/// A family's solver, as a game uses it.
pub(crate) trait StepFinder: Send + Sync + 'static {
    /// The easiest way to one more digit. `digits` has a value for each cell in reading order, with 0 for
    /// an empty one. All of its digits are right, and at least one cell is empty.
    fn next_steps(&self, digits: &[u8]) -> NextSteps;
}

pub(crate) enum NextSteps {
    /// Any steps that only strike candidates, and then one that places a digit.
    Found(Vec<Deduction>),
    /// No step places a digit. The cell is an empty one with the fewest candidates, if there is any.
    Stuck(Option<Place>),
}

/// The opening position of a level. The caller has proven that its solution is the only one.
pub(crate) fn start_game(level: CommonLevel, finder: impl StepFinder) -> Box<dyn Position> {
    let square = |cell: usize| {
        let given = entry(level.givens[cell]);
        let kind = if given.is_some() { SquareKind::Given } else { SquareKind::Number };
        Square { area: Some(level.areas[cell]), shaded: level.is_shaded(cell), ..Square::new(kind, given) }
    };
    let choice = |digit| Choice::new(Entry::Number(digit), None);
    let opening = GridView {
        rows: level.size,
        columns: level.size,
        cells: (0..level.cell_count()).map(square).collect(),
        cages: level.cages.clone(),
        constraints: level.constraints.clone(),
        choices: (1..=level.size as i32).map(choice).collect(),
        rules: Vec::new(),
    };
    let solution = level.solution.iter().map(|&digit| entry(digit)).collect();
    Box::new(Sheet::new(opening, solution, SudokuLogic { level, finder }))
}

fn entry(digit: u8) -> Option<Entry> {
    (digit != 0).then_some(Entry::Number(digit.into()))
}

fn digits_of(squares: &[Square]) -> Vec<u8> {
    let digit = |square: &Square| match square.value {
        Some(Entry::Number(digit)) => digit as u8,
        _ => 0,
    };
    squares.iter().map(digit).collect()
}

struct SudokuLogic<F> {
    level: CommonLevel,
    finder: F,
}

impl<F: StepFinder> Logic for SudokuLogic<F> {
    /// Equal digits that see each other, and all digits of a clue that can no longer be kept.
    fn conflicts(&self, squares: &[Square]) -> Vec<usize> {
        let digits = digits_of(squares);
        let mut wrong = Vec::new();
        for house in self.level.houses() {
            wrong.extend(repeated(&self.level.cells_of(house), &digits));
        }
        let filled = |cell: &usize| digits[*cell] != 0;
        for clue in self.level.clues() {
            if self.level.breaks(&clue, &digits) {
                wrong.extend(clue.cells.iter().copied().filter(filled));
            }
            let has_twin = |&cell: &usize| {
                self.level.seen_through(&clue, cell).iter().any(|&other| digits[other] == digits[cell])
            };
            wrong.extend((0..digits.len()).filter(filled).filter(has_twin));
        }
        wrong
    }

    fn next_steps(&self, squares: &[Square], language: Language) -> Vec<Step> {
        let deductions = match self.finder.next_steps(&digits_of(squares)) {
            NextSteps::Found(deductions) => deductions,
            NextSteps::Stuck(Some(place)) => {
                let value = self.level.solution[place.row * self.level.size + place.column];
                vec![Deduction::trial(CellDigit { place, value })]
            }
            NextSteps::Stuck(None) => Vec::new(),
        };
        let told = |found: &Deduction| game_step(&self.level, found, found.hint(language), language);
        let mut steps = Vec::from_iter(deductions.iter().map(told));
        // A game may show the last step alone, whose method works only once the others are done.
        if let [earlier @ .., _] = &deductions[..]
            && !earlier.is_empty()
            && let Some(Step { method: Some(method), .. }) = steps.last_mut()
        {
            let mut titles = Vec::new();
            for title in earlier.iter().map(|deduction| deduction.title(language)) {
                if !titles.contains(&title) {
                    titles.push(title);
                }
            }
            *method =
                say!(language, "sudoku.method.after_eliminations", titles = language.all_of(titles), method);
        }
        steps
    }

    fn mistake(&self, squares: &[Square], cell: usize, language: Language) -> Step {
        mistake::explain(&self.level, &digits_of(squares), cell, language)
    }

    fn text(&self, entry: Entry, _cell: Option<usize>, _language: Language) -> String {
        entry.to_string()
    }

    fn rules(&self, language: Language) -> Vec<String> {
        sheet::rules(&self.level, language)
    }
}

impl From<Place> for Target {
    fn from(Place { row, column }: Place) -> Self {
        Self::Cell { row, column }
    }
}

/// The cells of a group whose digit stands in another of its cells too.
fn repeated(group: &[usize], digits: &[u8]) -> impl Iterator<Item = usize> {
    let has_twin = |&cell: &usize| group.iter().any(|&other| other != cell && digits[other] == digits[cell]);
    group.iter().copied().filter(|&cell| digits[cell] != 0).filter(has_twin)
}

/// A deduction in the form that the games of all families use.
pub(crate) fn game_step(
    level: &CommonLevel,
    deduction: &Deduction,
    reason: String,
    language: Language,
) -> Step {
    let mark = |place: Place, role| Mark::cell(place.row, place.column, role);
    let method = deduction.method(Groups::of(level), language);
    let mut step = Step::graded(deduction.kind.name(), deduction.nudge(language), method, reason);
    step.focus = deduction.focus(level).into_iter().map(Target::from).collect();
    step.terms = serde_json::json!(deduction);
    if let Some(CellDigit { place, value }) = deduction.placement {
        step.action = Some(Move::number(place.row, place.column, value.into()));
        step.marks.push(mark(place, Role::Move));
    }
    step.marks.extend(cells_to_look_at(level, deduction).into_iter().map(|place| mark(place, Role::Reason)));
    step.marks
        .extend(cells_of(&deduction.eliminations).into_iter().map(|place| mark(place, Role::Eliminated)));
    step
}

/// The cells that the reason rests on: its clue, or else its pattern, or else its houses.
fn cells_to_look_at(level: &CommonLevel, deduction: &Deduction) -> Vec<Place> {
    let mut places = deduction.cells_of_reason();
    places.extend(&deduction.details.outside);
    if let Some(cells) = deduction.cells_of_clue(level) {
        places = cells.iter().map(|&cell| level.place(cell)).collect();
    } else if places.is_empty() {
        let cells = deduction.houses.iter().flat_map(|&house| level.cells_of(house));
        places = cells.map(|cell| level.place(cell)).collect();
    }
    if let Some(placed) = deduction.placement {
        places.retain(|&place| place != placed.place);
    }
    places.sort();
    places
}
