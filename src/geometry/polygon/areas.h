/* Sorts the solids of a cell layer into areas, each of which gets outlines of its own: for chains,
 * all that blocks with one filter; for polygons, each material that is not one-way. */
#pragma once

#include "base/table.h"
#include "geometry/layer_shapes.h"

/* Whole cells, by material and then in reading order, and other shapes. Zero is none. */
typedef struct {
    tmxi_runs runs;
    tmxi_shapes shapes;
} tmxi_area;

/* The area is a view, and its shapes are convex. */
typedef bool tmxi_area_visitor(void *user, const tmxi_area *area);

/* Visits each area, and adds what belongs to none to `rest`, as the visitor may too. */
bool tmxi_each_area(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                    tmxi_area_visitor *visit, void *user, tmxi_area *rest);

/* Adds to `to` what an area has in the buildings that are keys of a table. */
bool tmxi_area_pick(const tmxi_area *area, const tmxi_table *buildings, tmxi_area *to);

void tmxi_area_free(tmxi_area *area);
