/* Plays a level to its end by hints, and prints each hint.
 *
 *   cc play.c -I OUT_DIR OUT_DIR/libpackgen.a -lm -o play
 *   ./play packs/samples/sudoku.jsonl.zst 3
 *   ./play '{"profile":"klasse_2","seed":"2027-01-04"}'
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "packgen.h"

static int report(void) {
    if (packgen_error_cause()) fprintf(stderr, "%s: %s\n", packgen_error_cause(), packgen_error_message());
    return EXIT_FAILURE;
}

static char *level_of_pack(const char *path, const char *key) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return NULL;
    }
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    uint8_t *bytes = size < 0 ? NULL : malloc((size_t)size + 1);
    rewind(file);
    PackgenPack *pack = packgen_pack_read(bytes, bytes ? fread(bytes, 1, (size_t)size, file) : 0);
    free(bytes);
    fclose(file);
    char *level = pack ? packgen_pack_level(pack, key) : NULL;
    packgen_pack_free(pack);
    return level;
}

/* A game has a JSON parser for this. A move holds no object, so it ends at the first brace. */
static bool copy_move(const char *hint, char *move, size_t room) {
    const char *key = "\"move\":", *start = strstr(hint, key);
    if (!start) return false;
    start += strlen(key);
    snprintf(move, room, "%.*s", (int)strcspn(start, "}") + 1, start);
    return true;
}

int main(int count, char **words) {
    if (count != 2 && count != 3) {
        fputs("usage: play PACK NUMBER|ID|DATE, or play REQUEST\n", stderr);
        return 2;
    }
    char *level = count == 3 ? level_of_pack(words[1], words[2]) : packgen_generate(words[1]);
    if (!level) return report();
    PackgenGame *game = packgen_game_new(level);
    packgen_text_free(level);
    if (!game) return report();

    for (bool goes_on = true; goes_on;) {
        char move[100], *hint = packgen_game_hint(game, "en");
        if (!hint) break;
        puts(hint);
        goes_on = copy_move(hint, move, sizeof move) && packgen_game_play(game, move);
        packgen_text_free(hint);
    }
    int status = !packgen_error_cause() && packgen_game_is_won(game) ? EXIT_SUCCESS : report();
    packgen_game_free(game);
    return status;
}
