/* Sets of paths. */
#include "cli/cli.h"

#include <stdlib.h>

#include "base/os/file.h"
#include "base/text.h"

/* The key that holds the path's place plus 1, or else the key that is free for it. */
static uint64_t key_of(const cli_files *files, const char *path) {
    uint64_t key = tmxi_hash_text(0, path);
    for (uint64_t place = 0; (place = tmxi_table_get(&files->places, key)) &&
                             !tmxi_same(files->list.items[place - 1].path, path);) {
        key++;
    }
    return key;
}

cli_file *cli_files_find(const cli_files *files, const char *path) {
    uint64_t place = tmxi_table_get(&files->places, key_of(files, path));
    return place ? &files->list.items[place - 1] : NULL;
}

bool cli_files_add(cli_files *files, const char *path, bool versions) {
    if (cli_files_find(files, path)) {
        return false;
    }
    const char *kept = tmxi_arena_text(&files->arena, path);
    uint64_t *place = kept && TMXI_RESERVE(files->list, 1)
                          ? tmxi_table_place(&files->places, key_of(files, path))
                          : NULL;
    if (!place) {
        files->failed = true;
        return false;
    }
    files->list.items[files->list.count++] =
        (cli_file){.path = kept, .version = versions ? tmxi_file_version(path) : 0};
    *place = files->list.count;
    return true;
}

void cli_files_free(cli_files *files) {
    free(files->list.items);
    tmxi_table_free(&files->places);
    tmxi_arena_free(&files->arena);
    *files = (cli_files){0};
}

bool cli_is_same_place(const char *one, const char *other, bool *failed) {
    char *real_one = tmxi_file_real_path(one);
    char *real_other = tmxi_file_real_path(other);
    bool same = real_one && real_other && tmxi_same(real_one, real_other);
    *failed |= !real_one || !real_other;
    free(real_one);
    free(real_other);
    return same;
}
