use crate::pack::Day;

#[test]
fn days_follow_the_calendar() {
    let day = |text| Day::parse(text).unwrap();
    assert_eq!(day("2027-12-31").plus(60), Some(day("2028-02-29")));
    assert_eq!(day("2028-02-29").days_since(day("2027-12-31")), Some(60));
    assert_eq!(day("2027-12-31").days_since(day("2028-02-29")), None);
    assert_eq!([day("2027-01-04").weekday(), day("2027-01-03").weekday()], [0, 6]);
    assert_eq!([1, u64::MAX].map(|days| day("9999-12-31").plus(days)), [None, None]);
}

#[test]
fn only_one_spelling_is_a_day() {
    for text in ["2027-02-29", "2027-1-4", "04-01-2027", "+027-01-04", "2027-01-04T00:00:00", "2027", ""] {
        assert_eq!(Day::parse(text), None, "{text}");
    }
}
