pub use packgen::cli::hint::{Args, run};
