//! Pointing and claiming: all places of a digit in one house lie where that house crosses another.
//!
//! For example, if the 5 of box 1 can only be in r1c1 or r1c2, then it is the 5 of row 1 as well. The rest
//! of row 1 cannot hold a 5.

use super::{
    BoardView, CellSet, Effect, Evidence, FindCollector, Flow, GO_ON, HouseId, Role, SmallSet, vector_queries,
};

#[derive(Clone, Copy)]
pub(super) enum Direction {
    /// The box confines the digit, and the line loses it.
    Pointing,
    /// The line confines the digit, and the box loses it.
    Claiming,
}

/// All places of `digit` in the house `base` lie in the house `cover`, which has further places for it.
struct Lock {
    digit: usize,
    base: HouseId,
    cover: HouseId,
    cells: CellSet,
}

impl Lock {
    fn explain(&self, evidence: &mut Evidence) {
        evidence.mark_pattern(SmallSet::single(self.digit), self.cells);
        evidence.add_house(self.base);
        evidence.add_house(self.cover);
    }
}

pub(super) fn locked(view: &BoardView, collector: &mut FindCollector, direction: Direction) -> Flow {
    each_lock(view, direction, |lock| {
        let effect = view.strike(SmallSet::single(lock.digit), lock.cover.cells() - lock.cells);
        collector.offer(effect, |evidence| lock.explain(evidence))
    })
}

/// The direct form: without the struck candidates, the digit has one place left in another house of the
/// same kind as the base. The step places it there.
pub(super) fn direct(view: &BoardView, collector: &mut FindCollector, direction: Direction) -> Flow {
    each_lock(view, direction, |lock| {
        let places = view.cells(lock.digit);
        let mut struck = (places & lock.cover.cells()) - lock.cells;
        while !struck.is_empty() {
            let house = struck.first().houses()[lock.base.kind()];
            struck -= house.cells();
            let Some(cell) = ((places & house.cells()) - lock.cover.cells()).only() else { continue };
            collector.offer(Effect::place(cell, lock.digit), |evidence| {
                evidence.mark(Role::Key, SmallSet::single(lock.digit), cell.as_set());
                lock.explain(evidence);
                evidence.add_house(house);
            })?;
        }
        GO_ON
    })
}

fn each_lock(view: &BoardView, direction: Direction, mut visit: impl FnMut(&Lock) -> Flow) -> Flow {
    let by_line_kind = match direction {
        Direction::Pointing => vector_queries::pointing(&view.board.candidates),
        Direction::Claiming => vector_queries::claiming(&view.board.candidates),
    };
    for (kind, locked) in (1..).zip(&by_line_kind) {
        for digit in locked.digits() {
            let mut left = locked.get(digit);
            while !left.is_empty() {
                let block = left.first().block();
                let line = left.first().houses()[kind];
                let cells = left & block.cells() & line.cells();
                left -= cells;
                let (base, cover) = match direction {
                    Direction::Pointing => (block, line),
                    Direction::Claiming => (line, block),
                };
                if cells.has_several() {
                    visit(&Lock { digit, base, cover, cells })?;
                }
            }
        }
    }
    GO_ON
}
