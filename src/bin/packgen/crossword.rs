pub use packgen::cli::crossword::{Args, run};
