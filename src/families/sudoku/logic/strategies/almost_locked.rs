//! The ALS wing, the general form of the WXYZ-wing and its larger sibling.
//!
//! An almost locked set has one candidate more than cells, all in one house. If a partner cell with
//! just the candidates X and Z sees every X of the set, then the partner or the set holds Z.

use super::{Cells, Effect, Flow, GO_ON, Hunt, Nine, Role, Spot, Tenths, Unit, View, Why, all_of, named};

struct AlmostLocked {
    unit: Unit,
    cells: Cells,
    digits: Nine,
}

pub(super) fn wing(view: &View, hunt: &mut Hunt) -> Flow {
    let partners = Partners::new(view);
    for size in [3, 4] {
        for unit in Unit::all() {
            if !hunt.wants(surcharge(size, 5)) {
                break;
            }
            let sets = view.digits_by_place().sets(unit);
            let usable = (0..9).filter(|&place| (2..=size + 1).contains(&sets[place].len())).collect();
            each_almost_locked(&sets, usable, size, &mut |places, digits| {
                let set = AlmostLocked { unit, cells: unit.cells_at(places), digits };
                set.try_partners(view, hunt, partners.within(digits) - unit.cells())
            })?;
        }
    }
    GO_ON
}

/// Explainer rates a wing highest if the fullest cell of its set has three candidates.
fn surcharge(size: usize, fullest: usize) -> Tenths {
    let distance = fullest.abs_diff(3) as Tenths;
    if size == 3 { 1 - distance.min(1) } else { 9 - distance }
}

/// Visits each choice of three or four `usable` sets that have one member more than that between them.
fn each_almost_locked(
    sets: &[Nine; 9],
    usable: Nine,
    size: usize,
    visit: &mut impl FnMut(Nine, Nine) -> Flow,
) -> Flow {
    let extensions = |(chosen, members): (Nine, Nine)| {
        let later = Nine(usable.0 & !0 << (u16::BITS - chosen.0.leading_zeros()));
        let extended = later.into_iter().map(move |next| (chosen | Nine::single(next), members | sets[next]));
        extended.filter(move |(_, members)| members.len() <= size + 1)
    };
    let mut visit =
        |(chosen, members): (Nine, Nine)| if members.len() > size { visit(chosen, members) } else { GO_ON };
    for one in extensions((Nine::NONE, Nine::NONE)) {
        for two in extensions(one) {
            for three in extensions(two) {
                if size == 3 { visit(three) } else { extensions(three).try_for_each(&mut visit) }?;
            }
        }
    }
    GO_ON
}

/// For each third of the digits and each subset of it, the cells with two candidates that have none
/// in that third outside the subset.
struct Partners([[Cells; 8]; 3]);

impl Partners {
    fn new(view: &View) -> Self {
        let table = |third| {
            std::array::from_fn(|subset| {
                view.with_count(2) - view.cells_of_any(Nine((7 - subset as u16) << (3 * third)))
            })
        };
        Self(std::array::from_fn(table))
    }

    /// The cells with two candidates, both among `digits`.
    fn within(&self, digits: Nine) -> Cells {
        (0..3)
            .fold(Cells::ALL, |cells, third| cells & self.0[third][usize::from(digits.0) >> (3 * third) & 7])
    }
}

impl AlmostLocked {
    fn try_partners(&self, view: &View, hunt: &mut Hunt, partners: Cells) -> Flow {
        let watchers = |digit| (self.cells & view.cells(digit)).common_peers() & view.cells(digit);
        for partner in partners {
            let (pair, unseen) = (view.digits(partner), self.cells - partner.peers());
            let [low, high] = pair.lowest_two();
            let [x, z] = match [low, high].map(|digit| unseen.meets(view.cells(digit))) {
                [true, true] => continue,
                [true, false] => [high, low],
                [false, _] => [low, high],
            };
            let is_doubly_linked = !unseen.meets(view.cells(z));
            if !is_doubly_linked && !watchers(z).meets(partner.peers()) {
                continue;
            }
            let mut effect = Effect::default();
            for digit in if is_doubly_linked { self.digits } else { Nine::single(z) } {
                effect.removals[digit] =
                    watchers(digit) & if pair.has(digit) { partner.peers() } else { Cells::ALL };
            }
            let fullest = self.cells.into_iter().fold(0, |most, spot| view.digits(spot).len().max(most));
            hunt.offer_harder(surcharge(self.digits.len() - 1, fullest), effect, |why| {
                self.explain(view, why, partner, [x, z], is_doubly_linked)
            })?;
        }
        GO_ON
    }

    fn explain(&self, view: &View, why: &mut Why, partner: Spot, [x, z]: [usize; 2], doubly: bool) -> String {
        let all = self.cells | partner.alone();
        why.mark(Role::Pattern, Nine::ALL, all);
        why.link((x, partner.alone()), (x, self.cells & view.cells(x)), false);
        let (house, cells, name) = (why.house(self.unit), why.all_of(self.cells), why.cell(partner));
        if doubly {
            why.link((z, partner.alone()), (z, self.cells & view.cells(z)), false);
            let digits = all_of(self.digits);
            return format!(
                "{name} and, in {house}, {cells} can hold only {digits}, none of them twice, and use them all up"
            );
        }
        why.mark(Role::Key, Nine::single(z), all);
        let (rest, holders) = (all_of(self.digits - Nine::single(x)), why.one_of(all & view.cells(z)));
        let (x, z) = (named(x), named(z));
        format!(
            "{name} is {z}, or it is {x} and leaves {cells} in {house} with just {rest}; in either case {holders} is {z}"
        )
    }
}
