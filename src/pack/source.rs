//! Where a pack's bytes come from: memory, through a decoder in pure Rust, or a file.

use std::io::{self, BufRead, Cursor, Read};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use ruzstd::decoding::StreamingDecoder;

use super::header::{Header, MAX_LINE_BYTES, damaged};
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

/// A decompressed pack. Cloning is cheap.
#[derive(Clone)]
pub(super) struct Memory {
    bytes: Arc<Vec<u8>>,
    /// Where each line ends. It is made on first use, when the lines are known to be a pack's.
    line_ends: Arc<OnceLock<Vec<u32>>>,
}

impl Memory {
    /// The line of level `number`, which follows the header and the levels before it.
    fn record(&self, number: u64) -> Option<&[u8]> {
        let index = || memchr::memchr_iter(b'\n', &self.bytes).map(|end| end as u32).collect();
        let [before, end] = *self.line_ends.get_or_init(index).get(number as usize - 1..)?.first_chunk()?;
        Some(&self.bytes[before as usize + 1..end as usize])
    }
}

impl AsRef<[u8]> for Memory {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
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
        let content = decompress(bytes).map_err(|error| error.in_file(path.display()))?;
        let memory = Memory { bytes: Arc::new(content), line_ends: Arc::default() };
        Ok(Self { path, origin: Origin::Memory(memory) })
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
            Origin::Memory(memory) => memory.record(number),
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

/// The decoder's own messages are written for its developers.
fn undecodable() -> Error {
    damaged("its compressed data is cut off or changed")
}

fn decompress(mut bytes: &[u8]) -> Result<Vec<u8>> {
    check_magic(bytes)?;
    let mut decoder = StreamingDecoder::new(&mut bytes).map_err(|_| undecodable())?;
    let mut reader = (&mut decoder).take(MAX_CONTENT_BYTES + 1);
    let mut content = Vec::new();
    // A few kilobytes can unpack to the whole limit, so what is large and no pack is refused by its first line.
    (&mut reader).take(MAX_LINE_BYTES as u64 + 1).read_to_end(&mut content).map_err(|_| undecodable())?;
    let first_line = content.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_no_pack = || Header::parse(first_line).is_err_and(|error| error.cause() == Cause::NotAPack);
    if content.len() > MAX_LINE_BYTES && is_no_pack() {
        // The scanner meets the same fault, and names it with its line.
        return Ok(content);
    }
    reader.read_to_end(&mut content).map_err(|_| undecodable())?;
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

    /// Whether any bytes are left, inside the zstd frame or behind it.
    pub(super) fn has_more(&mut self) -> io::Result<bool> {
        if !self.reader().fill_buf()?.is_empty() {
            return Ok(true);
        }
        match self {
            Self::Memory(_) => Ok(false),
            #[cfg(feature = "system")]
            Self::File(decoded) => Ok(!decoded.get_mut().get_mut().fill_buf()?.is_empty()),
        }
    }
}
