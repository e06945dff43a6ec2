use super::{id, read};
use crate::model::Outcomes;

/// The level, player, seconds and ending of each play. `@` stands for the start of an id.
fn plays(text: &str) -> Vec<(u32, u32, f32, bool)> {
    let log = read(&text.replace('@', "m000000000000000")).unwrap();
    log.plays.iter().map(|play| (play.level, play.player, play.seconds, play.solved)).collect()
}

fn fault(text: &str) -> String {
    read(&text.replace('@', "m000000000000000")).unwrap_err().to_string()
}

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
        assert_eq!(plays(form), [(0, 1, 83.5, true), (1, 2, 1250.0, false), (0, 2, 7.0, true)], "{form}");
    }
}

#[test]
fn a_mark_before_three_digits_means_what_the_file_shows() {
    let cases = [
        ("1.250\n@a;7.5", 1.25),
        ("1.250\n@a;7,5", 1250.0),
        ("1,250\n@a;7,5", 1.25),
        ("1,250\n@a;1,000,000", 1250.0),
        ("1,250\n@a;83,125", 1.25),
        ("1.250,5", 1250.5),
        ("1\u{a0}250,5", 1250.5),
    ];
    for (cells, seconds) in cases {
        assert_eq!(plays(&format!("id;seconds\n@a;{cells}"))[0].2, seconds, "{cells}");
    }
    assert!(
        fault("id;seconds\n@a;83\n@a;1.250").starts_with("p.csv:3: `seconds`: 1.250 may have decimals or")
    );
}

#[test]
fn what_is_missing_is_counted_and_never_made_up() {
    let text = "id,seconds,player,verdict\n@1,NULL,,too_hard\n@1,-4,null,Too easy\ntutorial,9,Jo,\n@1,5,Jo";
    assert_eq!(plays(text), [(0, 0, 0.0, true), (0, 0, 0.0, true), (0, 1, 5.0, true)]);
    let log = read(&text.replace('@', "m000000000000000")).unwrap();
    assert_eq!((log.rows, log.position(id(1)), log.position(id(2))), (4, Some(0), None));
    assert_eq!(log.outcomes(), [Outcomes { plays: 3, unsolved: 0, judged: 2, too_easy: 1, too_hard: 1 }]);
}

#[test]
fn faults_name_their_line_and_cause() {
    let endless = format!("id,seconds,player\n@a,1,\"Jo\n{}", "@a,1,Al\n".repeat(60_000));
    let cases = [
        ("", "p.csv: expected CSV with a header"),
        ("@a,12\n@b,13", "p.csv: expected CSV with a header"),
        ("title\nid,time\n@a,12", "p.csv:2: the header has no column `seconds`"),
        ("name,seconds\n@a,12", "p.csv:1: the header has no column `id`"),
        ("id,seconds,Seconds\n@a,1,2", "p.csv:1: columns 2 and 3 are both called `seconds`"),
        ("id,seconds\n\n", "p.csv: there are no plays"),
        (
            "id,seconds\n\n\n@a,soon",
            "p.csv:4: `seconds`: expected a time such as 83.5 or 1:23, found \"soon\"",
        ),
        ("id,seconds\n@a,inf", "p.csv:2: `seconds`: expected a time"),
        ("id;seconds\n@a;12.05.2027", "p.csv:2: `seconds`: expected a time"),
        ("id,seconds\n@a,12,5", "p.csv:2: the row has 3 cells, and the header 2"),
        ("id,seconds,solved\n@a,12", "p.csv:2: the row has only 2 of the header's 3 cells"),
        ("id,seconds,solved\n@a,12,maybe", "p.csv:2: `solved`: expected true or false"),
        ("id,seconds,verdict\n@a,12,fine", "p.csv:2: `verdict`: expected too_easy"),
        ("id,seconds,player\n@a,1,\"Jo\n@b,2,Al", "p.csv:2: a quote is never closed"),
        (&endless, "p.csv:2: a quote is never closed"),
    ];
    for (text, expected) in cases {
        assert!(fault(text).starts_with(expected), "{}", fault(text));
    }
}
