pub use packgen::cli::export::{Args, run};
