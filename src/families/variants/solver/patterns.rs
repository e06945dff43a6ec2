//! Intersections, subsets and fish, on houses of any shape.

use super::geometry::{AREA, COLUMN, House, Plane, ROW, of_kind};
use super::{Find, Solver, Technique, Techniques};
use crate::base::cpu::tuned;
use crate::families::variants::cells::{Cell, Cells, Digits, MAX_SIZE, PerCell, bits, only};

/// Sixteen sets of sixteen things: each digit's places, each cell's digits, or each house's covers.
type Choices = [u16; MAX_SIZE];

impl Solver {
    /// A digit's places in one house all lie in another, so it goes from the rest of that one.
    #[inline(always)]
    pub(super) fn intersection(&mut self, technique: Technique) -> bool {
        let points = matches!(technique, Technique::Pointing | Technique::DirectPointing);
        for digit in 1..=self.geometry.size as u8 {
            let live = self.board.live(digit);
            for kind in bits(self.geometry.kinds).filter(|&kind| (kind == AREA) == points) {
                for mark in live.0[kind].lanes_in_use() {
                    let (base, places) = (16 * kind + mark.row(), live.0[kind].lane(mark.row()));
                    let first =
                        self.geometry.cell_at(kind, Cell::at(mark.row(), places.trailing_zeros() as usize));
                    let last = self.geometry.cell_at(kind, Cell::at(mark.row(), places.ilog2() as usize));
                    let shared = self.geometry.houses_of[first] & self.geometry.houses_of[last];
                    for cover in bits(shared & !(1 << base)) {
                        let planes = &self.geometry.house_planes;
                        let gone = (live & planes[cover]) - planes[base];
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

    #[inline(never)]
    fn use_intersection(
        &mut self,
        technique: Technique,
        digit: u8,
        [base, cover]: [House; 2],
        gone: &Plane,
    ) -> bool {
        let (live, kind) = (self.board.live(digit), base >> 4);
        let (mut houses, mut seen, mut placed) = (1 << base, Cells::NONE, None);
        if Techniques::DIRECT.contains(technique) {
            let Some(bit) = ((live.0[kind] - gone.0[kind]).loners() - live.0[kind].loners()).first() else {
                return false;
            };
            let cell = self.geometry.cell_at(kind, bit);
            self.place(cell, digit);
            (houses, placed) = (houses | 1 << (16 * kind + bit.row()), Some((cell, digit)));
            seen = Cells::of(cell);
        } else {
            gone.cells().into_iter().for_each(|cell| self.strike(cell, only(digit)));
        }
        self.note(|solver| Find {
            technique,
            houses: 1 << base,
            covers: 1 << cover,
            target: houses & !(1 << base),
            cells: live.cells() & solver.geometry.house_planes[base].cells(),
            digits: only(digit),
            rests_on: (solver.geometry.cells_of(houses) - seen, only(digit)),
            placed,
            ..Find::default()
        });
        true
    }

    /// The positions that each digit can take in a house.
    #[inline(always)]
    fn places_in(&self, house: House) -> Choices {
        let (mut places, open) = ([0; MAX_SIZE], self.board.open.lane(house));
        self.board.each_digit(
            self.geometry.size,
            #[inline(always)]
            |digit, plane| places[usize::from(digit) - 1] = plane.lane(house) & open,
        );
        places
    }

    /// The houses with more than `count` empty cells.
    #[inline(always)]
    fn houses_beyond(&self, count: u32) -> u64 {
        let is_roomy = |house: House| u64::from(self.board.open.lane(house).count_ones() > count);
        bits(self.geometry.houses).fold(0, |houses, house| houses | is_roomy(house) << house)
    }

    /// Some cells of a house have as many candidates between them, which go from its other cells.
    pub(super) fn naked_subset(&mut self, technique: Technique, count: u32) -> bool {
        let mut candidates = PerCell::default();
        self.open_cells().into_iter().for_each(|cell| candidates[cell] = self.candidates(cell));
        let found = tuned(
            #[inline(always)]
            || {
                for house in bits(self.houses_beyond(count)) {
                    let (open, mut choices) = (self.board.open.lane(house), [0; MAX_SIZE]);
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
        self.note(|_| Find { technique, houses: 1 << house, cells, digits, rests_on, ..Find::default() });
        true
    }

    /// Some digits have as many places in a house between them, which lose their other candidates.
    pub(super) fn hidden_subset(&mut self, technique: Technique, count: u32) -> bool {
        let is_direct = Techniques::DIRECT.contains(technique);
        let found = tuned(
            #[inline(always)]
            || {
                for house in bits(self.houses_beyond(count)) {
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
            placed.into_iter().for_each(|(cell, digit)| self.place(cell, digit));
        } else {
            cells.into_iter().for_each(|cell| self.strike(cell, self.candidates(cell) & !digits));
        }
        self.note(|solver| {
            let seen: Digits = placed.map_or(digits, |(_, digit)| digits | only(digit));
            let rests_on = (solver.geometry.cells_of(1 << house) - cells, seen);
            Find { technique, houses: 1 << house, cells, digits, rests_on, placed, ..Find::default() }
        });
        true
    }

    /// A digit's places in some houses of one kind lie in as many of another kind, and it goes from
    /// the rest of those. With boxes, a fish on areas adds nothing to the intersections.
    pub(super) fn fish(&mut self, technique: Technique, count: u32) -> bool {
        const KINDS: [[usize; 2]; 6] =
            [[ROW, COLUMN], [COLUMN, ROW], [ROW, AREA], [AREA, ROW], [COLUMN, AREA], [AREA, COLUMN]];
        for [base, cover] in KINDS.into_iter().take(if self.geometry.has_pieces { 6 } else { 2 }) {
            for digit in 1..=self.geometry.size as u8 {
                let (live, mut choices) = (self.board.live_cells(digit), [0; MAX_SIZE]);
                for houses in live.into_iter().map(|cell| self.geometry.houses_of[cell]) {
                    choices[(houses & of_kind(base)).trailing_zeros() as usize & 15] |=
                        (houses >> (16 * cover)) as u16;
                }
                let Some((bases, covers)) = locked_set(&choices, count, false) else { continue };
                let (houses, covers) = (u64::from(bases) << (16 * base), u64::from(covers) << (16 * cover));
                let inside = self.geometry.cells_of(houses);
                for cell in (live & self.geometry.cells_of(covers)) - inside {
                    self.strike(cell, only(digit));
                }
                let (cells, digits) = (live & inside, only(digit));
                let rests_on = (inside - cells, digits);
                self.note(|_| Find { technique, houses, covers, cells, digits, rests_on, ..Find::default() });
                return true;
            }
        }
        false
    }
}

/// Whether one of several places is left once those in `taken` are gone.
#[inline(always)]
fn leaves_one(places: u16, taken: u16) -> bool {
    places & taken != 0 && (places & !taken).is_power_of_two()
}

/// Finds `count` of the choices that have as many members between them, and returns both sets. Some
/// other choice loses a member by it, and with `is_direct` keeps just one.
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
