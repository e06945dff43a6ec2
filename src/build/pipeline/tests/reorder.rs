use crate::build::pipeline::reorder::match_to_targets;

#[test]
fn values_get_the_nearest_targets_that_keep_their_order() {
    let targets: Vec<_> = (0..10).map(f64::from).collect();
    assert_eq!(match_to_targets(&[1.0, 5.0, 8.0], &targets), [1, 5, 8]);
    assert_eq!(match_to_targets(&[5.0, 5.0, 5.0], &targets), [4, 5, 6]);
    assert_eq!(match_to_targets(&[-1.0, -1.0, 20.0, 30.0], &targets), [0, 1, 8, 9]);
    assert_eq!(match_to_targets(&[3.0; 10], &targets), (0..10).collect::<Vec<_>>());
}
