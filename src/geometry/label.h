/* Buildings: the connected sets of solid cells. */
#ifndef TMXI_GEOMETRY_LABEL_H
#define TMXI_GEOMETRY_LABEL_H

#include "geometry/grid.h"

typedef struct {
    int32_t x, y, width, height;
} tmxi_rect;

typedef struct {
    tmxi_rect bounds;
    int32_t first_x; /* The first cell in reading order is first_x, bounds.y. */
    uint64_t cell_count;
} tmxi_building;

typedef TMXI_ARRAY(tmxi_building) tmxi_buildings;

/* Fills `buildings`, in the order of their first cells, and sets each run's `building`. With
 * `diagonal`, cells that touch at a corner are connected. False when memory is out. */
bool tmxi_label(tmxi_runs *runs, bool diagonal, tmxi_buildings *buildings);

/* The run that holds a cell, or NULL. */
const tmxi_run *tmxi_run_at(const tmxi_runs *runs, int32_t x, int32_t y);

#endif
