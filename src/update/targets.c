#include "update/targets.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/quote.h"
#include "base/text.h"
#include "settings/material_keys.h"
#include "tiled/placement.h"
#include "update/importer.h"

typedef struct {
    const tmxi_geometry *geometry;
    const tmxi_cell_layer *layer; /* The one being listed. */
    uint64_t collider;            /* Likewise, by its key. */
    tmxi_arena *arena;
    tmxi_target_objects *list;
    tmxi_object_style *styles; /* For each material. */
    tmxi_affine from_screen;
    bool is_projected;
    tmxi_importer importer;
    bool is_readable;
    tmxi_point shift; /* Its offset, less that of the generated layer. */
    tmxi_buffer text;
} lister;

static tmxi_property_change label_property(const char *label) {
    return (tmxi_property_change){.name = TMXI_LABEL_PROPERTY, .type = TMXI_STRING, .value = label};
}

static bool make_style(lister *state, const tmxc_material *material, tmxi_object_style *style) {
    static const tmxi_value_type types[] = {[TMXC_VALUE_STRING] = TMXI_STRING,
                                            [TMXC_VALUE_BOOL] = TMXI_BOOL,
                                            [TMXC_VALUE_NUMBER] = TMXI_FLOAT};
    size_t count = material->property_count;
    *style = (tmxi_object_style){.material = "", .segments = "", .label = ""};
    if (tmxi_material_is_default(material)) {
        return true;
    }
    tmxi_property_change *items = tmxi_arena_allocate(state->arena, (count + 2) * sizeof *items);
    if (!items) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const tmxc_property *property = &material->properties[i];
        items[i] = (tmxi_property_change){
            .name = property->name, .type = types[property->type], .value = property->value};
    }
    items[count++] = (tmxi_property_change){
        .name = TMXI_MATERIAL_PROPERTY, .type = TMXI_STRING, .value = material->name};
    if (state->is_readable) {
        items[count++] = label_property(material->name);
    }
    *style = (tmxi_object_style){.material = material->name,
                                 .segments = "",
                                 .label = state->is_readable ? material->name : "",
                                 .properties = {.items = items, .count = count}};
    return true;
}

/* The labels of the first few materials along a chain, between commas. NULL when memory is out. */
static const char *label_chain(lister *state, const tmxi_corner *corners, size_t count) {
    enum { MOST_LABELS = 4 };
    uint32_t listed[MOST_LABELS];
    size_t listed_count = 0;
    tmxi_buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        const char *label = state->styles[corners[i].material].label;
        size_t at = 0;
        while (at < listed_count && listed[at] != corners[i].material) {
            at++;
        }
        if (*label && at == listed_count) {
            tmxi_put_format(&text, "%s%s", at ? ", " : "", at < MOST_LABELS ? label : "...");
            if (at == MOST_LABELS) {
                break;
            }
            listed[listed_count++] = corners[i].material;
        }
    }
    return listed_count ? tmxi_arena_take(state->arena, &text) : "";
}

static const tmxi_object_style *style_of_chain(lister *state, const tmxi_shape *shape,
                                               const tmxi_corner *corners) {
    enum { MOST_OF_A_CHAIN = 4 };
    bool is_uniform = true;
    state->text.size = 0;
    size_t segment_count = shape->count - (shape->kind == TMXI_LINE);
    for (size_t i = 0; i < segment_count; i++) {
        uint32_t material = corners[i].material;
        tmxi_put(&state->text, i ? ", " : "[");
        tmxi_put_json_string(&state->text, state->geometry->materials[material].name);
        is_uniform &= corners[i].material == corners[0].material;
    }
    tmxi_put(&state->text, "]");
    const tmxi_object_style *base = &state->styles[corners[0].material];
    const char *segments = tmxi_arena_bytes(state->arena, state->text.data, state->text.size);
    tmxi_property_change *items = tmxi_arena_allocate(
        state->arena, (base->properties.count + MOST_OF_A_CHAIN) * sizeof *items);
    tmxi_object_style *style = tmxi_arena_allocate(state->arena, sizeof *style);
    const char *label = is_uniform || !state->is_readable
                            ? base->label
                            : label_chain(state, corners, segment_count);
    if (state->text.failed || !label || !segments || !items || !style) {
        return NULL;
    }
    bool is_for_yati = state->importer == TMXI_YATI;
    size_t count = 0;
    for (size_t i = 0; i < base->properties.count; i++) {
        /* The materials of one chain have one filter. */
        const char *name = base->properties.items[i].name;
        if (is_uniform ? !is_for_yati || !tmxi_same(name, TMXI_BUILD_MODE_PROPERTY)
                       : is_for_yati && tmxi_is_yati_filter(name)) {
            items[count++] = base->properties.items[i];
        }
    }
    if (!is_uniform && *label) {
        items[count++] = label_property(label);
    }
    if (is_for_yati && shape->kind == TMXI_LOOP) {
        items[count++] = (tmxi_property_change){
            .name = TMXI_BUILD_MODE_PROPERTY, .type = TMXI_INT, .value = "1"};
    }
    items[count++] = (tmxi_property_change){
        .name = TMXI_HOLE_PROPERTY, .type = TMXI_BOOL, .value = shape->is_hole ? "true" : "false"};
    items[count++] = (tmxi_property_change){
        .name = TMXI_SEGMENTS_PROPERTY, .type = TMXI_STRING, .value = segments};
    *style = (tmxi_object_style){.material = is_uniform ? base->material : "",
                                 .segments = segments,
                                 .label = label,
                                 .is_hole = shape->is_hole,
                                 .properties = {.items = items, .count = count}};
    return style;
}

static bool add_target(const lister *state, tmxi_object_geometry geometry, uint32_t building,
                       const tmxi_object_style *style) {
    const char *id =
        state->geometry->solids->buildings[state->layer->building_numbers[building]].id;
    tmxi_target_object target = {.geometry = geometry,
                                 .building = id,
                                 .style = style,
                                 .collider = state->collider,
                                 .object = TMXI_UNMATCHED};
    return style && TMXI_PUSH(*state->list, target);
}

static bool add_box(const lister *state, const tmxi_box *box) {
    double width = state->geometry->solids->layout.tile_width;
    double height = state->geometry->solids->layout.tile_height;
    tmxi_object_geometry geometry = {.shape = TMXI_RECTANGLE,
                                     .x = tmxi_number_tidy(box->cells.x * width + state->shift.x),
                                     .y = tmxi_number_tidy(box->cells.y * height + state->shift.y),
                                     .width = box->cells.width * width,
                                     .height = box->cells.height * height};
    return add_target(state, geometry, box->building, &state->styles[box->material]);
}

static tmxi_point in_layer(const lister *state, tmxi_point point) {
    return tmxi_quantize_point(tmxi_apply(&state->from_screen, tmxi_plus(point, state->shift)));
}

/* Sets the figure to the rectangle around the points, and tells whether they are its corners. */
static bool bound(const tmxi_point *points, size_t count, tmxi_object_geometry *geometry) {
    tmxi_point least = points[0];
    tmxi_point most = points[0];
    for (size_t i = 1; i < count; i++) {
        least = (tmxi_point){fmin(least.x, points[i].x), fmin(least.y, points[i].y)};
        most = (tmxi_point){fmax(most.x, points[i].x), fmax(most.y, points[i].y)};
    }
    tmxi_point size = tmxi_quantize_point(tmxi_minus(most, least));
    *geometry = (tmxi_object_geometry){
        .shape = TMXI_RECTANGLE, .x = least.x, .y = least.y, .width = size.x, .height = size.y};
    bool are_corners = count == 4;
    for (size_t i = 0; are_corners && i < count; i++) {
        are_corners = fmin(points[i].x - least.x, most.x - points[i].x) < TMXI_FLAT / 10 &&
                      fmin(points[i].y - least.y, most.y - points[i].y) < TMXI_FLAT / 10;
    }
    return are_corners;
}

static bool add_shape(lister *state, const tmxi_shape *shape, const tmxi_corner *corners) {
    enum { CIRCLE_SIDES = 24 };
    /* No ellipse of a slanted map shows as a circle, so there it is drawn as a polygon. */
    bool is_drawn = shape->kind == TMXI_CIRCLE && state->is_projected;
    /* SuperTiled2Unity fills every polygon, and Tiled shades it. So for them a loop is a line that
     * ends where it began. */
    bool is_closed_line =
        shape->kind == TMXI_LOOP && (state->importer == TMXI_SUPER_TILED_2_UNITY ||
                                     (state->is_readable && state->importer != TMXI_YATI));
    size_t count = is_drawn ? CIRCLE_SIDES : shape->count + is_closed_line;
    tmxi_point *points = tmxi_arena_allocate(state->arena, count * sizeof *points);
    if (!points) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        tmxi_point at = corners[is_drawn || i == shape->count ? 0 : i].at;
        if (is_drawn) {
            tmxi_point way = tmxi_rotate(360.0 * (double)i / CIRCLE_SIDES - 90).across;
            at = tmxi_plus(
                at, tmxi_times(tmxi_plus(way, (tmxi_point){1, 1}), (corners[1].at.x - at.x) / 2));
        }
        points[i] = in_layer(state, at);
    }
    tmxi_object_geometry geometry;
    bool is_rectangle = bound(points, count, &geometry) && shape->kind == TMXI_CONVEX;
    if (shape->kind == TMXI_CIRCLE && !is_drawn) {
        geometry.shape = TMXI_ELLIPSE;
    } else if (!is_rectangle) {
        tmxi_point first = points[0];
        bool is_line = shape->kind == TMXI_LINE || is_closed_line;
        geometry = (tmxi_object_geometry){.shape = is_line ? TMXI_POLYLINE : TMXI_POLYGON,
                                          .x = first.x,
                                          .y = first.y,
                                          .points = points,
                                          .point_count = count};
        for (size_t i = 0; i < count; i++) {
            points[i] = tmxi_quantize_point(tmxi_minus(points[i], first));
        }
    }
    bool is_chain = shape->kind == TMXI_LINE || shape->kind == TMXI_LOOP;
    return add_target(state, geometry, shape->building,
                      is_chain ? style_of_chain(state, shape, corners)
                               : &state->styles[shape->material]);
}

static uint64_t column_of(const void *target) {
    return tmxi_number_key(((const tmxi_target_object *)target)->geometry.x);
}

static uint64_t row_of(const void *target) {
    return tmxi_number_key(((const tmxi_target_object *)target)->geometry.y);
}

static bool sort_targets(tmxi_target_objects *list) {
    bool is_sorted = true;
    for (size_t i = 1; is_sorted && i < list->count; i++) {
        const tmxi_object_geometry *before = &list->items[i - 1].geometry;
        const tmxi_object_geometry *geometry = &list->items[i].geometry;
        is_sorted = !tmxi_point_precedes((tmxi_point){geometry->x, geometry->y},
                                         (tmxi_point){before->x, before->y});
    }
    return is_sorted || (TMXI_SORT(*list, column_of) && TMXI_SORT(*list, row_of));
}

bool tmxi_list_targets(const tmxi_geometry *geometry, const tmxi_map *map, tmxi_point offset,
                       const tmxi_options *options, tmxi_arena *arena, tmxi_target_objects *list) {
    const tmxi_solids *solids = geometry->solids;
    lister state = {
        .geometry = geometry,
        .arena = arena,
        .list = list,
        .importer = (tmxi_importer)options->importer,
        .is_readable = options->readable_layer,
        .styles = tmxi_arena_allocate(arena, geometry->material_count * sizeof(tmxi_object_style)),
        .from_screen = tmxi_inverse(tmxi_map_projection(map)),
        .is_projected = solids->layout.lattice.kind == TMXI_SLANTED};
    bool ok =
        state.styles &&
        TMXI_RESERVE(*list, tmxi_first_collider(geometry, solids->building_count, TMXI_BOXES));
    for (size_t i = 0; ok && i < geometry->material_count; i++) {
        ok = make_style(&state, &geometry->materials[i], &state.styles[i]);
    }
    for (size_t layer = 0; ok && layer < solids->layers.count; layer++) {
        const tmxi_layer_shapes *made = &geometry->layers[layer];
        state.layer = &solids->layers.items[layer];
        state.shift = tmxi_minus(state.layer->offset, offset);
        for (size_t i = 0; ok && i < made->boxes.count; i++) {
            state.collider = tmxi_collider_key(layer, i);
            ok = add_box(&state, &made->boxes.items[i]);
        }
        for (size_t i = 0; ok && i < made->shapes.list.count; i++) {
            const tmxi_shape *shape = &made->shapes.list.items[i];
            state.collider = tmxi_collider_key(layer, TMXI_IS_SHAPE | i);
            ok = add_shape(&state, shape, tmxi_corners_of(&made->shapes, shape));
        }
    }
    tmxi_buffer_free(&state.text);
    return ok && sort_targets(list);
}
