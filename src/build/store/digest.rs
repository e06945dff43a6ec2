//! The digests of what is written.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

/// The digest of all that is written to it.
#[derive(Default)]
pub(super) struct Digester(Sha256);

impl Digester {
    pub(super) fn hex(&self) -> String {
        crate::base::digest::hex(&self.0)
    }
}

impl Write for Digester {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn of_file(path: &Path) -> io::Result<String> {
    let mut digester = Digester::default();
    io::copy(&mut BufReader::with_capacity(128 << 10, File::open(path)?), &mut digester)?;
    Ok(digester.hex())
}
