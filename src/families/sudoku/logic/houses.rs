//! Nine small sets for each of the 27 houses, laid out so that one operation serves many houses.
//!
//! A set takes a lane of 16 bits here, so a half of a vector holds that of eight houses.

use std::array::from_fn;

use crate::base::vectors::{Backend, Vector, with_vectors};
use crate::families::sudoku::bands::{Nine, Planes, SPOTS, Spot, Unit};

/// A set for each house, padded to whole vectors.
type Row = [u16; 32];

/// Multiplying by it copies 16 bits into both parts of a 32-bit lane.
const BOTH: u32 = 0x0001_0001;

/// Either the candidates of each place in a house, or the places of each digit.
#[derive(Clone)]
#[repr(align(32))]
pub(super) struct HouseTable([Row; 9]);

/// The candidates of each cell, as the bits of a [`Nine`].
pub(super) fn digits_by_cell(candidates: &Planes) -> [u16; SPOTS] {
    #[inline(always)]
    fn spread<V: Vector>(_: Backend<V>, candidates: &Planes) -> [u16; SPOTS] {
        const OWN_BIT: [u16; 16] =
            [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
        let mut table = [0; SPOTS];
        for first in starts::<V>(96) {
            // Every lane gets the same 16 cells of a digit, and tests the one that it stands for.
            let (own_bit, mut digits) = (V::load(&OWN_BIT[first % 16..]), V::zero());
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

/// Where each vector starts among so many `sets`.
#[inline(always)]
fn starts<V: Vector>(sets: usize) -> impl Iterator<Item = usize> {
    (0..sets / (8 * V::HALVES)).map(|vector| vector * 8 * V::HALVES)
}

impl HouseTable {
    /// The candidates of each place.
    #[inline(always)]
    pub fn new(digits: impl Fn(Spot) -> Nine) -> Self {
        let mut table = [[0; 32]; 9];
        for unit in Unit::all() {
            for (row, &spot) in table.iter_mut().zip(unit.members()) {
                row[unit.index()] = digits(spot).0;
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

    pub fn set(&self, unit: Unit, index: usize) -> Nine {
        Nine(self.0[index][unit.index()])
    }

    pub fn sets(&self, unit: Unit) -> [Nine; 9] {
        from_fn(|index| self.set(unit, index))
    }

    /// The houses, as bits, in which three or four sets of several members have no more than that
    /// many members between them, and share one with another set: where a subset strikes something.
    pub fn with_fruitful_choice<const SIZE: usize>(&self) -> u32 {
        let hits = with_vectors!(backend => fruitful::<_, SIZE>(backend, &self.0));
        hits.iter().enumerate().fold(0, |units, (unit, &hit)| units | u32::from(hit != 0) << unit)
    }
}

/// Tries every choice of `SIZE` sets in all houses, which is quicker than to prune in each.
#[inline(always)]
fn fruitful<V: Vector, const SIZE: usize>(_: Backend<V>, rows: &[Row; 9]) -> Row {
    let mut result = [0; 32];
    for first in starts::<V>(32) {
        let mut sets = Sets { all: [V::zero(); 9], usable: [V::zero(); 9], after: [V::zero(); 9] };
        let mut later = V::zero();
        for index in (0..9).rev() {
            let set = V::load(&rows[index][first..]);
            (sets.all[index], sets.after[index]) = (set, later);
            sets.usable[index] = set | without_lowest(set).where_zero_16();
            later = later | set;
        }
        let (mut hits, mut none) = (V::zero(), Split { chosen: V::zero(), passed: V::zero() });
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

struct Sets<V> {
    all: [V; 9],
    /// A set of fewer than two members is full here, so that no choice with it is tight.
    usable: [V; 9],
    /// The members of all later sets.
    after: [V; 9],
}

/// The members of the sets chosen so far, and of those passed over.
struct Split<V> {
    chosen: V,
    passed: V,
}

impl<V: Vector> Split<V> {
    /// The split that chooses this set too. `self` goes on as the one that passes over it.
    #[inline(always)]
    fn choose(&mut self, sets: &Sets<V>, index: usize) -> Self {
        let with = Self { chosen: self.chosen | sets.usable[index], passed: self.passed };
        self.passed = self.passed | sets.all[index];
        with
    }

    /// Where the chosen sets have at most `SIZE` members, those that another set has too.
    #[inline(always)]
    fn shared_if_tight<const SIZE: usize>(&self, after: V) -> V {
        let mut surplus = self.chosen;
        for _ in 0..SIZE {
            surplus = without_lowest(surplus);
        }
        surplus.where_zero_16() & self.chosen & (self.passed | after)
    }
}

/// Adding all ones subtracts 1.
#[inline(always)]
fn without_lowest<V: Vector>(sets: V) -> V {
    sets & sets.add_16(V::splat(u32::MAX))
}
