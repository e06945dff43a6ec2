//! Intersections, subsets and fish, on houses of any shape.

use super::geometry::{AREA, COLUMN, CellsByHouse, HouseIndex, ROW, of_kind};
use super::{FoundStep, Solver, Technique, Techniques};
use crate::base::cpu::tuned;
use crate::families::sudoku_shared::digits::{Digits, bits, only};
use crate::families::variants::cells::{Cell, Cells, MAX_SIZE, PerCell};

/// Sixteen sets from which a subset or a fish is chosen: the places of each digit in a house, the
/// candidates of each cell in a house, or the crossing houses in which each house has a digit.
type Choices = [u16; MAX_SIZE];

impl Solver {
    /// Finds a digit whose places in one house all lie in a second house, and strikes it from the rest of
    /// the second. In pointing the first house is an area, and in claiming it is a line.
    #[inline(always)]
    pub(super) fn intersection(&mut self, technique: Technique) -> bool {
        let points = matches!(technique, Technique::Pointing | Technique::DirectPointing);
        for digit in 1..=self.geometry.size as u8 {
            let open_places = self.board.open_places(digit);
            for kind in bits(self.geometry.kinds).filter(|&kind| (kind == AREA) == points) {
                for mark in open_places.0[kind].lanes_in_use() {
                    let base = 16 * kind + mark.row();
                    let places = open_places.0[kind].lane(mark.row());
                    let first =
                        self.geometry.cell_at(kind, Cell::at(mark.row(), places.trailing_zeros() as usize));
                    let last = self.geometry.cell_at(kind, Cell::at(mark.row(), places.ilog2() as usize));
                    // Only a house that contains the first and the last place can contain all of them.
                    let shared = self.geometry.houses_of[first] & self.geometry.houses_of[last];
                    for cover in bits(shared & !(1 << base)) {
                        let planes = &self.geometry.house_cells;
                        let gone = (open_places & planes[cover]) - planes[base];
                        let applies = places & !planes[cover].lane(base) == 0 && !gone.cells().is_empty();
                        if applies && self.use_intersection(technique, digit, [base, cover], &gone) {
                            return true;
                        }
                    }
                }
            }
        }
        false
    }

    /// Takes the step for an intersection that rules the digit out in the cells `gone`. It returns false
    /// for a direct step if that leaves no hidden single.
    #[inline(never)]
    fn use_intersection(
        &mut self,
        technique: Technique,
        digit: u8,
        [base, cover]: [HouseIndex; 2],
        gone: &CellsByHouse,
    ) -> bool {
        let open_places = self.board.open_places(digit);
        let kind = base >> 4;
        let mut houses = 1 << base;
        let mut seen = Cells::NONE;
        let mut placed = None;
        if Techniques::DIRECT.contains(technique) {
            let Some(bit) = ((open_places.0[kind] - gone.0[kind]).alone_in_lane()
                - open_places.0[kind].alone_in_lane())
            .first() else {
                return false;
            };
            let cell = self.geometry.cell_at(kind, bit);
            houses |= 1 << (16 * kind + bit.row());
            placed = Some((cell, digit));
            seen = Cells::of(cell);
        } else {
            for cell in gone.cells() {
                self.strike(cell, only(digit));
            }
        }
        self.record(|solver| FoundStep {
            technique,
            houses: 1 << base,
            covers: 1 << cover,
            target: houses & !(1 << base),
            cells: open_places.cells() & solver.geometry.house_cells[base].cells(),
            digits: only(digit),
            rests_on: (solver.geometry.cells_of(houses) - seen, only(digit)),
            placed,
            ..FoundStep::default()
        });
        // The digit is placed after the step is noted, because it may rule out candidates of the pattern.
        if let Some((cell, digit)) = placed {
            self.place(cell, digit);
        }
        true
    }

    /// The positions that each digit can take in a house.
    #[inline(always)]
    fn places_in(&self, house: HouseIndex) -> Choices {
        let mut places = [0; MAX_SIZE];
        let open = self.board.open.lane(house);
        self.board.each_digit(
            self.geometry.size,
            #[inline(always)]
            |digit, plane| places[usize::from(digit) - 1] = plane.lane(house) & open,
        );
        places
    }

    /// The houses with more than `count` empty cells.
    #[inline(always)]
    fn houses_with_more_open_than(&self, count: u32) -> u64 {
        let is_roomy = |house: HouseIndex| u64::from(self.board.open.lane(house).count_ones() > count);
        bits(self.geometry.houses).fold(0, |houses, house| houses | is_roomy(house) << house)
    }

    /// Finds `count` cells of a house that have only `count` candidates between them, and strikes those
    /// digits from the house's other cells.
    pub(super) fn naked_subset(&mut self, technique: Technique, count: u32) -> bool {
        let mut candidates = PerCell::default();
        for cell in self.open_cells() {
            candidates[cell] = self.candidates(cell);
        }
        let found = tuned(
            #[inline(always)]
            || {
                for house in bits(self.houses_with_more_open_than(count)) {
                    let open = self.board.open.lane(house);
                    let mut choices = [0; MAX_SIZE];
                    for (position, cell) in bits(open).zip(self.geometry.cells_in(house, open)) {
                        choices[position] = candidates[cell];
                    }
                    if let Some(subset) = locked_set(&choices, count, false) {
                        return Some((house, subset));
                    }
                }
                None
            },
        );
        let Some((house, (positions, digits))) = found else { return false };
        let cells: Cells = self.geometry.cells_in(house, positions).collect();
        for cell in (self.geometry.cells_of(1 << house) & self.open_cells()) - cells {
            self.strike(cell, candidates[cell] & digits);
        }
        let rests_on = (cells, !digits);
        self.record(|_| FoundStep {
            technique,
            houses: 1 << house,
            cells,
            digits,
            rests_on,
            ..FoundStep::default()
        });
        true
    }

    /// Finds `count` digits that have only `count` places in a house between them, and strikes the other
    /// candidates of those cells. The direct form instead places a digit that this leaves with one place.
    pub(super) fn hidden_subset(&mut self, technique: Technique, count: u32) -> bool {
        let is_direct = Techniques::DIRECT.contains(technique);
        let found = tuned(
            #[inline(always)]
            || {
                for house in bits(self.houses_with_more_open_than(count)) {
                    if let Some(subset) = locked_set(&self.places_in(house), count, is_direct) {
                        return Some((house, subset));
                    }
                }
                None
            },
        );
        let Some((house, (digits, positions))) = found else { return false };
        let cells: Cells = self.geometry.cells_in(house, positions).collect();
        let mut placed = None;
        if is_direct {
            let mut left = self
                .places_in(house)
                .into_iter()
                .zip(1..)
                .filter(|&(places, _)| leaves_one(places, positions));
            placed = left.find_map(|(places, digit)| {
                Some((self.geometry.cells_in(house, places & !positions).next()?, digit))
            });
            if let Some((cell, digit)) = placed {
                self.place(cell, digit);
            }
        } else {
            for cell in cells {
                self.strike(cell, self.candidates(cell) & !digits);
            }
        }
        self.record(|solver| {
            let seen: Digits = placed.map_or(digits, |(_, digit)| digits | only(digit));
            let rests_on = (solver.geometry.cells_of(1 << house) - cells, seen);
            FoundStep {
                technique,
                houses: 1 << house,
                cells,
                digits,
                rests_on,
                placed,
                ..FoundStep::default()
            }
        });
        true
    }

    /// Finds `count` houses of one kind in which a digit's places all lie in `count` houses of another
    /// kind, and strikes the digit from the rest of the latter. Boxes take no part, because such a fish
    /// finds nothing that the intersections do not. Jigsaw pieces do.
    pub(super) fn fish(&mut self, technique: Technique, count: u32) -> bool {
        const KINDS: [[usize; 2]; 6] =
            [[ROW, COLUMN], [COLUMN, ROW], [ROW, AREA], [AREA, ROW], [COLUMN, AREA], [AREA, COLUMN]];
        for [base, cover] in KINDS.into_iter().take(if self.geometry.has_pieces { 6 } else { 2 }) {
            for digit in 1..=self.geometry.size as u8 {
                let open_places = self.board.open_place_cells(digit);
                let mut choices = [0; MAX_SIZE];
                for houses in open_places.into_iter().map(|cell| self.geometry.houses_of[cell]) {
                    choices[(houses & of_kind(base)).trailing_zeros() as usize & 15] |=
                        (houses >> (16 * cover)) as u16;
                }
                let Some((bases, covers)) = locked_set(&choices, count, false) else { continue };
                let houses = u64::from(bases) << (16 * base);
                let covers = u64::from(covers) << (16 * cover);
                let inside = self.geometry.cells_of(houses);
                for cell in (open_places & self.geometry.cells_of(covers)) - inside {
                    self.strike(cell, only(digit));
                }
                let cells = open_places & inside;
                let digits = only(digit);
                let rests_on = (inside - cells, digits);
                self.record(|_| FoundStep {
                    technique,
                    houses,
                    covers,
                    cells,
                    digits,
                    rests_on,
                    ..FoundStep::default()
                });
                return true;
            }
        }
        false
    }
}

/// Whether a digit loses some of its `places` to `taken`, and keeps exactly one.
#[inline]
fn leaves_one(places: u16, taken: u16) -> bool {
    places & taken != 0 && (places & !taken).is_power_of_two()
}

/// Finds `count` of the sets that have exactly `count` members between them, and returns their indices and
/// their members. Some other set must share one of those members, or nothing would be struck. With
/// `is_direct`, that set must also keep exactly one member.
#[inline(always)]
fn locked_set(choices: &Choices, count: u32, is_direct: bool) -> Option<(u16, u16)> {
    let mut small = 0;
    for (at, choice) in choices.iter().enumerate() {
        small |= u16::from((2..=count).contains(&choice.count_ones())) << at;
    }
    if small.count_ones() < count {
        return None;
    }
    extend(choices, count, is_direct, small, (0, 0))
}

/// Adds sets from `left` to the `chosen` ones, which have these `members`, until there are `count`.
#[inline(never)]
fn extend(
    choices: &Choices,
    count: u32,
    is_direct: bool,
    left: u16,
    (chosen, members): (u16, u16),
) -> Option<(u16, u16)> {
    if chosen.count_ones() == count {
        let mut others = bits(!chosen).map(|at| choices[at]);
        let helps =
            others.any(|other| if is_direct { leaves_one(other, members) } else { other & members != 0 });
        return (helps && members.count_ones() == count).then_some((chosen, members));
    }
    bits(left).filter(|&at| (members | choices[at]).count_ones() <= count).find_map(|at| {
        extend(
            choices,
            count,
            is_direct,
            left & !(u16::MAX >> (15 - at)),
            (chosen | 1 << at, members | choices[at]),
        )
    })
}
