use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGWINCH};

use crate::signals::{a_child_survives, is_ignored};

#[test]
fn a_child_tells_the_same_as_the_kernel() {
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        assert_eq!(a_child_survives(signal), is_ignored(signal), "{signal}");
    }
    assert!(a_child_survives(SIGWINCH));
}
