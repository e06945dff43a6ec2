//! A caller can tell failures apart without reading their messages.

use std::error::Error as _;

use packgen::{Band, Cause, ErrorKind, Pack, Profile};

use crate::project_path;

fn sample() -> Vec<u8> {
    std::fs::read(project_path("tests/frozen/v1/sudoku.jsonl.zst")).unwrap()
}

#[test]
fn a_missing_damaged_and_newer_pack_differ_in_their_cause() {
    let missing = Pack::open("no such file").unwrap_err();
    assert_eq!((missing.kind(), missing.cause()), (ErrorKind::Failed, Cause::Missing));
    assert_eq!(
        missing.source().unwrap().downcast_ref::<std::io::Error>().unwrap().kind(),
        std::io::ErrorKind::NotFound
    );

    let (whole, folder) = (sample(), tempfile::tempdir().unwrap());
    let content = String::from_utf8(zstd::decode_all(&whole[..]).unwrap()).unwrap();
    let edited = |old, new| zstd::encode_all(content.replace(old, new).as_bytes(), 1).unwrap();
    for (bytes, cause) in [
        (b"text".to_vec(), Cause::NotAPack),
        (whole[..whole.len() - 1].to_vec(), Cause::Damaged),
        ([&whole[..], b"x"].concat(), Cause::Damaged),
        (edited("\"score\":", "\"score\":1"), Cause::Damaged),
        (edited("\"version\":1", "\"version\":99"), Cause::Newer),
        (edited("\"params\":{", "\"params\":{\"later\":1,"), Cause::Newer),
        (edited("\"family\":\"sudoku\"", "\"family\":\"later\""), Cause::Newer),
    ] {
        let path = folder.path().join("a");
        std::fs::write(&path, &bytes).unwrap();
        for error in [Pack::from_bytes(&bytes).unwrap_err(), Pack::open(&path).unwrap_err()] {
            assert_eq!((error.kind(), error.cause()), (ErrorKind::Failed, cause), "{error}");
        }
    }
}

#[test]
fn bytes_give_what_the_file_gives_and_no_flipped_bit_gives_anything_else() {
    let records =
        |pack: Pack| pack.into_iter().map(|level| level.unwrap().record().to_owned()).collect::<Vec<_>>();
    let (whole, pack) = (sample(), Pack::open(project_path("tests/frozen/v1/sudoku.jsonl.zst")).unwrap());
    let (in_memory, expected) = (Pack::from_bytes(&whole).unwrap(), records(pack));
    for (number, record) in (1..).zip(&expected) {
        let level = in_memory.level(number).unwrap();
        assert_eq!(
            (level.record(), in_memory.level(level.id()).unwrap().number()),
            (record.as_str(), number)
        );
    }
    assert_eq!(in_memory.level(0).unwrap_err().cause(), Cause::Missing);
    for at in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[at] ^= 1 << (at % 8);
        match Pack::from_bytes(&flipped) {
            Ok(pack) => assert_eq!(records(pack), expected, "{at}"),
            Err(error) => assert!(matches!(error.cause(), Cause::Damaged | Cause::NotAPack), "{at}: {error}"),
        }
    }
}

#[test]
fn faults_of_a_profile_have_their_cause_and_name_no_flag() {
    let unknown = Profile::load("klasse_9").unwrap_err();
    let invalid = Profile::load_with("klasse_1", ["max_value=x"]).unwrap_err();
    let band = Band::new(Some(9000.0), None).unwrap();
    let exhausted = Profile::load("klasse_4").unwrap().generate_within("", 1, band).unwrap_err();
    for (error, cause) in
        [(unknown, Cause::Missing), (invalid, Cause::Invalid), (exhausted, Cause::Exhausted)]
    {
        assert!(error.cause() == cause && !error.to_string().contains("--"), "{error}");
    }
}

#[test]
fn a_fault_in_a_profile_has_its_file_line_and_column() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, "id = 'mine'\nfamily = 'sudoku'\n[params]\n  size = 5\n").unwrap();
    let error = Profile::load(&path).unwrap_err();
    assert_eq!((error.file(), error.line(), error.column()), (Some(&*path), Some(4), Some(3)));
    assert_eq!(Profile::load_with("klasse_1", ["max_value=x"]).unwrap_err().file(), None);
}

#[test]
fn a_band_is_checked_when_it_is_deserialised() {
    let read = |json| serde_json::from_str::<Band>(json);
    assert_eq!(read(r#"{"maxScore": 2}"#).unwrap(), Band::new(None, Some(2.0)).unwrap());
    for json in [r#"{"minScore": 3, "maxScore": 2}"#, r#"{"minEffort": 3, "maxEffort": 2}"#] {
        assert!(read(json).unwrap_err().to_string().contains("is above the highest"), "{json}");
    }
}

#[test]
fn what_is_no_pack_is_refused_by_its_first_line() {
    // The frame lacks its end, so a reader that unpacked all of it would call it damaged.
    let newlines = zstd::encode_all(&vec![b'\n'; 16 << 20][..], 1).unwrap();
    let error = Pack::from_bytes(&newlines[..newlines.len() - 4]).unwrap_err();
    assert_eq!((error.cause(), error.line()), (Cause::NotAPack, Some(1)), "{error}");
}
