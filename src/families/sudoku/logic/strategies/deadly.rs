//! What follows from a *deadly pattern*: cells whose digits could be swapped to give a second solution.
//!
//! For example, if r1c1, r1c4, r2c1 and r2c4 could all hold only 1 and 2, then swapping the two digits in
//! these cells would turn any solution into another. So in a puzzle with one solution, some further
//! candidate of these cells must be true. These further candidates are the *guards*, and the cells that
//! have one are the *roof*. If the only guard is a 3 in r2c4, then r2c4 is 3.
//!
//! Rectangles, loops and the BUG all draw their conclusions from the fact that one guard is true.

use super::subsets::each_tight_choice;
use super::{
    BoardView, CellId, CellSet, Effect, Evidence, FindCollector, Flow, GO_ON, HouseId, Role, SmallSet, Tenths,
};
use crate::families::sudoku_shared::SubsetKind;

pub(super) struct DeadlyPattern {
    pub cells: CellSet,
    /// The two digits of a rectangle or loop. It is empty for a BUG, whose cells have different pairs.
    pub pair: SmallSet,
    /// For each digit, the cells in which it is a guard.
    pub guards: [CellSet; 9],
    /// The cells with a guard.
    pub roof: CellSet,
}

impl DeadlyPattern {
    /// Type 1: all guards are in one cell, which loses its other candidates.
    pub fn one_cell(&self, view: &BoardView, collector: &mut FindCollector, extra: Tenths) -> Flow {
        if self.roof.only().is_none() {
            return GO_ON;
        }
        collector.offer_harder(
            extra,
            view.strike(SmallSet::ALL - self.guard_digits(), self.roof),
            |evidence| self.explain(evidence),
        )
    }

    /// Type 2: all guards are the same digit, so a cell that sees all of them cannot hold that digit.
    pub fn one_digit(&self, view: &BoardView, collector: &mut FindCollector, extra: Tenths) -> Flow {
        let digits = self.guard_digits();
        if !self.roof.has_several() || digits.len() != 1 {
            return GO_ON;
        }
        collector.offer_harder(extra, view.strike(digits, self.roof.common_peers()), |evidence| {
            self.explain(evidence)
        })
    }

    /// Type 3: one cell of the roof holds a guard, so the roof acts like a single cell whose candidates
    /// are the guards. That cell can form a naked subset with others. Each further cell adds a tenth to
    /// the score.
    pub fn naked_subset(&self, view: &BoardView, collector: &mut FindCollector, extra: Tenths) -> Flow {
        if !self.roof.has_several() {
            return GO_ON;
        }
        for house in self.roof_houses() {
            // The first cell of the roof stands for all of it.
            let stand_in =
                |cell| if cell == self.roof.first() { self.guard_digits() } else { SmallSet::NONE };
            let sets = house
                .members()
                .map(|cell| if self.roof.has(cell) { stand_in(cell) } else { view.digits(cell) });
            for size in self.guard_digits().len().max(2)..=4 {
                each_tight_choice(&sets, size, &mut |places, digits| {
                    let cells = house.cells_at(places);
                    if !cells.meets(self.roof) {
                        return GO_ON;
                    }
                    let effect = view.strike(digits, house.cells() - cells - self.roof);
                    collector.offer_harder(extra + size as Tenths - 1, effect, |evidence| {
                        evidence.mark(Role::Pattern, digits, cells - self.roof);
                        self.explain(evidence);
                        evidence.add_house(house);
                        evidence.set_subset(SubsetKind::Naked, digits, cells - self.roof);
                    })
                })?;
            }
        }
        GO_ON
    }

    /// The hidden form of type 3, for a rectangle or loop with a roof of two cells. At most one of the two
    /// can hold a digit of the pair, so they act like a single place in a hidden subset that has both
    /// digits of the pair. Each further digit adds a tenth to the score.
    pub fn hidden_subset(&self, view: &BoardView, collector: &mut FindCollector, extra: Tenths) -> Flow {
        if self.roof.len() != 2 {
            return GO_ON;
        }
        for house in self.roof_houses() {
            let roof: SmallSet = (0..9).filter(|&place| self.roof.has(house.members()[place])).collect();
            let mut sets = view.places_by_digit().sets(house);
            // A full set is never chosen, which keeps the guards out of the subset.
            for digit in self.guard_digits() {
                sets[digit] = SmallSet::ALL;
            }
            for digit in self.pair {
                sets[digit] = (sets[digit] - roof) | SmallSet::single(roof.first());
            }
            for size in 2..=4 {
                each_tight_choice(&sets, size, &mut |digits, places| {
                    if !self.pair.is_within(digits) {
                        return GO_ON;
                    }
                    let cells = house.cells_at(places - roof);
                    let effect = view.strike(SmallSet::ALL - digits, cells);
                    collector.offer_harder(extra + size as Tenths - 2, effect, |evidence| {
                        evidence.mark(Role::Pattern, digits, cells);
                        self.explain(evidence);
                        evidence.add_house(house);
                        evidence.set_subset(SubsetKind::Hidden, digits, cells);
                    })
                })?;
            }
        }
        GO_ON
    }

    /// Type 4: the roof is two cells, and a digit has no other place in their house. One of them holds
    /// that digit and the other holds a guard, so both lose all other candidates.
    pub fn locked_digit(&self, view: &BoardView, collector: &mut FindCollector, extra: Tenths) -> Flow {
        if self.roof.len() != 2 {
            return GO_ON;
        }
        for house in self.roof_houses() {
            for digit in view.digits_of_any(self.roof) - self.guard_digits() {
                if !(view.cells(digit) & house.cells()).is_within(self.roof) {
                    continue;
                }
                let mut effect = Effect::default();
                for other in SmallSet::ALL - SmallSet::single(digit) {
                    effect.removals[other] = (view.cells(other) & self.roof) - self.guards[other];
                }
                collector.offer_harder(extra, effect, |evidence| {
                    self.explain(evidence);
                    evidence.add_house(house);
                    evidence.set_subset(SubsetKind::Locked, SmallSet::single(digit), CellSet::NONE);
                })?;
            }
        }
        GO_ON
    }

    /// Marks the pattern without its guards. A BUG covers all open cells, so it is not marked.
    pub fn mark_pattern(&self, evidence: &mut Evidence) {
        if !self.pair.is_empty() {
            evidence.mark_pattern(self.pair, self.cells);
        }
    }

    fn explain(&self, evidence: &mut Evidence) {
        self.mark_pattern(evidence);
        for cell in self.roof {
            evidence.mark(Role::Key, self.guards_at(cell), cell.as_set());
        }
    }

    /// The houses that contain the whole roof, which must not be empty.
    fn roof_houses(&self) -> impl Iterator<Item = HouseId> {
        self.roof.shared_houses()
    }

    fn guard_digits(&self) -> SmallSet {
        (0..9).filter(|&digit| !self.guards[digit].is_empty()).collect()
    }

    fn guards_at(&self, cell: CellId) -> SmallSet {
        (0..9).filter(|&digit| self.guards[digit].has(cell)).collect()
    }
}
