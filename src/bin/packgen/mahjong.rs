pub use packgen::cli::mahjong::{Args, run};
