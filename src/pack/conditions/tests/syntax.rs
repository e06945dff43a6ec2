use crate::pack::conditions::{Condition, Expectation};

#[test]
fn a_condition_reads_alike_however_it_is_typed() {
    let typed = ["logic_steps <= 2", "logic_steps<=2", " logicSteps\u{a0}≤\u{a0}2.0 ", "LOGIC_STEPS\t<= +2"];
    for text in typed {
        assert_eq!(text.parse::<Condition>().unwrap().to_string(), "logic_steps <= 2", "{text}");
    }
    assert_eq!("score == −0".parse::<Condition>().unwrap().to_string(), "score = 0");
    assert_eq!("win_rate≠0.250".parse::<Condition>().unwrap().to_string(), "win_rate != 0.25");
}

#[test]
fn each_sign_compares_as_it_says() {
    let signs = [
        ("<", [true, false, false]),
        ("<=", [true, true, false]),
        ("=", [false, true, false]),
        ("!=", [true, false, true]),
        (">=", [false, true, true]),
        (">", [false, false, true]),
    ];
    for (sign, expected) in signs {
        let text = format!("score {sign} 100");
        let condition: Condition = text.parse().unwrap();
        assert_eq!(condition.to_string(), text);
        assert_eq!([99.0, 100.0, 101.0].map(|value| condition.holds(value)), expected, "{sign}");
    }
}

#[test]
fn a_mistake_in_a_condition_is_named() {
    let long = format!("score < {}", "1".repeat(200));
    let cases = [
        ("blanks", "put all three in quotes"),
        ("blanks =< 9", "`=<` is no sign"),
        ("blanks < = 9", "`< =` is no sign"),
        ("blanks <", "a number must follow"),
        ("blanks < nan", "`nan` is no plain number"),
        ("blanks < 1e300", "`1e300` is no plain number"),
        ("blanks < equations", "`equations` is none"),
        ("score < 2,5", "has a comma"),
        ("largest_number < 1.000", "could mean 1 or 1000"),
        ("win_rate < 40%", "percentage"),
        ("3 < blanks < 9", "more than once"),
        ("blanks < 9 and score > 3", "more than once"),
        ("9 > blanks", "starts with a name"),
        ("blanks + distractors < 9", "one column"),
        ("median(score) < 9", "figure of a whole pack"),
        (&long, "at most 200 characters"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<Condition>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn an_expectation_prints_as_it_parses() {
    for text in [
        "p5(score) >= 19",
        "mean(blanks) = 7.5",
        "share(blanks > 14) = 0",
        "success_rate >= 0.9",
        "variety > 0.7",
    ] {
        assert_eq!(text.replace(' ', "").parse::<Expectation>().unwrap().to_string(), text);
    }
    assert_eq!(" Median ( score ) ≥ 3".parse::<Expectation>().unwrap().to_string(), "median(score) >= 3");
}

#[test]
fn a_figure_equals_a_number_within_three_percent() {
    let holds = |text: &str, value| text.parse::<Expectation>().unwrap().holds(value);
    assert_eq!(
        [24.24, 24.25, 25.75, 25.76].map(|value| holds("median(score) = 25", value)),
        [false, true, true, false]
    );
    assert_eq!([25.75, 25.76].map(|value| holds("median(score) != 25", value)), [false, true]);
    assert!(!holds("share(blanks > 14) = 0", 0.001));
    assert!(!holds("median(score) <= 25", 25.01));
}

#[test]
fn a_mistake_in_an_expectation_is_named() {
    let cases = [
        ("score <= 20", "`median(score)`"),
        ("medain(score) <= 20", "did you mean `median`?"),
        ("median(score)x <= 20", "closing bracket"),
        ("median() <= 20", "one column"),
        ("share(blanks) <= 0.1", "a name, a sign and a number"),
        ("share(share(blanks > 1) > 0) > 0", "figure of a whole pack"),
        ("success_rate >= 90", "a share from 0 to 1"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<Expectation>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}
