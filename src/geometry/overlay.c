#include "geometry/overlay.h"

/* The last stroke on a cell wins. So the cells that block go last, after those that only sense or
 * are one-way; and within each, the layers stay in their order. */
static bool normalize_grid(tmxi_grid *grid, const tmxi_collision_class *classes) {
    tmxi_grid ranks[3] = {{{0}}};
    tmxi_word *words = grid->words.items;
    bool ok = true;
    size_t blocking = 0;
    for (size_t i = 0; ok && i < grid->words.count; i++) {
        if (words[i].tag != TMXI_SHAPED && classes[words[i].tag].blocks) {
            words[blocking++] = words[i];
        } else {
            ok = TMXI_PUSH(ranks[words[i].tag != TMXI_SHAPED].words, words[i]);
        }
    }
    grid->words.count = blocking;
    ranks[2] = *grid;
    *grid = (tmxi_grid){0};
    for (size_t i = 0; i < TMXI_COUNT(ranks); i++) {
        ok &= tmxi_grid_append(grid, &ranks[i]);
    }
    return ok && tmxi_grid_normalize(grid);
}

/* The material that a grid has in a shape's cell, if the shape lies inside that. */
static uint32_t tag_around(const tmxi_grid *grid, const tmxi_shape *shape) {
    return shape->is_in_cell ? tmxi_grid_tag_at(grid, shape->cells.x, shape->cells.y) : TMXI_ERASED;
}

/* Shapes that stop different things must both stay as they are. */
static bool block_alike(const tmxi_collision_class *classes, uint32_t tag, uint32_t material) {
    return tag < TMXI_SHAPED && classes[tag].blocks && classes[material].blocks &&
           classes[tag].filter == classes[material].filter;
}

/* Fills `tops` with the material of each cell's first blocking shape, and gives that to the whole
 * cell beneath. */
static bool take_cells(tmxi_cell_layer *cell_layer, size_t first,
                       const tmxi_collision_class *classes, tmxi_grid *tops) {
    tmxi_grid taken = {0};
    bool ok = normalize_grid(&cell_layer->grid, classes);
    for (size_t i = cell_layer->shapes.list.count; ok && i-- > first;) {
        const tmxi_shape *shape = &cell_layer->shapes.list.items[i];
        if (shape->is_in_cell && shape->kind != TMXI_LINE && classes[shape->material].blocks) {
            ok = tmxi_grid_paint(tops, shape->cells.x, shape->cells.y, 1, shape->material) &&
                 (!block_alike(classes, tag_around(&cell_layer->grid, shape), shape->material) ||
                  tmxi_grid_paint(&taken, shape->cells.x, shape->cells.y, 1, shape->material));
        }
    }
    return tmxi_grid_append(&cell_layer->grid, &taken) && ok && tmxi_grid_normalize(tops);
}

bool tmxi_cell_layer_overlay(tmxi_cell_layer *cell_layer, tmxi_grid *top_grid, size_t first,
                             const tmxi_collision_class *classes) {
    tmxi_grid tops = {0};
    bool ok = !cell_layer->grid.words.count || first == cell_layer->shapes.list.count ||
              take_cells(cell_layer, first, classes, &tops);
    for (size_t i = 0; ok && i < first; i++) {
        tmxi_shape *shape = &cell_layer->shapes.list.items[i];
        uint32_t top = tag_around(&tops, shape);
        if (block_alike(classes, tag_around(top_grid, shape), shape->material)) {
            shape->count = 0;
        } else if (block_alike(classes, top, shape->material)) {
            shape->material = top;
            for (size_t corner = 0; corner < shape->count; corner++) {
                tmxi_corners_of(&cell_layer->shapes, shape)[corner].material = top;
            }
        }
    }
    tmxi_grid_free(&tops);
    return ok && tmxi_grid_append(&cell_layer->grid, top_grid);
}

bool tmxi_cell_layer_normalize(tmxi_cell_layer *cell_layer, const tmxi_collision_class *classes) {
    if (!normalize_grid(&cell_layer->grid, classes)) {
        return false;
    }
    for (size_t i = 0; i < cell_layer->shapes.list.count; i++) {
        tmxi_shape *shape = &cell_layer->shapes.list.items[i];
        shape->count = tag_around(&cell_layer->grid, shape) == shape->material ? 0 : shape->count;
    }
    tmxi_shapes_compact(&cell_layer->shapes);
    return true;
}
