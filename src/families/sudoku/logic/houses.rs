//! Finds the houses that have a triple or a quad, for many houses at once.
//!
//! Each of the 27 houses has nine small sets: either the candidates of each of its cells, or the places of
//! each digit. A set takes 16 bits, and the sets with the same index lie side by side for all houses. So
//! one half of a vector holds that set for eight houses.
//!
//! A choice of three sets is *tight* if they have only three members between them, and *useful* if another
//! set of the house has one of those members. For example, take a house whose open cells have the
//! candidates 12, 23, 13, 345 and 45. The first three are tight, since they hold only 1, 2 and 3. They are
//! useful, since 345 shares the 3 and so loses it.

use std::array::from_fn;

use crate::base::vectors::{Backend, Vector, with_vectors};
use crate::families::sudoku::bands::{CELL_IDS, CellId, HouseId, Planes, SmallSet};

/// A set for each house, padded to whole vectors.
type Row = [u16; 32];

/// Multiplying 16 bits by this copies them into both parts of a 32-bit lane.
const BOTH: u32 = 0x0001_0001;

/// Either the candidates of each place in a house, or the places of each digit.
#[derive(Clone)]
#[repr(align(32))]
pub(super) struct HouseTable([Row; 9]);

/// The candidates of each cell, as the bits of a [`SmallSet`].
pub(super) fn digits_by_cell(candidates: &Planes) -> [u16; CELL_IDS] {
    #[inline(always)]
    fn spread<V: Vector>(_: Backend<V>, candidates: &Planes) -> [u16; CELL_IDS] {
        const OWN_BIT: [u16; 16] =
            [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
        let mut table = [0; CELL_IDS];
        for first in starts::<V>(96) {
            // Each lane of 16 bits stands for one cell. It gets a copy of 16 cells of the digit's plane,
            // and tests the bit of its own cell.
            let own_bit = V::load(&OWN_BIT[first % 16..]);
            let mut digits = V::zero();
            for digit in 0..9 {
                let cells = candidates.band(digit, first / 32) >> (first & 16) & 0xffff;
                let lacking = (V::splat(cells * BOTH) & own_bit).where_zero_16();
                digits = digits | V::splat(BOTH << digit) & !lacking;
            }
            digits.store(&mut table[first..]);
        }
        table
    }
    with_vectors!(backend => spread(backend, candidates))
}

/// The index of the first set of each vector, in a row of this many `sets`.
#[inline(always)]
fn starts<V: Vector>(sets: usize) -> impl Iterator<Item = usize> {
    (0..sets / (8 * V::HALVES)).map(|vector| vector * 8 * V::HALVES)
}

impl HouseTable {
    /// The table of the candidates of each place. `digits` gives the candidates of a cell.
    #[inline]
    pub fn new(digits: impl Fn(CellId) -> SmallSet) -> Self {
        let mut table = [[0; 32]; 9];
        for house in HouseId::all() {
            for (row, &cell) in table.iter_mut().zip(house.members()) {
                row[house.index()] = digits(cell).0;
            }
        }
        Self(table)
    }

    /// Turns the candidates of each place into the places of each digit.
    pub fn transposed(&self) -> Self {
        #[inline(always)]
        fn transpose<V: Vector>(_: Backend<V>, rows: &[Row; 9]) -> HouseTable {
            let mut table = [[0; 32]; 9];
            for first in starts::<V>(32) {
                for (member, result) in (0..).zip(&mut table) {
                    let mut sets = V::zero();
                    for (index, row) in (0..).zip(rows) {
                        sets = sets | (V::load(&row[first..]) >> member).masked(BOTH) << index;
                    }
                    sets.store(&mut result[first..]);
                }
            }
            HouseTable(table)
        }
        with_vectors!(backend => transpose(backend, &self.0))
    }

    pub fn set(&self, house: HouseId, index: usize) -> SmallSet {
        SmallSet(self.0[index][house.index()])
    }

    pub fn sets(&self, house: HouseId) -> [SmallSet; 9] {
        from_fn(|index| self.set(house, index))
    }

    /// A bit for each house that has a tight and useful choice of `SIZE` sets. `SIZE` is 3 or 4.
    pub fn with_useful_choice<const SIZE: usize>(&self) -> u32 {
        let hits = with_vectors!(backend => useful_choices::<_, SIZE>(backend, &self.0));
        hits.iter().enumerate().fold(0, |houses, (house, &hit)| houses | u32::from(hit != 0) << house)
    }
}

/// For each house, the members that some tight choice of `SIZE` sets shares with another set. It tries
/// every choice in all houses at once, which is quicker than a search with pruning in each house.
#[inline(always)]
fn useful_choices<V: Vector, const SIZE: usize>(_: Backend<V>, rows: &[Row; 9]) -> Row {
    const { assert!(SIZE == 3 || SIZE == 4) };
    let mut result = [0; 32];
    for first in starts::<V>(32) {
        let mut sets = Sets { all: [V::zero(); 9], usable: [V::zero(); 9], after: [V::zero(); 9] };
        let mut later = V::zero();
        for index in (0..9).rev() {
            let set = V::load(&rows[index][first..]);
            sets.all[index] = set;
            sets.after[index] = later;
            sets.usable[index] = set | without_lowest(set).where_zero_16();
            later = later | set;
        }
        let mut hits = V::zero();
        let mut none = PartialChoice { chosen: V::zero(), passed: V::zero() };
        for a in 0..9 {
            let mut one = none.choose(&sets, a);
            for b in a + 1..9 {
                let mut two = one.choose(&sets, b);
                for c in b + 1..9 {
                    let mut three = two.choose(&sets, c);
                    if SIZE == 3 {
                        hits = hits | three.shared_if_tight::<SIZE>(sets.after[c]);
                        continue;
                    }
                    for d in c + 1..9 {
                        hits = hits | three.choose(&sets, d).shared_if_tight::<SIZE>(sets.after[d]);
                    }
                }
            }
        }
        hits.store(&mut result[first..]);
    }
    result
}

/// The nine sets of several houses.
struct Sets<V> {
    all: [V; 9],
    /// Like `all`, but a set of fewer than two members has all bits set, so that no choice with it is
    /// tight.
    usable: [V; 9],
    /// For each index, the members of all sets after it.
    after: [V; 9],
}

/// A choice in the making: the members of the sets that were chosen, and of those that were skipped.
struct PartialChoice<V> {
    chosen: V,
    passed: V,
}

impl<V: Vector> PartialChoice<V> {
    /// Returns the choice with this set added. `self` becomes the choice that skips this set.
    #[inline(always)]
    fn choose(&mut self, sets: &Sets<V>, index: usize) -> Self {
        let with = Self { chosen: self.chosen | sets.usable[index], passed: self.passed };
        self.passed = self.passed | sets.all[index];
        with
    }

    /// The members that the chosen sets share with another set, in the houses in which the choice is
    /// tight.
    #[inline(always)]
    fn shared_if_tight<const SIZE: usize>(&self, after: V) -> V {
        let mut surplus = self.chosen;
        for _ in 0..SIZE {
            surplus = without_lowest(surplus);
        }
        surplus.where_zero_16() & self.chosen & (self.passed | after)
    }
}

/// Clears the lowest member of each set. It is `set & (set - 1)`, since adding all ones subtracts 1.
#[inline(always)]
fn without_lowest<V: Vector>(sets: V) -> V {
    sets & sets.add_16(V::splat(u32::MAX))
}
