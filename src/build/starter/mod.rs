//! The files with which a game's repository starts: a recipe, and a GitHub workflow that checks and publishes it.

use std::path::{Path, PathBuf};

use super::seed::draw_seed;
use super::store::Guard;
use super::store::output::commit_if;
use crate::base::error::{Cause, Error, Result};

const RECIPE: &str = include_str!("recipe.toml");
const WORKFLOW: &str = include_str!("workflow.yml");

/// The repository that published this packgen. Only the release workflow knows it, and sets the variable.
const OWN_REPOSITORY: Option<&str> = option_env!("PACKGEN_RELEASE_REPOSITORY");

/// GitHub allows 39 characters for an owner, and 100 for the name of a repository.
const MAX_REPOSITORY_LENGTH: usize = 140;

/// Writes a starter recipe with a fresh seed, and a GitHub workflow for it.
///
/// ```
/// use packgen::build::{Recipe, Starter};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let files = Starter::new(folder.path()).write()?;
/// assert_eq!(Recipe::open(&files.recipe)?.levels_to_make(), 200);
/// assert!(Starter::new(folder.path()).write().is_err());
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Starter {
    folder: PathBuf,
    repository: Option<String>,
    guard: Guard,
}

/// What a [`Starter`] has written.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StarterFiles {
    /// The path of the recipe.
    pub recipe: PathBuf,
    /// The path of the workflow.
    pub workflow: PathBuf,
    /// Where the workflow takes packgen from. If that is not known, it reads the repository variable
    /// `PACKGEN_REPOSITORY`.
    pub repository: Option<String>,
}

impl Starter {
    /// A starter for `folder`, which need not exist.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), repository: OWN_REPOSITORY.map(str::to_owned), guard: Guard::new() }
    }

    /// The GitHub repository that the workflow takes packgen from, as `OWNER/NAME`.
    #[must_use]
    pub fn repository(mut self, repository: impl Into<String>) -> Self {
        self.repository = Some(repository.into());
        self
    }

    /// Only a guard with [`force`](Guard::force) lets the starter replace a file.
    #[must_use]
    pub fn guard(mut self, guard: Guard) -> Self {
        self.guard = guard;
        self
    }

    /// Writes both files, or neither.
    ///
    /// # Errors
    /// With [`Cause::WouldLose`] if one of them exists, with [`Cause::Unwritable`] if one cannot be written, and if the
    /// repository is not of the form `OWNER/NAME`.
    pub fn write(self) -> Result<StarterFiles> {
        let recipe = self.folder.join("release.toml");
        let workflow = self.folder.join(".github").join("workflows").join("levels.yml");
        let recipe_text = RECIPE.replace("%SEED%", &draw_seed()?);
        let workflow_text = workflow_text(self.repository.as_deref())?;

        let check_both_are_new = || self.check_is_new(&recipe).and(self.check_is_new(&workflow));
        // The first check keeps a refusal from leaving folders behind. The second runs while other runs wait.
        check_both_are_new()?;
        let files = vec![
            self.guard.create_unchecked(&recipe)?.fill(recipe_text)?,
            self.guard.create_unchecked(&workflow)?.fill(workflow_text)?,
        ];
        commit_if(files, check_both_are_new)?;
        Ok(StarterFiles { recipe, workflow, repository: self.repository })
    }

    /// Even a file that an earlier starter wrote is kept, because it holds the seed and the user's edits.
    fn check_is_new(&self, path: &Path) -> Result<()> {
        if self.guard.is_forced() || path.symlink_metadata().is_err() {
            return Ok(());
        }
        let cause = "it exists, so nothing was written; pass --force to replace it, or name another folder";
        Err(Error::input(cause).because(Cause::WouldLose).in_file(path.display()))
    }
}

fn workflow_text(repository: Option<&str>) -> Result<String> {
    let value = match repository {
        Some(repository) => {
            check_repository(repository)?;
            format!("\"{repository}\"")
        }
        None => "${{ vars.PACKGEN_REPOSITORY }}".to_owned(),
    };
    Ok(WORKFLOW.replace("%REPOSITORY%", &value).replace("%VERSION%", env!("CARGO_PKG_VERSION")))
}

fn check_repository(repository: &str) -> Result<()> {
    let is_name = |name: &str| {
        !name.is_empty()
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    let has_two_names =
        repository.split_once('/').is_some_and(|(owner, name)| is_name(owner) && is_name(name));
    if has_two_names && repository.len() <= MAX_REPOSITORY_LENGTH {
        return Ok(());
    }
    Err(Error::input(format!(
        "the repository must be OWNER/NAME as on GitHub, without the host and in at most \
         {MAX_REPOSITORY_LENGTH} characters, and not `{repository:.MAX_REPOSITORY_LENGTH$}`"
    )))
}
