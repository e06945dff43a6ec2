/* packgen: proven puzzle levels, and the rules and hints to play them. See docs/loading.md.
 *
 * Text     is UTF-8 and ends in NUL. Levels, moves, hints and views are JSON, as docs/playing.md has them.
 * Memory   A `char *` that is returned is yours, to give to packgen_text_free. Arguments are only borrowed.
 * Errors   A call that fails returns NULL, false or 0, changes nothing, and sets packgen_error_cause.
 *          NULL for an argument is such an error, unless it is allowed below.
 * Language is "de", "en", "fr" or "es", or the TOML text of a catalogue of your own. NULL is "en".
 * Threads  Any thread with 128 KiB of stack may make any call, but only one at a time on the same pack or game.
 */
#ifndef PACKGEN_H
#define PACKGEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct PackgenPack PackgenPack;
typedef struct PackgenGame PackgenGame;

/* Why this thread's last call failed, such as "damaged" or "refused_move", or NULL if it did not.
 * Both strings last until the thread's next call of anything but these two and the three that free. */
const char *packgen_error_cause(void);
const char *packgen_error_message(void);

/* Each of these allows NULL. */
void packgen_text_free(char *text);
void packgen_pack_free(PackgenPack *pack);
void packgen_game_free(PackgenGame *game);

/* The built-in profiles: an array of `id`, `displayName` and `family`. */
char *packgen_profiles(void);

/* Full levels, one per line. The request reads {"profile":"klasse_2","seed":"2027-01-04"}, where the
 * profile is a built-in name or TOML text. It may add `count` (1), the bounds `minScore`, `maxScore`,
 * `minEffort` and `maxEffort`, `set`, a list such as ["max_value=50"], and `where`, a list of conditions
 * such as ["blanks <= 9"]. */
char *packgen_generate(const char *request);

/* The very level that a level's `seed` came from. The request has `profile` and `seed`, and may add `set`
 * and `where`. */
char *packgen_level_from_seed(const char *request);

/* A full level as an SVG picture, with the signs of a language. */
char *packgen_to_svg(const char *level, bool solution, const char *language);

/* Checks and copies the bytes of a .jsonl.zst file. */
PackgenPack *packgen_pack_read(const uint8_t *bytes, size_t length);
size_t packgen_pack_count(const PackgenPack *pack);
char *packgen_pack_family(const PackgenPack *pack);
char *packgen_pack_content_sha256(const PackgenPack *pack);

/* The full level with this number (from "1"), id or date. Any level is found at once. */
char *packgen_pack_level(PackgenPack *pack, const char *key);

/* The light record of that level, with its `id`, `score`, `date` and `tags`. A map of levels needs no more. */
char *packgen_pack_record(const PackgenPack *pack, const char *key);

/* The pack's header, with its profiles and curves. */
char *packgen_pack_header(const PackgenPack *pack);

/* Starts a game from a full level. */
PackgenGame *packgen_game_new(const char *level);

/* A whole game, with its level and history, as text and back. */
char *packgen_game_save(const PackgenGame *game);
PackgenGame *packgen_game_restore(const char *saved);

/* The move reads {"row":0,"column":4,"value":12} or {"tiles":[17,80]}. A wrong entry is a legal one. */
bool packgen_game_play(PackgenGame *game, const char *move);

/* Lays the remaining Mahjong tiles anew, so that they can be cleared. It counts as a move. */
bool packgen_game_reshuffle(PackgenGame *game, const char *seed);

/* False, and no error, if there is no such move. */
bool packgen_game_undo(PackgenGame *game);
bool packgen_game_redo(PackgenGame *game);

bool packgen_game_can_undo(const PackgenGame *game);
bool packgen_game_can_redo(const PackgenGame *game);
bool packgen_game_is_won(const PackgenGame *game);

/* A mistake if there is one, and otherwise the easiest step. */
char *packgen_game_hint(const PackgenGame *game, const char *language);

/* What to draw: the grid with its entries and choices, or the tiles and the free pairs. */
char *packgen_game_view(const PackgenGame *game);
/* The same, with its numbers, signs and rules as the schools of a language write them. */
char *packgen_game_view_in(const PackgenGame *game, const char *language);

/* An array of the cells that break a rule which the player can see. */
char *packgen_game_conflicts(const PackgenGame *game);

/* An array of the moves that stand. */
char *packgen_game_moves(const PackgenGame *game);

/* The full level. */
char *packgen_game_level(const PackgenGame *game);

#ifdef __cplusplus
}
#endif

#endif
