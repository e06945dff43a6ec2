//! Rates a survey against the targets: as it is, and with the conditions on levels that help most.

use super::estimate::Levels;
use super::survey::{Cut, Questions, Survey, column_of};
use crate::analysis::tune::ladder;
use crate::pack::conditions::{Comparison, Expectation, Figure, Statistic};

/// The cost of a condition that the search adds, in strides of a key.
const COST_OF_A_CUT: f64 = 2.0;
/// The cost of conditions that discard half of the levels.
const COST_OF_HALVING: f64 = 4.0;
/// The cost of keys that halve the generator's own success rate, after the first time.
const COST_OF_SLOWING: f64 = 1.0;
/// The cost of a figure that is 100% beside the number of a target with `=`. Without it, the cheapest setting would
/// lie at the edge of the 3% that `=` allows. With it, that edge costs a little less than a condition.
const COST_OF_BEING_OFF_CENTRE: f64 = 60.0;
/// The conditions that the search adds of its own accord keep at least this share of the levels.
const LEAST_KEPT_SHARE: f64 = 0.05;
/// What a miss of 1 is worth in cost when conditions are chosen, and when the winner is.
pub(super) const FULL_PENALTY: f64 = 1000.0;
/// This is added to the miss if levels are too rare to be confirmed. It is more than any other miss.
const MISS_IF_TOO_RARE: f64 = 1e4;
/// A column is cut at up to this many places.
const CUT_PLACES: u32 = 60;
/// Moving one cut can call for moving another, so all are chosen this often.
const PASSES: usize = 3;

/// One way to use a setting: its keys, with some conditions.
#[derive(Debug, Clone)]
pub(super) struct Rating {
    pub cuts: Vec<Cut>,
    /// All costs but that of the keys.
    pub cost: f64,
    /// The sum over all targets.
    pub miss: f64,
    /// Whether the survey meets all targets, even if it is by a narrow margin.
    pub holds: bool,
    /// How many levels of the survey pass the cuts.
    pub levels: u64,
    /// The work of the survey.
    pub work: u64,
}

impl Rating {
    pub(super) fn of_no_levels() -> Self {
        Self { cuts: Vec::new(), cost: 0.0, miss: 2.0 * MISS_IF_TOO_RARE, holds: false, levels: 0, work: 1 }
    }

    pub(super) fn is_too_rare(&self) -> bool {
        self.miss >= MISS_IF_TOO_RARE
    }

    pub(super) fn total(&self, penalty: f64) -> f64 {
        self.cost + penalty * self.miss
    }
}

#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub questions: &'a Questions,
    pub targets: &'a [Expectation],
    /// The success rate of the starting profile.
    pub usual_success_rate: f64,
    /// Levels that take more work than this are too rare.
    pub most_work_per_level: u64,
}

impl Judge<'_> {
    /// The conditions of the targets that speak of every level, such as `max(blanks) <= 9`. No sample can show
    /// that the keys alone ensure those, so the profile always gets them.
    pub(super) fn required_cuts(&self) -> Vec<Cut> {
        self.targets.iter().filter_map(|target| self.required_cut(target)).collect()
    }

    fn required_cut(&self, target: &Expectation) -> Option<Cut> {
        use Comparison::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
        let number = target.number();
        let bound =
            |name: &str, comparison| Some(Cut { column: self.questions.position(name), comparison, number });
        match (target.figure(), target.comparison()) {
            (Figure::Of(Statistic::Max, name), comparison @ (Less | AtMost)) => bound(name, comparison),
            (Figure::Of(Statistic::Max, name), Equal) => bound(name, AtMost),
            (Figure::Of(Statistic::Min, name), comparison @ (Greater | AtLeast)) => bound(name, comparison),
            (Figure::Of(Statistic::Min, name), Equal) => bound(name, AtLeast),
            (Figure::Share(condition), Equal | AtLeast) if number == 1.0 => {
                Some(self.questions.cut(condition))
            }
            (Figure::Share(condition), Equal | AtMost) if number == 0.0 => {
                let comparison = match condition.comparison() {
                    Less => AtLeast,
                    AtMost => Greater,
                    Equal => NotEqual,
                    NotEqual => Equal,
                    AtLeast => Less,
                    Greater => AtMost,
                };
                Some(Cut { comparison, ..self.questions.cut(condition) })
            }
            _ => None,
        }
    }

    /// The rating with the required conditions, and one with further conditions if they help.
    /// `caution` is as for [`Levels::miss`].
    pub(super) fn ratings(&self, survey: &Survey, caution: f64) -> Vec<Rating> {
        let Some(all) = Levels::of(survey, &[], self.questions) else { return vec![Rating::of_no_levels()] };
        let fewest = survey.work().div_ceil(self.most_work_per_level);
        let halvings = libm::log2(self.usual_success_rate * survey.candidates as f64 / all.rows.len() as f64);
        let rate = |levels: &Levels, cuts: Vec<Cut>| Rating {
            cuts,
            cost: COST_OF_SLOWING * (halvings - 1.0).max(0.0)
                + COST_OF_HALVING * libm::log2(all.rows.len() as f64 / levels.rows.len() as f64)
                + COST_OF_BEING_OFF_CENTRE
                    * self.targets.iter().map(|target| levels.distance_from_centre(target)).sum::<f64>(),
            miss: self.targets.iter().map(|target| levels.miss(target, caution)).sum(),
            holds: false,
            levels: levels.rows.len() as u64,
            work: survey.work(),
        };
        let required = self.required_cuts();
        let Some(kept) = all.passing(&required).filter(|kept| kept.rows.len() as u64 >= fewest) else {
            let rating = rate(&all, Vec::new());
            let rarity = (fewest as f64 / rating.levels as f64 - 1.0).max(0.0);
            return vec![Rating { miss: MISS_IF_TOO_RARE + rating.miss + libm::log1p(rarity), ..rating }];
        };
        let fewest = fewest.max((LEAST_KEPT_SHARE * kept.rows.len() as f64).ceil() as u64);
        let with_further = |further: &[Cut]| {
            let levels = kept.passing(further).filter(|levels| levels.rows.len() as u64 >= fewest)?;
            let rating = rate(&levels, [&required, further].concat());
            Some(Rating { cost: rating.cost + COST_OF_A_CUT * further.len() as f64, ..rating })
        };
        let mut ratings = vec![rate(&kept, required.clone())];
        if ratings[0].miss > 0.0 {
            ratings.extend(self.best_further_cuts(&kept, &ratings[0], with_further));
        }
        for rating in &mut ratings {
            let levels = all.passing(&rating.cuts).expect("a rating has levels");
            rating.holds =
                self.targets.iter().all(|target| target.holds(levels.estimate(target.figure()).value()));
        }
        ratings
    }

    /// Chooses a lower and an upper bound for each column of the targets, one bound at a time.
    fn best_further_cuts(
        &self,
        levels: &Levels,
        plain: &Rating,
        rate: impl Fn(&[Cut]) -> Option<Rating>,
    ) -> Option<Rating> {
        let is_targeted = |&column: &usize| {
            let name = self.questions.columns[column].name.as_str();
            let mut unsettled = self.targets.iter().filter(|target| self.required_cut(target).is_none());
            unsettled.any(|target| column_of(target.figure()) == Some(name))
        };
        let mut sides = Vec::new();
        for column in (0..self.questions.columns.len()).filter(is_targeted) {
            let places = self.places_to_cut(levels, column);
            for comparison in [Comparison::AtLeast, Comparison::AtMost] {
                sides.push(Vec::from_iter(places.iter().map(|&number| Cut { column, comparison, number })));
            }
        }
        let mut chosen: Vec<Option<Cut>> = vec![None; sides.len()];
        let mut best = plain.clone();
        for _ in 0..PASSES {
            let earlier = chosen.clone();
            for (side, cuts) in sides.iter().enumerate() {
                let mut tried = chosen.clone();
                for cut in cuts.iter().copied().map(Some).chain([None]) {
                    tried[side] = cut;
                    let Some(rating) = rate(&Vec::from_iter(tried.iter().flatten().copied())) else {
                        continue;
                    };
                    if rating.total(FULL_PENALTY) < best.total(FULL_PENALTY) {
                        best = rating;
                        chosen[side] = cut;
                    }
                }
            }
            if chosen == earlier {
                break;
            }
        }
        chosen.iter().any(Option::is_some).then_some(best)
    }

    /// Round numbers across the values of a column.
    fn places_to_cut(&self, levels: &Levels, column: usize) -> Vec<f64> {
        let values = levels.sorted(column);
        let outliers = values.len() / 50;
        let (low, high) = (values[outliers], values[values.len() - 1 - outliers]);
        let finest = 1.0 / 10_u64.pow(self.questions.columns[column].decimals as u32) as f64;
        let step = ladder::round_step(high - low, CUT_PLACES, finest);
        let mut places = ladder::multiples_around(low, high, step);
        // Of several places between the same two values, one is enough.
        places.dedup_by_key(|&mut place| {
            [values.partition_point(|&it| it < place), values.partition_point(|&it| it <= place)]
        });
        places
    }
}
