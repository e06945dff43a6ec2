#[cfg(unix)]
mod signals;
