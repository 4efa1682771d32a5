/* Each collision class is a group of the grid, so that its cells paint only over its own. */
#include "geometry/overlay.h"

#include <stdlib.h>

#define FIRST_SENSOR_GROUP 0x80000000U

static uint32_t blocking_group(const tmxi_collision_class *kind) {
    return (1 + TMXI_DIRECTIONS) * kind->filter;
}

/* A filter's one-way groups come right after its blocking one. */
static uint32_t group_of(const tmxi_collision_class *classes, uint32_t tag) {
    if (tag == TMXI_SHAPED) {
        return TMXI_SHAPED;
    }
    const tmxi_collision_class *kind = &classes[tag];
    return kind->is_sensor ? FIRST_SENSOR_GROUP + tag
                           : blocking_group(kind) + kind->is_one_way + kind->facing;
}

static bool is_platform(const tmxi_collision_class *kind) {
    return kind->is_one_way && !kind->is_sensor;
}

static bool normalize_by_class(tmxi_grid *grid, const tmxi_collision_class *classes) {
    tmxi_word *words = grid->words.items;
    for (size_t i = 0; i < grid->words.count; i++) {
        words[i].group = group_of(classes, words[i].tag);
    }
    return tmxi_grid_normalize(grid);
}

/* The material that a group has in a shape's cell, if the shape lies inside that cell. */
static uint32_t tag_around(const tmxi_grid *grid, uint32_t group, const tmxi_shape *shape) {
    return shape->is_in_cell ? tmxi_grid_tag_at(grid, group, shape->cells.x, shape->cells.y)
                             : TMXI_ERASED;
}

/* Fills `tops` with the material of each cell's first shape of each class, and gives that to the
 * whole cell beneath. */
static bool take_cells(tmxi_cell_layer *cell_layer, size_t first,
                       const tmxi_collision_class *classes, tmxi_grid *tops) {
    tmxi_grid taken = {0};
    bool ok = normalize_by_class(&cell_layer->grid, classes);
    for (size_t i = cell_layer->shapes.list.count; ok && i-- > first;) {
        const tmxi_shape *shape = &cell_layer->shapes.list.items[i];
        if (shape->is_in_cell && shape->kind != TMXI_LINE) {
            uint32_t group = group_of(classes, shape->material);
            ok = tmxi_grid_paint(tops, shape->cells.x, shape->cells.y, 1, shape->material) &&
                 (tag_around(&cell_layer->grid, group, shape) == TMXI_ERASED ||
                  tmxi_grid_paint(&taken, shape->cells.x, shape->cells.y, 1, shape->material));
        }
    }
    return tmxi_grid_append(&cell_layer->grid, &taken) && ok && normalize_by_class(tops, classes);
}

bool tmxi_cell_layer_overlay(tmxi_cell_layer *cell_layer, tmxi_grid *top_grid, size_t first,
                             const tmxi_collision_class *classes) {
    tmxi_grid tops = {0};
    bool ok = (!first || normalize_by_class(top_grid, classes)) &&
              (!cell_layer->grid.words.count || first == cell_layer->shapes.list.count ||
               take_cells(cell_layer, first, classes, &tops));
    for (size_t i = 0; ok && i < first; i++) {
        tmxi_shape *shape = &cell_layer->shapes.list.items[i];
        uint32_t group = group_of(classes, shape->material);
        uint32_t top = tag_around(&tops, group, shape);
        if (tag_around(top_grid, group, shape) != TMXI_ERASED) {
            shape->count = 0;
        } else if (top != TMXI_ERASED) {
            shape->material = top;
            for (size_t corner = 0; corner < shape->count; corner++) {
                tmxi_corners_of(&cell_layer->shapes, shape)[corner].material = top;
            }
        }
    }
    tmxi_grid_free(&tops);
    return ok && tmxi_grid_append(&cell_layer->grid, top_grid);
}

static void drop_buried_cells(tmxi_grid *grid, const tmxi_collision_class *classes) {
    tmxi_word *words = grid->words.items;
    for (size_t i = 0; i < grid->words.count; i++) {
        if (words[i].tag == TMXI_SHAPED || !is_platform(&classes[words[i].tag])) {
            continue;
        }
        uint32_t blocking = blocking_group(&classes[words[i].tag]);
        for (size_t j = i; j-- && words[j].key == words[i].key && words[j].group >= blocking;) {
            words[i].bits &= words[j].group == blocking ? ~words[j].bits : UINT64_MAX;
        }
    }
    TMXI_FILTER(grid->words, i, words[i].bits);
}

/* Drops each one-way shape that lies inside a whole cell or a shape that blocks in its cell. */
static bool drop_buried_shapes(tmxi_cell_layer *cell_layer, const tmxi_collision_class *classes) {
    const tmxi_shapes *shapes = &cell_layer->shapes;
    TMXI_ARRAY(tmxi_pair) walls = {0}; /* The blocking shapes, by cell. */
    bool ok = true;
    for (size_t i = 0; ok && i < shapes->list.count; i++) {
        const tmxi_shape *shape = &shapes->list.items[i];
        ok = !shape->count || shape->kind != TMXI_CONVEX || shape->is_sliver ||
             !classes[shape->material].blocks ||
             TMXI_PUSH(walls, (tmxi_pair){tmxi_cell_key(shape->cells.x, shape->cells.y), i});
    }
    ok = ok && tmxi_sort(walls.items, walls.count, UINT64_MAX);
    for (size_t i = 0; ok && i < shapes->list.count; i++) {
        tmxi_shape *shape = &shapes->list.items[i];
        const tmxi_collision_class *own = &classes[shape->material];
        if (!shape->count || !is_platform(own)) {
            continue;
        }
        bool is_buried = tag_around(&cell_layer->grid, blocking_group(own), shape) != TMXI_ERASED;
        uint64_t cell = tmxi_cell_key(shape->cells.x, shape->cells.y);
        for (size_t at = tmxi_pairs_find(walls.items, walls.count, cell);
             !is_buried && at < walls.count && walls.items[at].key == cell; at++) {
            const tmxi_shape *wall = &shapes->list.items[walls.items[at].value];
            is_buried =
                classes[wall->material].filter == own->filter &&
                tmxi_shape_lies_in(shapes, shape, tmxi_corners_of(shapes, wall), wall->count);
        }
        shape->count = is_buried ? 0 : shape->count;
    }
    free(walls.items);
    return ok;
}

bool tmxi_cell_layer_normalize(tmxi_cell_layer *cell_layer, const tmxi_collision_class *classes) {
    if (!normalize_by_class(&cell_layer->grid, classes)) {
        return false;
    }
    bool has_platforms = false;
    for (size_t i = 0; i < cell_layer->shapes.list.count; i++) {
        tmxi_shape *shape = &cell_layer->shapes.list.items[i];
        uint32_t tag = tag_around(&cell_layer->grid, group_of(classes, shape->material), shape);
        shape->count = tag == shape->material ? 0 : shape->count;
        has_platforms |= is_platform(&classes[shape->material]);
    }
    drop_buried_cells(&cell_layer->grid, classes);
    bool ok = !has_platforms || drop_buried_shapes(cell_layer, classes);
    tmxi_shapes_compact(&cell_layer->shapes);
    return ok;
}
