/* The calls that give colliders, and their files. */
#include "api/pipeline.h"

#include <stdlib.h>

#include "export/formats.h"

/* Of a map, or if that is NULL, of a grid. */
static tmxc_colliders *build(const tmxc_map *map, const tmxc_grid *grid,
                             const tmxc_settings *settings, tmxc_error *error) {
    tmxc_error cause;
    tmxi_pipeline *pipeline = tmxi_new(sizeof *pipeline, &cause);
    bool ok = pipeline &&
              (map ? tmxi_pipeline_extract(pipeline, map, settings, false, &cause)
                   : tmxi_pipeline_take_grid(pipeline, grid, settings, &cause)) &&
              tmxi_pipeline_export(pipeline, &cause);
    if (!tmxi_answer(ok, &cause, error)) {
        tmxc_colliders_free((tmxc_colliders *)pipeline);
        return NULL;
    }
    tmxi_pipeline_trim(pipeline);
    return (tmxc_colliders *)pipeline;
}

tmxc_colliders *tmxc_build(const tmxc_map *map, const tmxc_settings *settings, tmxc_error *error) {
    return build(map, NULL, settings, error);
}

tmxc_colliders *tmxc_build_grid(const tmxc_grid *grid, const tmxc_settings *settings,
                                tmxc_error *error) {
    return build(NULL, grid, settings, error);
}

void tmxc_colliders_free(tmxc_colliders *colliders) {
    if (colliders) {
        tmxi_pipeline_free((tmxi_pipeline *)colliders);
        free(colliders);
    }
}

const tmxc_building *tmxc_building_at(const tmxc_colliders *colliders, int32_t x, int32_t y) {
    size_t number = tmxi_building_of_cell(tmxi_solids_behind(colliders), (tmxi_cell){x, y});
    return number < colliders->building_count ? &colliders->buildings[number] : NULL;
}

const char *tmxc_format_at(size_t index) {
    return tmxi_format_name_at(index);
}

const char *tmxc_format_of(const char *path) {
    return tmxi_format_name_of(path ? path : "");
}

bool tmxc_export(const tmxc_colliders *colliders, const char *format, tmxc_text *text,
                 tmxc_error *error) {
    return tmxc_export_for(colliders, format, NULL, text, error);
}

static bool write_colliders(const tmxc_colliders *colliders, const char *format, const char *path,
                            tmxi_buffer *out, tmxc_error *error) {
    return tmxi_format_write(format ? format : tmxi_format_name_at(0), colliders, path ? path : "",
                             out, error);
}

bool tmxc_export_for(const tmxc_colliders *colliders, const char *format, const char *path,
                     tmxc_text *text, tmxc_error *error) {
    tmxi_buffer out = {0};
    tmxc_error cause;
    return tmxi_answer_text(write_colliders(colliders, format, path, &out, &cause), &out, text,
                            &cause, error);
}

typedef struct {
    tmxi_text_sink caller;
    bool is_refused;
} relay;

static bool pass_on(void *user, const char *bytes, size_t size) {
    relay *state = user;
    state->is_refused = !state->caller.write(state->caller.user, bytes, size);
    return !state->is_refused;
}

bool tmxc_export_to(const tmxc_colliders *colliders, const char *format, const char *path,
                    bool (*write)(void *user, const char *bytes, size_t size), void *user,
                    tmxc_error *error) {
    relay state = {.caller = {.write = write, .user = user}};
    tmxi_buffer out = {.sink = &(tmxi_text_sink){.write = pass_on, .user = &state}};
    tmxc_error cause;
    bool ok = write_colliders(colliders, format, path, &out, &cause);
    if (ok && !tmxi_buffer_flush(&out)) {
        ok = state.is_refused ? TMXI_FAIL(&cause, TMXI_WRITE_FAILED, NULL,
                                          "the colliders could not be written; check where they go")
                              : tmxi_no_memory(&cause);
    }
    tmxi_buffer_free(&out);
    return tmxi_answer(ok, &cause, error);
}
