//! Removes temporary files when the process is told to end.

use crate::base::error::{Error, Result};
use crate::store::output;

pub(super) fn install() -> Result<()> {
    watch().map_err(|cause| Error::failed(format!("cannot watch for signals: {cause}")))
}

#[cfg(unix)]
fn watch() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // `nohup` and background jobs ignore some signals on purpose. Only Linux says which without
    // unsafe code; elsewhere a hang-up keeps whatever it was set to.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let listed =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let ignored = listed.unwrap_or(1 << (SIGHUP - 1));
    let endings = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0);
    let mut signals = signal_hook::iterator::Signals::new(endings.chain([SIGXFSZ]))?;
    std::thread::Builder::new().spawn(move || {
        // A caught SIGXFSZ turns into a failed write, which is reported like any other.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            output::abandon_all();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    })?;
    Ok(())
}

#[cfg(windows)]
fn watch() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        output::abandon_all();
        std::process::exit(130);
    })
}
