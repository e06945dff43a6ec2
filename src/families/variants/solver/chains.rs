//! Forcing chains: suppose a candidate, and follow what that forces until something has no way left.
//!
//! A chain uses only singles and what one cage, dot or line rules out, so it works on any grid. For example:
//!
//! ```text
//! Suppose that r1c1 is 4.
//! Then r1c5 cannot be 4, so it is 7.                    r1c5 has only 4 and 7
//! Then r5c1 cannot be 4, so row 5 has its 4 in r5c5.    row 5 has two places for the 4
//! Then r9c5 cannot be 4 or 7, and has no candidate.     r9c5 has only 4 and 7
//! ```
//!
//! So r1c1 is not 4. Everything that follows is worked out first, as *events*. The chain is then the events that
//! the contradiction depends on.

use std::collections::BTreeSet;

use super::find::{FoundChain, FoundInference};
use super::geometry::{Geometry, HouseIndex};
use super::{FoundStep, Solver, Technique};
use crate::families::sudoku_shared::digits::{Digits, bits, digits_in, only};
use crate::families::variants::cells::{Cell, Cells, MAX_SIZE, PerCell};

/// The most inferences in a short chain, and in any.
const SHORT: usize = 5;
const LONGEST: usize = 12;
/// A candidate is followed for at most this many events.
const MOST_EVENTS: usize = 64;

type Candidate = (Cell, u8);

#[derive(Debug, Clone, Copy)]
enum Event {
    Supposed(Candidate),
    /// The cell has this candidate left, or none.
    InCell(Cell, Option<u8>),
    /// The house has this place left for the digit, or none.
    InHouse(HouseIndex, u8, Option<Cell>),
    /// The clue with this index rules some candidates out.
    Narrowed(usize),
}

impl Event {
    fn placed(self) -> Option<Candidate> {
        match self {
            Self::Supposed(candidate) => Some(candidate),
            Self::InCell(cell, digit) => Some((cell, digit?)),
            Self::InHouse(_, digit, cell) => Some((cell?, digit)),
            Self::Narrowed(_) => None,
        }
    }
}

/// The candidates, by cell and by digit. A filled cell has its digit as a candidate, but is no place of it.
#[derive(Clone)]
struct Notes {
    of_cell: PerCell<Digits>,
    places: [Cells; MAX_SIZE],
}

/// What follows from one supposed candidate.
struct Trial<'a> {
    geometry: &'a Geometry,
    notes: Notes,
    /// The cells that are filled, or that an event is about to fill.
    decided: Cells,
    /// The cells that have lost a candidate since the clues were last looked at.
    changed: Cells,
    events: Vec<Event>,
    /// Each candidate that was struck, with the index of the event that did so.
    struck: Vec<(Candidate, usize)>,
}

impl Solver {
    /// Strikes the candidate with the shortest chain, if that is as short as the technique demands.
    pub(super) fn forcing_chain(&mut self, technique: Technique) -> bool {
        let mut start = Notes { of_cell: PerCell::default(), places: [Cells::NONE; MAX_SIZE] };
        for cell in self.geometry.whole.cells() {
            let digit = self.board.digits[cell];
            start.of_cell[cell] = if digit == 0 { self.candidates(cell) } else { only(digit) };
        }
        for (places, digit) in start.places.iter_mut().zip(1..) {
            *places = self.board.open_place_cells(digit);
        }
        let open = self.open_cells();
        // It supposes each candidate of each empty cell.
        self.passes += 10 * open.len() as u64;
        let longest = if technique == Technique::ShortChain { SHORT } else { LONGEST };
        let Some(chain) = shortest_chain(&self.geometry, &start, open, longest) else { return false };
        let (cell, digit) = chain.supposed;
        self.strike(cell, only(digit));
        self.record(|solver| {
            let named =
                chain.inferences.iter().flat_map(|inference| inference.off.iter().chain(&inference.on));
            let cells = named.map(|&(cell, _)| cell).collect::<Cells>() | Cells::of(cell);
            let grounds = chain.inferences.iter().map(|inference| match (inference.house, inference.clue) {
                (Some(house), _) => solver.geometry.cells_of(1 << house),
                (_, Some(clue)) => solver.geometry.cells_of_clue(clue),
                _ => Cells::NONE,
            });
            let rests_on = (grounds.fold(cells, |all, some| all | some), Digits::MAX);
            FoundStep { technique, cells, rests_on, chain: Some(chain), ..FoundStep::default() }
        });
        true
    }
}

fn shortest_chain(geometry: &Geometry, start: &Notes, open: Cells, mut longest: usize) -> Option<FoundChain> {
    let mut trial = Trial::new(geometry, start);
    let mut shortest = None;
    // What follows from a candidate that leads to no contradiction leads to none either.
    let mut harmless = PerCell::<Digits>::default();
    for cell in open {
        for digit in digits_in(start.of_cell[cell] & !harmless[cell]) {
            trial.suppose((cell, digit), start, open);
            if let Err(contradiction) = trial.follow() {
                trial.events.push(contradiction);
                if let Some(inferences) = trial.inferences(longest) {
                    longest = inferences.len() - 1;
                    shortest = Some(FoundChain { supposed: (cell, digit), inferences });
                }
            } else if trial.events.len() <= MOST_EVENTS {
                for (cell, digit) in trial.events.iter().filter_map(|event| event.placed()) {
                    harmless[cell] |= only(digit);
                }
            }
        }
    }
    shortest
}

impl<'a> Trial<'a> {
    fn new(geometry: &'a Geometry, start: &Notes) -> Self {
        Self {
            geometry,
            notes: start.clone(),
            decided: Cells::NONE,
            changed: Cells::NONE,
            events: Vec::new(),
            struck: Vec::new(),
        }
    }

    /// Starts anew.
    fn suppose(&mut self, candidate: Candidate, start: &Notes, open: Cells) {
        self.notes.clone_from(start);
        self.decided = self.geometry.whole.cells() - open;
        self.changed = Cells::NONE;
        self.events.clear();
        self.struck.clear();
        self.force(Event::Supposed(candidate));
    }

    /// Goes through the events in the order in which they arise, so that short chains turn up first. The error is a
    /// contradiction.
    fn follow(&mut self) -> Result<(), Event> {
        let mut next = 0;
        while next < self.events.len().min(MOST_EVENTS) {
            if let Some((cell, digit)) = self.events[next].placed() {
                for other in digits_in(self.notes.of_cell[cell] & !only(digit)) {
                    self.strike((cell, other), next)?;
                }
                for peer in self.notes.places[usize::from(digit) - 1] & self.geometry.peers[cell].cells() {
                    self.strike((peer, digit), next)?;
                }
            }
            next += 1;
            if next == self.events.len() {
                self.narrow_clues()?;
            }
        }
        Ok(())
    }

    fn narrow_clues(&mut self) -> Result<(), Event> {
        let geometry = self.geometry;
        let changed = std::mem::take(&mut self.changed);
        for clue in (0..geometry.clue_count()).filter(|&clue| geometry.cells_of_clue(clue).meets(changed)) {
            let members = geometry.members_of_clue(clue);
            let mut before = [0; MAX_SIZE];
            for (candidates, &cell) in before.iter_mut().zip(members) {
                *candidates = self.notes.of_cell[cell];
            }
            let mut kept = before;
            geometry.narrow_clue(clue, &mut kept[..members.len()]);
            if kept == before {
                continue;
            }
            let event = self.events.len();
            self.events.push(Event::Narrowed(clue));
            // A filled cell has no candidate to lose. If the clue cannot be kept, an empty cell loses all of its own.
            for (&cell, kept) in members.iter().zip(kept) {
                for digit in digits_in(self.notes.of_cell[cell] & !kept) {
                    if self.notes.places[usize::from(digit) - 1].contains(cell) {
                        self.strike((cell, digit), event)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn force(&mut self, event: Event) {
        if let Some((cell, _)) = event.placed().filter(|&(cell, _)| !self.decided.contains(cell)) {
            self.decided |= Cells::of(cell);
            self.events.push(event);
        }
    }

    fn strike(&mut self, (cell, digit): Candidate, event: usize) -> Result<(), Event> {
        self.struck.push(((cell, digit), event));
        self.changed |= Cells::of(cell);
        self.notes.of_cell[cell] -= only(digit);
        self.notes.places[usize::from(digit) - 1] -= Cells::of(cell);
        match self.notes.of_cell[cell] {
            0 => return Err(Event::InCell(cell, None)),
            left if left.is_power_of_two() => self.force(Event::InCell(cell, digits_in(left).next())),
            _ => {}
        }
        for house in bits(self.geometry.houses_of[cell]) {
            let left = self.notes.places[usize::from(digit) - 1] & self.geometry.house_cells[house].cells();
            match left.len() {
                0 => return Err(Event::InHouse(house, digit, None)),
                1 => self.force(Event::InHouse(house, digit, left.first())),
                _ => {}
            }
        }
        Ok(())
    }

    /// The inferences that the last event depends on, in order, and then that event itself. It is `None` if they are more
    /// than `most`.
    fn inferences(&self, most: usize) -> Option<Vec<FoundInference>> {
        let mut needed = BTreeSet::from([self.events.len() - 1]);
        let mut used = BTreeSet::new();
        let mut inferences = Vec::new();
        // An event depends only on earlier ones, so going backwards meets every use of an event before the event.
        while let Some(at) = needed.pop_last().filter(|&at| at > 0) {
            if inferences.len() + needed.range(1..).count() >= most {
                return None;
            }
            let event = self.events[at];
            let is_ground = |(cell, digit): Candidate| match event {
                Event::InCell(own, _) => cell == own,
                Event::InHouse(house, own, _) => {
                    digit == own && self.geometry.houses_of[cell] >> house & 1 == 1
                }
                Event::Narrowed(clue) => self.geometry.cells_of_clue(clue).contains(cell),
                Event::Supposed(_) => false,
            };
            let grounds = self.struck.iter().filter(|&&(candidate, by)| by < at && is_ground(candidate));
            needed.extend(grounds.clone().map(|&(_, by)| by));
            used.extend(grounds.clone().map(|&(candidate, _)| candidate));
            let mut inference = FoundInference { on: event.placed(), ..FoundInference::default() };
            if let Event::Narrowed(clue) = event {
                let own = self.struck.iter().filter(|(candidate, by)| *by == at && used.contains(candidate));
                inference.off.extend(own.map(|&(candidate, _)| candidate));
                inference.clue = Some(clue);
            } else {
                inference.off.extend(grounds.map(|&(candidate, _)| candidate));
            }
            if let Event::InHouse(house, ..) = event {
                inference.house = Some(house);
            }
            inference.off.sort_unstable();
            inferences.push(inference);
        }
        inferences.reverse();
        Some(inferences)
    }
}
