//! What every family ships with, and what holds for every built-in profile.

use packgen::play::{HintKind, Move, View};
use packgen::{Cause, Game, Language, Level, Pack, Profile, SvgOptions};

use crate::frozen::frozen_of;
use crate::{families, profile_names, profiles_of, project_path};

#[test]
fn every_family_has_its_page_its_sample_its_frozen_files_and_its_packs() {
    let release = std::fs::read_to_string(project_path("packs/release.toml")).unwrap();
    for family in families() {
        let page = std::fs::read_to_string(project_path(&format!("docs/{family}.md"))).unwrap();
        for profile in profiles_of(&family) {
            assert!(page.contains(profile), "docs/{family}.md does not name {profile}");
            assert!(
                release.contains(&format!("profile = \"{profile}\"")),
                "packs/release.toml lacks {profile}"
            );
        }
        assert_eq!(
            Pack::open(project_path(&format!("packs/samples/{family}.jsonl.zst"))).unwrap().family(),
            family
        );
        assert!(!frozen_of(&family).is_empty(), "{family} has no frozen files");
    }
}

fn level_of(profile: &str) -> Level {
    Profile::load(profile).unwrap().level("shipping").unwrap()
}

#[test]
fn a_full_level_comes_back_with_its_id_and_its_picture() {
    let shapes = |level: &Level| {
        level.to_svg(SvgOptions::default()).unwrap().split_once("</title>").unwrap().1.to_owned()
    };
    for name in profile_names() {
        let level = level_of(name);
        let again = Level::from_json(&level.to_json().unwrap()).unwrap();
        assert_eq!((again.id(), shapes(&again)), (level.id(), shapes(&level)), "{name}");
        level.verify().and(again.verify()).unwrap();
    }
}

#[test]
fn hints_win_every_profile_and_a_game_can_be_saved_undone_and_redone() {
    for name in profile_names() {
        let mut game = Game::new(&level_of(name)).unwrap();
        let mut views: Vec<View> = vec![game.view()];
        while let Some(next) = game.hint(Language::English).advice.action {
            game.play(next).unwrap();
            views.push(game.view());
            assert!(game.conflicts().is_empty() && views.len() < 1000, "{name}");
        }
        assert!(game.is_won() && game.hint(Language::German).kind == HintKind::Won, "{name}");

        assert!(game.undo() && game.undo() && !game.is_won());
        let mut game = Game::restore(&game.save()).unwrap();
        assert_eq!(game.view(), views[views.len() - 3], "{name}");
        assert_ne!(game.hint(Language::German).advice.reason, game.hint(Language::English).advice.reason);
        for refused in
            [Move::number(99, 0, 1), Move::Take { tiles: [0, 0] }, Move::Shuffle { shuffle: vec![] }]
        {
            assert_eq!(game.play(refused).unwrap_err().cause(), Cause::RefusedMove, "{name}");
        }
        assert!(game.redo() && game.redo() && !game.redo() && game.is_won(), "{name}");
    }
}

#[test]
fn a_saved_game_of_a_later_release_or_with_a_refused_move_is_named() {
    let saved = Game::new(&level_of("sudoku_4x4")).unwrap().save();
    let cause = |old, new| Game::restore(&saved.replacen(old, new, 1)).unwrap_err().cause();
    assert_eq!(cause(r#""version":2"#, r#""version":3"#), Cause::Newer);
    assert_eq!(cause(r#""undone":[]"#, r#""undone":[{"tiles":[0,1]}]"#), Cause::RefusedMove);
    assert_eq!(cause(r#""moves":[]"#, r#""moves":[1]"#), Cause::Invalid);
}
