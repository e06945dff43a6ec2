mod drawing;
mod playing;
mod vocabulary;

use super::CommonLevel;

/// A level of 4×4 with boxes and without givens.
fn empty_level() -> CommonLevel {
    CommonLevel {
        size: 4,
        areas: vec![0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3],
        has_pieces: false,
        has_diagonals: false,
        cages: Vec::new(),
        constraints: Vec::new(),
        givens: vec![0; 16],
        solution: vec![1, 2, 3, 4, 3, 4, 1, 2, 4, 3, 2, 1, 2, 1, 4, 3],
    }
}
