//! The one definition of a percentile that statistics, reports and expectations share.

/// The lowest value that at least `percent` of all do not exceed, or `None` if there are no values.
///
/// `counted` has each distinct value with its count, in ascending order.
pub(crate) fn percentile<T>(counted: impl Iterator<Item = (T, u64)> + Clone, percent: u64) -> Option<T> {
    let total: u64 = counted.clone().map(|(_, count)| count).sum();
    let rank = (total * percent).div_ceil(100);
    let mut passed = 0;
    for (value, count) in counted {
        passed += count;
        if passed >= rank {
            return Some(value);
        }
    }
    None
}
