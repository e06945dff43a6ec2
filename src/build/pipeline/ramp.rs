//! Sorts a part by score and effort in little memory.
//!
//! Levels are gathered in chunks. Each full chunk is sorted and appended to a temporary file, the spool. At the end
//! all chunks are read side by side and merged.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::base::score::Score;
use crate::build::store::PackFiles;

pub(super) const CHUNK_BYTES: usize = 8 << 20;
/// How much of a chunk is read at a time. Ten million large crosswords make some 600 chunks, each with such a buffer.
pub(super) const READ_BYTES: usize = 32 << 10;

/// A spool of more chunks than this is kept out of the system's file cache. See [`uncache`].
const CACHED_CHUNKS: usize = 32;
/// How much of a chunk is read between two calls of [`uncache`].
const UNCACHE_BYTES: u64 = 512 << 10;

/// The score, and the effort that breaks its ties.
type Rank = (Score, Score);

pub(super) struct RampSorter {
    /// The path that errors name.
    pack: PathBuf,
    chunk_bytes: usize,
    /// The records' bodies of the chunk that is being gathered.
    bodies: Vec<u8>,
    /// The rank of each of those levels, and where it lies in `bodies`.
    gathered: Vec<(Rank, Range<usize>)>,
    /// For each level, eight bytes of rank and then its body as a line.
    spool: BufWriter<File>,
    /// Where each chunk lies in the spool.
    chunks: Vec<Range<u64>>,
}

impl RampSorter {
    /// A sorter whose spool is on the pack's disk.
    pub(super) fn beside(files: &PackFiles) -> Result<Self> {
        Ok(Self::new(files.scratch_file()?, files.path().to_owned(), CHUNK_BYTES))
    }

    pub(super) fn new(spool: File, pack: PathBuf, chunk_bytes: usize) -> Self {
        let spool = BufWriter::with_capacity(256 << 10, spool);
        Self { pack, chunk_bytes, bodies: Vec::new(), gathered: Vec::new(), spool, chunks: Vec::new() }
    }

    pub(super) fn add(&mut self, rank: Rank, body: &[u8]) -> Result<()> {
        if self.bodies.len() + body.len() > self.chunk_bytes {
            self.write_chunk().map_err(|cause| Error::unwritable(&self.pack, &cause))?;
        }
        let start = self.bodies.len();
        self.bodies.extend_from_slice(body);
        self.gathered.push((rank, start..self.bodies.len()));
        Ok(())
    }

    fn write_chunk(&mut self) -> io::Result<()> {
        self.gathered.sort_by_key(|&(rank, _)| rank);
        for ((score, effort), place) in self.gathered.drain(..) {
            self.spool
                .write_all([score, effort].map(|part| part.hundredths().to_le_bytes()).as_flattened())?;
            self.spool.write_all(&self.bodies[place])?;
            self.spool.write_all(b"\n")?;
        }
        self.bodies.clear();
        self.spool.flush()?;
        let start = self.chunks.last().map_or(0, |chunk| chunk.end);
        self.chunks.push(start..self.spool.stream_position()?);
        if self.chunks.len() > CACHED_CHUNKS {
            uncache(self.spool.get_ref(), 0..start);
        }
        Ok(())
    }

    /// Gives the bodies to `take` by rising rank. Equal ones keep the order of generation.
    pub(super) fn finish(mut self, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let written = self.write_chunk();
        let failed = |cause: io::Error| Error::unwritable(&self.pack, &cause);
        written.map_err(failed)?;
        let file = self.spool.get_ref();
        let is_large = self.chunks.len() > CACHED_CHUNKS;
        let open = |rest: Range<u64>| {
            BufReader::with_capacity(
                READ_BYTES,
                ChunkReader { file, cached_from: is_large.then_some(rest.start), rest },
            )
        };
        let mut chunks: Vec<_> = self.chunks.into_iter().map(open).collect();
        // The heap has the next level of each chunk. On equal ranks the earlier chunk wins, which keeps the sort stable.
        let mut heads = BinaryHeap::new();
        for (at, chunk) in chunks.iter_mut().enumerate() {
            if let Some(rank) = next_rank(chunk).map_err(failed)? {
                heads.push(Reverse((rank, at)));
            }
        }
        let mut line = Vec::new();
        while let Some(Reverse((_, at))) = heads.pop() {
            line.clear();
            chunks[at].read_until(b'\n', &mut line).map_err(failed)?;
            take(line.strip_suffix(b"\n").ok_or_else(|| failed(io::ErrorKind::UnexpectedEof.into()))?)?;
            if let Some(rank) = next_rank(&mut chunks[at]).map_err(failed)? {
                heads.push(Reverse((rank, at)));
            }
        }
        Ok(())
    }
}

fn next_rank(chunk: &mut impl BufRead) -> io::Result<Option<Rank>> {
    if chunk.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut bytes = [[0; 4]; 2];
    chunk.read_exact(bytes.as_flattened_mut())?;
    Ok(Some(bytes.map(|part| Score::from_hundredths(u32::from_le_bytes(part))).into()))
}

/// Reads one stretch of a file that other chunks read too.
struct ChunkReader<'a> {
    file: &'a File,
    rest: Range<u64>,
    /// Where the part begins that is read and still cached, if the spool is to stay out of the cache.
    cached_from: Option<u64>,
}

impl Read for ChunkReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = (self.rest.end - self.rest.start).min(buffer.len() as u64) as usize;
        self.file.seek(SeekFrom::Start(self.rest.start))?;
        self.file.read_exact(&mut buffer[..length])?;
        self.rest.start += length as u64;
        if let Some(start) = self.cached_from.filter(|start| self.rest.start - start >= UNCACHE_BYTES) {
            uncache(self.file, start..self.rest.start);
            self.cached_from = Some(self.rest.start);
        }
        Ok(length)
    }
}

/// Asks Linux to write these bytes out and to use their pages again. Left alone, it gives gigabytes of
/// spool new pages and later takes them back, at several times the cost per level of a small spool.
#[cfg(target_os = "linux")]
fn uncache(file: &File, bytes: Range<u64>) {
    use rustix::fs::{Advice, fadvise};
    // It is only advice.
    _ = fadvise(file, bytes.start, std::num::NonZeroU64::new(bytes.end - bytes.start), Advice::DontNeed);
}

#[cfg(not(target_os = "linux"))]
fn uncache(_: &File, _: Range<u64>) {}
