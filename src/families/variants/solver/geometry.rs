//! Tables that say how the cells of one level hang together.
//!
//! A set of cells is kept four times over, as a [`Plane`]: sorted by rows, by columns, by areas and
//! by diagonals. Each house is then one lane, whatever its shape, and a question such as "in which
//! houses has this digit one place?" takes a few vector instructions for the whole grid.

use std::ops::{BitAnd, BitOr, Sub};

use super::Techniques;
use super::sums::Combinations;
use crate::base::cpu::tuned;
use crate::families::variants::cells::{Cell, Cells, MAX_SIZE, PerCell, all_digits, bits};
use crate::families::variants::layout::{Cage, Layout};

pub(in crate::families::variants) const ROW: usize = 0;
pub(in crate::families::variants) const COLUMN: usize = 1;
pub(in crate::families::variants) const AREA: usize = 2;
pub(in crate::families::variants) const DIAGONAL: usize = 3;
/// How many regions the rule of 45 looks at, and the most lines in one.
const MAX_REGIONS: usize = u128::BITS as usize;
const LONGEST_RUN: usize = 4;

/// Sixteen times its kind, plus its number among that kind.
pub(in crate::families::variants) type House = usize;
/// A bit for each house.
pub(in crate::families::variants) type Houses = u64;

pub(super) const fn of_kind(kind: usize) -> Houses {
    0xffff << (16 * kind)
}

/// A set of cells, by each kind of house. A lane is a house, and its bits are the house's cells in
/// reading order. The part for rows is thus the plain set.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Plane(pub [Cells; 4]);

impl Plane {
    #[inline(always)]
    pub(super) fn cells(&self) -> Cells {
        self.0[ROW]
    }

    #[inline(always)]
    pub(super) fn lane(&self, house: House) -> u16 {
        self.0[house >> 4 & 3].lane(house & 15)
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        (self.0[0] | self.0[1] | self.0[2] | self.0[3]).is_empty()
    }
}

macro_rules! plane_operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Plane {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self(other): Self) -> Self {
                let [a, b, c, d] = self.0;
                Self([a.$method(other[0]), b.$method(other[1]), c.$method(other[2]), d.$method(other[3])])
            }
        }
    )*};
}

plane_operators!(BitAnd bitand, BitOr bitor, Sub sub);

/// A cage, with its cells as a list too.
#[derive(Debug, Clone, Copy)]
pub(super) struct ListedCage {
    pub cells: Cells,
    pub sum: u8,
    len: u8,
    list: [Cell; MAX_SIZE],
}

impl ListedCage {
    #[inline(always)]
    pub(super) fn members(&self) -> &[Cell] {
        &self.list[..usize::from(self.len)]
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
    pub whole: Plane,
    pub houses: Houses,
    pub house_planes: [Plane; 64],
    pub houses_of: PerCell<Houses>,
    /// The cell that each bit of a plane stands for.
    cell_at: [PerCell<Cell>; 4],
    /// Each cell alone.
    pub spots: PerCell<Plane>,
    /// The other cells that share a house or a cage with each cell.
    pub peers: PerCell<Plane>,
    pub cages: Vec<ListedCage>,
    pub combinations: &'static Combinations,
    /// Single houses come first. Empty until the layout has cages.
    pub regions: Vec<Region>,
    pub regions_of: PerCell<u128>,
}

impl Default for Geometry {
    fn default() -> Self {
        Self {
            layout: Layout::default(),
            size: 0,
            kinds: 0,
            has_pieces: false,
            techniques: Techniques::default(),
            whole: Plane::default(),
            houses: 0,
            house_planes: [Plane::default(); 64],
            houses_of: PerCell::default(),
            cell_at: Default::default(),
            spots: PerCell::default(),
            peers: PerCell::default(),
            cages: Vec::new(),
            combinations: Combinations::of(0),
            regions: Vec::new(),
            regions_of: PerCell::default(),
        }
    }
}

impl Geometry {
    /// Works out only what differs from the last level.
    pub(super) fn set(&mut self, layout: &Layout, cages: &[Cage]) {
        let is_new = self.layout != *layout;
        if is_new {
            self.set_houses(layout);
        }
        if self.regions.is_empty() && !cages.is_empty() {
            self.combinations = Combinations::of(self.size);
            self.set_regions();
        }
        self.techniques = Techniques::for_grid(self.has_pieces, !cages.is_empty());
        tuned(
            #[inline(always)]
            || self.set_cages(cages, is_new),
        );
    }

    #[inline(always)]
    fn set_cages(&mut self, cages: &[Cage], has_new_houses: bool) {
        if cages.is_empty() && (has_new_houses || !self.cages.is_empty()) {
            self.set_peers(self.whole.cells(), Plane::default());
        }
        self.cages.truncate(if has_new_houses { 0 } else { cages.len() });
        for (at, &Cage { cells, sum }) in cages.iter().enumerate() {
            if self.cages.get(at).is_some_and(|old| (old.cells, old.sum) == (cells, sum)) {
                continue;
            }
            let mut cage = ListedCage { cells, sum, len: 0, list: Default::default() };
            let mut plane = Plane::default();
            for cell in cells {
                cage.list[usize::from(cage.len) & 15] = cell;
                (cage.len, plane) = (cage.len + 1, plane | self.spots[cell]);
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
        (self.size, self.kinds) = (size, if layout.diagonals { 0b1111 } else { 0b111 });
        self.has_pieces = layout.box_rows().is_none();
        self.regions.clear();
        (self.houses, self.whole) = (0, Plane::default());
        for cell in Cell::all(size) {
            (self.spots[cell], self.houses_of[cell]) = (Plane::default(), 0);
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
            let spots = self.cells_in(house, all_digits(size)).map(|cell| self.spots[cell]);
            self.house_planes[house] = spots.fold(Plane::default(), BitOr::bitor);
            self.whole = self.whole | self.house_planes[house];
        }
    }

    fn add_house(&mut self, house: House, cells: impl IntoIterator<Item = Cell>) {
        let (kind, lane) = (house >> 4, house & 15);
        self.houses |= 1 << house;
        for (position, cell) in cells.into_iter().enumerate() {
            self.cell_at[kind][Cell::at(lane, position)] = cell;
            self.spots[cell].0[kind] |= Cells::of(Cell::at(lane, position));
            self.houses_of[cell] |= 1 << house;
        }
    }

    #[inline(always)]
    fn set_peers(&mut self, cells: Cells, cage: Plane) {
        for cell in cells {
            let mut seen = cage;
            for house in bits(self.houses_of[cell]) {
                seen = seen | self.house_planes[house];
            }
            self.peers[cell] = seen - self.spots[cell];
        }
    }

    /// Each row, column and area, then runs of neighbouring lines, with pairs of neighbouring areas
    /// after the runs of two.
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
        self.regions_of = PerCell::default();
        for (at, region) in self.regions.iter().enumerate() {
            region.cells.into_iter().for_each(|cell| self.regions_of[cell] |= 1 << at);
        }
    }

    /// The cell that a bit of a plane's part stands for.
    #[inline(always)]
    pub(super) fn cell_at(&self, kind: usize, bit: Cell) -> Cell {
        self.cell_at[kind & 3][bit]
    }

    /// The cells at some positions of a house.
    #[inline(always)]
    pub(super) fn cells_in(&self, house: House, positions: u16) -> impl Iterator<Item = Cell> {
        bits(positions).map(move |position| self.cell_at(house >> 4, Cell::at(house & 15, position)))
    }

    pub(super) fn cells_of(&self, houses: Houses) -> Cells {
        bits(houses).fold(Cells::NONE, |cells, house| cells | self.house_planes[house].cells())
    }
}
