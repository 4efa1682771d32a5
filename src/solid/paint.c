#include "solid/paint.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "tiled/cells.h"

_Static_assert(TMXI_MAX_CELL_DISTANCE <= TMXI_MAX_COORDINATE, "every cell fits in a grid");

typedef struct {
    tmxi_table *tiles;
    tmxi_grid *grid; /* Or NULL. */
    uint32_t last_gid;
    uint64_t *last_count; /* A collision layer is mostly one tile, which saves the look-up. */
} painter;

static bool paint(void *user, int32_t x, int32_t y, int32_t length, uint32_t gid) {
    painter *state = user;
    if (gid) {
        if (gid != state->last_gid) {
            state->last_gid = gid;
            state->last_count = tmxi_table_place(state->tiles, gid);
        }
        if (!state->last_count) {
            return false;
        }
        *state->last_count += (uint64_t)length;
    }
    return !state->grid || tmxi_grid_paint(state->grid, x, y, length, gid != 0);
}

bool tmxi_count_tiles(const tmxi_map *map, const tmxi_layer *layer, tmxi_table *tiles,
                      tmxi_error *error) {
    painter state = {.tiles = tiles};
    return tmxi_layer_decode(map, layer, (tmxi_cell_sink){paint, &state}, error);
}

static bool paint_layer(const tmxi_map *map, const tmxi_layer *layer, tmxi_sheets *sheets,
                        tmxi_table *tiles, tmxi_error *error) {
    double x = 0;
    double y = 0;
    tmxi_layer_offset(layer, &x, &y);
    tmxi_grid grid = {0};
    painter state = {.tiles = tiles, .grid = &grid};
    bool ok = tmxi_layer_decode(map, layer, (tmxi_cell_sink){paint, &state}, error);
    if (ok) {
        tmxi_sheet *sheet = tmxi_sheet_at(sheets, x, y);
        ok = (sheet && tmxi_grid_settle(&grid) && tmxi_grid_absorb(&sheet->grid, &grid)) ||
             tmxi_no_memory(error);
    }
    tmxi_grid_free(&grid);
    return ok;
}

bool tmxi_paint_sources(const tmxi_map *map, const tmxi_sources *sources, tmxi_sheets *sheets,
                        tmxi_table *tiles, tmxi_error *error) {
    for (size_t i = 0; i < sources->layers.count; i++) {
        if (!paint_layer(map, sources->layers.items[i].layer, sheets, tiles, error)) {
            return false;
        }
    }
    return true;
}

static void warn_of_shapes(const tmxi_map *map, const tmxi_tileset *entry,
                           const tmxi_tileset *tileset, const tmxi_table *tiles) {
    size_t count = 0;
    for (const tmxi_shaped_tile *tile = tileset->shaped_tiles; tile; tile = tile->next) {
        uint64_t gid = (uint64_t)entry->first_gid + tile->id;
        count += tmxi_table_get(tiles, gid) && tmxi_tileset_of(map, (uint32_t)gid) == entry;
    }
    if (count) {
        tmxi_map_warn(map,
                      "collision shapes are not read, so %zu tile%s of tileset \"%.200s\" with "
                      "shapes became whole cells; pass --full-cells if that is what you want",
                      count, tmxi_plural(count), tileset->name);
    }
}

/* `error` holds why `entry` cannot be read; or there is no entry for `gid`. */
static bool report_unreadable(const tmxi_map *map, const tmxi_tileset *entry, uint64_t gid,
                              bool only_warn, tmxi_error *error) {
    if (!entry) {
        tmxi_error_set(error, TMXI_INPUT,
                       "the solid tile %u belongs to no tileset of the map (add the tileset)",
                       (unsigned)gid);
    } else if (error->status == TMXI_MEMORY) {
        return false;
    } else {
        tmxi_error_set(error, TMXI_INPUT, "tileset \"%.500s\" cannot be read (%s)",
                       tmxi_path_name(entry->source), error->message);
    }
    if (only_warn) {
        tmxi_map_warn(map, "%s; its tiles are taken as whole cells", error->message);
        return true;
    }
    return TMXI_FAIL_AT(error, &map->source, entry ? entry->offset : map->span.start,
                        "%s; mend that, or pass --full-cells to take its tiles as whole cells",
                        error->message);
}

bool tmxi_check_tiles(const tmxi_map *map, tmxi_tileset_cache *cache, const tmxi_table *tiles,
                      bool full_cells, bool only_warn, tmxi_error *error) {
    tmxi_pair *used = tmxi_table_sorted(tiles);
    bool ok = used || tmxi_no_memory(error);
    const tmxi_tileset *previous = NULL;
    for (size_t i = 0; ok && i < tiles->count; i++) {
        const tmxi_tileset *entry = tmxi_tileset_of(map, (uint32_t)used[i].key);
        if (i && entry == previous) {
            continue;
        }
        previous = entry;
        const tmxi_tileset *tileset = entry ? tmxi_tileset_open(cache, map, entry, error) : NULL;
        if (!tileset) {
            ok = report_unreadable(map, entry, used[i].key, only_warn, error);
        } else if (!full_cells) {
            warn_of_shapes(map, entry, tileset, tiles);
        }
    }
    free(used);
    return ok;
}
