/* The layout of a map's cells: where each lies on screen, in pixels, and which are neighbours. */
#pragma once

#include "base/plane.h"
#include "geometry/grid/runs.h"

enum { TMXI_MOST_CELL_CORNERS = 6, TMXI_MOST_NEIGHBOURS = 8 };

typedef enum {
    TMXI_UPRIGHT, /* Rectangles: an orthogonal map. */
    TMXI_SLANTED, /* Parallelograms in rows and columns: isometric or oblique. */
    TMXI_DIAMOND, /* Staggered: diamonds, with every other line shifted by half a cell. */
    TMXI_HEXAGON  /* Hexagons, with every other line shifted likewise. */
} tmxi_lattice_kind;

typedef struct {
    int32_t x, y;
} tmxi_cell;

typedef struct {
    tmxi_lattice_kind kind;
    /* Transforms unit squares to the screen. For diamonds, the squares are in the coordinates of
     * tmxi_lattice_straighten. For hexagons it is only approximate. */
    tmxi_affine plane;
    /* The rest is for diamonds and hexagons only. A line is a row, or a column. */
    bool has_columns; /* Columns are shifted, not rows. */
    bool shifts_even;
    double half; /* Half a cell, along its line. */
    double step; /* From one line to the next. */
    double tip;  /* How far a cell reaches into the next line. */
} tmxi_lattice;

/* `side` is the length of a hexagon's two straight sides, and 0 for diamonds. */
tmxi_lattice tmxi_lattice_shifted(bool has_columns, bool shifts_even, double half, double tip,
                                  double side);

static inline bool tmxi_lattice_is_shifted(const tmxi_lattice *lattice) {
    return lattice->kind >= TMXI_DIAMOND;
}

/* Writes a cell's corners, clockwise, and returns their number. */
size_t tmxi_lattice_outline(const tmxi_lattice *lattice, tmxi_cell cell, tmxi_point *corners);

/* The top-left corner of a cell's bounding box. */
tmxi_point tmxi_lattice_top_left(const tmxi_lattice *lattice, tmxi_cell cell);

tmxi_point tmxi_lattice_centre(const tmxi_lattice *lattice, tmxi_cell cell);

/* The cell under a point, within TMXI_MAX_COORDINATE. */
tmxi_cell tmxi_lattice_cell_at(const tmxi_lattice *lattice, tmxi_point point);

/* ---- Diamonds and hexagons ---- */

/* To and from doubled coordinates: y is the cell's line, and x counts half cells along it. */
tmxi_cell tmxi_lattice_to_doubled(const tmxi_lattice *lattice, tmxi_cell cell);
tmxi_cell tmxi_lattice_from_doubled(const tmxi_lattice *lattice, tmxi_cell doubled);

/* The corners of a cell in doubled coordinates, as integers with two values of y for each line; and
 * such a corner in pixels. */
tmxi_cell tmxi_lattice_corner_of(tmxi_cell doubled, size_t index);
tmxi_point tmxi_lattice_point(const tmxi_lattice *lattice, tmxi_cell corner);

/* Writes the cells that share an edge, or with `diagonal` a corner, and returns their number. A
 * hexagon's neighbour i lies across the edge that starts at corner i. */
size_t tmxi_lattice_neighbours(const tmxi_lattice *lattice, tmxi_cell cell, bool diagonal,
                               tmxi_cell *neighbours);

/* Staggered diamonds are an isometric grid too. These convert to its rows and columns, and back. */
tmxi_cell tmxi_lattice_straighten(const tmxi_lattice *lattice, tmxi_cell cell);
tmxi_cell tmxi_lattice_unstraighten(const tmxi_lattice *lattice, tmxi_cell square);
