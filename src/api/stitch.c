/* The call that reads the maps of a world as one. */
#include "api/api.h"

#include <stdlib.h>

#include "base/path.h"

#define FARTHEST_PLACE 1e9 /* Pixels. */

enum { MAX_WORLD_MAPS = 10000, MAX_WORLD_BYTES = 2000000000 };

static bool check_place(const tmxi_map *world, const tmxc_placed_map *place, tmxc_error *error) {
    if (!place->file || !*place->file) {
        return TMXI_FAIL(error, TMXI_BAD_USAGE, world->source.name, "a map has no file; name one");
    }
    if (isnan(place->x) || isnan(place->y)) {
        return TMXI_FAIL(error, TMXI_BAD_VALUE, world->source.name,
                         "the place of %.500s is not given in numbers; mend its entry or pattern",
                         place->file);
    }
    return fmax(fabs(place->x), fabs(place->y)) < FARTHEST_PLACE ||
           TMXI_FAIL(error, TMXI_OVER_LIMIT, world->source.name,
                     "%.500s lies 1000000000 pixels or more from the world's origin, which is the "
                     "limit; move it closer",
                     place->file);
}

static bool add_part(tmxc_context *context, tmxc_map *world, tmxc_placed_map place,
                     tmxc_error *error) {
    tmxi_map *model = &world->model;
    char *path = tmxi_path_beside(model->source.name, place.file);
    place.file = tmxi_arena_text(&model->arena, place.file);
    if (!path || !place.file || !TMXI_RESERVE(world->parts, 1)) {
        free(path);
        return tmxi_no_memory(error);
    }
    tmxi_path_cancel_dots(path);
    tmxc_map_options options = model->reporter.callbacks;
    options.size = sizeof options;
    options.origin = NULL;
    tmxc_map *map = tmxc_map_load(context, path, &options, error);
    free(path);
    if (map) {
        world->parts.items[world->parts.count++] = (tmxi_world_part){.map = map, .place = place};
        model->cell_count += map->model.cell_count;
    }
    return map != NULL;
}

static bool add_parts(tmxc_context *context, tmxc_map *world, const tmxc_placed_map *maps,
                      size_t count, tmxc_error *error) {
    const tmxi_map *model = &world->model;
    tmxi_dictionary seen = {0}; /* A world may list a map that a pattern puts in the same place. */
    uint64_t bytes = 0;
    bool ok = true;
    for (const tmxc_placed_map *place = maps; ok && place < maps + count; place++) {
        ok = check_place(model, place, error);
        uint64_t at = tmxi_hash(tmxi_hash(1, tmxi_number_key(place->x)), tmxi_number_key(place->y));
        uint64_t *times = ok ? tmxi_dictionary_slot(&seen, at, place->file) : NULL;
        ok = ok && (times || tmxi_no_memory(error));
        if (!ok || (*times)++ || !(ok = add_part(context, world, *place, error))) {
            continue;
        }
        bytes += world->parts.items[world->parts.count - 1].map->model.source.bytes.size;
        ok = (bytes <= MAX_WORLD_BYTES && model->cell_count <= TMXI_MAX_MAP_CELLS) ||
             TMXI_FAIL(error, TMXI_OVER_LIMIT, model->source.name,
                       "with %.500s, the maps are over the limit of %u %s; split the world",
                       place->file,
                       bytes > MAX_WORLD_BYTES ? (unsigned)MAX_WORLD_BYTES : TMXI_MAX_MAP_CELLS,
                       bytes > MAX_WORLD_BYTES ? "bytes" : "cells");
    }
    tmxi_dictionary_free(&seen);
    return ok;
}

static bool open_world(tmxc_context *context, tmxc_map *world, const char *path,
                       const tmxc_map_options *options, size_t count, tmxc_error *error) {
    tmxi_map *model = &world->model;
    if (!path || !count) {
        return TMXI_FAIL(error, TMXI_BAD_USAGE, path,
                         "stitching needs the path of a world, and a map; pass both");
    }
    if (count > MAX_WORLD_MAPS) {
        return TMXI_FAIL(error, TMXI_OVER_LIMIT, path,
                         "it has %zu maps, over the limit of %d that are stitched; split the world",
                         count, MAX_WORLD_MAPS);
    }
    model->reporter.file = model->source.name = tmxi_path_copy(path);
    return (model->source.name || tmxi_no_memory(error)) &&
           tmxi_map_start(model, context, path, options, error);
}

tmxc_map *tmxc_map_stitch(tmxc_context *context, const char *path, const tmxc_placed_map *maps,
                          size_t count, const tmxc_map_options *options, tmxc_error *error) {
    tmxc_error cause;
    tmxc_map *world = tmxi_new(sizeof *world, &cause);
    bool ok = world && open_world(context, world, path, options, count, &cause) &&
              add_parts(context, world, maps, count, &cause);
    if (!tmxi_answer(ok, &cause, error)) {
        tmxc_map_free(world);
        return NULL;
    }
    return world;
}
