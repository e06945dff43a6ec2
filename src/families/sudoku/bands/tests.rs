//! The bit tricks against plain loops.

use super::*;
use crate::base::cpu::same_on_each_width;
use crate::base::rng::Rng;
use crate::base::vectors::{Backend, Vector, with_vectors};
use crate::families::sudoku::Shape;

const GRID: Cells = Cells::of(Shape::Nine);

fn random_cells(rng: &mut Rng) -> Cells {
    let share = [5, 15, 30, 60][rng.index(4)];
    GRID.into_iter().filter(|_| rng.percent(share)).collect()
}

fn random_planes(rng: &mut Rng) -> Planes {
    let mut planes = Planes::default();
    (0..9).for_each(|digit| planes.set(digit, random_cells(rng)));
    planes
}

fn every_operation<V: Vector>(_: Backend<V>, planes: &Planes) -> [Planes; 11] {
    let mut results = [Planes::default(); 11];
    for index in 0..vector_count::<V>() {
        let set = planes.vector::<V>(index);
        let single = [set.lone_in_box(), set.lone_in_house(), set.clashing(), set.covered()];
        let all = [&single[..], &set.paired(), &set.pointing(), &set.claiming()].concat();
        results.iter_mut().zip(all).for_each(|(result, cells)| result.set_vector(index, cells));
    }
    results
}

#[test]
fn lanes_count_members_in_all_houses_at_once() {
    let mut rng = Rng::from_bytes(b"lanes");
    for _ in 0..400 {
        let planes = random_planes(&mut rng);
        let results = same_on_each_width(|| with_vectors!(backend => every_operation(backend, &planes)));
        for digit in 0..9 {
            let set = planes.get(digit);
            let counts = |spot: Spot| spot.units().map(|unit| (set & unit.cells()).len());
            let those = |test: &dyn Fn(Spot) -> bool| set.into_iter().filter(|&spot| test(spot)).collect();
            let locked = |base: usize, cover: usize| {
                those(&|spot| {
                    let [base, cover] = [base, cover].map(|kind| set & spot.units()[kind].cells());
                    base.is_within(cover) && base != cover
                })
            };
            let expected = [
                those(&|spot| counts(spot)[0] == 1),
                those(&|spot| counts(spot).contains(&1)),
                those(&|spot| counts(spot) != [1; 3]),
                set | set.any_peers(),
                those(&|spot| counts(spot)[0] == 2),
                those(&|spot| counts(spot)[1] == 2),
                those(&|spot| counts(spot)[2] == 2),
                locked(0, 1),
                locked(0, 2),
                locked(1, 0),
                locked(2, 0),
            ];
            assert_eq!(results.map(|result| result.get(digit)), expected);
        }
    }
}

#[test]
fn digits_are_counted_across_the_halves() {
    fn count<V: Vector>(_: Backend<V>, planes: &Planes) -> [Cells; 5] {
        at_least::<V, 5>(&planes.load()).map(Lanes::cells)
    }
    let mut rng = Rng::from_bytes(b"counts");
    for _ in 0..200 {
        let planes = random_planes(&mut rng);
        let more_than = |count| GRID.into_iter().filter(|&spot| planes.at(spot).len() > count).collect();
        let counted = same_on_each_width(|| with_vectors!(backend => count(backend, &planes)));
        assert_eq!(counted, std::array::from_fn(more_than));
    }
}

#[test]
fn values_are_read_into_their_planes() {
    fn read<V: Vector>(_: Backend<V>, values: &[u8; 81]) -> (Planes, Cells) {
        let (planes, empty) = Planes::read::<V>(values);
        (Planes::store(&planes), empty.cells())
    }
    let mut rng = Rng::from_bytes(b"values");
    for _ in 0..200 {
        let values: [u8; 81] = std::array::from_fn(|_| rng.below(10) as u8);
        let with = |value| (0..81).filter(|&cell| values[cell] == value).map(Spot::nth).collect();
        let mut planes = Planes::default();
        (1..=9).for_each(|value| planes.set(usize::from(value) - 1, with(value)));
        assert_eq!(
            same_on_each_width(|| with_vectors!(backend => read(backend, &values))),
            (planes, with(0))
        );
    }
}
