pub use packgen::cli::sudoku_hint::{Args, run};
