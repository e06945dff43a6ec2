mod fitting;
mod model;
mod plays;

use crate::base::error::Result;
use crate::base::id::LevelId;
use crate::base::text::Lines;
use crate::model::Plays;

fn id(level: usize) -> LevelId {
    LevelId::new('m', level as u64)
}

fn read(text: &str) -> Result<Plays> {
    Plays::from_lines(Lines::new(text.as_bytes(), "p.csv"))
}
