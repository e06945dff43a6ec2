//! A pack whose levels a host asks for one by one.

use packgen::Levels;

use crate::Result;

/// A pack that remembers where it last read, so that asking for each level in turn reads it only once.
pub struct Pack {
    pack: packgen::Pack,
    /// A pass, and the number of the level that it gives next.
    pass: Option<(Levels<'static>, u64)>,
}

impl Pack {
    /// Checks the bytes of a pack's file.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Ok(Self { pack: packgen::Pack::from_bytes(bytes)?, pass: None })
    }

    /// Its family, count and identity.
    pub fn whole(&self) -> &packgen::Pack {
        &self.pack
    }

    /// The full level with this number, id or date.
    pub fn level(&mut self, key: &str) -> Result<String> {
        if let Some(number) = key.parse().ok().filter(|number| (1..=self.pack.count()).contains(number)) {
            let resumed = self.pass.take().filter(|&(_, next)| next <= number);
            let (mut levels, next) = resumed.unwrap_or_else(|| (self.pack.clone().into_iter(), 1));
            if let Some(level) = levels.nth((number - next) as usize) {
                self.pass = Some((levels, number + 1));
                return Ok(level?.to_json()?);
            }
        }
        Ok(self.pack.level(key)?.to_json()?)
    }
}
