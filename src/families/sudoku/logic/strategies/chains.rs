//! Chains and cycles of alternating strong and weak links.
//!
//! A chain supposes its first candidate false and ends in one that must then be true, so whatever
//! conflicts with both is false. If the two ends conflict with each other it is a cycle, and the same
//! holds at each of its weak links. A breadth-first search from every start finds the shortest.

use super::{Cells, Effect, Flow, GO_ON, Hunt, Nine, Role, SPOTS, Spot, Tenths, View, Why, list, named};

/// The links that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    /// Links between the places of one digit.
    X,
    /// Strong links within cells, and weak links between them.
    Xy,
    /// All of them.
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Chain,
    Cycle,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    digit: u8,
    spot: Spot,
}

impl Node {
    fn new(digit: usize, spot: Spot) -> Self {
        Self { digit: digit as u8, spot }
    }

    fn digit(self) -> usize {
        self.digit.into()
    }
}

/// A strong link that the search has crossed, and the index of the hop before it.
#[derive(Clone, Copy, Default)]
struct Hop {
    off: Node,
    on: Node,
    before: u16,
}

/// Explainer adds a tenth whenever a chain's length passes one of these.
const LENGTH_STEPS: [usize; 10] = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96];

fn surcharge(form: Form, strong_links: usize) -> Tenths {
    let length = 2 * strong_links - if form == Form::Cycle { 2 } else { 0 };
    LENGTH_STEPS.iter().take_while(|&&step| length > step).count() as Tenths
}

pub(super) fn find(view: &View, hunt: &mut Hunt, links: Links, form: Form) -> Flow {
    let in_cells = if links == Links::X { Cells::NONE } else { view.with_count(2) };
    let mut search =
        Search { view, links, form, in_cells, nodes: [Cells::NONE; 9], hops: [Hop::default(); _] };
    let digits = if links == Links::X { view.loose_digits().collect() } else { Nine::ALL };
    for digit in digits {
        let in_houses = if links == Links::Xy { Cells::NONE } else { view.linked(digit) };
        search.nodes[digit] = in_houses | in_cells & view.cells(digit);
    }
    for digit in digits {
        for spot in search.nodes[digit] {
            search.from(Node::new(digit, spot), hunt)?;
        }
    }
    GO_ON
}

struct Search<'a> {
    view: &'a View<'a>,
    links: Links,
    form: Form,
    /// The cells whose two candidates are a strong link.
    in_cells: Cells,
    /// The candidates that have a strong link.
    nodes: [Cells; 9],
    /// The queue, which also records the paths. No candidate is found true twice.
    hops: [Hop; 9 * 81],
}

/// The state of the search from one start.
struct Frontier {
    not_yet_off: [Cells; 9],
    not_yet_on: [Cells; 9],
    length: usize,
}

impl Search<'_> {
    fn from(&mut self, start: Node, hunt: &mut Hunt) -> Flow {
        let mut goals = self.goals(start);
        if goals.iter().all(|cells| cells.is_empty()) {
            return GO_ON;
        }
        let mut frontier = Frontier { not_yet_off: self.nodes, not_yet_on: self.nodes, length: 0 };
        frontier.not_yet_off[start.digit()] -= start.spot.alone();
        frontier.not_yet_on[start.digit()] -= start.spot.alone();
        self.cross(&mut frontier, start, u16::MAX);
        let mut done = 0;
        for strong_links in 2.. {
            let (level, extra) = (done..frontier.length, surcharge(self.form, strong_links));
            if level.is_empty() || !hunt.wants(extra) {
                break;
            }
            done = level.end;
            for index in level {
                self.follow(&mut frontier, index);
            }
            for index in done..frontier.length {
                let end = self.hops[index].on;
                if goals[end.digit()].has(end.spot) && hunt.wants(extra) {
                    goals[end.digit()] -= end.spot.alone();
                    self.offer(hunt, index, extra)?;
                }
            }
        }
        GO_ON
    }

    /// The ends that would strike something together with `start`. Each chain can be read from both
    /// sides, so only ends after the start count.
    fn goals(&self, start: Node) -> [Cells; 9] {
        let (view, own, spot) = (self.view, start.digit(), start.spot);
        let victims = spot.peers() & if self.links == Links::X { view.doomed(own) } else { view.cells(own) };
        let mut goals = [Cells::NONE; 9];
        goals[own] = match self.form {
            Form::Chain => victims.any_peers(),
            Form::Cycle => victims.any_peers() & spot.peers(),
        }
        .after(spot);
        if self.links == Links::Any {
            let digits = view.digits(spot);
            for (digit, goal) in goals.iter_mut().enumerate().skip(own + 1) {
                *goal = match self.form {
                    Form::Chain if digits.has(digit) => spot.peers(),
                    Form::Chain => victims,
                    Form::Cycle if digits.len() > 2 => spot.alone(),
                    Form::Cycle => Cells::NONE,
                };
            }
        }
        std::array::from_fn(|digit| goals[digit] & self.nodes[digit])
    }

    /// Follows the weak links from the true candidate of a hop.
    fn follow(&mut self, frontier: &mut Frontier, index: usize) {
        let on = self.hops[index].on;
        let offs = frontier.not_yet_off[on.digit()] & on.spot.peers();
        frontier.not_yet_off[on.digit()] -= offs;
        for spot in offs {
            self.cross(frontier, Node { spot, ..on }, index as u16);
        }
        if self.links == Links::Any {
            for digit in self.view.digits(on.spot) - Nine::single(on.digit()) {
                if frontier.not_yet_off[digit].has(on.spot) {
                    frontier.not_yet_off[digit] -= on.spot.alone();
                    self.cross(frontier, Node::new(digit, on.spot), index as u16);
                }
            }
        }
    }

    /// Follows the strong links from a false candidate.
    fn cross(&mut self, frontier: &mut Frontier, off: Node, before: u16) {
        let mut reach = |digit: usize, cells: Cells| {
            for spot in cells & frontier.not_yet_on[digit] {
                self.hops[frontier.length] = Hop { off, on: Node::new(digit, spot), before };
                frontier.length += 1;
            }
            frontier.not_yet_on[digit] -= cells;
        };
        if self.in_cells.has(off.spot) {
            reach((self.view.digits(off.spot) - Nine::single(off.digit())).first(), off.spot.alone());
        }
        if self.links != Links::Xy {
            reach(off.digit(), self.view.partners(off.digit(), off.spot));
        }
    }

    /// The hops of a chain, from its end back to its start.
    fn back_from(&self, index: usize) -> impl Iterator<Item = Hop> {
        std::iter::successors(Some(self.hops[index]), |hop| self.hops.get(usize::from(hop.before)).copied())
    }

    fn offer(&self, hunt: &mut Hunt, index: usize, extra: Tenths) -> Flow {
        let (mut seen, mut next, mut effect) = ([Nine::NONE; SPOTS], None, Effect::default());
        for hop in self.back_from(index) {
            for node in [hop.on, hop.off] {
                // A chain that crosses itself is sound, but holds a shorter one that is easier to follow.
                if seen[node.spot.index()].has(node.digit()) {
                    return GO_ON;
                }
                seen[node.spot.index()] |= Nine::single(node.digit());
            }
            if let (Some(off), Form::Cycle) = (next.replace(hop.off), self.form) {
                effect = effect.and(self.conflicting_with_both(hop.on, off));
            }
        }
        let Some(start) = next else { return GO_ON };
        effect = effect.and(self.conflicting_with_both(start, self.hops[index].on));
        hunt.offer_harder(extra, effect, |why| self.explain(why, index))
    }

    fn conflicting_with_both(&self, a: Node, b: Node) -> Effect {
        let strike = |node: Node, cells| self.view.strike(Nine::single(node.digit()), cells);
        if a.digit == b.digit {
            strike(a, a.spot.peers() & b.spot.peers())
        } else if a.spot == b.spot {
            self.view.strike(Nine::ALL - Nine::single(a.digit()) - Nine::single(b.digit()), a.spot.alone())
        } else {
            strike(a, a.spot.peers() & b.spot.alone()).and(strike(b, b.spot.peers() & a.spot.alone()))
        }
    }

    fn explain(&self, why: &mut Why, index: usize) -> String {
        let mut nodes: Vec<Node> = self.back_from(index).flat_map(|hop| [hop.on, hop.off]).collect();
        nodes.reverse();
        let (start, end) = (nodes[0], nodes[nodes.len() - 1]);
        let group = |node: Node| (node.digit(), node.spot.alone());
        let mut claims = Vec::new();
        for (place, &node) in nodes.iter().enumerate() {
            let is_off = place % 2 == 0;
            why.mark(
                if is_off { Role::Off } else { Role::On },
                Nine::single(node.digit()),
                node.spot.alone(),
            );
            if let Some(&next) = nodes.get(place + 1).or((self.form == Form::Cycle).then_some(&start)) {
                why.link(group(node), group(next), is_off);
            }
            let verb = if is_off { "is not" } else { "is" };
            claims.push(format!("{} {verb} {}", why.cell(node.spot), named(node.digit())));
        }
        let premise = format!("If {}, then {}", claims[0], list(&claims[1..], "and"));
        let [start, end] =
            [start, end].map(|node| format!("{} is {}", why.cell(node.spot), named(node.digit())));
        match self.form {
            Form::Chain => format!("{premise}; therefore {start} or {end}"),
            Form::Cycle => format!(
                "{premise}, which closes a cycle: either all of these claims hold, or all their opposites"
            ),
        }
    }
}
