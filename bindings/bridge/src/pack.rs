//! A pack whose levels a host asks for one by one.

pub use packgen::Pack;

use crate::Result;

/// Checks the bytes of a pack's file. Any of its levels is then found at once.
pub fn read_pack(bytes: &[u8]) -> Result<Pack> {
    Ok(Pack::from_bytes(bytes)?)
}

/// The full level with this number, id or date.
pub fn level(pack: &Pack, key: &str) -> Result<String> {
    Ok(pack.level(key)?.to_json()?)
}

/// The compact record of that level, as the pack holds it.
pub fn record(pack: &Pack, key: &str) -> Result<String> {
    Ok(pack.level(key)?.record().to_owned())
}
