//! Knuth's Algorithm X with dancing links.
//!
//! An option puts a digit into a cell. It covers four items: the cell, and the digit in its row,
//! column and box. A solution is a set of options that covers every item once.

use super::solver::{Outcome, Solver};
use super::{Grid, Shape};

/// The number of items that an option covers. Its nodes lie side by side, so they need no links to each
/// other.
const WIDTH: usize = 4;

/// A solver that treats Sudoku as an exact cover problem. It is slower than
/// [`Backtracker`](super::Backtracker) and works quite differently, which makes it a second opinion.
#[derive(Debug, Default)]
pub struct DancingLinks {
    /// A header node for each item, followed by four nodes for each option.
    nodes: Vec<Node>,
    /// The ring of uncovered items. The last entry is its head.
    items: Vec<Item>,
    /// For each option its cell and digit.
    options: Vec<(u8, u8)>,
    digits: Vec<u8>,
    solutions: Vec<[u8; 81]>,
}

#[derive(Debug, Clone, Copy)]
struct Node {
    up: u16,
    down: u16,
    item: u16,
}

#[derive(Debug, Clone, Copy)]
struct Item {
    left: u16,
    right: u16,
    options: u16,
    /// One more than the number of dead ends that the item has caused.
    weight: u32,
}

impl Solver for DancingLinks {
    fn solve(&mut self, puzzle: &Grid) -> Outcome {
        self.build(puzzle);
        self.descend();
        let found = self.solutions.first().map(|&first| (first, self.solutions.len() > 1));
        Outcome::of_search(puzzle.shape(), found)
    }
}

fn items_of(shape: Shape, cell: usize, digit: u8) -> [usize; WIDTH] {
    let size = shape.size();
    let count = shape.cell_count();
    let digit = usize::from(digit) - 1;
    let (row, column) = (cell / size, cell % size);
    let in_house = |kind: usize, house: usize| kind * count + house * size + digit;
    [cell, in_house(1, row), in_house(2, column), in_house(3, shape.box_at(row, column))]
}

/// The other three nodes of an option. Its four nodes start at a multiple of four, so they differ only in
/// the two lowest bits.
fn siblings(node: usize) -> [usize; WIDTH - 1] {
    [node ^ 1, node ^ 2, node ^ 3]
}

impl DancingLinks {
    /// Links the items that the givens leave uncovered, and the options that cover only those.
    fn build(&mut self, puzzle: &Grid) {
        let shape = puzzle.shape();
        let head = WIDTH * shape.cell_count();
        self.solutions.clear();
        self.options.clear();
        self.digits.clear();
        self.digits.extend(puzzle.padded_digits());
        self.nodes.clear();
        self.nodes.extend((0..head as u16).map(|item| Node { up: item, down: item, item }));
        self.items.clear();
        let ring = head as u16 + 1;
        let item =
            |at: u16| Item { left: (at + ring - 1) % ring, right: (at + 1) % ring, options: 0, weight: 1 };
        self.items.extend((0..ring).map(item));

        let mut covered = [false; WIDTH * 81];
        for (cell, &digit) in puzzle.digits().iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            for item in items_of(shape, cell, digit) {
                covered[item] = true;
                self.cover(item);
            }
        }
        for cell in (0..shape.cell_count()).filter(|&cell| !covered[cell]) {
            for digit in 1..=shape.size() as u8 {
                let items = items_of(shape, cell, digit);
                if !items.iter().any(|&item| covered[item]) {
                    self.options.push((cell as u8, digit));
                    for item in items {
                        self.append_node(item);
                    }
                }
            }
        }
    }

    fn append_node(&mut self, item: usize) {
        self.nodes.push(Node { up: self.nodes[item].up, down: item as u16, item: item as u16 });
        self.link(self.nodes.len() - 1);
    }

    fn descend(&mut self) {
        let Some(item) = self.tightest_item() else {
            self.solutions.push(std::array::from_fn(|cell| self.digits[cell]));
            return;
        };
        self.cover(item);
        let mut node = usize::from(self.nodes[item].down);
        while node != item {
            let (cell, digit) = self.options[(node - self.head()) / WIDTH];
            self.digits[usize::from(cell)] = digit;
            let others = siblings(node).map(|sibling| usize::from(self.nodes[sibling].item));
            for other in others {
                self.cover(other);
            }
            self.descend();
            if self.solutions.len() > 1 {
                // The next puzzle builds its links anew, so nothing has to be undone.
                return;
            }
            for other in others.into_iter().rev() {
                self.uncover(other);
            }
            node = usize::from(self.nodes[node].down);
        }
        self.uncover(item);
    }

    fn head(&self) -> usize {
        self.items.len() - 1
    }

    /// The uncovered item with the lowest ratio of options to weight. The weights steer the search to the
    /// items that have failed before. Without them, a small contradiction in a sparse grid would be found
    /// again for every filling of the other cells.
    fn tightest_item(&mut self) -> Option<usize> {
        let mut best = None;
        let mut options = u64::from(u16::MAX);
        let mut weight = 1;
        let mut index = usize::from(self.items[self.head()].right);
        while index != self.head() {
            let item = &mut self.items[index];
            if item.options <= 1 {
                item.weight = item.weight.saturating_add(u32::from(item.options == 0));
                return Some(index);
            }
            if u64::from(item.options) * weight < options * u64::from(item.weight) {
                best = Some(index);
                options = item.options.into();
                weight = item.weight.into();
            }
            index = usize::from(item.right);
        }
        best
    }

    fn cover(&mut self, item: usize) {
        let Item { left, right, .. } = self.items[item];
        self.items[usize::from(left)].right = right;
        self.items[usize::from(right)].left = left;
        let mut node = usize::from(self.nodes[item].down);
        while node != item {
            for sibling in siblings(node) {
                self.unlink(sibling);
            }
            node = usize::from(self.nodes[node].down);
        }
    }

    fn uncover(&mut self, item: usize) {
        let mut node = usize::from(self.nodes[item].up);
        while node != item {
            for sibling in siblings(node) {
                self.link(sibling);
            }
            node = usize::from(self.nodes[node].up);
        }
        let Item { left, right, .. } = self.items[item];
        self.items[usize::from(left)].right = item as u16;
        self.items[usize::from(right)].left = item as u16;
    }

    fn unlink(&mut self, node: usize) {
        let Node { up, down, item } = self.nodes[node];
        self.nodes[usize::from(up)].down = down;
        self.nodes[usize::from(down)].up = up;
        self.items[usize::from(item)].options -= 1;
    }

    fn link(&mut self, node: usize) {
        let Node { up, down, item } = self.nodes[node];
        self.nodes[usize::from(up)].down = node as u16;
        self.nodes[usize::from(down)].up = node as u16;
        self.items[usize::from(item)].options += 1;
    }
}
