//! The ALS wing, which generalises the WXYZ-wing to sets of three or four cells.
//!
//! An *almost locked set* (ALS) is some cells of one house that have one candidate more than there are
//! cells. If it loses any one digit, it must hold all the others. A *partner* is a cell outside that house
//! with just two of the set's digits, X and Z, that sees every X of the set.
//!
//! For example, let r1c1, r1c2 and r1c4 have the candidates 12, 23 and 34, and the partner r2c1 have 1 and
//! 4. Either r2c1 is 4, or it is 1, which leaves the set with 2, 3 and 4 and so puts the 4 into r1c4. In
//! both cases r2c5, which sees r2c1 and r1c4, cannot be 4.
//!
//! If the partner sees every Z of the set as well, the two are *doubly linked*. The set and the partner
//! then hold each of the digits exactly once, so every digit can be struck around them.

use super::{
    BoardView, CellId, CellSet, Effect, Evidence, FindCollector, Flow, GO_ON, HouseId, Role, SmallSet, Tenths,
};

struct AlmostLocked {
    house: HouseId,
    cells: CellSet,
    digits: SmallSet,
}

pub(super) fn wing(view: &BoardView, collector: &mut FindCollector) -> Flow {
    let partners = Partners::new(view);
    for size in [3, 4] {
        for house in HouseId::all() {
            // A fullest cell of five candidates gives the lowest surcharge for either size.
            if !collector.wants(surcharge(size, 5)) {
                break;
            }
            let sets = view.digits_by_place().sets(house);
            let usable = (0..9).filter(|&place| (2..=size + 1).contains(&sets[place].len())).collect();
            each_almost_locked(&sets, usable, size, &mut |places, digits| {
                let set = AlmostLocked { house, cells: house.cells_at(places), digits };
                set.try_partners(view, collector, partners.within(digits) - house.cells())
            })?;
        }
    }
    GO_ON
}

/// What a wing adds to the score. `fullest` is the largest number of candidates in a cell of the set.
/// Sukaku Explainer rates a wing highest if that is three.
fn surcharge(size: usize, fullest: usize) -> Tenths {
    let distance = fullest.abs_diff(3) as Tenths;
    if size == 3 { 1 - distance.min(1) } else { 9 - distance }
}

/// Visits each choice of `size` of the `usable` sets that have `size + 1` members between them. `size` is
/// 3 or 4.
fn each_almost_locked(
    sets: &[SmallSet; 9],
    usable: SmallSet,
    size: usize,
    visit: &mut impl FnMut(SmallSet, SmallSet) -> Flow,
) -> Flow {
    // Each way to add one set after the last chosen one, without getting too many members.
    let extensions = |(chosen, members): (SmallSet, SmallSet)| {
        let later = SmallSet(usable.0 & !0 << (u16::BITS - chosen.0.leading_zeros()));
        let extended =
            later.into_iter().map(move |next| (chosen | SmallSet::single(next), members | sets[next]));
        extended.filter(move |(_, members)| members.len() <= size + 1)
    };
    let mut visit = |(chosen, members): (SmallSet, SmallSet)| {
        if members.len() > size { visit(chosen, members) } else { GO_ON }
    };
    for one in extensions((SmallSet::NONE, SmallSet::NONE)) {
        for two in extensions(one) {
            for three in extensions(two) {
                if size == 3 {
                    visit(three)?;
                } else {
                    extensions(three).try_for_each(&mut visit)?;
                }
            }
        }
    }
    GO_ON
}

/// A table for finding the cells with two candidates that both lie in a given set of digits.
///
/// One entry for each of the 512 sets would take too long to fill. So the digits are split into thirds: 1
/// to 3, 4 to 6 and 7 to 9. For each third and each of its eight subsets, the table has the cells that
/// have no other candidate within that third. A lookup intersects three entries.
struct Partners([[CellSet; 8]; 3]);

impl Partners {
    fn new(view: &BoardView) -> Self {
        let table = |third| {
            std::array::from_fn(|subset| {
                view.with_count(2) - view.cells_of_any(SmallSet((7 - subset as u16) << (3 * third)))
            })
        };
        Self(std::array::from_fn(table))
    }

    /// The cells with two candidates, both among `digits`.
    fn within(&self, digits: SmallSet) -> CellSet {
        (0..3).fold(CellSet::ALL, |cells, third| {
            cells & self.0[third][usize::from(digits.0) >> (3 * third) & 7]
        })
    }
}

impl AlmostLocked {
    fn try_partners(&self, view: &BoardView, collector: &mut FindCollector, partners: CellSet) -> Flow {
        // The candidates of a digit that see all its places in the set.
        let seen_by = |digit| (self.cells & view.cells(digit)).common_peers() & view.cells(digit);
        for partner in partners {
            let pair = view.digits(partner);
            let unseen = self.cells - partner.peers();
            let [low, high] = pair.lowest_two();
            // X is a digit whose places in the set are all seen by the partner.
            let [x, z] = match [low, high].map(|digit| unseen.meets(view.cells(digit))) {
                [true, true] => continue,
                [true, false] => [high, low],
                [false, _] => [low, high],
            };
            let is_doubly_linked = !unseen.meets(view.cells(z));
            if !is_doubly_linked && !seen_by(z).meets(partner.peers()) {
                continue;
            }
            let mut effect = Effect::default();
            for digit in if is_doubly_linked { self.digits } else { SmallSet::single(z) } {
                effect.removals[digit] =
                    seen_by(digit) & if pair.has(digit) { partner.peers() } else { CellSet::ALL };
            }
            let fullest = self.cells.into_iter().fold(0, |most, cell| view.digits(cell).len().max(most));
            collector.offer_harder(surcharge(self.digits.len() - 1, fullest), effect, |evidence| {
                self.explain(view, evidence, partner, [x, z], is_doubly_linked)
            })?;
        }
        GO_ON
    }

    fn explain(
        &self,
        view: &BoardView,
        evidence: &mut Evidence,
        partner: CellId,
        [x, z]: [usize; 2],
        doubly: bool,
    ) {
        let all = self.cells | partner.as_set();
        evidence.mark_pattern(self.digits, all);
        evidence.link((x, partner.as_set()), (x, self.cells & view.cells(x)), false);
        evidence.add_house(self.house);
        if doubly {
            evidence.link((z, partner.as_set()), (z, self.cells & view.cells(z)), false);
        } else {
            evidence.mark(Role::Key, SmallSet::single(z), all);
        }
    }
}
