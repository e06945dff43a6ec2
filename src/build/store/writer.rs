//! Streams a pack into one zstd frame.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Arc;

use zstd::stream::raw::CParameter;

use super::digest::Digester;
use super::stage::{Block, Stage};
use crate::base::parallel::Jobs;
use crate::pack::MAX_LINE_BYTES;
use crate::pack::level::record::write_start;
use crate::pack::stats::{Counts, Stats};
use crate::pack::{Closing, Content, Day, Header, SEAL_START};

/// Records are mostly random digits, in which higher levels find little more.
const LEVEL: i32 = 1;
/// What zstd hands to one of its threads.
const SECTION_BYTES: usize = 1 << 20;
/// What is passed on at a time. Each block wakes two threads, which costs as much as a few levels.
const BLOCK_BYTES: usize = 1 << 20;

pub(crate) struct Writer<W: Write> {
    buffer: Vec<u8>,
    /// Oldest first. They are filled again, since the system would have to clear new ones.
    passed: VecDeque<Block>,
    passed_bytes: u64,
    digester: Stage<Digester>,
    compressor: Stage<Compressor<W>>,
    count: u64,
}

impl<W: Write + Send + 'static> Writer<W> {
    pub(crate) fn new(sink: W, header: &Header, jobs: Jobs) -> io::Result<Self> {
        let mut buffer = serde_json::to_vec(header)?;
        if buffer.len() > MAX_LINE_BYTES {
            return Err(io::Error::other(format!(
                "the header would pass the limit of {} MiB",
                MAX_LINE_BYTES >> 20
            )));
        }
        buffer.push(b'\n');
        let thread = |name| (jobs.count() > 1).then_some(name);
        Ok(Self {
            buffer,
            passed: VecDeque::new(),
            passed_bytes: 0,
            digester: Stage::new(Digester::default(), thread("digest"))?,
            compressor: Stage::new(Compressor::new(sink, jobs)?, thread("output"))?,
            count: 0,
        })
    }

    pub(crate) fn next_number(&self) -> u64 {
        self.count + 1
    }

    /// Adds a level under the next number. Its record goes on with `pieces`.
    pub(crate) fn push(
        &mut self,
        segment: Option<usize>,
        date: Option<Day>,
        pieces: &[&[u8]],
    ) -> io::Result<()> {
        write_start(self.next_number(), &mut self.buffer);
        if let Some(segment) = segment {
            write!(self.buffer, r#""segment":{segment},"#)?;
        }
        if let Some(date) = date {
            write!(self.buffer, r#""date":"{date}","#)?;
        }
        pieces.iter().for_each(|piece| self.buffer.extend_from_slice(piece));
        self.end_line()
    }

    /// Adds a line that already has the next number.
    pub(crate) fn copy_line(&mut self, line: &[u8]) -> io::Result<()> {
        self.buffer.extend_from_slice(line);
        self.end_line()
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.buffer.push(b'\n');
        self.count += 1;
        if self.buffer.len() >= BLOCK_BYTES { self.pass_on() } else { Ok(()) }
    }

    fn pass_on(&mut self) -> io::Result<()> {
        let unused = self.passed.pop_front_if(|block| Arc::strong_count(block) == 1);
        let mut next = unused.and_then(Arc::into_inner).unwrap_or_default();
        next.clear();
        let block = Arc::new(std::mem::replace(&mut self.buffer, next));
        self.passed_bytes += block.len() as u64;
        self.digester.take(&block)?;
        self.compressor.take(&block)?;
        self.passed.push_back(block);
        Ok(())
    }

    /// Writes the closing line, with the statistics of each segment.
    pub(crate) fn finish(mut self, segments: Vec<Stats>) -> io::Result<(W, Closing, Content)> {
        self.pass_on()?;
        let total = Counts::sum(segments.iter().map(|stats| &stats.counts));
        let closing = Closing { end: true, total, segments, sha256: self.digester.sink()?.hex() };
        serde_json::to_writer(&mut self.buffer, &closing)?;
        self.buffer.pop();
        self.pass_on()?;
        self.buffer = [SEAL_START, self.digester.sink()?.hex().as_bytes(), b"\"}\n"].concat();
        self.pass_on()?;
        let content = Content { sha256: self.digester.sink()?.hex(), bytes: self.passed_bytes };
        Ok((self.compressor.into_sink()?.encoder.finish()?, closing, content))
    }
}

struct Compressor<W: Write> {
    encoder: zstd::Encoder<'static, W>,
    single_threaded: bool,
    /// What the current section still takes.
    room: usize,
}

impl<W: Write> Compressor<W> {
    fn new(sink: W, jobs: Jobs) -> io::Result<Self> {
        let mut encoder = zstd::Encoder::new(sink, LEVEL)?;
        encoder.include_checksum(true)?;
        // zstd writes the same bytes on any number of its own threads, but others on none.
        encoder.multithread(jobs.count().div_ceil(4).min(16) as u32)?;
        encoder.set_parameter(CParameter::JobSize(SECTION_BYTES as u32))?;
        Ok(Self { encoder, single_threaded: jobs.count() == 1, room: SECTION_BYTES })
    }
}

impl<W: Write> Write for Compressor<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = bytes.len().min(self.room);
        self.encoder.write_all(&bytes[..length])?;
        self.room -= length;
        if self.room == 0 {
            self.room = SECTION_BYTES;
            // One job means one core, so wait for zstd's thread. At a section's end that changes no byte.
            if self.single_threaded {
                self.flush()?;
            }
        }
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.encoder.flush()
    }
}
