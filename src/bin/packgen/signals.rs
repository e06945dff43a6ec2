//! Removes temporary files when the process is told to end.

use packgen::build::abandon_outputs;
use packgen::{Error, Result};

pub fn install() -> Result<()> {
    watch().map_err(|cause| Error::failed(format!("cannot watch for signals: {cause}")))
}

#[cfg(unix)]
fn watch() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    let endings = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(endings.chain([SIGXFSZ]))?;
    std::thread::Builder::new().spawn(move || {
        // SIGXFSZ (a file is too large) would end the process. Once it is caught, the write fails with an error instead.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            abandon_outputs();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    })?;
    Ok(())
}

/// `nohup` and background jobs start a process with some signals ignored, and those must stay ignored.
#[cfg(unix)]
pub fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let listed =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    listed.map_or_else(|| a_child_survives(signal), |ignored| ignored >> (signal - 1) & 1 == 1)
}

/// Finds out without `/proc` and without unsafe code whether a signal is ignored. A child process inherits that,
/// so a shell that sends itself the signal survives exactly then.
#[cfg(unix)]
pub fn a_child_survives(signal: i32) -> bool {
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
