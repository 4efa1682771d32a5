#include "geometry/cell_layer.h"

#include <stdlib.h>

tmxi_cell_layer *tmxi_cell_layer_at(tmxi_cell_layers *layers, tmxi_point offset, bool is_separate) {
    for (size_t i = 0; i < layers->count; i++) {
        if (tmxi_same_point(layers->items[i].offset, offset) && !layers->items[i].holds_objects &&
            layers->items[i].is_separate == is_separate) {
            return &layers->items[i];
        }
    }
    if (!TMXI_PUSH(*layers, (tmxi_cell_layer){.offset = offset, .is_separate = is_separate})) {
        return NULL;
    }
    return &layers->items[layers->count - 1];
}

bool tmxi_tag_shaped_cells(tmxi_grid *grid, const tmxi_shapes *shapes, size_t first) {
    TMXI_FILTER(grid->words, i, grid->words.items[i].tag != TMXI_SHAPED);
    tmxi_grid shaped = {0};
    bool ok = true;
    for (size_t i = first; ok && i < shapes->list.count; i++) {
        tmxi_rect cell = shapes->list.items[i].cells;
        ok = tmxi_grid_paint(&shaped, cell.x, cell.y, 1, TMXI_SHAPED);
    }
    ok = ok && tmxi_grid_normalize(&shaped) && tmxi_grid_merge(grid, &shaped);
    tmxi_grid_free(&shaped);
    return ok;
}

static bool has_single_cells(const tmxi_cell_layer *layer, const tmxi_lattice *lattice) {
    return layer->is_separate || tmxi_lattice_is_shifted(lattice);
}

static bool list_whole_cells(tmxi_cell_layer *layer, const tmxi_lattice *lattice) {
    tmxi_runs *runs = &layer->whole;
    TMXI_FILTER(layer->grid.words, i, layer->grid.words.items[i].tag != TMXI_SHAPED);
    if (!tmxi_grid_tagged_runs(&layer->grid, runs) ||
        (has_single_cells(layer, lattice) && !tmxi_runs_split_into_cells(runs))) {
        return false;
    }
    for (size_t i = 0, near = 0; i < runs->count; i++) {
        tmxi_run *run = &runs->items[i];
        run->building = tmxi_label_at(&layer->cells, (tmxi_cell){run->start, run->y}, &near);
    }
    return true;
}

static bool is_of_one_material(const tmxi_grid *grid) {
    const tmxi_word *words = grid->words.items;
    for (size_t i = 0; i < grid->words.count; i++) {
        if (words[i].tag != words[0].tag || words[i].tag == TMXI_SHAPED) {
            return false;
        }
    }
    return true;
}

bool tmxi_cell_layer_label(tmxi_cell_layer *layer, const tmxi_lattice *lattice, bool diagonal) {
    if (layer->holds_objects) {
        return true;
    }
    bool ok =
        tmxi_grid_runs(&layer->grid, &layer->cells) &&
        (!has_single_cells(layer, lattice) || tmxi_runs_split_into_cells(&layer->cells)) &&
        (layer->is_separate ? tmxi_label_apart(&layer->cells, &layer->buildings)
                            : tmxi_label(&layer->cells, lattice, diagonal, &layer->buildings));
    if (is_of_one_material(&layer->grid)) {
        layer->whole = layer->cells;
    } else {
        ok = ok && list_whole_cells(layer, lattice);
    }
    tmxi_grid_free(&layer->grid);
    for (size_t i = 0, near = 0; ok && i < layer->shapes.list.count; i++) {
        tmxi_shape *shape = &layer->shapes.list.items[i];
        shape->building =
            tmxi_label_at(&layer->cells, (tmxi_cell){shape->cells.x, shape->cells.y}, &near);
    }
    return ok;
}

void tmxi_cell_layer_free(tmxi_cell_layer *layer) {
    tmxi_grid_free(&layer->grid);
    tmxi_shapes_free(&layer->shapes);
    free(layer->buildings.items);
    free(layer->building_numbers);
    if (layer->whole.items != layer->cells.items) {
        free(layer->whole.items);
    }
    free(layer->cells.items);
}

void tmxi_cell_layers_free(tmxi_cell_layers *layers) {
    for (size_t i = 0; i < layers->count; i++) {
        tmxi_cell_layer_free(&layers->items[i]);
    }
    free(layers->items);
    *layers = (tmxi_cell_layers){0};
}
