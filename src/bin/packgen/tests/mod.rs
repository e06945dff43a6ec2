#[cfg(unix)]
mod signals;
mod terminal;
