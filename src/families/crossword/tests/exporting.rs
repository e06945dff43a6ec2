//! The full level as JSON.

use crate::families::crossword::{Puzzle, json};
use crate::pack::profile::Profile;

#[test]
fn the_quick_writer_agrees_with_serde() {
    for name in ["klasse_1", "klasse_4", "logic_hard"] {
        for level in Profile::load(name).unwrap().generate("json", 20).unwrap() {
            let whole: Puzzle = level.puzzle().unwrap();
            let mut bare = Puzzle { cells: Vec::new(), solution: Vec::new(), ..whole.clone() };
            bare.difficulty.display_name = "\"\\\n".to_owned();
            for puzzle in [whole, bare] {
                let mut written = Vec::new();
                json::write(&puzzle, &mut written).unwrap();
                assert_eq!(String::from_utf8(written).unwrap(), serde_json::to_string(&puzzle).unwrap());
            }
        }
    }
}
