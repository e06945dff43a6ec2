pub use packgen::cli::import::{Args, run};
