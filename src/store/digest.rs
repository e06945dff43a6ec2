//! The digests of what is written.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use sha2::{Digest, Sha256};

use crate::base::digest::hex;

/// Blocks that may wait for the thread of a [`Digester`].
const WAITING_BLOCKS: usize = 8;

/// The digest of a stream. SHA-256 cannot be split up, but it can run beside other serial work.
pub(crate) struct Digester {
    hasher: Sha256,
    beside: Option<(SyncSender<Vec<u8>>, JoinHandle<Sha256>)>,
}

impl Digester {
    pub(crate) fn new(on_own_thread: bool) -> io::Result<Self> {
        let start = || {
            let (sender, blocks) = sync_channel::<Vec<u8>>(WAITING_BLOCKS);
            let hash = move || blocks.into_iter().fold(Sha256::new(), Sha256::chain_update);
            thread::Builder::new().name("digest".to_owned()).spawn(hash).map(|thread| (sender, thread))
        };
        Ok(Self { hasher: Sha256::new(), beside: on_own_thread.then(start).transpose()? })
    }

    /// Takes the bytes out of `block`.
    pub(crate) fn take(&mut self, block: &mut Vec<u8>) {
        match &self.beside {
            // If the thread has died, `hex` says so.
            Some((sender, _)) => {
                _ = sender.send(std::mem::replace(block, Vec::with_capacity(block.capacity())))
            }
            None => self.hasher.update(block.drain(..)),
        }
    }

    /// The digest so far. Whatever follows is hashed on the calling thread.
    pub(crate) fn hex(&mut self) -> io::Result<String> {
        if let Some((sender, thread)) = self.beside.take() {
            drop(sender);
            self.hasher = thread.join().map_err(|_| io::Error::other("the digest's thread died"))?;
        }
        Ok(hex(&self.hasher))
    }
}

pub(crate) fn of_file(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher) =
        (BufReader::with_capacity(128 << 10, std::fs::File::open(path)?), Sha256::new());
    loop {
        let chunk = file.fill_buf()?;
        if chunk.is_empty() {
            return Ok(hex(&hasher));
        }
        hasher.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
}
