mod fitting;
mod model;

use crate::base::error::Result;
use crate::base::id::LevelId;
use crate::model::{Plays, PlaysReader};

fn id(level: usize) -> LevelId {
    LevelId::new('m', level as u64)
}

fn read(text: &str) -> Result<Plays> {
    PlaysReader::new().read_from(text.as_bytes(), "p.csv")
}
