//! Streams a pack into one zstd frame.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Arc;

use zstd::stream::raw::CParameter;

use super::digest::Digester;
use super::worker::{Block, SinkWorker};
use crate::base::parallel::Jobs;
use crate::pack::MAX_LINE_BYTES;
use crate::pack::level::head::RecordHead;
use crate::pack::stats::{Counts, Stats};
use crate::pack::{Closing, Content, Header, SEAL_START};

/// Records are mostly random digits, so higher levels take longer and compress hardly better.
const COMPRESSION_LEVEL: i32 = 1;
/// How much zstd gives to one of its threads at a time.
const SECTION_BYTES: usize = 1 << 20;
/// How much is passed to the workers at a time. Blocks are large, because each one wakes two threads.
const BLOCK_BYTES: usize = 1 << 20;

pub(crate) struct Writer<W: Write> {
    buffer: Vec<u8>,
    /// The blocks that the workers were given, oldest first. They are used again, because the system would have to
    /// clear the memory of new ones.
    passed: VecDeque<Block>,
    passed_bytes: u64,
    digester: SinkWorker<Digester>,
    compressor: SinkWorker<Compressor<W>>,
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
            digester: SinkWorker::new(Digester::default(), thread("digest"))?,
            compressor: SinkWorker::new(Compressor::new(sink, jobs)?, thread("output"))?,
            count: 0,
        })
    }

    pub(crate) fn next_number(&self) -> u64 {
        self.count + 1
    }

    /// Adds a level. Its head must have the next number.
    pub(crate) fn push(&mut self, head: &RecordHead, body: &[u8]) -> io::Result<()> {
        head.write_record(body, &mut self.buffer);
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
        self.digester.write(&block)?;
        self.compressor.write(&block)?;
        self.passed.push_back(block);
        Ok(())
    }

    /// Writes the closing line, with the statistics of each segment.
    pub(crate) fn finish(mut self, segments: Vec<Stats>) -> io::Result<(W, Closing, Content)> {
        self.pass_on()?;
        let total = Counts::sum(segments.iter().map(|stats| &stats.counts));
        let closing = Closing { end: true, total, segments, sha256: self.digester.sink()?.hex() };
        serde_json::to_writer(&mut self.buffer, &closing)?;
        // The seal is the digest of all bytes before it, and the last member of this line. So the closing brace goes.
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
    /// How many more bytes fit into the current section.
    room: usize,
}

impl<W: Write> Compressor<W> {
    fn new(sink: W, jobs: Jobs) -> io::Result<Self> {
        let mut encoder = zstd::Encoder::new(sink, COMPRESSION_LEVEL)?;
        encoder.include_checksum(true)?;
        // zstd writes the same bytes with one thread of its own as with many, but other bytes with none. So it gets at least one.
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
            // A single job should use a single core, so this thread waits while zstd's thread works.
            // A flush at the end of a section does not change the compressed bytes.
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
