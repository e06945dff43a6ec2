//! Random seeds, for work that should differ from everybody else's.

use crate::base::error::{Error, Result};

/// Digits and lowercase letters, without `i`, `l`, `o` and `u`, which are easily misread.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const GROUP_LENGTH: usize = 5;

/// Draws a seed from the operating system's randomness, such as `k7m2x-9qp4d`.
///
/// It has 50 random bits, and is short enough to copy from a printed page.
///
/// # Errors
/// If the system has no source of randomness.
pub fn draw_seed() -> Result<String> {
    let mut bytes = [0; 2 * GROUP_LENGTH];
    getrandom::fill(&mut bytes).map_err(|cause| Error::failed(format!("cannot draw a seed: {cause}")))?;
    let mut seed: String =
        bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()])).collect();
    seed.insert(GROUP_LENGTH, '-');
    Ok(seed)
}
