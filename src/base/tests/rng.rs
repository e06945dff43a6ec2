use crate::base::rng::{Rng, hash64};

#[test]
fn streams_are_pinned() {
    let mut rng = Rng::stream(1, 2);
    let mut items = [0, 1, 2, 3, 4, 5];
    let drawn = (rng.next_u64(), rng.below(1000), rng.between(5, 9));
    rng.shuffle(&mut items);
    assert_eq!((drawn, items), ((5960496964748419815, 238, 5), [5, 2, 1, 4, 3, 0]));
    assert_eq!(hash64(b"abc"), 0xba78_16bf_8f01_cfea);
}

#[test]
fn shuffle_reaches_every_order_evenly() {
    let mut rng = Rng::from_bytes(b"orders");
    let mut seen = std::collections::BTreeMap::new();
    for _ in 0..6000 {
        let mut items = [0, 1, 2];
        rng.shuffle(&mut items);
        *seen.entry(items).or_insert(0) += 1;
    }
    assert_eq!(seen.len(), 6);
    assert!(seen.values().all(|count| (880..1120).contains(count)), "{seen:?}");
}
