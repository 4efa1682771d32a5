#include "geometry/geometry.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"
#include "geometry/material_list.h"
#include "geometry/polygon/clip_error.h"
#include "geometry/polygon/fit.h"

static void warn_of(const tmxi_reporter *reporter, const tmxi_lattice *lattice, tmxi_issue issue,
                    tmxi_code code, const char *what) {
    if (issue.count) {
        tmxi_cell cell = tmxi_lattice_cell_at(lattice, issue.place);
        tmxi_warn(reporter,
                  TMXI_ABOUT(code, .has_cell = true, .cell_x = cell.x, .cell_y = cell.y,
                             .setting = "ppm", .advice = ", or lower --ppm"),
                  "in %zu place%s, the first at cell %d,%d, %s", issue.count,
                  tmxi_plural(issue.count), cell.x, cell.y, what);
    }
}

static bool make_shapes(tmxi_geometry *geometry, const tmxi_shape_options *options,
                        const tmxi_reporter *reporter) {
    const tmxi_cell_layers *layers = &geometry->solids->layers;
    geometry->layers = tmxi_allocate(layers->count, sizeof *geometry->layers);
    bool ok = geometry->layers &&
              (!options->seams ||
               tmxi_seams_begin(options->seams, geometry->solids, &geometry->stats.seams));
    bool has_cells = false;
    for (size_t i = 0; ok && i < layers->count; i++) {
        const tmxi_cell_layer *layer = &layers->items[i];
        tmxi_layer_shapes *made = &geometry->layers[i];
        ok = tmxi_layer_shapes_make(layer, options, made) &&
             (!options->seams || tmxi_seams_add(options->seams, layer, options->classes, made));
        warn_of(reporter, options->lattice, made->slivers, TMXI_SHAPE_DROPPED,
                "joined shapes leave a sliver that Box2D cannot hold, so it is left out; redraw "
                "the shapes there");
        warn_of(reporter, options->lattice, made->unchained, TMXI_NOT_OUTLINED,
                "shapes come too close for Box2D to hold their outline, so their building stays "
                "filled; redraw them");
        warn_of(reporter, options->lattice, made->uncut, TMXI_NOT_JOINED,
                "a building's details are too fine for Box2D's polygons, so it stays boxes, on "
                "whose seams a body may catch; redraw it");
        warn_of(reporter, options->lattice, made->unjoined, TMXI_NOT_JOINED,
                "slopes are too large or too intricate to join, so a body may catch between their "
                "tiles; use chains, redraw them");
        has_cells |= layer->whole.count > 0;
    }
    if (ok && has_cells &&
        !tmxi_fit_holds_cells(options->lattice, options->style == TMXI_MAKES_CHAINS,
                              options->metre)) {
        tmxi_warn(reporter,
                  TMXI_ABOUT(TMXI_CELLS_TOO_SMALL, .setting = "ppm", .advice = "; lower --ppm"),
                  "the cells are too small for Box2D to hold");
    }
    return ok;
}

/* One pass of a counting sort: `places` counts the colliders of each building and kind, and with
 * `order` they are also put there. A layer's two lists are each in order already, and are merged.
 */
static void sort_layer(const tmxi_geometry *geometry, size_t layer, uint32_t *places,
                       uint32_t *order) {
    const uint32_t *numbers = geometry->solids->layers.items[layer].building_numbers;
    const tmxi_boxes *boxes = &geometry->layers[layer].boxes;
    const tmxi_shapes *shapes = &geometry->layers[layer].shapes;
    for (uint32_t box = 0, other = 0; box < boxes->count || other < shapes->list.count;) {
        const tmxi_shape *shape = other < shapes->list.count ? &shapes->list.items[other] : NULL;
        tmxi_collider_kind kind = shape ? tmxi_kind_of(shapes, shape) : TMXI_BOXES;
        bool takes_shape =
            shape && (kind != TMXI_BOXES || box == boxes->count ||
                      tmxi_point_precedes(tmxi_corners_of(shapes, shape)->at,
                                          tmxi_box_corner(geometry->solids, &boxes->items[box])));
        size_t building = numbers[takes_shape ? shape->building : boxes->items[box].building];
        uint32_t place = places[building * TMXI_KINDS + kind]++;
        uint32_t entry = takes_shape ? TMXI_IS_SHAPE | other++ : box++;
        if (order) {
            order[place] = entry;
        }
    }
}

static bool index_colliders(tmxi_geometry *geometry) {
    const tmxi_solids *solids = geometry->solids;
    size_t slots = solids->building_count * TMXI_KINDS;
    uint32_t *starts = geometry->starts = tmxi_allocate(slots + 2, sizeof *starts);
    size_t count = 0;
    for (size_t i = 0; starts && i < solids->layers.count; i++) {
        count += geometry->layers[i].boxes.count + geometry->layers[i].shapes.list.count;
        tmxi_stats_count_shapes(&geometry->layers[i], &geometry->stats);
        sort_layer(geometry, i, starts + 2, NULL);
    }
    geometry->order =
        starts && count < TMXI_IS_SHAPE ? tmxi_allocate(count, sizeof(uint32_t)) : NULL;
    for (size_t slot = 2; geometry->order && slot <= slots; slot++) {
        starts[slot] += starts[slot - 1];
    }
    /* Each slot's start now stands one place late, and grows into the start of the next. */
    for (size_t i = 0; geometry->order && i < solids->layers.count; i++) {
        sort_layer(geometry, i, starts + 1, geometry->order);
    }
    return geometry->order != NULL;
}

tmxi_collider tmxi_collider_of_shape(const tmxi_shapes *shapes, size_t index) {
    const tmxi_shape *shape = &shapes->list.items[index];
    const tmxi_corner *corners = tmxi_corners_of(shapes, shape);
    tmxi_collider collider = {0};
    collider.material = shape->material;
    collider.cells = shape->is_whole ? shape->cells : (tmxi_rect){0};
    collider.is_circle = shape->kind == TMXI_CIRCLE;
    if (collider.is_circle || tmxi_shape_is_box(shapes, shape)) {
        collider.corner = corners[0].at;
        collider.size =
            tmxi_quantize_point(tmxi_minus(corners[shape->count / 2].at, corners[0].at));
    } else {
        collider.corners = corners;
        collider.point_count = shape->count;
        collider.segment_count = shape->count - (shape->kind == TMXI_LINE);
        collider.is_hole = shape->is_hole;
    }
    return collider;
}

/* Gives the colliders the numbers that their materials have in a collider file. */
static void renumber_materials(tmxi_geometry *geometry, size_t building,
                               tmxi_material_order *order) {
    tmxi_layer_shapes *made = &geometry->layers[geometry->solids->buildings[building].layer];
    size_t first_chain = tmxi_first_collider(geometry, building, TMXI_CHAINS);
    for (size_t i = tmxi_first_collider(geometry, building, TMXI_BOXES);
         i < tmxi_first_collider(geometry, building, TMXI_KINDS); i++) {
        uint32_t entry = geometry->order[i];
        tmxi_shape *shape =
            entry & TMXI_IS_SHAPE ? &made->shapes.list.items[entry & ~TMXI_IS_SHAPE] : NULL;
        if (!shape || i < first_chain) {
            tmxi_material_use(order, shape ? &shape->material : &made->boxes.items[entry].material);
            continue;
        }
        size_t segments = shape->count - (shape->kind == TMXI_LINE);
        for (size_t segment = 0; segment < segments; segment++) {
            size_t index = geometry->y_up ? segments - 1 - segment : segment;
            tmxi_material_use(order, &tmxi_corners_of(&made->shapes, shape)[index].material);
        }
    }
}

static bool list_materials(tmxi_geometry *geometry) {
    const tmxi_solids *solids = geometry->solids;
    size_t size = solids->materials.count * sizeof(uint32_t);
    tmxi_material_order order = {.solids = solids,
                                 .numbers = tmxi_arena_allocate(&geometry->arena, size)};
    if (!order.numbers) {
        return false;
    }
    for (size_t i = 0;
         i < solids->building_count && (order.count < 1 || solids->materials.count > 1); i++) {
        renumber_materials(geometry, i, &order); /* A sole material keeps its number, 0. */
    }
    geometry->material_numbers = order.numbers;
    geometry->material_count = order.count ? order.count : 1;
    geometry->materials = tmxi_material_list(&order, &geometry->arena);
    return geometry->materials != NULL;
}

static bool summarise(tmxi_geometry *geometry) {
    const tmxi_solids *solids = geometry->solids;
    tmxi_buffer words = {0};
    tmxi_put_format(&words, "%" PRIu64 " cell%s, %zu building%s, ", solids->cell_count,
                    tmxi_plural(solids->cell_count), solids->building_count,
                    tmxi_plural(solids->building_count));
    tmxi_put_shape_counts(&words, geometry->stats.shapes);
    tmxi_put_format(&words, " from %s", solids->source);
    return (geometry->summary = tmxi_arena_take(&geometry->arena, &words)) != NULL;
}

bool tmxi_geometry_make(const tmxi_solids *solids, tmxi_shape_options options,
                        const tmxi_reporter *reporter, tmxi_geometry *geometry, tmxc_error *error) {
    tmxi_clipper clipper = {0};
    options.lattice = &solids->layout.lattice;
    options.classes = solids->classes.items;
    options.clipper = &clipper;
    *geometry = (tmxi_geometry){.solids = solids, .metre = options.metre, .y_up = options.y_up};
    bool ok =
        (make_shapes(geometry, &options, reporter) && index_colliders(geometry) &&
         list_materials(geometry) && summarise(geometry)) ||
        tmxi_clipper_fail(&clipper, (tmxi_subject){.file = reporter->file}, "a building", error);
    tmxi_clipper_free(&clipper);
    return ok;
}

void tmxi_geometry_free_shapes(tmxi_geometry *geometry) {
    for (size_t i = 0; geometry->layers && i < geometry->solids->layers.count; i++) {
        tmxi_layer_shapes_free(&geometry->layers[i]);
    }
    free(geometry->layers);
    free(geometry->order);
    tmxi_table_free(&geometry->records);
    free(geometry->starts);
    geometry->layers = NULL;
    geometry->order = geometry->starts = NULL;
}

void tmxi_geometry_free(tmxi_geometry *geometry) {
    tmxi_geometry_free_shapes(geometry);
    free(geometry->stats.seams.points.items);
    tmxi_arena_free(&geometry->arena);
}
