//! The search for each strategy, with one file for each group of related strategies.
//!
//! A search reads a [`BoardView`] and offers every application that it finds to the [`FindCollector`], in a
//! fixed order. Its steps must be right in any position whose candidates include the solution, even if
//! easier steps are still open. It must end without a panic in any position at all.
//!
//! Two terms recur. Two candidates have a *strong link* if at least one of them is true, such as the only
//! two places of a digit in a house. They have a *weak link* if at most one of them is true, such as the
//! same digit in two cells that see each other.

mod aligned;
mod almost_locked;
mod chains;
mod coloring;
mod deadly;
mod fish;
mod forcing;
mod implications;
mod intersections;
mod nishio;
mod proofs;
mod singles;
mod subsets;
mod turbot;
mod uniqueness;
mod wings;

use super::collector::{FindCollector, Flow, GO_ON, Wanted};
use super::effect::{Effect, Find};
use super::evidence::{Evidence, Explain, Sequel};
use super::houses::HouseTable;
use super::node::Node;
use super::step::Role;
use super::strategy::{Strategies, Strategy};
use super::vector_queries;
use super::view::BoardView;
use crate::families::sudoku::bands::{CELL_IDS, CellId, CellSet, HouseId, Planes, SmallSet};
use crate::families::sudoku_shared::Tenths;

/// Tries the allowed strategies from the easiest on, for finds of at most `limit`.
///
/// The easiest find is a branching one only if there is no other at all, not even a chain that scores
/// higher or is above the limit. So a puzzle that needs no branches takes the same steps, whether they are
/// allowed or not.
pub(super) fn find_steps(
    view: &BoardView,
    allowed: Strategies,
    limit: Tenths,
    wanted: Wanted,
    report: &mut dyn FnMut(&Find, Explain),
) {
    let run = |allowed, limit, report: &mut dyn FnMut(&Find, Explain)| {
        FindCollector::run(allowed, limit, wanted, report, |strategy, collector| {
            search(strategy, view, collector)
        });
    };
    let branching = allowed.only_branching();
    let may_branch = branching.iter().next().is_some_and(|easiest| easiest.tenths() <= limit);
    if wanted == Wanted::Every || !may_branch {
        return run(allowed, limit, report);
    }
    let mut has_other_step = false;
    run(allowed.without_branching(), Tenths::MAX, &mut |find, explain| {
        has_other_step = true;
        if find.score <= limit {
            report(find, explain);
        }
    });
    if !has_other_step {
        run(branching, limit, report);
    }
}

fn search(strategy: Strategy, view: &BoardView, collector: &mut FindCollector) -> Flow {
    use chains::{Form, Links};
    use intersections::Direction::{Claiming, Pointing};
    match strategy {
        Strategy::LastDigit => singles::last_digit(view, collector),
        Strategy::HiddenSingle => singles::hidden(view, collector),
        Strategy::NakedSingle => singles::naked(view, collector),
        Strategy::DirectPointing => intersections::direct(view, collector, Pointing),
        Strategy::DirectClaiming => intersections::direct(view, collector, Claiming),
        Strategy::LockedCandidateT1 => intersections::locked(view, collector, Pointing),
        Strategy::LockedCandidateT2 => intersections::locked(view, collector, Claiming),
        Strategy::DirectHiddenPair => subsets::direct_hidden(view, collector, 2),
        Strategy::DirectHiddenTriple => subsets::direct_hidden(view, collector, 3),
        Strategy::HiddenPair => subsets::hidden(view, collector, 2),
        Strategy::HiddenTriple => subsets::hidden(view, collector, 3),
        Strategy::HiddenQuad => subsets::hidden(view, collector, 4),
        Strategy::NakedPair => subsets::naked(view, collector, 2),
        Strategy::NakedTriple => subsets::naked(view, collector, 3),
        Strategy::NakedQuad => subsets::naked(view, collector, 4),
        Strategy::LockedPair => subsets::locked_pair(view, collector),
        Strategy::XWing => fish::find(view, collector, 2),
        Strategy::Swordfish => fish::find(view, collector, 3),
        Strategy::Jellyfish => fish::find(view, collector, 4),
        Strategy::Skyscraper
        | Strategy::TwoStringKite
        | Strategy::TurbotFish
        | Strategy::EmptyRectangle
        | Strategy::GroupedTurbotFish => turbot::two_links(view, collector, strategy),
        Strategy::ThreeLinkFish => turbot::three_links(view, collector),
        Strategy::XyWing => wings::pivoted(view, collector, 2),
        Strategy::XyzWing => wings::pivoted(view, collector, 3),
        Strategy::WxyzWing => wings::pivoted(view, collector, 4),
        Strategy::AlsWing => almost_locked::wing(view, collector),
        Strategy::ChuteRemotePair => wings::chute_remote_pair(view, collector),
        Strategy::UniqueRectangleT1
        | Strategy::UniqueRectangleT2
        | Strategy::UniqueRectangleT3
        | Strategy::UniqueRectangleT4 => uniqueness::rectangle(view, collector, strategy),
        Strategy::UniqueRectangleT7 => uniqueness::hidden_rectangle(view, collector),
        Strategy::UniqueLoop => uniqueness::unique_loop(view, collector),
        Strategy::Bug => uniqueness::bug(view, collector),
        Strategy::SimpleColoringT1 => coloring::trap(view, collector),
        Strategy::SimpleColoringT2 => coloring::wrap(view, collector),
        Strategy::XChain => chains::find(view, collector, Links::X, Form::Chain),
        Strategy::XChainLoop => chains::find(view, collector, Links::X, Form::Cycle),
        Strategy::XyChain => chains::find(view, collector, Links::Xy, Form::Chain),
        Strategy::XyChainLoop => chains::find(view, collector, Links::Xy, Form::Cycle),
        Strategy::AlternatingChain => chains::find(view, collector, Links::Any, Form::Chain),
        Strategy::AlternatingChainLoop => chains::find(view, collector, Links::Any, Form::Cycle),
        Strategy::AlignedTriplet => aligned::triplet(view, collector),
        Strategy::Nishio => nishio::find(view, collector),
        Strategy::CellForcingChain => forcing::from_cells(view, collector),
        Strategy::RegionForcingChain => forcing::from_regions(view, collector),
    }
}
