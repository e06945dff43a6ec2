//! The fewest steps to one more digit.

use super::board::VariantBoard;
use super::find::to_first_placement;
use super::{FoundStep, Solver, Technique};
use crate::families::variants::cells::Cells;

impl Solver {
    /// The easiest way to a digit in one of the `wanted` cells: the eliminations that it needs, and
    /// then the placement.
    pub(in crate::families::variants) fn next_placement(&mut self, wanted: Cells) -> Vec<FoundStep> {
        let start = self.board.clone();
        let mut walk = self.logged(|solver| {
            while (wanted - solver.open_cells()).is_empty()
                && solver.take_easiest_steps(solver.geometry.techniques).is_some()
            {}
        });
        walk.retain(|find| find.placed.is_none_or(|(cell, _)| wanted.contains(cell)));
        let mut walk = to_first_placement(walk);
        // A step may touch the cells of a later one, and still make no difference to it. Only trying shows that.
        for at in (0..walk.len().saturating_sub(1)).rev() {
            let mut plan = walk.clone();
            if at + 1 < plan.len() {
                plan.remove(at);
                walk = self.follow(&plan, &start).unwrap_or(walk);
            }
        }
        walk
    }

    /// Takes the steps of a plan anew, and leaves out those that find nothing. It is `None` unless the last one places
    /// its digit.
    fn follow(&mut self, plan: &[FoundStep], start: &VariantBoard) -> Option<Vec<FoundStep>> {
        self.board.clone_from(start);
        let taken = Vec::from_iter(plan.iter().filter_map(|step| self.repeat(step)));
        (taken.last()?.placed == plan.last()?.placed).then_some(taken)
    }

    /// Takes the same step in this position, which may have more candidates, and says what it finds here.
    fn repeat(&mut self, step: &FoundStep) -> Option<FoundStep> {
        let before = self.board.clone();
        self.clear_cache();
        let cages = self.geometry.cages.len();
        let found = self.logged(|solver| match step.clue {
            Some(clue) if clue >= cages => _ = solver.use_constraint(step.technique, clue - cages),
            Some(cage) if step.technique != Technique::CageSingle => solver.use_cage(step.technique, cage),
            _ => _ = solver.apply(step.technique),
        });
        let is_same = |first: &FoundStep| (first.houses, first.placed) == (step.houses, step.placed);
        let same = found.into_iter().next().filter(is_same);
        if same.is_none() {
            self.board = before;
        }
        same
    }
}
