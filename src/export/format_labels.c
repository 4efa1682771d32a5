/* The grid of building labels, as JSON with a row of cells a line. 0 is an empty cell, and n the
 * nth building. Unlike every other output it grows with the bounding box, so that has a limit. */
#include "export/formats.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/quote.h"
#include "export/colliders.h"
#include "export/format_parts.h"
#include "export/json.h"

/* A longer side in an infinite map is taken for a stray chunk, far from the rest. */
enum { MOST_CELLS = 8192 * 8192, LONGEST_INFINITE_SIDE = 65536 };

/* Objects have no cells, and come last. */
static size_t count_labels(const tmxc_colliders *colliders) {
    size_t count = colliders->building_count;
    while (count && !colliders->buildings[count - 1].cell_count) {
        count--;
    }
    return count;
}

static bool has_too_many_cells(tmxc_rect extent) {
    return (int64_t)extent.width * extent.height > MOST_CELLS;
}

/* Every solid cell, and all of a finite map; or just the map, if no sum with its size is safe. */
static tmxc_rect find_extent(const tmxc_colliders *colliders) {
    tmxc_rect extent = {0};
    if (!colliders->infinite && colliders->width && colliders->height) {
        extent = (tmxc_rect){0, 0, colliders->width, colliders->height};
    }
    if (has_too_many_cells(extent)) {
        return extent;
    }
    for (size_t i = 0, count = count_labels(colliders); i < count; i++) {
        extent = tmxi_rect_unite(extent, colliders->buildings[i].bounds);
    }
    return extent;
}

bool tmxi_check_labels(const tmxc_colliders *colliders, const char *path, tmxc_error *error) {
    tmxc_rect extent = find_extent(colliders);
    bool is_long = colliders->infinite &&
                   (extent.width > LONGEST_INFINITE_SIDE || extent.height > LONGEST_INFINITE_SIDE);
    return (!is_long && !has_too_many_cells(extent)) ||
           TMXI_FAIL(error, TMXI_OVER_LIMIT, *path ? path : NULL,
                     "the labels would be a grid of %" PRId32 "x%" PRId32 " cells from %" PRId32
                     ",%" PRId32 ", and the limit is %d cells%s; erase stray tiles, split the map, "
                     "or read the \"cells\" of a collider file",
                     extent.width, extent.height, extent.x, extent.y,
                     is_long ? LONGEST_INFINITE_SIDE : MOST_CELLS, is_long ? " a side" : "");
}

/* Where layers share a cell, the first of their buildings has it. `next` is the layer's next run.
 */
static void paint_row(const tmxi_cell_layer *layer, size_t *next, int32_t left, int32_t y,
                      uint32_t *row) {
    for (; *next < layer->cells.count && layer->cells.items[*next].y == y; ++*next) {
        const tmxi_run *run = &layer->cells.items[*next];
        uint32_t label = layer->building_numbers[run->building] + 1;
        for (int32_t x = run->start - left; x < run->end - left; x++) {
            row[x] = row[x] && row[x] < label ? row[x] : label;
        }
    }
}

static void put_rows(const tmxi_cell_layers *layers, tmxc_rect extent, tmxi_buffer *out) {
    uint32_t *row = tmxi_allocate((size_t)extent.width, sizeof *row);
    size_t *next = tmxi_allocate(layers->count, sizeof *next);
    for (int32_t y = 0; row && next && y < extent.height; y++) {
        for (size_t s = 0; s < layers->count; s++) {
            paint_row(&layers->items[s], &next[s], extent.x, extent.y + y, row);
        }
        tmxi_put(out, y ? ",\n    [" : "\n    [");
        for (int32_t x = 0; x < extent.width; x++) {
            tmxi_put_integer(out, row[x]);
            tmxi_put_bytes(out, x + 1 < extent.width ? "," : "]", 1);
            row[x] = 0;
        }
    }
    out->failed |= !row || !next;
    free(row);
    free(next);
}

void tmxi_write_labels(const tmxc_colliders *colliders, tmxi_buffer *out) {
    tmxc_rect extent = find_extent(colliders);
    size_t count = count_labels(colliders);
    tmxi_put(out, "{\n  \"format\": \"tmxcollider-labels\",\n  \"version\": 1,\n  \"map\": ");
    tmxi_write_json_map(colliders, out);
    tmxi_write_json_maps(colliders, true, out);
    tmxi_put_integer_after(out, ",\n  \"x\": ", extent.x);
    tmxi_put_integer_after(out, ", \"y\": ", extent.y);
    tmxi_put_integer_after(out, ", \"width\": ", extent.width);
    tmxi_put_integer_after(out, ", \"height\": ", extent.height);
    tmxi_put(out, ",\n  \"buildings\": [");
    for (size_t i = 0; i < count; i++) {
        const tmxc_building *building = &colliders->buildings[i];
        tmxi_put(out, i ? "," : "");
        tmxi_put_integer_after(out, "\n    {\"label\": ", (int64_t)i + 1);
        tmxi_put(out, ", \"id\": ");
        tmxi_put_json_string(out, building->id);
        tmxi_put_integer_after(out, ", \"cellCount\": ", (int64_t)building->cell_count);
        tmxi_put_rect(out, ", \"bounds\": [", building->bounds, "]}");
    }
    tmxi_put(out, count ? "\n  ],\n  \"rows\": [" : "],\n  \"rows\": [");
    put_rows(&tmxi_solids_behind(colliders)->layers, extent, out);
    tmxi_put(out, extent.height ? "\n  ]\n}\n" : "]\n}\n");
}
