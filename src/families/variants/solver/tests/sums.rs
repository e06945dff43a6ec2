use super::*;

/// What each cell takes in any filling with this sum.
fn fillings(candidates: &[Digits], sum: i32, may_repeat: bool) -> Vec<Digits> {
    let mut ways = vec![Vec::new()];
    for &digits in candidates {
        let longer = |way: &Vec<u8>| {
            let free = digits_in(digits).filter(|digit| may_repeat || !way.contains(digit));
            free.map(|digit| [&way[..], &[digit]].concat()).collect::<Vec<_>>()
        };
        ways = ways.iter().flat_map(longer).collect();
    }
    ways.retain(|way| way.iter().map(|&digit| i32::from(digit)).sum::<i32>() == sum);
    (0..candidates.len()).map(|at| ways.iter().fold(0, |all, way| all | only(way[at]))).collect()
}

#[test]
fn sums_keep_every_true_filling_and_no_other_for_two_cells() {
    let mut rng = Rng::from_bytes(b"sums");
    for _ in 0..1500 {
        let size = [6, 9, 16][rng.index(3)];
        let count = rng.between(1, 5) as usize;
        let mut draw = || rng.next_u64() as Digits;
        let candidates: Vec<_> =
            (0..count).map(|_| draw() & if count > 3 { draw() | 1 } else { !0 } & all_digits(size)).collect();
        let sum = rng.index(count * size + 4) as i32 - 1;
        let exact = fillings(&candidates, sum, false);
        let mut kept = candidates.clone();
        let needed = Combinations::of(size).narrow(sum, &mut kept);
        assert!(
            exact
                .iter()
                .zip(&kept)
                .zip(&candidates)
                .all(|((exact, kept), all)| exact & !kept == 0 && kept & !all == 0)
        );
        assert!(count > 2 || kept == exact, "{candidates:?} {sum}");
        for digit in digits_in(needed) {
            let without: Vec<_> = candidates.iter().map(|digits| digits & !only(digit)).collect();
            assert_eq!(fillings(&without, sum, false)[0], 0);
        }
        if count <= 3 {
            kept.clone_from(&candidates);
            narrow_with_repeats(sum, &mut kept);
            assert_eq!(kept, fillings(&candidates, sum, true));
        }
    }
}
