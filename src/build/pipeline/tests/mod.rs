mod assemble;
mod blocks;
mod deal;
mod placer;
mod ramp;
mod refill;
mod reorder;
mod resume;
mod shards;

use std::path::Path;

use crate::build::{Guard, PackBuilder};
use crate::pack::Pack;
use crate::pack::profile::Profile;

/// A profile with so few levels that runs meet duplicates, and each other's levels.
fn cramped() -> Profile {
    Profile::load_with("klasse_1", ["max_value=6", "min_equations=2", "max_equations=2"]).unwrap()
}

fn write(builder: PackBuilder, folder: &Path, name: &str) -> Pack {
    let path = folder.join(format!("{name}.jsonl.zst"));
    builder.guard(Guard::new().force(true)).write(&path).unwrap();
    Pack::open(path).unwrap()
}
