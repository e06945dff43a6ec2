//! How long a level takes a player. The model is an estimate, and is not fitted to players' times.
//!
//! Each step takes the time of its technique. Before each, the player looks at cells that offer nothing.
//! That takes longer if there are many empty cells, and few singles among them.

use super::{Rating, Technique, Techniques};
use crate::base::score::Score;

/// How many cells a player looks at in vain before taking `uses` steps of a technique, in hundredths of a
/// cell. `in_sight` has the numbers of hidden singles in areas, of hidden singles in lines, and of naked
/// singles. Each of these kinds is half as easy to see as the one before.
pub(super) fn looking(technique: Technique, uses: u32, empty: u32, in_sight: [u32; 3]) -> u32 {
    let [in_areas, in_lines, naked] = in_sight;
    match technique {
        Technique::LastDigit | Technique::CageSingle => 0,
        _ if Techniques::SINGLES.contains(technique) => {
            400 * uses * empty / (4 * in_areas + 2 * in_lines + naked + 2)
        }
        // A clue is looked at again when something in it changes, so there is little to search.
        Technique::CageSum | Technique::CageCombination | Technique::CagePointing => 10 * empty,
        Technique::ConstraintSingle
        | Technique::ConstraintDigits
        | Technique::ConstraintCandidates
        | Technique::ConstraintPointing => 10 * empty,
        _ => 100 * empty,
    }
}

impl Rating {
    /// The effort in seconds, rounded to a tenth. Each cell that is looked at in vain counts one second.
    pub(in crate::families::variants) fn effort(&self) -> Score {
        let steps = Technique::ALL.iter().zip(self.uses).map(|(technique, uses)| technique.seconds() * uses);
        Score::from_hundredths((100 * steps.sum::<u32>() + self.looking + 5) / 10 * 10)
    }
}
