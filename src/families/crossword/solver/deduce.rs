//! The steps that reason from the pool. They are tried when no equation with one blank can be worked out.

use super::{Solver, StepKind, Tile, TileSet};
use crate::families::crossword::board::{Board, NONE, Offset, SIGNS, Spot, offsets};

impl Solver {
    /// Takes the easiest step, and returns false if there is none.
    pub(super) fn deduce(&mut self, board: &Board) -> bool {
        self.use_only_filling(board, true)
            || self.use_only_filling(board, false)
            || self.fill_only_sign(board)
            || self.use_crossing(board, true)
            || self.fill_only_place(board)
            || self.use_crossing(board, false)
    }

    /// Fills a cell of the first equation that has only one filling. It looks at the equations with one blank
    /// if `is_single`, and at the others if not. Fillings are listed on demand, since the first mostly serves.
    fn use_only_filling(&mut self, board: &Board, is_single: bool) -> bool {
        for at in 0..self.unfinished.len() {
            let equation = self.unfinished[at];
            let open = self.state(equation).open;
            if open.is_power_of_two() == is_single
                && self.list_fillings(board, equation)
                && let &[filling] = self.fillings_of(equation)
                && open & SIGNS == 0
            {
                let offset = open.trailing_zeros() as Offset;
                if is_single {
                    let single = self.rate_single(board, equation, filling);
                    self.take_single(board, single);
                } else {
                    self.record_step(StepKind::OnlyPair { equation, offset });
                    self.states[usize::from(equation)].is_pair_found = true;
                    self.fill(board, equation, offset, &filling);
                }
                return true;
            }
        }
        false
    }

    /// Fills a blank sign on which all fillings of its equation agree.
    fn fill_only_sign(&mut self, board: &Board) -> bool {
        let open_signs =
            |&index: &u8| offsets(self.state(index).open & SIGNS).map(move |offset| (index, offset));
        let found = self.unfinished.iter().flat_map(open_signs).find_map(|(index, offset)| {
            let fillings = self.fillings_of(index);
            let position = usize::from(offset / 2);
            let first = *fillings.first()?;
            fillings
                .iter()
                .all(|filling| filling.operators[position] == first.operators[position])
                .then_some((index, offset, first))
        });
        let Some((equation, offset, filling)) = found else { return false };
        self.record_step(StepKind::OnlySign { equation, offset, tries_tiles: true });
        self.fill(board, equation, offset, &filling);
        true
    }

    /// The tiles that a blank's equation across and its equation down allow on it. An entry is `None` if there
    /// is no such equation, or if its fillings are not listed.
    fn allowed_at(&self, board: &Board, spot: Spot) -> [Option<TileSet>; 2] {
        [0, 1].map(|direction| {
            let index = board.lines_at(spot)[direction];
            let position = usize::from(board.offsets_at(spot)[direction] / 2);
            (self.state(index).listed != 0)
                .then(|| self.fillings_of(index).iter().map(|filling| filling.tiles[position]).collect())
        })
    }

    /// The open blanks for numbers. One at a crossing comes only with the first of its two equations.
    fn open_spots(&self, board: &Board) -> impl Iterator<Item = Spot> {
        self.unfinished.iter().flat_map(move |&index| {
            let spots = board.equations[usize::from(index)].spots();
            let open = offsets(self.state(index).open & !SIGNS).map(|offset| spots[usize::from(offset / 2)]);
            open.filter(move |&spot| board.lines_at(spot).into_iter().fold(NONE, u8::min) == index)
        })
    }

    /// Narrows a blank at a crossing down to the tiles that both its equations allow. With `to_fill`, it takes
    /// only a crossing where that leaves a single tile.
    fn use_crossing(&mut self, board: &Board, to_fill: bool) -> bool {
        let found = self.open_spots(board).find_map(|spot| {
            let [Some(across), Some(down)] = self.allowed_at(board, spot) else { return None };
            let helps = if to_fill { (across & down).only().is_some() } else { across != down };
            helps.then_some((spot, across, down))
        });
        let Some((spot, across, down)) = found else { return false };
        self.record_step(StepKind::Crossing { spot, across, down });
        let both = across & down;
        if let Some(tile) = both.only() {
            self.lay(board, spot, tile);
        } else {
            for (index, offset) in board.lines_at(spot).into_iter().zip(board.offsets_at(spot)) {
                self.keep_fillings(index, |_, filling| both.contains(filling.tiles[usize::from(offset / 2)]));
            }
        }
        true
    }

    /// Lays a tile that fits only as many blanks as it has copies. This relies on every tile being used, so it
    /// does not apply to a level with distractors.
    fn fill_only_place(&mut self, board: &Board) -> bool {
        if self.distractors > 0 {
            return false;
        }
        let mut places = [0u16; 256];
        let mut last_place = [0; 256];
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
        self.record_step(StepKind::OnePlace { spot: last_place[usize::from(tile)] });
        self.lay(board, last_place[usize::from(tile)], tile);
        true
    }
}
