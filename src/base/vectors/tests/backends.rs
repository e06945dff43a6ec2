use super::*;

#[test]
fn each_width_runs_a_back_end_of_its_own() {
    fn name<V: Vector>(_: Backend<V>) -> &'static str {
        std::any::type_name::<V>()
    }
    let mut names = on_each_width(|| with_vectors!(backend => name(backend)));
    let count = names.len();
    names.dedup();
    assert_eq!(names.len(), count, "{names:?}");
    assert!(count > 1 || !cfg!(any(target_arch = "x86_64", target_arch = "aarch64")), "{names:?}");
}

#[inline(always)]
fn every_operation<V: Vector>(_: Backend<V>, a: [Half; 2], b: [Half; 2]) -> ([[Half; 2]; 14], bool, u32) {
    let mut results = [[[0; 4]; 2]; 14];
    let mut is_zero = true;
    let mut top_bits = 0;
    for half in (0..2).step_by(V::HALVES) {
        let (a, b) = (V::load(&a[half..]), V::load(&b[half..]));
        let all = [
            a & b,
            a | b,
            a ^ b,
            !a,
            a + b,
            a - b,
            a * b,
            a << 9,
            a >> 20,
            a.min(b),
            a.add_16(b),
            a.where_zero(),
            a.where_zero_16(),
            a.rotate_three(),
        ];
        for (result, vector) in results.iter_mut().zip(all) {
            vector.store(&mut result[half..]);
        }
        is_zero &= (a & b).is_zero();
        top_bits |= a.top_bits() << (16 * half);
    }
    (results, is_zero, top_bits)
}

#[test]
fn every_back_end_computes_what_the_plain_one_does() {
    let mut rng = Rng::from_bytes(b"vectors");
    let mut zeros = 0;
    for _ in 0..2000 {
        let mut lane = |_| rng.next_u64() as u32 & [0, 0, 0xffff, 0xffff_0000, u32::MAX][rng.index(5)];
        let [a, b] = [(); 2].map(|()| [(); 2].map(|()| std::array::from_fn(&mut lane)));
        let (results, is_zero, top_bits) =
            same_on_each_width(|| with_vectors!(backend => every_operation(backend, a, b)));
        assert_eq!(results[13][1], [a[1][1], a[1][2], a[1][0], a[1][3]]);
        let bytes = a.as_flattened().iter().flat_map(|lane| lane.to_ne_bytes());
        assert_eq!(top_bits, bytes.rev().fold(0, |bits, byte| bits << 1 | u32::from(byte >> 7)));
        zeros += usize::from(is_zero);
    }
    assert!((20..1000).contains(&zeros), "{zeros}");
}

#[test]
fn a_union_with_the_other_half_is_that_of_the_whole_vector() {
    fn union<V: Vector>(_: Backend<V>) -> (Half, usize) {
        let vector = V::load(&[[1, 2, 4, 0], [8, 2, 0, 0]]);
        ((vector | vector.other_half()).first_half(), V::HALVES)
    }
    for found in on_each_width(|| with_vectors!(backend => union(backend))) {
        assert!([([1, 2, 4, 0], 1), ([9, 2, 4, 0], 2)].contains(&found), "{found:?}");
    }
}
