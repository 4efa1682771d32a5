/* Sinks that turn a layer's gid masks into runs of equal cells, or into counts of tiles. */
#include "tiled/cells/cells.h"

static bool paint_runs(void *user, int32_t x, int32_t y, const tmxi_gid_mask *masks, size_t count) {
    const tmxi_cell_sink *sink = user;
    uint32_t gids[TMXI_BLOCK]; /* Of the run that starts at each cell. */
    uint64_t firsts = 0;
    uint64_t lasts = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t cells = masks[i].cells;
        firsts |= cells & ~(cells << 1);
        lasts |= cells & ~(cells >> 1);
        for (cells &= ~(cells << 1); cells; cells &= cells - 1) {
            gids[tmxi_lowest_bit(cells)] = masks[i].gid;
        }
    }
    bool ok = true;
    for (; ok && firsts; firsts &= firsts - 1, lasts &= lasts - 1) {
        int32_t first = (int32_t)tmxi_lowest_bit(firsts);
        ok = sink->paint(sink->user, x + first, y, (int32_t)tmxi_lowest_bit(lasts) + 1 - first,
                         gids[first]);
    }
    return ok;
}

bool tmxi_layer_decode(const tmxi_map *map, const tmxi_layer *layer, tmxi_cell_sink sink,
                       tmxc_error *error) {
    return tmxi_layer_gid_masks(map, layer,
                                (tmxi_gid_mask_sink){.paint = paint_runs, .user = &sink}, error);
}

typedef struct {
    tmxi_table *tiles;
    tmxc_error *error;
} tile_counter;

static bool count_cells(void *user, int32_t x, int32_t y, const tmxi_gid_mask *masks,
                        size_t count) {
    (void)x, (void)y;
    const tile_counter *state = user;
    for (size_t i = 0; i < count && masks[i].gid; i++) {
        uint64_t *cells = tmxi_table_slot(state->tiles, masks[i].gid & TMXI_GID_MASK);
        if (!cells) {
            return tmxi_no_memory(state->error);
        }
        *cells += tmxi_count_bits(masks[i].cells);
    }
    return true;
}

bool tmxi_count_tiles(const tmxi_map *map, const tmxi_layer *layer, tmxi_table *tiles,
                      tmxc_error *error) {
    tile_counter counter = {.tiles = tiles, .error = error};
    tmxi_gid_mask_sink sink = {.paint = count_cells, .user = &counter};
    return tmxi_layer_gid_masks(map, layer, sink, error);
}
