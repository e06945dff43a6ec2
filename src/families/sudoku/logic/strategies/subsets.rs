//! Naked and hidden pairs, triples and quads.
//!
//! In a *naked* pair, two cells of a house have only the same two candidates, so the house's other cells
//! lose those digits. In a *hidden* pair, two digits fit only into the same two cells of a house, so those
//! cells lose their other candidates. Both are the same search: for `n` sets that have `n` members between
//! them. The sets are the candidates of each cell in the first case, and the places of each digit in the
//! second.

use super::{
    BoardView, CellSet, Effect, Evidence, FindCollector, Flow, GO_ON, HouseId, HouseTable, Role, SmallSet,
    vector_queries,
};

/// Some cells of a house, and equally many digits that must fill them.
struct Subset {
    house: HouseId,
    digits: SmallSet,
    cells: CellSet,
}

impl Subset {
    fn explain(&self, evidence: &mut Evidence) {
        evidence.mark_pattern(self.digits, self.cells);
        evidence.add_house(self.house);
    }
}

pub(super) fn naked(view: &BoardView, collector: &mut FindCollector, size: usize) -> Flow {
    each_naked(view, size, |subset| {
        let effect = view.strike(subset.digits, subset.house.cells() - subset.cells);
        collector.offer(effect, |evidence| subset.explain(evidence))
    })
}

/// A naked pair that strikes in both its box and its line.
pub(super) fn locked_pair(view: &BoardView, collector: &mut FindCollector) -> Flow {
    each_naked(view, 2, |pair| {
        // A pair in both a box and a line is visited twice, and is taken at the visit for its box.
        if !pair.house.is_box() {
            return GO_ON;
        }
        let Some(line) = pair.cells.shared_houses().nth(1) else { return GO_ON };
        collector.offer(view.strike(pair.digits, pair.cells.common_peers()), |evidence| {
            pair.explain(evidence);
            evidence.add_house(line);
        })
    })
}

pub(super) fn hidden(view: &BoardView, collector: &mut FindCollector, size: usize) -> Flow {
    each_hidden(view, size, |subset| {
        collector.offer(view.strike(SmallSet::ALL - subset.digits, subset.cells), |evidence| {
            subset.explain(evidence)
        })
    })
}

/// The direct form: a hidden subset takes its cells away from another digit, which then has one place left
/// in the same house. The step places it there.
pub(super) fn direct_hidden(view: &BoardView, collector: &mut FindCollector, size: usize) -> Flow {
    each_hidden(view, size, |subset| {
        for digit in 0..9 {
            let places = view.cells(digit) & subset.house.cells();
            if !places.meets(subset.cells) {
                continue;
            }
            let Some(cell) = (places - subset.cells).only() else { continue };
            collector.offer(Effect::place(cell, digit), |evidence| {
                evidence.mark(Role::Key, SmallSet::single(digit), cell.as_set());
                subset.explain(evidence);
            })?;
        }
        GO_ON
    })
}

fn each_naked(view: &BoardView, size: usize, mut visit: impl FnMut(&Subset) -> Flow) -> Flow {
    if size == 2 {
        let pairs = view.with_count(2);
        for first in pairs {
            let digits = view.digits(first);
            for second in (pairs & first.peers() & view.cells_of_all(digits)).after(first) {
                let cells = first.as_set() | second.as_set();
                cells.shared_houses().try_for_each(|house| visit(&Subset { house, digits, cells }))?;
            }
        }
        return GO_ON;
    }
    each_useful(view.digits_by_place(), size, |house, places, digits| {
        visit(&Subset { house, digits, cells: house.cells_at(places) })
    })
}

fn each_hidden(view: &BoardView, size: usize, mut visit: impl FnMut(&Subset) -> Flow) -> Flow {
    if size == 2 {
        return each_hidden_pair(view, visit);
    }
    each_useful(view.places_by_digit(), size, |house, digits, places| {
        visit(&Subset { house, digits, cells: house.cells_at(places) })
    })
}

/// Visits the triples or quads of a table. It skips the houses in which none of them would strike a
/// candidate.
fn each_useful(
    table: &HouseTable,
    size: usize,
    mut visit: impl FnMut(HouseId, SmallSet, SmallSet) -> Flow,
) -> Flow {
    let houses = if size == 3 { table.with_useful_choice::<3>() } else { table.with_useful_choice::<4>() };
    HouseId::among(houses).try_for_each(|house| {
        each_tight_choice(&table.sets(house), size, &mut |chosen, members| visit(house, chosen, members))
    })
}

/// Visits the hidden pairs that strike a candidate.
///
/// This search runs before every naked single, because a direct hidden pair scores lower. To be quick, it
/// starts only from cells that have more than two candidates, of which at least two have just one other
/// place in the house.
fn each_hidden_pair(view: &BoardView, mut visit: impl FnMut(&Subset) -> Flow) -> Flow {
    let with_more_than_two = view.board.open - view.with_count(2);
    for (kind, paired) in view.paired().iter().enumerate() {
        let [_, mut ends] = vector_queries::at_least(paired);
        for cell in ends & with_more_than_two {
            let house = cell.houses()[kind];
            ends -= cell.as_set();
            for other in ends & house.cells() {
                let digits = paired.at(cell) & paired.at(other);
                if digits.len() == 2 {
                    visit(&Subset { house, digits, cells: cell.as_set() | other.as_set() })?;
                }
            }
        }
    }
    GO_ON
}

/// Visits each choice of `size` sets that have exactly `size` members between them. `visit` gets the
/// indices of the chosen sets, and their members.
///
/// Sets with fewer than two members are never chosen. A choice of all sets that are not empty is skipped,
/// because no other set is left to lose a member.
pub(super) fn each_tight_choice(
    sets: &[SmallSet; 9],
    size: usize,
    visit: &mut impl FnMut(SmallSet, SmallSet) -> Flow,
) -> Flow {
    fn extend(
        sets: &[SmallSet; 9],
        size: usize,
        (chosen, members): (SmallSet, SmallSet),
        mut left: SmallSet,
        visit: &mut impl FnMut(SmallSet, SmallSet) -> Flow,
    ) -> Flow {
        while chosen.len() + left.len() >= size {
            let next = left.first();
            left -= SmallSet::single(next);
            let chosen = chosen | SmallSet::single(next);
            let members = members | sets[next];
            if chosen.len() < size && members.len() <= size {
                extend(sets, size, (chosen, members), left, visit)?;
            } else if members.len() == size {
                visit(chosen, members)?;
            }
        }
        GO_ON
    }

    let mut usable = SmallSet::NONE;
    let mut present = 0;
    for (index, set) in sets.iter().enumerate() {
        usable.0 |= u16::from((2..=size).contains(&set.len())) << index;
        present += usize::from(!set.is_empty());
    }
    if present > size { extend(sets, size, (SmallSet::NONE, SmallSet::NONE), usable, visit) } else { GO_ON }
}
