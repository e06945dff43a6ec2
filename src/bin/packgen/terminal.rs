//! Standard output, standard error, progress bars and exit codes.

pub use packgen::cli::progress::counter;
#[allow(unused_imports)]
pub use packgen::cli::{Exit, Stdout, emit, note, progress::bar, stdout_error};
