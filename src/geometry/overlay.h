/* Layers on one cell layer: the topmost one's material wins a cell, but a sensor or a one-way shape
 * never displaces one that blocks. */
#pragma once

#include "geometry/cell_layer.h"

/* Lays a layer over the cell layer: its normalized grid, which is emptied, and the cell layer's
 * shapes from `first` on. */
bool tmxi_cell_layer_overlay(tmxi_cell_layer *cell_layer, tmxi_grid *top_grid, size_t first,
                             const tmxi_collision_class *classes);

/* Needed after the last layer. */
bool tmxi_cell_layer_normalize(tmxi_cell_layer *cell_layer, const tmxi_collision_class *classes);
