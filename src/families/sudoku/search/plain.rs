//! Plain backtracking with a set of used digits for each house. It solves the small grids, and the
//! tests compare the 9×9 search with it.

use crate::base::rng::Rng;
use crate::families::sudoku::Shape;

/// Finds a solution, and says whether there is a second. The given digits must not clash.
pub(super) fn solve(shape: Shape, digits: &[u8; 81]) -> Option<([u8; 81], bool)> {
    let mut search = PlainSearch::new(shape, digits, 2, None);
    search.descend();
    search.first.map(|first| (first, search.wanted == 0))
}

/// Finds a random solution.
pub(super) fn complete(shape: Shape, digits: &[u8; 81], rng: &mut Rng) -> Option<[u8; 81]> {
    let mut search = PlainSearch::new(shape, digits, 1, Some(rng));
    search.descend();
    search.first
}

struct PlainSearch<'a> {
    shape: Shape,
    digits: [u8; 81],
    /// For each cell, the indices of its row, column and box in `used`.
    houses: &'static [[u8; 3]; 81],
    /// For each house, a bit for each digit that it holds.
    used: [u32; 27],
    /// The number of solutions still to look for.
    wanted: u32,
    first: Option<[u8; 81]>,
    rng: Option<&'a mut Rng>,
}

const fn houses(shape: Shape) -> [[u8; 3]; 81] {
    let mut houses = [[0; 3]; 81];
    let mut cell = 0;
    while cell < shape.cell_count() {
        let (row, column) = (cell / shape.size(), cell % shape.size());
        houses[cell] = [row as u8, 9 + column as u8, 18 + shape.box_at(row, column) as u8];
        cell += 1;
    }
    houses
}

impl<'a> PlainSearch<'a> {
    fn new(shape: Shape, digits: &[u8; 81], wanted: u32, rng: Option<&'a mut Rng>) -> Self {
        let houses = match shape {
            Shape::Four => &const { houses(Shape::Four) },
            Shape::Six => &const { houses(Shape::Six) },
            Shape::Nine => &const { houses(Shape::Nine) },
        };
        let mut search = Self { shape, digits: *digits, houses, used: [0; 27], wanted, first: None, rng };
        for (cell, digit) in digits[..shape.cell_count()].iter().enumerate() {
            // An empty cell has the value 0, which gives no bit.
            search.toggle(cell, 1 << digit >> 1);
        }
        search
    }

    fn toggle(&mut self, cell: usize, digit_bit: u32) {
        for house in self.houses[cell] {
            self.used[usize::from(house)] ^= digit_bit;
        }
    }

    /// The empty cell with the fewest candidates, and its candidates as bits.
    fn tightest_cell(&self) -> Option<(usize, u32)> {
        let all = (1 << self.shape.size()) - 1;
        let mut best: Option<(usize, u32)> = None;
        for cell in (0..self.shape.cell_count()).filter(|&cell| self.digits[cell] == 0) {
            let free =
                self.houses[cell].iter().fold(all, |free, &house| free & !self.used[usize::from(house)]);
            if free & free.wrapping_sub(1) == 0 {
                return Some((cell, free));
            }
            if best.is_none_or(|(_, fewest)| free.count_ones() < fewest.count_ones()) {
                best = Some((cell, free));
            }
        }
        best
    }

    fn descend(&mut self) {
        let Some((cell, mut free)) = self.tightest_cell() else {
            self.first.get_or_insert(self.digits);
            self.wanted -= 1;
            return;
        };
        while free != 0 && self.wanted > 0 {
            let index = match &mut self.rng {
                Some(rng) => super::random_member(free, rng),
                None => free.trailing_zeros(),
            };
            free ^= 1 << index;
            self.digits[cell] = index as u8 + 1;
            self.toggle(cell, 1 << index);
            self.descend();
            self.toggle(cell, 1 << index);
        }
        self.digits[cell] = 0;
    }
}
