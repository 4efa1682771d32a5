/* A layer is first painted into a grid of its own, where a tile that has shapes is only a tag. So a
 * later chunk can still paint over it, and the shapes are placed once the whole layer is read. */
#include "extract/steps.h"

#include <stdlib.h>

#include "extract/filters.h"
#include "extract/limits.h"
#include "extract/tile_collider.h"
#include "geometry/overlay.h"
#include "tiled/cells/cells.h"

_Static_assert(TMXI_MAX_CELL_DISTANCE <= TMXI_MAX_COORDINATE, "every cell fits in a grid");
_Static_assert(TMXI_BLOCK == 64, "a gid mask is a word of a grid");

#define FIRST_TILE_COLLIDER 0x80000000U /* Tags below it are materials. */

enum { RECENT_TILES = 512 };

typedef struct {
    uint32_t gid, tag;
} recent_tile;

typedef struct {
    tmxi_extractor *extractor;
    tmxi_source_layer *source;
    uint64_t earlier_words; /* Of the grids of the layers before it, for a limit. */
    bool erases;
    bool notes_tiles; /* In `used_tiles`, so that the hints need not read the layer again. */
    tmxi_grid grid;
    tmxi_table tags;                  /* By gid, plus 1. */
    recent_tile recent[RECENT_TILES]; /* Each at its gid modulo that, to save the look-up. */
    TMXI_ARRAY(tmxi_tile_collider) colliders;
    tmxi_shapes shapes; /* Those of the colliders. */
} painter;

/* The settings whose bare ids must tell this tile from those of other tilesets. */
static uint64_t settings_on(const tmxi_source_layer *source, const tmxi_decision *decision) {
    uint64_t on_cells = ~TMXI_BIT(TMXI_JOIN);
    if (source->why && !source->is_only_for_solid) {
        return on_cells;
    }
    return decision->rule && !decision->is_clear ? on_cells & ~TMXI_BIT(TMXI_TILES)
                                                 : TMXI_BIT(TMXI_SOLID) | TMXI_BIT(TMXI_CLEAR);
}

static bool make_tag(painter *state, uint32_t gid, uint32_t *tag) {
    tmxi_extractor *extractor = state->extractor;
    tmxi_tile_ref tile;
    tmxi_decision decision;
    tmxi_placed_tile placed = {.thing = {.layer = state->source->layer, .tile = &tile}, .gid = gid};
    tmxi_tile_collider collider = {.whole = TMXI_ERASED};
    if (!tmxi_find_tile(extractor, NULL, gid, &tile) ||
        !tmxi_decide_tile(extractor, state->source, &tile, &placed.chosen, &decision) ||
        !tmxi_check_bare_ids(extractor, &placed.thing, settings_on(state->source, &decision)) ||
        (decision.is_solid &&
         !tmxi_tile_collider_make(extractor, &placed, &state->shapes, &collider))) {
        return false;
    }
    if (state->notes_tiles && (gid & TMXI_GID_MASK) &&
        !tmxi_table_set(&state->source->used_tiles, gid & TMXI_GID_MASK, 1)) {
        return tmxi_no_memory(extractor->error);
    }
    bool ok = !decision.is_solid || tmxi_table_set(&state->source->solid_tiles, gid & TMXI_GID_MASK,
                                                   (uint64_t)collider.whole + 1);
    *tag = collider.count ? FIRST_TILE_COLLIDER + (uint32_t)state->colliders.count : collider.whole;
    return (ok && (!collider.count || TMXI_PUSH(state->colliders, collider))) ||
           tmxi_no_memory(extractor->error);
}

static bool find_tag(painter *state, uint32_t gid, recent_tile *tile) {
    uint64_t known = tmxi_table_get(&state->tags, gid);
    *tile = (recent_tile){.gid = gid, .tag = (uint32_t)(known - 1)};
    if (known || !gid) {
        return true;
    }
    return make_tag(state, gid, &tile->tag) &&
           (tmxi_table_set(&state->tags, gid, (uint64_t)tile->tag + 1) ||
            tmxi_no_memory(state->extractor->error));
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
            return tmxi_no_memory(state->extractor->error);
        }
    }
    uint64_t words = state->earlier_words + state->grid.words.count;
    return words <= TMXI_MAX_RUNS ||
           tmxi_check_run_count(state->extractor->map, words, state->extractor->error);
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
            if (!tmxi_tile_collider_place(&state->extractor->solids->layout.lattice, &state->shapes,
                                          collider, cell, placed)) {
                return false;
            }
        }
    }
    return true;
}

typedef struct {
    uint64_t words, points;
} totals;

static bool paint_layer(tmxi_extractor *extractor, tmxi_source_layer *source, totals *so_far) {
    const tmxi_layer *layer = source->layer;
    painter state = {.extractor = extractor,
                     .source = source,
                     .earlier_words = so_far->words,
                     .erases = tmxi_chunks_may_overlap(layer),
                     .notes_tiles =
                         source->is_only_for_solid && !source->is_counted && !extractor->is_survey,
                     .recent = {{.gid = 0, .tag = TMXI_ERASED}}};
    bool ok = tmxi_layer_gid_masks(extractor->map, layer,
                                   (tmxi_gid_mask_sink){.paint = paint, .user = &state},
                                   extractor->error);
    source->is_counted |= state.notes_tiles;
    so_far->words += state.grid.words.count;
    ok = ok && (tmxi_grid_normalize(&state.grid) || tmxi_no_memory(extractor->error)) &&
         tmxi_check_placed(extractor->map, layer, so_far->points += count_corners(&state),
                           extractor->error);
    if (ok) {
        tmxi_cell_layer *target =
            tmxi_cell_layer_at(&extractor->solids->layers, tmxi_layer_offset(layer));
        size_t lower = target ? target->shapes.list.count : 0;
        ok = (target && place_shapes(&state, &target->shapes) &&
              tmxi_cell_layer_overlay(target, &state.grid, lower,
                                      extractor->solids->classes.items)) ||
             tmxi_no_memory(extractor->error);
    }
    tmxi_grid_free(&state.grid);
    tmxi_table_free(&state.tags);
    free(state.colliders.items);
    tmxi_shapes_free(&state.shapes);
    return ok;
}

bool tmxi_paint_layers(tmxi_extractor *extractor) {
    tmxi_solids *solids = extractor->solids;
    totals so_far = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < extractor->sources->layers.count; i++) {
        tmxi_source_layer *source = &extractor->sources->layers.items[i];
        ok = !source->why || source->layer->kind != TMXI_TILE_LAYER ||
             paint_layer(extractor, source, &so_far);
    }
    for (size_t i = 0; ok && i < solids->layers.count; i++) {
        ok = tmxi_cell_layer_normalize(&solids->layers.items[i], solids->classes.items) ||
             tmxi_no_memory(extractor->error);
    }
    return ok && tmxi_check_runs(extractor->map, extractor->options, solids, extractor->error);
}
