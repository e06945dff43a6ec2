//! Decides whether a proven level may join the others. Runs, curves and imports all decide it here.

use super::reasons::{DUPLICATE, EXCLUDED, ISOMORPH};
use crate::base::id::IdSet;
use crate::families::Proof;
use crate::pack::stats::Tally;
use crate::puzzle::Rejection;

/// Some levels, as far as is needed to know them again.
#[derive(Debug, Default)]
pub(crate) struct LevelSet {
    pub ids: IdSet,
    /// A class is a hash that a level shares with its isomorphs, such as the same Sudoku with its digits renamed.
    pub classes: IdSet,
}

impl LevelSet {
    fn has_class_of(&self, proof: &Proof) -> bool {
        proof.class.is_some_and(|class| self.classes.contains(&class))
    }
}

/// The levels that were admitted so far, and those that never may be.
pub(crate) struct Admission<'a> {
    excluded: &'a [&'a LevelSet],
    pub admitted: LevelSet,
}

impl<'a> Admission<'a> {
    /// `excluded` are the levels that are shipped, excluded by the user, or in another part or pack.
    pub(crate) fn new(excluded: &'a [&'a LevelSet]) -> Self {
        Self { excluded, admitted: LevelSet::default() }
    }

    /// Why the level may not be admitted, or `None` if it may.
    pub(crate) fn refusal(&self, proof: &Proof) -> Option<Rejection> {
        self.clash_with_excluded(proof).or_else(|| self.clash_with_admitted(proof))
    }

    pub(crate) fn clash_with_excluded(&self, proof: &Proof) -> Option<Rejection> {
        if self.excluded.iter().any(|set| set.ids.contains(&proof.id.hash)) {
            Some(EXCLUDED)
        } else if self.excluded.iter().any(|set| set.has_class_of(proof)) {
            Some(ISOMORPH)
        } else {
            None
        }
    }

    pub(crate) fn clash_with_admitted(&self, proof: &Proof) -> Option<Rejection> {
        if self.admitted.ids.contains(&proof.id.hash) {
            Some(DUPLICATE)
        } else if self.admitted.has_class_of(proof) {
            Some(ISOMORPH)
        } else {
            None
        }
    }

    /// Admits a level, and counts it in the statistics of its segment.
    pub(crate) fn admit(&mut self, proof: &Proof, tally: &mut Tally) {
        self.admitted.ids.insert(proof.id.hash);
        if let Some(class) = proof.class {
            self.admitted.classes.insert(class);
        }
        tally.count_level(proof.score, proof.goal);
    }

    /// Undoes [`admit`](Self::admit), and counts the level as excluded instead.
    #[cfg(feature = "authoring")]
    pub(crate) fn take_back(&mut self, proof: &Proof, tally: &mut Tally) {
        self.admitted.ids.remove(&proof.id.hash);
        if let Some(class) = proof.class {
            self.admitted.classes.remove(&class);
        }
        tally.uncount_level(proof.score, proof.goal);
        tally.count_rejection(EXCLUDED.name);
    }
}
