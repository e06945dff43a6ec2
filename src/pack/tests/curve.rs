use crate::pack::curve::Boss;
use crate::pack::{Curve, Scale};

fn curve(points: &[(u64, f64)], tooth: Option<u64>) -> Curve {
    let (first, last) = (points[0].0, points[points.len() - 1].0);
    Curve { tooth, ..Curve::through(points.to_vec(), first..=last, Scale::Score) }
}

fn targets(curve: &Curve) -> Vec<f64> {
    (curve.first..=curve.last).map(|number| curve.target(number)).collect()
}

#[test]
fn straight_lines_join_the_points() {
    let boss = curve(&[(3, 8.0), (7, 10.0), (8, 20.0), (9, 10.0)], None);
    assert_eq!(targets(&boss), [8.0, 8.5, 9.0, 9.5, 10.0, 20.0, 10.0]);
    assert_eq!(boss.range(), 12.0);
}

#[test]
fn the_teeth_of_a_saw_are_pinned() {
    let saw = curve(&[(11, 0.0), (19, 8.0)], Some(3));
    assert_eq!(targets(&saw), [0.0, 2.0, 4.0, 2.0, 4.0, 6.0, 4.0, 6.0, 8.0]);
}

#[test]
fn any_saw_spans_its_range_and_falls_back_after_each_tooth() {
    for (count, tooth) in (2..60).flat_map(|count| (2..70).map(move |tooth| (count, tooth))) {
        let saw = curve(&[(1, 8.0), (count, 30.0)], Some(tooth));
        let ends = [f64::min, f64::max].map(|pick| targets(&saw).into_iter().reduce(pick));
        assert_eq!(ends, [Some(8.0), Some(30.0)], "{count} {tooth}");
        for (at, [before, after]) in (1..).zip(targets(&saw).array_windows()) {
            assert_eq!(after < before, at % tooth == 0, "{count} {tooth} {at}");
        }
    }
}

#[test]
fn a_curve_without_a_target_for_each_level_is_refused() {
    let line = curve(&[(2, 1.0), (9, 2.0)], None);
    assert!(line.check().is_ok());
    let faults = [
        Curve { first: 1, ..line.clone() },
        Curve { last: 10, ..line.clone() },
        Curve { points: Vec::new(), ..line.clone() },
        Curve { points: vec![(2, 1.0), (9, 2.0), (9, 3.0)], ..line.clone() },
        Curve { points: vec![(2, -1.0), (9, 2.0)], ..line.clone() },
        Curve { tooth: Some(1), ..line.clone() },
        Curve { tooth: Some(2), points: vec![(0, 1.0), (u64::MAX, 2.0)], ..line.clone() },
        Curve { boss: Some(Boss { every: 0, rise: 25.0 }), ..line.clone() },
    ];
    assert!(faults.iter().all(|fault| fault.check().is_err()));
}

#[test]
fn a_piece_of_a_saw_has_the_targets_of_the_whole() {
    let saw = curve(&[(11, 0.0), (19, 8.0)], Some(3));
    assert_eq!(targets(&saw.within(13..=17).unwrap()), targets(&saw)[2..7]);
    assert_eq!(saw.within(20..=30), None);
}

#[test]
fn a_boss_rises_above_the_curve_and_its_neighbours_stay_close_to_theirs() {
    let boss = Some(Boss { every: 20, rise: 25.0 });
    let flat = Curve { boss, tolerance: Some(4.0), ..curve(&[(1, 8.0), (40, 8.0)], None) };
    assert_eq!([19, 20, 21, 40].map(|number| flat.target(number)), [8.0, 10.0, 8.0, 10.0]);
    let tolerances = [1, 15, 16, 20, 24, 25].map(|number| flat.tolerance_at(number).unwrap());
    assert_eq!(tolerances, [4.0, 4.0, 0.5, 0.5, 0.5, 4.0]);
}
