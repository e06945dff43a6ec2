//! Canonical forms, which are equal for two puzzles exactly if these count as the same.
//!
//! The form behind a level's id only renames the digits. The form behind a [`class`] is also the same for
//! all *isomorphs* of a puzzle. These arise from swapping rows within a band, columns within a stack,
//! whole bands or whole stacks, and from transposing.
//!
//! Trying all 3,359,232 of those rearrangements would be slow. So each row and column gets a *colour*: a
//! hash of its surroundings that no rearrangement changes. For example, two rows with three givens each
//! get different colours if the columns of those givens hold different numbers of givens. Sorting the
//! lines by colour then puts all isomorphs into the same order.
//!
//! If some lines have the same colour, the search gives each of them in turn a colour of its own, goes on
//! from there, and keeps the smallest form. Programs for graph isomorphism work the same way. A collision
//! of hashes therefore costs time, but never gives a wrong result.
//!
//! A *chute* is a band or a stack.

use super::{Grid, Shape};
use crate::base::rng::hash64;

/// The cells of a form in reading order, followed by zeros in a small grid.
pub(super) type Form = [u8; 81];

/// Appends the puzzle with its digits renamed in the order of their first appearance.
pub(super) fn write(puzzle: &Grid, out: &mut Vec<u8>) {
    let mut names = Names::default();
    out.extend(puzzle.digits().iter().map(|&digit| names.of(digit)));
}

/// A hash that exactly the isomorphs of a puzzle share.
pub(super) fn class(puzzle: &Grid) -> u64 {
    hash64(&form_of_class(puzzle)[..puzzle.shape().cell_count()])
}

/// The one isomorph that represents the whole class, as text.
pub(super) fn form_of_class(puzzle: &Grid) -> Form {
    let mut smallest = [u8::MAX; 81];
    Givens::of(puzzle).search(Colors::default(), &mut smallest);
    smallest
}

/// Renames digits to `1`, `2`, … in the order in which they appear.
struct Names {
    given: [u8; 10],
    next: u8,
}

impl Default for Names {
    fn default() -> Self {
        Self { given: [b'.', 0, 0, 0, 0, 0, 0, 0, 0, 0], next: b'1' }
    }
}

impl Names {
    fn of(&mut self, digit: u8) -> u8 {
        let name = &mut self.given[usize::from(digit)];
        if *name == 0 {
            *name = self.next;
            self.next += 1;
        }
        *name
    }
}

/// The colour of each line and digit. In every array of two in this file, index 0 is for rows and index 1
/// for columns.
#[derive(Clone, Copy, Default)]
struct Colors {
    lines: [[u64; 9]; 2],
    digits: [u64; 10],
}

#[derive(Clone, Copy, Default)]
struct Given {
    lines: [u8; 2],
    block: u8,
    digit: u8,
}

struct Givens {
    shape: Shape,
    all: [Given; 81],
    count: usize,
    per_box: [u8; 9],
    /// A bit for each line that has a given.
    used: [u16; 2],
}

/// A quick hash of one word.
fn mix(value: u64) -> u64 {
    let product = u128::from(value ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

impl Givens {
    fn of(puzzle: &Grid) -> Self {
        let shape = puzzle.shape();
        let mut givens = Self { shape, all: [Given::default(); 81], count: 0, per_box: [0; 9], used: [0; 2] };
        let chute_of = |width: usize| std::array::from_fn::<_, 9, _>(|line| (line / width) as u8);
        let (bands, stacks) = (chute_of(shape.box_height()), chute_of(shape.box_width()));
        for (row, digits) in puzzle.digits().chunks(shape.size()).enumerate() {
            for (column, &digit) in digits.iter().enumerate() {
                // An empty cell is written too, and then overwritten because it is not counted. This
                // avoids a branch that the CPU cannot predict.
                let block = 3 * bands[row] + stacks[column];
                givens.all[givens.count] = Given { lines: [row as u8, column as u8], block, digit };
                givens.count += usize::from(digit != 0);
            }
        }
        for given in &givens.all[..givens.count] {
            givens.per_box[usize::from(given.block)] += 1;
            givens.used = [0, 1].map(|axis| givens.used[axis] | 1 << given.lines[axis]);
        }
        givens
    }

    /// The number of lines in one band (axis 0) or one stack (axis 1).
    fn chute_width(&self, axis: usize) -> usize {
        [self.shape.box_height(), self.shape.box_width()][axis]
    }

    /// Refines the colours, breaks any ties in every possible way, and keeps the smallest form.
    fn search(&self, mut colors: Colors, smallest: &mut Form) {
        self.refine(&mut colors);
        // Refining goes on for as long as it lowers the number of tied lines.
        let mut tied_before = u32::MAX;
        let tied = loop {
            self.refine(&mut colors);
            let tied = colors.lines.each_ref().map(|lines| ties(&lines[..self.shape.size()]));
            match tied[0].count_ones() + tied[1].count_ones() {
                0 => return self.offer(&colors, smallest),
                count if count < tied_before => tied_before = count,
                _ => break tied,
            }
        };
        let tied = || {
            let lines = (0..2).flat_map(|axis| (0..self.shape.size()).map(move |line| (axis, line)));
            lines.filter(|&(axis, line)| tied[axis] >> line & 1 != 0)
        };
        let first = tied().map(|(axis, line)| colors.lines[axis][line]).min();
        let mut last_empty_chute = None;
        for (axis, line) in tied().filter(|&(axis, line)| Some(colors.lines[axis][line]) == first) {
            // Swapping two empty lines of one chute changes nothing, so only the first of them is tried.
            let chute = Some((axis, line / self.chute_width(axis)));
            let is_empty = self.used[axis] >> line & 1 == 0;
            if is_empty {
                if last_empty_chute == chute {
                    continue;
                }
                last_empty_chute = chute;
            }
            let mut singled_out = colors;
            singled_out.lines[axis][line] = mix(!colors.lines[axis][line]);
            self.search(singled_out, smallest);
        }
    }

    /// Mixes into the colour of each line and digit the colours of all that its givens touch. The parts
    /// are added, so their order does not matter. Rows and columns are treated alike, so neither does
    /// transposing.
    fn refine(&self, colors: &mut Colors) {
        let old = *colors;
        for given in &self.all[..self.count] {
            let [row, column] = given.lines.map(usize::from);
            let digit = usize::from(given.digit);
            let own = old.digits[digit].rotate_left(17) ^ u64::from(self.per_box[usize::from(given.block)]);
            let (across, down) = (mix(old.lines[1][column] ^ own), mix(old.lines[0][row] ^ own));
            colors.lines[0][row] = colors.lines[0][row].wrapping_add(across);
            colors.lines[1][column] = colors.lines[1][column].wrapping_add(down);
            colors.digits[digit] = colors.digits[digit].wrapping_add(mix(across.wrapping_add(down)));
        }
        for (axis, lines) in colors.lines.iter_mut().enumerate() {
            for chute in lines[..self.shape.size()].chunks_mut(self.chute_width(axis)) {
                let whole = mix(sum(chute));
                for color in chute.iter_mut() {
                    *color = mix(*color ^ whole);
                }
            }
        }
    }

    /// Sorts the lines by their colours, which must all differ, and keeps the result if it is the smallest
    /// so far.
    fn offer(&self, colors: &Colors, smallest: &mut Form) {
        let size = self.shape.size();
        let places = [0, 1].map(|axis| places(&colors.lines[axis][..size], self.chute_width(axis)));
        let weights = colors.lines.each_ref().map(|lines| sum(lines));
        let has_square_boxes = self.chute_width(0) == self.chute_width(1);
        // A grid with square boxes can be transposed. The axis with the smaller sum of colours becomes the
        // rows, and if the sums are equal both are tried.
        for down in 0..1 + usize::from(has_square_boxes) {
            let across = 1 - down;
            if has_square_boxes && weights[down] > weights[across] {
                continue;
            }
            let mut form = [0; 81];
            let mut filled = 0u128;
            form[..size * size].fill(b'.');
            for given in &self.all[..self.count] {
                let place = |axis: usize| places[axis][usize::from(given.lines[axis])];
                let cell = place(down) * size + place(across);
                form[cell] = given.digit;
                filled |= 1 << cell;
            }
            let mut names = Names::default();
            while filled != 0 {
                let cell = &mut form[filled.trailing_zeros() as usize];
                *cell = names.of(*cell);
                filled &= filled - 1;
            }
            *smallest = form.min(*smallest);
        }
    }
}

fn sum(colors: &[u64]) -> u64 {
    colors.iter().fold(0, |sum, &color| sum.wrapping_add(color))
}

/// A bit for each line that has the same colour as another line.
fn ties(colors: &[u64]) -> u16 {
    let is_tied = |color| colors.iter().filter(|&other| other == color).count() > 1;
    colors.iter().enumerate().fold(0, |tied, (line, color)| tied | u16::from(is_tied(color)) << line)
}

/// The new place of each line. The chutes are sorted by their smallest colour, and the lines within a
/// chute by their own colours.
fn places(colors: &[u64], width: usize) -> [usize; 9] {
    let mut places = [0; 9];
    let mut leaders = [u64::MAX; 3];
    for (leader, chute) in leaders.iter_mut().zip(colors.chunks(width)) {
        *leader = chute.iter().copied().fold(u64::MAX, u64::min);
    }
    let rank = |among: &[u64], color: u64| among.iter().filter(|&&other| other < color).count();
    for ((places, chute), leader) in places.chunks_mut(width).zip(colors.chunks(width)).zip(leaders) {
        for (place, &color) in places.iter_mut().zip(chute) {
            *place = rank(&leaders, leader) * width + rank(chute, color);
        }
    }
    places
}
