pub use packgen::cli::merge::{Args, run};
