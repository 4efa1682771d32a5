/* Shapes that are more than a rectangle of cells, in pixels, as they look on screen. */
#ifndef TMXI_GEOMETRY_PIECES_H
#define TMXI_GEOMETRY_PIECES_H

#include "geometry/lattice.h"
#include "geometry/ring.h"

typedef enum {
    TMXI_CONVEX, /* Filled, and clockwise. An upright rectangle is a box. */
    TMXI_CIRCLE, /* Its corners are the top left and bottom right of the square around it. */
    TMXI_LINE,   /* An open chain. */
    TMXI_LOOP /* A closed one: clockwise around what is solid, and the other way around a hole. */
} tmxi_piece_kind;

typedef struct {
    tmxi_piece_kind kind;
    uint32_t building, material;
    tmxi_rect cells; /* Those that it is, if `is_whole`; else the one that placed it, or none. */
    bool is_whole;
    bool is_hole;
    bool is_sliver;      /* Box2D cannot hold it by itself, and the user knows. */
    bool is_in_cell;     /* It lies within the cell that placed it. */
    size_t first, count; /* Its corners. A piece without any is as good as removed. */
} tmxi_piece;

/* Zero is none. */
typedef struct {
    TMXI_ARRAY(tmxi_piece) list;
    TMXI_ARRAY(tmxi_corner) corners;
} tmxi_pieces;

static inline tmxi_corner *tmxi_corners_of(const tmxi_pieces *pieces, const tmxi_piece *piece) {
    return pieces->corners.items + piece->first;
}

static inline bool tmxi_piece_is_box(const tmxi_pieces *pieces, const tmxi_piece *piece) {
    return piece->kind == TMXI_CONVEX &&
           tmxi_ring_is_upright_box(tmxi_corners_of(pieces, piece), piece->count);
}

/* Adds a piece like `model`, and gives the room for its corners, which have its material. That
 * lasts until the next piece is added. NULL when memory is out. */
tmxi_corner *tmxi_pieces_add(tmxi_pieces *pieces, tmxi_piece model, size_t count);

/* Each takes its corners from anywhere but `pieces`. */
bool tmxi_pieces_add_points(tmxi_pieces *pieces, tmxi_piece model, const tmxi_point *points,
                            size_t count);
bool tmxi_pieces_copy(tmxi_pieces *pieces, const tmxi_pieces *from, const tmxi_piece *piece);
bool tmxi_pieces_copy_all(tmxi_pieces *pieces, const tmxi_pieces *from);

/* Adds a rectangle of unit squares, as `plane` shows it. */
bool tmxi_pieces_add_squares(tmxi_pieces *pieces, tmxi_piece model, const tmxi_affine *plane,
                             tmxi_rect squares);

/* Takes the pieces without corners off the list. */
void tmxi_pieces_sweep(tmxi_pieces *pieces);

/* Sorts by the top-left corners of the pieces' bounds, and removes those that are there twice. */
bool tmxi_pieces_order(tmxi_pieces *pieces);

/* Equal for corners at one place, in pieces of one building and material; rarely for others. */
uint64_t tmxi_meeting_key(const tmxi_piece *piece, tmxi_point at);

static inline bool tmxi_pieces_alike(const tmxi_piece *one, const tmxi_piece *other) {
    return one->building == other->building && one->material == other->material;
}

static inline void tmxi_pieces_clear(tmxi_pieces *pieces) {
    pieces->list.count = pieces->corners.count = 0;
}

void tmxi_pieces_free(tmxi_pieces *pieces);

#endif
