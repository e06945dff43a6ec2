use crate::analysis::chart::series::{STRETCHES, corners};
use crate::pack::{Curve, Scale};

fn curve(points: &[(u64, f64)], tooth: Option<u64>) -> Curve {
    let (first, last) = (points[0].0, points[points.len() - 1].0);
    Curve { tooth, ..Curve::through(points.to_vec(), first..=last, Scale::Score) }
}

#[test]
fn a_curve_is_drawn_by_its_corners() {
    let boss = [(3, 8.0), (70, 10.0), (71, 20.0), (72, 10.0), (90, 10.0)];
    assert_eq!(corners(&curve(&boss, None)), boss.map(|(number, value)| (number as f64, value)));
    assert_eq!(corners(&curve(&[(1, 8.0), (150, 30.0)], Some(10))).len(), 30);
}

#[test]
fn a_saw_of_too_many_teeth_is_drawn_as_its_rise() {
    let line = corners(&curve(&[(1, 8.0), (100_000, 30.0)], Some(7)));
    assert!(line.len() <= STRETCHES as usize && line.is_sorted_by(|a, b| a.1 < b.1), "{line:?}");
}
