//! The end of a run that writes a pack: putting it in place, and saying what it holds.

use std::path::Path;
use std::time::Instant;

use indicatif::DecimalBytes;

use super::{Exit, JobsArg, emit, note, progress};
use crate::base::error::Result;
use crate::build::pipeline::Run;
use crate::build::store::{Manifest, SealedPack};

/// The flags that generating and merging share.
#[derive(Debug, clap::Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    jobs: JobsArg,
    /// Replace a different pack at the output path
    #[arg(long)]
    force: bool,
    /// Print neither progress nor the summary
    #[arg(long, short)]
    quiet: bool,
    /// Print the manifest to standard output
    #[arg(long)]
    json: bool,
}

impl RunArgs {
    /// Lets `write` make `new_count` levels under a progress bar, then commits and sums up.
    pub(super) fn carry_out(
        &self,
        path: &Path,
        new_count: u64,
        inputs: Vec<std::path::PathBuf>,
        write: impl FnOnce(Run) -> Result<SealedPack>,
    ) -> Result<Exit> {
        super::warn_of_device(path);
        let (start, bar) = (Instant::now(), progress::bar(new_count, self.quiet));
        let manifest = write(Run {
            jobs: self.jobs.get(),
            guard: &super::guard(self.force).inputs(inputs),
            progress: &|more| bar.inc(more),
        })?
        .commit()?;
        drop(bar);
        if !self.quiet {
            note(summary(&manifest, path, new_count, start.elapsed().as_secs_f64()));
        }
        if self.json {
            emit(manifest.to_json()?)?;
        }
        Ok(Exit::Done)
    }
}

fn summary(manifest: &Manifest, path: &Path, new_count: u64, seconds: f64) -> String {
    let count = manifest.total.count;
    let mut rows = Vec::new();
    if count > new_count {
        rows.push(("kept", format!("{} shipped levels", count - new_count)));
    }
    for report in manifest.segments.iter().filter(|report| report.segment.last > count - new_count) {
        let (profile, counts, scores) = (&report.segment.profile, &report.stats.counts, report.stats.scores);
        let share = 100.0 * counts.share(counts.count);
        let reasons: Vec<_> =
            counts.ranked_rejections().iter().map(|(reason, count)| format!("{count} {reason}")).collect();
        rows.extend([
            ("profile", format!("{} ({})", profile.id(), profile.display_name())),
            (
                "accepted",
                format!(
                    "{} of {} candidates ({share:.1}%) in {seconds:.2} s",
                    counts.count, counts.candidates
                ),
            ),
            ("rejected", if reasons.is_empty() { "none".to_owned() } else { reasons.join(", ") }),
            ("score", format!("{} to {}, median {}", scores.min, scores.max, scores.median)),
        ]);
        if let Some((goal, reached)) = profile.info().soft_goal().zip(report.stats.soft_goal) {
            let limit = goal.unreachable.map(|why| format!(" ({why})")).unwrap_or_default();
            rows.push(("goal", format!("{:.0}% of {}{limit}", 100.0 * reached.share(), goal.description)));
        }
        rows.push(("seed", report.segment.seed.clone()));
    }
    rows.extend(manifest.shard.map(|shard| ("shard", format!("{shard}; join all with `packgen merge`"))));
    let size = std::fs::metadata(path)
        .map(|file| format!(", {}, {} bytes per level", DecimalBytes(file.len()), file.len() / count));
    rows.push(("file", format!("{}{}", path.display(), size.unwrap_or_default())));
    rows.iter().map(|(name, text)| format!("{name:>8}  {text}")).collect::<Vec<_>>().join("\n")
}
