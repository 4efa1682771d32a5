#include "geometry/polygon/necks.h"

#include "base/table.h"
#include "geometry/polygon/cancel.h"

/* The rounder of two corners is the likelier to be that of a whole cell, and stays. */
static bool should_stay(tmxi_point one, tmxi_point other) {
    int lead = (one.x == floor(one.x)) + (one.y == floor(one.y)) - (other.x == floor(other.x)) -
               (other.y == floor(other.y));
    return lead ? lead > 0 : tmxi_point_precedes(one, other);
}

/* Gives each corner of a neck the index, plus 1, of the corner of a piece that it moves to. */
static bool find_moves(const tmxi_shapes *pieces, const tmxi_shape *piece, double gap,
                       tmxi_table *moves) {
    const tmxi_corner *corners = pieces->corners.items;
    bool ok = true;
    for (size_t i = 0; ok && i < piece->count; i++) {
        size_t one = piece->first + i;
        size_t other = piece->first + (i + 1) % piece->count;
        if (tmxi_distance(corners[one].at, corners[other].at) >= gap) {
            continue;
        }
        uint64_t keys[] = {tmxi_vertex_key(piece, corners[one].at),
                           tmxi_vertex_key(piece, corners[other].at)};
        size_t target = should_stay(corners[one].at, corners[other].at) ? one : other;
        ok = tmxi_table_get(moves, keys[0]) || tmxi_table_get(moves, keys[1]) ||
             (tmxi_table_set(moves, keys[0], target + 1) &&
              tmxi_table_set(moves, keys[1], target + 1));
    }
    return ok;
}

bool tmxi_pinch_necks(const tmxi_shapes *loops, const tmxi_shapes *pieces, size_t first, double gap,
                      const tmxi_lattice *lattice, tmxi_shapes *pinched) {
    tmxi_table moves = {0};
    tmxi_shapes moved = {0};
    bool ok = true;
    for (size_t i = first; ok && i < pieces->list.count; i++) {
        ok = find_moves(pieces, &pieces->list.items[i], gap, &moves);
    }
    if (ok && moves.count) {
        ok = tmxi_shapes_copy_all(&moved, loops);
        for (size_t i = 0; ok && i < moved.corners.count; i++) {
            tmxi_point *at = &moved.corners.items[i].at;
            uint64_t target = tmxi_table_get(&moves, tmxi_vertex_key(loops->list.items, *at));
            *at = target ? pieces->corners.items[target - 1].at : *at;
        }
        ok = ok &&
             tmxi_cancel_edges(&moved, moved.list.items, moved.list.count, lattice, false, pinched);
    }
    tmxi_table_free(&moves);
    tmxi_shapes_free(&moved);
    return ok;
}
