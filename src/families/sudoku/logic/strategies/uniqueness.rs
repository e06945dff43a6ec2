//! Finds the deadly patterns: rectangles, longer loops and the bivalue universal grave (BUG).

use super::deadly::Deadly;
use super::{
    Cells, Flow, GO_ON, Hunt, Nine, Planes, Role, Spot, Strategy, Tenths, Unit, View, named, screens,
};

/// The score of a rectangle that has lost one of its eight candidates. Counting it as a whole one
/// agrees no better with the puzzle bank, so it stands with the shortest chains.
const INCOMPLETE_RECTANGLE: Tenths = 70;

/// Bounds the search for loops in contrived positions. Real puzzles stay far below it.
const MAX_VISITS: u32 = 20_000;

/// Types 1 to 4 of the rectangle.
pub(super) fn rectangle(view: &View, hunt: &mut Hunt, strategy: Strategy) -> Flow {
    let incomplete = INCOMPLETE_RECTANGLE - strategy.tenths();
    each_rectangle(view, hunt.wants(incomplete), &mut |deadly| {
        let extra = if deadly.cells.is_within(view.cells_of_all(deadly.pair)) { 0 } else { incomplete };
        match strategy {
            _ if !hunt.wants(extra) => GO_ON,
            Strategy::UniqueRectangleT1 => deadly.one_cell(view, hunt, extra),
            Strategy::UniqueRectangleT2 => deadly.one_digit(view, hunt, extra),
            Strategy::UniqueRectangleT4 => deadly.locked_digit(view, hunt, extra),
            _ => {
                deadly.hidden_subset(view, hunt, extra)?;
                deadly.naked_subset(view, hunt, extra)
            }
        }
    })
}

/// Type 7: opposite a corner without guards, one digit is locked in both lines of the rectangle.
pub(super) fn hidden_rectangle(view: &View, hunt: &mut Hunt) -> Flow {
    each_rectangle(view, true, &mut |deadly| {
        for floor in deadly.cells - deadly.roof {
            let corner = (deadly.cells - floor.row().cells() - floor.column().cells()).first();
            let lines = corner.row().cells() | corner.column().cells();
            for locked in deadly.pair {
                if !((view.cells(locked) | view.board.placed.get(locked)) & lines).is_within(deadly.cells) {
                    continue;
                }
                let other = deadly.pair - Nine::single(locked);
                hunt.offer(view.strike(other, corner.alone()), |why| {
                    let threat = deadly.threat(why);
                    why.mark(Role::Key, Nine::single(locked), deadly.cells & lines);
                    let (row, column) = (why.house(corner.row()), why.house(corner.column()));
                    let (locked, other, corner) = (named(locked), named(other.first()), why.cell(corner));
                    format!("{threat}; {other} in {corner} would force that, as {locked} has no other place in {row} and {column}")
                })?;
            }
        }
        GO_ON
    })
}

/// Types 1 to 4 on six or more cells.
pub(super) fn unique_loop(view: &View, hunt: &mut Hunt) -> Flow {
    let mut search = LoopSearch { view, pair: Nine::NONE, pool: Cells::NONE, visits_left: MAX_VISITS };
    for floor in view.with_count(2) {
        search.pair = view.digits(floor);
        search.pool = later_floors_and_roofs(view, floor, view.cells_of_all(search.pair));
        if search.pool.len() < 5 || !search.pool.meets(view.with_count(2)) {
            continue;
        }
        search.extend(Loop::default().with(floor, 0, Nine::NONE), &mut |deadly| {
            let extra = match deadly.cells.len() {
                ..6 => return GO_ON,
                6 => 0,
                8 => 1,
                _ => 4,
            };
            deadly.one_cell(view, hunt, extra)?;
            deadly.one_digit(view, hunt, extra)?;
            deadly.locked_digit(view, hunt, extra)?;
            deadly.hidden_subset(view, hunt, extra)?;
            deadly.naked_subset(view, hunt, extra)
        })?;
    }
    GO_ON
}

/// Without its guards every open cell has two candidates, and every digit two places in a house.
pub(super) fn bug(view: &View, hunt: &mut Hunt) -> Flow {
    let roof = view.board.open - view.with_count(2);
    let [in_box, in_row, in_column] = view.paired();
    let mut grave = view.board.candidates;
    for digit in 0..9 {
        let guards = roof - in_box.get(digit) - in_row.get(digit) - in_column.get(digit);
        grave.set(digit, view.cells(digit) - guards);
    }
    let is_grave = |grave: &Planes| {
        let [_, two, three] = screens::at_least(grave);
        two == view.board.open && three.is_empty() && screens::paired(grave) == [*grave; 3]
    };
    if roof.is_empty() || !is_grave(&grave) {
        return GO_ON;
    }
    let guards = std::array::from_fn(|digit| view.cells(digit) - grave.get(digit));
    let deadly = Deadly { cells: view.board.open, pair: Nine::NONE, guards, roof };
    deadly.one_cell(view, hunt, 0)?;
    deadly.one_digit(view, hunt, 1)?;
    deadly.locked_digit(view, hunt, 1)?;
    deadly.naked_subset(view, hunt, 1)
}

fn deadly(view: &View, cells: Cells, pair: Nine) -> Deadly {
    let guards =
        std::array::from_fn(|digit| if pair.has(digit) { Cells::NONE } else { view.cells(digit) & cells });
    Deadly { cells, pair, guards, roof: guards.iter().fold(Cells::NONE, |roof, &cells| roof | cells) }
}

/// Leaves out the cells with just the pair up to `floor`, so that a pattern is found only from its first.
fn later_floors_and_roofs(view: &View, floor: Spot, pool: Cells) -> Cells {
    let floors = view.with_count(2) & view.cells_of_all(view.digits(floor));
    pool - (floors - floors.after(floor))
}

/// Visits four open cells in two rows, columns and boxes, of which one has just two candidates.
fn each_rectangle(view: &View, with_incomplete: bool, visit: &mut dyn FnMut(&Deadly) -> Flow) -> Flow {
    for floor in view.with_count(2) {
        let pair = view.digits(floor);
        let pool = if with_incomplete { view.cells_of_any(pair) } else { view.cells_of_all(pair) };
        let (pool, block) = (later_floors_and_roofs(view, floor, pool), floor.block().cells());
        for beside in pool & floor.row().cells() {
            let column = pool & floor.column().cells();
            for above in if block.has(beside) { column - block } else { column & block } {
                let opposite = pool & beside.column().cells() & above.row().cells();
                let diagonals = [floor.alone() | opposite, beside.alone() | above.alone()];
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

/// Cells in two colours, one for each digit. It is closed when each house has both colours or neither.
#[derive(Clone, Copy, Default)]
struct Loop {
    cells: Cells,
    /// For each colour, its houses as bits, and the cells in them.
    units: [u32; 2],
    covered: [Cells; 2],
    roofs: usize,
    guards: Nine,
}

impl Loop {
    fn with(mut self, spot: Spot, color: usize, guards: Nine) -> Self {
        self.cells |= spot.alone();
        self.units[color] |= spot.units().iter().fold(0, |units, unit| units | 1 << unit.index());
        self.covered[color] |= spot.peers();
        self.roofs += usize::from(!guards.is_empty());
        self.guards |= guards;
        self
    }
}

struct LoopSearch<'a> {
    view: &'a View<'a>,
    pair: Nine,
    pool: Cells,
    visits_left: u32,
}

impl LoopSearch<'_> {
    fn extend(&mut self, so_far: Loop, visit: &mut dyn FnMut(&Deadly) -> Flow) -> Flow {
        // A loop closes once each of its houses has a cell of both colours. These have only one.
        let lopsided = so_far.units[0] ^ so_far.units[1];
        let Some(unit) = Unit::among(lopsided).next() else {
            return visit(&deadly(self.view, so_far.cells, self.pair));
        };
        let color = (so_far.units[0] >> unit.index() & 1) as usize;
        for spot in (self.pool & unit.cells()) - so_far.cells - so_far.covered[color] {
            let longer = so_far.with(spot, color, self.view.digits(spot) - self.pair);
            if self.visits_left > 0 && (longer.roofs <= 2 || longer.guards.len() == 1) {
                self.visits_left -= 1;
                self.extend(longer, visit)?;
            }
        }
        GO_ON
    }
}
