#include "solid/stamps.h"

#include "solid/tile_shapes.h"

typedef struct {
    tmxi_corner corners[TMXI_MOST_CELL_CORNERS];
    size_t count;
    double area;
} cell_shape;

static cell_shape first_cell(const tmxi_lattice *lattice) {
    tmxi_point points[TMXI_MOST_CELL_CORNERS];
    cell_shape cell = {.count = tmxi_lattice_outline(lattice, (tmxi_cell){0, 0}, points)};
    for (size_t i = 0; i < cell.count; i++) {
        cell.corners[i].at = points[i];
    }
    cell.area = tmxi_ring_area(cell.corners, cell.count);
    return cell;
}

static bool lies_in(const cell_shape *cell, const tmxi_pieces *pieces, const tmxi_piece *piece) {
    const tmxi_corner *corners = tmxi_corners_of(pieces, piece);
    if (piece->kind == TMXI_CIRCLE) {
        tmxi_point centre = tmxi_times(tmxi_plus(corners[0].at, corners[1].at), 0.5);
        return tmxi_ring_depth(cell->corners, cell->count, centre) >=
               centre.x - corners[0].at.x - TMXI_FLAT;
    }
    bool inside = true;
    for (size_t i = 0; inside && i < piece->count; i++) {
        inside = tmxi_ring_depth(cell->corners, cell->count, corners[i].at) >= -TMXI_FLAT;
    }
    return inside;
}

static bool fills(const cell_shape *cell, const tmxi_pieces *pieces, const tmxi_piece *piece) {
    return piece->kind == TMXI_CONVEX && piece->is_in_cell &&
           tmxi_ring_area(tmxi_corners_of(pieces, piece), piece->count) >=
               cell->area - TMXI_FLAT * sqrt(cell->area);
}

bool tmxi_stamp_make(tmxi_scene *scene, const tmxi_layer *layer, const tmxi_tile_ref *tile,
                     uint32_t gid, tmxi_pieces *pieces, tmxi_stamp *stamp) {
    tmxi_placed_tile placed = {*tile, layer, .gid = gid};
    *stamp = (tmxi_stamp){.first = pieces->list.count};
    if (!tmxi_draw_tile(scene, &placed, pieces, &stamp->whole)) {
        return false;
    }
    const tmxi_role *roles = scene->materials.roles.items;
    cell_shape cell = first_cell(&scene->layout.lattice);
    tmxi_piece *whole = NULL;
    for (size_t i = stamp->first; i < pieces->list.count; i++) {
        tmxi_piece *piece = &pieces->list.items[i];
        piece->is_in_cell = lies_in(&cell, pieces, piece);
        if (fills(&cell, pieces, piece) &&
            (!whole || roles[piece->material].blocks > roles[whole->material].blocks)) {
            whole = piece;
        }
    }
    if (whole) {
        stamp->whole = whole->material;
        *whole = pieces->list.items[--pieces->list.count];
    }
    stamp->count = pieces->list.count - stamp->first;
    for (size_t i = stamp->first; i < pieces->list.count; i++) {
        stamp->corners += pieces->list.items[i].count;
    }
    if (stamp->whole != TMXI_SHAPED || stamp->count) {
        return true;
    }
    stamp->whole = TMXI_ERASED;
    return tmxi_scene_warn(scene,
                           "tile %s has no shape left, so its cells are not solid; to make them "
                           "whole, remove all its shapes",
                           tile->name);
}

bool tmxi_stamp_place(const tmxi_lattice *lattice, const tmxi_pieces *pieces,
                      const tmxi_stamp *stamp, tmxi_cell cell, tmxi_pieces *placed) {
    tmxi_point shift = tmxi_minus(tmxi_lattice_top_left(lattice, cell),
                                  tmxi_lattice_top_left(lattice, (tmxi_cell){0, 0}));
    for (size_t p = stamp->first; p < stamp->first + stamp->count; p++) {
        tmxi_piece piece = pieces->list.items[p];
        piece.cells = (tmxi_rect){cell.x, cell.y, 1, 1};
        tmxi_corner *corners = tmxi_pieces_add(placed, piece, piece.count);
        if (!corners) {
            return false;
        }
        for (size_t i = 0; i < piece.count; i++) {
            corners[i].at = tmxi_fix_point(tmxi_plus(tmxi_corners_of(pieces, &piece)[i].at, shift));
        }
    }
    return true;
}
