//! Innies and outies: the rule of 45.
//!
//! The digits of some houses have a known total. Take away the placed digits and the cages whose
//! empty cells all lie inside. What is left is the sum of the *innies*, the inner empty cells of the
//! cages that cross the border. That gives the sum of their outer ones too, the *outies*.

use super::cages::Rest;
use super::geometry::Region;
use super::sums::narrow_with_repeats;
use super::{Find, Solver, Technique};
use crate::base::cpu::tuned;
use crate::families::variants::cells::{Cells, Digits, bits};

/// The most cells that are summed up, and the most if their digits may repeat.
const MOST_CELLS: usize = 4;
const MOST_WITH_REPEATS: usize = 3;

#[derive(Debug, Clone, Copy)]
pub(super) enum Side {
    Inside,
    Outside,
}

/// How many innies and outies each region has. A region is one bit, so all are counted at once.
#[derive(Debug, Default)]
pub(super) struct Census {
    /// The empty cells for which it holds, and how far it has counted.
    open: Cells,
    depth: usize,
    /// For each side, the regions with more than 0, 1, 2, ... such cells.
    more_than: [[u128; MOST_CELLS + 1]; 2],
}

impl Census {
    #[inline(always)]
    pub(super) fn forget(&mut self) {
        self.depth = 0;
    }
}

impl Solver {
    /// For one side, the regions with more than 0, 1, ... and `DEPTH - 1` cells.
    fn census<const DEPTH: usize>(&mut self, side: Side) -> [u128; MOST_CELLS + 1] {
        let open = self.open_cells();
        if self.census.depth < DEPTH || self.census.open != open {
            let (geometry, board) = (&self.geometry, &self.board);
            let mut more_than = [[0; MOST_CELLS + 1]; 2];
            for cage in geometry.cages.iter().filter(|cage| cage.cells.meets(open)) {
                let mask = |cell| if board.is_open(cell) { u128::MAX } else { 0 };
                let (mut touched, mut around) = (0, u128::MAX);
                for &cell in cage.members() {
                    touched |= geometry.regions_of[cell] & mask(cell);
                    around &= geometry.regions_of[cell] | !mask(cell);
                }
                for &cell in cage.members() {
                    let (crossed, own) = (touched & !around & mask(cell), geometry.regions_of[cell]);
                    for (counts, regions) in more_than.iter_mut().zip([crossed & own, crossed & !own]) {
                        for count in (1..DEPTH).rev() {
                            counts[count] |= counts[count - 1] & regions;
                        }
                        counts[0] |= regions;
                    }
                }
            }
            self.census = Census { open, depth: DEPTH, more_than };
        }
        self.census.more_than[side as usize]
    }

    fn leftovers_of(&self, region: &Region, side: Side) -> (Cells, i32) {
        tuned(
            #[inline(always)]
            || {
                let (size, open) = (self.geometry.size as i32, self.open_cells());
                let placed = (region.cells - open).into_iter().map(|cell| i32::from(self.board.digits[cell]));
                let mut inner_sum =
                    region.houses.count_ones() as i32 * size * (size + 1) / 2 - placed.sum::<i32>();
                let (mut crossing, mut crossing_sum) = (Cells::NONE, 0);
                for cage in &self.geometry.cages {
                    let empty = cage.cells & open;
                    if !empty.meets(region.cells) {
                        continue;
                    } else if (empty - region.cells).is_empty() {
                        inner_sum -= self.rest_of(cage).sum;
                    } else {
                        (crossing, crossing_sum) = (crossing | empty, crossing_sum + self.rest_of(cage).sum);
                    }
                }
                match side {
                    Side::Inside => (crossing & region.cells, inner_sum),
                    Side::Outside => (crossing - region.cells, crossing_sum - inner_sum),
                }
            },
        )
    }

    /// A region has one innie or one outie, which is thus known.
    pub(super) fn lone_leftover(&mut self, technique: Technique, side: Side) -> bool {
        let [some, several, ..] = self.census::<2>(side);
        let single_houses = (1 << (3 * self.geometry.size)) - 1;
        let is_of_one = matches!(technique, Technique::InnieOfOne | Technique::OutieOfOne);
        let found = some & !several & if is_of_one { single_houses } else { !single_houses };
        let Some(&region) = self.geometry.regions.get(found.trailing_zeros() as usize) else { return false };
        let (cells, sum) = self.leftovers_of(&region, side);
        let placed = cells.first().map(|cell| (cell, u8::try_from(sum).unwrap_or(0)));
        placed.into_iter().for_each(|(cell, digit)| self.place_if_allowed(cell, digit));
        self.note(|_| Find { technique, houses: region.houses, cells, sum, placed, ..Find::default() });
        true
    }

    /// A region has a few innies or outies, which lose the candidates that cannot make their sum.
    pub(super) fn leftover_sum(&mut self, technique: Technique, side: Side) -> bool {
        let more_than = self.census::<{ MOST_CELLS + 1 }>(side);
        let mut regions = (2..=MOST_CELLS).flat_map(|count| {
            let found = more_than[count - 1] & !more_than[count];
            bits(found as u64).chain(bits((found >> 64) as u64).map(|at| at + 64))
        });
        regions.any(|at| self.narrow_leftovers(technique, self.geometry.regions[at], side))
    }

    fn narrow_leftovers(&mut self, technique: Technique, region: Region, side: Side) -> bool {
        let (cells, sum) = self.leftovers_of(&region, side);
        let rest = Rest::new(cells, sum);
        let differ = rest.cells().iter().all(|&cell| (cells - self.geometry.peers[cell].cells()).len() == 1);
        let (before, count) = (self.candidates_of(&rest), cells.len());
        let mut kept = before;
        if differ {
            self.geometry.combinations.narrow(sum, &mut kept[..count]);
        } else if count <= MOST_WITH_REPEATS {
            narrow_with_repeats(sum, &mut kept[..count]);
        }
        let helps = self.keep_only(&rest, &before, &kept);
        if helps {
            let rests_on = (cells, Digits::MAX);
            self.note(|_| Find { technique, houses: region.houses, cells, sum, rests_on, ..Find::default() });
        }
        helps
    }
}
