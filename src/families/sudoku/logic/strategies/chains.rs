//! Chains and cycles of alternating strong and weak links.
//!
//! A chain supposes that its first candidate is false, or *off*. A strong link then makes the next
//! candidate true, or *on*, a weak link makes the next one false, and so on, until the chain ends in a
//! true candidate. So the first or the last candidate is true, and any candidate that conflicts with both
//! is false. For example:
//!
//! ```text
//! r1c1 is not 1   supposed
//! r1c1 is 2       strong link: the cell has only 1 and 2
//! r1c5 is not 2   weak link: same row
//! r1c5 is 3       strong link: the cell has only 2 and 3
//! r5c5 is not 3   weak link: same column
//! r5c5 is 1       strong link: the cell has only 1 and 3
//! ```
//!
//! So r1c1 or r5c5 is 1, and r5c1, which sees both, is not.
//!
//! If the two ends conflict with each other, the chain is a *cycle*. It can then be cut open at any weak
//! link, so the same conclusion holds for the two ends of each. A breadth-first search from every start
//! finds the shortest chains.

use super::proofs::length_surcharge;
use super::{
    BoardView, CELL_IDS, CellSet, Effect, Evidence, FindCollector, Flow, GO_ON, Node, Role, SmallSet, Tenths,
};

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

/// A strong link that the search has crossed: if `off` is false, then `on` is true. `before` is the index
/// of the link before it in the chain, or `u16::MAX` for the first.
#[derive(Clone, Copy, Default)]
struct Hop {
    off: Node,
    on: Node,
    before: u16,
}

fn surcharge(form: Form, strong_links: usize) -> Tenths {
    let length = 2 * strong_links - if form == Form::Cycle { 2 } else { 0 };
    length_surcharge(length)
}

pub(super) fn find(view: &BoardView, collector: &mut FindCollector, links: Links, form: Form) -> Flow {
    let in_cells = if links == Links::X { CellSet::NONE } else { view.with_count(2) };
    let mut search =
        ChainSearch { view, links, form, in_cells, nodes: [CellSet::NONE; 9], hops: [Hop::default(); _] };
    let digits = if links == Links::X { view.digits_with_unplaceable().collect() } else { SmallSet::ALL };
    for digit in digits {
        let in_houses = if links == Links::Xy { CellSet::NONE } else { view.linked(digit) };
        search.nodes[digit] = in_houses | in_cells & view.cells(digit);
    }
    for digit in digits {
        for cell in search.nodes[digit] {
            search.from(Node::new(digit, cell), collector)?;
        }
    }
    GO_ON
}

struct ChainSearch<'a> {
    view: &'a BoardView<'a>,
    links: Links,
    form: Form,
    /// The cells whose two candidates are a strong link.
    in_cells: CellSet,
    /// The candidates that have a strong link.
    nodes: [CellSet; 9],
    /// The queue of the search, which also records the chains. It has room for every candidate, since none
    /// is reached twice.
    hops: [Hop; 9 * 81],
}

/// The state of the search from one start.
struct Frontier {
    not_yet_off: [CellSet; 9],
    not_yet_on: [CellSet; 9],
    /// The number of links in the queue.
    length: usize,
}

impl ChainSearch<'_> {
    /// Offers the shortest chain from `start` to each end that would strike a candidate.
    fn from(&mut self, start: Node, collector: &mut FindCollector) -> Flow {
        let mut goals = self.goals(start);
        if goals.iter().all(|cells| cells.is_empty()) {
            return GO_ON;
        }
        let mut frontier = Frontier { not_yet_off: self.nodes, not_yet_on: self.nodes, length: 0 };
        frontier.not_yet_off[start.digit()] -= start.cell.as_set();
        frontier.not_yet_on[start.digit()] -= start.cell.as_set();
        self.cross(&mut frontier, start, u16::MAX);
        let mut done = 0;
        for strong_links in 2.. {
            let level = done..frontier.length;
            let extra = surcharge(self.form, strong_links);
            if level.is_empty() || !collector.wants(extra) {
                break;
            }
            done = level.end;
            for index in level {
                self.follow(&mut frontier, index);
            }
            for index in done..frontier.length {
                let end = self.hops[index].on;
                if goals[end.digit()].has(end.cell) && collector.wants(extra) {
                    goals[end.digit()] -= end.cell.as_set();
                    self.offer(collector, index, extra)?;
                }
            }
        }
        GO_ON
    }

    /// For each digit, the cells in which a chain from `start` would have to end to strike a candidate.
    /// Every chain can be read in both directions, so only ends that come after the start are included.
    fn goals(&self, start: Node) -> [CellSet; 9] {
        let view = self.view;
        let own = start.digit();
        let cell = start.cell;
        let targets =
            cell.peers() & if self.links == Links::X { view.unplaceable(own) } else { view.cells(own) };
        let mut goals = [CellSet::NONE; 9];
        goals[own] = match self.form {
            Form::Chain => targets.any_peers(),
            Form::Cycle => targets.any_peers() & cell.peers(),
        }
        .after(cell);
        if self.links == Links::Any {
            let digits = view.digits(cell);
            for (digit, goal) in goals.iter_mut().enumerate().skip(own + 1) {
                *goal = match self.form {
                    Form::Chain if digits.has(digit) => cell.peers(),
                    Form::Chain => targets,
                    Form::Cycle if digits.len() > 2 => cell.as_set(),
                    Form::Cycle => CellSet::NONE,
                };
            }
        }
        std::array::from_fn(|digit| goals[digit] & self.nodes[digit])
    }

    /// Follows the weak links from the true candidate of a hop.
    fn follow(&mut self, frontier: &mut Frontier, index: usize) {
        let on = self.hops[index].on;
        let offs = frontier.not_yet_off[on.digit()] & on.cell.peers();
        frontier.not_yet_off[on.digit()] -= offs;
        for cell in offs {
            self.cross(frontier, Node { cell, ..on }, index as u16);
        }
        if self.links == Links::Any {
            for digit in self.view.digits(on.cell) - SmallSet::single(on.digit()) {
                if frontier.not_yet_off[digit].has(on.cell) {
                    frontier.not_yet_off[digit] -= on.cell.as_set();
                    self.cross(frontier, Node::new(digit, on.cell), index as u16);
                }
            }
        }
    }

    /// Follows the strong links from a false candidate.
    fn cross(&mut self, frontier: &mut Frontier, off: Node, before: u16) {
        let mut reach = |digit: usize, cells: CellSet| {
            for cell in cells & frontier.not_yet_on[digit] {
                self.hops[frontier.length] = Hop { off, on: Node::new(digit, cell), before };
                frontier.length += 1;
            }
            frontier.not_yet_on[digit] -= cells;
        };
        if self.in_cells.has(off.cell) {
            reach((self.view.digits(off.cell) - SmallSet::single(off.digit())).first(), off.cell.as_set());
        }
        if self.links != Links::Xy {
            reach(off.digit(), self.view.partners(off.digit(), off.cell));
        }
    }

    /// The hops of a chain, from its end back to its start.
    fn back_from(&self, index: usize) -> impl Iterator<Item = Hop> {
        std::iter::successors(Some(self.hops[index]), |hop| self.hops.get(usize::from(hop.before)).copied())
    }

    fn offer(&self, collector: &mut FindCollector, index: usize, extra: Tenths) -> Flow {
        let mut seen = [SmallSet::NONE; CELL_IDS];
        let mut next = None;
        let mut effect = Effect::default();
        for hop in self.back_from(index) {
            for node in [hop.on, hop.off] {
                // A chain that visits a candidate twice is valid, but contains a shorter chain that is
                // easier to follow.
                if seen[node.cell.index()].has(node.digit()) {
                    return GO_ON;
                }
                seen[node.cell.index()] |= SmallSet::single(node.digit());
            }
            // `hop.on` and the false candidate after it are the two ends of a weak link.
            if self.form == Form::Cycle
                && let Some(off) = next
            {
                effect = effect.and(self.conflicting_with_both(hop.on, off));
            }
            next = Some(hop.off);
        }
        let Some(start) = next else { return GO_ON };
        effect = effect.and(self.conflicting_with_both(start, self.hops[index].on));
        collector.offer_harder(extra, effect, |evidence| self.explain(evidence, index))
    }

    /// The effect that strikes every candidate which has a weak link to both `a` and `b`.
    fn conflicting_with_both(&self, a: Node, b: Node) -> Effect {
        let strike = |node: Node, cells| self.view.strike(SmallSet::single(node.digit()), cells);
        if a.digit == b.digit {
            strike(a, a.cell.peers() & b.cell.peers())
        } else if a.cell == b.cell {
            self.view.strike(
                SmallSet::ALL - SmallSet::single(a.digit()) - SmallSet::single(b.digit()),
                a.cell.as_set(),
            )
        } else {
            strike(a, a.cell.peers() & b.cell.as_set()).and(strike(b, b.cell.peers() & a.cell.as_set()))
        }
    }

    fn explain(&self, evidence: &mut Evidence, index: usize) {
        let mut nodes: Vec<Node> = self.back_from(index).flat_map(|hop| [hop.on, hop.off]).collect();
        nodes.reverse();
        let link_end = |node: Node| (node.digit(), node.cell.as_set());
        for (place, &node) in nodes.iter().enumerate() {
            let is_off = place % 2 == 0;
            let role = if is_off { Role::Off } else { Role::On };
            evidence.mark(role, SmallSet::single(node.digit()), node.cell.as_set());
            if let Some(&next) = nodes.get(place + 1) {
                evidence.link(link_end(node), link_end(next), is_off);
            } else if self.form == Form::Cycle {
                evidence.link(link_end(node), link_end(nodes[0]), false);
            }
        }
    }
}
