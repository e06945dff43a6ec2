use std::io;
use std::sync::Arc;

use crate::build::store::worker::SinkWorker;

#[test]
fn a_sink_gets_all_blocks_in_order_and_its_failure_is_told() {
    for thread_name in [None, Some("test")] {
        let fill = |room: usize| {
            let mut worker = SinkWorker::new(io::Cursor::new(vec![0; room].into_boxed_slice()), thread_name)?;
            (0..100).try_for_each(|byte| worker.write(&Arc::new(vec![byte])))?;
            worker.into_sink().map(|sink| sink.into_inner().into_vec())
        };
        assert_eq!(fill(100).unwrap(), Vec::from_iter(0..100));
        for room in [3, 99] {
            assert_eq!(fill(room).unwrap_err().kind(), io::ErrorKind::WriteZero);
        }
    }
}
