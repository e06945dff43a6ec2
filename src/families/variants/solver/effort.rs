//! How long a level takes a player. This is a model by reasoning: it is not fitted to players.
//!
//! Each step takes its technique's time, and before it the player looks at cells in vain. The fewer
//! singles are in sight among the empty cells, the longer that lasts.

use super::{Rating, Technique, Techniques};
use crate::base::score::Score;

/// In hundredths of a cell, for one turn of the solver that takes `uses` steps. `in_sight` counts the
/// singles in areas, in lines and naked, of which each kind is half as easy to see as the one before.
pub(super) fn looking(technique: Technique, uses: u32, empty: u32, in_sight: [u32; 3]) -> u32 {
    let [in_areas, in_lines, naked] = in_sight;
    match technique {
        Technique::LastDigit | Technique::CageSingle => 0,
        _ if Techniques::SINGLES.contains(technique) => {
            400 * uses * empty / (4 * in_areas + 2 * in_lines + naked + 2)
        }
        // A cage is looked at again when something in it changes, so there is little to search.
        Technique::CageSum | Technique::CageCombination | Technique::CagePointing => 10 * empty,
        _ => 100 * empty,
    }
}

impl Rating {
    /// In seconds, at one for each cell that is looked at in vain, and rounded to a tenth.
    pub(in crate::families::variants) fn effort(&self) -> Score {
        let steps = Technique::ALL.iter().zip(self.uses).map(|(technique, uses)| technique.seconds() * uses);
        Score::from_hundredths((100 * steps.sum::<u32>() + self.looking + 5) / 10 * 10)
    }
}
