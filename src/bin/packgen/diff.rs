pub use packgen::cli::diff::{Args, run};
