//! Singles, where nearly all of the time goes.

use super::board::Board;
use super::geometry::{AREA, Plane};
use super::{Find, Solver, Technique, Techniques};
use crate::base::cpu::tuned;
use crate::families::variants::cells::{Cell, Cells, Digits, bits, only};

/// The singles of a position.
#[derive(Debug, Clone, Copy)]
pub(super) struct Survey {
    /// For each house, the cells that are some digit's only place in it.
    hidden: Plane,
    naked: Cells,
    /// How many there are in areas, in lines, and naked.
    pub counts: [u32; 3],
}

impl Solver {
    #[inline(always)]
    pub(super) fn survey(&mut self) -> &Survey {
        let Self { survey, board, geometry, .. } = self;
        survey.get_or_insert_with(|| {
            tuned(
                #[inline(always)]
                || {
                    let hidden = hidden(board, geometry.size, geometry.kinds);
                    let naked = naked(board, geometry.size);
                    let [rows, columns, areas, diagonals] = hidden.0;
                    let in_lines = rows.len() + columns.len() + diagonals.len();
                    Survey {
                        hidden,
                        naked,
                        counts: [areas.len() as u32, in_lines as u32, naked.len() as u32],
                    }
                },
            )
        })
    }

    /// How many cells some single fills.
    pub(in crate::families::variants) fn singles_in_sight(&mut self) -> usize {
        let Survey { hidden, naked, .. } = *self.survey();
        let found = (0..4).flat_map(|kind| hidden.0[kind].into_iter().map(move |bit| (kind, bit)));
        (naked | found.map(|(kind, bit)| self.geometry.cell_at(kind, bit)).collect()).len()
    }

    pub(super) fn last_digits(&mut self) -> u32 {
        tuned(
            #[inline(always)]
            || {
                let (mut uses, open) = (0, self.board.open.0);
                let [a, b, c, d] = open;
                if (a.loners() | b.loners() | c.loners() | d.loners()).is_empty() {
                    return 0;
                }
                for kind in bits(self.geometry.kinds) {
                    uses += self.place_hidden(Technique::LastDigit, kind, open[kind & 3].loners());
                }
                uses
            },
        )
    }

    pub(super) fn hidden_singles(&mut self, technique: Technique) -> u32 {
        let in_areas = technique == Technique::SingleInArea;
        if self.survey().counts[usize::from(!in_areas)] == 0 {
            return 0;
        }
        let hidden = self.survey().hidden;
        let kinds = self.geometry.kinds & if in_areas { 1 << AREA } else { !(1 << AREA) };
        tuned(
            #[inline(always)]
            || {
                let mut uses = 0;
                for kind in bits(kinds) {
                    uses += self.place_hidden(technique, kind, hidden.0[kind & 3]);
                }
                uses
            },
        )
    }

    pub(super) fn naked_singles(&mut self) -> u32 {
        let naked = self.survey().naked;
        self.place_naked(naked)
    }

    /// Places all singles of these techniques, round after round. It stops and returns true once the
    /// `wanted` cells are filled. For one or two it is enough that they are in sight.
    pub(super) fn fill_singles(&mut self, techniques: Techniques, wanted: Cells) -> bool {
        tuned(
            #[inline(always)]
            || {
                while !self.is_broken {
                    let (open, missing) = (self.board.open, wanted & self.open_cells());
                    if missing.is_empty() {
                        return true;
                    }
                    let (size, mut found) = (self.geometry.size, Plane::default());
                    for kind in bits(self.geometry.kinds) {
                        let technique =
                            if kind == AREA { Technique::SingleInArea } else { Technique::SingleInLine };
                        found.0[kind & 3] = if techniques.contains(technique) {
                            hidden_in(&self.board, size, kind)
                        } else {
                            open.0[kind & 3].loners()
                        };
                    }
                    let has_naked = techniques.contains(Technique::NakedSingle);
                    let naked = if has_naked { naked(&self.board, size) } else { Cells::NONE };
                    if found.is_empty() && naked.is_empty() {
                        break;
                    }
                    let is_in_sight = |cell: Cell| !(self.geometry.spots[cell] & found).is_empty();
                    if wanted.len() <= 2 && (missing - naked).into_iter().all(is_in_sight) {
                        return true;
                    }
                    for kind in bits(self.geometry.kinds) {
                        self.place_hidden(Technique::SingleInLine, kind, found.0[kind & 3]);
                    }
                    self.place_naked(naked);
                }
                false
            },
        )
    }

    /// Fills cells that are some digit's only place in their house of this kind.
    #[inline(always)]
    fn place_hidden(&mut self, technique: Technique, kind: usize, found: Cells) -> u32 {
        let (kind, mut uses) = (kind & 3, 0);
        for bit in found & self.board.open.0[kind] {
            let (word, shift) = (usize::from(bit.0 >> 6), bit.0 & 63);
            let house = self.board.open.0[kind].0[word] & 0xffff << (shift & 48);
            let mut digit = 0;
            self.board.each_digit(
                self.geometry.size,
                #[inline(always)]
                |one, places| {
                    digit = if places.0[kind].0[word] & house == 1 << shift { one } else { digit };
                },
            );
            let cell = self.geometry.cell_at(kind, bit);
            if digit == 0 {
                // The centre lies on both diagonals, and may have been filled for the first.
                self.is_broken |= self.board.is_open(cell);
                continue;
            }
            self.place(cell, digit);
            self.note(|solver| {
                let houses = 1 << (16 * kind + bit.row());
                let rests_on = (solver.geometry.cells_of(houses) - Cells::of(cell), only(digit));
                Find { technique, houses, rests_on, placed: Some((cell, digit)), ..Find::default() }
            });
            uses += 1;
        }
        uses
    }

    #[inline(always)]
    fn place_naked(&mut self, found: Cells) -> u32 {
        let found = found & self.open_cells();
        for cell in found {
            let candidates = self.candidates(cell);
            if candidates == 0 {
                self.is_broken = true;
                break;
            }
            let digit = candidates.trailing_zeros() as u8 + 1;
            self.place(cell, digit);
            self.note(|_| Find {
                technique: Technique::NakedSingle,
                rests_on: (Cells::of(cell), Digits::MAX),
                placed: Some((cell, digit)),
                ..Find::default()
            });
        }
        found.len() as u32
    }
}

#[inline(always)]
fn hidden_in(board: &Board, size: usize, kind: usize) -> Cells {
    let (open, mut found) = (board.open.0[kind & 3], Cells::NONE);
    board.each_digit(
        size,
        #[inline(always)]
        |_, places| found |= (places.0[kind & 3] & open).loners(),
    );
    found
}

#[inline(always)]
fn hidden(board: &Board, size: usize, kinds: u8) -> Plane {
    let mut found = Plane::default();
    for kind in bits(kinds) {
        found.0[kind & 3] = hidden_in(board, size, kind);
    }
    found
}

#[inline(always)]
fn naked(board: &Board, size: usize) -> Cells {
    let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
    board.each_digit(
        size,
        #[inline(always)]
        |_, places| {
            twice |= once & places.cells();
            once |= places.cells();
        },
    );
    (once - twice) & board.open.cells()
}
