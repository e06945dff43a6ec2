//! What a host's own error is made of.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use packgen::Cause;

/// A result with a [`Failure`].
pub type Result<T> = std::result::Result<T, Failure>;

/// An error of the core or of an argument.
#[derive(Debug)]
pub struct Failure {
    /// A [`Cause::name`].
    pub cause: &'static str,
    /// A sentence for a developer.
    pub message: String,
}

impl Failure {
    /// A bad argument.
    pub fn invalid(message: impl Display) -> Self {
        Self { cause: Cause::Invalid.name(), message: message.to_string() }
    }
}

impl From<packgen::Error> for Failure {
    fn from(error: packgen::Error) -> Self {
        Self { cause: error.cause().name(), message: error.to_string() }
    }
}

/// Runs `work`, and turns a panic into a failure, so that a defect of ours does not end the host.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let said = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        let message = format!("a defect in packgen: {}", said.unwrap_or("it panicked"));
        Err(Failure { cause: Cause::Other.name(), message })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_failure() {
        let failure = guarded::<()>(|| panic!("out of range")).unwrap_err();
        assert_eq!((failure.cause, &*failure.message), ("other", "a defect in packgen: out of range"));
    }
}
