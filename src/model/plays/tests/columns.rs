//! Which columns name the level and the player, and whole headers in the style of analytics tools.

use super::{assert_refused, plays, read};
use crate::base::id::LevelId;
use crate::pack::Pack;

#[test]
fn exports_of_analytics_tools_give_the_same_plays() {
    let exports = [
        (
            "event_date,event_timestamp,event_name,user_id,user_pseudo_id,device.category,level_name,duration_seconds,success
             20270104,1799020800000000,level_start,,A1,mobile,@a,,
             20270104,1799020880000000,level_end,,A1,mobile,@a,80,1
             20270104,1799020890000000,ad_impression,,A1,mobile,@a,,
             20270104,1799020990000000,level_end,jo,B2,tablet,@b,30,0",
            "",
        ),
        (
            "user_id,session_id,client_ts,category,event_id,progression_02,value
             A1,s1,1799020800,progression,Start:forest:@a,@a,
             A1,s1,1799020880,progression,Complete:forest:@a,@a,80
             B2,s2,1799020990,progression,Fail:forest:@b,@b,30",
            "id=progression_02 seconds=value event=event_id",
        ),
        (
            "EVENT_NAME,EVENT_TIMESTAMP,USER_ID,levelID,timeSpentSeconds
             levelStarted,2027-01-04 10:00:00.000,A1,@a,0
             levelCompleted,2027-01-04 10:01:20.000,A1,@a,80
             levelFailed,2027-01-04 10:02:00.000,B2,@b,30",
            "",
        ),
        (
            "Timestamp,EventName,Entity.Id,Payload.LevelId,Payload.DurationMs,Payload.Result
             2027-01-04T10:01:20Z,level_finished,A1,@a,80000,Win
             2027-01-04T10:02:00Z,level_finished,B2,@b,30000,Loss",
            "player=Entity.Id",
        ),
        (
            "amplitude_id,user_id,device_id,event_time,event_type,event_properties.level,event_properties.time_secs
             11,,d1,2027-01-04 10:01:20,Level Completed,Level 1,80
             12,jo,d2,2027-01-04 10:02:00,Level Abandoned,Level 2,30",
            "",
        ),
        (
            "event,time,distinct_id,$insert_id,puzzle_id,$duration,outcome
             Puzzle Played,1799020880,A1,x1,@a,80,solved
             Puzzle Played,1799020990,B2,x2,@b,30,gave up",
            "seconds=$duration",
        ),
        ("Spieler;Level;Minuten;Sekunden;Gelöst\nJo;1;1;20;x\nAl;2;;30;", ""),
    ];
    for (text, columns) in exports {
        assert_eq!(plays(text, columns), [(0, 1, 80.0, true), (1, 2, 30.0, false)], "{text}");
    }
}

#[test]
fn the_player_comes_from_the_fullest_column() {
    let players = |text, columns| -> Vec<u32> { plays(text, columns).iter().map(|play| play.1).collect() };
    assert_eq!(players("id,seconds,user_id,user_pseudo_id\n@a,1,,A\n@a,2,,B\n@a,3,,A", ""), [1, 2, 1]);
    assert_eq!(
        players("id,seconds,user_id,distinct_id\n@a,1,guest,A\n@a,2,guest,B\n@a,3,jo,C", ""),
        [1, 2, 3]
    );
    let shared_device = "id,seconds,user_id,device_id\n@a,1,jo,A\n@a,2,al,A\n@a,3,al,B";
    assert_refused(shared_device, "", "p.csv:3: `user_id` and `device_id` both look like a player");
    assert_eq!(players(shared_device, "player=device_id"), [1, 1, 2]);
    assert_eq!(players(shared_device, "player="), [0, 0, 0]);
    for name in ["Name", "student_id", "accountid", "user.uuid", "install_id", "f_user", "session_id"] {
        let text = format!("id,seconds,user_id,{name}\n@a,1,,A\n@a,2,,B");
        assert_refused(
            &text,
            "",
            &format!("`{name}` may name the player; use it with `--column player={name}`"),
        );
    }
}

#[test]
fn level_numbers_serve_for_one_pack() {
    let packs = [(); 2].map(|()| Pack::open("packs/samples/sudoku.jsonl.zst").unwrap());
    for text in [
        "level,seconds\n7,1\nLevel 12,2",
        "id,level_id,seconds\n1,7,1\n2,12.0,2",
        "id,seconds\n7,1\n1.2E+01,2\n7,3",
    ] {
        let log = read(text, "").unwrap();
        assert_eq!(
            [7, 12, 1].map(|number| log.position(LevelId::new('m', 0), number)),
            [Some(0), Some(1), None]
        );
        assert!(log.check_numbers_fit(&packs[..1]).is_ok() && log.check_numbers_fit(&packs).is_err());
    }
    assert!(!read("level,level_id,seconds\n3,@a,1", "").unwrap().summary.level_numbers);
    assert_refused("id,seconds\n1,5\n2,6", "", "it may count rows and not levels");
    assert_eq!(plays("id,seconds\n1,5\n2,6", "id=id").len(), 2);
    assert_refused("level,stage,seconds\n3,@a,1", "", "`stage` seems to hold the levels' ids");
    assert_refused("level,seconds\n1,5\n0,6", "", "p.csv:3: there is no level 0");
    assert_refused("level,level_id,seconds\n3,4,1", "", "`level` and `level_id` name different levels");
    assert_refused(
        "level,seconds\n3,1\nid,seconds\n@a,1",
        "",
        "p.csv:3: one of the joined files has level ids",
    );
}

#[test]
fn a_faulty_choice_is_refused() {
    let cases = [
        ("seconds", "expected ROLE=NAME"),
        ("secnds=took", "did you mean `seconds`?"),
        ("seconds=", "`seconds` needs the name of a column"),
        ("seconds=tok", "p.csv:1: the header has no column `tok`; did you mean `took`?"),
        ("seconds=took seconds=took", "given twice"),
        ("seconds=took solved=status:", "a value for `solved` is empty"),
        ("seconds=took solved=status:wn", "no row has \"wn\" in `status`, whose values include \"won\""),
    ];
    for (columns, cause) in cases {
        assert_refused("id,took,status\n@a,5,won", columns, cause);
    }
}

#[test]
fn level_numbers_of_two_packs_are_never_pooled() {
    for name in ["pack", "World", "game_mode", "chapterId", "packid", "properties.difficulty"] {
        let log = format!("{name},level,seconds\nforest,1,10\ndaily,1,50\nforest,2,20\n");
        assert_refused(&log, "", "p.csv:3: level 1 occurs with both");
        assert_refused(&log, "id=level", "p.csv:3: level 1 occurs with both");
        let seconds = |columns: &str| plays(&log, columns).iter().map(|play| play.2).collect::<Vec<_>>();
        assert_eq!(seconds(&format!("pack={name}:forest")), [10.0, 20.0]);
        assert_eq!(seconds("pack="), [10.0, 50.0, 20.0]);
        assert_refused(&log, &format!("pack={name}:desert"), "no row has `desert`");
    }
    // Numbers that run on through the worlds, and ids, name one level each.
    assert_eq!(plays("world,level,seconds\n1,1,10\n2,2,50\n1,1,20\n", "").len(), 3);
    assert_eq!(plays("mode,id,seconds\ndark,@1,10\nlight,@1,50\n", "").len(), 2);
}

#[test]
fn hints_under_another_word_are_not_passed_over() {
    for name in ["tips_used", "helpCount", "Hilfen"] {
        assert_refused(&format!("id,seconds,{name}\n@1,10,2\n"), "", "may count the hints");
    }
}
