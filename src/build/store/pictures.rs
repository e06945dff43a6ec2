//! A pack as a folder of pictures, for layout programs.

use std::path::Path;

use super::guard::Guard;
use super::kind::OutputKind;
use super::output;
use crate::base::error::Result;
use crate::base::parallel::{Jobs, Progress};
use crate::pack::level::Level;
use crate::pack::level::SvgOptions;
use crate::pack::{EXTENSION, Pack, Segment};

const PICTURE: OutputKind = OutputKind::new("picture of a level", |file| {
    file.starts_with("<svg ")
        && file.contains(r#"role="img" text-anchor="middle""#)
        && file.contains(", level ")
});

/// Writes `PACK-007.svg` or `PACK-007-solution.svg` for every level, so that the names sort in level
/// order. A fault leaves every file whole, old or new.
pub(crate) fn export_pictures(
    pack: &Pack,
    folder: &Path,
    options: SvgOptions,
    (jobs, progress): (Jobs, Progress),
    guard: &Guard,
) -> Result<()> {
    let file = pack.path().file_name().unwrap_or_default().to_string_lossy();
    let (stem, digits) = (file.strip_suffix(EXTENSION).unwrap_or("level"), pack.count().to_string().len());
    let side = if options.solution { "-solution" } else { "" };
    let draw = |level: &Level, _: &Segment, drawn: &mut Vec<(u64, String)>| {
        drawn.push((level.number(), level.svg(options)?));
        Ok(())
    };
    pack.map_levels(jobs, progress, draw, |drawn| {
        let write = |(number, svg): (u64, String)| {
            guard.create(folder.join(format!("{stem}-{number:0digits$}{side}.svg")), PICTURE)?.fill(svg)
        };
        output::commit(drawn.into_iter().map(write).collect::<Result<_>>()?)
    })
}
