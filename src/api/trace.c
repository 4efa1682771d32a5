/* The call that traces a tileset by itself. */
#include "api/api.h"

#include "base/path.h"
#include "report/traced_tiles.h"
#include "settings/config.h"

/* `holder` is a map without layers, which stands at the tileset's place. */
static bool trace(const tmxi_map *holder, const tmxi_config *config, double foot, tmxi_buffer *out,
                  tmxc_error *error) {
    const tmxi_cached_file *file = tmxi_file_cache_get(holder->files, holder->path, false, error);
    if (!file) {
        return false;
    }
    tmxi_tileset tileset = file->tileset;
    tileset.file = NULL; /* So its images are sought as a map's are: from the origin too. */
    tmxi_options options = tmxi_options_of(config);
    tmxi_tracer tracer = {.map = holder,
                          .options = &options,
                          .mode =
                              options.trace ? (tmxi_trace_mode)options.trace : TMXI_TRACE_OUTLINE,
                          .foot = foot};
    tmxi_rules chosen = config->flags ? config->flags->values[TMXI_TILES].rules : (tmxi_rules){0};
    bool ok = tmxi_report_traced_tiles(&tracer, &tileset, chosen, out, error);
    tmxi_tracer_free(&tracer);
    return ok;
}

bool tmxc_trace_tileset(tmxc_context *context, const char *path, double foot,
                        const tmxc_settings *settings, const tmxc_map_options *options,
                        tmxc_text *text, tmxc_error *error) {
    tmxi_map holder = {.tile_width = 1, .tile_height = 1};
    tmxi_config config = {.flags = settings ? &settings->values : NULL,
                          .reporter = &holder.reporter};
    tmxi_buffer out = {0};
    tmxc_error cause;
    bool ok = ((foot > 0 && foot <= 1) ||
               TMXI_FAIL(&cause, TMXI_BAD_USAGE, NULL,
                         "the foot is no share of the art; make it above 0, and up to 1")) &&
              ((path && *path) || TMXI_FAIL(&cause, TMXI_BAD_USAGE, NULL,
                                            "the tileset's path is empty; name a file")) &&
              tmxi_map_start(&holder, context, path, options, &cause) &&
              ((holder.reporter.file = holder.source.name =
                    tmxi_path_copy(holder.origin ? holder.origin : path)) ||
               tmxi_no_memory(&cause));
    ok = ok && tmxi_config_load(&config, holder.vfs, holder.origin, &cause) &&
         trace(&holder, &config, foot, &out, &cause);
    tmxi_config_free(&config);
    tmxi_map_free(&holder);
    return tmxi_answer_text(ok, &out, text, &cause, error);
}
