use super::*;

fn every_operation<V: Vector>(_: Backend<V>, planes: &Planes) -> [Planes; 11] {
    let mut results = [Planes::default(); 11];
    for index in 0..vector_count::<V>() {
        let set = planes.vector::<V>(index);
        let single = [set.lone_in_box(), set.lone_in_house(), set.clashing(), set.covered()];
        let all = [&single[..], &set.paired(), &set.pointing(), &set.claiming()].concat();
        for (result, cells) in results.iter_mut().zip(all) {
            result.set_vector(index, cells);
        }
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
            let counts = |cell: CellId| cell.houses().map(|house| (set & house.cells()).len());
            let those = |test: &dyn Fn(CellId) -> bool| set.into_iter().filter(|&cell| test(cell)).collect();
            let locked = |base: usize, cover: usize| {
                those(&|cell| {
                    let [base, cover] = [base, cover].map(|kind| set & cell.houses()[kind].cells());
                    base.is_within(cover) && base != cover
                })
            };
            let expected = [
                those(&|cell| counts(cell)[0] == 1),
                those(&|cell| counts(cell).contains(&1)),
                those(&|cell| counts(cell) != [1; 3]),
                set | set.any_peers(),
                those(&|cell| counts(cell)[0] == 2),
                those(&|cell| counts(cell)[1] == 2),
                those(&|cell| counts(cell)[2] == 2),
                locked(0, 1),
                locked(0, 2),
                locked(1, 0),
                locked(2, 0),
            ];
            assert_eq!(results.map(|result| result.get(digit)), expected);
        }
    }
}
