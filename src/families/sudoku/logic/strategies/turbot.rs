//! Fish of two or three strong links of one digit: skyscraper, kite, empty rectangle and their kin.

use super::{Cells, Flow, GO_ON, Hunt, Nine, Role, Strategy, Tenths, Unit, View, Why, named};

/// A house in which the digit must be at one of two ends, each a cell or a group in a box and line.
#[derive(Clone, Copy, Default)]
struct StrongLink {
    unit: Unit,
    ends: [Cells; 2],
    /// For each end, the digit's candidates that see all of it.
    watchers: [Cells; 2],
}

impl StrongLink {
    fn cells(&self) -> Cells {
        self.ends[0] | self.ends[1]
    }

    fn is_grouped(&self) -> bool {
        self.ends.iter().any(|end| end.has_several())
    }
}

/// A link, and the end at which a fish enters it.
#[derive(Clone, Copy)]
struct Leg<'a>(&'a StrongLink, usize);

impl Leg<'_> {
    fn entry(self) -> Cells {
        self.0.ends[self.1]
    }

    fn exit(self) -> Cells {
        self.0.ends[1 - self.1]
    }

    fn exit_watchers(self) -> Cells {
        self.0.watchers[1 - self.1]
    }
}

/// One link in each line, and two in each box.
const MAX_LINKS: usize = 18 + 9 * 2;

pub(super) fn two_links(view: &View, hunt: &mut Hunt, strategy: Strategy) -> Flow {
    let with_groups = matches!(strategy, Strategy::EmptyRectangle | Strategy::GroupedTurbotFish);
    each_digit(view, with_groups, |digit, links| {
        each_joined_pair(links, view.doomed(digit), |first, second| {
            let victims = first.0.watchers[first.1] & second.exit_watchers();
            if victims.is_empty() || !is_form_of(strategy, first, second) {
                return GO_ON;
            }
            hunt.offer(view.strike(Nine::single(digit), victims), |why| explain(why, digit, &[first, second]))
        })
    })
}

pub(super) fn three_links(view: &View, hunt: &mut Hunt) -> Flow {
    each_digit(view, true, |digit, links| {
        each_joined_pair(links, view.doomed(digit), |first, second| {
            let used = first.0.cells() | second.0.cells();
            each_leg_after(links, second, |third| {
                let victims = first.0.watchers[first.1] & third.exit_watchers();
                if victims.is_empty() || third.0.cells().meets(used) {
                    return GO_ON;
                }
                let legs = [first, second, third];
                let effect = view.strike(Nine::single(digit), victims);
                hunt.offer_harder(surcharge(&legs), effect, |why| explain(why, digit, &legs))
            })
        })
    })
}

/// Parallel lines are the easiest to see, and groups the hardest.
fn surcharge(legs: &[Leg]) -> Tenths {
    let kind = legs[0].0.unit.kind();
    if legs.iter().any(|leg| leg.0.is_grouped()) {
        3
    } else {
        Tenths::from(legs.iter().any(|leg| leg.0.unit.is_box() || leg.0.unit.kind() != kind))
    }
}

fn is_form_of(strategy: Strategy, first: Leg, second: Leg) -> bool {
    let in_line = |cells: Cells| cells.shared_units().any(|unit| !unit.is_box());
    let (a, b) = (first.0, second.0);
    let (grouped, in_lines) = (a.is_grouped() || b.is_grouped(), !a.unit.is_box() && !b.unit.is_box());
    let joined_by_line = in_line(first.exit() | second.entry());
    let parallel = in_lines && a.unit.kind() == b.unit.kind();
    let is_cross = |link: &StrongLink| {
        let kinds = link.ends.map(|end| end.has_several().then(|| end.shared_units().last().map(Unit::kind)));
        link.unit.is_box() && !in_line(link.cells()) && (kinds[0].is_none() || kinds[0] != kinds[1])
    };
    let is_plain_line = |link: &StrongLink| !link.unit.is_box() && !link.is_grouped();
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

/// Visits two legs in a row, of which the first starts in sight of a `doomed` candidate.
fn each_joined_pair<'a>(
    links: &'a [StrongLink],
    doomed: Cells,
    mut visit: impl FnMut(Leg<'a>, Leg<'a>) -> Flow,
) -> Flow {
    for link in links {
        for first in [Leg(link, 0), Leg(link, 1)] {
            if link.watchers[first.1].meets(doomed) {
                each_leg_after(links, first, |second| visit(first, second))?;
            }
        }
    }
    GO_ON
}

/// Visits the legs whose entry is false if the exit of `leg` is true.
fn each_leg_after<'a>(links: &'a [StrongLink], leg: Leg<'a>, mut visit: impl FnMut(Leg<'a>) -> Flow) -> Flow {
    let (watchers, cells) = (leg.exit_watchers(), leg.0.cells());
    for link in links {
        for next in [Leg(link, 0), Leg(link, 1)] {
            if next.entry().is_within(watchers) && !link.cells().meets(cells) {
                visit(next)?;
            }
        }
    }
    GO_ON
}

fn each_digit(view: &View, with_groups: bool, mut visit: impl FnMut(usize, &[StrongLink]) -> Flow) -> Flow {
    for digit in view.loose_digits() {
        let mut links = [StrongLink::default(); MAX_LINKS];
        let (places, mut count) = (view.cells(digit), 0);
        let mut add = |unit, ends: [Cells; 2]| {
            links[count] = StrongLink { unit, ends, watchers: ends.map(|end| end.common_peers() & places) };
            count += 1;
        };
        for unit in Unit::all() {
            let cells = places & unit.cells();
            if !cells.has_several() {
                continue;
            }
            let first = cells.first().alone();
            if !(cells - first).has_several() {
                add(unit, [first, cells - first]);
            } else if with_groups {
                each_split(unit, cells, |ends| add(unit, ends));
            }
        }
        visit(digit, &links[..count])?;
    }
    GO_ON
}

/// Visits each way to divide three or more cells of a house into two groups.
fn each_split(unit: Unit, cells: Cells, mut visit: impl FnMut([Cells; 2])) {
    if !unit.is_box() {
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
        if !rest.is_empty() && rest.shared_units().nth(1).is_some() {
            visit([cells - rest, rest]);
        }
    }
}

fn explain(why: &mut Why, digit: usize, legs: &[Leg]) -> String {
    let mut clauses = Vec::new();
    for (index, leg) in legs.iter().enumerate() {
        why.mark(Role::Off, Nine::single(digit), leg.entry());
        why.mark(Role::On, Nine::single(digit), leg.exit());
        if let Some(before) = legs[..index].last() {
            why.link((digit, before.exit()), (digit, leg.entry()), false);
        }
        why.link((digit, leg.entry()), (digit, leg.exit()), true);
        let (house, exit) = (why.house(leg.0.unit), why.one_of(leg.exit()));
        clauses.push(match index {
            0 => format!("{house} has it in {exit}"),
            _ => format!("hence not in {}, and {house} has it in {exit}", why.all_of(leg.entry())),
        });
    }
    let start = why.one_of(legs[0].entry());
    format!("Either {} is in {start}, or {}", named(digit), clauses.join(", "))
}
