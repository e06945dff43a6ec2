pub use packgen::cli::print::{Args, run};
