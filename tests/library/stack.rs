//! Every built-in profile works on a thread with a small stack, as games and language runtimes create them.
//!
//! The limit holds for optimised code. A stack overflow aborts the whole test binary, and its message names
//! the thread, which has the name of the profile.

use packgen::{Game, Language, Level, Profile, SvgOptions, TextOptions};

use crate::profile_names;

/// The default of musl, and the smallest in common use.
const STACK_BYTES: usize = 128 * 1024;

fn on_a_small_stack(name: &str, work: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES);
    thread.spawn(work).unwrap().join().unwrap();
}

/// Generates a level, and does all that a program can do with one.
fn use_a_level(profile: &Profile) {
    let level = profile.level("small stack").unwrap();
    level.verify().unwrap();
    assert_eq!(Level::from_json(&level.to_json().unwrap()).unwrap().id(), level.id());
    assert!(level.to_json_with_steps().unwrap().contains(&level.id()));
    assert!(level.to_svg(SvgOptions::default()).unwrap().contains("<svg"));
    let mut options = TextOptions::default();
    options.steps = true;
    assert!(!level.to_text_with(options).unwrap().is_empty());

    let mut game = Game::new(&level).unwrap();
    while let Some(next) = game.hint(Language::English).advice.action {
        game.play(next).unwrap();
    }
    assert!(Game::restore(&game.save()).unwrap().is_won());
}

#[test]
fn every_built_in_profile_fits_a_small_stack() {
    for name in profile_names() {
        on_a_small_stack(name, move || use_a_level(&Profile::load(name).unwrap()));
    }
}

#[test]
fn the_deepest_search_fits_a_small_stack() {
    on_a_small_stack("an empty 16×16 grid", || {
        let mut level = crate::full(&Profile::load("sudoku_16x16").unwrap().level("deep").unwrap());
        level["puzzle"] = ".".repeat(256).into();
        let error = Game::from_json(&level.to_string()).unwrap_err();
        assert!(error.to_string().contains("several solutions"), "{error}");
    });
}
