//! Which column holds the time, in which unit and notation.

use super::{assert_refused, plays};

fn first_time(text: &str, columns: &str) -> f32 {
    plays(text, columns)[0].2
}

#[test]
fn a_name_that_states_its_unit_is_enough() {
    let names = [
        ("solve_time_secs", 90.0),
        ("TimeSpent (s)", 90.0),
        ("secondsToSolve", 90.0),
        ("event_params.playtime_sec.value.int_value", 90.0),
        ("elapsedMillis", 0.09),
        ("durationms", 0.09),
        ("Dauer [min]", 5400.0),
    ];
    for (name, seconds) in names {
        assert_eq!(first_time(&format!("id,{name}\n@a,90"), ""), seconds, "{name}");
    }
}

#[test]
fn any_other_time_has_to_be_chosen() {
    for name in ["duration", "time", "time_spent", "f_duration", "engagement_time_msec", "total_seconds"] {
        let advice = format!("`--column seconds={name}`");
        assert_refused(&format!("id,{name}\n@a,90"), "", &advice);
        assert_refused(&format!("id,seconds,{name}\n@a,80,90"), "", &format!("and so does `{name}`"));
    }
    assert_eq!(first_time("id,seconds,duration\n@a,80,90", "seconds=duration"), 90.0);
    assert_eq!(first_time("id,duration\n@a,90000", "milliseconds=Duration"), 90.0);
    assert_eq!(first_time("id,engagement_time_msec\n@a,90000", "seconds=engagement_time_msec"), 90.0);
    let moments = "id,time,event_time,start_time,time_limit,duration,seconds\n@a,1799020880,2027-01-04 10:01,10:01,300,,80";
    assert_eq!(first_time(moments, ""), 80.0);
}

#[test]
fn columns_are_added_if_they_are_parts_of_one_time() {
    assert_eq!(first_time("id,minutes,seconds\n@a,1,23\n@a,0,59", ""), 83.0);
    assert_eq!(first_time("id,hours,min,sec\n@a,1,2,3", ""), 3723.0);
    assert_eq!(first_time("id,a,b\n@a,1,23", "minutes=a seconds=b"), 83.0);
    assert_eq!(first_time("id,minutes,seconds\n@a,1.4,83", ""), 83.0);
    assert_eq!(first_time("id,seconds,duration_ms\n@a,83,83500", ""), 83.5);
    assert_refused(
        "id,minutes,seconds\n@a,10,83",
        "",
        "p.csv:2: `minutes` and `seconds` state different times",
    );
}

#[test]
fn a_mark_before_three_digits_means_what_the_column_shows() {
    let cases = [
        ("1.250\n@a;7.5", 1.25),
        ("1.250\n@a;7,5", 1250.0),
        ("1,250\n@a;7,5", 1.25),
        ("1,250\n@a;1,000,000", 1250.0),
        ("1,250\n@a;83,125", 1.25),
        ("1.250,5", 1250.5),
        ("83,500 ms", 83.5),
        ("1\u{a0}250,5", 1250.5),
    ];
    for (cells, seconds) in cases {
        assert_eq!(first_time(&format!("id;seconds\n@a;{cells}"), ""), seconds, "{cells}");
    }
    for cell in ["\"121,108\"", "121.108"] {
        assert_eq!(first_time(&format!("id,duration_ms\n@a,{cell}"), ""), 121.108);
    }
    assert_refused("id;seconds\n@a;83\n@a;1.250", "", "p.csv:3: `seconds`: 1.250 may have decimals or");
    assert_refused("id,seconds\n@a,\"1,250\"\n@a,\"2,031\"", "", "1,250 may have decimals or");
}

#[test]
fn times_in_the_wrong_unit_are_refused() {
    let rows = |cell: fn(u32) -> String| -> String {
        (30..42).map(|number| format!("@a,{}\n", cell(number))).collect()
    };
    assert_refused(&format!("id,seconds\n{}", rows(|it| format!("{it}000"))), "", "took 36000.00 seconds");
    assert_refused(&format!("id,time_ms\n{}", rows(|it| it.to_string())), "", "took 0.04 seconds");
    assert_refused(
        &format!("id,seconds\n{}", rows(|it| format!("03:{it}:00"))),
        "",
        "taken minutes for hours",
    );
}
