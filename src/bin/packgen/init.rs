//! `packgen init`.

use std::path::{Path, PathBuf};

use packgen::Result;
use packgen::build::{Guard, Starter};

use crate::terminal::{Exit, note};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The top folder of your game's repository; it is created if it is missing
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The GitHub repository that the workflow takes packgen from
    #[arg(long, value_name = "OWNER/NAME")]
    repository: Option<String>,
    /// Replace an existing recipe and workflow; the old seed is lost
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut starter = Starter::new(&args.folder).guard(Guard::new().force(args.force));
    if let Some(repository) = args.repository {
        starter = starter.repository(repository);
    }
    let files = starter.write()?;
    let (recipe, workflow) = (files.recipe.display(), files.workflow.display());
    note(format_args!("wrote {recipe} and {workflow}\n\nNext:"));
    note(format_args!("- Edit the recipe, and run `packgen build {recipe} --out-dir out`."));
    note("- Commit the recipe, the lock that the build writes beside it, and the workflow.");
    if files.repository.is_none() {
        note("- Set PACKGEN_REPOSITORY in the workflow to the OWNER/NAME under which GitHub has packgen.");
    }
    if let Some(top) = repository_above(&args.folder) {
        note(format_args!(
            "- GitHub looks for workflows only at the top of a repository. Move the workflow to {}, \
             and set RECIPE in it to the recipe's path from {}.",
            top.join(".github").join("workflows").display(),
            top.display()
        ));
    }
    Ok(Exit::Done)
}

/// The top of the git repository that holds `folder`, unless `folder` is that top itself.
fn repository_above(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let top = folder.ancestors().find(|ancestor| ancestor.join(".git").exists())?;
    (top != folder).then(|| top.to_owned())
}
