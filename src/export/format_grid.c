/* The grid of materials. 0 is an empty cell, and n has the nth material at its centre. */
#include "export/formats.h"

#include "export/cell_rows.h"
#include "export/colliders.h"
#include "export/json.h"
#include "geometry/centres.h"
#include "geometry/material_list.h"

/* Each shape is tried on every cell in its bounds. */
enum { MOST_TESTS = 1 << 30 };

typedef struct {
    tmxi_centres centres;
    tmxi_material_order order;
    tmxi_arena arena;
} sampler;

/* Those of the collider file, by the same numbers; then any that its chains have buried. */
static const tmxc_material *list_materials(sampler *state, const tmxc_colliders *colliders) {
    const tmxi_solids *solids = state->centres.solids;
    tmxi_material_order *order = &state->order;
    order->solids = solids;
    order->numbers = tmxi_arena_allocate(&state->arena, solids->materials.count * sizeof(uint32_t));
    if (!order->numbers) {
        return NULL;
    }
    for (size_t i = 0; i < solids->materials.count; i++) {
        order->numbers[i] = ((const tmxi_colliders *)colliders)->material_numbers[i];
        order->count += order->numbers[i] != 0;
    }
    for (size_t i = 0; i < state->centres.patches.count; i++) {
        uint32_t material = state->centres.patches.items[i].material;
        tmxi_material_use(order, &material);
    }
    return tmxi_material_list(order, &state->arena);
}

static bool paint_row(void *user, tmxc_rect cells, uint32_t *row) {
    sampler *state = user;
    bool ok = tmxi_centres_row(&state->centres, cells, row);
    for (int32_t x = 0; ok && x < cells.width; x++) {
        row[x] = row[x] ? state->order.numbers[row[x] - 1] : 0;
    }
    return ok;
}

static bool write_grid(sampler *state, const tmxc_colliders *colliders, const char *path,
                       tmxi_buffer *out, tmxc_error *error) {
    static const tmxc_rect everywhere = {-TMXI_MAX_COORDINATE, -TMXI_MAX_COORDINATE,
                                         2 * TMXI_MAX_COORDINATE, 2 * TMXI_MAX_COORDINATE};
    tmxc_rect extent = tmxi_rows_extent(colliders);
    tmxc_colliders header = *colliders;
    if (!tmxi_centres_start(&state->centres, colliders->infinite ? everywhere : extent) ||
        !(header.materials = list_materials(state, colliders))) {
        return tmxi_no_memory(error);
    }
    header.material_count = state->order.count ? state->order.count : 1;
    if (state->centres.test_count > MOST_TESTS) {
        return TMXI_FAIL(error, TMXI_OVER_LIMIT, *path ? path : NULL,
                         "for the format grid, the bounds of objects and tile shapes are over the "
                         "limit of %d cells in all; choose fewer or smaller ones",
                         MOST_TESTS);
    }
    extent = colliders->infinite ? tmxi_centres_extent(&state->centres, extent) : extent;
    if (!tmxi_rows_check("grid", colliders, extent, path, error)) {
        return false;
    }
    tmxi_rows_put_head("grid", colliders, extent, out);
    tmxi_put(out, ",\n  \"materials\": ");
    tmxi_write_json_materials(&header, header.material_count > 1, out);
    tmxi_rows_put(extent, paint_row, state, out);
    return true;
}

bool tmxi_write_grid(const tmxc_colliders *colliders, const char *path, tmxi_buffer *out,
                     tmxc_error *error) {
    sampler state = {.centres.solids = tmxi_solids_behind(colliders)};
    bool ok = write_grid(&state, colliders, path, out, error);
    tmxi_centres_free(&state.centres);
    tmxi_arena_free(&state.arena);
    return ok;
}
