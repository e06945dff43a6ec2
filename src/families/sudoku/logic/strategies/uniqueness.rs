//! Finds the deadly patterns: rectangles, longer loops and the bivalue universal grave (BUG). The module
//! `deadly` explains them, and draws the conclusions.
//!
//! A *floor* is a cell of a pattern that has just the pattern's two digits as candidates. Every search
//! here starts from one.

use super::deadly::DeadlyPattern;
use super::{
    BoardView, CellId, CellSet, FindCollector, Flow, GO_ON, HouseId, Planes, Role, SmallSet, Strategy,
    Tenths, vector_queries,
};

/// The score of a rectangle that has lost one of its eight candidates. It is rated like the shortest
/// chains, because rating it like a whole rectangle agrees no better with the puzzle bank.
const INCOMPLETE_RECTANGLE: Tenths = 70;

/// Bounds the search for loops in contrived positions. Real puzzles stay far below it.
const MAX_VISITS: u32 = 20_000;

/// Types 1 to 4 of the rectangle.
pub(super) fn rectangle(view: &BoardView, collector: &mut FindCollector, strategy: Strategy) -> Flow {
    let incomplete = INCOMPLETE_RECTANGLE - strategy.tenths();
    each_rectangle(view, collector.wants(incomplete), &mut |deadly| {
        let extra = if deadly.cells.is_within(view.cells_of_all(deadly.pair)) { 0 } else { incomplete };
        match strategy {
            _ if !collector.wants(extra) => GO_ON,
            Strategy::UniqueRectangleT1 => deadly.one_cell(view, collector, extra),
            Strategy::UniqueRectangleT2 => deadly.one_digit(view, collector, extra),
            Strategy::UniqueRectangleT4 => deadly.locked_digit(view, collector, extra),
            _ => {
                deadly.hidden_subset(view, collector, extra)?;
                deadly.naked_subset(view, collector, extra)
            }
        }
    })
}

/// Type 7, the hidden rectangle. Take the corner opposite a floor. If one digit of the pair has no place
/// outside the rectangle in that corner's row and column, the corner cannot hold the other digit, because
/// that would force the deadly pattern.
pub(super) fn hidden_rectangle(view: &BoardView, collector: &mut FindCollector) -> Flow {
    each_rectangle(view, true, &mut |deadly| {
        for floor in deadly.cells - deadly.roof {
            let corner = (deadly.cells - floor.row().cells() - floor.column().cells()).first();
            let lines = corner.row().cells() | corner.column().cells();
            for locked in deadly.pair {
                if !((view.cells(locked) | view.board.placed.get(locked)) & lines).is_within(deadly.cells) {
                    continue;
                }
                let other = deadly.pair - SmallSet::single(locked);
                collector.offer(view.strike(other, corner.as_set()), |evidence| {
                    deadly.mark_pattern(evidence);
                    evidence.mark(Role::Key, SmallSet::single(locked), deadly.cells & lines);
                    evidence.add_house(corner.row());
                    evidence.add_house(corner.column());
                })?;
            }
        }
        GO_ON
    })
}

/// Types 1 to 4 on six or more cells.
pub(super) fn unique_loop(view: &BoardView, collector: &mut FindCollector) -> Flow {
    let mut search = LoopSearch { view, pair: SmallSet::NONE, pool: CellSet::NONE, visits_left: MAX_VISITS };
    for floor in view.with_count(2) {
        search.pair = view.digits(floor);
        search.pool = later_floors_and_roofs(view, floor, view.cells_of_all(search.pair));
        if search.pool.len() < 5 || !search.pool.meets(view.with_count(2)) {
            continue;
        }
        search.extend(Loop::default().with(floor, 0, SmallSet::NONE), &mut |deadly| {
            let extra = match deadly.cells.len() {
                ..6 => return GO_ON,
                6 => 0,
                8 => 1,
                _ => 4,
            };
            deadly.one_cell(view, collector, extra)?;
            deadly.one_digit(view, collector, extra)?;
            deadly.locked_digit(view, collector, extra)?;
            deadly.hidden_subset(view, collector, extra)?;
            deadly.naked_subset(view, collector, extra)
        })?;
    }
    GO_ON
}

/// The BUG: without its guards, every open cell would have two candidates, and every candidate would have
/// two places in each of its houses. Such a grid never has exactly one solution.
pub(super) fn bug(view: &BoardView, collector: &mut FindCollector) -> Flow {
    let roof = view.board.open - view.with_count(2);
    let [in_box, in_row, in_column] = view.paired();
    let mut without_guards = view.board.candidates;
    for digit in 0..9 {
        let guards = roof - in_box.get(digit) - in_row.get(digit) - in_column.get(digit);
        without_guards.set(digit, view.cells(digit) - guards);
    }
    let is_deadly = |without_guards: &Planes| {
        let [_, two, three] = vector_queries::at_least(without_guards);
        two == view.board.open
            && three.is_empty()
            && vector_queries::paired(without_guards) == [*without_guards; 3]
    };
    if roof.is_empty() || !is_deadly(&without_guards) {
        return GO_ON;
    }
    let guards = std::array::from_fn(|digit| view.cells(digit) - without_guards.get(digit));
    let deadly = DeadlyPattern { cells: view.board.open, pair: SmallSet::NONE, guards, roof };
    deadly.one_cell(view, collector, 0)?;
    deadly.one_digit(view, collector, 1)?;
    deadly.locked_digit(view, collector, 1)?;
    deadly.naked_subset(view, collector, 1)
}

/// The pattern of this pair in these cells, with its guards and roof.
fn deadly(view: &BoardView, cells: CellSet, pair: SmallSet) -> DeadlyPattern {
    let guards =
        std::array::from_fn(|digit| if pair.has(digit) { CellSet::NONE } else { view.cells(digit) & cells });
    DeadlyPattern {
        cells,
        pair,
        guards,
        roof: guards.iter().fold(CellSet::NONE, |roof, &cells| roof | cells),
    }
}

/// The `pool` without `floor` and the floors before it. So a pattern is found only once, from its first
/// floor.
fn later_floors_and_roofs(view: &BoardView, floor: CellId, pool: CellSet) -> CellSet {
    let floors = view.with_count(2) & view.cells_of_all(view.digits(floor));
    pool - (floors - floors.after(floor))
}

/// Visits each rectangle: four open cells in two rows, two columns and two boxes, of which at least one is
/// a floor. With `with_incomplete`, a corner may lack one digit of the pair.
fn each_rectangle(
    view: &BoardView,
    with_incomplete: bool,
    visit: &mut dyn FnMut(&DeadlyPattern) -> Flow,
) -> Flow {
    for floor in view.with_count(2) {
        let pair = view.digits(floor);
        let pool = if with_incomplete { view.cells_of_any(pair) } else { view.cells_of_all(pair) };
        let pool = later_floors_and_roofs(view, floor, pool);
        let block = floor.block().cells();
        for beside in pool & floor.row().cells() {
            let column = pool & floor.column().cells();
            for above in if block.has(beside) { column - block } else { column & block } {
                let opposite = pool & beside.column().cells() & above.row().cells();
                let diagonals = [floor.as_set() | opposite, beside.as_set() | above.as_set()];
                let fits = |[a, b]: [usize; 2]| {
                    diagonals[0].is_within(view.cells(a)) && diagonals[1].is_within(view.cells(b))
                };
                let digits = pair.lowest_two();
                if !opposite.is_empty() && (fits(digits) || fits([digits[1], digits[0]])) {
                    visit(&deadly(view, diagonals[0] | diagonals[1], pair))?;
                }
            }
        }
    }
    GO_ON
}

/// A loop in the making. Its cells have two colours, one for each digit of the pair. It is closed once
/// each house has either both colours or neither.
#[derive(Clone, Copy, Default)]
struct Loop {
    cells: CellSet,
    /// For each colour, a bit for each house that has a cell of that colour.
    houses: [u32; 2],
    /// For each colour, the cells that see a cell of that colour.
    covered: [CellSet; 2],
    /// The number of cells with a guard.
    roofs: usize,
    guards: SmallSet,
}

impl Loop {
    fn with(mut self, cell: CellId, color: usize, guards: SmallSet) -> Self {
        self.cells |= cell.as_set();
        self.houses[color] |= cell.houses().iter().fold(0, |houses, house| houses | 1 << house.index());
        self.covered[color] |= cell.peers();
        self.roofs += usize::from(!guards.is_empty());
        self.guards |= guards;
        self
    }
}

struct LoopSearch<'a> {
    view: &'a BoardView<'a>,
    pair: SmallSet,
    /// The cells that may join the loop.
    pool: CellSet,
    visits_left: u32,
}

impl LoopSearch<'_> {
    fn extend(&mut self, so_far: Loop, visit: &mut dyn FnMut(&DeadlyPattern) -> Flow) -> Flow {
        // These houses have a cell of only one colour. The first of them gets a cell of the other colour
        // next.
        let unbalanced = so_far.houses[0] ^ so_far.houses[1];
        let Some(house) = HouseId::among(unbalanced).next() else {
            return visit(&deadly(self.view, so_far.cells, self.pair));
        };
        let color = (so_far.houses[0] >> house.index() & 1) as usize;
        for cell in (self.pool & house.cells()) - so_far.cells - so_far.covered[color] {
            let longer = so_far.with(cell, color, self.view.digits(cell) - self.pair);
            // No type of conclusion applies to a roof of more than two cells with different guards.
            if self.visits_left > 0 && (longer.roofs <= 2 || longer.guards.len() == 1) {
                self.visits_left -= 1;
                self.extend(longer, visit)?;
            }
        }
        GO_ON
    }
}
