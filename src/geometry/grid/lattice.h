/* Where a grid's cells lie on screen, in pixels, and which are neighbours. */
#ifndef TMXI_GEOMETRY_GRID_LATTICE_H
#define TMXI_GEOMETRY_GRID_LATTICE_H

#include "base/plane.h"
#include "geometry/grid/runs.h"

enum { TMXI_MOST_CELL_CORNERS = 6, TMXI_MOST_NEIGHBOURS = 8 };

typedef enum {
    TMXI_UPRIGHT, /* Rectangles. */
    TMXI_SLANTED, /* Parallelograms, in rows and columns. */
    TMXI_DIAMOND, /* Parallelograms, in lines of which every other is shifted by half a cell. */
    TMXI_HEXAGON  /* Hexagons, in such lines. */
} tmxi_lattice_kind;

typedef struct {
    int32_t x, y;
} tmxi_cell;

typedef struct {
    tmxi_lattice_kind kind;
    /* From a grid of unit squares to the screen. Those of a diamond lattice are not its cells, but
     * what tmxi_lattice_straighten makes of them. For hexagons it tells only roughly where cells
     * are. */
    tmxi_affine plane;
    /* The rest is for shifted lines. */
    bool has_columns; /* The lines run down, not across. */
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

/* Gives the number of corners. They run clockwise. */
size_t tmxi_lattice_outline(const tmxi_lattice *lattice, tmxi_cell cell, tmxi_point *corners);

/* The top-left corner of the upright rectangle around a cell. */
tmxi_point tmxi_lattice_top_left(const tmxi_lattice *lattice, tmxi_cell cell);

/* The cell under a point, within TMXI_MAX_COORDINATE. */
tmxi_cell tmxi_lattice_cell_at(const tmxi_lattice *lattice, tmxi_point point);

/* ---- Shifted lines ---- */

/* A cell's spot has its line as y, and as x the number of half cells before it. */
tmxi_cell tmxi_lattice_spot(const tmxi_lattice *lattice, tmxi_cell cell);
tmxi_cell tmxi_lattice_cell_of(const tmxi_lattice *lattice, tmxi_cell spot);

/* Corners have an x as spots do, and two values of y for each line. */
tmxi_cell tmxi_lattice_corner_of(tmxi_cell spot, size_t index);
tmxi_point tmxi_lattice_point(const tmxi_lattice *lattice, tmxi_cell corner);

/* Gives the number of cells that share an edge, or with `diagonal` a corner. Of a hexagon's, each
 * lies beyond the edge that starts at the corner of its index. */
size_t tmxi_lattice_neighbours(const tmxi_lattice *lattice, tmxi_cell cell, bool diagonal,
                               tmxi_cell *neighbours);

/* Diamonds are rows and columns too, if seen at a slant. These go to that view and back. */
tmxi_cell tmxi_lattice_straighten(const tmxi_lattice *lattice, tmxi_cell cell);
tmxi_cell tmxi_lattice_unstraighten(const tmxi_lattice *lattice, tmxi_cell square);

#endif
