use crate::generate::patience::{Finding, Patience, WORK_OF_A_WINDOW};

/// The candidate at which a run for `count` levels gives up, in windows of 100. The candidates for which `is_new`
/// is false have the finding `otherwise`.
fn end_of(count: u64, is_new: impl Fn(u64) -> bool, otherwise: Finding) -> Option<u64> {
    let mut patience = Patience::after(0, 0);
    let mut missing = count;
    for candidate in 1.. {
        if is_new(candidate) {
            patience.note(Finding::New);
            missing -= 1;
        } else {
            patience.note(otherwise);
        }
        if patience.is_hopeless(WORK_OF_A_WINDOW / 100, missing) {
            return Some(candidate);
        } else if missing == 0 {
            break;
        }
    }
    None
}

#[test]
fn a_profile_without_levels_or_without_more_ends_after_one_window() {
    assert_eq!(end_of(1, |_| false, Finding::Nothing), Some(100));
    assert_eq!(end_of(51, |at| at <= 50, Finding::Repeat), Some(200));
}

#[test]
fn rare_levels_are_awaited_if_few_are_missing() {
    let rare = |at| at % 250 == 1;
    assert_eq!(end_of(5, rare, Finding::Nothing), None);
    assert_eq!(end_of(500, rare, Finding::Nothing), Some(200));
    assert_eq!(end_of(2, |at| at == 1, Finding::Nothing), Some(2100));
}

#[test]
fn a_trickle_among_repeats_is_followed_only_if_it_ends_soon() {
    let trickle = |at| at % 50 == 0;
    assert_eq!(end_of(150, trickle, Finding::Repeat), None);
    assert_eq!(end_of(250, trickle, Finding::Repeat), Some(100));
}

#[test]
fn a_window_ends_with_its_work_but_not_before_32_candidates() {
    for (share_of_a_window, expected) in [(1000, 1000), (50, 50), (2, 32)] {
        let mut patience = Patience::after(0, 0);
        let end = (1..).find(|_| {
            patience.note(Finding::Nothing);
            patience.is_hopeless(WORK_OF_A_WINDOW / share_of_a_window, 1)
        });
        assert_eq!(end, Some(expected));
    }
}
