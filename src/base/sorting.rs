//! Stable sorting for lists whose speed does not matter.
//!
//! The standard sort is compiled anew for each call, at about 7 kB. These calls share one copy, which
//! spares the build a twentieth of its code.

use std::cmp::Ordering;

pub(crate) trait SharedSort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> SharedSort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }
}

/// The swaps that sort `len` items, which are compared by their indices.
#[inline(never)]
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..len).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..len {
        // The item from `start` is handed along its cycle, and each swap settles one place.
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = Rng::from_bytes(b"sorting");
        for len in 0..200 {
            let mut ours: Vec<(u32, usize)> = (0..len).map(|at| (rng.below(20), at)).collect();
            let mut standard = ours.clone();
            ours.order_by_key(|&(key, _)| key);
            standard.sort_by_key(|&(key, _)| key);
            assert_eq!(ours, standard);
        }
    }
}
