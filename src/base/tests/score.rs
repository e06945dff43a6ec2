use crate::base::score::Score;

#[test]
fn text_and_json_agree_and_read_back() {
    for score in (0..20_000).map(Score::from_hundredths) {
        let json = serde_json::to_string(&score).unwrap();
        assert_eq!(json, score.to_string());
        assert_eq!(serde_json::from_str::<Score>(&json).unwrap(), score);
    }
}

#[test]
fn refuses_what_it_cannot_hold() {
    for json in ["-1", "1.234", "1e30"] {
        assert!(serde_json::from_str::<Score>(json).is_err(), "{json}");
    }
}
