use super::*;

#[test]
fn digits_are_counted_across_the_halves() {
    fn count<V: Vector>(_: Backend<V>, planes: &Planes) -> [CellSet; 5] {
        at_least::<V, 5>(&planes.load()).map(Lanes::cells)
    }
    let mut rng = Rng::from_bytes(b"counts");
    for _ in 0..200 {
        let planes = random_planes(&mut rng);
        let more_than = |count| GRID.into_iter().filter(|&cell| planes.at(cell).len() > count).collect();
        let counted = same_on_each_width(|| with_vectors!(backend => count(backend, &planes)));
        assert_eq!(counted, std::array::from_fn(more_than));
    }
}

#[test]
fn values_are_read_into_their_planes() {
    fn read<V: Vector>(_: Backend<V>, values: &[u8; 81]) -> (Planes, CellSet) {
        let (planes, empty) = Planes::read::<V>(values);
        (Planes::store(&planes), empty.cells())
    }
    let mut rng = Rng::from_bytes(b"values");
    for _ in 0..200 {
        let values: [u8; 81] = std::array::from_fn(|_| rng.below(10) as u8);
        let with = |value| (0..81).filter(|&cell| values[cell] == value).map(CellId::nth).collect();
        let mut planes = Planes::default();
        (1..=9).for_each(|value| planes.set(usize::from(value) - 1, with(value)));
        assert_eq!(
            same_on_each_width(|| with_vectors!(backend => read(backend, &values))),
            (planes, with(0))
        );
    }
}
