//! Which rows are plays, and which of those are solved.

use super::{assert_refused, plays, read};

/// A log with these further columns, in which each row is the seconds and then their cells.
fn log(columns: &str, rows: &str) -> String {
    let rows: String = rows.split(' ').map(|row| format!("@a,{row}\n")).collect();
    format!("id,seconds,{columns}\n{rows}")
}

#[test]
fn a_lost_play_is_never_taken_for_a_solved_one() {
    let cases = [
        ("status", "5,won 6,lost", ""),
        ("Result", "5,Complete 6,not_completed", ""),
        ("status", "5,finished 6,abandoned", ""),
        ("outcome", "5, 6,timed_out", ""),
        ("issolved", "5,1 6,0", ""),
        ("is_level_won", "5,1 6,0", ""),
        ("event_name", ",level_start 5,level_complete ,session_start 6,level_fail", ""),
        ("event,success", "0,level_start,0 5,level_end,1 6,level_end,0", ""),
        ("status", ",Start 5,Complete 6,Fail", ""),
        ("completed,won", "5,true,true 6,false,false", ""),
        ("completed,won", "5,true,true 6,true,false", "solved=won"),
        ("event,won", ",level_start, 5,level_complete,1 6,level_complete,0", "solved=won"),
        ("gave_up", "5,no 6,yes", "solved=gave_up:no"),
        ("stars", "5,3 6,0", "solved=stars:1,2,3"),
        ("event", ",level_start 5,hooray ,ad 6,oops", "solved=event:hooray"),
        ("event,won", "5,daily,1 2,hint,0 6,daily,0", "event=event:daily"),
        ("action", ",start 5,win 6,lose", "event=action"),
    ];
    for (columns, rows, choices) in cases {
        assert_eq!(
            plays(&log(columns, rows), choices),
            [(0, 0, 5.0, true), (0, 0, 6.0, false)],
            "{columns}: {rows}"
        );
    }
}

#[test]
fn an_outcome_that_is_in_doubt_is_refused() {
    let cases = [
        (
            "completed,won",
            "5,true,true 6,true,false",
            "p.csv:3: `completed` says that the play was solved, and `won`",
        ),
        ("completed,won", "5,x,x 6,x,", "`won` that it was not"),
        ("event,success", "5,level_complete,false", "`success` that it was not"),
        ("status", "5,1 6,2", "p.csv:2: `status`: it is not clear whether \"1\" means solved"),
        ("failed", "5,false 6,true", "`--column solved=failed:VALUE`"),
        ("quit_early", "5,0 6,1", "`quit_early` seems to hold the outcomes"),
        ("Correct", "5,x 6,", "`Correct` seems to hold the outcomes"),
        ("f_success", "5,1 6,0", "`f_success`"),
        (
            "event",
            "5,level_complete 6,hint_used",
            "p.csv:3: `event`: it is not clear what the event \"hint_used\" means",
        ),
        ("event", "5,level_complete 5,level_end", "\"level_end\""),
        ("reason", "5,completed 6,quit", "`reason` seems to hold the outcomes of plays"),
        ("type,solved", ",start, 5,end,1", "`type` seems to hold the starts and ends of plays"),
    ];
    for (columns, rows, cause) in cases {
        assert_refused(&log(columns, rows), "", cause);
    }
    assert_refused(&log("failed", "5,0 6,1"), "solved=failed", "seems to mark lost plays");
}

#[test]
fn a_column_that_tells_no_plays_apart_is_ignored() {
    for (columns, rows, choices) in [
        ("status", "5,active 6,active", ""),
        ("result", "5, 6,", ""),
        ("win_streak", "5,1 6,2", ""),
        ("event", "5,sudoku_data 6,sudoku_data", ""),
        ("status", "5,free 6,premium", "solved="),
    ] {
        assert_eq!(
            plays(&log(columns, rows), choices),
            [(0, 0, 5.0, true), (0, 0, 6.0, true)],
            "{columns}: {rows}"
        );
    }
}

#[test]
fn other_events_are_counted_apart() {
    let log = read(&log("event", ",level_start ,ad_completed 5,level_complete"), "").unwrap();
    assert_eq!((log.summary.rows, log.summary.other_events, log.unknown_rows(1)), (3, 2, 0));
}
