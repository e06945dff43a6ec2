//! Depth-first search over 9×9 boards.

use super::board::Board;
use crate::base::rng::Rng;
use crate::base::vectors::{Backend, Vector};
use crate::families::sudoku::bands::{Cells, Lanes, Nine, Planes, Spot, at_least, per_vector};

/// Several times what the hardest proper puzzles take.
const MAX_GUESSES: u64 = 8192;

/// The boards that wait for their turn.
#[derive(Debug, Default)]
pub(super) struct Pending {
    boards: Vec<Planes>,
    guesses_left: u64,
}

/// The search ran out of guesses.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Lost;

/// Picks which of a cell's candidates is tried first.
trait Preference {
    fn pick(&mut self, spot: Spot, digits: Nine) -> usize;
}

struct Lowest;

impl Preference for Lowest {
    #[inline(always)]
    fn pick(&mut self, _: Spot, digits: Nine) -> usize {
        digits.first()
    }
}

/// A second solution shares most digits with the first, so those are tried first.
impl Preference for &Planes {
    #[inline(always)]
    fn pick(&mut self, spot: Spot, digits: Nine) -> usize {
        let shared = digits & self.at(spot);
        if shared.is_empty() { digits } else { shared }.first()
    }
}

impl Preference for &mut Rng {
    #[inline(always)]
    fn pick(&mut self, _: Spot, digits: Nine) -> usize {
        super::random_member(digits.0.into(), self) as usize
    }
}

impl Pending {
    /// Finds a solution, and whether there is a second.
    #[inline(always)]
    pub(super) fn solve<V: Vector>(
        &mut self,
        _: Backend<V>,
        values: &[u8; 81],
    ) -> Result<Option<([u8; 81], bool)>, Lost> {
        let (givens, empty) = Planes::read::<V>(values);
        self.reset(MAX_GUESSES);
        let (mut next, mut first) = (Some(Board::new(&givens, empty)), None);
        while let Some(board) = next
            && let Some(solution) = self.descend(board, Lowest)
        {
            if let Some(first) = first {
                return Ok(Some((first, true)));
            }
            (next, first) = (self.pop(), Some(solution.values()));
        }
        if self.guesses_left == 0 { Err(Lost) } else { Ok(first.map(|first| (first, false))) }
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
        Some(self.descend(Board::new(&givens, empty), rng)?.values())
    }

    /// Whether the `empty` cells of `solution` can be filled with another digit in `spot`.
    #[inline(always)]
    pub(super) fn deviate<V: Vector>(
        &mut self,
        _: Backend<V>,
        solution: &Planes,
        empty: Cells,
        spot: Spot,
    ) -> bool {
        let (known, cell) = (solution.load::<V>(), spot.alone().repeated());
        let board = Board::new(&known, empty.repeated());
        self.reset(u64::MAX);
        self.descend(Board(per_vector!(V, i => board.0[i] & !(known[i] & cell))), solution).is_some()
    }

    #[inline(always)]
    fn reset(&mut self, guesses: u64) {
        self.boards.clear();
        self.guesses_left = guesses;
    }

    /// The first solution below `board` or, failing that, below the boards that wait.
    #[inline(always)]
    fn descend<V: Vector>(&mut self, mut board: Board<V>, mut preference: impl Preference) -> Option<Planes> {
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
            let spot = best_spot(&board, open);
            let (with, without) =
                board.split(spot.alone().repeated(), preference.pick(spot, planes.at(spot)));
            self.boards.push(Planes::store(&without.0));
            board = with;
        }
    }

    #[inline(always)]
    fn pop<V: Vector>(&mut self) -> Option<Board<V>> {
        Some(Board(self.boards.pop()?.load()))
    }
}

/// A cell with the fewest candidates. Among pairs, the one that sees most open cells halves the
/// guesses on hard puzzles.
#[inline(always)]
fn best_spot<V: Vector>(board: &Board<V>, open: V) -> Spot {
    let [_, _, three] = at_least(&board.0);
    let (pairs, open) = ((open & !three).cells(), open.cells());
    if pairs.is_empty() {
        let more_than = at_least::<V, 9>(&board.0);
        for more in &more_than[3..] {
            if !open.is_within(more.cells()) {
                return (open - more.cells()).first();
            }
        }
        return open.first();
    }
    let mut best = 0;
    for spot in pairs {
        best = best.max((spot.peers() & open).len() << 8 | spot.index());
    }
    Spot::of_bit(best as u8)
}
