//! Tables that say which cells of a level share a house or a clue.
//!
//! A [`CellsByHouse`] stores one set of cells four times: arranged by rows, by columns, by areas and by
//! diagonals. In each arrangement a house is one lane of sixteen bits, whatever its shape. For example,
//! r2c3 of a 4×4 grid with boxes and diagonals is these four bits, all counted from 0:
//!
//! ```text
//! by rows        lane 1, bit 2     the third cell of the second row
//! by columns     lane 2, bit 1     the second cell of the third column
//! by areas       lane 1, bit 2     the third cell of the second box
//! by diagonals   lane 1, bit 1     the second cell of the rising diagonal
//! ```
//!
//! A question such as "in which houses does this digit have one place?" is then the same operation on
//! every lane, and takes a few vector instructions for the whole grid.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use super::Techniques;
use crate::base::cpu::tuned;
use crate::families::sudoku_shared::clues::{CageRule, Rule};
use crate::families::sudoku_shared::digits::{Digits, all_digits, bits};
use crate::families::sudoku_shared::sums::Combinations;
use crate::families::variants::cells::{Cell, Cells, MAX_SIZE, PerCell};
use crate::families::variants::layout::{Cage, Layout, Rules};
use crate::puzzle::play::{Constraint, ConstraintKind};

pub(in crate::families::variants) const ROW: usize = 0;
pub(in crate::families::variants) const COLUMN: usize = 1;
pub(in crate::families::variants) const AREA: usize = 2;
pub(in crate::families::variants) const DIAGONAL: usize = 3;
/// The most regions that are searched for innies and outies. Each takes one bit of a `u128`.
const MAX_REGIONS: usize = u128::BITS as usize;
/// The most neighbouring lines that form one region.
const LONGEST_RUN: usize = 4;

/// A house, as sixteen times its kind plus its number within that kind. The third column is 18.
pub(in crate::families::variants) type HouseIndex = usize;
/// A bit for each house.
pub(in crate::families::variants) type Houses = u64;

/// All houses of one kind.
pub(super) const fn of_kind(kind: usize) -> Houses {
    0xffff << (16 * kind)
}

/// A set of cells in four arrangements, one for each kind of house. A lane is a house, and its bits are
/// the house's cells in reading order. So the arrangement by rows is the plain set.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct CellsByHouse(pub [Cells; 4]);

impl CellsByHouse {
    #[inline]
    pub(super) fn cells(&self) -> Cells {
        self.0[ROW]
    }

    #[inline]
    pub(super) fn lane(&self, house: HouseIndex) -> u16 {
        self.0[house >> 4 & 3].lane(house & 15)
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        (self.0[0] | self.0[1] | self.0[2] | self.0[3]).is_empty()
    }
}

macro_rules! arrangement_operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for CellsByHouse {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self(other): Self) -> Self {
                let [a, b, c, d] = self.0;
                Self([a.$method(other[0]), b.$method(other[1]), c.$method(other[2]), d.$method(other[3])])
            }
        }
    )*};
}

arrangement_operators!(BitAnd bitand, BitOr bitor, Sub sub);

/// A value for each cell, for tables that are too large for a small stack.
pub(super) struct LargeTable<T>(Box<[T; 256]>);

/// An array that is built on the heap. `Box::new` would first build it on the stack.
fn heap_array<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    let Ok(array) = vec![T::default(); N].try_into() else { unreachable!("the vector has N elements") };
    array
}

impl<T> Index<Cell> for LargeTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell.0)]
    }
}

impl<T> IndexMut<Cell> for LargeTable<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell.0)]
    }
}

/// A cage, with its cells as a list too.
#[derive(Debug, Clone, Copy)]
pub(super) struct ListedCage {
    pub cells: Cells,
    pub sum: u8,
    len: u8,
    list: [Cell; MAX_SIZE],
}

impl ListedCage {
    #[inline]
    pub(super) fn members(&self) -> &[Cell] {
        &self.list[..usize::from(self.len)]
    }
}

/// A dot or a line, with its cells as a set too.
#[derive(Debug, Clone, Copy)]
pub(super) struct ListedConstraint {
    pub cells: Cells,
    kind: ConstraintKind,
    len: u8,
    list: [Cell; MAX_SIZE],
    /// For each of its cells, a bit for each other one that is its peer.
    sight: [u16; MAX_SIZE],
}

impl ListedConstraint {
    #[inline]
    pub(super) fn members(&self) -> &[Cell] {
        &self.list[..usize::from(self.len)]
    }

    #[inline]
    pub(super) fn narrow(&self, candidates: &mut [Digits], size: usize) {
        self.kind.rule().narrow(candidates, &self.sight[..candidates.len()], size);
    }
}

/// Houses that do not overlap, so that the sum of their digits is known.
#[derive(Debug, Clone, Copy)]
pub(super) struct Region {
    pub houses: Houses,
    pub cells: Cells,
}

pub(super) struct Geometry {
    pub layout: Layout,
    pub size: usize,
    /// A bit for each kind of house that the grid has.
    pub kinds: u8,
    pub has_pieces: bool,
    /// The techniques that can apply.
    pub techniques: Techniques,
    /// All cells of the grid.
    pub whole: CellsByHouse,
    /// All houses of the grid.
    pub houses: Houses,
    /// The cells of each house.
    pub house_cells: Box<[CellsByHouse; 64]>,
    /// The houses of each cell.
    pub houses_of: PerCell<Houses>,
    /// For each arrangement, the cell that each of its bits stands for.
    cell_at: [PerCell<Cell>; 4],
    /// For each cell, the set of just that cell.
    pub single_cell: LargeTable<CellsByHouse>,
    /// The other cells that cannot hold the same digit as each cell.
    pub peers: LargeTable<CellsByHouse>,
    pub cages: Vec<ListedCage>,
    /// If there are cages, the cells outside them.
    pub uncaged: Cells,
    /// One for each constraint of the level. A rule for the whole grid has no cells.
    pub constraints: Vec<ListedConstraint>,
    pub combinations: &'static Combinations,
    /// The regions for innies and outies, starting with the single houses. They are only worked out for a
    /// level with cages.
    pub regions: Vec<Region>,
    /// For each cell, a bit for each region that contains it.
    pub regions_of: LargeTable<u128>,
}

impl Default for Geometry {
    fn default() -> Self {
        Self {
            layout: Layout::default(),
            size: 0,
            kinds: 0,
            has_pieces: false,
            techniques: Techniques::default(),
            whole: CellsByHouse::default(),
            houses: 0,
            house_cells: heap_array(),
            houses_of: PerCell::default(),
            cell_at: Default::default(),
            single_cell: LargeTable(heap_array()),
            peers: LargeTable(heap_array()),
            cages: Vec::new(),
            uncaged: Cells::NONE,
            constraints: Vec::new(),
            combinations: Combinations::of(0),
            regions: Vec::new(),
            regions_of: LargeTable(heap_array()),
        }
    }
}

impl Geometry {
    /// Sets the tables up for a level. It recomputes only what differs from the level before.
    pub(super) fn set(&mut self, Rules { layout, cages, constraints }: Rules) {
        let is_new = self.layout != *layout;
        if is_new {
            self.set_houses(layout);
        }
        if self.regions.is_empty() && !cages.is_empty() {
            self.combinations = Combinations::of(self.size);
            self.set_regions();
        }
        let kinds = constraints.iter().map(|constraint| constraint.kind);
        self.techniques = Techniques::for_grid(self.has_pieces, !cages.is_empty(), kinds);
        tuned(
            #[inline(always)]
            || {
                // Constraints add to the peers of any cell, so none can be kept after a level that has some.
                self.set_cages(cages, is_new || !self.constraints.is_empty());
                self.set_constraints(constraints);
            },
        );
    }

    #[inline(always)]
    fn set_constraints(&mut self, constraints: &[Constraint]) {
        self.constraints.clear();
        for Constraint { kind, cells } in constraints {
            let mut listed = ListedConstraint {
                cells: Cells::NONE,
                kind: *kind,
                len: cells.len() as u8,
                list: Default::default(),
                sight: [0; MAX_SIZE],
            };
            for (member, &index) in listed.list.iter_mut().zip(cells) {
                *member = Cell::from_index(index, self.size);
                listed.cells |= Cells::of(*member);
            }
            self.add_peers(&listed);
            self.constraints.push(listed);
        }
        for listed in &mut self.constraints {
            let members = listed.list;
            for (sight, &cell) in listed.sight.iter_mut().zip(&members[..listed.len.into()]) {
                let sees = |other: Cell| u16::from(self.peers[cell].cells().contains(other));
                *sight = (0..listed.len).fold(0, |all, at| all | sees(members[usize::from(at)]) << at);
            }
        }
    }

    #[inline(always)]
    fn add_peers(&mut self, constraint: &ListedConstraint) {
        let rule = constraint.kind.rule();
        if rule.has_different_digits() {
            let members = constraint.members().iter();
            let all =
                members.clone().fold(CellsByHouse::default(), |all, &cell| all | self.single_cell[cell]);
            for &cell in members {
                self.peers[cell] = (self.peers[cell] | all) - self.single_cell[cell];
            }
        }
        for &step in rule.moves() {
            for cell in self.whole.cells() {
                if let Some(other) = cell.step(step, self.size) {
                    self.peers[cell] = self.peers[cell] | self.single_cell[other];
                }
            }
        }
    }

    /// Sets the peers to the houses and the cages. Unless `is_new`, they are so already for the cages that stay.
    #[inline(always)]
    fn set_cages(&mut self, cages: &[Cage], is_new: bool) {
        let whole = self.whole.cells();
        let outside = cages.iter().fold(whole, |left, cage| left - cage.cells);
        if is_new || !self.cages.is_empty() {
            self.set_peers(outside, CellsByHouse::default());
        }
        self.uncaged = if cages.is_empty() { Cells::NONE } else { outside };
        self.cages.truncate(if is_new { 0 } else { cages.len() });
        for (at, &Cage { cells, sum }) in cages.iter().enumerate() {
            if self.cages.get(at).is_some_and(|old| (old.cells, old.sum) == (cells, sum)) {
                continue;
            }
            let mut cage = ListedCage { cells, sum, len: 0, list: Default::default() };
            let mut plane = CellsByHouse::default();
            for cell in cells {
                debug_assert!(usize::from(cage.len) < self.size, "a cage has no more cells than a house");
                cage.list[usize::from(cage.len) & 15] = cell;
                cage.len += 1;
                plane = plane | self.single_cell[cell];
            }
            self.set_peers(cells, plane);
            match self.cages.get_mut(at) {
                Some(old) => *old = cage,
                None => self.cages.push(cage),
            }
        }
    }

    fn set_houses(&mut self, layout: &Layout) {
        let size = layout.size;
        self.layout.clone_from(layout);
        self.size = size;
        self.kinds = if layout.diagonals { 0b1111 } else { 0b111 };
        self.has_pieces = layout.has_pieces();
        self.regions.clear();
        self.houses = 0;
        self.whole = CellsByHouse::default();
        for cell in Cell::all(size) {
            self.single_cell[cell] = CellsByHouse::default();
            self.houses_of[cell] = 0;
        }
        for line in 0..size {
            self.add_house(16 * ROW + line, (0..size).map(|column| Cell::at(line, column)));
            self.add_house(16 * COLUMN + line, (0..size).map(|row| Cell::at(row, line)));
            self.add_house(16 * AREA + line, layout.areas[line]);
        }
        for (at, cells) in layout.diagonal_cells().enumerate() {
            self.add_house(16 * DIAGONAL + at, cells);
        }
        for house in bits(self.houses) {
            let members = self.cells_in(house, all_digits(size)).map(|cell| self.single_cell[cell]);
            self.house_cells[house] = members.fold(CellsByHouse::default(), BitOr::bitor);
            self.whole = self.whole | self.house_cells[house];
        }
    }

    fn add_house(&mut self, house: HouseIndex, cells: impl IntoIterator<Item = Cell>) {
        let kind = house >> 4;
        let lane = house & 15;
        self.houses |= 1 << house;
        for (position, cell) in cells.into_iter().enumerate() {
            debug_assert!(position < self.size, "a house has as many cells as there are digits");
            self.cell_at[kind][Cell::at(lane, position)] = cell;
            self.single_cell[cell].0[kind] |= Cells::of(Cell::at(lane, position));
            self.houses_of[cell] |= 1 << house;
        }
    }

    /// Sets the peers of these cells to their houses and `cage`.
    #[inline(always)]
    fn set_peers(&mut self, cells: Cells, cage: CellsByHouse) {
        for cell in cells {
            let mut seen = cage;
            for house in bits(self.houses_of[cell]) {
                seen = seen | self.house_cells[house];
            }
            self.peers[cell] = seen - self.single_cell[cell];
        }
    }

    /// Lists the regions from the easiest on: each row, column and area; two neighbouring lines; two
    /// neighbouring areas; and then longer runs of lines.
    fn set_regions(&mut self) {
        let size = self.size;
        let runs = |length: usize| {
            let starts =
                [ROW, COLUMN].into_iter().flat_map(move |kind| 16 * kind..=16 * kind + size - length);
            starts.map(move |start| ((1 << length) - 1) << start)
        };
        let areas = &self.layout.areas;
        let pairs = (0..size).flat_map(|second| (0..second).map(move |first| (first, second)));
        let pairs = pairs.filter(|&(first, second)| areas[first].neighbours().meets(areas[second]));
        let all = (runs(1).chain((0..size).map(|area| 1 << (16 * AREA + area))).chain(runs(2)))
            .chain(pairs.map(|(first, second)| (1 << first | 1 << second) << (16 * AREA)))
            .chain((3..=LONGEST_RUN.min(size - 1)).flat_map(runs));
        self.regions =
            all.take(MAX_REGIONS).map(|houses| Region { houses, cells: self.cells_of(houses) }).collect();
        self.regions_of.0.fill(0);
        for (at, region) in self.regions.iter().enumerate() {
            for cell in region.cells {
                self.regions_of[cell] |= 1 << at;
            }
        }
    }

    /// How many clues there are. They count through the cages, and then through the constraints.
    pub(super) fn clue_count(&self) -> usize {
        self.cages.len() + self.constraints.len()
    }

    pub(super) fn cells_of_clue(&self, clue: usize) -> Cells {
        self.cages
            .get(clue)
            .map_or_else(|| self.constraints[clue - self.cages.len()].cells, |cage| cage.cells)
    }

    pub(super) fn members_of_clue(&self, clue: usize) -> &[Cell] {
        self.cages
            .get(clue)
            .map_or_else(|| self.constraints[clue - self.cages.len()].members(), ListedCage::members)
    }

    pub(super) fn narrow_clue(&self, clue: usize, candidates: &mut [Digits]) {
        match self.cages.get(clue) {
            Some(cage) => CageRule { sum: cage.sum.into() }.narrow(candidates, &[], self.size),
            None => self.constraints[clue - self.cages.len()].narrow(candidates, self.size),
        }
    }

    /// The cell that a bit stands for in the arrangement by this kind of house.
    #[inline]
    pub(super) fn cell_at(&self, kind: usize, bit: Cell) -> Cell {
        self.cell_at[kind & 3][bit]
    }

    /// The cells at some positions of a house.
    #[inline(always)]
    pub(super) fn cells_in(&self, house: HouseIndex, positions: u16) -> impl Iterator<Item = Cell> {
        bits(positions).map(move |position| self.cell_at(house >> 4, Cell::at(house & 15, position)))
    }

    pub(super) fn cells_of(&self, houses: Houses) -> Cells {
        bits(houses).fold(Cells::NONE, |cells, house| cells | self.house_cells[house].cells())
    }
}
