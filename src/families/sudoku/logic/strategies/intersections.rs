//! A digit that is locked where a box and a line cross.

use super::{Cells, Effect, Flow, GO_ON, Hunt, Nine, Role, Unit, View, Why, named, screens};

#[derive(Clone, Copy)]
pub(super) enum Direction {
    /// The box confines the digit, and the line loses it.
    Pointing,
    /// The line confines the digit, and the box loses it.
    Claiming,
}

/// All places of `digit` in `base` lie in `cover`, which has more.
struct Lock {
    digit: usize,
    base: Unit,
    cover: Unit,
    cells: Cells,
}

impl Lock {
    fn explain(&self, why: &mut Why) -> String {
        why.mark(Role::Pattern, Nine::single(self.digit), self.cells);
        let (base, cover) = (why.house(self.base), why.house(self.cover));
        format!("The {} of {base} must be in {cover} ({})", named(self.digit), why.one_of(self.cells))
    }
}

pub(super) fn locked(view: &View, hunt: &mut Hunt, direction: Direction) -> Flow {
    each_lock(view, direction, |lock| {
        let effect = view.strike(Nine::single(lock.digit), lock.cover.cells() - lock.cells);
        hunt.offer(effect, |why| lock.explain(why))
    })
}

/// The lock leaves one place in another house of the base's kind.
pub(super) fn direct(view: &View, hunt: &mut Hunt, direction: Direction) -> Flow {
    each_lock(view, direction, |lock| {
        let places = view.cells(lock.digit);
        let mut struck = (places & lock.cover.cells()) - lock.cells;
        while !struck.is_empty() {
            let unit = struck.first().units()[lock.base.kind()];
            struck -= unit.cells();
            let Some(spot) = ((places & unit.cells()) - lock.cover.cells()).only() else { continue };
            hunt.offer(Effect::place(spot, lock.digit), |why| {
                why.mark(Role::Key, Nine::single(lock.digit), spot.alone());
                format!("{}, which leaves it one place in {}", lock.explain(why), why.house(unit))
            })?;
        }
        GO_ON
    })
}

fn each_lock(view: &View, direction: Direction, mut visit: impl FnMut(&Lock) -> Flow) -> Flow {
    let by_line_kind = match direction {
        Direction::Pointing => screens::pointing(&view.board.candidates),
        Direction::Claiming => screens::claiming(&view.board.candidates),
    };
    for (kind, locked) in (1..).zip(&by_line_kind) {
        for digit in locked.digits() {
            let mut left = locked.get(digit);
            while !left.is_empty() {
                let (block, line) = (left.first().block(), left.first().units()[kind]);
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
