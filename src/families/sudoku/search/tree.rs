//! Depth-first search over 9×9 boards.

use super::board::SearchBoard;
use crate::base::rng::Rng;
use crate::base::vectors::{Backend, Vector};
use crate::families::sudoku::bands::{
    CELL_IDS, CellId, CellSet, Lanes, Planes, SmallSet, at_least, per_vector, union,
};

/// The budget of [`TreeSearch::solve`]. It is several times what the hardest puzzles with one solution take.
const MAX_GUESSES: u64 = 8192;

/// The working memory of a search.
#[derive(Debug, Default)]
pub(super) struct TreeSearch {
    /// For each open guess, the board to go on with if the guess turns out wrong.
    boards: Vec<Planes>,
    guesses_left: u64,
    /// For each cell, the last solved grid that showed its given to be needed. The check that a puzzle is minimal asks
    /// again about the very givens that digging has kept.
    rivals: Vec<Option<Planes>>,
}

/// The search ran out of guesses.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct OutOfGuesses;

/// Picks which of a cell's candidates is tried first.
trait Preference {
    fn pick(&mut self, cell: CellId, digits: SmallSet) -> usize;
}

struct Lowest;

impl Preference for Lowest {
    #[inline(always)]
    fn pick(&mut self, _: CellId, digits: SmallSet) -> usize {
        digits.first()
    }
}

/// Prefers the digit of a known solution, because a second solution shares most digits with the first.
impl Preference for &Planes {
    #[inline(always)]
    fn pick(&mut self, cell: CellId, digits: SmallSet) -> usize {
        let shared = digits & self.at(cell);
        if shared.is_empty() { digits } else { shared }.first()
    }
}

impl Preference for &mut Rng {
    #[inline(always)]
    fn pick(&mut self, _: CellId, digits: SmallSet) -> usize {
        super::random_member(digits.0.into(), self) as usize
    }
}

impl TreeSearch {
    /// Finds a solution, and whether there is a second.
    #[inline(always)]
    pub(super) fn solve<V: Vector>(
        &mut self,
        _: Backend<V>,
        values: &[u8; 81],
    ) -> Result<Option<([u8; 81], bool)>, OutOfGuesses> {
        let (givens, empty) = Planes::read::<V>(values);
        self.reset(MAX_GUESSES);
        let mut next = Some(SearchBoard::new(&givens, empty));
        let mut first = None;
        while let Some(board) = next
            && let Some(solution) = self.descend(board, Lowest)
        {
            if let Some(first) = first {
                return Ok(Some((first, true)));
            }
            next = self.pop();
            first = Some(solution.values());
        }
        if self.guesses_left == 0 { Err(OutOfGuesses) } else { Ok(first.map(|first| (first, false))) }
    }

    /// Finds a random solution.
    #[inline(always)]
    pub(super) fn complete<V: Vector>(
        &mut self,
        _: Backend<V>,
        values: &[u8; 81],
        rng: &mut Rng,
    ) -> Option<[u8; 81]> {
        let (givens, empty) = Planes::read::<V>(values);
        self.reset(u64::MAX);
        Some(self.descend(SearchBoard::new(&givens, empty), rng)?.values())
    }

    /// Whether there is a second solution: one that agrees with `solution` outside the `empty` cells, and
    /// has another digit in `cell`.
    #[inline(always)]
    pub(super) fn has_other_solution<V: Vector>(
        &mut self,
        _: Backend<V>,
        solution: &Planes,
        empty: CellSet,
        cell: CellId,
    ) -> bool {
        debug_assert!(empty.has(cell));
        let known = solution.load::<V>();
        let changed = cell.as_set().repeated();
        self.rivals.resize(CELL_IDS, None);
        if let Some(rival) = &self.rivals[cell.index()] {
            let rival = rival.load::<V>();
            let differing = union(&per_vector!(V, i => known[i] ^ rival[i])).cells();
            if differing.has(cell) && differing.is_within(empty) {
                return true;
            }
        }
        let board = SearchBoard::new(&known, empty.repeated());
        let without_known_digit = SearchBoard(per_vector!(V, i => board.0[i] & !(known[i] & changed)));
        self.reset(u64::MAX);
        let Some(rival) = self.descend(without_known_digit, solution) else { return false };
        self.rivals[cell.index()] = Some(rival);
        true
    }

    #[inline]
    fn reset(&mut self, guesses: u64) {
        self.boards.clear();
        self.guesses_left = guesses;
    }

    /// Searches from `board`, and then from the boards of the open guesses, until it finds a solution.
    #[inline(always)]
    fn descend<V: Vector>(
        &mut self,
        mut board: SearchBoard<V>,
        mut preference: impl Preference,
    ) -> Option<Planes> {
        loop {
            let Some(open) = board.propagate() else {
                board = self.pop()?;
                continue;
            };
            let planes = Planes::store(&board.0);
            if open.is_zero() {
                return Some(planes);
            }
            self.guesses_left = self.guesses_left.checked_sub(1)?;
            let cell = cell_to_guess(&board, open);
            let (with, without) =
                board.split(cell.as_set().repeated(), preference.pick(cell, planes.at(cell)));
            self.boards.push(Planes::store(&without.0));
            board = with;
        }
    }

    #[inline(always)]
    fn pop<V: Vector>(&mut self) -> Option<SearchBoard<V>> {
        Some(SearchBoard(self.boards.pop()?.load()))
    }
}

/// The cell to guess in, which is one with the fewest candidates. Among cells with two candidates it picks
/// the one that sees the most open cells, which halves the number of guesses on hard puzzles.
#[inline(always)]
fn cell_to_guess<V: Vector>(board: &SearchBoard<V>, open: V) -> CellId {
    let [_, _, three] = at_least(&board.0);
    let pairs = (open & !three).cells();
    let open = open.cells();
    if pairs.is_empty() {
        let more_than = at_least::<V, 9>(&board.0);
        for more in &more_than[3..] {
            if !open.is_within(more.cells()) {
                return (open - more.cells()).first();
            }
        }
        return open.first();
    }
    // The count lies in the high bits and the cell in the low byte, so one maximum finds both.
    let mut best = 0;
    for cell in pairs {
        best = best.max((cell.peers() & open).len() << 8 | cell.index());
    }
    CellId::of_bit(best as u8)
}
