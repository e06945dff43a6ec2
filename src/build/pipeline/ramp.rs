//! Sorts a part by score and effort in little memory: sorted runs wait on disk, and are merged at the end.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::base::score::Score;
use crate::build::store::PackFiles;

const RUN_BYTES: usize = 8 << 20;
/// What is read of a run at a time. Ten million large crosswords make some 600 runs.
const READ_BYTES: usize = 32 << 10;

/// A spool of more runs than this is kept out of the system's file cache. See [`uncache`].
const CACHED_RUNS: usize = 32;
/// How much of a run is read between two calls of [`uncache`].
const UNCACHE_BYTES: u64 = 512 << 10;

/// The score, and the effort that breaks its ties.
type Rank = (Score, Score);

pub(super) struct Ramp {
    /// What messages blame.
    pack: PathBuf,
    run_bytes: usize,
    /// The run being gathered: bodies, and the rank and place of each.
    bodies: Vec<u8>,
    held: Vec<(Rank, Range<usize>)>,
    /// Per level, eight bytes of rank and then its body as a line.
    spool: BufWriter<File>,
    runs: Vec<Range<u64>>,
}

impl Ramp {
    pub(super) fn new(files: &PackFiles) -> Result<Self> {
        Ok(Self::on(files.scratch_file()?, files.path().to_owned(), RUN_BYTES))
    }

    fn on(spool: File, pack: PathBuf, run_bytes: usize) -> Self {
        let spool = BufWriter::with_capacity(256 << 10, spool);
        Self { pack, run_bytes, bodies: Vec::new(), held: Vec::new(), spool, runs: Vec::new() }
    }

    pub(super) fn hold(&mut self, rank: Rank, body: &[u8]) -> Result<()> {
        if self.bodies.len() + body.len() > self.run_bytes {
            self.spill().map_err(|cause| Error::unwritable(&self.pack, &cause))?;
        }
        let start = self.bodies.len();
        self.bodies.extend_from_slice(body);
        self.held.push((rank, start..self.bodies.len()));
        Ok(())
    }

    fn spill(&mut self) -> io::Result<()> {
        self.held.sort_by_key(|&(rank, _)| rank);
        for ((score, effort), place) in self.held.drain(..) {
            self.spool
                .write_all([score, effort].map(|part| part.hundredths().to_le_bytes()).as_flattened())?;
            self.spool.write_all(&self.bodies[place])?;
            self.spool.write_all(b"\n")?;
        }
        self.bodies.clear();
        self.spool.flush()?;
        let start = self.runs.last().map_or(0, |run| run.end);
        self.runs.push(start..self.spool.stream_position()?);
        if self.runs.len() > CACHED_RUNS {
            uncache(self.spool.get_ref(), 0..start);
        }
        Ok(())
    }

    /// Gives the bodies to `take` by rising rank. Equal ones keep the order of generation.
    pub(super) fn release(mut self, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let spilled = self.spill();
        let failed = |cause: io::Error| Error::unwritable(&self.pack, &cause);
        spilled.map_err(failed)?;
        let file = self.spool.get_ref();
        let is_large = self.runs.len() > CACHED_RUNS;
        let open = |rest: Range<u64>| {
            BufReader::with_capacity(
                READ_BYTES,
                Run { file, cached_from: is_large.then_some(rest.start), rest },
            )
        };
        let mut runs: Vec<_> = self.runs.into_iter().map(open).collect();
        let mut heads = BinaryHeap::new();
        for (at, run) in runs.iter_mut().enumerate() {
            heads.extend(next_rank(run).map_err(failed)?.map(|rank| Reverse((rank, at))));
        }
        let mut line = Vec::new();
        while let Some(Reverse((_, at))) = heads.pop() {
            line.clear();
            runs[at].read_until(b'\n', &mut line).map_err(failed)?;
            take(line.strip_suffix(b"\n").ok_or_else(|| failed(io::ErrorKind::UnexpectedEof.into()))?)?;
            heads.extend(next_rank(&mut runs[at]).map_err(failed)?.map(|rank| Reverse((rank, at))));
        }
        Ok(())
    }
}

fn next_rank(run: &mut impl BufRead) -> io::Result<Option<Rank>> {
    if run.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut bytes = [[0; 4]; 2];
    run.read_exact(bytes.as_flattened_mut())?;
    Ok(Some(bytes.map(|part| Score::from_hundredths(u32::from_le_bytes(part))).into()))
}

/// Reads one stretch of a file that other runs read too.
struct Run<'a> {
    file: &'a File,
    rest: Range<u64>,
    /// Where the part begins that is read and still cached, if the spool is to stay out of the cache.
    cached_from: Option<u64>,
}

impl Read for Run<'_> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_length_of_run_gives_the_order_of_a_stable_sort() {
        // A score of 10 hundredths has a newline among its bytes.
        let level = |at: u32| {
            (
                (Score::from_hundredths(at * 7919 % 23), Score::from_hundredths(at % 3)),
                format!("{at:0>width$}", width = at as usize % 90),
            )
        };
        let levels: Vec<_> = (0..3000).map(level).collect();
        let mut sorted = levels.clone();
        sorted.sort_by_key(|&(score, _)| score);
        for run_bytes in [1, 1000, 2 * READ_BYTES, RUN_BYTES] {
            let mut ramp = Ramp::on(tempfile::tempfile().unwrap(), PathBuf::new(), run_bytes);
            levels.iter().for_each(|(score, body)| ramp.hold(*score, body.as_bytes()).unwrap());
            let mut released = Vec::new();
            let take = |body: &[u8]| {
                released.push(body.to_vec());
                Ok(())
            };
            ramp.release(take).unwrap();
            assert!(released.iter().eq(sorted.iter().map(|(_, body)| body.as_bytes())), "{run_bytes}");
        }
    }
}
