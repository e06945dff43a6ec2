pub use packgen::cli::sudoku_solve::{Args, run};
