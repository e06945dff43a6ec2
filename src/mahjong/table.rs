//! A deal sorted into groups of matching tiles, and the ways to pair each group.

use std::ops::Range;

use super::lanes::Lanes;
use super::layout::TileId;
use super::wiring::{Seat, Wiring};

/// The most tiles that may all match each other. Work grows with its square.
pub(super) const MAX_GROUP: usize = 64;

/// One way to pair tiles of a group.
///
/// A group of four has three links, from its first tile to each of the others, and the two tiles that
/// remain are a pair by implication. Any other group has a link for each pair. Either way, two links
/// exclude each other exactly if they share a tile.
#[derive(Debug, Clone, Copy)]
pub(super) struct Link {
    pub tiles: [TileId; 2],
    /// Where its tiles are among the seats of their group.
    pub seats: [u8; 2],
}

/// A group that does not have four tiles.
#[derive(Debug, Clone)]
pub(super) struct Crowd {
    pub seats: Range<usize>,
    pub links: Range<usize>,
}

/// A deal, sorted into its groups of matching tiles.
#[derive(Debug, Default)]
pub(super) struct Table {
    pub quads: Vec<[Seat; 4]>,
    pub crowds: Vec<Crowd>,
    pub crowd_seats: Vec<Seat>,
    /// Three for each quad, then those of the crowds.
    pub links: Vec<Link>,
    groups: Vec<Vec<Seat>>,
}

impl Table {
    /// `groups` has a small number for each tile, which at most [`MAX_GROUP`] tiles share.
    pub(super) fn lay(&mut self, wiring: &Wiring, groups: &[u8]) {
        self.groups.iter_mut().for_each(Vec::clear);
        for (&seat, &group) in wiring.seats.iter().zip(groups) {
            if self.groups.len() <= usize::from(group) {
                self.groups.resize(usize::from(group) + 1, Vec::new());
            }
            self.groups[usize::from(group)].push(seat);
        }
        let link = |group: &[Seat], a: usize, b: usize| Link {
            tiles: [group[a].tile(), group[b].tile()],
            seats: [a as u8, b as u8],
        };
        self.quads.clear();
        self.quads.extend(self.groups.iter().filter_map(|group| <[Seat; 4]>::try_from(&group[..]).ok()));
        self.links.clear();
        self.links.extend(self.quads.iter().flat_map(|quad| [1, 2, 3].map(|other| link(quad, 0, other))));
        self.crowds.clear();
        self.crowd_seats.clear();
        for group in self.groups.iter().filter(|group| ![0, 4].contains(&group.len())) {
            let (seats, links) = (self.crowd_seats.len(), self.links.len());
            self.crowd_seats.extend(group);
            self.links.extend((0..group.len()).flat_map(|b| (0..b).map(move |a| link(group, a, b))));
            self.crowds.push(Crowd { seats: seats..self.crowd_seats.len(), links: links..self.links.len() });
        }
    }

    /// The one or two pairs that a link stands for.
    pub(super) fn pairs(&self, link: usize) -> impl Iterator<Item = [TileId; 2]> {
        let rest =
            self.quads.get(link / 3).map(|quad| [[2, 3], [1, 3], [1, 2]][link % 3].map(|at| quad[at].tile()));
        std::iter::once(self.links[link].tiles).chain(rest)
    }
}

/// The lanes in which each tile of a quad goes, if tiles that are `ready` go in the `allowed` pairings.
#[inline(always)]
pub(super) fn pair_off([a, b, c, d]: [Lanes; 4], [ab_cd, ac_bd, ad_bc]: [Lanes; 3]) -> [Lanes; 4] {
    [
        a & (b & ab_cd | c & ac_bd | d & ad_bc),
        b & (a & ab_cd | d & ac_bd | c & ad_bc),
        c & (d & ab_cd | a & ac_bd | b & ad_bc),
        d & (c & ab_cd | b & ac_bd | a & ad_bc),
    ]
}
