//! What the commands that write one pack share: their flags, and the summary of the pack.

use std::path::Path;
use std::time::Instant;

use indicatif::DecimalBytes;
use packgen::Result;
use packgen::build::{Guard, Manifest, SegmentReport, is_windows_device};

use crate::options::JobsArg;
use crate::terminal::{Exit, emit, note};

#[derive(Debug, clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub jobs: JobsArg,
    /// Replace a different pack at the output path, and foreign files beside it
    #[arg(long)]
    force: bool,
    /// Print neither progress nor the summary
    #[arg(long, short)]
    pub quiet: bool,
    /// Print the manifest to standard output
    #[arg(long)]
    json: bool,
}

impl RunArgs {
    pub fn guard(&self) -> Guard {
        Guard::new().force(self.force).standard_input()
    }

    /// Call it before the pack at `path` is written.
    pub fn start(&self, path: &Path) -> Instant {
        warn_of_device(path);
        Instant::now()
    }

    /// Reports a written pack, of whose levels the last `new_count` were made since `started`.
    pub fn finish(&self, manifest: &Manifest, path: &Path, new_count: u64, started: Instant) -> Result<Exit> {
        if !self.quiet {
            note(summary(manifest, path, new_count, started.elapsed().as_secs_f64()));
        }
        if self.json {
            emit(manifest.to_json()?)?;
        }
        Ok(Exit::Done)
    }
}

/// A pack of such a name is written all the same, since it is sound on this system.
pub fn warn_of_device(pack: &Path) {
    if is_windows_device(pack) {
        note(format_args!(
            "warning: {}: Windows keeps this name for a device, and cannot open the pack",
            pack.display()
        ));
    }
}

fn summary(manifest: &Manifest, path: &Path, new_count: u64, seconds: f64) -> String {
    let count = manifest.counts().count;
    let kept = count - new_count;
    let mut rows = Vec::new();
    if kept > 0 {
        rows.push(("kept", format!("{kept} shipped levels")));
    }
    for segment in manifest.segments().iter().filter(|segment| segment.last() > kept) {
        rows.extend(segment_rows(segment, seconds));
    }
    if let Some(shard) = manifest.shard() {
        rows.push(("shard", format!("{shard}; join all with `packgen merge`")));
    }
    let mut file = path.display().to_string();
    if let Ok(metadata) = std::fs::metadata(path) {
        file += &format!(", {}, {} bytes per level", DecimalBytes(metadata.len()), metadata.len() / count);
    }
    rows.push(("file", file));
    rows.iter().map(|(name, text)| format!("{name:>8}  {text}")).collect::<Vec<_>>().join("\n")
}

fn segment_rows(segment: &SegmentReport, seconds: f64) -> Vec<(&'static str, String)> {
    let profile = segment.profile();
    let counts = &segment.stats().counts;
    let scores = segment.stats().scores;
    let percent = 100.0 * counts.share(counts.count);
    let reasons: Vec<_> =
        counts.ranked_rejections().iter().map(|(reason, count)| format!("{count} {reason}")).collect();
    let mut rows = vec![
        ("profile", format!("{} ({})", profile.id(), profile.display_name())),
        (
            "accepted",
            format!("{} of {} candidates ({percent:.1}%) in {seconds:.2} s", counts.count, counts.candidates),
        ),
        ("rejected", if reasons.is_empty() { "none".to_owned() } else { reasons.join(", ") }),
        ("score", format!("{} to {}, median {}", scores.min, scores.max, scores.median)),
    ];
    if let Some(goal) = segment.soft_goal() {
        let limit = goal.unreachable.map(|why| format!(" ({why})")).unwrap_or_default();
        rows.push(("goal", format!("{:.0}% of {}{limit}", 100.0 * goal.share, goal.description)));
    }
    rows.push(("seed", segment.seed().to_owned()));
    rows
}
