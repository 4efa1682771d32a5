/* A layer is first painted by itself, where a tile that places pieces is only a tag. So a later
 * chunk can still paint over it, and its pieces are placed once the layer is settled. */
#include "solid/paint.h"

#include <stdlib.h>

#include "solid/stamps.h"
#include "tiled/cells.h"

_Static_assert(TMXI_MAX_CELL_DISTANCE <= TMXI_MAX_COORDINATE, "every cell fits in a grid");

#define FIRST_STAMP 0x80000000U /* Tags below it are materials. */

typedef struct {
    tmxi_scene *scene;
    tmxi_detection rule;
    tmxi_source_layer *source;
    bool erases;
    tmxi_grid grid;
    tmxi_table tags; /* By gid, plus 1. */
    uint32_t last_gid,
        last_tag; /* A collision layer is mostly one tile, which saves the look-up. */
    TMXI_ARRAY(tmxi_stamp) stamps;
    tmxi_pieces pieces; /* The stamps'. */
} painter;

static bool make_tag(painter *state, uint32_t gid, uint32_t *tag) {
    tmxi_scene *scene = state->scene;
    tmxi_tile_ref tile;
    tmxi_verdict verdict;
    tmxi_stamp stamp = {TMXI_ERASED};
    if (!tmxi_scene_tile(scene, NULL, gid, &tile) ||
        !tmxi_scene_check_bare(scene, &tile, TMXI_TILES, TMXI_MATERIAL) ||
        !tmxi_judge_tile(scene, &tile, state->rule, &verdict) ||
        (verdict.is_solid &&
         !tmxi_stamp_make(scene, state->source->layer, &tile, gid, &state->pieces, &stamp))) {
        return false;
    }
    if (verdict.is_solid) {
        uint64_t *noted = tmxi_table_place(&state->source->solid_tiles, gid & TMXI_GID_MASK);
        if (!noted) {
            return tmxi_no_memory(scene->error);
        }
        *noted = (uint64_t)stamp.whole + 1;
    }
    *tag = stamp.count ? FIRST_STAMP + (uint32_t)state->stamps.count : stamp.whole;
    return !stamp.count || TMXI_PUSH(state->stamps, stamp) || tmxi_no_memory(scene->error);
}

static bool find_tag(painter *state, uint32_t gid) {
    uint64_t known = tmxi_table_get(&state->tags, gid);
    state->last_gid = gid;
    state->last_tag = (uint32_t)(known - 1);
    if (known || !gid) {
        return true;
    }
    if (!make_tag(state, gid, &state->last_tag)) {
        return false;
    }
    uint64_t *place = tmxi_table_place(&state->tags, gid);
    return place ? (*place = (uint64_t)state->last_tag + 1) : tmxi_no_memory(state->scene->error);
}

static bool paint(void *user, int32_t x, int32_t y, int32_t length, uint32_t gid) {
    painter *state = user;
    if (gid != state->last_gid && !find_tag(state, gid)) {
        return false;
    }
    return (state->last_tag == TMXI_ERASED && !state->erases) ||
           tmxi_grid_paint(&state->grid, x, y, length, state->last_tag) ||
           tmxi_no_memory(state->scene->error);
}

static bool place_pieces(painter *state, tmxi_pieces *placed) {
    for (size_t i = 0; state->stamps.count && i < state->grid.words.count; i++) {
        tmxi_word *word = &state->grid.words.items[i];
        if (word->tag < FIRST_STAMP) {
            continue;
        }
        const tmxi_stamp *stamp = &state->stamps.items[word->tag - FIRST_STAMP];
        word->tag = stamp->whole;
        for (uint64_t bits = word->bits; bits; bits &= bits - 1) {
            tmxi_cell cell = {tmxi_key_x(word->key + tmxi_lowest_bit(bits)), tmxi_key_y(word->key)};
            if (!tmxi_stamp_place(&state->scene->layout.lattice, &state->pieces, stamp, cell,
                                  placed)) {
                return false;
            }
        }
    }
    return true;
}

/* Drops the pieces, of the first `count`, that lie inside a whole cell of `grid` and add nothing to
 * it: it is of their material; or it is on a higher layer, and both block the same things. */
static void drop_covered(tmxi_pieces *pieces, size_t count, const tmxi_grid *grid,
                         const tmxi_role *roles, bool is_higher) {
    for (size_t i = 0; i < count; i++) {
        tmxi_piece *piece = &pieces->list.items[i];
        uint32_t whole = piece->is_in_cell ? tmxi_grid_tag_at(grid, piece->cells.x, piece->cells.y)
                                           : TMXI_ERASED;
        const tmxi_role *own = &roles[piece->material];
        if (whole < TMXI_SHAPED &&
            (is_higher ? roles[whole].blocks && own->blocks && roles[whole].filter == own->filter
                       : whole == piece->material)) {
            piece->count = 0;
        }
    }
}

static bool paint_layer(tmxi_scene *scene, tmxi_source_layer *source, tmxi_detection rule,
                        tmxi_sheets *sheets) {
    const tmxi_layer *layer = source->layer;
    painter state = {scene, rule, source, tmxi_chunks_may_overlap(layer), .last_tag = TMXI_ERASED};
    bool ok = tmxi_layer_decode(scene->map, layer, (tmxi_cell_sink){paint, &state}, scene->error);
    if (ok) {
        tmxi_sheet *sheet = tmxi_sheet_at(sheets, tmxi_layer_offset(layer));
        size_t lower = sheet ? sheet->pieces.list.count : 0;
        ok = sheet && tmxi_grid_settle(&state.grid) && place_pieces(&state, &sheet->pieces);
        if (ok) {
            drop_covered(&sheet->pieces, lower, &state.grid, scene->materials.roles.items, true);
        }
        ok = (ok && tmxi_grid_absorb(&sheet->grid, &state.grid)) || tmxi_no_memory(scene->error);
    }
    tmxi_grid_free(&state.grid);
    tmxi_table_free(&state.tags);
    free(state.stamps.items);
    tmxi_pieces_free(&state.pieces);
    return ok;
}

/* The last stroke on a cell wins. So the cells that block go last, after those that only sense or
 * are one-way; and within each, the layers stay in their order. */
static bool settle_sheet(tmxi_sheet *sheet, const tmxi_role *roles) {
    tmxi_grid ranks[3] = {{{0}}};
    tmxi_word *words = sheet->grid.words.items;
    bool ok = true;
    size_t blocking = 0;
    for (size_t i = 0; ok && i < sheet->grid.words.count; i++) {
        if (words[i].tag != TMXI_SHAPED && roles[words[i].tag].blocks) {
            words[blocking++] = words[i];
        } else {
            ok = TMXI_PUSH(ranks[words[i].tag != TMXI_SHAPED].words, words[i]);
        }
    }
    sheet->grid.words.count = blocking;
    ranks[2] = sheet->grid;
    sheet->grid = (tmxi_grid){0};
    for (size_t i = 0; i < TMXI_COUNT(ranks); i++) {
        ok &= tmxi_grid_absorb(&sheet->grid, &ranks[i]);
    }
    if (!ok || !tmxi_grid_settle(&sheet->grid)) {
        return false;
    }
    drop_covered(&sheet->pieces, sheet->pieces.list.count, &sheet->grid, roles, false);
    tmxi_pieces_sweep(&sheet->pieces);
    return true;
}

bool tmxi_paint_sources(tmxi_scene *scene, tmxi_sources *sources, tmxi_sheets *sheets) {
    bool ok = true;
    for (size_t i = 0; ok && i < sources->layers.count; i++) {
        tmxi_source_layer *source = &sources->layers.items[i];
        ok = source->layer->kind != TMXI_TILE_LAYER ||
             paint_layer(scene, source, sources->rule, sheets);
    }
    for (size_t i = 0; ok && i < sheets->count; i++) {
        ok = settle_sheet(&sheets->items[i], scene->materials.roles.items) ||
             tmxi_no_memory(scene->error);
    }
    return ok;
}
