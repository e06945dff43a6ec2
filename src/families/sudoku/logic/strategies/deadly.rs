//! What follows from a deadly pattern: cells whose digits could be swapped for a second solution.
//!
//! The candidates outside the pattern are its guards, and in a puzzle with one solution at least one
//! guard is true. Rectangles, loops and the BUG all draw their conclusions from that alone.

use super::subsets::each_tight_choice;
use super::{
    Cells, Effect, Flow, GO_ON, Hunt, Nine, Role, Spot, Tenths, Unit, View, Why, all_of, named, one_of,
};

pub(super) struct Deadly {
    pub cells: Cells,
    /// The two digits of a rectangle or loop. A BUG has none, as its cells differ.
    pub pair: Nine,
    /// For each digit, the cells in which it is a guard.
    pub guards: [Cells; 9],
    /// The cells with a guard.
    pub roof: Cells,
}

impl Deadly {
    /// Type 1: all guards are in one cell, which loses its other candidates.
    pub fn one_cell(&self, view: &View, hunt: &mut Hunt, extra: Tenths) -> Flow {
        if self.roof.only().is_none() {
            return GO_ON;
        }
        hunt.offer_harder(extra, view.strike(Nine::ALL - self.guard_digits(), self.roof), |why| {
            self.explain(why)
        })
    }

    /// Type 2: all guards are one digit, which goes from the cells that see them all.
    pub fn one_digit(&self, view: &View, hunt: &mut Hunt, extra: Tenths) -> Flow {
        let digits = self.guard_digits();
        if !self.roof.has_several() || digits.len() != 1 {
            return GO_ON;
        }
        hunt.offer_harder(extra, view.strike(digits, self.roof.common_peers()), |why| self.explain(why))
    }

    /// Type 3: the roof counts as one cell of a naked subset. Each further cell adds a tenth.
    pub fn naked_subset(&self, view: &View, hunt: &mut Hunt, extra: Tenths) -> Flow {
        for unit in self.roof_units() {
            let stand_in = |spot| if spot == self.roof.first() { self.guard_digits() } else { Nine::NONE };
            let sets = unit
                .members()
                .map(|spot| if self.roof.has(spot) { stand_in(spot) } else { view.digits(spot) });
            for size in self.guard_digits().len().max(2)..=4 {
                each_tight_choice(&sets, size, &mut |places, digits| {
                    let cells = unit.cells_at(places);
                    if !cells.meets(self.roof) {
                        return GO_ON;
                    }
                    let effect = view.strike(digits, unit.cells() - cells - self.roof);
                    hunt.offer_harder(extra + size as Tenths - 1, effect, |why| {
                        why.mark(Role::Pattern, digits, cells - self.roof);
                        let (premise, others) = (self.explain(why), why.all_of(cells - self.roof));
                        format!(
                            "{premise}; with {others} that uses up {} in {}",
                            all_of(digits),
                            why.house(unit)
                        )
                    })
                })?;
            }
        }
        GO_ON
    }

    /// Type 3 for a rectangle or loop: a roof of two cells counts as one place in a hidden subset
    /// with both digits of the pair. Each further digit adds a tenth.
    pub fn hidden_subset(&self, view: &View, hunt: &mut Hunt, extra: Tenths) -> Flow {
        for unit in self.roof_units().filter(|_| self.roof.len() == 2) {
            let roof: Nine = (0..9).filter(|&place| self.roof.has(unit.members()[place])).collect();
            let mut sets = view.places_by_digit().sets(unit);
            for digit in self.guard_digits() {
                sets[digit] = Nine::ALL;
            }
            for digit in self.pair {
                sets[digit] = (sets[digit] - roof) | Nine::single(roof.first());
            }
            for size in 2..=4 {
                each_tight_choice(&sets, size, &mut |digits, places| {
                    if !self.pair.is_within(digits) {
                        return GO_ON;
                    }
                    let cells = unit.cells_at(places - roof);
                    hunt.offer_harder(extra + size as Tenths - 2, view.strike(Nine::ALL - digits, cells), |why| {
                        why.mark(Role::Pattern, digits, cells);
                        let (premise, house, cells) = (self.explain(why), why.house(unit), why.all_of(cells));
                        format!("{premise}; in {house}, the digits {} then have to fill the other of the two and {cells}", all_of(digits))
                    })
                })?;
            }
        }
        GO_ON
    }

    /// Type 4: a digit is locked in a roof of two cells, so the cell without it holds a guard.
    pub fn locked_digit(&self, view: &View, hunt: &mut Hunt, extra: Tenths) -> Flow {
        for unit in self.roof_units().filter(|_| self.roof.len() == 2) {
            for digit in view.digits_of_any(self.roof) - self.guard_digits() {
                if !(view.cells(digit) & unit.cells()).is_within(self.roof) {
                    continue;
                }
                let mut effect = Effect::default();
                for other in Nine::ALL - Nine::single(digit) {
                    effect.removals[other] = (view.cells(other) & self.roof) - self.guards[other];
                }
                hunt.offer_harder(extra, effect, |why| {
                    let (premise, house) = (self.explain(why), why.house(unit));
                    format!(
                        "{premise}; the other of the two is {}, which has no other place in {house}",
                        named(digit)
                    )
                })?;
            }
        }
        GO_ON
    }

    /// Marks the pattern, and says what would happen without its guards.
    pub fn threat(&self, why: &mut Why) -> String {
        if self.pair.is_empty() {
            return "If every empty cell had two candidates, each of them twice in its houses, the solution could not be unique"
                .to_owned();
        }
        why.mark(Role::Pattern, self.pair, self.cells);
        format!(
            "If {} held only {}, these could be swapped for a second solution",
            why.all_of(self.cells),
            all_of(self.pair)
        )
    }

    fn explain(&self, why: &mut Why) -> String {
        let threat = self.threat(why);
        let guards = self.roof.into_iter().map(|spot| {
            why.mark(Role::Key, self.guards_at(spot), spot.alone());
            format!("{} is {}", why.cell(spot), one_of(self.guards_at(spot)))
        });
        format!("{threat}; therefore {}", guards.collect::<Vec<_>>().join(", or "))
    }

    /// The houses that hold all of a roof of several cells.
    fn roof_units(&self) -> impl Iterator<Item = Unit> {
        self.roof.has_several().then(|| self.roof.shared_units()).into_iter().flatten()
    }

    fn guard_digits(&self) -> Nine {
        (0..9).filter(|&digit| !self.guards[digit].is_empty()).collect()
    }

    fn guards_at(&self, spot: Spot) -> Nine {
        (0..9).filter(|&digit| self.guards[digit].has(spot)).collect()
    }
}
