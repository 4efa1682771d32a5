/* The grid of building labels. 0 is an empty cell, and n the nth building. */
#include "export/formats.h"

#include <stdlib.h>

#include "base/quote.h"
#include "export/cell_rows.h"
#include "export/colliders.h"
#include "export/format_parts.h"

typedef struct {
    const tmxi_cell_layers *layers;
    size_t *next; /* Of each layer, its next run. */
} labeller;

/* Objects have no cells, and come last. */
static size_t count_labels(const tmxc_colliders *colliders) {
    size_t count = colliders->building_count;
    while (count && !colliders->buildings[count - 1].cell_count) {
        count--;
    }
    return count;
}

/* Where layers share a cell, the first of their buildings has it. */
static bool paint_row(void *user, tmxc_rect cells, uint32_t *row) {
    const labeller *state = user;
    for (size_t i = 0; i < state->layers->count; i++) {
        const tmxi_cell_layer *layer = &state->layers->items[i];
        size_t *next = &state->next[i];
        for (; *next < layer->cells.count && layer->cells.items[*next].y == cells.y; ++*next) {
            const tmxi_run *run = &layer->cells.items[*next];
            uint32_t label = layer->building_numbers[run->building] + 1;
            for (int32_t x = run->start - cells.x; x < run->end - cells.x; x++) {
                row[x] = row[x] && row[x] < label ? row[x] : label;
            }
        }
    }
    return true;
}

bool tmxi_write_labels(const tmxc_colliders *colliders, const char *path, tmxi_buffer *out,
                       tmxc_error *error) {
    tmxc_rect extent = tmxi_rows_extent(colliders);
    if (!tmxi_rows_check("labels", colliders, extent, path, error)) {
        return false;
    }
    size_t count = count_labels(colliders);
    tmxi_rows_put_head("labels", colliders, extent, out);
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
    tmxi_put(out, count ? "\n  ]" : "]");
    labeller state = {.layers = &tmxi_solids_behind(colliders)->layers};
    state.next = tmxi_allocate(state.layers->count, sizeof *state.next);
    if (state.next) {
        tmxi_rows_put(extent, paint_row, &state, out);
    }
    out->failed |= !state.next;
    free(state.next);
    return true;
}
