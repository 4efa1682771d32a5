/* A layer is first painted by itself, where a tile that places shapes is only a tag. So a later
 * chunk can still paint over it, and its shapes are placed once the layer is normalized. */
#include "extract/paint.h"

#include <stdlib.h>

#include "extract/limits.h"
#include "extract/tile_collider.h"
#include "geometry/overlay.h"
#include "tiled/cells/cells.h"

_Static_assert(TMXI_MAX_CELL_DISTANCE <= TMXI_MAX_COORDINATE, "every cell fits in a grid");
_Static_assert(TMXI_BLOCK == 64, "a stroke is a word of a grid");

#define FIRST_TILE_COLLIDER 0x80000000U /* Tags below it are materials. */

enum { RECENT_TILES = 512 };

typedef struct {
    uint32_t gid, tag;
} recent_tile;

typedef struct {
    tmxi_scene *scene;
    tmxi_detection rule;
    tmxi_source_layer *source;
    bool erases;
    tmxi_grid grid;
    tmxi_table tags;                  /* By gid, plus 1. */
    recent_tile recent[RECENT_TILES]; /* Each at its gid modulo that, to save the look-up. */
    TMXI_ARRAY(tmxi_tile_collider) colliders;
    tmxi_shapes shapes; /* The tile colliders'. */
} painter;

static bool make_tag(painter *state, uint32_t gid, uint32_t *tag) {
    tmxi_scene *scene = state->scene;
    tmxi_tile_ref tile;
    tmxi_decision decision;
    tmxi_tile_collider collider = {.whole = TMXI_ERASED};
    if (!tmxi_scene_tile(scene, NULL, gid, &tile) ||
        !tmxi_scene_check_bare(scene, &tile, TMXI_TILES, TMXI_MATERIAL) ||
        !tmxi_classify_tile(scene, &tile, state->rule, &decision) ||
        (decision.is_solid && !tmxi_tile_collider_make(scene, state->source->layer, &tile, gid,
                                                       &state->shapes, &collider))) {
        return false;
    }
    if (decision.is_solid) {
        uint64_t *noted = tmxi_table_place(&state->source->solid_tiles, gid & TMXI_GID_MASK);
        if (!noted) {
            return tmxi_no_memory(scene->error);
        }
        *noted = (uint64_t)collider.whole + 1;
    }
    *tag = collider.count ? FIRST_TILE_COLLIDER + (uint32_t)state->colliders.count : collider.whole;
    return !collider.count || TMXI_PUSH(state->colliders, collider) || tmxi_no_memory(scene->error);
}

static bool find_tag(painter *state, uint32_t gid, recent_tile *tile) {
    uint64_t known = tmxi_table_get(&state->tags, gid);
    *tile = (recent_tile){.gid = gid, .tag = (uint32_t)(known - 1)};
    if (known || !gid) {
        return true;
    }
    if (!make_tag(state, gid, &tile->tag)) {
        return false;
    }
    uint64_t *place = tmxi_table_place(&state->tags, gid);
    return place ? (*place = (uint64_t)tile->tag + 1) : tmxi_no_memory(state->scene->error);
}

static bool paint(void *user, int32_t x, int32_t y, const tmxi_gid_mask *masks, size_t count) {
    painter *state = user;
    for (size_t i = 0; i < count; i++) {
        recent_tile *tile = &state->recent[masks[i].gid % RECENT_TILES];
        if (tile->gid != masks[i].gid && !find_tag(state, masks[i].gid, tile)) {
            return false;
        }
        if ((tile->tag != TMXI_ERASED || state->erases) &&
            !tmxi_grid_add(&state->grid, tmxi_cell_key(x, y), masks[i].cells, tile->tag)) {
            return tmxi_no_memory(state->scene->error);
        }
    }
    return state->scene->words_painted + state->grid.words.count <= TMXI_MAX_RUNS ||
           tmxi_refuse_runs(state->scene);
}

static uint64_t count_corners(const painter *state) {
    uint64_t count = 0;
    for (size_t i = 0; state->colliders.count && i < state->grid.words.count; i++) {
        const tmxi_word *word = &state->grid.words.items[i];
        if (word->tag >= FIRST_TILE_COLLIDER) {
            count += state->colliders.items[word->tag - FIRST_TILE_COLLIDER].corners *
                     tmxi_count_bits(word->bits);
        }
    }
    return count;
}

static bool place_shapes(painter *state, tmxi_shapes *placed) {
    for (size_t i = 0; state->colliders.count && i < state->grid.words.count; i++) {
        tmxi_word *word = &state->grid.words.items[i];
        if (word->tag < FIRST_TILE_COLLIDER) {
            continue;
        }
        const tmxi_tile_collider *collider =
            &state->colliders.items[word->tag - FIRST_TILE_COLLIDER];
        word->tag = collider->whole;
        for (uint64_t bits = word->bits; bits; bits &= bits - 1) {
            tmxi_cell cell = {tmxi_key_x(word->key + tmxi_lowest_bit(bits)), tmxi_key_y(word->key)};
            if (!tmxi_tile_collider_place(&state->scene->layout.lattice, &state->shapes, collider,
                                          cell, placed)) {
                return false;
            }
        }
    }
    return true;
}

static bool paint_layer(tmxi_scene *scene, tmxi_source_layer *source, tmxi_detection rule,
                        tmxi_cell_layers *cell_layers) {
    const tmxi_layer *layer = source->layer;
    painter state = {.scene = scene,
                     .rule = rule,
                     .source = source,
                     .erases = tmxi_chunks_may_overlap(layer),
                     .recent = {{.gid = 0, .tag = TMXI_ERASED}}};
    bool ok = tmxi_layer_gid_masks(
        scene->map, layer, (tmxi_gid_mask_sink){.paint = paint, .user = &state}, scene->error);
    scene->words_painted += state.grid.words.count;
    ok = ok && (tmxi_grid_normalize(&state.grid) || tmxi_no_memory(scene->error)) &&
         tmxi_check_placed(scene, layer, count_corners(&state));
    if (ok) {
        tmxi_cell_layer *cell_layer = tmxi_cell_layer_at(cell_layers, tmxi_layer_offset(layer));
        size_t lower = cell_layer ? cell_layer->shapes.list.count : 0;
        ok = (cell_layer && place_shapes(&state, &cell_layer->shapes) &&
              tmxi_cell_layer_overlay(cell_layer, &state.grid, lower,
                                      scene->materials.classes.items)) ||
             tmxi_no_memory(scene->error);
    }
    tmxi_grid_free(&state.grid);
    tmxi_table_free(&state.tags);
    free(state.colliders.items);
    tmxi_shapes_free(&state.shapes);
    return ok;
}

bool tmxi_paint_sources(tmxi_scene *scene, tmxi_sources *sources, tmxi_cell_layers *cell_layers) {
    bool ok = true;
    for (size_t i = 0; ok && i < sources->layers.count; i++) {
        tmxi_source_layer *source = &sources->layers.items[i];
        ok = source->layer->kind != TMXI_TILE_LAYER ||
             paint_layer(scene, source, sources->rule, cell_layers);
    }
    for (size_t i = 0; ok && i < cell_layers->count; i++) {
        ok = tmxi_cell_layer_normalize(&cell_layers->items[i], scene->materials.classes.items) ||
             tmxi_no_memory(scene->error);
    }
    return ok && tmxi_check_runs(scene, cell_layers);
}
