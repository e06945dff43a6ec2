//! Where a pack's bytes come from: memory, through a decoder in pure Rust, or a file.

use std::io::{self, BufRead, Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;

use ruzstd::decoding::StreamingDecoder;

#[cfg(feature = "system")]
use super::shared_file::{Decoded, SharedFile};
use crate::base::error::{Cause, Error, Result};
use crate::base::text::ZSTD_MAGIC;

/// The most that a pack in memory may decompress to: about a million levels.
const MAX_CONTENT_BYTES: u64 = 512 << 20;

#[derive(Debug, Clone)]
pub(super) struct Source {
    /// What messages call it.
    pub path: PathBuf,
    origin: Origin,
}

#[derive(Debug, Clone)]
enum Origin {
    Memory(Memory),
    #[cfg(feature = "system")]
    File(SharedFile),
}

/// Decompressed bytes, and where each line ends.
#[derive(Clone)]
pub(super) struct Memory(Arc<(Vec<u8>, Vec<u32>)>);

impl AsRef<[u8]> for Memory {
    fn as_ref(&self) -> &[u8] {
        &self.0.0
    }
}

impl std::fmt::Debug for Memory {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} bytes", self.as_ref().len())
    }
}

impl Source {
    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let path = PathBuf::from("pack");
        let content = check_magic(bytes)
            .and_then(|()| decompress(bytes))
            .map_err(|error| error.in_file(path.display()))?;
        let ends = memchr::memchr_iter(b'\n', &content).map(|end| end as u32).collect();
        Ok(Self { path, origin: Origin::Memory(Memory(Arc::new((content, ends)))) })
    }

    /// `path` is what messages call the file at `location`.
    #[cfg(feature = "system")]
    pub(super) fn open(location: &std::path::Path, path: &std::path::Path) -> Result<Self> {
        let unreadable = |cause: io::Error| Error::unreadable(path.display(), &cause).into_failure();
        let mut file = std::fs::File::open(location).map_err(unreadable)?;
        let mut start = Vec::new();
        (&mut file).take(ZSTD_MAGIC.len() as u64).read_to_end(&mut start).map_err(unreadable)?;
        check_magic(&start).map_err(|error| error.in_file(path.display()))?;
        let file = SharedFile::new(file, &start, location).map_err(unreadable)?;
        Ok(Self { path: path.to_owned(), origin: Origin::File(file) })
    }

    /// A new pass over the decompressed bytes.
    pub(super) fn content(&self) -> io::Result<Pass> {
        Ok(match &self.origin {
            Origin::Memory(memory) => Pass::Memory(Cursor::new(memory.clone())),
            #[cfg(feature = "system")]
            Origin::File(file) => Pass::File(file.decoded()?),
        })
    }

    /// The line of level `number`, if it can be had without a pass.
    pub(super) fn record(&self, number: u64) -> Option<&[u8]> {
        match &self.origin {
            Origin::Memory(Memory(memory)) => {
                let [before, end] = *memory.1.get(number as usize - 1..)?.first_chunk()?;
                Some(&memory.0[before as usize + 1..end as usize])
            }
            #[cfg(feature = "system")]
            Origin::File(_) => None,
        }
    }
}

fn check_magic(bytes: &[u8]) -> Result<()> {
    let cause = match bytes {
        [] => "it is empty",
        _ if bytes.starts_with(ZSTD_MAGIC) => return Ok(()),
        _ => "it does not start with a zstd frame",
    };
    Err(Error::failed(format!("this is not a pack: {cause}")).because(Cause::NotAPack))
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::failed(format!("the pack is damaged: {cause}")).because(Cause::Damaged)
}

fn decompress(mut bytes: &[u8]) -> Result<Vec<u8>> {
    let (mut decoder, mut content) = (StreamingDecoder::new(&mut bytes).map_err(damaged)?, Vec::new());
    (&mut decoder).take(MAX_CONTENT_BYTES + 1).read_to_end(&mut content).map_err(damaged)?;
    let frame = decoder.into_frame_decoder();
    if content.len() as u64 > MAX_CONTENT_BYTES {
        let limit = MAX_CONTENT_BYTES >> 20;
        Err(Error::input(format!("it holds more than {limit} MiB, the limit for a pack in memory")))
    } else if frame.get_checksum_from_data().is_some_and(|sum| Some(sum) != frame.get_calculated_checksum()) {
        Err(damaged("the checksum does not match"))
    } else if !bytes.is_empty() {
        Err(damaged("more data follows the closing line"))
    } else {
        Ok(content)
    }
}

/// One pass over a pack's decompressed bytes.
pub(super) enum Pass {
    Memory(Cursor<Memory>),
    #[cfg(feature = "system")]
    File(Decoded),
}

impl Pass {
    pub(super) fn reader(&mut self) -> &mut dyn BufRead {
        match self {
            Self::Memory(cursor) => cursor,
            #[cfg(feature = "system")]
            Self::File(decoded) => decoded,
        }
    }

    /// Looks both inside the frame and behind it.
    pub(super) fn has_more(&mut self) -> io::Result<bool> {
        Ok(!self.reader().fill_buf()?.is_empty()
            || match self {
                Self::Memory(_) => false,
                #[cfg(feature = "system")]
                Self::File(decoded) => !decoded.get_mut().get_mut().fill_buf()?.is_empty(),
            })
    }
}
