use crate::base::error::{Cause, Result};
use crate::base::score::Score;
use crate::model::{Figures, Merit, Model, Predictor};
use crate::pack::profile::Profile;
use crate::pack::profile::settings::Table;
use crate::puzzle::metrics::Measures;

const TERMS: &str = "score = { power = 0.5, typical = 3, range = [1, 8] }\n\
                     givens = { percent = -20, per = 2, typical = 30, range = [24, 34] }\n";

fn text(terms: &str) -> String {
    let revision = Profile::load("sudoku_easy").unwrap().kind().scoring_revision;
    format!(
        "version = 1\nfamily = \"sudoku\"\nscoring_revision = {revision}\nseconds = 100\n\n[terms]\n{terms}"
    )
}

fn model(text: &str) -> Result<Model> {
    Model::from_table(&Table::parse(text, "m.toml")?)
}

fn predictor(text: &str) -> Result<Predictor> {
    model(text)?.predictor(&Profile::load("sudoku_easy")?)
}

fn level(score: u32, givens: f64) -> Figures {
    let measures = Measures { values: vec![givens], ..Measures::default() };
    Figures { score: Score::from_hundredths(100 * score), effort: None, measures }
}

#[test]
fn factors_multiply_and_only_powers_go_beyond_their_range() {
    let predictor = predictor(&text(TERMS)).unwrap();
    let cases = [
        (level(3, 30.0), 100.0, None),
        (level(3, 32.0), 80.0, None),
        (level(8, 26.0), 234.38, None),
        (level(15, 30.0), 200.0, Some("score")),
        (level(3, 50.0), 64.0, Some("givens")),
    ];
    for (level, seconds, unseen) in cases {
        assert!((predictor.seconds_of(&level).as_f64() - seconds).abs() < 0.011, "{level:?}");
        assert_eq!(predictor.figure_out_of_range(&level), unseen);
    }
    assert!(predictor.needs_measures());
}

#[test]
fn the_wildest_terms_stay_within_the_limits() {
    let predictor = predictor(&text("givens = { percent = 1e6, per = 1e-6, typical = 30 }")).unwrap();
    assert_eq!([0.0, 81.0].map(|givens| predictor.seconds_of(&level(1, givens)).as_f64()), [0.01, 1e6]);
}

#[test]
fn a_model_is_written_as_it_is_read() {
    let respelled = text(TERMS).replace("= 100\n", "= 100.0 # a comment\r\n");
    assert_eq!(model(&respelled).unwrap().to_toml(), text(TERMS));
}

#[test]
fn only_a_merit_that_speaks_against_the_model_is_refused() {
    assert!(model(&text(TERMS)).unwrap().check_merit().is_ok());
    for (merit, is_accepted) in Merit::ALL.into_iter().zip([true, true, false, false]) {
        let with_merit = format!("merit = \"{}\"\nseconds", merit.name());
        let written = text(TERMS).replace("version = 1", "version = 2").replace("seconds", &with_merit);
        let model = model(&written).unwrap();
        assert_eq!((model.merit(), model.to_toml()), (Some(merit), written));
        assert_eq!(model.check_merit().is_ok(), is_accepted, "{merit:?}");
    }
}

#[test]
fn faults_name_their_place_and_cause() {
    let cases = [
        ("version = 1", "version = 3\nlater = 1", "m.toml:1:1: `version`: version 3 takes a newer packgen"),
        (
            "\"sudoku\"",
            "\"mahjong\"",
            "m.toml: the model is for mahjong levels, but `sudoku_easy` makes sudoku",
        ),
        ("revision = ", "revision = 9", "m.toml: the model was fitted to scoring revision 9"),
        ("seconds = 100", "seconds = 0", "m.toml:4:1: `seconds`: 0 is outside the limits of 0.01 to"),
        (
            "seconds = 100",
            "merit = 'beter'\nseconds = 100",
            "m.toml:4:1: `merit`: no such merit; did you mean `better`?",
        ),
        ("givens", "given", "m.toml: sudoku levels have no figure `given`; did you mean `givens`?"),
        ("givens", "Score", "m.toml:8:1: `score`: already set at m.toml:7:1"),
        ("power = 0.5", "power = 1, percent = 2", "m.toml:7:1: `score`: a term has either `power`"),
        ("[1, 8]", "[8, 1]", "m.toml:7:37: `range`: expected the lowest and the highest value"),
    ];
    for (from, to, expected) in cases {
        let error = predictor(&text(TERMS).replace(from, to)).unwrap_err();
        assert!(error.to_string().starts_with(expected), "{error}");
        assert_eq!(error.cause() == Cause::Newer, from == "version = 1");
    }
}
