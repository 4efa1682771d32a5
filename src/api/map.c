/* The calls that read and find maps. */
#include "api/api.h"

#include <stdlib.h>

#include "tiled/identify.h"
#include "tiled/images.h"
#include "tiled/project.h"
#include "tiled/read/read_map.h"
#include "tiled/read/xml.h"
#include "tiled/world.h"
#include "update/generated.h"
#include "update/resolve.h"
#include "update/shared_ids.h"

static bool keep_path(tmxi_map *model, const char **target, const char *path, tmxc_error *error) {
    if (path && *path) {
        *target = tmxi_arena_text(&model->arena, path);
        return *target || tmxi_no_memory(error);
    }
    return true;
}

bool tmxi_map_start(tmxi_map *model, tmxc_context *context, const char *path,
                    const tmxc_map_options *given, tmxc_error *error) {
    model->files = &context->files;
    model->vfs = context->files.vfs;
    tmxc_map_options options = {0};
    if (!tmxi_copy_sized(&options, sizeof options, given, error)) {
        return false;
    }
    if (options.project && tmxi_vfs_kind_of(model->vfs, options.project) != TMXI_FILE) {
        return TMXI_FAIL(error, TMXI_FILE_MISSING, options.project,
                         "no such Tiled project; check the path");
    }
    model->reporter.callbacks = options;
    tmxi_map_note_read(model, path);
    return keep_path(model, &model->path, path, error) &&
           keep_path(model, &model->origin, options.origin ? options.origin : path, error) &&
           keep_path(model, &model->project, options.project, error);
}

static bool parse(tmxc_map *map, tmxc_error *error) {
    tmxi_map *model = &map->model;
    bool resolves = model->reporter.callbacks.resolve;
    model->source.can_resolve = !resolves;
    if ((resolves && !tmxi_resolve(model, &map->conflicted, error)) ||
        !tmxi_map_parse(model, error)) {
        return false;
    }
    tmxi_generated_mark(model);
    return !resolves || tmxi_warn_of_shared_ids(model, error);
}

/* From the file at `path`, or if that is NULL, from `bytes`. */
static tmxc_map *open_map(tmxc_context *context, const char *path, const void *bytes, size_t size,
                          const tmxc_map_options *options, tmxc_error *error) {
    tmxc_error cause;
    tmxc_map *map = tmxi_new(sizeof *map, &cause);
    bool ok = map != NULL;
    if (ok) {
        tmxi_map *model = &map->model;
        ok = tmxi_map_start(model, context, path, options, &cause) &&
             (path ? tmxi_source_read(&model->source, model->vfs, path, &cause)
                   : tmxi_source_copy(&model->source, model->origin ? model->origin : "map", bytes,
                                      size, &cause)) &&
             parse(map, &cause);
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
        for (size_t i = 0; i < map->parts.count; i++) {
            tmxc_map_free(map->parts.items[i].map);
        }
        free(map->parts.items);
        tmxi_map_free(&map->model);
        tmxi_source_free(&map->conflicted);
        free(map);
    }
}

const char *tmxc_map_link_at(const tmxc_map *map, size_t index) {
    return index < map->model.links.count ? map->model.links.items[index] : NULL;
}

bool tmxc_map_images(const tmxc_map *map, void (*found)(void *user, const char *path), void *user,
                     tmxc_error *error) {
    tmxc_error cause;
    bool ok = tmxi_list_images(&map->model, found, user);
    for (size_t i = 0; ok && i < map->parts.count; i++) {
        ok = tmxi_list_images(&map->parts.items[i].map->model, found, user);
    }
    return tmxi_answer(ok || tmxi_no_memory(&cause), &cause, error);
}

bool tmxc_identify(const char *path, tmxc_file_kind *kind, tmxc_error *error) {
    tmxc_error cause;
    *kind = TMXC_FILE_OTHER;
    return tmxi_answer(tmxi_identify(path, kind, &cause), &cause, error);
}

bool tmxc_is_map(const char *path, bool *is_map, tmxc_error *error) {
    tmxc_error cause;
    return tmxi_answer(tmxi_is_map(NULL, path, false, is_map, &cause), &cause, error);
}

typedef struct {
    tmxc_world public_data; /* First, so that a pointer to it is a pointer to the whole. */
    tmxi_world model;
} owned_world;

tmxc_world *tmxc_world_load(const char *path, tmxc_error *error) {
    return tmxc_world_load_with(NULL, path, error);
}

tmxc_world *tmxc_world_load_with(tmxc_context *context, const char *path, tmxc_error *error) {
    tmxi_xml_start_up();
    tmxc_error cause;
    owned_world *world = tmxi_new(sizeof *world, &cause);
    bool ok =
        world && tmxi_world_read(&world->model, context ? context->files.vfs : NULL, path, &cause);
    tmxi_answer(ok, &cause, error);
    if (!ok) {
        tmxc_world_free((tmxc_world *)world);
        return NULL;
    }
    world->public_data = (tmxc_world){.maps = world->model.maps.items,
                                      .map_count = world->model.maps.count,
                                      .places = world->model.places.items};
    return &world->public_data;
}

void tmxc_world_free(tmxc_world *world) {
    if (world) {
        tmxi_world_free(&((owned_world *)world)->model);
        free(world);
    }
}

bool tmxc_project_extensions(const char *project, tmxc_text *folder, tmxc_error *error) {
    tmxi_buffer out = {0};
    tmxc_error cause;
    return tmxi_answer_text(tmxi_project_extensions(project, &out, &cause), &out, folder, &cause,
                            error);
}
