#include "output/wanted.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/quote.h"
#include "tiled/placement.h"

typedef struct {
    const tmxi_colliders *colliders;
    tmxi_arena *arena;
    tmxi_wanted_list *list;
    tmxi_look *looks; /* For each material. */
    tmxi_affine from_screen;
    bool is_projected;
    tmxi_point shift; /* The sheet's offset, less the layer's. */
    tmxi_buffer text;
} lister;

static bool make_look(lister *state, const tmxc_material *material, tmxi_look *look) {
    static const tmxi_value_type types[] = {[TMXC_VALUE_STRING] = TMXI_STRING,
                                            [TMXC_VALUE_BOOL] = TMXI_BOOL,
                                            [TMXC_VALUE_NUMBER] = TMXI_FLOAT};
    size_t count = material->property_count;
    *look = (tmxi_look){"", ""};
    if (tmxi_material_is_default(material)) {
        return true;
    }
    tmxi_property_change *items = tmxi_arena_allocate(state->arena, (count + 1) * sizeof *items);
    if (!items) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const tmxc_property *property = &material->properties[i];
        items[i] = (tmxi_property_change){property->name, types[property->type], property->value};
    }
    items[count] = (tmxi_property_change){TMXI_MATERIAL_PROPERTY, TMXI_STRING, material->name};
    *look = (tmxi_look){material->name, "", {items, count + 1}};
    return true;
}

static const tmxi_look *look_of_chain(lister *state, const tmxi_piece *piece,
                                      const tmxi_corner *corners) {
    const tmxi_colliders *colliders = state->colliders;
    bool is_uniform = true;
    state->text.size = 0;
    for (size_t i = 0; i < piece->count - (piece->kind == TMXI_LINE); i++) {
        uint32_t material = colliders->material_places[corners[i].material];
        tmxi_put(&state->text, i ? ", " : "[");
        tmxi_put_json_string(&state->text, colliders->shown.materials[material].name);
        is_uniform &= corners[i].material == corners[0].material;
    }
    tmxi_put(&state->text, "]");
    tmxi_look base = is_uniform ? state->looks[colliders->material_places[corners[0].material]]
                                : (tmxi_look){""};
    size_t count = base.properties.count;
    const char *segments = tmxi_arena_bytes(state->arena, state->text.data, state->text.size);
    tmxi_property_change *items = tmxi_arena_allocate(state->arena, (count + 2) * sizeof *items);
    tmxi_look *look = tmxi_arena_allocate(state->arena, sizeof *look);
    if (state->text.failed || !segments || !items || !look) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        items[i] = base.properties.items[i];
    }
    items[count++] =
        (tmxi_property_change){TMXI_HOLE_PROPERTY, TMXI_BOOL, piece->is_hole ? "true" : "false"};
    items[count++] = (tmxi_property_change){TMXI_SEGMENTS_PROPERTY, TMXI_STRING, segments};
    *look = (tmxi_look){base.material, segments, {items, count}};
    return look;
}

static bool want(const lister *state, tmxi_figure figure, uint32_t building,
                 const tmxi_look *look) {
    return look &&
           TMXI_PUSH(*state->list, (tmxi_wanted){figure, state->colliders->buildings[building].id,
                                                 look, TMXI_UNMATCHED});
}

static const tmxi_look *look_of(const lister *state, uint32_t material) {
    return &state->looks[state->colliders->material_places[material]];
}

static bool want_box(const lister *state, const tmxi_box *box) {
    double width = state->colliders->shown.tile_width;
    double height = state->colliders->shown.tile_height;
    tmxi_figure figure = {TMXI_RECTANGLE, tmxi_number_tidy(box->cells.x * width + state->shift.x),
                          tmxi_number_tidy(box->cells.y * height + state->shift.y),
                          box->cells.width * width, box->cells.height * height};
    return want(state, figure, box->building, look_of(state, box->material));
}

static tmxi_point in_layer(const lister *state, tmxi_point point) {
    return tmxi_fix_point(tmxi_apply(&state->from_screen, tmxi_plus(point, state->shift)));
}

/* Sets the figure to the rectangle around the points, and tells whether they are its corners. */
static bool bound(const tmxi_point *points, size_t count, tmxi_figure *figure) {
    tmxi_point least = points[0];
    tmxi_point most = points[0];
    for (size_t i = 1; i < count; i++) {
        least = (tmxi_point){fmin(least.x, points[i].x), fmin(least.y, points[i].y)};
        most = (tmxi_point){fmax(most.x, points[i].x), fmax(most.y, points[i].y)};
    }
    tmxi_point size = tmxi_fix_point(tmxi_minus(most, least));
    *figure = (tmxi_figure){TMXI_RECTANGLE, least.x, least.y, size.x, size.y};
    bool are_corners = count == 4;
    for (size_t i = 0; are_corners && i < count; i++) {
        are_corners = fmin(points[i].x - least.x, most.x - points[i].x) < TMXI_FLAT / 10 &&
                      fmin(points[i].y - least.y, most.y - points[i].y) < TMXI_FLAT / 10;
    }
    return are_corners;
}

static bool want_piece(lister *state, const tmxi_piece *piece, const tmxi_corner *corners) {
    enum { CIRCLE_SIDES = 24 };
    /* No ellipse of a slanted map shows as a circle, so there it is drawn as a polygon. */
    bool is_drawn = piece->kind == TMXI_CIRCLE && state->is_projected;
    size_t count = is_drawn ? CIRCLE_SIDES : piece->count;
    tmxi_point *points = tmxi_arena_allocate(state->arena, count * sizeof *points);
    if (!points) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        tmxi_point at = corners[is_drawn ? 0 : i].at;
        if (is_drawn) {
            tmxi_point way = tmxi_turn(360.0 * (double)i / CIRCLE_SIDES - 90).across;
            at = tmxi_plus(
                at, tmxi_times(tmxi_plus(way, (tmxi_point){1, 1}), (corners[1].at.x - at.x) / 2));
        }
        points[i] = in_layer(state, at);
    }
    tmxi_figure figure;
    bool is_rectangle = bound(points, count, &figure) && piece->kind == TMXI_CONVEX;
    if (piece->kind == TMXI_CIRCLE && !is_drawn) {
        figure.shape = TMXI_ELLIPSE;
    } else if (!is_rectangle) {
        tmxi_point first = points[0];
        figure = (tmxi_figure){piece->kind == TMXI_LINE ? TMXI_POLYLINE : TMXI_POLYGON, first.x,
                               first.y, .points = points, .point_count = count};
        for (size_t i = 0; i < count; i++) {
            points[i] = tmxi_fix_point(tmxi_minus(points[i], first));
        }
    }
    bool is_chain = piece->kind == TMXI_LINE || piece->kind == TMXI_LOOP;
    return want(state, figure, piece->building,
                is_chain ? look_of_chain(state, piece, corners) : look_of(state, piece->material));
}

static uint64_t column_of(const void *wanted) {
    return tmxi_number_key(((const tmxi_wanted *)wanted)->figure.x);
}

static uint64_t row_of(const void *wanted) {
    return tmxi_number_key(((const tmxi_wanted *)wanted)->figure.y);
}

static bool sort_wanted(tmxi_wanted_list *list) {
    bool is_sorted = true;
    for (size_t i = 1; is_sorted && i < list->count; i++) {
        const tmxi_figure *before = &list->items[i - 1].figure;
        const tmxi_figure *figure = &list->items[i].figure;
        is_sorted = !tmxi_point_precedes((tmxi_point){figure->x, figure->y},
                                         (tmxi_point){before->x, before->y});
    }
    return is_sorted || (TMXI_SORT(*list, column_of) && TMXI_SORT(*list, row_of));
}

bool tmxi_list_wanted(const tmxi_colliders *colliders, const tmxi_map *map, tmxi_point offset,
                      tmxi_arena *arena, tmxi_wanted_list *list) {
    const tmxc_colliders *shown = &colliders->shown;
    lister state = {colliders,
                    arena,
                    list,
                    tmxi_arena_allocate(arena, shown->material_count * sizeof(tmxi_look)),
                    tmxi_inverse(tmxi_map_projection(map)),
                    colliders->layout.lattice.kind == TMXI_SLANTED};
    bool ok = state.looks && TMXI_RESERVE(*list, shown->box_count + shown->polygon_count +
                                                     shown->circle_count + shown->chain_count);
    for (size_t i = 0; ok && i < shown->material_count; i++) {
        ok = make_look(&state, &shown->materials[i], &state.looks[i]);
    }
    for (size_t s = 0; ok && s < colliders->sheets.count; s++) {
        const tmxi_shapes *shapes = &colliders->shapes[s];
        state.shift = tmxi_minus(colliders->sheets.items[s].offset, offset);
        for (size_t i = 0; ok && i < shapes->boxes.count; i++) {
            ok = want_box(&state, &shapes->boxes.items[i]);
        }
        for (size_t i = 0; ok && i < shapes->pieces.list.count; i++) {
            const tmxi_piece *piece = &shapes->pieces.list.items[i];
            ok = want_piece(&state, piece, tmxi_corners_of(&shapes->pieces, piece));
        }
    }
    tmxi_buffer_free(&state.text);
    return ok && sort_wanted(list);
}
