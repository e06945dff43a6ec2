pub use packgen::cli::verify::{Args, run};
