#include "api/api.h"

#include <stdlib.h>

#include "base/os/file.h"
#include "tiled/identify.h"
#include "tiled/images.h"
#include "tiled/project.h"
#include "tiled/read/read_map.h"

static bool keep_path(tmxi_map *model, const char **target, const char *path, tmxc_error *error) {
    if (path && *path) {
        *target = tmxi_arena_text(&model->arena, path);
        return *target || tmxi_no_memory(error);
    }
    return true;
}

static bool apply_options(tmxi_map *model, const char *path, const tmxc_map_options *given,
                          tmxc_error *error) {
    tmxc_map_options options = {0};
    if (given && !tmxi_copy_sized(&options, sizeof options, given, error)) {
        return false;
    }
    if (options.project && tmxi_file_kind_of(options.project) != TMXI_FILE) {
        return TMXI_FAIL(error, TMXI_FILE_MISSING, options.project,
                         "no such Tiled project; check the path");
    }
    model->reporter.callbacks = options;
    tmxi_map_note_read(model, path);
    return keep_path(model, &model->path, path, error) &&
           keep_path(model, &model->origin, options.origin ? options.origin : path, error) &&
           keep_path(model, &model->project, options.project, error);
}

/* From the file at `path`, or if that is NULL, from `bytes`. */
static tmxc_map *open_map(tmxc_context *context, const char *path, const void *bytes, size_t size,
                          const tmxc_map_options *options, tmxc_error *error) {
    tmxc_error cause;
    tmxc_map *map = tmxi_allocate(1, sizeof *map);
    bool ok = map || tmxi_no_memory(&cause);
    if (ok) {
        tmxi_map *model = &map->model;
        map->context = context;
        ok = apply_options(model, path, options, &cause) &&
             (path ? tmxi_source_read(&model->source, model->vfs, path, &cause)
                   : tmxi_source_copy(&model->source, model->origin ? model->origin : "map", bytes,
                                      size, &cause)) &&
             tmxi_map_parse(model, &cause);
    }
    if (!tmxi_answer(ok, &cause, error)) {
        tmxc_map_free(map);
        return NULL;
    }
    return map;
}

tmxc_map *tmxc_map_load(tmxc_context *context, const char *path, const tmxc_map_options *options,
                        tmxc_error *error) {
    return open_map(context, path, NULL, 0, options, error);
}

tmxc_map *tmxc_map_parse(tmxc_context *context, const void *bytes, size_t size,
                         const tmxc_map_options *options, tmxc_error *error) {
    return open_map(context, NULL, bytes, size, options, error);
}

void tmxc_map_free(tmxc_map *map) {
    if (map) {
        tmxi_map_free(&map->model);
        free(map);
    }
}

const char *tmxc_map_link_at(const tmxc_map *map, size_t index) {
    return index < map->model.links.count ? map->model.links.items[index] : NULL;
}

bool tmxc_map_images(const tmxc_map *map, void (*found)(void *user, const char *path), void *user,
                     tmxc_error *error) {
    tmxc_error cause;
    bool ok = tmxi_list_images(&map->context->files, &map->model, found, user);
    return tmxi_answer(ok || tmxi_no_memory(&cause), &cause, error);
}

bool tmxc_identify(const char *path, tmxc_file_kind *kind, tmxc_error *error) {
    tmxc_error cause;
    tmxc_file_kind found = TMXC_FILE_OTHER;
    bool ok = tmxi_identify(path, &found, &cause);
    *kind = (tmxc_file_kind)found;
    return tmxi_answer(ok, &cause, error);
}

bool tmxc_project_extensions(const char *project, tmxc_text *folder, tmxc_error *error) {
    tmxi_buffer out = {0};
    tmxc_error cause;
    return tmxi_answer_text(tmxi_project_extensions(project, &out, &cause), &out, folder, &cause,
                            error);
}
