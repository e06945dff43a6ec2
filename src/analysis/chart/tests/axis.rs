use crate::analysis::chart::axis::Axis;
use crate::analysis::distribution::Precision;

fn labels(axis: Axis) -> String {
    axis.ticks.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(" ")
}

#[test]
fn ticks_are_round_and_inside() {
    assert_eq!(labels(Axis::between(9.5, 12.5, Precision(0), "")), "10 11 12");
    assert_eq!(labels(Axis::between(1.195, 3.295, Precision(2), "")), "1.5 2.0 2.5 3.0");
    assert_eq!(labels(Axis::between(0.5, 1e6 + 0.5, Precision(0), "")), "200k 400k 600k 800k 1M");
    assert_eq!(labels(Axis::around(0.0, 37.2, Precision(0), "")), "0 10 20 30 40");
    assert_eq!(labels(Axis::around(0.0, 0.0, Precision(2), "")), "0 0.01");
}

#[test]
fn a_logarithmic_axis_has_fewer_ticks_per_decade_the_more_it_spans() {
    assert_eq!(labels(Axis::logarithmic(210.0, 480.0, "")), "200 300 400 500");
    assert_eq!(labels(Axis::logarithmic(90.0, 1500.0, "")), "100 200 300 500 1000");
    assert_eq!(labels(Axis::logarithmic(0.0, 5000.0, "")), "0.01 0.1 1 10 100 1000");
    let axis = Axis::logarithmic(10.0, 1000.0, "");
    assert!((axis.fraction(100.0) - 0.5).abs() < 1e-9 && (axis.value(0.5) - 100.0).abs() < 1e-9);
}
