//! Innies and outies, which players of 9×9 killers know as the rule of 45.
//!
//! A *region* is one or more houses that do not overlap, so the total of its digits is known. Subtract its
//! placed digits, and the cages whose empty cells all lie inside it. What is left is the sum of the
//! *innies*: the empty cells inside the region that belong to cages which cross its border. The empty
//! cells of those cages outside the region are the *outies*, and their sum follows from that of the
//! innies.
//!
//! For example, let whole cages with the sums 10, 12 and 16 cover eight cells of a row. The ninth cell is
//! the only innie, and is 45 − 38 = 7. If its cage has the sum 9 and one further cell, that outie is 2.

use super::cages::Remainder;
use super::geometry::Region;
use super::{FoundStep, Solver, Technique};
use crate::base::cpu::tuned;
use crate::families::sudoku_shared::digits::{Digits, bits};
use crate::families::sudoku_shared::sums::narrow_with_repeats;
use crate::families::variants::cells::Cells;

/// The most innies or outies that one step looks at.
const MOST_CELLS: usize = 4;
/// The same limit for cells that do not all see each other, so that their digits may repeat.
const MOST_WITH_REPEATS: usize = 3;

#[derive(Debug, Clone, Copy)]
pub(super) enum Side {
    Inside,
    Outside,
}

/// How many innies and outies each region has. Each region is one bit of a `u128`, so that all regions are
/// counted at once.
#[derive(Debug, Default)]
pub(super) struct LeftoverCounts {
    /// The empty cells at the time of counting.
    open: Cells,
    /// How many entries of `more_than` were computed, or 0 if none is valid.
    depth: usize,
    /// For each side, the regions with more than 0, 1, 2, ... such cells.
    more_than: [[u128; MOST_CELLS + 1]; 2],
}

impl LeftoverCounts {
    #[inline]
    pub(super) fn clear_cache(&mut self) {
        self.depth = 0;
    }
}

impl Solver {
    /// For one side, the regions with more than 0, 1, … and `DEPTH - 1` such cells.
    fn leftover_counts<const DEPTH: usize>(&mut self, side: Side) -> [u128; MOST_CELLS + 1] {
        let open = self.open_cells();
        if self.leftover_counts.depth < DEPTH || self.leftover_counts.open != open {
            let geometry = &self.geometry;
            let board = &self.board;
            let mut more_than = [[0; MOST_CELLS + 1]; 2];
            for cage in geometry.cages.iter().filter(|cage| cage.cells.meets(open)) {
                let mask = |cell| if board.is_open(cell) { u128::MAX } else { 0 };
                // These are the regions that contain some, and that contain all of the cage's empty cells.
                // The cage crosses the border of a region that is among the first and not among the
                // second.
                let mut touched = 0;
                let mut around = u128::MAX;
                for &cell in cage.members() {
                    touched |= geometry.regions_of[cell] & mask(cell);
                    around &= geometry.regions_of[cell] | !mask(cell);
                }
                for &cell in cage.members() {
                    let crossed = touched & !around & mask(cell);
                    let own = geometry.regions_of[cell];
                    for (counts, regions) in more_than.iter_mut().zip([crossed & own, crossed & !own]) {
                        for count in (1..DEPTH).rev() {
                            counts[count] |= counts[count - 1] & regions;
                        }
                        counts[0] |= regions;
                    }
                }
            }
            // A cell in no cage is an innie of its regions, and leaves the sum of their outies unknown.
            for regions in (geometry.uncaged & open).into_iter().map(|cell| geometry.regions_of[cell]) {
                let [innies, outies] = &mut more_than;
                for count in (1..DEPTH).rev() {
                    innies[count] |= innies[count - 1] & regions;
                }
                innies[0] |= regions;
                *outies = outies.map(|counted| counted | regions);
            }
            self.leftover_counts = LeftoverCounts { open, depth: DEPTH, more_than };
        }
        self.leftover_counts.more_than[side as usize]
    }

    /// The innies or the outies of a region, and their sum.
    fn leftovers_of(&self, region: &Region, side: Side) -> (Cells, i32) {
        tuned(
            #[inline(always)]
            || {
                let size = self.geometry.size as i32;
                let open = self.open_cells();
                let placed = (region.cells - open).into_iter().map(|cell| i32::from(self.board.digits[cell]));
                let mut inner_sum =
                    region.houses.count_ones() as i32 * size * (size + 1) / 2 - placed.sum::<i32>();
                let mut crossing = self.geometry.uncaged & open & region.cells;
                let mut crossing_sum = 0;
                for cage in &self.geometry.cages {
                    let empty = cage.cells & open;
                    if !empty.meets(region.cells) {
                        continue;
                    } else if (empty - region.cells).is_empty() {
                        inner_sum -= self.remainder_of(cage).sum;
                    } else {
                        crossing |= empty;
                        crossing_sum += self.remainder_of(cage).sum;
                    }
                }
                match side {
                    Side::Inside => (crossing & region.cells, inner_sum),
                    Side::Outside => (crossing - region.cells, crossing_sum - inner_sum),
                }
            },
        )
    }

    /// Fills the cell of the first region that has exactly one innie, or one outie. It says whether there
    /// was such a region.
    pub(super) fn lone_leftover(&mut self, technique: Technique, side: Side) -> bool {
        let [some, several, ..] = self.leftover_counts::<2>(side);
        let single_houses = (1 << (3 * self.geometry.size)) - 1;
        let is_of_one = matches!(technique, Technique::InnieOfOne | Technique::OutieOfOne);
        let found = some & !several & if is_of_one { single_houses } else { !single_houses };
        let Some(&region) = self.geometry.regions.get(found.trailing_zeros() as usize) else { return false };
        let (cells, sum) = self.leftovers_of(&region, side);
        let placed = cells.first().map(|cell| (cell, u8::try_from(sum).unwrap_or(0)));
        if let Some((cell, digit)) = placed {
            self.place_if_allowed(cell, digit);
        }
        self.record(|_| FoundStep {
            technique,
            houses: region.houses,
            cells,
            sum,
            placed,
            ..FoundStep::default()
        });
        true
    }

    /// Finds a region with a few innies or outies, and strikes the candidates with which they cannot make
    /// their sum. It says whether it struck any.
    pub(super) fn leftover_sum(&mut self, technique: Technique, side: Side) -> bool {
        let more_than = self.leftover_counts::<{ MOST_CELLS + 1 }>(side);
        let mut regions = (2..=MOST_CELLS).flat_map(|count| {
            let found = more_than[count - 1] & !more_than[count];
            bits(found as u64).chain(bits((found >> 64) as u64).map(|at| at + 64))
        });
        regions.any(|at| self.narrow_leftovers(technique, self.geometry.regions[at], side))
    }

    fn narrow_leftovers(&mut self, technique: Technique, region: Region, side: Side) -> bool {
        let (cells, sum) = self.leftovers_of(&region, side);
        let rest = Remainder::new(cells, sum);
        let differ = rest.cells().iter().all(|&cell| (cells - self.geometry.peers[cell].cells()).len() == 1);
        let before = self.candidates_of(&rest);
        let count = cells.len();
        let mut kept = before;
        if differ {
            self.geometry.combinations.narrow(sum, &mut kept[..count]);
        } else if count <= MOST_WITH_REPEATS {
            narrow_with_repeats(sum, &mut kept[..count]);
        }
        let helps = self.keep_only(&rest, &before, &kept);
        if helps {
            let rests_on = (cells, Digits::MAX);
            self.record(|_| FoundStep {
                technique,
                houses: region.houses,
                cells,
                sum,
                rests_on,
                ..FoundStep::default()
            });
        }
        helps
    }
}
