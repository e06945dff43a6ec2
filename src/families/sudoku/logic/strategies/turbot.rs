//! Patterns of two or three strong links of one digit: skyscraper, kite, turbot fish and empty rectangle.
//!
//! For example, let the 5 of row 1 be in r1c1 or r1c4, and the 5 of row 5 in r5c1 or r5c5. r1c1 and r5c1
//! share a column, so at most one of them is 5. Hence r1c4 or r5c5 is 5, and a cell that sees both, such
//! as r2c5, cannot be 5. That is a skyscraper. The other patterns reason the same way, and differ only in
//! the kinds of their houses.

use super::{
    BoardView, CellSet, Evidence, FindCollector, Flow, GO_ON, HouseId, Role, SmallSet, Strategy, Tenths,
};

/// A house in which the digit must be at one of two ends. An end is one cell, or a *group* of cells that
/// share both a box and a line.
#[derive(Clone, Copy, Default)]
struct StrongLink {
    house: HouseId,
    ends: [CellSet; 2],
    /// For each end, the digit's candidates that see all of it.
    seen_by: [CellSet; 2],
}

impl StrongLink {
    fn cells(&self) -> CellSet {
        self.ends[0] | self.ends[1]
    }

    fn is_grouped(&self) -> bool {
        self.ends.iter().any(|end| end.has_several())
    }
}

/// A strong link with a direction. If the digit is not at its entry, then it is at its exit.
#[derive(Clone, Copy)]
struct DirectedLink<'a> {
    link: &'a StrongLink,
    /// The index of the entry among the link's two ends.
    entry: usize,
}

impl<'a> DirectedLink<'a> {
    fn both_ways(link: &'a StrongLink) -> [Self; 2] {
        [Self { link, entry: 0 }, Self { link, entry: 1 }]
    }

    fn entry(self) -> CellSet {
        self.link.ends[self.entry]
    }

    fn exit(self) -> CellSet {
        self.link.ends[1 - self.entry]
    }

    fn seeing_entry(self) -> CellSet {
        self.link.seen_by[self.entry]
    }

    fn seeing_exit(self) -> CellSet {
        self.link.seen_by[1 - self.entry]
    }
}

/// A digit has at most one strong link in each line, and two in each box.
const MAX_LINKS: usize = 18 + 9 * 2;

pub(super) fn two_links(view: &BoardView, collector: &mut FindCollector, strategy: Strategy) -> Flow {
    let with_groups = matches!(strategy, Strategy::EmptyRectangle | Strategy::GroupedTurbotFish);
    each_digit(view, with_groups, |digit, links| {
        each_joined_pair(links, view.unplaceable(digit), |first, second| {
            let targets = first.seeing_entry() & second.seeing_exit();
            if targets.is_empty() || !is_form_of(strategy, first, second) {
                return GO_ON;
            }
            collector.offer(view.strike(SmallSet::single(digit), targets), |evidence| {
                explain(evidence, digit, &[first, second])
            })
        })
    })
}

pub(super) fn three_links(view: &BoardView, collector: &mut FindCollector) -> Flow {
    each_digit(view, true, |digit, links| {
        each_joined_pair(links, view.unplaceable(digit), |first, second| {
            let used = first.link.cells() | second.link.cells();
            each_link_after(links, second, |third| {
                let targets = first.seeing_entry() & third.seeing_exit();
                if targets.is_empty() || third.link.cells().meets(used) {
                    return GO_ON;
                }
                let path = [first, second, third];
                let effect = view.strike(SmallSet::single(digit), targets);
                collector.offer_harder(surcharge(&path), effect, |evidence| explain(evidence, digit, &path))
            })
        })
    })
}

/// What three links add to the score: nothing in parallel lines, a tenth in mixed houses, and three tenths
/// with a group.
fn surcharge(path: &[DirectedLink]) -> Tenths {
    let kind = path[0].link.house.kind();
    if path.iter().any(|directed| directed.link.is_grouped()) {
        3
    } else {
        Tenths::from(
            path.iter().any(|directed| directed.link.house.is_box() || directed.link.house.kind() != kind),
        )
    }
}

/// Whether two joined links form the pattern that this strategy is named for.
fn is_form_of(strategy: Strategy, first: DirectedLink, second: DirectedLink) -> bool {
    let in_line = |cells: CellSet| cells.shared_houses().any(|house| !house.is_box());
    let (a, b) = (first.link, second.link);
    let grouped = a.is_grouped() || b.is_grouped();
    let in_lines = !a.house.is_box() && !b.house.is_box();
    let joined_by_line = in_line(first.exit() | second.entry());
    let parallel = in_lines && a.house.kind() == b.house.kind();
    // The places in the box of an empty rectangle form a cross: one end lies along a row, and the other
    // along a column.
    let is_cross = |link: &StrongLink| {
        let kinds =
            link.ends.map(|end| end.has_several().then(|| end.shared_houses().last().map(HouseId::kind)));
        link.house.is_box() && !in_line(link.cells()) && (kinds[0].is_none() || kinds[0] != kinds[1])
    };
    let is_plain_line = |link: &StrongLink| !link.house.is_box() && !link.is_grouped();
    let empty_rectangle =
        joined_by_line && (is_cross(a) && is_plain_line(b) || is_cross(b) && is_plain_line(a));
    match strategy {
        Strategy::EmptyRectangle => empty_rectangle,
        Strategy::GroupedTurbotFish => grouped && !empty_rectangle,
        _ if grouped => false,
        // With both pairs of ends in a line it is an X-wing.
        Strategy::Skyscraper => parallel && joined_by_line && !in_line(first.entry() | second.exit()),
        Strategy::TwoStringKite => in_lines && !parallel,
        _ => !in_lines || parallel && !joined_by_line,
    }
}

/// Visits two links of which the second follows from the first. It skips a first link whose entry no
/// unplaceable candidate sees, because such a pattern can strike nothing.
fn each_joined_pair<'a>(
    links: &'a [StrongLink],
    unplaceable: CellSet,
    mut visit: impl FnMut(DirectedLink<'a>, DirectedLink<'a>) -> Flow,
) -> Flow {
    for link in links {
        for first in DirectedLink::both_ways(link) {
            if first.seeing_entry().meets(unplaceable) {
                each_link_after(links, first, |second| visit(first, second))?;
            }
        }
    }
    GO_ON
}

/// Visits the links whose entry cannot hold the digit if the exit of `directed` holds it.
fn each_link_after<'a>(
    links: &'a [StrongLink],
    directed: DirectedLink<'a>,
    mut visit: impl FnMut(DirectedLink<'a>) -> Flow,
) -> Flow {
    let seen_by = directed.seeing_exit();
    let cells = directed.link.cells();
    for link in links {
        for next in DirectedLink::both_ways(link) {
            if next.entry().is_within(seen_by) && !link.cells().meets(cells) {
                visit(next)?;
            }
        }
    }
    GO_ON
}

/// Visits each digit that has unplaceable candidates, with all its strong links.
fn each_digit(
    view: &BoardView,
    with_groups: bool,
    mut visit: impl FnMut(usize, &[StrongLink]) -> Flow,
) -> Flow {
    for digit in view.digits_with_unplaceable() {
        let mut links = [StrongLink::default(); MAX_LINKS];
        let places = view.cells(digit);
        let mut count = 0;
        let mut add = |house, ends: [CellSet; 2]| {
            links[count] = StrongLink { house, ends, seen_by: ends.map(|end| end.common_peers() & places) };
            count += 1;
        };
        for house in HouseId::all() {
            let cells = places & house.cells();
            if !cells.has_several() {
                continue;
            }
            let first = cells.first().as_set();
            if !(cells - first).has_several() {
                add(house, [first, cells - first]);
            } else if with_groups {
                each_split(house, cells, |ends| add(house, ends));
            }
        }
        visit(digit, &links[..count])?;
    }
    GO_ON
}

/// Visits each way to divide three or more cells of a house into two groups.
fn each_split(house: HouseId, cells: CellSet, mut visit: impl FnMut([CellSet; 2])) {
    if !house.is_box() {
        let rest = cells - cells.first().block().cells();
        if !rest.is_empty() && rest.is_within(rest.first().block().cells()) {
            visit([cells - rest, rest]);
        }
        return;
    }
    // One of the groups holds the first cell, and can take all of that cell's row or column.
    let first = cells.first();
    for line in [first.row(), first.column()] {
        let rest = cells - line.cells();
        if !rest.is_empty() && rest.shared_houses().nth(1).is_some() {
            visit([cells - rest, rest]);
        }
    }
}

fn explain(evidence: &mut Evidence, digit: usize, path: &[DirectedLink]) {
    for (index, directed) in path.iter().enumerate() {
        evidence.mark(Role::Off, SmallSet::single(digit), directed.entry());
        evidence.mark(Role::On, SmallSet::single(digit), directed.exit());
        if let Some(before) = path[..index].last() {
            evidence.link((digit, before.exit()), (digit, directed.entry()), false);
        }
        evidence.link((digit, directed.entry()), (digit, directed.exit()), true);
        evidence.add_house(directed.link.house);
    }
}
