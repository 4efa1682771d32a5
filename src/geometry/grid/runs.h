/* Run-length encoded cells, which every stage after painting works on. Reading order is by row,
 * then by column. */
#pragma once

#include "base/array.h"
#include "base/direction.h"
#include "base/sort.h"
#include "geometry/grid/rect.h"

/* Cells lie within this distance of 0,0, so that any width fits in an int32_t. */
#define TMXI_MAX_COORDINATE 1000000000

/* Consecutive solid cells in one row. */
typedef struct {
    int32_t y, start, end; /* `end` is the first column after the run. */
    uint32_t building, material;
} tmxi_run;

typedef TMXI_ARRAY(tmxi_run) tmxi_runs;

/* How a material acts. Blocking materials of one filter are one collision class, and so are one-way
 * materials of one filter and direction. Each sensor material is a class of its own. */
typedef struct {
    bool blocks;     /* It is neither a sensor nor one-way. */
    bool is_one_way; /* It merges only along its holding side. */
    bool is_sensor;
    uint32_t filter;       /* A number for its pair of category and mask. */
    tmxi_direction facing; /* Of the holding side, if it is one-way; else up. */
} tmxi_collision_class;

/* Whether a material's shapes may join those above and below them, or those beside them. */
static inline bool tmxi_joins_vertically(const tmxi_collision_class *kind) {
    return !kind->is_one_way || tmxi_direction_is_sideways(kind->facing);
}

static inline bool tmxi_joins_sideways(const tmxi_collision_class *kind) {
    return !kind->is_one_way || !tmxi_direction_is_sideways(kind->facing);
}

/* Unless it is a question, a bool result in geometry/ is false when out of memory. */

/* The sort key of a tmxi_run, for reading order. */
uint64_t tmxi_run_key(const void *run);

/* Whether all of a run comes before a cell in reading order. */
static inline bool tmxi_run_ends_before(const tmxi_run *run, int32_t x, int32_t y) {
    return run->y < y || (run->y == y && run->end <= x);
}

/* How many of the runs, which are in reading order, end before a cell. */
size_t tmxi_runs_before(const tmxi_runs *runs, int32_t x, int32_t y);

/* The run that contains a cell, or NULL. The runs are in reading order. */
const tmxi_run *tmxi_run_at(const tmxi_runs *runs, int32_t x, int32_t y);

/* Like tmxi_run_at, but fast for a cell close to the previous one. *near is a search hint that
 * starts at 0 and is updated. */
const tmxi_run *tmxi_run_near(const tmxi_runs *runs, int32_t x, int32_t y, size_t *near);

/* A view, not a copy, of one material's runs. The runs must be sorted by material. */
tmxi_runs tmxi_runs_of(const tmxi_runs *runs, uint32_t material);

/* Appends the parts of `runs` that have no cell of `cover` at `dy` rows below them. Both are in
 * reading order. */
bool tmxi_runs_uncovered(const tmxi_runs *runs, const tmxi_runs *cover, int dy, tmxi_runs *parts);

/* Sorts runs into reading order, and joins those that overlap or touch. */
bool tmxi_runs_unite(tmxi_runs *runs);

/* For runs that are sorted by material: they themselves if they are of one, or else `copy`, which
 * the caller frees. NULL when out of memory. */
const tmxi_runs *tmxi_runs_in_reading_order(const tmxi_runs *runs, tmxi_runs *copy);

/* Cuts each run into runs of one cell. */
bool tmxi_runs_split_into_cells(tmxi_runs *runs);
