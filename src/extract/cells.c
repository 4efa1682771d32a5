#include "extract/cells.h"

#include <stdlib.h>

#include "extract/filters.h"
#include "extract/limits.h"
#include "tiled/cells/cells.h"

_Static_assert(TMXI_MAX_CELL_DISTANCE <= TMXI_MAX_COORDINATE, "every cell fits in a grid");
_Static_assert(TMXI_BLOCK == 64, "a gid mask is a word of a grid");

enum { RECENT_TILES = 512 };

typedef struct {
    uint32_t gid, tag;
} recent_tile;

typedef struct painter {
    tmxi_extractor *extractor;
    tmxi_source_layer *source;
    tmxi_painting *painting;
    struct painter *next; /* It gets the same cells. May be NULL. */
    bool wants_clear;
    uint64_t earlier_words; /* Of the grids of the layers before it, for a limit. */
    bool erases;
    bool notes_tiles; /* In `used_tiles`, so that the hints need not read the layer again. */
    tmxi_table tags;  /* By gid, plus 1. */
    recent_tile recent[RECENT_TILES]; /* Each at its gid modulo that, to save the look-up. */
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
    tmxi_source_layer *source = state->source;
    tmxi_painting *painting = state->painting;
    tmxi_tile_ref tile;
    tmxi_decision decision;
    tmxi_placed_tile placed = {.thing = {.layer = source->layer, .tile = &tile},
                               .wants_clear = state->wants_clear,
                               .gid = gid};
    tmxi_tile_collider collider = {.whole = TMXI_ERASED};
    if (!tmxi_find_tile(extractor, NULL, gid, &tile) ||
        !tmxi_decide_tile(extractor, source, &tile, &placed.chosen, &decision) ||
        !tmxi_check_bare_ids(extractor, &placed.thing, settings_on(source, &decision))) {
        return false;
    }
    bool is_wanted = state->wants_clear ? decision.is_clear : decision.is_solid;
    if (is_wanted && !tmxi_tile_collider_make(extractor, &placed, &painting->shapes, &collider)) {
        return false;
    }
    source->has_drawn_shapes |= decision.is_solid && tile.tile && tile.tile->shape_count;
    uint32_t plain = gid & TMXI_GID_MASK;
    bool is_listed = collider.count || collider.is_separate;
    *tag = is_listed ? TMXI_FIRST_COLLIDER + (uint32_t)painting->colliders.count : collider.whole;
    return ((!state->notes_tiles || !plain || tmxi_table_set(&source->used_tiles, plain, 1)) &&
            (!is_wanted || state->wants_clear ||
             tmxi_table_set(&source->solid_tiles, plain, (uint64_t)collider.whole + 1)) &&
            (!is_listed || TMXI_PUSH(painting->colliders, collider))) ||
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
    painter *first = user;
    uint64_t words = first->earlier_words;
    for (painter *state = first; state; state = state->next) {
        tmxi_grid *grid = &state->painting->grid;
        for (size_t i = 0; i < count; i++) {
            recent_tile *tile = &state->recent[masks[i].gid % RECENT_TILES];
            if (tile->gid != masks[i].gid && !find_tag(state, masks[i].gid, tile)) {
                return false;
            }
            if ((tile->tag != TMXI_ERASED || state->erases) &&
                !tmxi_grid_add(grid, tmxi_cell_key(x, y), masks[i].cells, tile->tag)) {
                return tmxi_no_memory(state->extractor->error);
            }
        }
        words += grid->words.count;
    }
    return words <= TMXI_MAX_RUNS ||
           tmxi_check_run_count(first->extractor->map, words, first->extractor->error);
}

static uint64_t count_corners(const tmxi_painting *painting) {
    uint64_t count = 0;
    for (size_t i = 0; painting->shapes.list.count && i < painting->grid.words.count; i++) {
        const tmxi_word *word = &painting->grid.words.items[i];
        if (word->tag >= TMXI_FIRST_COLLIDER) {
            count += painting->colliders.items[word->tag - TMXI_FIRST_COLLIDER].corners *
                     tmxi_count_bits(word->bits);
        }
    }
    return count;
}

bool tmxi_read_cells(tmxi_extractor *extractor, tmxi_source_layer *source, tmxi_painting *solid,
                     tmxi_painting *clear, tmxi_paint_totals *so_far) {
    const tmxi_layer *layer = source->layer;
    painter of_clear = {.extractor = extractor,
                        .source = source,
                        .painting = clear,
                        .wants_clear = true,
                        .earlier_words = so_far->words,
                        .erases = tmxi_chunks_may_overlap(layer),
                        .recent = {{.gid = 0, .tag = TMXI_ERASED}}};
    painter of_solid = of_clear;
    of_solid.painting = solid;
    of_solid.next = clear ? &of_clear : NULL;
    of_solid.wants_clear = false;
    of_solid.notes_tiles = source->is_only_for_solid && tmxi_uses_detection(extractor->options) &&
                           !source->is_counted && !extractor->is_survey;
    painter *first = solid ? &of_solid : &of_clear;
    bool ok =
        tmxi_layer_gid_masks(extractor->map, layer,
                             (tmxi_gid_mask_sink){.paint = paint, .user = first}, extractor->error);
    source->is_counted |= of_solid.notes_tiles;
    for (painter *state = first; state; state = state->next) {
        so_far->words += state->painting->grid.words.count;
        ok = ok &&
             (tmxi_grid_normalize(&state->painting->grid) || tmxi_no_memory(extractor->error)) &&
             tmxi_check_placed(extractor->map, layer,
                               so_far->points += count_corners(state->painting), extractor->error);
        tmxi_table_free(&state->tags);
    }
    return ok;
}

static bool mark_separate(const tmxi_painting *painting, const tmxi_tile_collider *collider,
                          const tmxi_word *word, tmxi_grid *separate) {
    bool ok = collider->whole == TMXI_SHAPED ||
              tmxi_grid_add(separate, word->key, word->bits, collider->whole);
    for (size_t i = collider->first; ok && i < collider->first + collider->count; i++) {
        ok =
            tmxi_grid_add(separate, word->key, word->bits, painting->shapes.list.items[i].material);
    }
    return ok;
}

bool tmxi_place_tile_shapes(const tmxi_lattice *lattice, tmxi_painting *painting,
                            tmxi_shapes *placed, tmxi_grid *separate) {
    for (size_t i = 0; painting->colliders.count && i < painting->grid.words.count; i++) {
        tmxi_word *word = &painting->grid.words.items[i];
        if (word->tag < TMXI_FIRST_COLLIDER) {
            continue;
        }
        const tmxi_tile_collider *collider =
            &painting->colliders.items[word->tag - TMXI_FIRST_COLLIDER];
        word->tag = collider->whole;
        if (collider->is_separate && !mark_separate(painting, collider, word, separate)) {
            return false;
        }
        for (uint64_t bits = collider->count ? word->bits : 0; bits; bits &= bits - 1) {
            tmxi_cell cell = {tmxi_key_x(word->key + tmxi_lowest_bit(bits)), tmxi_key_y(word->key)};
            if (!tmxi_tile_collider_place(lattice, &painting->shapes, collider, cell, placed)) {
                return false;
            }
        }
    }
    return true;
}

void tmxi_painting_free(tmxi_painting *painting) {
    tmxi_grid_free(&painting->grid);
    free(painting->colliders.items);
    tmxi_shapes_free(&painting->shapes);
    *painting = (tmxi_painting){0};
}
