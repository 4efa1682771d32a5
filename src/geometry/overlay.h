/* Stacks tile layers on one cell layer. The topmost one's material wins a cell, but only within its
 * collision class: shapes that act differently share the place. */
#pragma once

#include "geometry/cell_layer.h"

/* Lays a layer over the cell layer: its normalized grid, which is emptied, and the cell layer's
 * shapes from `first` on. */
bool tmxi_cell_layer_overlay(tmxi_cell_layer *cell_layer, tmxi_grid *top_grid, size_t first,
                             const tmxi_collision_class *classes);

/* Needed after the last layer. It also drops what adds nothing: a shape inside a whole cell of its
 * own material, and a one-way shape inside a blocking one of its filter. */
bool tmxi_cell_layer_normalize(tmxi_cell_layer *cell_layer, const tmxi_collision_class *classes);
