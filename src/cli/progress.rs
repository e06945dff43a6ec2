//! The progress bar. It draws only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

pub fn bar(levels: u64, quiet: bool) -> ProgressBar {
    styled(ProgressBar::new(levels), "{wide_bar} {human_pos}/{human_len} levels, {rate}/s, ETA {eta}", quiet)
}

/// For levels whose number is not known beforehand.
pub fn counter(quiet: bool) -> ProgressBar {
    styled(ProgressBar::no_length(), "{spinner} {human_pos} levels, {rate}/s", quiet)
}

fn styled(bar: ProgressBar, template: &str, quiet: bool) -> ProgressBar {
    if quiet {
        return ProgressBar::hidden();
    }
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{:.0}", state.per_sec());
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid").with_key("rate", rate);
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
