//! Cuts a full grid into cages, and splits those that hide too much.

use std::cmp::Reverse;

use super::any_of;
use crate::base::rng::Rng;
use crate::families::variants::cells::{Cell, Cells, Grid};
use crate::families::variants::layout::Cage;
use crate::families::variants::level::digits_at;
use crate::families::variants::params::{Demands, Difficulty};
use crate::families::variants::rules::NO_CAGES;
use crate::puzzle::Rejection;

/// Every change is made to a cage and to its image under the profile's symmetry alike.
pub(super) struct Cutter<'a> {
    pub demands: &'a Demands,
    pub solution: &'a Grid,
    /// In the order of their first cells.
    pub cages: &'a mut Vec<Cage>,
}

impl Cutter<'_> {
    /// Grows each cage from the first free cell, and then joins stray cells to their neighbours.
    pub(super) fn cut(&mut self, rng: &mut Rng) -> Result<(), Rejection> {
        self.cages.clear();
        let (mut free, mut strays) = (Cell::all(self.demands.size()), Cells::NONE);
        while let Some(start) = free.first() {
            let (mut cage, mut refused, wanted) = (Cells::of(start), Cells::NONE, self.draw_size(rng));
            for _ in 1..wanted {
                while let Some(cell) = any_of((cage.neighbours() & free) - cage - refused, rng) {
                    if let Some(grown) = self.completed(cage | Cells::of(cell)) {
                        cage = grown;
                        break;
                    }
                    refused |= Cells::of(cell);
                }
                if cage.len() >= wanted {
                    break;
                }
            }
            if cage == Cells::of(start) {
                strays |= cage;
            }
            free -= self.add(cage);
        }
        for stray in strays.into_iter().map(Cells::of) {
            let hosts = self.shapes().filter(|cage| cage.meets(stray.neighbours()));
            let joined = hosts.filter_map(|host| self.completed(host | stray)).min_by_key(Cells::len);
            if let Some(joined) = joined.filter(|_| self.shapes().any(|cage| cage == stray)) {
                self.replace(&[joined]);
            }
        }
        if self.single_cells() > self.demands.single_cells() { Err(NO_CAGES) } else { Ok(()) }
    }

    fn draw_size(&self, rng: &mut Rng) -> usize {
        // In percent, for cages of two, three, four and more cells.
        let shares = match self.demands.style() {
            Difficulty::Easy => [55, 35, 10],
            Difficulty::Medium => [50, 35, 12],
            _ => [30, 35, 25],
        };
        let (mut drawn, most) = (rng.below(100), self.demands.max_cage_size);
        for (share, size) in shares.into_iter().zip(2..) {
            match drawn.checked_sub(share) {
                Some(left) => drawn = left,
                None => return most.min(size),
            }
        }
        rng.between(most.min(5) as u32, most as u32) as usize
    }

    /// The cage that connected cells make, which takes in their image if they overlap it.
    fn completed(&self, cells: Cells) -> Option<Cells> {
        let image = self.demands.image(cells);
        let differ = |cells: Cells| digits_at(self.solution, cells).count_ones() as usize == cells.len();
        let (cage, twin) = if cells.meets(image) { (cells | image, Cells::NONE) } else { (cells, image) };
        (cage.len() <= self.demands.max_cage_size && differ(cage) && differ(twin)).then_some(cage)
    }

    /// Adds a cage and its image, and returns the cells of both.
    fn add(&mut self, cage: Cells) -> Cells {
        let image = self.demands.image(cage);
        for cells in [cage, image].into_iter().take(1 + usize::from(image != cage)) {
            let (first, sum) = (cells.first(), cells.into_iter().map(|cell| self.solution[cell]).sum());
            let earlier = self.cages.iter().rposition(|other| other.cells.first() < first);
            self.cages.insert(earlier.map_or(0, |at| at + 1), Cage { cells, sum });
        }
        cage | image
    }

    fn shapes(&self) -> impl Iterator<Item = Cells> {
        self.cages.iter().map(|cage| cage.cells)
    }

    /// Puts these cages and their images in the place of those that they overlap.
    fn replace(&mut self, parts: &[Cells]) {
        for &part in parts.iter().filter(|part| !part.is_empty()) {
            let both = part | self.demands.image(part);
            self.cages.retain(|cage| !cage.cells.meets(both));
            self.add(part);
        }
    }

    fn single_cells(&self) -> usize {
        self.shapes().filter(|cage| cage.len() == 1).count()
    }

    /// Splits one cage between cells that are still `open`, so that its sum tells more. It takes two
    /// cells off the cage with the most open ones, and a single cell only as a last resort.
    pub(super) fn split(&mut self, open: Cells, rng: &mut Rng) -> Option<()> {
        let mut stuck: Vec<Cells> = self.shapes().filter(|&cage| (cage & open).len() > 1).collect();
        rng.shuffle(&mut stuck);
        stuck.sort_by_cached_key(|&cage| Reverse((cage & open).len()));
        let spare = self.demands.single_cells().saturating_sub(self.single_cells());
        let pairs = stuck.iter().filter(|cage| cage.len() > 3).flat_map(|&cage| {
            let later = move |cell: Cell| {
                (Cells::of(cell).neighbours() & cage).into_iter().filter(move |&other| other > cell)
            };
            cage.into_iter().flat_map(move |cell| {
                later(cell).map(move |other| (cage, Cells::of(cell) | Cells::of(other), 0))
            })
        });
        let singles =
            stuck.iter().flat_map(|&cage| cage.into_iter().map(move |cell| (cage, Cells::of(cell), spare)));
        let parts =
            pairs.chain(singles).find_map(|(cage, part, spare)| self.parts(cage, part, open, spare))?;
        self.replace(&parts);
        Some(())
    }

    /// A part and the rest of its cage, if that is a proper split with at most `spare` single cells.
    fn parts(&self, cage: Cells, part: Cells, open: Cells, spare: usize) -> Option<[Cells; 2]> {
        let image = self.demands.image(part);
        let rest = cage - part - image;
        let singles =
            |cells: Cells| if cells.len() == 1 { (cells | self.demands.image(cells)).len() } else { 0 };
        let tells = part.meets(open) && (cage - part).meets(open);
        let is_proper = (image == part || !image.meets(part)) && rest.is_connected();
        (tells && is_proper && singles(part) + singles(rest) <= spare).then_some([part, rest])
    }
}
