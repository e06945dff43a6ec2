//! The functions of `include/packgen.h`, which documents them.

mod boundary;

use std::ffi::c_char;

use packgen_bridge::{self as bridge, Game, Pack, json};

use self::boundary::{Argument, Bytes, Text, answer, answer_handle, answer_text, given, last_error};

#[unsafe(no_mangle)]
extern "C" fn packgen_error_cause() -> *const c_char {
    last_error()[0]
}

#[unsafe(no_mangle)]
extern "C" fn packgen_error_message() -> *const c_char {
    last_error()[1]
}

#[unsafe(no_mangle)]
extern "C" fn packgen_text_free(text: Text) {
    drop(text);
}

#[unsafe(no_mangle)]
extern "C" fn packgen_pack_free(pack: Option<Box<Pack>>) {
    drop(pack);
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_free(game: Option<Box<Game>>) {
    drop(game);
}

#[unsafe(no_mangle)]
extern "C" fn packgen_profiles() -> Text {
    answer_text(bridge::profiles)
}

#[unsafe(no_mangle)]
extern "C" fn packgen_generate(request: Argument) -> Text {
    answer_text(|| bridge::generate(request.get("request")?))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_level_from_seed(request: Argument) -> Text {
    answer_text(|| bridge::level_from_seed(request.get("request")?))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_to_svg(level: Argument, solution: bool, language: Argument) -> Text {
    answer_text(|| bridge::to_svg(level.get("level")?, solution, language.optional("language")?))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_pack_read(bytes: Bytes, length: usize) -> Option<Box<Pack>> {
    // SAFETY: the two came together.
    answer_handle(|| bridge::read_pack(unsafe { bytes.get(length) }?))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_pack_count(pack: Option<&Pack>) -> usize {
    answer(|| Ok(given(pack, "pack")?.count() as usize))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_pack_family(pack: Option<&Pack>) -> Text {
    answer_text(|| Ok(given(pack, "pack")?.family().to_owned()))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_pack_content_sha256(pack: Option<&Pack>) -> Text {
    answer_text(|| Ok(given(pack, "pack")?.content_sha256().to_owned()))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_pack_level(pack: Option<&Pack>, key: Argument) -> Text {
    answer_text(|| bridge::level(given(pack, "pack")?, key.get("key")?))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_pack_record(pack: Option<&Pack>, key: Argument) -> Text {
    answer_text(|| bridge::record(given(pack, "pack")?, key.get("key")?))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_pack_header(pack: Option<&Pack>) -> Text {
    answer_text(|| Ok(given(pack, "pack")?.header_json()?))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_new(level: Argument) -> Option<Box<Game>> {
    answer_handle(|| bridge::new_game(level.get("level")?))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_save(game: Option<&Game>) -> Text {
    answer_text(|| Ok(given(game, "game")?.save()))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_restore(saved: Argument) -> Option<Box<Game>> {
    answer_handle(|| bridge::restore_game(saved.get("saved")?))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_play(game: Option<&mut Game>, chosen: Argument) -> bool {
    answer(|| bridge::play(given(game, "game")?, chosen.get("move")?).map(|()| true))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_reshuffle(game: Option<&mut Game>, seed: Argument) -> bool {
    answer(|| Ok(given(game, "game")?.reshuffle(seed.get("seed")?).map(|()| true)?))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_undo(game: Option<&mut Game>) -> bool {
    answer(|| Ok(given(game, "game")?.undo()))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_redo(game: Option<&mut Game>) -> bool {
    answer(|| Ok(given(game, "game")?.redo()))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_can_undo(game: Option<&Game>) -> bool {
    answer(|| Ok(!given(game, "game")?.moves().is_empty()))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_can_redo(game: Option<&Game>) -> bool {
    answer(|| Ok(given(game, "game")?.can_redo()))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_is_won(game: Option<&Game>) -> bool {
    answer(|| Ok(given(game, "game")?.is_won()))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_hint(game: Option<&Game>, language: Argument) -> Text {
    answer_text(|| bridge::hint(given(game, "game")?, language.optional("language")?))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_view(game: Option<&Game>) -> Text {
    answer_text(|| json(&given(game, "game")?.view()))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_view_in(game: Option<&Game>, language: Argument) -> Text {
    answer_text(|| bridge::view(given(game, "game")?, language.optional("language")?))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_conflicts(game: Option<&Game>) -> Text {
    answer_text(|| json(&given(game, "game")?.conflicts()))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_moves(game: Option<&Game>) -> Text {
    answer_text(|| json(given(game, "game")?.moves()))
}

#[unsafe(no_mangle)]
extern "C" fn packgen_game_level(game: Option<&Game>) -> Text {
    answer_text(|| Ok(given(game, "game")?.level_json()))
}
