//! Naked and hidden pairs, triples and quads.

use super::{
    Cells, Effect, Flow, GO_ON, HouseTable, Hunt, Nine, Role, Unit, View, Why, all_of, named, screens,
};

/// As many cells of a house as digits, which belong together.
struct Subset {
    unit: Unit,
    digits: Nine,
    cells: Cells,
}

impl Subset {
    fn explain_naked(&self, why: &mut Why) -> String {
        why.mark(Role::Pattern, self.digits, self.cells);
        let (house, cells) = (why.house(self.unit), why.all_of(self.cells));
        format!("In {house}, {cells} can hold only {} and use them up", all_of(self.digits))
    }

    fn explain_hidden(&self, why: &mut Why) -> String {
        why.mark(Role::Pattern, self.digits, self.cells);
        let (house, cells) = (why.house(self.unit), why.all_of(self.cells));
        format!("In {house}, the digits {} fit only into {cells} and fill them", all_of(self.digits))
    }
}

pub(super) fn naked(view: &View, hunt: &mut Hunt, size: usize) -> Flow {
    each_naked(view, size, |subset| {
        let effect = view.strike(subset.digits, subset.unit.cells() - subset.cells);
        hunt.offer(effect, |why| subset.explain_naked(why))
    })
}

/// A naked pair that strikes in both its box and its line.
pub(super) fn locked_pair(view: &View, hunt: &mut Hunt) -> Flow {
    each_naked(view, 2, |pair| {
        let (true, Some(line)) = (pair.unit.is_box(), pair.cells.shared_units().nth(1)) else { return GO_ON };
        hunt.offer(view.strike(pair.digits, pair.cells.common_peers()), |why| {
            format!("{}, also for {}", pair.explain_naked(why), why.house(line))
        })
    })
}

pub(super) fn hidden(view: &View, hunt: &mut Hunt, size: usize) -> Flow {
    each_hidden(view, size, |subset| {
        hunt.offer(view.strike(Nine::ALL - subset.digits, subset.cells), |why| subset.explain_hidden(why))
    })
}

/// The subset leaves another digit one place in the same house.
pub(super) fn direct_hidden(view: &View, hunt: &mut Hunt, size: usize) -> Flow {
    each_hidden(view, size, |subset| {
        for digit in 0..9 {
            let places = view.cells(digit) & subset.unit.cells();
            let (true, Some(spot)) = (places.meets(subset.cells), (places - subset.cells).only()) else {
                continue;
            };
            hunt.offer(Effect::place(spot, digit), |why| {
                why.mark(Role::Key, Nine::single(digit), spot.alone());
                format!("{}, which leaves {} one place there", subset.explain_hidden(why), named(digit))
            })?;
        }
        GO_ON
    })
}

fn each_naked(view: &View, size: usize, mut visit: impl FnMut(&Subset) -> Flow) -> Flow {
    if size == 2 {
        let pairs = view.with_count(2);
        for first in pairs {
            let digits = view.digits(first);
            for second in (pairs & first.peers() & view.cells_of_all(digits)).after(first) {
                let cells = first.alone() | second.alone();
                cells.shared_units().try_for_each(|unit| visit(&Subset { unit, digits, cells }))?;
            }
        }
        return GO_ON;
    }
    each_fruitful(view.digits_by_place(), size, |unit, places, digits| {
        visit(&Subset { unit, digits, cells: unit.cells_at(places) })
    })
}

fn each_hidden(view: &View, size: usize, mut visit: impl FnMut(&Subset) -> Flow) -> Flow {
    if size == 2 {
        return each_hidden_pair(view, visit);
    }
    each_fruitful(view.places_by_digit(), size, |unit, digits, places| {
        visit(&Subset { unit, digits, cells: unit.cells_at(places) })
    })
}

/// Visits the triples or quads of the houses in which one of them strikes something.
fn each_fruitful(table: &HouseTable, size: usize, mut visit: impl FnMut(Unit, Nine, Nine) -> Flow) -> Flow {
    let units = if size == 3 { table.with_fruitful_choice::<3>() } else { table.with_fruitful_choice::<4>() };
    Unit::among(units).try_for_each(|unit| {
        each_tight_choice(&table.sets(unit), size, &mut |chosen, members| visit(unit, chosen, members))
    })
}

/// Every naked single has to wait for this search, so it starts only from the few cells that have
/// two strong links in one house and a further candidate to lose.
fn each_hidden_pair(view: &View, mut visit: impl FnMut(&Subset) -> Flow) -> Flow {
    let crowded = view.board.open - view.with_count(2);
    for (kind, paired) in view.paired().iter().enumerate() {
        let [_, mut ends] = screens::at_least(paired);
        for spot in ends & crowded {
            let unit = spot.units()[kind];
            ends -= spot.alone();
            for other in ends & unit.cells() {
                let digits = paired.at(spot) & paired.at(other);
                if digits.len() == 2 {
                    visit(&Subset { unit, digits, cells: spot.alone() | other.alone() })?;
                }
            }
        }
    }
    GO_ON
}

/// Visits each choice of `size` sets that have `size` members between them, with those members.
/// Sets of fewer than two members take no part, and a choice of all sets is left out as it says nothing.
pub(super) fn each_tight_choice(
    sets: &[Nine; 9],
    size: usize,
    visit: &mut impl FnMut(Nine, Nine) -> Flow,
) -> Flow {
    fn extend(
        sets: &[Nine; 9],
        size: usize,
        (chosen, members): (Nine, Nine),
        mut left: Nine,
        visit: &mut impl FnMut(Nine, Nine) -> Flow,
    ) -> Flow {
        while chosen.len() + left.len() >= size {
            let next = left.first();
            left -= Nine::single(next);
            let (chosen, members) = (chosen | Nine::single(next), members | sets[next]);
            if chosen.len() < size && members.len() <= size {
                extend(sets, size, (chosen, members), left, visit)?;
            } else if members.len() == size {
                visit(chosen, members)?;
            }
        }
        GO_ON
    }

    let (mut usable, mut present) = (Nine::NONE, 0);
    for (index, set) in sets.iter().enumerate() {
        usable.0 |= u16::from((2..=size).contains(&set.len())) << index;
        present += usize::from(!set.is_empty());
    }
    if present > size { extend(sets, size, (Nine::NONE, Nine::NONE), usable, visit) } else { GO_ON }
}
