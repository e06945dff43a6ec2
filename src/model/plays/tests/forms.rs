//! The forms in which a log is saved, and rows that are no plays of their own.

use super::{assert_refused, plays, read};
use crate::base::id::LevelId;
use crate::model::plays::{Ending, Outcomes, PlaysReader};

#[test]
fn every_saved_form_gives_the_same_plays() {
    let forms = [
        "id,seconds,solved,player\n@a,83.5,true,Jo\n@b,1250,false,Al\n@a,7,true,Al",
        "\u{feff}sep=;\r\nPlays in May\r\n\r\nID;Seconds;Solved;Player;\r\n@a;83,5;WAHR;Jo;\r\n;;;;\r\n@b;1.250;FALSCH;Al;\r\n@a;7;WAHR;Al;\r\n",
        "id\tlevel_id\tuser_id\tduration_ms\tcompleted\n1\t@a\t77\t83500\t1\n2\t@b\t78\t1250000\t0\n3\t@a\t78\t7000\t1",
        "\"\",\"properties.levelId\",\"Time (s)\",\"won\",\"User\"\n1,@A,8.35E+01,T,\"Jo,\n\"\"J\"\"\"\n2,'@b,\"1,250\",NA,Al\n3, @a , 7 s,T, Al ",
        "player|seconds|id|solved\nJo|1:23.5|@a|x\nAl|0:20:50|@b|\nid|solved|seconds|player\n@a|yes|7|Al",
    ];
    for form in forms {
        assert_eq!(plays(form, ""), [(0, 1, 83.5, true), (1, 2, 1250.0, false), (0, 2, 7.0, true)], "{form}");
    }
}

#[test]
fn what_is_missing_is_counted_and_never_made_up() {
    let text = "id,seconds,player,verdict\n@1,NULL,,too_hard\n@1,-4,null,Too easy\ntutorial,9,Jo,\n@1,5,Jo";
    assert_eq!(plays(text, ""), [(0, 0, 0.0, true), (0, 0, 0.0, true), (0, 1, 5.0, true)]);
    let log = read(text, "").unwrap();
    assert_eq!((log.summary.rows, log.unknown_rows(3)), (4, 1));
    assert_eq!([1, 2].map(|hash| log.position(LevelId::new('m', hash), 1)), [Some(0), None]);
    assert_eq!(log.outcomes(), [Outcomes { plays: 3, unsolved: 0, judged: 2, too_easy: 1, too_hard: 1 }]);
}

#[test]
fn a_row_counts_once_if_its_player_and_time_show_that_it_is_the_same_play() {
    let cases = [
        ("id,seconds,player\n@a,12.5,Jo\nid,seconds,player\n@a,12.5,Jo\n@a,12.5,Al", 1),
        ("id,seconds,player\n@a,12.5,Jo\nPlayer,Seconds,ID\nJo,12.5,@a", 1),
        ("id,seconds,player,day\n@a,12,Jo,Monday\n@a,12,Jo,Tuesday", 0),
        ("id,seconds\n@a,12\n@a,12", 0),
        ("id,seconds,player,solved\n@a,,Jo,no\n@a,,Jo,no", 0),
    ];
    for (text, duplicates) in cases {
        let log = read(text, "").unwrap();
        assert_eq!(log.summary.duplicates, duplicates, "{text}");
        assert_eq!(log.plays.len() as u64, log.summary.rows - duplicates, "{text}");
    }
}

#[test]
fn a_play_with_more_hints_than_allowed_is_marked() {
    let text = "level,seconds,solved,hints\n1,9,1,0\n1,9,1,\n1,9,1,2\n1,9,1,3\n1,9,1,true\n1,9,0,5\nlevel,seconds\n1,9";
    let hinted = |max_hints: u32| -> Vec<usize> {
        let log = PlaysReader::new().max_hints(max_hints).read_from(text.as_bytes(), "p.csv").unwrap();
        (0..log.plays.len()).filter(|&at| log.plays[at].ending == Ending::SolvedWithHints).collect()
    };
    assert_eq!(hinted(0), [2, 3, 4]);
    assert_eq!(hinted(2), [3, 4]);
}

#[test]
fn faults_name_their_line_and_cause() {
    let endless = format!("id,seconds,player\n@a,1,\"Jo\n{}", "@a,1,Al\n".repeat(60_000));
    let cases = [
        ("", "p.csv: expected CSV with a header"),
        ("@a,12\n@b,13", "p.csv: expected CSV with a header"),
        (
            "title\nid,took\n@a,12",
            "p.csv:2: the header has no column `seconds`; name it with `--column seconds=",
        ),
        ("name,seconds\n@a,12", "p.csv:1: the header has no column `id`"),
        ("id,seconds,Seconds\n@a,1,2", "p.csv:2: `seconds` and `Seconds` state different times"),
        ("id,seconds\n\n", "p.csv: there are no plays"),
        (
            "id,seconds\n\n\n@a,soon",
            "p.csv:4: `seconds`: expected a time such as 83.5 or 1:23, found \"soon\"",
        ),
        ("id,seconds\n@a,inf", "p.csv:2: `seconds`: expected a time"),
        ("id;seconds\n@a;12.05.2027", "p.csv:2: `seconds`: expected a time"),
        ("id,seconds\n@a,12,5", "p.csv:2: the row has 3 cells, and the header 2"),
        ("id,seconds,solved\n@a,12", "p.csv:2: the row has only 2 of the header's 3 cells"),
        (
            "id,seconds,solved\n@a,12,maybe",
            "p.csv:2: `solved`: it is not clear whether \"maybe\" means solved",
        ),
        ("id,seconds,verdict\n@a,12,fine", "p.csv:2: `verdict`: expected too_easy"),
        ("id,seconds,f_hints\n@a,12,1", "p.csv:1: `f_hints` may count the hints of a play"),
        ("id,seconds,hints\n@a,12,many", "p.csv:2: `hints`: expected a number of hints"),
        ("id,seconds,player\n@a,1,\"Jo\n@b,2,Al", "p.csv:2: a quote opens here and is never closed"),
        (&endless, "p.csv:2: a quote opens here and is never closed"),
    ];
    for (text, cause) in cases {
        assert_refused(text, "", cause);
    }
    let error = read("id,seconds\n@a,1\n@a,soon", "").unwrap_err();
    assert_eq!((error.file(), error.line()), (Some("p.csv".as_ref()), Some(3)));
}
