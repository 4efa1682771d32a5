/* Choosing the layers that are drawn, and reading them. */
#include "render/art.h"

#include <stdlib.h>

#include "base/text.h"
#include "geometry/grid/grid.h"
#include "tiled/cells/cells.h"
#include "tiled/layer_names.h"

enum { MAX_RUNS = 100000000 }; /* In all the layers that are drawn. */

typedef struct {
    tmxi_image_cache *cache;
    tmxi_art_layer *target;
    tmxi_table sprites; /* By gid: an index, plus 1. */
    tmxi_grid grid;     /* Serves only where chunks may overlap, for it is slower. */
    bool needs_grid;
} tile_reader;

static bool add_sprite(const tmxi_image_cache *cache, tmxi_art_layer *target, tmxi_sprite sprite) {
    tmxi_bounds_add_all(&target->reach, tmxi_sprite_bounds(&sprite), tmxi_translate(0, 0));
    return TMXI_PUSH(target->sprites, sprite) || tmxi_no_memory(cache->error);
}

static bool find_sprite(tile_reader *state, uint32_t gid, uint32_t *index) {
    tmxi_art_layer *target = state->target;
    uint64_t *place = tmxi_table_slot(&state->sprites, gid);
    if (!place) {
        return tmxi_no_memory(state->cache->error);
    }
    tmxi_sprite sprite;
    if (!*place) {
        *place = target->sprites.count + 1;
        if (!tmxi_image_cache_tile(state->cache, target->layer, gid, &sprite) ||
            !add_sprite(state->cache, target, sprite)) {
            return false;
        }
    }
    *index = target->sprites.items[*place - 1].image.pixels ? (uint32_t)(*place - 1) : TMXI_ERASED;
    return true;
}

static bool add_run(void *user, int32_t x, int32_t y, int32_t length, uint32_t gid) {
    tile_reader *state = user;
    uint32_t index = TMXI_ERASED;
    if (gid & TMXI_GID_MASK && !find_sprite(state, gid, &index)) {
        return false;
    }
    bool ok = state->needs_grid ? tmxi_grid_paint(&state->grid, x, y, length, index)
                                : index == TMXI_ERASED ||
                                      TMXI_PUSH(state->target->runs, (tmxi_run){.y = y,
                                                                                .start = x,
                                                                                .end = x + length,
                                                                                .building = 0,
                                                                                .material = index});
    return ok || tmxi_no_memory(state->cache->error);
}

static bool read_tiles(tmxi_image_cache *cache, tmxi_art_layer *target) {

    tile_reader state = {
        .cache = cache, .target = target, .needs_grid = tmxi_chunks_may_overlap(target->layer)};
    bool ok = tmxi_layer_decode(cache->map, target->layer,
                                (tmxi_cell_sink){.paint = add_run, .user = &state}, cache->error);
    if (ok && target->layer->chunks.count > 1) {
        ok = (tmxi_grid_normalize(&state.grid) &&
              tmxi_grid_tagged_runs(&state.grid, &target->runs) &&
              TMXI_SORT(target->runs, tmxi_run_key)) ||
             tmxi_no_memory(cache->error);
    }
    tmxi_table_free(&state.sprites);
    tmxi_grid_free(&state.grid);
    return ok;
}

static bool read_objects(tmxi_image_cache *cache, tmxi_art_layer *target) {
    const tmxi_layer *layer = target->layer;
    size_t count = layer->objects.count;
    tmxi_pair *order = tmxi_allocate(count, sizeof *order);
    for (size_t i = 0; order && i < count; i++) {
        order[i] = (tmxi_pair){tmxi_number_key(layer->objects.items[i].y), i};
    }
    bool ok =
        (order && (tmxi_same(layer->draw_order, "index") || tmxi_sort(order, count, UINT64_MAX))) ||
        tmxi_no_memory(cache->error);
    for (size_t i = 0; ok && i < count; i++) {
        const tmxi_object *object = &layer->objects.items[order[i].value];
        tmxi_sprite sprite = {0};
        ok = !object->visible || tmxi_image_cache_object(cache, layer, object, &sprite);
        ok = ok && (!sprite.image.pixels || add_sprite(cache, target, sprite));
    }
    free(order);
    return ok;
}

static bool read_layer(tmxi_art *art, const tmxi_layer *layer) {
    if (!TMXI_PUSH(art->layers, (tmxi_art_layer){.layer = layer, .reach = TMXI_NO_BOUNDS})) {
        return tmxi_no_memory(art->cache.error);
    }
    tmxi_art_layer *target = &art->layers.items[art->layers.count - 1];
    tmxi_sprite sprite;
    switch (layer->kind) {
    case TMXI_TILE_LAYER:
        return read_tiles(&art->cache, target);
    case TMXI_OBJECT_LAYER:
        return read_objects(&art->cache, target);
    case TMXI_IMAGE_LAYER:
        return tmxi_image_cache_backdrop(&art->cache, layer, &sprite) &&
               add_sprite(&art->cache, target, sprite);
    default:
        return true;
    }
}

typedef struct {
    const tmxi_image_cache *cache;
    const tmxi_layer *layer;
    uint64_t count;
} run_counter;

static bool count_run(void *user, int32_t x, int32_t y, int32_t length, uint32_t gid) {
    (void)x, (void)y, (void)length, (void)gid;
    run_counter *state = user;
    return ++state->count <= MAX_RUNS ||
           TMXI_FAIL_ABOUT(
               state->cache->error,
               TMXI_ABOUT(TMXI_OVER_LIMIT,
                          TMXI_AT(&state->cache->map->source, state->layer->span.start),
                          .advice = "; choose fewer layers with --art-layer, or split the map"),
               "with layer \"%.200s\", the art is over the limit of %d runs of one tile",
               state->layer->name, MAX_RUNS);
}

/* Where there may be too many runs, they are counted before any is kept. */
static bool check_runs(const tmxi_art *art, const bool *is_drawn) {
    const tmxi_image_cache *cache = &art->cache;
    run_counter state = {
        .cache = cache, .layer = cache->map->first_layer, .count = art->earlier_runs};
    bool ok = true;
    for (; ok && state.layer && art->earlier_runs + cache->map->cell_count > MAX_RUNS;
         state.layer = state.layer->next) {
        ok = !*is_drawn++ || state.layer->kind != TMXI_TILE_LAYER ||
             tmxi_layer_decode(cache->map, state.layer,
                               (tmxi_cell_sink){.paint = count_run, .user = &state}, cache->error);
    }
    return ok;
}

static bool mark_layers(const tmxi_image_cache *cache, const char *name, bool *is_named) {
    bool found = false;
    if (!tmxi_find_layers(cache->map, TMXI_TILE_LAYER, name, is_named, &found)) {
        return tmxi_no_memory(cache->error);
    }
    if (!found) {
        tmxi_buffer layers = {0};
        tmxi_put_closest_layers(cache->map, TMXI_TILE_LAYER, name, &layers);
        tmxi_error_set(cache->error,
                       TMXI_ABOUT(TMXI_LAYER_MISSING, .layer = name,
                                  .advice = "; choose with --art-layer",
                                  .file = cache->map->source.name),
                       "no tile layer \"%.200s\"; %s", name, tmxi_buffer_text(&layers));
        tmxi_error_free_text(cache->error, &layers);
    }
    return found;
}

bool tmxi_art_read(tmxi_art *art, const char *const *names, size_t name_count, bool tiles_only) {
    const tmxi_image_cache *cache = &art->cache;
    bool *is_drawn = tmxi_allocate(cache->map->layer_count, sizeof *is_drawn);
    bool ok = is_drawn || tmxi_no_memory(cache->error);
    for (size_t i = 0; ok && i < name_count; i++) {
        ok = mark_layers(cache, names[i], is_drawn);
    }
    size_t index = 0;
    for (const tmxi_layer *layer = cache->map->first_layer; ok && layer && !name_count;
         layer = layer->next) {
        is_drawn[index++] =
            tmxi_layer_is_visible(layer) && (!tiles_only || layer->kind == TMXI_TILE_LAYER);
    }
    ok = ok && check_runs(art, is_drawn);
    index = 0;
    for (const tmxi_layer *layer = cache->map->first_layer; ok && layer; layer = layer->next) {
        ok = !is_drawn[index++] || read_layer(art, layer);
    }
    free(is_drawn);
    return ok;
}

uint64_t tmxi_art_run_count(const tmxi_art *art) {
    uint64_t count = 0;
    for (size_t i = 0; i < art->layers.count; i++) {
        count += art->layers.items[i].runs.count;
    }
    return count;
}

void tmxi_art_free(tmxi_art *art) {
    for (size_t i = 0; i < art->layers.count; i++) {
        free(art->layers.items[i].sprites.items);
        free(art->layers.items[i].runs.items);
    }
    free(art->layers.items);
    tmxi_image_cache_free(&art->cache);
}
