#include "geometry/pieces.h"

#include <stdlib.h>
#include <string.h>

#include "base/table.h"

tmxi_corner *tmxi_pieces_add(tmxi_pieces *pieces, tmxi_piece model, size_t count) {
    model.first = pieces->corners.count;
    model.count = count;
    if (!TMXI_RESERVE(pieces->corners, count) || !TMXI_PUSH(pieces->list, model)) {
        return NULL;
    }
    tmxi_corner *corners = tmxi_corners_of(pieces, &model);
    for (size_t i = 0; i < count; i++) {
        corners[i] = (tmxi_corner){.material = model.material};
    }
    pieces->corners.count += count;
    return corners;
}

bool tmxi_pieces_add_points(tmxi_pieces *pieces, tmxi_piece model, const tmxi_point *points,
                            size_t count) {
    tmxi_corner *corners = tmxi_pieces_add(pieces, model, count);
    for (size_t i = 0; corners && i < count; i++) {
        corners[i].at = tmxi_fix_point(points[i]);
    }
    return corners != NULL;
}

bool tmxi_pieces_copy(tmxi_pieces *pieces, const tmxi_pieces *from, const tmxi_piece *piece) {
    tmxi_corner *corners = tmxi_pieces_add(pieces, *piece, piece->count);
    if (corners) {
        memcpy(corners, tmxi_corners_of(from, piece), piece->count * sizeof *corners);
    }
    return corners != NULL;
}

bool tmxi_pieces_copy_all(tmxi_pieces *pieces, const tmxi_pieces *from) {
    bool ok = true;
    for (size_t i = 0; ok && i < from->list.count; i++) {
        ok = !from->list.items[i].count || tmxi_pieces_copy(pieces, from, &from->list.items[i]);
    }
    return ok;
}

bool tmxi_pieces_add_squares(tmxi_pieces *pieces, tmxi_piece model, const tmxi_affine *plane,
                             tmxi_rect squares) {
    double right = (double)squares.x + squares.width;
    double bottom = (double)squares.y + squares.height;
    size_t second = tmxi_determinant(plane) < 0 ? 3 : 1;
    tmxi_point points[4];
    points[0] = tmxi_apply(plane, (tmxi_point){squares.x, squares.y});
    points[second] = tmxi_apply(plane, (tmxi_point){right, squares.y});
    points[2] = tmxi_apply(plane, (tmxi_point){right, bottom});
    points[4 - second] = tmxi_apply(plane, (tmxi_point){squares.x, bottom});
    return tmxi_pieces_add_points(pieces, model, points, 4);
}

void tmxi_pieces_sweep(tmxi_pieces *pieces) {
    size_t kept = 0;
    for (size_t i = 0; i < pieces->list.count; i++) {
        if (pieces->list.items[i].count) {
            pieces->list.items[kept++] = pieces->list.items[i];
        }
    }
    pieces->list.count = kept;
}

uint64_t tmxi_meeting_key(const tmxi_piece *piece, tmxi_point at) {
    uint64_t hash = tmxi_hash(tmxi_hash(0, piece->building), piece->material);
    return tmxi_hash(tmxi_hash(hash, tmxi_number_key(at.x)), tmxi_number_key(at.y));
}

static bool are_twins(const tmxi_pieces *pieces, const tmxi_piece *one, const tmxi_piece *other) {
    bool same =
        tmxi_pieces_alike(one, other) && one->kind == other->kind && one->count == other->count;
    for (size_t i = 0; same && i < one->count; i++) {
        same = tmxi_same_point(tmxi_corners_of(pieces, one)[i].at,
                               tmxi_corners_of(pieces, other)[i].at);
    }
    return same;
}

bool tmxi_pieces_order(tmxi_pieces *pieces) {
    enum { TWIN_REACH = 8 }; /* Twins have one corner, which few other pieces share. */
    tmxi_pieces_sweep(pieces);
    size_t count = pieces->list.count;
    tmxi_pair *order = tmxi_allocate(count, sizeof *order);
    uint64_t *rows = tmxi_allocate(count, sizeof *rows);
    bool ok = order && rows;
    for (size_t i = 0; ok && i < count; i++) {
        const tmxi_piece *piece = &pieces->list.items[i];
        tmxi_point least;
        tmxi_point most;
        tmxi_ring_bounds(tmxi_corners_of(pieces, piece), piece->count, &least, &most);
        order[i] = (tmxi_pair){tmxi_number_key(least.x), i};
        rows[i] = tmxi_number_key(least.y);
    }
    ok = ok && tmxi_sort(order, count, UINT64_MAX);
    for (size_t i = 0; ok && i < count; i++) {
        order[i].key = rows[order[i].value];
    }
    free(rows);
    ok = ok && tmxi_sort(order, count, UINT64_MAX);
    tmxi_piece *sorted = ok ? tmxi_allocate(count, sizeof *sorted) : NULL;
    size_t kept = 0;
    for (size_t i = 0; sorted && i < count; i++) {
        sorted[kept] = pieces->list.items[order[i].value];
        bool is_twin = false;
        for (size_t back = 1; !is_twin && back <= kept && back <= TWIN_REACH; back++) {
            is_twin = are_twins(pieces, &sorted[kept], &sorted[kept - back]);
        }
        kept += !is_twin;
    }
    free(order);
    if (!sorted) {
        return false;
    }
    free(pieces->list.items);
    pieces->list.items = sorted;
    pieces->list.count = pieces->list.capacity = kept;
    return true;
}

void tmxi_pieces_free(tmxi_pieces *pieces) {
    free(pieces->list.items);
    free(pieces->corners.items);
    *pieces = (tmxi_pieces){0};
}
