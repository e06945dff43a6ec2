//! Serial work on a stream of bytes, such as hashing it. It cannot be split up, but it can run beside
//! the thread that puts the levels in order.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

/// Blocks that may wait for a stage's thread.
const WAITING_BLOCKS: usize = 4;

/// Several stages may read one block.
pub(super) type Block = Arc<Vec<u8>>;

/// Writes blocks to a sink. Exactly one of its members is set, unless the sink has failed.
pub(super) struct Stage<W> {
    here: Option<W>,
    beside: Option<(SyncSender<Block>, JoinHandle<io::Result<W>>)>,
}

impl<W: Write + Send + 'static> Stage<W> {
    /// With a `thread_name`, it works on a thread of its own.
    pub(super) fn new(mut sink: W, thread_name: Option<&str>) -> io::Result<Self> {
        let Some(name) = thread_name else { return Ok(Self { here: Some(sink), beside: None }) };
        let (sender, blocks) = sync_channel::<Block>(WAITING_BLOCKS);
        let work = move || blocks.into_iter().try_for_each(|block| sink.write_all(&block)).map(|()| sink);
        let thread = thread::Builder::new().name(name.to_owned()).spawn(work)?;
        Ok(Self { here: None, beside: Some((sender, thread)) })
    }

    /// A failure on the other thread shows in a later call.
    pub(super) fn take(&mut self, block: &Block) -> io::Result<()> {
        match &self.beside {
            Some((sender, _)) if sender.send(Arc::clone(block)).is_ok() => Ok(()),
            _ => self.sink()?.write_all(block),
        }
    }

    /// The sink, once it has all blocks so far. Later ones are written on the calling thread.
    pub(super) fn sink(&mut self) -> io::Result<&mut W> {
        self.join()?;
        self.here.as_mut().ok_or_else(gone)
    }

    pub(super) fn into_sink(mut self) -> io::Result<W> {
        self.join()?;
        self.here.take().ok_or_else(gone)
    }
}

impl<W> Stage<W> {
    fn join(&mut self) -> io::Result<()> {
        if let Some((sender, thread)) = self.beside.take() {
            drop(sender);
            self.here = Some(thread.join().map_err(|_| gone())??);
        }
        Ok(())
    }
}

/// A sink may be a temporary file, which must be gone before the process ends.
impl<W> Drop for Stage<W> {
    fn drop(&mut self) {
        _ = self.join();
    }
}

fn gone() -> io::Error {
    io::Error::other("a writing thread has died")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sink_gets_all_blocks_in_order_and_its_failure_is_told() {
        for thread_name in [None, Some("test")] {
            let fill = |room: usize| {
                let mut stage = Stage::new(io::Cursor::new(vec![0; room].into_boxed_slice()), thread_name)?;
                (0..100).try_for_each(|byte| stage.take(&Arc::new(vec![byte])))?;
                stage.into_sink().map(|sink| sink.into_inner().into_vec())
            };
            assert_eq!(fill(100).unwrap(), Vec::from_iter(0..100));
            for room in [3, 99] {
                assert_eq!(fill(room).unwrap_err().kind(), io::ErrorKind::WriteZero);
            }
        }
    }
}
