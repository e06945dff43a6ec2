//! Writes a pack, extends it with harder levels, and exports it as CSV.
//!
//!     cargo run --example pack [FOLDER]

use std::path::PathBuf;

use packgen::build::{Export, ExportFormat, Order, PackBuilder, PackDiff};
use packgen::{Pack, Profile};

fn main() -> packgen::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or("target/example-pack".into()));

    let easy = Profile::load("klasse_1")?;
    let manifest =
        PackBuilder::new(&easy, 50).seed("launch").order(Order::Ramp).write(folder.join("v1.jsonl.zst"))?;
    let counts = manifest.counts();
    println!("{} levels from {} candidates", counts.count, counts.candidates);

    // The count of an extension is the new total. The shipped levels keep their numbers.
    let shipped = Pack::open(folder.join("v1.jsonl.zst"))?;
    let harder = Profile::load("klasse_2")?;
    PackBuilder::new(&harder, 80)
        .seed("update")
        .extend(shipped.clone())
        .write(folder.join("v2.jsonl.zst"))?;

    let update = Pack::open(folder.join("v2.jsonl.zst"))?;
    let diff = PackDiff::between(&shipped, &update)?;
    println!("the update keeps {} levels and adds {}", diff.counts.kept, diff.counts.added);
    Export::new(&update, ExportFormat::Csv).save(folder.join("v2.csv"))
}
