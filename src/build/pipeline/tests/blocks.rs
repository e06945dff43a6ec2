use std::ops::RangeInclusive;

use crate::build::pipeline::blocks::curves_after;
use crate::build::pipeline::plan::{NewOrder, Reorder};
use crate::pack::{Curve, Scale};

fn after(curves: &[Curve], levels: RangeInclusive<u64>, order: NewOrder) -> Vec<Curve> {
    curves_after(&Reorder { levels, order }, curves)
}

/// The levels of each curve, and whether it has a tolerance.
fn outline(curves: &[Curve]) -> Vec<(u64, u64, bool)> {
    curves.iter().map(|curve| (curve.first, curve.last, curve.tolerance.is_some())).collect()
}

#[test]
fn a_curve_keeps_its_promise_outside_the_range_and_its_pieces_join_again() {
    let whole =
        [Curve { tolerance: Some(1.0), ..Curve::through(vec![(1, 5.0), (90, 9.0)], 1..=90, Scale::Score) }];
    assert_eq!(outline(&after(&whole, 31..=60, NewOrder::Ramp)), [(1, 30, true), (61, 90, true)]);
    let cut = after(&whole, 31..=60, NewOrder::ShippedShape);
    assert_eq!(outline(&cut), [(1, 30, true), (31, 60, false), (61, 90, true)]);
    assert_eq!(outline(&after(&cut, 41..=90, NewOrder::ShippedShape)), [(1, 30, true), (31, 90, false)]);
}
