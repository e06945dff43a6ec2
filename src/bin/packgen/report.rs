pub use packgen::cli::report::{Args, run};
