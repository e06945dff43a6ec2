//! The digits and candidates of a position, as one bitboard per digit.

use super::effect::Effect;
use crate::base::vectors::{Backend, Vector};
use crate::families::sudoku::bands::{
    CellId, CellSet, HouseId, Lanes, Planes, SmallSet, at_least, per_vector, vector_count,
};
use crate::families::sudoku::{Grid, Shape};

/// A position as the strategies work on it. Digits count from 0 here. An *open* cell is an empty one, and
/// only open cells have candidates.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct LogicBoard {
    pub candidates: Planes,
    pub placed: Planes,
    pub open: CellSet,
    pub shape: Shape,
}

/// The singles that a [sweep](LogicBoard::sweep) places.
#[derive(Clone, Copy)]
pub(super) enum Singles {
    LastDigits,
    HiddenInBoxes,
    Hidden,
    HiddenOrNaked,
}

/// The candidates of an empty grid of this shape.
#[inline]
fn everything(shape: Shape) -> &'static Planes {
    const fn of(shape: Shape) -> Planes {
        Planes::filled(shape.size(), CellSet::of(shape))
    }
    static PLANES: [Planes; 3] = [of(Shape::Four), of(Shape::Six), of(Shape::Nine)];
    &PLANES[shape as usize]
}

/// The values of a small grid, moved to their places in the 9×9 layout.
#[inline(never)]
fn spread(grid: &Grid) -> [u8; 81] {
    let mut values = [0; 81];
    for (in_grid, &value) in grid.shape().cells().zip(grid.digits()) {
        let cell = CellId::of(in_grid, grid.shape());
        values[cell.row().number() * 9 + cell.column().number()] = value;
    }
    values
}

impl LogicBoard {
    #[inline(always)]
    pub fn new<V: Vector>(_: Backend<V>, grid: &Grid) -> Self {
        let shape = grid.shape();
        let everything = everything(grid.shape());
        let values = if shape == Shape::Nine { grid.padded_digits() } else { &spread(grid) };
        let (placed, empty) = Planes::read::<V>(values);
        let candidates = per_vector!(V, i => everything.vector::<V>(i) & empty & !placed[i].covered());
        let open = empty.cells() & everything.get(0);
        Self { candidates: Planes::store(&candidates), placed: Planes::store(&placed), open, shape }
    }

    /// The cells of its shape.
    pub fn cells(&self) -> CellSet {
        everything(self.shape).get(0)
    }

    /// The values in reading order, 0 for an open cell.
    pub fn values(&self) -> [u8; 81] {
        let mut values = [0; 81];
        for digit in 0..9 {
            for cell in self.placed.get(digit) {
                values[self.shape.index_of(cell.in_shape(self.shape))] = digit as u8 + 1;
            }
        }
        values
    }

    #[inline(always)]
    pub fn apply(&mut self, effect: &Effect) {
        let mut removals = effect.removals;
        if let Some((cell, digit)) = effect.placement {
            debug_assert!(self.candidates.get(digit).has(cell), "only a candidate can be placed");
            self.open -= cell.as_set();
            self.placed.set(digit, self.placed.get(digit) | cell.as_set());
            removals[digit] |= cell.peers();
        }
        for (digit, removed) in removals.into_iter().enumerate() {
            self.candidates.set(digit, (self.candidates.get(digit) & self.open) - removed);
        }
    }

    /// Overwrites the value and the candidates of one cell. It does not update the cell's peers.
    pub fn write(&mut self, cell: CellId, value: Option<usize>, candidates: SmallSet) {
        let with =
            |cells: CellSet, member: bool| if member { cells | cell.as_set() } else { cells - cell.as_set() };
        self.open = with(self.open, value.is_none());
        for digit in 0..9 {
            self.placed.set(digit, with(self.placed.get(digit), value == Some(digit)));
            self.candidates.set(digit, with(self.candidates.get(digit), candidates.has(digit)));
        }
    }

    /// Whether a cell has no candidate left, or a digit no place in a house.
    pub fn has_dead_end(&self) -> bool {
        let possible = |digit| self.candidates.get(digit) | self.placed.get(digit);
        let digits = || (0..self.shape.size()).map(possible);
        let mut houses = HouseId::all().map(HouseId::cells).filter(|house| house.meets(self.cells()));
        digits().fold(CellSet::NONE, |all, cells| all | cells) != self.cells()
            || houses.any(|house| digits().any(|cells| !cells.meets(house)))
    }

    /// Whether a digit stands twice in a house. A [`sweep`](Self::sweep) can cause this, but only in a
    /// puzzle that has no solution.
    #[inline(always)]
    pub fn has_clash<V: Vector>(&self, _: Backend<V>) -> bool {
        let mut clashing = V::zero();
        for index in 0..vector_count::<V>() {
            clashing = clashing | self.placed.vector::<V>(index).clashing();
        }
        !clashing.is_zero()
    }

    /// Places all singles of a kind at once, and says whether there were any.
    #[inline(always)]
    pub fn sweep<V: Vector>(&mut self, _: Backend<V>, kind: Singles) -> bool {
        // The cells that take whichever candidate they have: the last open cell of a house, or a cell with
        // only one candidate.
        let forced = match kind {
            Singles::LastDigits => self.open.repeated::<V>().lone_in_house(),
            Singles::HiddenOrNaked => !at_least::<V, 2>(&self.candidates.load())[1],
            Singles::HiddenInBoxes | Singles::Hidden => V::zero(),
        };
        if matches!(kind, Singles::LastDigits) && forced.is_zero() {
            return false;
        }
        let mut filled = V::zero();
        for index in 0..vector_count::<V>() {
            let candidates = self.candidates.vector::<V>(index);
            let hidden = match kind {
                Singles::LastDigits => V::zero(),
                Singles::HiddenInBoxes => candidates.lone_in_box(),
                Singles::Hidden | Singles::HiddenOrNaked => candidates.lone_in_house(),
            };
            let singles = hidden | candidates & forced;
            self.candidates.set_vector(index, candidates & !singles.covered());
            self.placed.set_vector(index, self.placed.vector::<V>(index) | singles);
            filled = filled | singles;
        }
        // The filled cells lose the candidates of all other digits.
        filled = filled | filled.other_half();
        for index in 0..vector_count::<V>() {
            self.candidates.set_vector(index, self.candidates.vector::<V>(index) & !filled);
        }
        debug_assert!(filled.cells().is_within(self.open), "only open cells have candidates");
        self.open -= filled.cells();
        !filled.is_zero()
    }
}
