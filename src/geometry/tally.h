/* What a recipe comes to: its shapes, and the seams that a body could catch on. */
#ifndef TMXI_GEOMETRY_TALLY_H
#define TMXI_GEOMETRY_TALLY_H

#include "geometry/shapes.h"

/* A seam is a place on a straight, open surface of blocking whole cells where one box ends and the
 * next begins. Where cells are parallelograms, a floor is a side that faces the row before. */
typedef struct {
    uint64_t boxes, polygons, circles, chains, chain_points;
    uint64_t floor_seams, wall_seams, ceiling_seams;
    TMXI_ARRAY(tmxi_point) seams; /* On screen. Only tmxi_find_seams lists them. */
} tmxi_tally;

/* Hexagons have no straight surface that is longer than a cell. */
static inline bool tmxi_counts_seams(const tmxi_lattice *lattice) {
    return lattice->kind != TMXI_HEXAGON;
}

/* Adds the sheet's share to `tally`. */
bool tmxi_tally_sheet(const tmxi_sheet *sheet, const tmxi_recipe *recipe, tmxi_tally *tally);

/* Adds only the seams, of shapes that the recipe has made of the sheet, and lists them. */
bool tmxi_find_seams(const tmxi_sheet *sheet, const tmxi_recipe *recipe, const tmxi_shapes *shapes,
                     tmxi_tally *tally);

#endif
