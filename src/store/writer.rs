//! Streams a pack into one zstd frame.

use std::io::{self, Write};

use zstd::stream::raw::CParameter;

use super::digest::Digester;
use crate::base::parallel::Jobs;
use crate::level::record::write_start;
use crate::pack::MAX_LINE_BYTES;
use crate::pack::stats::{Counts, Stats};
use crate::pack::{Closing, Content, Day, Header, SEAL_START};

/// Records are mostly random digits, in which higher levels find little more.
const LEVEL: i32 = 1;
/// What zstd hands to one of its threads.
const SECTION_BYTES: usize = 1 << 20;
/// What is passed on at a time: it still fits the cache, and seldom wakes another thread.
const BUFFER_BYTES: usize = 256 << 10;

pub(crate) struct Writer<W: Write> {
    encoder: zstd::Encoder<'static, W>,
    single_threaded: bool,
    buffer: Vec<u8>,
    digester: Digester,
    passed_bytes: u64,
    count: u64,
}

impl<W: Write> Writer<W> {
    pub(crate) fn new(sink: W, header: &Header, jobs: Jobs) -> io::Result<Self> {
        let mut encoder = zstd::Encoder::new(sink, LEVEL)?;
        encoder.include_checksum(true)?;
        // zstd writes the same bytes on any number of its own threads, but others on none.
        encoder.multithread(jobs.count().div_ceil(4).min(16) as u32)?;
        encoder.set_parameter(CParameter::JobSize(SECTION_BYTES as u32))?;
        let mut buffer = serde_json::to_vec(header)?;
        if buffer.len() > MAX_LINE_BYTES {
            return Err(io::Error::other(format!(
                "the header would pass the limit of {} MiB",
                MAX_LINE_BYTES >> 20
            )));
        }
        buffer.push(b'\n');
        Ok(Self {
            encoder,
            single_threaded: jobs.count() == 1,
            buffer,
            digester: Digester::new(jobs.count() > 1)?,
            passed_bytes: 0,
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
        if self.buffer.len() >= BUFFER_BYTES { self.pass_on() } else { Ok(()) }
    }

    fn pass_on(&mut self) -> io::Result<()> {
        let mut rest = self.buffer.as_slice();
        while !rest.is_empty() {
            let room = SECTION_BYTES - (self.passed_bytes % SECTION_BYTES as u64) as usize;
            let piece;
            (piece, rest) = rest.split_at(room.min(rest.len()));
            self.encoder.write_all(piece)?;
            self.passed_bytes += piece.len() as u64;
            // One job means one core, so wait for zstd's thread. At a section's end that changes no byte.
            if self.single_threaded && piece.len() == room {
                self.encoder.flush()?;
            }
        }
        self.digester.take(&mut self.buffer);
        Ok(())
    }

    /// Writes the closing line, with the statistics of each segment.
    pub(crate) fn finish(mut self, segments: Vec<Stats>) -> io::Result<(W, Closing, Content)> {
        self.pass_on()?;
        let total = Counts::sum(segments.iter().map(|stats| &stats.counts));
        let closing = Closing { end: true, total, segments, sha256: self.digester.hex()? };
        serde_json::to_writer(&mut self.buffer, &closing)?;
        self.buffer.pop();
        self.pass_on()?;
        self.buffer = [SEAL_START, self.digester.hex()?.as_bytes(), b"\"}\n"].concat();
        self.pass_on()?;
        let content = Content { sha256: self.digester.hex()?, bytes: self.passed_bytes };
        Ok((self.encoder.finish()?, closing, content))
    }
}
