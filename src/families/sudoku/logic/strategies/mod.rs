//! The search for each strategy, one file per family.
//!
//! A search reads a [`View`] and offers every application to the [`Hunt`], in a fixed order. It must
//! be sound for any position whose candidates include the solution, even if easier steps are left,
//! and must end without a panic for any position at all.

mod almost_locked;
mod chains;
mod coloring;
mod deadly;
mod fish;
mod intersections;
mod singles;
mod subsets;
mod turbot;
mod uniqueness;
mod wings;

pub(super) use singles::HIDDEN_SINGLE_IN_LINE;

use super::effect::{Effect, Find};
use super::houses::HouseTable;
use super::hunt::{Flow, GO_ON, Hunt, Wanted};
use super::screens;
use super::step::Role;
use super::strategy::{Strategies, Strategy, Tenths};
use super::view::View;
use super::why::{Explain, Why, all_of, list, named, one_of};
use crate::families::sudoku::bands::{Cells, Nine, Planes, SPOTS, Spot, Unit};

/// Tries the allowed strategies from the easiest on, for finds of at most `limit`.
pub(super) fn hunt(
    view: &View,
    allowed: Strategies,
    limit: Tenths,
    wanted: Wanted,
    report: &mut dyn FnMut(&Find, Explain),
) {
    Hunt::run(allowed, limit, wanted, report, |strategy, hunt| search(strategy, view, hunt));
}

fn search(strategy: Strategy, view: &View, hunt: &mut Hunt) -> Flow {
    use chains::{Form, Links};
    use intersections::Direction::{Claiming, Pointing};
    match strategy {
        Strategy::LastDigit => singles::last_digit(view, hunt),
        Strategy::HiddenSingle => singles::hidden(view, hunt),
        Strategy::NakedSingle => singles::naked(view, hunt),
        Strategy::DirectPointing => intersections::direct(view, hunt, Pointing),
        Strategy::DirectClaiming => intersections::direct(view, hunt, Claiming),
        Strategy::LockedCandidateT1 => intersections::locked(view, hunt, Pointing),
        Strategy::LockedCandidateT2 => intersections::locked(view, hunt, Claiming),
        Strategy::DirectHiddenPair => subsets::direct_hidden(view, hunt, 2),
        Strategy::DirectHiddenTriple => subsets::direct_hidden(view, hunt, 3),
        Strategy::HiddenPair => subsets::hidden(view, hunt, 2),
        Strategy::HiddenTriple => subsets::hidden(view, hunt, 3),
        Strategy::HiddenQuad => subsets::hidden(view, hunt, 4),
        Strategy::NakedPair => subsets::naked(view, hunt, 2),
        Strategy::NakedTriple => subsets::naked(view, hunt, 3),
        Strategy::NakedQuad => subsets::naked(view, hunt, 4),
        Strategy::LockedPair => subsets::locked_pair(view, hunt),
        Strategy::XWing => fish::find(view, hunt, 2),
        Strategy::Swordfish => fish::find(view, hunt, 3),
        Strategy::Jellyfish => fish::find(view, hunt, 4),
        Strategy::Skyscraper
        | Strategy::TwoStringKite
        | Strategy::TurbotFish
        | Strategy::EmptyRectangle
        | Strategy::GroupedTurbotFish => turbot::two_links(view, hunt, strategy),
        Strategy::ThreeLinkFish => turbot::three_links(view, hunt),
        Strategy::XyWing => wings::pivoted(view, hunt, 2),
        Strategy::XyzWing => wings::pivoted(view, hunt, 3),
        Strategy::WxyzWing => wings::pivoted(view, hunt, 4),
        Strategy::AlsWing => almost_locked::wing(view, hunt),
        Strategy::ChuteRemotePair => wings::chute_remote_pair(view, hunt),
        Strategy::UniqueRectangleT1
        | Strategy::UniqueRectangleT2
        | Strategy::UniqueRectangleT3
        | Strategy::UniqueRectangleT4 => uniqueness::rectangle(view, hunt, strategy),
        Strategy::UniqueRectangleT7 => uniqueness::hidden_rectangle(view, hunt),
        Strategy::UniqueLoop => uniqueness::unique_loop(view, hunt),
        Strategy::Bug => uniqueness::bug(view, hunt),
        Strategy::SimpleColoringT1 => coloring::trap(view, hunt),
        Strategy::SimpleColoringT2 => coloring::wrap(view, hunt),
        Strategy::XChain => chains::find(view, hunt, Links::X, Form::Chain),
        Strategy::XChainLoop => chains::find(view, hunt, Links::X, Form::Cycle),
        Strategy::XyChain => chains::find(view, hunt, Links::Xy, Form::Chain),
        Strategy::XyChainLoop => chains::find(view, hunt, Links::Xy, Form::Cycle),
        Strategy::AlternatingChain => chains::find(view, hunt, Links::Any, Form::Chain),
        Strategy::AlternatingChainLoop => chains::find(view, hunt, Links::Any, Form::Cycle),
    }
}
