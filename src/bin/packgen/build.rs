pub use packgen::cli::build::{Args, run};
