//! Simulated players follow a planted rule, which calibrating must find again.

use super::{id, read};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::model::predict::Formula;
use crate::model::{Calibration, Figures, Merit, Timings, rank_correlation};
use crate::pack::profile::Profile;
use crate::puzzle::metrics::Measures;

struct Simulation {
    profile: Profile,
    /// From quick to slow.
    levels: Vec<Figures>,
    /// The logarithm of each level's seconds.
    truth: Vec<f64>,
    rng: Rng,
    log: String,
}

impl Simulation {
    /// Levels whose figures are independent, and whose times follow `rule`.
    fn new(count: usize, rule: fn(&Figures) -> f64) -> Self {
        let profile = Profile::load("mahjong_easy").unwrap();
        let mut rng = Rng::from_bytes(b"world");
        let tallies = profile.info().tallies();
        let mut level = || {
            let values = profile.kind().metrics.iter().map(|_| rng.below(10).into()).collect();
            let tallies = tallies.iter().map(|it| it.labels.iter().map(|_| rng.below(4)).collect()).collect();
            let score = Score::from_hundredths(rng.between(1000, 4000));
            Figures { score, effort: None, measures: Measures { values, tallies, ..Measures::default() } }
        };
        let mut levels: Vec<_> = (0..count).map(|_| level()).collect();
        levels.sort_by(|a, b| rule(a).total_cmp(&rule(b)));
        let truth = levels.iter().map(rule).collect();
        Self { profile, levels, truth, rng, log: "id,player,seconds,solved,row\n".to_owned() }
    }

    /// `pace` is added to the logarithm, with noise whose deviation is 0.3.
    fn play(&mut self, level: usize, player: usize, pace: f64) {
        let noise = (0..12).map(|_| f64::from(self.rng.below(1001)) / 1000.0 - 0.5).sum::<f64>() * 0.3;
        let seconds = libm::exp(self.truth[level] + pace + noise);
        self.log += &format!("{},p{player},{seconds:.2},1,{}\n", id(level), self.log.len());
    }

    /// Better players get slower levels, but are so much quicker that these levels get the shorter times.
    fn play_by_skill(&mut self, players: usize, plays: usize) {
        let count = self.levels.len();
        let rise = self.truth[count - 1] - self.truth[0];
        for player in 0..players {
            let skill = player as f64 / (players - 1) as f64;
            for _ in 0..plays {
                let level = (skill * (count - count / 3) as f64) as usize + self.rng.index(count / 3);
                self.play(level, player, rise * (0.5 - skill));
            }
        }
    }

    fn calibrate(&self) -> Result<Calibration> {
        let plays = read(&self.log)?;
        let played = self
            .levels
            .iter()
            .enumerate()
            .filter_map(|(at, it)| Some((plays.position(id(at), 0)?, it.clone())));
        let (positions, levels): (Vec<_>, Vec<_>) = played.unzip();
        Calibration::fit(&self.profile, &plays, &positions, &levels)
    }

    /// The largest factor by which the model misses a level, as its logarithm.
    fn worst_miss(&self, calibration: &Calibration) -> f64 {
        let predictor = calibration.model.predictor(&self.profile).unwrap();
        let miss = |(level, truth)| libm::log(predictor.seconds_of(level).as_f64()) - truth;
        self.levels.iter().zip(&self.truth).map(miss).map(f64::abs).fold(0.0, f64::max)
    }
}

fn planted(level: &Figures) -> f64 {
    3.0 + 0.15 * level.measures.values[1] + 0.25 * f64::from(level.measures.tallies[0][2])
}

#[test]
fn the_rule_is_found_although_good_players_get_the_hard_levels() {
    for (players, plays) in [(40, 50), (1500, 2)] {
        let mut game = Simulation::new(300, planted);
        game.play_by_skill(players, plays);
        let found = game.calibrate().unwrap();
        assert!(
            found.merit == Merit::Better && found.model_agreement > 0.8 && found.score_agreement.abs() < 0.3,
            "{found:?}"
        );
        assert!(found.model.terms.len() == 2 && game.worst_miss(&found) < 0.25, "{found:?}");

        game.log = game.log.replacen("player", "remark", 1);
        let blind = game.calibrate().unwrap();
        assert!(blind.counts.lone_plays == blind.counts.plays && game.worst_miss(&blind) > 0.6, "{blind:?}");
    }
}

#[test]
fn what_is_left_out_is_counted_and_moves_nothing() {
    let mut game = Simulation::new(300, planted);
    game.play_by_skill(40, 50);
    for at in 0..60 {
        let level = 110 + at;
        let player = 17 + at % 5;
        game.play(level, player, if at < 45 { 3.5 } else { -3.5 });
        game.log += &format!("{0},p{player},2,0\n{0},p{player},9000,0\n{0},p{player},,1\n", id(level));
    }
    let found = game.calibrate().unwrap();
    let counts = found.counts;
    assert_eq!(
        [counts.plays + counts.hasty, counts.unsolved, counts.untimed, counts.idle],
        [2015, 120, 60, 45]
    );
    // Noise alone may take one of the 2,000 ordinary plays that far.
    assert!((15..=16).contains(&counts.hasty), "{counts:?}");
    assert!(counts.players == 40 && game.worst_miss(&found) < 0.25, "{found:?}");
}

#[test]
fn an_idle_play_is_found_even_as_its_levels_only_one() {
    let mut game = Simulation::new(200, |level| libm::log(level.score.as_f64()));
    for level in 0..200 {
        game.play(level, level, if level % 40 == 7 { 3.0 } else { 0.0 });
    }
    let counts = game.calibrate().unwrap().counts;
    assert_eq!([counts.idle, counts.levels, counts.thin_levels], [5, 195, 195]);
}

#[test]
fn a_model_that_adds_nothing_says_so() {
    let mut by_score = Simulation::new(300, |level| 2.0 * libm::log1p(level.score.as_f64()));
    by_score.play_by_skill(40, 50);
    let found = by_score.calibrate().unwrap();
    assert_eq!((found.merit, found.model.terms.len()), (Merit::NoBetter, 1));
    assert!(matches!(found.model.terms[0].formula, Formula::Power(1.85..2.15)), "{found:?}");

    for (players, plays) in [(40, 50), (150, 2)] {
        let mut by_chance = Simulation::new(300, |_| 4.0);
        by_chance.play_by_skill(players, plays);
        assert_eq!(by_chance.calibrate().unwrap().merit, Merit::Unrelated);
    }
}

#[test]
fn noise_is_unrelated_although_each_player_sees_only_levels_of_like_score() {
    let mut game = Simulation::new(200, |level| level.score.as_f64());
    game.truth.fill(4.0);
    let header = game.log.clone();
    for _ in 0..6 {
        game.log.clone_from(&header);
        for player in 0..170 {
            for _ in 0..15 {
                let level = player + game.rng.index(30);
                game.play(level, player, 0.0);
            }
        }
        let found = game.calibrate().unwrap();
        assert_eq!(found.merit, Merit::Unrelated, "{found:?}");
    }
}

#[test]
fn one_level_far_from_all_others_does_not_hide_a_relation() {
    let by_score = |level: &Figures| libm::log(10.0 * level.score.as_f64());
    let mut game = Simulation::new(200, by_score);
    game.levels[0].score = Score::from_hundredths(20);
    game.truth[0] = by_score(&game.levels[0]);
    for player in 0..600 {
        let first = game.rng.index(140).saturating_sub(30);
        for _ in 0..20 {
            let level = first + game.rng.index(90);
            game.play(level, player, 0.0);
        }
    }
    let found = game.calibrate().unwrap();
    assert_eq!(found.merit, Merit::NoBetter, "{found:?}");
}

#[test]
fn few_levels_are_doubted_and_very_few_refused() {
    let [few, very_few] = [30, 9].map(|count| {
        let mut game = Simulation::new(count, planted);
        game.play_by_skill(20, 20);
        game.calibrate()
    });
    assert_eq!(few.unwrap().merit, Merit::TooFew);
    assert!(very_few.unwrap_err().to_string().starts_with("p.csv: too few plays"));
}

#[test]
fn levels_get_the_times_that_estimating_levels_and_players_in_turn_would_give() {
    let mut game = Simulation::new(30, planted);
    game.play_by_skill(12, 15);
    let log = read(&game.log).unwrap();
    let expected: Vec<f64> = (0..log.levels.len()).map(|level| (level % 3) as f64).collect();
    let timings = Timings::new(&log, &Vec::from_iter(0..expected.len()), &expected);

    let mut levels = expected.clone();
    let mut sums = Vec::new();
    let mut paces = Vec::new();
    for _ in 0..5000 {
        sums = vec![0.0; levels.len()];
        paces.clear();
        for own in timings.by_player() {
            let rests = own.iter().map(|play| f64::from(play.log_seconds) - levels[play.level as usize]);
            let pace = rests.sum::<f64>() / own.len() as f64;
            for play in own {
                sums[play.level as usize] += f64::from(play.log_seconds) - pace;
            }
            paces.push(pace);
        }
        let level = |at: usize| (sums[at] + 0.25 * expected[at]) / (f64::from(timings.counts[at]) + 0.25);
        levels = (0..sums.len()).map(level).collect();
    }
    let typical = paces.iter().sum::<f64>() / paces.len() as f64;
    for (at, found) in timings.log_seconds(&expected).into_iter().enumerate() {
        assert!((found.unwrap() - sums[at] / f64::from(timings.counts[at]) - typical).abs() < 0.01, "{at}");
    }
}

#[test]
fn rank_correlation_gives_ties_their_mean_rank() {
    let rising = [1.0, 2.0, 3.0, 40.0];
    let cases = [([9.0, 8.0, 7.0, 6.0], -1.0), ([5.0; 4], 0.0), ([1.0, 1.0, 2.0, 3.0], 0.9_f64.sqrt())];
    for (other, expected) in cases {
        assert!((rank_correlation(&rising, &other) - expected).abs() < 1e-12, "{other:?}");
    }
}
