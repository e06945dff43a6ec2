//! Serial work on a stream of bytes, such as hashing or compressing it. Such work cannot be split up, but it can
//! run on a thread of its own, beside the thread that puts the levels in order.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

/// How many blocks may wait for a worker's thread before the sender has to wait too.
const WAITING_BLOCKS: usize = 4;

/// It is shared, because several workers read each block.
pub(super) type Block = Arc<Vec<u8>>;

/// Writes blocks to a sink. The sink is either here or on the thread, and nowhere once it has failed there.
pub(super) struct SinkWorker<W> {
    sink: Option<W>,
    thread: Option<(SyncSender<Block>, JoinHandle<io::Result<W>>)>,
}

impl<W: Write + Send + 'static> SinkWorker<W> {
    /// With a `thread_name` it works on a thread of its own, and otherwise on the calling one.
    pub(super) fn new(mut sink: W, thread_name: Option<&str>) -> io::Result<Self> {
        let Some(name) = thread_name else { return Ok(Self { sink: Some(sink), thread: None }) };
        let (sender, blocks) = sync_channel::<Block>(WAITING_BLOCKS);
        let work = move || {
            for block in blocks {
                sink.write_all(&block)?;
            }
            Ok(sink)
        };
        let thread = thread::Builder::new().name(name.to_owned()).spawn(work)?;
        Ok(Self { sink: None, thread: Some((sender, thread)) })
    }

    /// A failure on the worker's thread is returned by a later call.
    pub(super) fn write(&mut self, block: &Block) -> io::Result<()> {
        match &self.thread {
            Some((sender, _)) if sender.send(Arc::clone(block)).is_ok() => Ok(()),
            _ => self.sink()?.write_all(block),
        }
    }

    /// Waits until the sink has all blocks so far. This ends the thread, so later blocks are written on the calling one.
    pub(super) fn sink(&mut self) -> io::Result<&mut W> {
        self.join()?;
        self.sink.as_mut().ok_or_else(thread_died)
    }

    pub(super) fn into_sink(mut self) -> io::Result<W> {
        self.join()?;
        self.sink.take().ok_or_else(thread_died)
    }
}

impl<W> SinkWorker<W> {
    fn join(&mut self) -> io::Result<()> {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            self.sink = Some(thread.join().map_err(|_| thread_died())??);
        }
        Ok(())
    }
}

/// The thread is waited for, because its sink may be a temporary file that must be removed before the process ends.
impl<W> Drop for SinkWorker<W> {
    fn drop(&mut self) {
        _ = self.join();
    }
}

fn thread_died() -> io::Error {
    io::Error::other("a writing thread has died")
}
