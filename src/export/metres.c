/* Pixels become metres here, and y is turned over here, once. */
#include "export/colliders.h"

#include "base/number.h"

typedef struct {
    tmxi_colliders *colliders;
    tmxi_point offset;
    size_t point_count;
} converter;

static tmxc_point in_metres(const converter *state, tmxi_point pixels) {
    const tmxi_colliders *colliders = state->colliders;
    pixels = tmxi_plus(pixels, state->offset);
    pixels.y = colliders->shown.y_up ? colliders->layout.bottom - pixels.y : pixels.y;
    return (tmxc_point){tmxi_number_tidy(pixels.x) / colliders->shown.pixels_per_meter,
                        tmxi_number_tidy(pixels.y) / colliders->shown.pixels_per_meter};
}

static tmxc_box box_around(const converter *state, tmxi_point least, tmxi_point size) {
    tmxi_point half = tmxi_times(size, 0.5);
    tmxc_point centre = in_metres(state, tmxi_plus(least, half));
    double scale = state->colliders->shown.pixels_per_meter;
    return (tmxc_box){.cx = centre.x, .cy = centre.y, .hw = half.x / scale, .hh = half.y / scale};
}

static void add_box(const converter *state, uint32_t building_index, tmxc_box box) {
    tmxi_colliders *colliders = state->colliders;
    tmxc_building *building = &colliders->buildings[building_index];
    colliders->boxes[(size_t)(building->boxes - colliders->boxes) + building->box_count++] = box;
}

static tmxi_point corner_of(const converter *state, const tmxi_box *box) {
    return tmxi_apply(&state->colliders->layout.lattice.plane,
                      (tmxi_point){box->cells.x, box->cells.y});
}

static void add_cells(const converter *state, const tmxi_box *cells) {
    const tmxi_affine *plane = &state->colliders->layout.lattice.plane;
    tmxi_rect rect = cells->cells;
    tmxc_box box =
        box_around(state, corner_of(state, cells),
                   (tmxi_point){rect.width * plane->across.x, rect.height * plane->down.y});
    box.cells = (tmxc_rect){rect.x, rect.y, rect.width, rect.height};
    box.material = cells->material;
    add_box(state, cells->building, box);
}

/* Turning y over mirrors a shape, so its points then go the other way round. */
static const tmxc_point *add_points(converter *state, const tmxi_shape *shape,
                                    const tmxi_corner *corners, uint32_t *materials) {
    tmxc_point *points = state->colliders->points + state->point_count;
    bool reverses = state->colliders->shown.y_up;
    size_t count = shape->count;
    size_t last = shape->kind == TMXI_LINE ? count - 1 : count;
    for (size_t i = 0; i < count; i++) {
        points[i] = in_metres(state, corners[reverses ? (last - i) % count : i].at);
    }
    for (size_t i = 0; materials && i < last; i++) {
        materials[i] = corners[reverses ? last - 1 - i : i].material;
    }
    state->point_count += count;
    return points;
}

static void add_shape(converter *state, const tmxi_shapes *shapes, const tmxi_shape *shape) {
    tmxi_colliders *colliders = state->colliders;
    tmxc_building *building = &colliders->buildings[shape->building];
    const tmxi_corner *corners = tmxi_corners_of(shapes, shape);
    tmxi_rect own = shape->is_whole ? shape->cells : (tmxi_rect){0};
    tmxc_rect cells = {own.x, own.y, own.width, own.height};
    if (shape->kind == TMXI_CIRCLE || tmxi_shape_is_box(shapes, shape)) {
        tmxi_point size = tmxi_minus(corners[shape->count / 2].at, corners[0].at);
        tmxc_box box = box_around(state, corners[0].at, tmxi_quantize_point(size));
        box.cells = cells;
        box.material = shape->material;
        if (shape->kind == TMXI_CONVEX) {
            add_box(state, shape->building, box);
        } else {
            colliders->circles[(size_t)(building->circles - colliders->circles) +
                               building->circle_count++] = (tmxc_circle){
                .cx = box.cx, .cy = box.cy, .radius = box.hw, .material = shape->material};
        }
    } else if (shape->kind == TMXI_CONVEX) {
        colliders->polygons[(size_t)(building->polygons - colliders->polygons) +
                            building->polygon_count++] =
            (tmxc_polygon){.points = add_points(state, shape, corners, NULL),
                           .point_count = shape->count,
                           .cells = cells,
                           .material = shape->material};
    } else {
        bool is_loop = shape->kind == TMXI_LOOP;
        uint32_t *materials = colliders->segments + colliders->segment_count;
        colliders->segment_count += shape->count - !is_loop;
        colliders
            ->chains[(size_t)(building->chains - colliders->chains) + building->chain_count++] =
            (tmxc_chain){.points = add_points(state, shape, corners, materials),
                         .point_count = shape->count,
                         .materials = materials,
                         .segment_count = shape->count - !is_loop,
                         .loop = is_loop,
                         .hole = shape->is_hole};
    }
}

/* Both lists are in order, and a box that is a shape goes between the boxes of cells. */
static void add_shapes(converter *state, const tmxi_layer_shapes *made) {
    const tmxi_shapes *shapes = &made->shapes;
    size_t next = 0;
    for (size_t i = 0; i < shapes->list.count; i++) {
        const tmxi_shape *shape = &shapes->list.items[i];
        while (next < made->boxes.count && tmxi_shape_is_box(shapes, shape) &&
               !tmxi_point_precedes(tmxi_corners_of(shapes, shape)->at,
                                    corner_of(state, &made->boxes.items[next]))) {
            add_cells(state, &made->boxes.items[next++]);
        }
        add_shape(state, shapes, shape);
    }
    for (; next < made->boxes.count; next++) {
        add_cells(state, &made->boxes.items[next]);
    }
}

/* Counts each building's shapes, and gives the number of points. */
static size_t count_shapes(tmxi_colliders *colliders, const tmxi_layer_shapes *made) {
    tmxc_colliders *shown = &colliders->shown;
    size_t point_count = 0;
    shown->box_count += made->boxes.count;
    for (size_t i = 0; i < made->boxes.count; i++) {
        colliders->buildings[made->boxes.items[i].building].box_count++;
    }
    for (size_t i = 0; i < made->shapes.list.count; i++) {
        const tmxi_shape *shape = &made->shapes.list.items[i];
        tmxc_building *building = &colliders->buildings[shape->building];
        if (tmxi_shape_is_box(&made->shapes, shape)) {
            building->box_count++, shown->box_count++;
        } else if (shape->kind == TMXI_CIRCLE) {
            building->circle_count++, shown->circle_count++;
        } else if (shape->kind == TMXI_CONVEX) {
            building->polygon_count++, shown->polygon_count++;
        } else {
            building->chain_count++, shown->chain_count++;
        }
        point_count += shape->count;
    }
    return point_count;
}

/* Gives each building its part of each list, still empty. */
static void share_out(tmxi_colliders *colliders) {
    tmxc_building next = {.boxes = colliders->boxes,
                          .polygons = colliders->polygons,
                          .circles = colliders->circles,
                          .chains = colliders->chains};
    for (size_t i = 0; i < colliders->shown.building_count; i++) {
        tmxc_building *building = &colliders->buildings[i];
        building->boxes = next.boxes;
        building->polygons = next.polygons;
        building->circles = next.circles;
        building->chains = next.chains;
        next.boxes += building->box_count;
        next.polygons += building->polygon_count;
        next.circles += building->circle_count;
        next.chains += building->chain_count;
        building->box_count = building->polygon_count = 0;
        building->circle_count = building->chain_count = 0;
    }
}

bool tmxi_colliders_convert(tmxi_colliders *colliders) {
    tmxc_colliders *shown = &colliders->shown;
    size_t point_count = 0;
    for (size_t s = 0; s < colliders->cell_layers.count; s++) {
        point_count += count_shapes(colliders, &colliders->shapes[s]);
    }
    shown->boxes = colliders->boxes = tmxi_allocate(shown->box_count, sizeof(tmxc_box));
    shown->polygons = colliders->polygons =
        tmxi_allocate(shown->polygon_count, sizeof(tmxc_polygon));
    shown->circles = colliders->circles = tmxi_allocate(shown->circle_count, sizeof(tmxc_circle));
    shown->chains = colliders->chains = tmxi_allocate(shown->chain_count, sizeof(tmxc_chain));
    colliders->points = tmxi_allocate(point_count, sizeof(tmxc_point));
    colliders->segments = tmxi_allocate(shown->chain_count ? point_count : 0, sizeof(uint32_t));
    if (!shown->boxes || !shown->polygons || !shown->circles || !shown->chains ||
        !colliders->points || !colliders->segments) {
        return false;
    }
    share_out(colliders);
    converter state = {.colliders = colliders};
    for (size_t s = 0; s < colliders->cell_layers.count; s++) {
        state.offset = colliders->cell_layers.items[s].offset;
        add_shapes(&state, &colliders->shapes[s]);
    }
    return true;
}

tmxi_point tmxi_in_pixels(const tmxi_colliders *colliders, tmxc_point metres) {
    double scale = colliders->shown.pixels_per_meter;
    double y = metres.y * scale;
    return tmxi_quantize_point(
        (tmxi_point){metres.x * scale, colliders->shown.y_up ? colliders->layout.bottom - y : y});
}

static void move_point(const tmxi_colliders *colliders, tmxi_point origin, double *x, double *y) {
    tmxi_point way = tmxi_minus(tmxi_in_pixels(colliders, (tmxc_point){*x, *y}), origin);
    *x = tmxi_quantize(way.x) / colliders->shown.pixels_per_meter;
    *y = tmxi_quantize(colliders->shown.y_up ? -way.y : way.y) / colliders->shown.pixels_per_meter;
}

static void move_points(tmxi_colliders *colliders, tmxi_point origin, const tmxc_point *points,
                        size_t count) {
    tmxc_point *own = colliders->points + (points - colliders->points);
    for (size_t i = 0; i < count; i++) {
        move_point(colliders, origin, &own[i].x, &own[i].y);
    }
}

void tmxi_building_move_origin(tmxi_colliders *colliders, size_t index, tmxi_point origin) {
    const tmxc_building *building = &colliders->buildings[index];
    tmxc_box *boxes = colliders->boxes + (building->boxes - colliders->boxes);
    tmxc_circle *circles = colliders->circles + (building->circles - colliders->circles);
    for (size_t i = 0; i < building->box_count; i++) {
        move_point(colliders, origin, &boxes[i].cx, &boxes[i].cy);
    }
    for (size_t i = 0; i < building->circle_count; i++) {
        move_point(colliders, origin, &circles[i].cx, &circles[i].cy);
    }
    for (size_t i = 0; i < building->polygon_count; i++) {
        move_points(colliders, origin, building->polygons[i].points,
                    building->polygons[i].point_count);
    }
    for (size_t i = 0; i < building->chain_count; i++) {
        move_points(colliders, origin, building->chains[i].points, building->chains[i].point_count);
    }
}
