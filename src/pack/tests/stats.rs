use crate::base::score::Score;
use crate::pack::stats::{ScoreCounts, csv_text};

#[test]
fn percentiles_are_those_of_the_sorted_list() {
    let mut counts = ScoreCounts::default();
    for score in [7, 1, 3, 3, 9] {
        counts.add(Score::from_hundredths(score));
    }
    assert_eq!(
        [0, 20, 21, 50, 80, 100].map(|percent| counts.percentile(percent).hundredths()),
        [1, 1, 3, 3, 7, 9]
    );
}

#[test]
fn formulas_stay_text() {
    assert_eq!(["=1+1", "-2", "-x", "a=b"].map(csv_text), ["'=1+1", "-2", "'-x", "a=b"]);
}
