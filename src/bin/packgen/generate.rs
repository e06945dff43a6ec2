pub use packgen::cli::generate::{Args, run};
