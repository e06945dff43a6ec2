//! Finds and places singles. Generating spends nearly all of its time here.

use super::board::VariantBoard;
use super::geometry::{AREA, CellsByHouse};
use super::{FoundStep, Solver, Technique, Techniques};
use crate::base::cpu::tuned;
use crate::families::sudoku_shared::digits::{Digits, bits, only};
use crate::families::variants::cells::{Cell, Cells};

/// The singles of a position.
#[derive(Debug, Clone, Copy)]
pub(super) struct VisibleSingles {
    /// For each house, the cells that are some digit's only place in it.
    hidden: CellsByHouse,
    naked: Cells,
    /// The numbers of hidden singles in areas, of hidden singles in lines, and of naked singles.
    pub counts: [u32; 3],
}

impl Solver {
    /// The singles of the position. They are looked for only once until it changes.
    #[inline]
    pub(super) fn visible_singles(&mut self) -> &VisibleSingles {
        let Self { visible_singles, board, geometry, .. } = self;
        visible_singles.get_or_insert_with(|| {
            tuned(
                #[inline(always)]
                || {
                    let hidden = hidden(board, geometry.size, geometry.kinds);
                    let naked = naked(board, geometry.size);
                    let [rows, columns, areas, diagonals] = hidden.0;
                    let in_lines = rows.len() + columns.len() + diagonals.len();
                    VisibleSingles {
                        hidden,
                        naked,
                        counts: [areas.len() as u32, in_lines as u32, naked.len() as u32],
                    }
                },
            )
        })
    }

    /// The number of cells that are a single of any kind.
    pub(in crate::families::variants) fn singles_in_sight(&mut self) -> usize {
        let VisibleSingles { hidden, naked, .. } = *self.visible_singles();
        let found = (0..4).flat_map(|kind| hidden.0[kind].into_iter().map(move |bit| (kind, bit)));
        (naked | found.map(|(kind, bit)| self.geometry.cell_at(kind, bit)).collect()).len()
    }

    pub(super) fn last_digits(&mut self) -> u32 {
        tuned(
            #[inline(always)]
            || {
                let mut uses = 0;
                let open = self.board.open.0;
                let [a, b, c, d] = open;
                if (a.alone_in_lane() | b.alone_in_lane() | c.alone_in_lane() | d.alone_in_lane()).is_empty()
                {
                    return 0;
                }
                for kind in bits(self.geometry.kinds) {
                    uses += self.place_hidden(Technique::LastDigit, kind, open[kind & 3].alone_in_lane());
                }
                uses
            },
        )
    }

    pub(super) fn hidden_singles(&mut self, technique: Technique) -> u32 {
        let in_areas = technique == Technique::SingleInArea;
        if self.visible_singles().counts[usize::from(!in_areas)] == 0 {
            return 0;
        }
        let hidden = self.visible_singles().hidden;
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
        let naked = self.visible_singles().naked;
        self.place_naked(naked)
    }

    /// Places all singles of these techniques, round after round. It returns true as soon as the `wanted`
    /// cells are filled, and false if the singles run out first. If only one or two cells are wanted, it
    /// is enough that they are singles.
    pub(super) fn fill_singles(&mut self, techniques: Techniques, wanted: Cells) -> bool {
        tuned(
            #[inline(always)]
            || {
                while !self.is_broken {
                    self.passes += 1;
                    let open = self.board.open;
                    let missing = wanted & self.open_cells();
                    if missing.is_empty() {
                        return true;
                    }
                    let size = self.geometry.size;
                    let mut found = CellsByHouse::default();
                    for kind in bits(self.geometry.kinds) {
                        let technique =
                            if kind == AREA { Technique::SingleInArea } else { Technique::SingleInLine };
                        found.0[kind & 3] = if techniques.contains(technique) {
                            hidden_in(&self.board, size, kind)
                        } else {
                            open.0[kind & 3].alone_in_lane()
                        };
                    }
                    let has_naked = techniques.contains(Technique::NakedSingle);
                    let naked = if has_naked { naked(&self.board, size) } else { Cells::NONE };
                    if found.is_empty() && naked.is_empty() {
                        break;
                    }
                    let is_in_sight = |cell: Cell| !(self.geometry.single_cell[cell] & found).is_empty();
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

    /// Fills the `found` cells, and returns their number. They are given in the arrangement by this kind
    /// of house, and each is some digit's only place in its house.
    #[inline(always)]
    fn place_hidden(&mut self, technique: Technique, kind: usize, found: Cells) -> u32 {
        let kind = kind & 3;
        let mut uses = 0;
        for bit in found & self.board.open.0[kind] {
            // The digit to place is the one whose only open place in this lane is this bit.
            let word = usize::from(bit.0 >> 6);
            let shift = bit.0 & 63;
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
                // No digit fits. That is a contradiction, unless this is the centre of the grid and was
                // just filled as a single of the other diagonal.
                self.is_broken |= self.board.is_open(cell);
                continue;
            }
            self.place(cell, digit);
            self.record(|solver| {
                let houses = 1 << (16 * kind + bit.row());
                let rests_on = (solver.geometry.cells_of(houses) - Cells::of(cell), only(digit));
                let cells = solver.cells_that_exclude(digit, rests_on.0);
                FoundStep {
                    technique,
                    houses,
                    cells,
                    rests_on,
                    placed: Some((cell, digit)),
                    ..FoundStep::default()
                }
            });
            uses += 1;
        }
        uses
    }

    /// The cells that hold `digit`, and so rule it out in an empty cell of `others`.
    #[cold]
    fn cells_that_exclude(&self, digit: u8, others: Cells) -> Cells {
        let empty = others & self.open_cells();
        let excludes = |&cell: &Cell| {
            let peers = self.geometry.peers[cell].cells();
            self.board.digits[cell] == digit && peers.meets(empty)
        };
        self.geometry.whole.cells().into_iter().filter(excludes).collect()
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
            self.record(|_| FoundStep {
                technique: Technique::NakedSingle,
                rests_on: (Cells::of(cell), Digits::MAX),
                placed: Some((cell, digit)),
                ..FoundStep::default()
            });
        }
        found.len() as u32
    }
}

/// The cells that are some digit's only place in their house of this kind, in that kind's arrangement.
#[inline(always)]
fn hidden_in(board: &VariantBoard, size: usize, kind: usize) -> Cells {
    let open = board.open.0[kind & 3];
    let mut found = Cells::NONE;
    board.each_digit(
        size,
        #[inline(always)]
        |_, places| found |= (places.0[kind & 3] & open).alone_in_lane(),
    );
    found
}

#[inline(always)]
fn hidden(board: &VariantBoard, size: usize, kinds: u8) -> CellsByHouse {
    let mut found = CellsByHouse::default();
    for kind in bits(kinds) {
        found.0[kind & 3] = hidden_in(board, size, kind);
    }
    found
}

/// The empty cells that have exactly one candidate.
#[inline(always)]
fn naked(board: &VariantBoard, size: usize) -> Cells {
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
