use crate::analysis::tune::search::estimate::Levels;
use crate::analysis::tune::search::survey::{Questions, Size, Survey};
use crate::base::parallel::Jobs;
use crate::generate::LevelStream;
use crate::pack::conditions::{Expectation, Figure};
use crate::pack::figure_collector::FigureCollector;
use crate::pack::profile::Profile;

/// A survey that has grown to each of these numbers of levels in turn.
fn survey(profile: &Profile, questions: &Questions, sizes: &[u64]) -> Survey {
    let mut survey = Survey::new(profile.clone());
    for &levels in sizes {
        survey.grow(Size { levels, work: u64::MAX }, &[], questions, "x", Jobs::new(2).unwrap()).unwrap();
    }
    survey
}

#[test]
fn a_survey_has_the_figures_of_the_pack_of_its_seed() {
    let cases = [
        ("klasse_1", "blanks", "blanks <= 6"),
        ("sudoku_4x4", "effort", "givens >= 5"),
        ("sudoku_x", "effort", "givens >= 24"),
        ("mahjong_easy", "win_rate", "opening_moves >= 10"),
    ];
    for (name, column, condition) in cases {
        let profile = Profile::load(name).unwrap().with_conditions([condition.parse().unwrap()]).unwrap();
        let mut texts =
            Vec::from(["min", "p5", "median", "mean", "p95", "max"].map(|it| format!("{it}({column})")));
        texts.extend(["share(score >= 2)".to_owned(), "success_rate".to_owned()]);
        texts.extend(profile.info().has_outlines().then(|| "variety".to_owned()));
        let figures = Vec::from_iter(texts.iter().map(|text| text.parse::<Figure>().unwrap()));
        let questions = Questions::new(&profile, &figures).unwrap();
        let survey = survey(&profile, &questions, &[7, 40]);
        let levels = Levels::of(&survey, &[], &questions).unwrap();

        let mut collectors =
            Vec::from_iter(figures.iter().map(|it| FigureCollector::new(&profile, it).unwrap()));
        let stream = LevelStream::new(&profile, "x", 40);
        let counts =
            stream.run(|level| collectors.iter_mut().try_for_each(|it| it.add(&level))).unwrap().counts;
        for (figure, collector) in figures.iter().zip(&collectors) {
            let difference = levels.estimate(figure).value() - collector.value(counts.share(counts.count));
            assert!(difference.abs() < 1e-9, "{name}: {figure} is off by {difference}");
        }
    }
}

#[test]
fn caution_decides_a_target_that_lies_within_the_error() {
    let profile = Profile::load("klasse_1").unwrap();
    let figure: Figure = "mean(score)".parse().unwrap();
    let questions = Questions::new(&profile, std::slice::from_ref(&figure)).unwrap();
    let survey = survey(&profile, &questions, &[50]);
    let levels = Levels::of(&survey, &[], &questions).unwrap();
    let misses = |errors: f64| {
        let target: Expectation =
            format!("mean(score) <= {}", levels.estimate(&figure).shifted(errors)).parse().unwrap();
        [-1.0, 0.0, 1.0].map(|caution| levels.miss(&target, caution) > 0.0)
    };
    assert_eq!(misses(2.0), [false, false, false]);
    assert_eq!(misses(0.5), [false, false, true]);
    assert_eq!(misses(-0.5), [false, true, true]);
    assert_eq!(misses(-2.0), [true, true, true]);
}
