/* Pixels become metres here, and y is turned over here, once. */
#include "export/colliders.h"

#include <stdlib.h>

#include "base/number.h"

typedef struct {
    tmxi_colliders *colliders;
    tmxc_point *next_point;
    uint32_t *next_segment;
} converter;

tmxc_point tmxi_in_metres(const tmxi_colliders *colliders, tmxi_point pixels) {
    const tmxc_colliders *file = &colliders->public_data;
    pixels.y = file->y_up ? colliders->solids->layout.bottom - pixels.y : pixels.y;
    return (tmxc_point){tmxi_number_tidy(pixels.x) / file->pixels_per_meter,
                        tmxi_number_tidy(pixels.y) / file->pixels_per_meter};
}

tmxi_point tmxi_in_pixels(const tmxi_colliders *colliders, tmxc_point metres) {
    const tmxc_colliders *file = &colliders->public_data;
    tmxi_point at = {metres.x * file->pixels_per_meter, metres.y * file->pixels_per_meter};
    at.y = file->y_up ? colliders->solids->layout.bottom - at.y : at.y;
    return tmxi_quantize_point(at);
}

static tmxc_box box_of(const tmxi_colliders *colliders, const tmxi_collider *from) {
    tmxi_point half = tmxi_times(from->size, 0.5);
    tmxc_point centre =
        tmxi_in_metres(colliders, tmxi_plus(tmxi_plus(from->corner, half), from->offset));
    double scale = colliders->public_data.pixels_per_meter;
    return (tmxc_box){.cx = centre.x,
                      .cy = centre.y,
                      .hw = half.x / scale,
                      .hh = half.y / scale,
                      .cells = from->cells,
                      .material = from->material};
}

static const tmxc_point *add_points(converter *state, const tmxi_collider *from) {
    const tmxc_point *first = state->next_point;
    for (size_t i = 0; i < from->point_count; i++) {
        *state->next_point++ = tmxi_in_metres(state->colliders, tmxi_collider_point(from, i));
    }
    return first;
}

static void add_collider(converter *state, tmxi_collider_kind kind, const tmxi_collider *from) {
    tmxi_colliders *colliders = state->colliders;
    tmxc_colliders *file = &colliders->public_data;
    if (kind == TMXI_BOXES) {
        colliders->boxes[file->box_count++] = box_of(colliders, from);
    } else if (kind == TMXI_CIRCLES) {
        tmxc_box box = box_of(colliders, from);
        colliders->circles[file->circle_count++] =
            (tmxc_circle){.cx = box.cx, .cy = box.cy, .radius = box.hw, .material = box.material};
    } else if (kind == TMXI_POLYGONS) {
        colliders->polygons[file->polygon_count++] =
            (tmxc_polygon){.points = add_points(state, from),
                           .point_count = from->point_count,
                           .cells = from->cells,
                           .material = from->material};
    } else {
        colliders->chains[file->chain_count++] =
            (tmxc_chain){.points = add_points(state, from),
                         .point_count = from->point_count,
                         .materials = state->next_segment,
                         .segment_count = from->segment_count,
                         .loop = from->segment_count == from->point_count,
                         .hole = from->is_hole};
        for (size_t i = 0; i < from->segment_count; i++) {
            *state->next_segment++ = tmxi_segment_material(from, i);
        }
    }
}

static void add_building(converter *state, const tmxi_geometry *geometry, size_t number) {
    const tmxi_solids *solids = geometry->solids;
    const tmxc_colliders *file = &state->colliders->public_data;
    size_t counts[TMXI_KINDS];
    for (tmxi_collider_kind kind = 0; kind < TMXI_KINDS; kind++) {
        size_t first = tmxi_first_collider(geometry, number, kind);
        counts[kind] = tmxi_first_collider(geometry, number, kind + 1) - first;
        for (size_t i = 0; i < counts[kind]; i++) {
            tmxi_collider collider = tmxi_collider_at(geometry, number, first + i);
            add_collider(state, kind, &collider);
        }
    }
    const tmxi_building *building = tmxi_building_at(solids, number);
    tmxi_point offset = solids->layers.items[solids->buildings[number].layer].offset;
    state->colliders->buildings[number] =
        (tmxc_building){.id = solids->buildings[number].id,
                        .cell_count = building->cell_count,
                        .bounds = building->bounds,
                        .offset_x = offset.x,
                        .offset_y = offset.y,
                        .boxes = file->boxes + file->box_count - counts[TMXI_BOXES],
                        .box_count = counts[TMXI_BOXES],
                        .polygons = file->polygons + file->polygon_count - counts[TMXI_POLYGONS],
                        .polygon_count = counts[TMXI_POLYGONS],
                        .circles = file->circles + file->circle_count - counts[TMXI_CIRCLES],
                        .circle_count = counts[TMXI_CIRCLES],
                        .chains = file->chains + file->chain_count - counts[TMXI_CHAINS],
                        .chain_count = counts[TMXI_CHAINS]};
}

tmxc_colliders tmxi_colliders_header(const tmxi_geometry *geometry) {
    const tmxi_layout *layout = &geometry->solids->layout;
    return (tmxc_colliders){.orientation = layout->orientation,
                            .width = layout->width,
                            .height = layout->height,
                            .tile_width = layout->tile_width,
                            .tile_height = layout->tile_height,
                            .infinite = layout->infinite,
                            .pixels_per_meter = geometry->metre,
                            .y_up = geometry->y_up,
                            .source = geometry->solids->source,
                            .cell_count = geometry->solids->cell_count,
                            .materials = geometry->materials,
                            .material_count = geometry->material_count,
                            .building_count = geometry->solids->building_count,
                            .summary = geometry->summary,
                            .maps = geometry->solids->maps,
                            .map_count = geometry->solids->map_count};
}

bool tmxi_colliders_make(const tmxi_geometry *geometry, tmxi_colliders *colliders) {
    const uint64_t *counts = geometry->stats.shapes;
    tmxc_colliders *file = &colliders->public_data;
    *file = tmxi_colliders_header(geometry);
    colliders->solids = geometry->solids;
    colliders->material_numbers = geometry->material_numbers;
    size_t point_count = 0; /* Or more: boxes and circles have corners too. */
    for (size_t i = 0; i < geometry->solids->layers.count; i++) {
        point_count += geometry->layers[i].shapes.corners.count;
    }
    file->buildings = colliders->buildings =
        tmxi_allocate(file->building_count, sizeof(tmxc_building));
    file->boxes = colliders->boxes = tmxi_allocate(counts[TMXI_BOXES], sizeof(tmxc_box));
    file->polygons = colliders->polygons =
        tmxi_allocate(counts[TMXI_POLYGONS], sizeof(tmxc_polygon));
    file->circles = colliders->circles = tmxi_allocate(counts[TMXI_CIRCLES], sizeof(tmxc_circle));
    file->chains = colliders->chains = tmxi_allocate(counts[TMXI_CHAINS], sizeof(tmxc_chain));
    colliders->points = tmxi_allocate(point_count, sizeof(tmxc_point));
    colliders->segments = tmxi_allocate(geometry->stats.chain_points, sizeof(uint32_t));
    converter state = {.colliders = colliders,
                       .next_point = colliders->points,
                       .next_segment = colliders->segments};
    bool ok = file->buildings && file->boxes && file->polygons && file->circles && file->chains &&
              colliders->points && colliders->segments;
    for (size_t i = 0; ok && i < file->building_count; i++) {
        add_building(&state, geometry, i);
    }
    return ok;
}

void tmxi_colliders_free(tmxi_colliders *colliders) {
    free(colliders->buildings);
    free(colliders->boxes);
    free(colliders->polygons);
    free(colliders->circles);
    free(colliders->chains);
    free(colliders->points);
    free(colliders->segments);
    tmxi_arena_free(&colliders->objects);
}

/* The subtraction is done in pixels, where it leaves no noise in the last digits. */
static void move_point(const tmxi_colliders *colliders, tmxi_point origin, double *x, double *y) {
    double scale = colliders->public_data.pixels_per_meter;
    bool y_up = colliders->public_data.y_up;
    tmxi_point at = tmxi_minus(tmxi_in_pixels(colliders, (tmxc_point){*x, *y}), origin);
    *x = tmxi_quantize(at.x) / scale;
    *y = tmxi_quantize(y_up ? -at.y : at.y) / scale;
}

static void move_points(tmxi_colliders *colliders, tmxi_point origin, const tmxc_point *points,
                        size_t count) {
    tmxc_point *own = colliders->points + (points - colliders->points);
    for (size_t i = 0; i < count; i++) {
        move_point(colliders, origin, &own[i].x, &own[i].y);
    }
}

void tmxi_colliders_move_origin(tmxi_colliders *colliders, size_t building, tmxi_point origin) {
    const tmxc_building *moved = &colliders->buildings[building];
    tmxc_box *boxes = colliders->boxes + (moved->boxes - colliders->boxes);
    tmxc_circle *circles = colliders->circles + (moved->circles - colliders->circles);
    for (size_t i = 0; i < moved->box_count; i++) {
        move_point(colliders, origin, &boxes[i].cx, &boxes[i].cy);
    }
    for (size_t i = 0; i < moved->circle_count; i++) {
        move_point(colliders, origin, &circles[i].cx, &circles[i].cy);
    }
    for (size_t i = 0; i < moved->polygon_count; i++) {
        move_points(colliders, origin, moved->polygons[i].points, moved->polygons[i].point_count);
    }
    for (size_t i = 0; i < moved->chain_count; i++) {
        move_points(colliders, origin, moved->chains[i].points, moved->chains[i].point_count);
    }
}
