//! The steps that reason from the pool, for when no equation with one blank leads on.

use super::{Solver, StepKind, Tile, TileSet};
use crate::families::crossword::board::{Board, NONE, Offset, SIGNS, Spot, offsets};

impl Solver {
    /// Takes the easiest step, if there is any.
    pub(super) fn deduce(&mut self, board: &Board) -> bool {
        self.fill_only_way(board, true)
            || self.fill_only_way(board, false)
            || self.fill_only_sign(board)
            || self.use_crossing(board, true)
            || self.fill_only_place(board)
            || self.use_crossing(board, false)
    }

    /// Ways are listed only until an equation has a single one, which is mostly the first.
    fn fill_only_way(&mut self, board: &Board, is_single: bool) -> bool {
        for at in 0..self.hard.len() {
            let (equation, open) = (self.hard[at], self.line(self.hard[at]).open);
            if open.is_power_of_two() == is_single
                && self.list_ways(board, equation)
                && let &[way] = self.ways_of(equation)
                && open & SIGNS == 0
            {
                let offset = open.trailing_zeros() as Offset;
                self.note(match is_single {
                    true => StepKind::OneBlank { equation, offset },
                    false => StepKind::OnlyPair { equation, offset },
                });
                self.fill(board, equation, offset, &way);
                return true;
            }
        }
        false
    }

    fn fill_only_sign(&mut self, board: &Board) -> bool {
        let open_signs =
            |&index: &u8| offsets(self.line(index).open & SIGNS).map(move |offset| (index, offset));
        let found = self.hard.iter().flat_map(open_signs).find_map(|(index, offset)| {
            let (ways, position) = (self.ways_of(index), usize::from(offset / 2));
            let first = *ways.first()?;
            ways.iter()
                .all(|way| way.operators[position] == first.operators[position])
                .then_some((index, offset, first))
        });
        let Some((equation, offset, way)) = found else { return false };
        self.note(StepKind::OnlySign { equation, offset, tries_tiles: true });
        self.fill(board, equation, offset, &way);
        true
    }

    /// The tiles that a blank's equation across and its equation down allow on it, where their ways are listed.
    fn allowed_at(&self, board: &Board, spot: Spot) -> [Option<TileSet>; 2] {
        [0, 1].map(|way| {
            let (index, position) = (board.lines_at(spot)[way], usize::from(board.offsets_at(spot)[way] / 2));
            (self.line(index).listed != 0)
                .then(|| self.ways_of(index).iter().map(|way| way.tiles[position]).collect())
        })
    }

    /// Each open blank for a number, once.
    fn open_spots(&self, board: &Board) -> impl Iterator<Item = Spot> {
        self.hard.iter().flat_map(move |&index| {
            let spots = board.equations[usize::from(index)].spots();
            let open = offsets(self.line(index).open & !SIGNS).map(|offset| spots[usize::from(offset / 2)]);
            open.filter(move |&spot| board.lines_at(spot).into_iter().fold(NONE, u8::min) == index)
        })
    }

    /// Keeps at a crossing the tiles that both equations allow; with `to_fill` only where one is left.
    fn use_crossing(&mut self, board: &Board, to_fill: bool) -> bool {
        let found = self.open_spots(board).find_map(|spot| {
            let [Some(across), Some(down)] = self.allowed_at(board, spot) else { return None };
            let helps = if to_fill { (across & down).only().is_some() } else { across != down };
            helps.then_some((spot, across, down))
        });
        let Some((spot, across, down)) = found else { return false };
        self.note(StepKind::Crossing { spot, across, down });
        let both = across & down;
        if let Some(tile) = both.only() {
            self.lay(board, spot, tile);
        } else {
            for (index, offset) in board.lines_at(spot).into_iter().zip(board.offsets_at(spot)) {
                self.keep_ways(index, |_, way| both.contains(way.tiles[usize::from(offset / 2)]));
            }
        }
        true
    }

    /// Every tile must go somewhere, unless there are distractors: then any may be one of them.
    fn fill_only_place(&mut self, board: &Board) -> bool {
        if self.distractors > 0 {
            return false;
        }
        let (mut places, mut last_place) = ([0u16; 256], [0; 256]);
        for spot in self.open_spots(board) {
            let allowed =
                self.allowed_at(board, spot).into_iter().flatten().fold(self.in_pool, |both, one| both & one);
            for tile in allowed.iter() {
                places[usize::from(tile)] += 1;
                last_place[usize::from(tile)] = spot;
            }
        }
        let is_settled = |&tile: &Tile| places[usize::from(tile)] == self.copies[usize::from(tile)];
        let Some(tile) = self.in_pool.iter().find(is_settled) else { return false };
        self.note(StepKind::OnePlace { spot: last_place[usize::from(tile)] });
        self.lay(board, last_place[usize::from(tile)], tile);
        true
    }
}
