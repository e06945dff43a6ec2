pub use packgen::cli::profiles::{Args, run};
