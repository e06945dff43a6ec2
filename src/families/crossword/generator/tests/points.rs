//! The bit tricks of point sets against plain counting.

use crate::base::rng::Rng;
use crate::families::crossword::generator::points::Points;

#[test]
fn picking_is_counting_through_the_points() {
    let mut rng = Rng::from_bytes(b"points");
    for sparseness in (0..2000).map(|round| round % 10) {
        let chosen = (0..256).filter(|_| rng.below(1 << sparseness) == 0);
        let points = chosen.fold(Points::<4>::EMPTY, |points, point| points | Points::single(point));
        let plain = points.iter().nth(rng.clone().below(points.count()) as usize);
        assert_eq!(points.pick(&mut rng), plain);
    }
}
