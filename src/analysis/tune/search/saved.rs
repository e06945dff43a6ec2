//! The result of a search as a commented profile.

use std::path::{Component, Path, PathBuf};

use serde::Serialize;

use super::result::Search;
use super::text::figure_text;
use crate::analysis::edit_check::{self, is_unedited};
use crate::analysis::paths::without_absolute_paths;
use crate::analysis::words::{counted, one_line};
use crate::base::error::{Error, Result};
use crate::build::OutputKind;

impl Search {
    /// The kind of file that [`to_toml`](Self::to_toml) gives, for a [`Guard`](crate::build::Guard).
    pub const TOML_FILE: OutputKind = OutputKind::new("unedited profile", is_unedited).with_ending("toml");

    /// The result as a profile, with comments on its targets and on what changed. The file is to stand in `folder`,
    /// where the paths in it start.
    ///
    /// # Errors
    /// If a target is missed, or the way from `folder` to a file that the profile names cannot be found.
    pub fn to_toml(&self, folder: &Path) -> Result<String> {
        if !self.is_met() {
            return Err(Error::failed("the search found no profile that meets all targets"));
        }
        let profile = self.found();
        let mut lines = self.introduction();
        lines.push(assignment("id", profile.id())?);
        lines.push(assignment("display_name", profile.display_name())?);
        lines.push(assignment("family", profile.family())?);
        if !profile.conditions().is_empty() {
            lines.push("where = [".to_owned());
            for condition in profile.conditions() {
                let remark = if self.conditions.contains(condition) { "  # added by the search" } else { "" };
                lines.push(format!("    \"{condition}\",{remark}"));
            }
            lines.push("]".to_owned());
        }
        lines.push("\n[params]".to_owned());
        let mut changed = Vec::new();
        for param in self.detail.draft.written_params() {
            let line = match param.file {
                Some(file) => assignment(param.key, way_to(&file, folder)?)?,
                None => assignment(param.key, param.value)?,
            };
            let meaning = self.meaning(param.key);
            match self.changes.iter().find(|change| change.key == param.key) {
                Some(change) => {
                    let meaning = meaning.map(|meaning| format!("{meaning}; ")).unwrap_or_default();
                    changed.push(commented(&line, &format!("{meaning}before: {}", change.before_text())));
                }
                None => lines.push(meaning.map_or(line.clone(), |meaning| commented(&line, meaning))),
            }
        }
        if !changed.is_empty() {
            lines.push("\n# Changed by the search".to_owned());
            lines.extend(changed);
        }
        Ok(edit_check::add(lines.join("\n") + "\n"))
    }

    fn introduction(&self) -> Vec<String> {
        let shown = |text: &str| one_line(&without_absolute_paths(text, &self.detail.paths));
        let mut lines = vec![
            format!(
                "# Found by `packgen tune`, starting from {} with the seed {:?}.",
                shown(&self.profile),
                self.seed
            ),
            format!("# It meets these targets on a fresh sample of {}:", counted(self.after.levels, "level")),
        ];
        for target in &self.targets {
            let before =
                target.before.map(|value| format!(", and was {}", figure_text(value))).unwrap_or_default();
            lines.push(format!(
                "#   {:<28}  is {}{before}",
                target.after.expectation.to_string(),
                target.after.value_text()
            ));
        }
        lines.extend(self.overrides.iter().map(|text| format!("# The search held {}.", shown(text))));
        lines
    }
}

fn assignment(key: &str, value: impl Serialize) -> Result<String> {
    Ok(format!("{key} = {}", toml::Value::try_from(value).map_err(Error::failed)?))
}

fn commented(line: &str, comment: &str) -> String {
    format!("{line:<30}  # {}", one_line(comment))
}

/// The path that leads from `folder` to `file`, with `/` between its parts.
fn way_to(file: &Path, folder: &Path) -> Result<String> {
    let real = |path: &Path| {
        Path::new(".").join(path).canonicalize().map_err(|cause| Error::unreadable(path.display(), &cause))
    };
    let (file, folder) = (real(file)?, real(folder)?);
    let shared = file.components().zip(folder.components()).take_while(|(one, other)| one == other).count();
    // On Windows, no relative path leads to another drive.
    let upwards = folder.components().skip(shared).filter(|_| shared > 0).map(|_| Component::ParentDir);
    let way = PathBuf::from_iter(upwards.chain(file.components().skip(shared)));
    let text = way
        .to_str()
        .ok_or_else(|| Error::input("a profile cannot hold this name").in_file(file.display()))?;
    Ok(if way.is_relative() { text.replace(std::path::MAIN_SEPARATOR, "/") } else { text.to_owned() })
}
