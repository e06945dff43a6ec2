//! The digits and candidates of a position, as one bitboard per digit.

use super::effect::Effect;
use crate::base::vectors::{Backend, Vector};
use crate::families::sudoku::bands::{
    Cells, Lanes, Nine, Planes, Spot, Unit, at_least, per_vector, vector_count,
};
use crate::families::sudoku::{Grid, Shape};

/// Digits count from 0 here. A cell has candidates only while it is open.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Board {
    pub candidates: Planes,
    pub placed: Planes,
    pub open: Cells,
    pub shape: Shape,
}

/// The singles that a [sweep](Board::sweep) places.
#[derive(Clone, Copy)]
pub(super) enum Singles {
    LastDigits,
    HiddenInBoxes,
    Hidden,
    HiddenOrNaked,
}

/// The cells of a shape, for each of its digits.
#[inline(always)]
fn everything(shape: Shape) -> &'static Planes {
    const fn of(shape: Shape) -> Planes {
        Planes::filled(shape.size(), Cells::of(shape))
    }
    static PLANES: [Planes; 3] = [of(Shape::Four), of(Shape::Six), of(Shape::Nine)];
    &PLANES[shape as usize]
}

/// The values of a small grid at their places in a 9×9 one.
#[inline(never)]
fn spread(grid: &Grid) -> [u8; 81] {
    let mut values = [0; 81];
    for (cell, &value) in grid.shape().cells().zip(grid.digits()) {
        let spot = Spot::of(cell, grid.shape());
        values[spot.row().number() * 9 + spot.column().number()] = value;
    }
    values
}

impl Board {
    #[inline(always)]
    pub fn new<V: Vector>(_: Backend<V>, grid: &Grid) -> Self {
        let (shape, everything) = (grid.shape(), everything(grid.shape()));
        let values = if shape == Shape::Nine { grid.padded_digits() } else { &spread(grid) };
        let (placed, empty) = Planes::read::<V>(values);
        let candidates = per_vector!(V, i => everything.vector::<V>(i) & empty & !placed[i].covered());
        let open = empty.cells() & everything.get(0);
        Self { candidates: Planes::store(&candidates), placed: Planes::store(&placed), open, shape }
    }

    /// The cells of its shape.
    pub fn cells(&self) -> Cells {
        everything(self.shape).get(0)
    }

    /// The values in reading order, 0 for an open cell.
    pub fn values(&self) -> [u8; 81] {
        let mut values = [0; 81];
        for digit in 0..9 {
            for spot in self.placed.get(digit) {
                values[self.shape.index_of(spot.cell(self.shape))] = digit as u8 + 1;
            }
        }
        values
    }

    #[inline(always)]
    pub fn apply(&mut self, effect: &Effect) {
        let mut removals = effect.removals;
        if let Some((spot, digit)) = effect.placement {
            self.open -= spot.alone();
            self.placed.set(digit, self.placed.get(digit) | spot.alone());
            removals[digit] |= spot.peers();
        }
        for (digit, removed) in removals.into_iter().enumerate() {
            self.candidates.set(digit, (self.candidates.get(digit) & self.open) - removed);
        }
    }

    /// Overwrites one cell and leaves its peers alone.
    pub fn write(&mut self, spot: Spot, value: Option<usize>, candidates: Nine) {
        let with =
            |cells: Cells, member: bool| if member { cells | spot.alone() } else { cells - spot.alone() };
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
        let mut houses = Unit::all().map(Unit::cells).filter(|house| house.meets(self.cells()));
        digits().fold(Cells::NONE, |all, cells| all | cells) != self.cells()
            || houses.any(|house| digits().any(|cells| !cells.meets(house)))
    }

    /// Whether a digit stands twice in a house, which only a [`sweep`](Self::sweep) of a puzzle
    /// without a solution can bring about.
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
        // The cells that are filled whatever their candidate is.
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
        filled = filled | filled.other_half();
        for index in 0..vector_count::<V>() {
            self.candidates.set_vector(index, self.candidates.vector::<V>(index) & !filled);
        }
        self.open -= filled.cells();
        !filled.is_zero()
    }
}
