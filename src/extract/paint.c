/* Stacks, from the bottom: the map's own cells, its border, and the tile layers. What is clear cuts
 * into the layers beneath it, so those wait until all such layers are read. */
#include "extract/steps.h"

#include <stdlib.h>

#include "extract/cells.h"
#include "extract/limits.h"
#include "extract/map_cells.h"
#include "geometry/overlay.h"
#include "geometry/separate.h"

typedef struct {
    tmxi_extractor *extractor;
    tmxi_painting *paintings;       /* For each layer of the map. */
    TMXI_ARRAY(tmxi_grid) separate; /* For each cell layer. */
    tmxi_paint_totals totals;
} stacker;

/* `layer` is NULL for the map's own cells and its border. It frees the painting. */
static bool lay(stacker *state, const tmxi_layer *layer, bool may_be_cut, tmxi_painting *painting) {
    tmxi_extractor *extractor = state->extractor;
    tmxi_solids *solids = extractor->solids;
    tmxi_cell_layer *target =
        tmxi_cell_layer_at(&solids->layers, tmxi_floor_of(layer).offset, false);
    size_t lower = target ? target->shapes.list.count : 0;
    bool ok = (target &&
               (state->separate.count == solids->layers.count ||
                TMXI_PUSH(state->separate, (tmxi_grid){0})) &&
               tmxi_place_tile_shapes(&solids->layout.lattice, painting, &target->shapes,
                                      &state->separate.items[target - solids->layers.items])) ||
              tmxi_no_memory(extractor->error);
    ok = ok &&
         (!may_be_cut ||
          tmxi_take_out_clear(extractor, layer, &painting->grid, &target->shapes, lower)) &&
         (tmxi_cell_layer_overlay(target, &painting->grid, lower, solids->classes.items) ||
          tmxi_no_memory(extractor->error));
    tmxi_painting_free(painting);
    return ok;
}

static bool lay_map_cells(stacker *state) {
    tmxi_painting inside = {0};
    tmxi_painting border = {0};
    bool ok = tmxi_paint_map_cells(state->extractor, &inside, &state->totals) &&
              (!inside.grid.words.count || lay(state, NULL, true, &inside)) &&
              tmxi_paint_border(state->extractor, &border, &state->totals) &&
              (!border.grid.words.count || lay(state, NULL, false, &border));
    tmxi_painting_free(&inside);
    tmxi_painting_free(&border);
    return ok;
}

static bool has_solid_tiles(const tmxi_source_layer *source) {
    return source->why && source->layer->kind == TMXI_TILE_LAYER;
}

static bool may_have_clear_tiles(const stacker *state, const tmxi_layer *layer) {
    return layer->kind == TMXI_TILE_LAYER && tmxi_may_match(state->extractor, TMXI_CLEAR, layer);
}

/* It keeps the solid tiles for later, so that the layer is decoded only once. */
static bool read_clear_tiles(stacker *state, tmxi_source_layer *source) {
    tmxi_extractor *extractor = state->extractor;
    tmxi_painting *solid = has_solid_tiles(source) ? &state->paintings[source->layer->index] : NULL;
    tmxi_painting clear = {0};
    tmxi_shapes shapes = {0};
    bool ok = tmxi_read_cells(extractor, source, solid, &clear, &state->totals) &&
              ((tmxi_place_tile_shapes(&extractor->solids->layout.lattice, &clear, &shapes, NULL) &&
                tmxi_clearing_add(&extractor->clearing, tmxi_floor_of(source->layer), &clear.grid,
                                  &shapes)) ||
               tmxi_no_memory(extractor->error));
    tmxi_painting_free(&clear);
    tmxi_shapes_free(&shapes);
    return ok;
}

static bool lay_tiles(stacker *state, tmxi_source_layer *source) {
    tmxi_painting *painting = &state->paintings[source->layer->index];
    return (may_have_clear_tiles(state, source->layer) ||
            tmxi_read_cells(state->extractor, source, painting, NULL, &state->totals)) &&
           lay(state, source->layer, true, painting);
}

static bool finish(const stacker *state) {
    tmxi_solids *solids = state->extractor->solids;
    bool ok = true;
    for (size_t i = 0; ok && i < state->separate.count; i++) {
        ok = tmxi_cell_layer_normalize(&solids->layers.items[i], solids->classes.items) &&
             tmxi_grid_sort(&state->separate.items[i]) &&
             tmxi_separate_cells(&solids->layers, i, &state->separate.items[i]);
    }
    return ok || tmxi_no_memory(state->extractor->error);
}

bool tmxi_paint_layers(tmxi_extractor *extractor) {
    tmxi_source_layer *sources = extractor->sources->layers.items;
    size_t count = extractor->sources->layers.count;
    stacker state = {.extractor = extractor,
                     .paintings = tmxi_allocate(count, sizeof(tmxi_painting))};
    bool ok = state.paintings || tmxi_no_memory(extractor->error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = !may_have_clear_tiles(&state, sources[i].layer) ||
             read_clear_tiles(&state, &sources[i]);
    }
    ok = ok && (tmxi_clearing_close(&extractor->clearing) || tmxi_no_memory(extractor->error)) &&
         lay_map_cells(&state);
    for (size_t i = 0; ok && i < count; i++) {
        ok = !has_solid_tiles(&sources[i]) || lay_tiles(&state, &sources[i]);
    }
    ok = ok && finish(&state);
    for (size_t i = 0; state.paintings && i < count; i++) {
        tmxi_painting_free(&state.paintings[i]);
    }
    for (size_t i = 0; i < state.separate.count; i++) {
        tmxi_grid_free(&state.separate.items[i]);
    }
    free(state.paintings);
    free(state.separate.items);
    return ok &&
           tmxi_check_runs(extractor->map, extractor->options, extractor->solids, extractor->error);
}
