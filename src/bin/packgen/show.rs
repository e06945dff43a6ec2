pub use packgen::cli::show::{Args, run};
