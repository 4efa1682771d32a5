#include "cli/premerge.h"

#include "cli/saving.h"

void cli_premerge(const cli_arguments *arguments, cli_log *log) {
    const char *const *paths = arguments->maps.items;
    const tmxc_map_options options = {.size = sizeof options, .project = arguments->project};
    tmxc_map *maps[CLI_VERSION_COUNT] = {0};
    tmxc_text texts[CLI_VERSION_COUNT] = {0};
    tmxc_error error;
    tmxc_context *context = tmxc_context_new(&error);
    bool ok = context != NULL;
    for (size_t i = 0; ok && i < CLI_VERSION_COUNT; i++) {
        maps[i] = tmxc_map_load(context, paths[i], &options, &error);
        ok = maps[i] != NULL;
    }
    if (ok && tmxc_premerge(maps[0], maps[1], maps[2], texts, &error)) {
        tmxi_saved_file files[CLI_VERSION_COUNT];
        for (size_t i = 0; i < CLI_VERSION_COUNT; i++) {
            files[i] =
                (tmxi_saved_file){.path = paths[i], .bytes = texts[i].data, .size = texts[i].size};
        }
        cli_save(log, files, CLI_VERSION_COUNT, false);
    } else {
        cli_fail(log, &error);
    }
    for (size_t i = 0; i < CLI_VERSION_COUNT; i++) {
        tmxc_text_free(&texts[i]);
        tmxc_map_free(maps[i]);
    }
    tmxc_context_free(context);
}
