mod admission;
mod patience;
mod selector;

use crate::base::id::LevelId;
use crate::base::score::Score;
use crate::families::Proof;

/// A level whose score is its id, and of whose two parts one meets the soft goal.
fn proof(id: u64, class: Option<u64>) -> Proof {
    let score = Score::from_hundredths(100 * id as u32);
    Proof { id: LevelId::new('s', id), score, effort: None, class, goal: (1, 2) }
}
