pub use packgen::cli::calibrate::{Args, run};
