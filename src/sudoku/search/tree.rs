//! Depth-first search over 9×9 boards.

use super::bands::{CellSet, Planes, per_vector, place_of};
use super::board::Board;
use super::lanes::{Kernel, Lanes};
use crate::base::rng::Rng;

/// For each place, the cells that share a house with it.
static PEERS: [u128; 96] = {
    let mut peers = [0; 96];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        if a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3) {
            peers[place_of(a)] |= 1 << place_of(b);
        }
        pair += 1;
    }
    peers
};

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
    /// The index of one of `digits`, in which bit 0 stands for the digit 1.
    fn pick(&mut self, place: u32, digits: u32) -> u32;
}

struct Lowest;

impl Preference for Lowest {
    #[inline(always)]
    fn pick(&mut self, _place: u32, digits: u32) -> u32 {
        digits.trailing_zeros()
    }
}

/// A second solution shares most digits with the first, so those are tried first.
impl Preference for &Planes {
    #[inline(always)]
    fn pick(&mut self, place: u32, digits: u32) -> u32 {
        let shared = digits & self.digits_at(place);
        if shared == 0 { digits } else { shared }.trailing_zeros()
    }
}

impl Preference for &mut Rng {
    #[inline(always)]
    fn pick(&mut self, _place: u32, digits: u32) -> u32 {
        super::random_member(digits, self)
    }
}

impl Pending {
    fn reset(&mut self, guesses: u64) {
        self.boards.clear();
        self.guesses_left = guesses;
    }

    /// The first solution below `board` or, failing that, below the boards that wait.
    #[inline(always)]
    fn descend<L: Lanes>(&mut self, mut board: Board<L>, mut preference: impl Preference) -> Option<Planes> {
        loop {
            let Some(open) = board.propagate() else {
                board = self.pop()?;
                continue;
            };
            let planes = Planes::store(board.0);
            if open.is_zero() {
                return Some(planes);
            }
            self.guesses_left = self.guesses_left.checked_sub(1)?;
            let place = best_place(&board, &planes, open);
            let digit = preference.pick(place, planes.digits_at(place));
            let (with, without) = board.split(CellSet(1 << place).to_lanes(), digit);
            self.boards.push(Planes::store(without.0));
            board = with;
        }
    }

    #[inline(always)]
    fn pop<L: Lanes>(&mut self) -> Option<Board<L>> {
        Some(Board(self.boards.pop()?.load()))
    }
}

/// A cell with the fewest candidates. Among pairs, the one that sees most open cells halves the
/// guesses on hard puzzles.
#[inline(always)]
fn best_place<L: Lanes>(board: &Board<L>, planes: &Planes, open: L) -> u32 {
    let mut pairs = CellSet::from_lanes(open.without(board.thrice())).0;
    let open = CellSet::from_lanes(open).0;
    if pairs == 0 {
        return fewest_candidates(planes, open);
    }
    let mut best = 0;
    while pairs != 0 {
        let place = pairs.trailing_zeros();
        pairs &= pairs - 1;
        best = best.max((PEERS[place as usize] & open).count_ones() << 8 | place);
    }
    best & 0xff
}

#[inline(always)]
fn fewest_candidates(planes: &Planes, open: u128) -> u32 {
    // `more_than[n]` gathers the cells with more than n candidates.
    let mut more_than = [0u128; 10];
    for bands in planes.0.as_flattened().chunks_exact(4).take(9) {
        let cells = u128::from(bands[0]) | u128::from(bands[1]) << 32 | u128::from(bands[2]) << 64;
        for count in (1..9).rev() {
            more_than[count] |= more_than[count - 1] & cells;
        }
        more_than[0] |= cells;
    }
    more_than.iter().map(|more| open & !more).find(|&cells| cells != 0).unwrap_or(open).trailing_zeros()
}

/// Finds a solution, and whether there is a second.
pub(super) struct Solve<'a>(pub &'a mut Pending, pub &'a [u8; 81]);

impl Kernel for Solve<'_> {
    type Output = Result<Option<([u8; 81], bool)>, Lost>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let Self(pending, digits) = self;
        let (givens, empty) = Planes::of(digits);
        pending.reset(MAX_GUESSES);
        let (mut next, mut first) = (Some(Board::<L>::new(&givens, empty)), None);
        while let Some(board) = next
            && let Some(solution) = pending.descend(board, Lowest)
        {
            if let Some(first) = first {
                return Ok(Some((first, true)));
            }
            (next, first) = (pending.pop(), Some(solution.digits()));
        }
        if pending.guesses_left == 0 { Err(Lost) } else { Ok(first.map(|first| (first, false))) }
    }
}

/// Finds a random solution.
pub(super) struct Complete<'a>(pub &'a mut Pending, pub &'a [u8; 81], pub &'a mut Rng);

impl Kernel for Complete<'_> {
    type Output = Option<[u8; 81]>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let Self(pending, digits, rng) = self;
        let (givens, empty) = Planes::of(digits);
        pending.reset(u64::MAX);
        Some(pending.descend(Board::<L>::new(&givens, empty), rng)?.digits())
    }
}

/// Asks whether the `empty` cells of `solution` can be filled with another digit in `cell`.
pub(super) struct Deviate<'a> {
    pub pending: &'a mut Pending,
    pub solution: &'a Planes,
    pub empty: CellSet,
    pub cell: CellSet,
}

impl Kernel for Deviate<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self) -> bool {
        let board = Board::<L>::new(self.solution, self.empty);
        let (solution, cell) = (self.solution.load::<L>(), self.cell.to_lanes::<L>());
        let board = Board(per_vector!(i => board.0[i].without(solution[i] & cell)));
        self.pending.reset(u64::MAX);
        self.pending.descend(board, self.solution).is_some()
    }
}
