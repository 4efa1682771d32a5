#include "cli/orphans.h"

#include <stdlib.h>

#include "base/os/folder.h"
#include "base/path.h"
#include "cli/files.h"
#include "cli/project.h"
#include "cli/targets.h"

enum { ANY_DEPTH = 1000 };

typedef struct {
    cli_batch *batch;
    cli_log *log;
    const tmxc_path *to;
    const char *glob; /* For paths below the searched folder. Its stars match slashes too. */
    size_t root_size; /* Of the prefix that those paths share. */
    tmxi_dictionary listed;
} searcher;

/* A file of Tiled's or a project file is nobody's output. */
static bool is_input(const searcher *state, const char *real_path) {
    cli_log unsaid = {0};
    bool is_refused = !cli_check_target(&unsaid, real_path, CLI_BAD_TO, false);
    cli_check_memory(state->log, !unsaid.is_out_of_memory);
    cli_discard(&unsaid);
    return is_refused || tmxi_dictionary_find(&state->batch->project_files, 0, real_path);
}

static void consider_file(searcher *state, const char *path) {
    char *real = tmxi_file_real_path(path);
    if (cli_check_memory(state->log, real) && !tmxi_dictionary_find(&state->batch->made, 0, real) &&
        !is_input(state, real) && cli_add_path(state->log, &state->listed, real, false)) {
        cli_say(state->log, CLI_ORPHAN, path,
                "it matches \"%.500s\", but no map gives it; delete it if its map is gone",
                state->to->text);
    }
    free(real);
}

/* Links to folders are not followed, and a folder that cannot be listed has no match. */
static void search(searcher *state, const char *folder, size_t depth) {
    tmxi_listing listing = {0};
    tmxc_error error;
    bool ok = tmxi_folder_list(folder, &listing, &error);
    cli_check_memory(state->log, ok || error.status != TMXC_ERROR_MEMORY);
    for (size_t i = 0; ok && i < listing.entries.count; i++) {
        const tmxi_entry *entry = &listing.entries.items[i];
        char *path = tmxi_path_join(tmxi_same(folder, ".") ? "" : folder, entry->name);
        ok = cli_check_memory(state->log, path);
        if (ok && entry->kind == TMXI_FOLDER && depth && !entry->is_link) {
            search(state, path, depth - 1);
        } else if (ok && entry->kind == TMXI_FILE &&
                   tmxi_text_matches(state->glob, path + state->root_size, false)) {
            consider_file(state, path);
        }
        free(path);
    }
    tmxi_listing_free(&listing);
}

/* A star stands for every placeholder; for {dir} with its slash, since that may be ".". */
static void search_output(searcher *state) {
    const char *pattern = state->to->text;
    const cli_map any = {.path = "\1/*.*", .relative = "*"};
    const char *expanded = cli_expand(state->batch, state->to, &any);
    tmxi_buffer text = {0};
    for (const char *at = expanded ? expanded : ""; *at; at++) {
        tmxi_put_bytes(&text, *at == '\1' ? "*" : at, 1);
        at += *at == '\1' && at[1] == '/';
    }
    const char *glob = tmxi_buffer_text(&text);
    size_t size = strcspn(glob, "*");
    bool has_star = glob[size] != '\0';
    while (size && glob[size - 1] != '/') {
        size--;
    }
    const char *start = tmxi_arena_bytes(&state->batch->arena, glob, size);
    const char *folder = start ? cli_project_path(state->batch, state->to->file, start) : NULL;
    if (cli_check_memory(state->log, expanded && folder && !text.failed) && has_star) {
        size_t depth = strstr(pattern, "{dir}") || strstr(pattern, "{path}") ? ANY_DEPTH : 0;
        state->glob = glob + size;
        state->root_size =
            tmxi_same(folder, ".") ? 0 : strlen(folder) + (*tmxi_path_name(folder) != 0);
        for (const char *at = state->glob; *at; at++) {
            depth += *at == '/';
        }
        search(state, folder, depth);
    }
    tmxi_buffer_free(&text);
}

void cli_list_orphans(cli_batch *batch, cli_log *log) {
    searcher state = {.batch = batch, .log = log};
    log->warning_count = 0;
    for (size_t i = 0; i < batch->project->output_count; i++) {
        state.to = &batch->project->outputs[i].to;
        if (state.to->text) {
            search_output(&state);
        }
    }
    tmxi_dictionary_free(&state.listed);
    cli_passes_strict(log, batch->arguments->strict, batch->project->path);
}
