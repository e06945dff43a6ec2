//! SHA-256 in hex, as packs, manifests and lock files state it.

use sha2::{Digest, Sha256};

/// The digest of what `hasher` has seen so far.
pub(crate) fn hex(hasher: &Sha256) -> String {
    hasher.clone().finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
