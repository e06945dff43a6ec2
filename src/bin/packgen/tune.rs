pub use packgen::cli::tune::{Args, run};
