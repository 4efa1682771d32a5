#include "extract/tile_collider.h"

typedef struct {
    tmxi_corner corners[TMXI_MOST_CELL_CORNERS];
    size_t count;
    double area;
} cell_shape;

static cell_shape first_cell(const tmxi_lattice *lattice) {
    cell_shape cell;
    cell.count = tmxi_cell_ring(lattice, cell.corners);
    cell.area = tmxi_ring_area(cell.corners, cell.count);
    return cell;
}

static bool fills(const cell_shape *cell, const tmxi_shapes *shapes, const tmxi_shape *shape) {
    return shape->kind == TMXI_CONVEX && shape->is_in_cell &&
           tmxi_ring_area(tmxi_corners_of(shapes, shape), shape->count) >=
               cell->area - TMXI_FLAT * sqrt(cell->area);
}

bool tmxi_tile_collider_make(tmxi_extractor *state, const tmxi_placed_tile *placed,
                             tmxi_shapes *shapes, tmxi_tile_collider *collider) {
    const tmxi_layer *layer = placed->thing.layer;
    const tmxi_tile_ref *tile = placed->thing.tile;
    *collider = (tmxi_tile_collider){.first = shapes->list.count};
    const tmxi_rule *separate = NULL;
    if (!tmxi_add_tile_shapes(state, placed, shapes, &collider->whole) ||
        (!placed->wants_clear &&
         !tmxi_find_rule_within(state, TMXI_SEPARATE, &placed->thing, &separate))) {
        return false;
    }
    const tmxi_collision_class *classes = state->solids->classes.items;
    cell_shape cell = first_cell(&state->solids->layout.lattice);
    tmxi_shape *whole = NULL;
    for (size_t i = collider->first; i < shapes->list.count; i++) {
        tmxi_shape *shape = &shapes->list.items[i];
        double depth = tmxi_shape_depth(shapes, shape, cell.corners, cell.count);
        shape->is_in_cell = depth >= -TMXI_FLAT;
        shape->pokes_out = depth < -1 / TMXI_STEPS_PER_PIXEL;
        if (fills(&cell, shapes, shape) &&
            (!whole || (!placed->wants_clear &&
                        classes[shape->material].blocks > classes[whole->material].blocks))) {
            whole = shape;
        }
    }
    if (whole) {
        collider->whole = whole->material;
        *whole = shapes->list.items[--shapes->list.count];
    }
    collider->count = shapes->list.count - collider->first;
    for (size_t i = collider->first; i < shapes->list.count; i++) {
        collider->corners += shapes->list.items[i].count;
    }
    if (collider->whole != TMXI_SHAPED || collider->count) {
        collider->is_separate = separate != NULL;
        return true;
    }
    collider->whole = TMXI_ERASED;
    return placed->wants_clear ||
           tmxi_warn_once(&state->map->reporter, &state->warned,
                          TMXI_ABOUT(TMXI_SHAPE_DROPPED, .layer = layer->name, .tile = tile->name),
                          "tile %s has no shape left, so its cells are not solid; to make them "
                          "whole, remove all its shapes",
                          tile->name) ||
           tmxi_no_memory(state->error);
}

bool tmxi_tile_collider_place(const tmxi_lattice *lattice, const tmxi_shapes *shapes,
                              const tmxi_tile_collider *collider, tmxi_cell cell,
                              tmxi_shapes *placed) {
    tmxi_point shift = tmxi_minus(tmxi_lattice_top_left(lattice, cell),
                                  tmxi_lattice_top_left(lattice, (tmxi_cell){0, 0}));
    for (size_t p = collider->first; p < collider->first + collider->count; p++) {
        tmxi_shape shape = shapes->list.items[p];
        shape.cells = (tmxi_rect){cell.x, cell.y, 1, 1};
        if (!tmxi_shapes_copy_moved(placed, shapes, &shape, shift)) {
            return false;
        }
    }
    return true;
}
