use crate::pack::{Curve, Scale};

fn curve(points: &[(u64, f64)], tooth: Option<u64>) -> Curve {
    let (first, last) = (points[0].0, points[points.len() - 1].0);
    Curve { first, last, points: points.to_vec(), tooth, by: Scale::Score, tolerance: None, apart: 3 }
}

fn targets(curve: &Curve) -> Vec<f64> {
    (curve.first..=curve.last).map(|number| curve.target(number)).collect()
}

#[test]
fn straight_lines_join_the_points() {
    let boss = curve(&[(3, 8.0), (7, 10.0), (8, 20.0), (9, 10.0)], None);
    assert_eq!(targets(&boss), [8.0, 8.5, 9.0, 9.5, 10.0, 20.0, 10.0]);
    assert_eq!(boss.range(), (8.0, 20.0));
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
        assert_eq!(saw.range(), (8.0, 30.0), "{count} {tooth}");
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
    ];
    assert!(faults.iter().all(|fault| fault.check().is_err()));
}
