#include "extract/world_grid.h"

#include <stdlib.h>

uint64_t tmxi_cell_kind(const tmxi_layout *layout) {
    const tmxi_lattice *lattice = &layout->lattice;
    const tmxi_affine *plane = &lattice->plane;
    const double sizes[] = {plane->across.x, plane->across.y, plane->down.x,
                            plane->down.y,   lattice->tip,    lattice->has_columns};
    uint64_t kind = tmxi_hash_text(0, layout->orientation);
    for (size_t i = 0; i < TMXI_COUNT(sizes); i++) {
        kind = tmxi_hash(kind + 1, tmxi_number_key(sizes[i]));
    }
    return kind;
}

tmxi_layout tmxi_world_layout(const tmxi_layout *model, tmxi_point place) {
    tmxi_layout layout = *model;
    layout.infinite = true;
    layout.width = layout.height = 0;
    layout.bottom = 0;
    const tmxi_lattice *own = &model->lattice;
    if (!tmxi_lattice_is_shifted(own)) { /* An isometric map's origin depends on its height. */
        layout.anchor = tmxi_minus(layout.anchor, own->plane.origin);
        layout.lattice.plane.origin = (tmxi_point){0, 0};
        return layout;
    }
    tmxi_layout other = layout;
    other.lattice = tmxi_lattice_shifted(own->has_columns, !own->shifts_even, own->half, own->tip,
                                         own->step - own->tip);
    other.anchor =
        tmxi_plus(tmxi_minus(layout.anchor, tmxi_lattice_top_left(own, (tmxi_cell){0, 0})),
                  tmxi_lattice_top_left(&other.lattice, (tmxi_cell){0, 0}));
    return tmxi_same_point(tmxi_grid_fit_of(&other, model, place).rest, (tmxi_point){0, 0})
               ? other
               : layout;
}

/* Coordinates in which one step moves every cell alike. Rows and columns do not, on a shifted
 * lattice: an odd number of lines further on, the other lines are the shifted ones. */
static tmxi_cell to_uniform(const tmxi_lattice *lattice, tmxi_cell cell) {
    return tmxi_lattice_is_shifted(lattice) ? tmxi_lattice_to_doubled(lattice, cell) : cell;
}

tmxi_grid_fit tmxi_grid_fit_of(const tmxi_layout *world, const tmxi_layout *map, tmxi_point place) {
    if (tmxi_cell_kind(world) != tmxi_cell_kind(map)) {
        return (tmxi_grid_fit){0};
    }
    /* Half a cell off the grid, rounding must not send one map this way and the next that way. */
    static const tmxi_point nudge = {-0.001, -0.0017};
    tmxi_point centre = tmxi_plus(tmxi_lattice_centre(&map->lattice, (tmxi_cell){0, 0}), place);
    tmxi_cell nearest = tmxi_lattice_cell_at(&world->lattice, tmxi_plus(centre, nudge));
    tmxi_cell from = to_uniform(&map->lattice, (tmxi_cell){0, 0});
    tmxi_cell to = to_uniform(&world->lattice, nearest);
    return (tmxi_grid_fit){.has_same_cells = true,
                           .columns = (int64_t)to.x - from.x,
                           .rows = (int64_t)to.y - from.y,
                           .rest = tmxi_quantize_point(
                               tmxi_minus(centre, tmxi_lattice_centre(&world->lattice, nearest)))};
}

bool tmxi_grid_fit_cell(const tmxi_lattice *world, const tmxi_lattice *map,
                        const tmxi_grid_fit *fit, tmxi_cell *cell) {
    bool is_shifted = tmxi_lattice_is_shifted(world);
    tmxi_cell from = to_uniform(map, *cell);
    int64_t x = from.x + fit->columns;
    int64_t y = from.y + fit->rows;
    if (llabs(is_shifted ? x / 2 : x) >= TMXI_MAX_COORDINATE || llabs(y) >= TMXI_MAX_COORDINATE) {
        return false;
    }
    *cell = (tmxi_cell){(int32_t)x, (int32_t)y};
    *cell = is_shifted ? tmxi_lattice_from_doubled(world, *cell) : *cell;
    return true;
}
