/* Connected-component labelling. A building is a connected set of solid cells. */
#pragma once

#include "geometry/grid/lattice.h"

typedef struct {
    tmxi_rect bounds;
    int32_t first_x;   /* The first cell in reading order is first_x, bounds.y. */
    int32_t object_id; /* For a building that is an object, and has no cells. */
    uint32_t object;   /* Its place among the objects that its map gave. */
    /* It unites with what it touches. Once labelled: it is several objects, and has the id and
     * the record of the lowest. */
    bool joins;
    uint64_t cell_count;
    const struct tmxi_record *record; /* That of its object, if records are kept; or NULL. */
} tmxi_building;

typedef TMXI_ARRAY(tmxi_building) tmxi_buildings;

/* Fills `buildings`, in the order of their first cells, and sets each run's `building`. The runs
 * must be in reading order, and maximal; or single cells if the lattice is shifted. With
 * `diagonal`, cells that touch at a corner are connected. */
bool tmxi_label(tmxi_runs *runs, const tmxi_lattice *lattice, bool diagonal,
                tmxi_buildings *buildings);

/* The same for runs of single cells, each of which is a building. */
bool tmxi_label_apart(tmxi_runs *cells, tmxi_buildings *buildings);

/* The building that a solid cell belongs to. `near` is the search hint of tmxi_run_near. */
uint32_t tmxi_label_at(const tmxi_runs *labelled, tmxi_cell cell, size_t *near);
