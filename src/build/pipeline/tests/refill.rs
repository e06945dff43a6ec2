use crate::base::score::Score;
use crate::build::pipeline::refill::successor_slot;
use crate::pack::{Curve, Scale};

/// The lowest and the highest difficulty, in tenths, and the `apart` of the successor of a level of 20.
fn demands(curve: Option<&Curve>) -> (f64, f64, u64) {
    let slot = successor_slot(1, Score::from_hundredths(2000), Scale::Score, curve);
    let tenths = |value: f64| (value * 10.0).round();
    (tenths(slot.target - slot.tolerance), tenths(slot.target + slot.tolerance), slot.apart)
}

#[test]
fn a_successor_stays_on_the_curve_only_if_the_retired_level_was_on_it() {
    let flat =
        |target, by, tolerance| Curve { tolerance, apart: 3, ..Curve::through(vec![(1, target)], 1..=1, by) };
    assert_eq!(demands(None), (180.0, 220.0, 0));
    assert_eq!(demands(Some(&flat(21.0, Scale::Score, Some(2.0)))), (190.0, 220.0, 3));
    assert_eq!(demands(Some(&flat(30.0, Scale::Score, Some(2.0)))), (180.0, 220.0, 3));
    assert_eq!(demands(Some(&flat(21.0, Scale::Model, Some(2.0)))), (180.0, 220.0, 3));
    assert_eq!(demands(Some(&flat(21.0, Scale::Score, None))), (180.0, 220.0, 0));
}
