//! Looks for the cheapest setting that meets the targets.
//!
//! Settings are ranked by `cost + penalty × miss`, and the search keeps trying the neighbours of the best one.
//! When none of them is better and a target is still missed, it raises the penalty. So it first takes the moves
//! that gain most for their cost, and turns to dearer ones only if it must.
//!
//! A new setting gets a small survey, and the benefit of the doubt. Only when it comes first does its survey
//! grow, and is judged more strictly. A setting that led by luck then falls back.

use std::collections::{BTreeMap, BTreeSet};

use super::rating::{FULL_PENALTY, Judge, Rating};
use super::space::Point;
use super::survey::Size;
use super::trials::Trials;
use crate::base::error::Result;

/// Each penalty, with the percentage of the work that may be used up before the next one takes over.
const PENALTIES: [(f64, u64); 4] = [(20.0, 25), (60.0, 50), (200.0, 75), (FULL_PENALTY, 100)];
/// Under this penalty, a setting that misses the targets is the nearest. A higher one would change many keys
/// for the sake of chance gains.
const PENALTY_FOR_THE_NEAREST: f64 = 200.0;
/// For each stage of a survey, by what the full size is divided, and the caution with which it is judged.
const STAGES: [(u64, f64); 3] = [(16, -0.7), (4, 0.0), (1, 1.5)];
const FULL_STAGE: usize = STAGES.len() - 1;
/// The caution grows by this much whenever a winner fails on a fresh sample.
const CAUTION_AFTER_A_FAILURE: f64 = 0.75;
/// That winner counts as missing the targets by this much.
const MISS_OF_A_FAILURE: f64 = 0.03;
/// A smaller survey says nothing.
const FEWEST_LEVELS: u64 = 20;
/// If conditions discard many levels, a survey grows by at most this factor to make up for them.
const MAX_GROWTH_FOR_CUTS: u64 = 4;
/// If the best setting has no better neighbour and still misses a target, so many of the best are searched from.
const LEADERS: usize = 3;
/// The long moves that are tried then, in strides.
const LEAPS: [usize; 2] = [3, 100];

/// A setting that was tried.
struct Node {
    /// The setting from which the search came to it.
    parent: Option<Point>,
    stage: usize,
    /// There is at least one.
    ratings: Vec<Rating>,
}

/// A setting with its conditions.
#[derive(Clone)]
pub(super) struct Choice {
    pub point: Point,
    pub rating: Rating,
    stage: usize,
    total: f64,
}

pub(super) struct Climb<'a> {
    judge: Judge<'a>,
    nodes: BTreeMap<Point, Node>,
    /// The settings that have failed on a fresh sample.
    refuted: BTreeSet<Point>,
    /// The position of the current penalty.
    phase: usize,
    /// Whether the latest run ended because no move helped, and not for lack of work.
    pub has_ended: bool,
}

impl<'a> Climb<'a> {
    /// Starts from the origin, and from all settings that were tried for other targets.
    pub(super) fn new(judge: Judge<'a>, trials: &mut Trials) -> Result<Self> {
        let mut climb =
            Self { judge, nodes: BTreeMap::new(), refuted: BTreeSet::new(), phase: 0, has_ended: false };
        let mut points = trials.points();
        if points.is_empty() {
            points.push(trials.setup.space.origin());
        }
        climb.try_points(trials, &points, None)?;
        Ok(climb)
    }

    /// Searches until no move helps, or until it has done about `work` more.
    pub(super) fn run(&mut self, trials: &mut Trials, work: u64) -> Result<()> {
        let start = trials.work;
        for (phase, &(penalty, percent)) in PENALTIES.iter().enumerate().skip(self.phase) {
            self.phase = phase;
            self.has_ended = false;
            while !self.has_ended && trials.work < start + work * percent / 100 {
                self.has_ended = !self.step(trials, penalty, start + work - trials.work)?;
            }
            if self.has_ended && self.ranking(trials, penalty)[0].rating.miss == 0.0 {
                break;
            }
        }
        Ok(())
    }

    /// The best setting that meets the targets in a survey of full size. Growing surveys may take about `work`.
    pub(super) fn winner(&mut self, trials: &mut Trials, work: u64) -> Result<Option<Choice>> {
        let limit = trials.work + work;
        loop {
            let may_grow = trials.work < limit;
            let may_win = |choice: &Choice| match choice.stage {
                FULL_STAGE => choice.rating.holds,
                _ => choice.rating.miss == 0.0 && may_grow,
            };
            match self.choices(trials, FULL_PENALTY).into_iter().find(may_win) {
                Some(choice) if choice.stage < FULL_STAGE => self.grow(trials, &choice)?,
                winner => return Ok(winner),
            }
        }
    }

    /// The setting that comes nearest to the targets, of those that did not lead by the luck of a small survey.
    pub(super) fn nearest(&mut self, trials: &mut Trials) -> Result<Choice> {
        for _ in 0..LEADERS {
            let best = self.ranking(trials, PENALTY_FOR_THE_NEAREST).swap_remove(0);
            if best.stage == 0 {
                self.grow(trials, &best)?;
            }
        }
        let mut ranking = self.ranking(trials, PENALTY_FOR_THE_NEAREST).into_iter();
        Ok(ranking.find(|choice| choice.stage > 0).expect("a survey has grown"))
    }

    /// Rules out a winner that failed on a fresh sample, and asks a wider margin of all others.
    pub(super) fn refute(&mut self, trials: &mut Trials, point: &Point) -> Result<()> {
        self.refuted.insert(point.clone());
        let full = self.nodes.iter().filter(|(_, node)| node.stage == FULL_STAGE);
        let points = Vec::from_iter(full.map(|(point, _)| point.clone()));
        self.rate(trials, &points, FULL_STAGE, Size { levels: 0, work: 0 })
    }

    /// Takes the next step under a penalty, and says whether there was one to take.
    fn step(&mut self, trials: &mut Trials, penalty: f64, work_left: u64) -> Result<bool> {
        let ranking = self.ranking(trials, penalty);
        let best = &ranking[0];
        let is_stuck = penalty == FULL_PENALTY && !best.rating.holds;
        // When work is running out, a proven setting is worth more than a slightly cheaper one.
        let must_prove_itself = best.stage < FULL_STAGE && best.rating.miss == 0.0;
        if must_prove_itself && work_left < trials.setup.budget.to_climb_on() {
            self.grow(trials, best)?;
            return Ok(true);
        }
        for leader in ranking.iter().take(if is_stuck { LEADERS } else { 1 }) {
            if leader.stage == 0 {
                self.grow(trials, leader)?;
                return Ok(true);
            }
            for mut points in self.moves(trials, leader, &ranking, is_stuck) {
                // A setting whose keys alone cost more than the best total cannot beat it.
                points.retain(|point| {
                    !self.nodes.contains_key(point) && trials.setup.space.cost(point) < best.total
                });
                points.sort();
                points.dedup();
                points.truncate(work_left.div_ceil(size_at(trials, 0).work) as usize);
                if !points.is_empty() {
                    self.try_points(trials, &points, Some(&leader.point))?;
                    return Ok(true);
                }
            }
        }
        if must_prove_itself {
            self.grow(trials, best)?;
        }
        Ok(must_prove_itself)
    }

    /// The settings to try from `leader`, in rounds. The rounds that promise most for their work come first.
    fn moves(&self, trials: &Trials, leader: &Choice, ranking: &[Choice], is_stuck: bool) -> Vec<Vec<Point>> {
        let space = trials.setup.space;
        let point = &leader.point;
        let mut rounds = Vec::new();
        if let Some(parent) = &self.nodes[point].parent {
            // The move that led here is taken further, and half of it back.
            let mut points =
                Vec::from([-0.5, 1.0, 3.0].map(|times| space.moved_like(point, [parent, point], times)));
            // The other moves that have improved on the parent are added to it, one after another.
            let better = ranking.iter().take_while(|choice| choice.point != *parent);
            let is_sibling = |choice: &&Choice| {
                choice.point != *point && self.nodes[&choice.point].parent.as_ref() == Some(parent)
            };
            let mut combined = point.clone();
            for sibling in better.filter(is_sibling).take(LEADERS) {
                combined = space.moved_like(&combined, [parent, &sibling.point], 1.0);
                points.push(combined.clone());
            }
            rounds.push(points);
        }
        rounds.push(space.refinements(point));
        rounds.push(space.neighbours(point, 1));
        if is_stuck {
            rounds.extend(LEAPS.map(|strides| space.neighbours(point, strides)));
        }
        rounds
    }

    /// All ratings of all settings, the best first.
    fn choices(&self, trials: &Trials, penalty: f64) -> Vec<Choice> {
        let mut choices = Vec::new();
        for (point, node) in &self.nodes {
            let cost = trials.setup.space.cost(point);
            for rating in &node.ratings {
                let total = cost + rating.total(penalty);
                choices.push(Choice {
                    point: point.clone(),
                    rating: rating.clone(),
                    stage: node.stage,
                    total,
                });
            }
        }
        choices.sort_by(|a, b| a.total.total_cmp(&b.total));
        choices
    }

    /// Each setting with its best rating, the best first.
    fn ranking(&self, trials: &Trials, penalty: f64) -> Vec<Choice> {
        let mut seen = BTreeSet::new();
        let mut choices = self.choices(trials, penalty);
        choices.retain(|choice| seen.insert(choice.point.clone()));

        choices
    }

    fn try_points(&mut self, trials: &mut Trials, points: &[Point], parent: Option<&Point>) -> Result<()> {
        for point in points {
            self.nodes.insert(point.clone(), Node { parent: parent.cloned(), stage: 0, ratings: Vec::new() });
        }
        self.rate(trials, points, 0, size_at(trials, 0))
    }

    /// Takes the survey of a setting to its next stage.
    fn grow(&mut self, trials: &mut Trials, choice: &Choice) -> Result<()> {
        let stage = choice.stage + 1;
        let mut size = size_at(trials, stage);
        let without_further_cuts = self.nodes[&choice.point].ratings[0].levels;
        let wanted = size.levels * without_further_cuts / choice.rating.levels.max(1);
        size.levels = wanted.clamp(size.levels, MAX_GROWTH_FOR_CUTS * size.levels);
        self.rate(trials, std::slice::from_ref(&choice.point), stage, size)
    }

    fn rate(&mut self, trials: &mut Trials, points: &[Point], stage: usize, size: Size) -> Result<()> {
        let mut caution = STAGES[stage].1;
        if stage > 0 {
            let errors_per_full_error = (STAGES[stage].0 as f64).sqrt();
            caution += CAUTION_AFTER_A_FAILURE * self.refuted.len() as f64 / errors_per_full_error;
        }
        let judge = &self.judge;
        let all =
            trials.grow(points, size, &judge.required_cuts(), |survey| judge.ratings(survey, caution))?;
        for (point, ratings) in points.iter().zip(all) {
            let node = self.nodes.get_mut(point).expect("a setting is noted before it is rated");
            node.stage = stage;
            node.ratings = ratings.unwrap_or_else(|| vec![Rating::of_no_levels()]);
            if self.refuted.contains(point) {
                for rating in &mut node.ratings {
                    rating.miss += MISS_OF_A_FAILURE;
                    rating.holds = false;
                }
            }
        }
        Ok(())
    }
}

fn size_at(trials: &Trials, stage: usize) -> Size {
    let full = trials.setup.budget.full;
    let levels = (full.levels / STAGES[stage].0).max(FEWEST_LEVELS).min(full.levels);
    Size { levels, work: full.work * levels / full.levels }
}
