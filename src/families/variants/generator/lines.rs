//! Places dots and lines on a full grid, wherever its digits keep them.
//!
//! It places as many as fit. The generator later removes those that the puzzle does not need. Lines look as a
//! setter draws them: no two share a cell or cross, and none turns sharply or runs alongside itself.

use crate::base::rng::Rng;
use crate::families::sudoku_shared::clues::{Form, Rule};
use crate::families::variants::cells::{Cell, Cells, Grid};
use crate::puzzle::play::{Constraint, ConstraintKind};

type Step = (isize, isize);

const STRAIGHT: [Step; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const SLANTED: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
/// How many cells a line is tried from, unless one gives a line of the wanted length before.
const STARTS: usize = 24;

/// Adds constraints of all `kinds` that have cells.
pub(super) fn place(
    kinds: &[ConstraintKind],
    solution: &Grid,
    size: usize,
    rng: &mut Rng,
    out: &mut Vec<Constraint>,
) {
    let mut placer =
        Placer { solution, size, used: Cells::NONE, path: Vec::new(), digits: Vec::new(), best: Vec::new() };
    let mut add = |kind, cells: &[Cell]| {
        out.push(Constraint { kind, cells: cells.iter().map(|cell| cell.index(size)).collect() })
    };
    // The kinds take turns, and each drops out once it finds no room.
    let mut turns = kinds.to_vec();
    rng.shuffle(&mut turns);
    while !turns.is_empty() {
        turns.retain(|&kind| {
            let Form::Line { usual } = kind.rule().form() else { return false };
            let has_line = placer.find_line(kind.rule(), usual, rng);
            if has_line {
                add(kind, &placer.best);
            }
            has_line
        });
    }
    let dots = Vec::from_iter(kinds.iter().copied().filter(|kind| kind.rule().form() == Form::Dot));
    for cell in Cell::all(size).into_iter().filter(|_| !dots.is_empty()) {
        for other in STRAIGHT[..2].iter().filter_map(|&step| cell.step(step, size)) {
            // A dot between two cells of lines could lie on a line. A 1 and a 2 suit both colours.
            let is_free = !placer.used.contains(cell) || !placer.used.contains(other);
            let first = rng.index(dots.len());
            let mut in_turn = dots[first..].iter().chain(&dots[..first]);
            if let Some(&kind) =
                in_turn.find(|kind| is_free && kind.rule().holds(&[solution[cell], solution[other]], size))
            {
                add(kind, &[cell, other]);
            }
        }
    }
}

struct Placer<'a> {
    solution: &'a Grid,
    size: usize,
    /// The cells of the lines so far.
    used: Cells,
    /// The line that is being tried, and its digits.
    path: Vec<Cell>,
    digits: Vec<u8>,
    /// The longest line so far that keeps its rule.
    best: Vec<Cell>,
}

impl Placer<'_> {
    /// Leaves a new line in `best`, or returns false if there is no room for one.
    fn find_line(&mut self, rule: &dyn Rule, [shortest, longest]: [usize; 2], rng: &mut Rng) -> bool {
        // Small grids have short lines. The larger of two draws favours long ones, which say more.
        let longest = longest.min(self.size - 1);
        let shortest = shortest.min(longest - 1);
        let mut draw = || rng.between(shortest as u32, longest as u32) as usize;
        let wanted = draw().max(draw());
        let mut starts = Vec::from_iter(Cell::all(self.size) - self.used);
        rng.shuffle(&mut starts);
        self.best.clear();
        for (tried, start) in starts.into_iter().enumerate() {
            if self.best.len() == wanted || (tried >= STARTS && self.best.len() >= shortest) {
                break;
            }
            self.extend(rule, start, wanted, rng);
        }
        if self.best.len() < shortest {
            return false;
        }
        self.used |= self.best.iter().copied().collect();
        true
    }

    /// Tries all lines that go on through `cell`, until one has the `wanted` length.
    fn extend(&mut self, rule: &dyn Rule, cell: Cell, wanted: usize, rng: &mut Rng) {
        self.path.push(cell);
        self.digits.push(self.solution[cell]);
        if rule.may_grow(&self.digits, self.size) {
            if self.path.len() > self.best.len() && rule.holds(&self.digits, self.size) {
                self.best.clone_from(&self.path);
            }
            // Straight steps are tried first, since they are easier to follow with the eye.
            let first = rng.index(4);
            for step in [STRAIGHT, SLANTED]
                .into_iter()
                .flat_map(|steps| (0..4).map(move |at| steps[(first + at) % 4]))
            {
                if self.path.len() < wanted
                    && self.best.len() < wanted
                    && let Some(next) =
                        cell.step(step, self.size).filter(|&next| self.looks_right(step, next))
                {
                    self.extend(rule, next, wanted, rng);
                }
            }
        }
        self.path.pop();
        self.digits.pop();
    }

    /// Whether the path may go on by `step` to the cell `next`.
    fn looks_right(&self, (down, right): Step, next: Cell) -> bool {
        let [earlier @ .., last] = &self.path[..] else { return true };
        let is_taken = |cell: Cell| self.used.contains(cell) || earlier.contains(&cell);
        // A slanted step passes between two cells. If both are taken, it may cross the line that joins them.
        let squeezes = down * right != 0
            && is_taken(Cell::at(last.row(), next.column()))
            && is_taken(Cell::at(next.row(), last.column()));
        // This also rules out a sharp turn, which ends beside the cell before the last.
        let touches_itself = earlier
            .iter()
            .any(|cell| cell.row().abs_diff(next.row()) + cell.column().abs_diff(next.column()) <= 1);
        !is_taken(next) && !squeezes && !touches_itself
    }
}
