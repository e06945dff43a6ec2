//! The bit tricks against plain loops.

mod lanes;
mod planes;

use super::*;
use crate::base::cpu::same_on_each_width;
use crate::base::rng::Rng;
use crate::base::vectors::{Backend, Vector, with_vectors};
use crate::families::sudoku::Shape;

const GRID: CellSet = CellSet::of(Shape::Nine);

fn random_cells(rng: &mut Rng) -> CellSet {
    let share = [5, 15, 30, 60][rng.index(4)];
    GRID.into_iter().filter(|_| rng.percent(share)).collect()
}

fn random_planes(rng: &mut Rng) -> Planes {
    let mut planes = Planes::default();
    for digit in 0..9 {
        planes.set(digit, random_cells(rng));
    }
    planes
}
