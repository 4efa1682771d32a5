#include "extract/tracer.h"

#include <stdio.h>
#include <stdlib.h>

#include "geometry/silhouette.h"
#include "tiled/files.h"

enum { MAX_PIXEL_RUNS = 16384 }; /* In one tile. The work may grow with their square. */

/* Lists the runs of solid pixels, from the part's corner. It stops soon after the limit. */
static bool list_pixels(const tmxi_tile_art *art, double alpha, tmxi_runs *runs) {
    tmxi_rect part = art->part;
    tmxi_rect seen = tmxi_rect_common(part, (tmxi_rect){0, 0, art->image.width, art->image.height});
    tmxi_pixel least = (tmxi_pixel)ceil(alpha) << 24;
    int32_t right = seen.x + seen.width;
    for (int32_t y = seen.y; y < seen.y + seen.height && runs->count <= MAX_PIXEL_RUNS; y++) {
        const tmxi_pixel *row = tmxi_canvas_row(&art->image, y);
        for (int32_t x = seen.x; x < right; x++) {
            int32_t start = x;
            while (x < right && row[x] >= least) {
                x++;
            }
            if (x > start && !TMXI_PUSH(*runs, (tmxi_run){.y = y - part.y,
                                                          .start = start - part.x,
                                                          .end = x - part.x})) {
                return false;
            }
        }
    }
    return true;
}

static bool fills(const tmxi_runs *runs, tmxi_rect part) {
    bool is_full = runs->count == (size_t)part.height;
    for (size_t i = 0; is_full && i < runs->count; i++) {
        is_full = runs->items[i].end - runs->items[i].start == part.width;
    }
    return is_full;
}

static bool find_loops(const tmxi_tracer *tracer, tmxi_runs runs, tmxi_rect part,
                       tmxi_shapes *loops) {
    tmxi_bounds frame = {{0, 0}, {part.width, part.height}};
    if (tracer->foot > 0 && tracer->foot < 1) {
        int32_t bottom = runs.items[runs.count - 1].y + 1;
        frame.least.y = bottom - fmax(1, round(tracer->foot * (bottom - runs.items[0].y)));
        size_t above = tmxi_runs_before(&runs, 0, (int32_t)frame.least.y);
        runs = (tmxi_runs){.items = runs.items + above, .count = runs.count - above};
    }
    double tolerance = tracer->options->trace_tolerance;
    return tracer->mode == TMXI_TRACE_BOX ? tmxi_silhouette_box(&runs, loops)
           : tracer->mode == TMXI_TRACE_HULL
               ? tmxi_silhouette_hull(&runs, frame, tolerance, loops)
               : tmxi_silhouette_outline(&runs, frame, tolerance, loops);
}

static bool keep_loops(tmxi_tracer *tracer, const tmxi_shapes *loops, tmxi_point scale,
                       tmxi_tracing *tracing) {
    tmxi_object *shapes = tmxi_arena_allocate(&tracer->arena, loops->list.count * sizeof *shapes);
    for (size_t i = 0; shapes && i < loops->list.count; i++) {
        const tmxi_shape *loop = &loops->list.items[i];
        tmxi_corner *corners = tmxi_corners_of(loops, loop);
        tmxi_point *points = tmxi_arena_allocate(&tracer->arena, loop->count * sizeof *points);
        if (!points) {
            return false;
        }
        for (size_t c = 0; c < loop->count; c++) {
            points[c] = corners[c].at =
                (tmxi_point){corners[c].at.x * scale.x, corners[c].at.y * scale.y};
        }
        tmxi_bounds box = tmxi_ring_bounds(corners, loop->count);
        shapes[i] = tmxi_ring_is_upright_box(corners, loop->count)
                        ? (tmxi_object){.x = box.least.x,
                                        .y = box.least.y,
                                        .width = box.most.x - box.least.x,
                                        .height = box.most.y - box.least.y}
                        : (tmxi_object){.shape = TMXI_POLYGON};
        shapes[i].points = points;
        shapes[i].point_count = loop->count;
    }
    tracing->shapes = shapes;
    tracing->count = loops->list.count;
    return shapes != NULL;
}

bool tmxi_tracer_fail(const tmxi_tracer *tracer, const tmxi_tileset *tileset, tmxc_error *error) {
    if (error->status == TMXC_ERROR_MEMORY || tracer->images.is_over_limit) {
        return false;
    }
    return TMXI_FAIL_ABOUT(
        error,
        TMXI_ABOUT(TMXI_ART_UNREADABLE, .file = tracer->map->source.name, .setting = "trace"),
        "the art of \"%.200s\" cannot be traced (%s)", tileset->name, error->message);
}

static bool trace(tmxi_tracer *tracer, const tmxi_tileset *tileset, uint32_t id,
                  tmxi_tracing *tracing, tmxc_error *error) {
    tmxi_tile_art art;
    if (!tmxi_image_store_tile(&tracer->images, tracer->map, tileset, id, &art, error)) {
        return tmxi_tracer_fail(tracer, tileset, error);
    }
    if (!art.part.width) {
        return true;
    }
    /* An animated tile shows its frames at its own size. */
    const tmxi_tile *tile = tmxi_tile_of(tileset, id);
    tmxi_point size = {art.part.width, art.part.height};
    tmxi_runs runs = {0};
    tmxi_shapes loops = {0};
    bool ok = (!tile || !tile->frame_count || tmxi_tile_size(tracer->map, tileset, tile, &size)) &&
              list_pixels(&art, tracer->options->trace_alpha, &runs);
    bool is_over_limit = runs.count > MAX_PIXEL_RUNS;
    if (ok && runs.count && !is_over_limit) {
        tmxi_point scale = {size.x / art.part.width, size.y / art.part.height};
        tracing->is_full = fills(&runs, art.part);
        ok = find_loops(tracer, runs, art.part, &loops) &&
             keep_loops(tracer, &loops, scale, tracing);
    }
    free(runs.items);
    tmxi_shapes_free(&loops);
    return (ok || tmxi_no_memory(error)) &&
           (!is_over_limit ||
            TMXI_FAIL(error, TMXI_OVER_LIMIT, tracer->map->source.name,
                      "the art of tile %.200s:%u is over the limit of %d runs of solid pixels; "
                      "draw its shapes in the Tile Collision Editor",
                      tileset->name, (unsigned)id, MAX_PIXEL_RUNS));
}

bool tmxi_trace_tile(tmxi_tracer *tracer, const tmxi_tileset *tileset, uint32_t id,
                     tmxi_tracing *tracing, tmxc_error *error) {
    char key[16];
    snprintf(key, sizeof key, "%u", (unsigned)id);
    uint64_t *index = tmxi_dictionary_slot(&tracer->known, (uintptr_t)tileset, key);
    if (!index) {
        return tmxi_no_memory(error);
    }
    *tracing = *index ? tracer->tracings.items[*index - 1] : (tmxi_tracing){0};
    if (*index) {
        return true;
    }
    bool ok = trace(tracer, tileset, id, tracing, error) &&
              (TMXI_PUSH(tracer->tracings, *tracing) || tmxi_no_memory(error));
    *index = ok ? tracer->tracings.count : 0;
    return ok;
}

void tmxi_tracer_free(tmxi_tracer *tracer) {
    tmxi_image_store_free(&tracer->images);
    free(tracer->tracings.items);
    tmxi_dictionary_free(&tracer->known);
    tmxi_arena_free(&tracer->arena);
}
