//! Cuts a full grid into cages, and splits the cages whose sum tells too little.

use std::cmp::Reverse;

use super::any_of;
use crate::base::rng::Rng;
use crate::families::variants::cells::{Cell, Cells, Grid};
use crate::families::variants::layout::Cage;
use crate::families::variants::level::digits_at;
use crate::families::variants::params::{Demands, Difficulty};
use crate::families::variants::rules::NO_CAGES;
use crate::puzzle::Rejection;

/// Cuts the cages of one level. It makes every change both to a cage and to that cage's mirror image under
/// the profile's symmetry.
pub(super) struct Cutter<'a> {
    pub demands: &'a Demands,
    pub solution: &'a Grid,
    /// In the order of their first cells.
    pub cages: &'a mut Vec<Cage>,
}

impl Cutter<'_> {
    /// Grows one cage after another from the first free cell. Each cell that stays alone is then joined to
    /// its smallest neighbouring cage that can take it.
    pub(super) fn cut(&mut self, rng: &mut Rng) -> Result<(), Rejection> {
        self.cages.clear();
        let mut free = Cell::all(self.demands.size());
        let mut lone_cells = Cells::NONE;
        while let Some(start) = free.first() {
            let mut cage = Cells::of(start);
            let mut refused = Cells::NONE;
            let wanted = self.draw_size(rng);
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
                lone_cells |= cage;
            }
            free -= self.add(cage);
        }
        for lone_cell in lone_cells.into_iter().map(Cells::of) {
            let hosts = self.shapes().filter(|cage| cage.meets(lone_cell.neighbours()));
            let joined = hosts.filter_map(|host| self.completed(host | lone_cell)).min_by_key(Cells::len);
            // The cell may have been joined already, as the host or the mirror image of an earlier one.
            if let Some(joined) = joined
                && self.shapes().any(|cage| cage == lone_cell)
            {
                self.replace(&[joined]);
            }
        }
        if self.single_cells() > self.demands.single_cells() { Err(NO_CAGES) } else { Ok(()) }
    }

    fn draw_size(&self, rng: &mut Rng) -> usize {
        // The percentages of cages with two, three and four cells. All other cages are larger.
        let shares = match self.demands.style() {
            Difficulty::Easy => [55, 35, 10],
            Difficulty::Medium => [50, 35, 12],
            _ => [30, 35, 25],
        };
        let mut drawn = rng.below(100);
        let most = self.demands.max_cage_size;
        for (share, size) in shares.into_iter().zip(2..) {
            match drawn.checked_sub(share) {
                Some(left) => drawn = left,
                None => return most.min(size),
            }
        }
        rng.between(most.min(5) as u32, most as u32) as usize
    }

    /// The cage that these connected cells would make, or `None` if it would be too large or repeat a
    /// digit. Cells that overlap their mirror image make one cage together with it.
    fn completed(&self, cells: Cells) -> Option<Cells> {
        let image = self.demands.image(cells);
        let differ = |cells: Cells| digits_at(self.solution, cells).count_ones() as usize == cells.len();
        let (cage, twin) = if cells.meets(image) { (cells | image, Cells::NONE) } else { (cells, image) };
        (cage.len() <= self.demands.max_cage_size && differ(cage) && differ(twin)).then_some(cage)
    }

    /// Adds a cage and its image, and returns the cells of both.
    fn add(&mut self, cage: Cells) -> Cells {
        let image = self.demands.image(cage);
        self.insert(cage);
        if image != cage {
            self.insert(image);
        }
        cage | image
    }

    /// Adds one cage, and keeps the cages in the order of their first cells.
    fn insert(&mut self, cells: Cells) {
        let first = cells.first();
        let sum = cells.into_iter().map(|cell| self.solution[cell]).sum();
        let earlier = self.cages.iter().rposition(|other| other.cells.first() < first);
        self.cages.insert(earlier.map_or(0, |at| at + 1), Cage { cells, sum });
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

    /// Splits one cage so that both parts have `open` cells, which gives the solver a further sum to work
    /// with. It prefers the cage with the most open cells, and splits off two cells. It splits off a
    /// single cell only if no cage can give two. It returns `None` if no cage can be split.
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

    /// The two cages that arise from splitting `part` off `cage`. It is `None` if the split would not
    /// separate open cells, would leave the rest unconnected, or would add more than `spare` cages of one
    /// cell.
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
