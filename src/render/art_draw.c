/* Drawing layers. Tiles may be larger than their cells, so their order matters. */
#include "render/art.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"

#define MAX_PIXELS_DRAWN 17179869184.0

typedef struct {
    uint64_t order;
    tmxi_cell cell;
    uint32_t sprite;
} seen_tile;

typedef struct {
    const tmxi_lattice *lattice;
    tmxi_point first_corner;
    bool is_isometric, goes_left, goes_up;
    tmxi_affine view;
    tmxi_canvas *canvas;
    TMXI_ARRAY(seen_tile) tiles;
} painter;

static painter painter_of(const tmxi_art *art) {
    const tmxi_image_cache *cache = &art->cache;
    const tmxi_lattice *lattice = &cache->layout->lattice;
    return (painter){.lattice = lattice,
                     .first_corner = tmxi_lattice_top_left(lattice, (tmxi_cell){0, 0}),
                     .is_isometric = tmxi_same(cache->layout->orientation, "isometric"),
                     .goes_left = tmxi_starts_with(cache->map->render_order, "left"),
                     .goes_up = strstr(cache->map->render_order, "up") != NULL};
}

/* From cell 0,0 to another. */
static tmxi_point way_to(const painter *state, tmxi_cell cell) {
    const tmxi_affine *plane = &state->lattice->plane;
    return tmxi_lattice_is_shifted(state->lattice)
               ? tmxi_minus(tmxi_lattice_top_left(state->lattice, cell), state->first_corner)
               : tmxi_plus(tmxi_times(plane->across, cell.x), tmxi_times(plane->down, cell.y));
}

void tmxi_art_measure(const tmxi_art *art, tmxi_bounds *bounds) {
    painter state = painter_of(art);
    for (size_t i = 0; i < art->layers.count; i++) {
        const tmxi_art_layer *layer = &art->layers.items[i];
        for (size_t r = 0; r < layer->runs.count; r++) {
            const tmxi_run *run = &layer->runs.items[r];
            tmxi_bounds sprite = tmxi_sprite_bounds(&layer->sprites.items[run->material]);
            /* The second cell too, since columns may be shifted. */
            int32_t ends[] = {run->start, run->start + (run->end - run->start > 1), run->end - 1};
            for (size_t end = 0; end < TMXI_COUNT(ends); end++) {
                tmxi_point way =
                    tmxi_plus(way_to(&state, (tmxi_cell){ends[end], run->y}), art->place);
                tmxi_bounds_add(bounds, tmxi_plus(sprite.least, way));
                tmxi_bounds_add(bounds, tmxi_plus(sprite.most, way));
            }
        }
    }
}

/* The share of `whole` that a sprite would cover, if it lay inside. */
static double share_of(const tmxi_sprite *sprite, tmxi_point whole) {
    tmxi_bounds bounds = tmxi_sprite_bounds(sprite);
    tmxi_point size = tmxi_minus(bounds.most, bounds.least);
    return size.x > 0 && size.y > 0 ? fmin(size.x / whole.x, 1) * fmin(size.y / whole.y, 1) : 0;
}

static double depth_of(const tmxi_art *art, tmxi_point whole) {
    double depth = 0;
    for (size_t i = 0; i < art->layers.count; i++) {
        const tmxi_art_layer *layer = &art->layers.items[i];
        for (size_t s = 0; layer->layer->kind != TMXI_TILE_LAYER && s < layer->sprites.count; s++) {
            depth += share_of(&layer->sprites.items[s], whole);
        }
        for (size_t r = 0; r < layer->runs.count; r++) {
            const tmxi_run *run = &layer->runs.items[r];
            depth +=
                share_of(&layer->sprites.items[run->material], whole) * (run->end - run->start);
        }
    }
    return depth;
}

bool tmxi_art_check_work(const tmxi_art *arts, size_t count, tmxi_bounds bounds, double pixels) {
    const tmxi_image_cache *cache = NULL;
    double depth = 0;
    for (size_t i = 0; i < count && depth * pixels <= MAX_PIXELS_DRAWN; i++) {
        cache = &arts[i].cache;
        depth += depth_of(&arts[i], tmxi_minus(bounds.most, bounds.least));
    }
    return !cache || depth * pixels <= MAX_PIXELS_DRAWN ||
           TMXI_FAIL_ABOUT(
               cache->error,
               TMXI_ABOUT(TMXI_OVER_LIMIT, .file = cache->map->source.name,
                          .advice =
                              "; choose fewer layers with --art-layer, or use smaller images"),
               "its art lies %" PRId64 " deep, so drawing it is over the limit of %" PRId64
               " pixels",
               (int64_t)depth, (int64_t)MAX_PIXELS_DRAWN);
}

static uint64_t order_of_cell(const painter *state, tmxi_cell cell) {
    if (tmxi_lattice_is_shifted(state->lattice)) {
        bool has_columns = state->lattice->has_columns;
        return tmxi_cell_key(cell.x, has_columns ? tmxi_lattice_to_doubled(state->lattice, cell).x
                                                 : cell.y);
    }
    return state->is_isometric ? tmxi_cell_key(cell.x, cell.x + cell.y)
                               : tmxi_cell_key(state->goes_left ? -cell.x : cell.x,
                                               state->goes_up ? -cell.y : cell.y);
}

static uint64_t order_of(const void *tile) {
    return ((const seen_tile *)tile)->order;
}

/* The columns and rows whose tiles may reach the canvas. */
static tmxi_bounds cells_in_view(const painter *state, tmxi_bounds reach) {
    tmxi_bounds seen = TMXI_NO_BOUNDS;
    tmxi_bounds_add_all(&seen, (tmxi_bounds){{0, 0}, {state->canvas->width, state->canvas->height}},
                        tmxi_inverse(state->view));
    tmxi_point corners[TMXI_MOST_CELL_CORNERS];
    tmxi_lattice_outline(state->lattice, (tmxi_cell){0, 0}, corners);
    tmxi_point least = tmxi_plus(tmxi_minus(seen.least, reach.most), corners[0]);
    tmxi_point most = tmxi_plus(tmxi_minus(seen.most, reach.least), corners[0]);
    tmxi_bounds cells = TMXI_NO_BOUNDS;
    for (int i = 0; i < 4; i++) {
        tmxi_cell cell = tmxi_lattice_cell_at(
            state->lattice, (tmxi_point){(i & 1 ? most : least).x, (i & 2 ? most : least).y});
        tmxi_bounds_add(&cells, (tmxi_point){cell.x - 2, cell.y - 2});
        tmxi_bounds_add(&cells, (tmxi_point){cell.x + 2, cell.y + 2});
    }
    return cells;
}

/* At a small scale most tiles cover no pixel's centre. */
static bool see_run(painter *state, const tmxi_sprite *sprite, tmxi_run run) {
    tmxi_bounds first = TMXI_NO_BOUNDS;
    tmxi_bounds_add_all(&first, tmxi_sprite_bounds(sprite), state->view);
    bool ok = true;
    for (tmxi_cell cell = {run.start, run.y}; ok && cell.x < run.end; cell.x++) {
        tmxi_point way = tmxi_times(way_to(state, cell), state->view.across.x);
        tmxi_rect box = tmxi_canvas_part(
            state->canvas, (tmxi_bounds){tmxi_plus(first.least, way), tmxi_plus(first.most, way)});
        ok = box.width <= 0 || box.height <= 0 ||
             TMXI_PUSH(state->tiles, (seen_tile){.order = order_of_cell(state, cell),
                                                 .cell = cell,
                                                 .sprite = run.material});
    }
    return ok;
}

static bool draw_tiles(painter *state, const tmxi_art_layer *layer) {
    tmxi_bounds cells = cells_in_view(state, layer->reach);
    int32_t left = (int32_t)cells.least.x;
    int32_t right = (int32_t)cells.most.x + 1;
    const tmxi_runs *runs = &layer->runs;
    size_t next = tmxi_runs_before(runs, left, (int32_t)cells.least.y);
    bool ok = true;
    state->tiles.count = 0;
    while (ok && next < runs->count && runs->items[next].y <= cells.most.y) {
        tmxi_run run = runs->items[next++];
        if (run.end <= left || run.start >= right) {
            next = tmxi_runs_before(runs, left, run.y + (run.start >= right));
        } else {
            run.start = run.start > left ? run.start : left;
            run.end = run.end < right ? run.end : right;
            ok = see_run(state, &layer->sprites.items[run.material], run);
        }
    }
    ok = ok && TMXI_SORT(state->tiles, order_of);
    for (size_t i = 0; ok && i < state->tiles.count; i++) {
        tmxi_affine view = state->view;
        view.origin = tmxi_apply(&view, way_to(state, state->tiles.items[i].cell));
        tmxi_sprite_draw(&layer->sprites.items[state->tiles.items[i].sprite], view, state->canvas);
    }
    return ok;
}

bool tmxi_art_draw(const tmxi_art *art, tmxi_affine view, tmxi_canvas *canvas) {
    painter state = painter_of(art);
    view.origin = tmxi_apply(&view, art->place);
    state.view = view;
    state.canvas = canvas;
    bool ok = true;
    for (size_t i = 0; ok && i < art->layers.count; i++) {
        const tmxi_art_layer *layer = &art->layers.items[i];
        for (size_t s = 0; layer->layer->kind != TMXI_TILE_LAYER && s < layer->sprites.count; s++) {
            tmxi_sprite_draw(&layer->sprites.items[s], view, canvas);
        }
        ok = !layer->runs.count || draw_tiles(&state, layer);
    }
    free(state.tiles.items);
    return ok;
}
