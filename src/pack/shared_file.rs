//! A pack's file, which several passes read at their own positions.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::SystemTime;

/// macOS allows 256 open files, and a merge or a recipe may read more packs than that.
const MAX_HELD_OPEN: usize = 64;

/// Every file that is held open has a clone of this, which counts them.
static HOLDERS: LazyLock<Arc<()>> = LazyLock::new(Arc::default);

pub(super) type Decoded = BufReader<zstd::Decoder<'static, BufReader<SharedFile>>>;

#[derive(Debug, Clone)]
pub(super) struct SharedFile {
    handle: Arc<Handle>,
    position: u64,
}

#[derive(Debug)]
enum Handle {
    /// Every pass reads the same file, even if its path is replaced meanwhile.
    Held { file: Mutex<File>, _counted: Arc<()> },
    /// Opened for each read, which fails if the file has changed.
    Closed { path: PathBuf, stamp: Stamp },
}

type Stamp = (u64, Option<SystemTime>);

fn stamp_of(file: &File) -> io::Result<Stamp> {
    file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

impl SharedFile {
    /// `start` has been read from `file` already.
    pub(super) fn new(file: File, start: &[u8], path: &Path) -> io::Result<Self> {
        let held = |file| Handle::Held { file: Mutex::new(file), _counted: HOLDERS.clone() };
        let handle = if !file.metadata()?.is_file() {
            // A pipe can be read only once.
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut start.chain(file), &mut copy)?;
            held(copy)
        } else if Arc::strong_count(&HOLDERS) <= MAX_HELD_OPEN {
            held(file)
        } else {
            Handle::Closed { path: std::path::absolute(path)?, stamp: stamp_of(&file)? }
        };
        Ok(Self { handle: Arc::new(handle), position: 0 })
    }

    pub(super) fn decoded(&self) -> io::Result<Decoded> {
        Ok(BufReader::with_capacity(128 << 10, zstd::Decoder::new(self.clone())?.single_frame()))
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut read_from =
            |mut file: &File| file.seek(SeekFrom::Start(self.position)).and_then(|_| file.read(buffer));
        let length = match &*self.handle {
            Handle::Held { file, .. } => read_from(&file.lock().unwrap_or_else(PoisonError::into_inner))?,
            Handle::Closed { path, stamp } => match File::open(path)? {
                file if stamp_of(&file)? == *stamp => read_from(&file)?,
                _ => return Err(io::Error::other("it changed while it was read")),
            },
        };
        self.position += length as u64;
        Ok(length)
    }
}
