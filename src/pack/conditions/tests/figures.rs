use std::collections::BTreeSet;

use crate::pack::figure_collector::FigureCollector;
use crate::pack::profile::Profile;

#[test]
fn each_figure_equals_a_plain_calculation() {
    let profile = Profile::load("klasse_1").unwrap();
    let levels = profile.generate("figures", 320).unwrap();
    let figure = |text: &str| {
        let mut collector = FigureCollector::new(&profile, &text.parse().unwrap()).unwrap();
        for level in &levels {
            collector.add(level).unwrap();
        }
        collector.value(0.5)
    };
    let mut scores: Vec<_> = levels.iter().map(|level| level.score().as_f64()).collect();
    scores.sort_by(f64::total_cmp);
    for (name, position) in [("min", 0), ("p5", 15), ("median", 159), ("p95", 303), ("max", 319)] {
        assert_eq!(figure(&format!("{name}(score)")), scores[position], "{name}");
    }
    assert!((figure("mean(score)") - scores.iter().sum::<f64>() / 320.0).abs() < 1e-9);

    let measures: Vec<_> = levels.iter().map(|level| level.measure().unwrap()).collect();
    let signs = measures[0].tallies[0][0];
    let with_plus = measures.iter().filter(|measures| measures.tallies[0][0] == signs).count();
    assert!((1..320).contains(&with_plus));
    let plus = &profile.measurements().tallies[0].labels[0];
    assert_eq!(figure(&format!("share(operator_{} = {signs})", plus.name)), with_plus as f64 / 320.0);
    let outlines: BTreeSet<_> = measures[..300].iter().map(|measures| measures.outline).collect();
    assert_eq!(figure("variety"), outlines.len() as f64 / 300.0);
    assert_eq!(figure("success_rate"), 0.5);
}

#[test]
fn a_figure_that_the_levels_lack_is_refused() {
    let mahjong = Profile::load("mahjong_classic").unwrap();
    for (figure, cause) in [("variety", "have the same"), ("max(blanks)", "no column `blanks`")] {
        let error = FigureCollector::new(&mahjong, &figure.parse().unwrap()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let mut collector = FigureCollector::new(&mahjong, &"max(win_rate)".parse().unwrap()).unwrap();
    assert!(collector.add(&Profile::load("klasse_1").unwrap().level("other").unwrap()).is_err());
}
