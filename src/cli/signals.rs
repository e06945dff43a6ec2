//! Removes temporary files when the process is told to end.

use crate::base::error::{Error, Result};
use crate::build::abandon_outputs;

pub(super) fn install() -> Result<()> {
    watch().map_err(|cause| Error::failed(format!("cannot watch for signals: {cause}")))
}

#[cfg(unix)]
fn watch() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    let endings = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(endings.chain([SIGXFSZ]))?;
    std::thread::Builder::new().spawn(move || {
        // A caught SIGXFSZ turns into a failed write, which is reported like any other.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            abandon_outputs();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    })?;
    Ok(())
}

/// `nohup` and background jobs ignore some signals on purpose.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let listed =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    listed.map_or_else(|| a_child_survives(signal), |ignored| ignored >> (signal - 1) & 1 == 1)
}

/// Where there is no `/proc`, a child tells without unsafe code: it inherits what is ignored.
#[cfg(unix)]
fn a_child_survives(signal: i32) -> bool {
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args(["-c", &format!("kill -{signal} $$")]).output().is_ok_and(|child| child.status.success())
}

#[cfg(windows)]
fn watch() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        abandon_outputs();
        std::process::exit(130);
    })
}

#[cfg(all(test, unix))]
mod tests {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGWINCH};

    use super::*;

    #[test]
    fn a_child_tells_the_same_as_the_kernel() {
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            assert_eq!(a_child_survives(signal), is_ignored(signal), "{signal}");
        }
        assert!(a_child_survives(SIGWINCH));
    }
}
