/* Makes every call of the header, rightly and wrongly: calls < SUDOKU_PACK */
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <threads.h>

#include "packgen.h"

#define FAILS(call, cause) assert(!(call) && !strcmp(packgen_error_cause(), cause) && *packgen_error_message())

/* Frees the text. */
static bool has(char *text, const char *part) {
    bool found = text && !packgen_error_cause() && strstr(text, part);
    packgen_text_free(text);
    return found;
}

static void packs(void) {
    static uint8_t bytes[1 << 16];
    size_t length = fread(bytes, 1, sizeof bytes, stdin);
    PackgenPack *pack = packgen_pack_read(bytes, length);
    FAILS(packgen_pack_read(bytes, length / 2), "damaged");
    FAILS(packgen_pack_read(bytes + 1, length - 1), "not_a_pack");
    FAILS(packgen_pack_read(bytes, (size_t)-1), "invalid");
    memset(bytes, 0, length);
    assert(packgen_pack_count(pack) >= 2 && has(packgen_pack_family(pack), "sudoku"));
    char *digest = packgen_pack_content_sha256(pack);
    assert(strlen(digest) == 64);
    packgen_text_free(digest);
    assert(has(packgen_pack_level(pack, "2"), "\"number\":2,") && has(packgen_pack_level(pack, "1"), "\"number\":1,"));
    assert(has(packgen_pack_record(pack, "2"), "{\"number\":2,") && has(packgen_pack_header(pack), "\"segments\""));
    FAILS(packgen_pack_level(pack, "0"), "missing");
    FAILS(packgen_pack_level(pack, "\xff"), "invalid");
    packgen_pack_free(pack);
}

static void games(void) {
    assert(has(packgen_profiles(), "mahjong_easy"));
    assert(has(packgen_generate("{\"profile\":\"klasse_1\",\"seed\":\"a\",\"count\":2}"), "}\n{"));
    char *level = packgen_level_from_seed("{\"profile\":\"mahjong_easy\",\"seed\":\"a\"}");
    assert(has(packgen_to_svg(level, false, NULL), "<svg"));
    PackgenGame *game = packgen_game_new(level);
    assert(has(packgen_game_level(game), level) && has(packgen_game_view(game), "\"pairs\":[["));
    assert(has(packgen_game_view_in(game, "fr"), "\"pairs\":[["));
    packgen_text_free(level);
    assert(has(packgen_game_hint(game, NULL), "\"kind\":\"move\"") && has(packgen_game_conflicts(game), "[]"));
    FAILS(packgen_game_hint(game, "xx"), "invalid");
    FAILS(packgen_game_play(game, "{\"tiles\":[0,0]}"), "refused_move");
    assert(!packgen_game_undo(game) && !packgen_error_cause() && !packgen_error_message());
    assert(packgen_game_reshuffle(game, "a") && packgen_game_can_undo(game) && packgen_game_undo(game));
    char *saved = packgen_game_save(game);
    packgen_game_free(game);
    game = packgen_game_restore(saved);
    packgen_text_free(saved);
    assert(packgen_game_can_redo(game) && packgen_game_redo(game) && !packgen_game_is_won(game));
    assert(has(packgen_game_moves(game), "shuffle"));
    packgen_game_free(game);
}

static int null_arguments(void *unused) {
    (void)unused;
    FAILS(packgen_generate(NULL), "invalid");
    FAILS(packgen_level_from_seed(NULL), "invalid");
    FAILS(packgen_to_svg(NULL, true, "de"), "invalid");
    FAILS(packgen_pack_read(NULL, 5), "invalid");
    FAILS(packgen_pack_count(NULL), "invalid");
    FAILS(packgen_pack_level(NULL, "1"), "invalid");
    FAILS(packgen_game_new(NULL), "invalid");
    FAILS(packgen_game_restore(NULL), "invalid");
    FAILS(packgen_game_play(NULL, "{}"), "invalid");
    FAILS(packgen_game_view(NULL), "invalid");
    packgen_text_free(NULL);
    packgen_pack_free(NULL);
    packgen_game_free(NULL);
    return 0;
}

int main(void) {
    packs();
    games();
    FAILS(packgen_game_new("{\"family\":\"a\\u0000b\"}"), "invalid");
    assert(has(packgen_profiles(), "["));
    thrd_t thread;
    assert(thrd_create(&thread, null_arguments, NULL) == thrd_success && thrd_join(thread, NULL) == thrd_success);
    assert(!packgen_error_cause());
    return 0;
}
