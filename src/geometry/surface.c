/* Each shape that touches a point is solid in a wedge around it. The surface is straight and open
 * there if the wedges leave a gap of exactly half a turn. */
#include "geometry/surface.h"

#include <stdlib.h>

#include "geometry/polygon/cover.h"

#define HALF_TURN 2.0
#define FULL_TURN 4.0
#define SAME_ANGLE 1e-4 /* About 0.01 degrees. */

enum {
    MOST_SHAPES_ASKED = 1000
}; /* About one point, so that a heap of shapes takes linear time. */

/* ---- Making it ---- */

static bool paint_ground(tmxi_surface *surface, const tmxi_collision_class *classes) {
    const tmxi_runs *runs = &surface->ground->whole;
    tmxi_grid grid = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < runs->count; i++) {
        const tmxi_run *run = &runs->items[i];
        tmxi_cell cell = {run->start, run->y};
        if (surface->lattice->kind == TMXI_DIAMOND) {
            cell = tmxi_lattice_straighten(surface->lattice, cell);
        }
        ok = !classes[run->material].blocks ||
             tmxi_grid_paint(&grid, cell.x, cell.y, run->end - run->start, 0);
    }
    for (size_t i = 0; ok && i < grid.words.count; i++) {
        uint64_t *bits = tmxi_table_slot(&surface->words, grid.words.items[i].key);
        ok = bits && (*bits |= grid.words.items[i].bits);
    }
    tmxi_grid_free(&grid);
    return ok;
}

static bool add_shape(tmxi_surface *surface, tmxi_shape_kind kind, const tmxi_corner *corners,
                      size_t count, tmxi_point offset) {
    tmxi_tree_node leaf = {.first = (uint32_t)surface->shapes.list.count};
    tmxi_corner *added = tmxi_shapes_add(&surface->shapes, (tmxi_shape){.kind = kind}, count);
    if (!added) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        added[i].at = tmxi_plus(corners[i].at, offset);
    }
    tmxi_bounds box = tmxi_ring_bounds(added, count);
    tmxi_point margin = {TMXI_TOUCHING, TMXI_TOUCHING};
    leaf.bounds = (tmxi_bounds){tmxi_minus(box.least, margin), tmxi_plus(box.most, margin)};
    return TMXI_PUSH(surface->tree, leaf);
}

static bool add_shapes(tmxi_surface *surface, const tmxi_shapes *shapes, tmxi_point offset,
                       const tmxi_collision_class *classes) {
    bool ok = true;
    for (size_t i = 0; ok && i < shapes->list.count; i++) {
        const tmxi_shape *shape = &shapes->list.items[i];
        const tmxi_corner *corners = tmxi_corners_of(shapes, shape);
        if (!shape->count || !classes[shape->material].blocks) {
            continue;
        }
        if (shape->kind != TMXI_LINE) {
            ok = add_shape(surface, shape->kind, corners, shape->count, offset);
        }
        for (size_t at = 0; ok && shape->kind == TMXI_LINE && at + 1 < shape->count; at++) {
            ok = add_shape(surface, TMXI_LINE, corners + at, 2, offset);
        }
    }
    return ok;
}

bool tmxi_surface_make(const tmxi_solids *solids, tmxi_surface *surface) {
    const tmxi_cell_layers *layers = &solids->layers;
    const tmxi_cell_layer *ground = layers->items;
    for (size_t i = 1; i < layers->count; i++) {
        ground = layers->items[i].whole.count > ground->whole.count ? &layers->items[i] : ground;
    }
    surface->lattice = &solids->layout.lattice;
    surface->ground = ground;
    surface->plane =
        tmxi_then(surface->lattice->plane, tmxi_translate(ground->offset.x, ground->offset.y));
    tmxi_affine back = surface->inverse = tmxi_inverse(surface->plane);
    surface->reach = tmxi_times((tmxi_point){fabs(back.across.x) + fabs(back.down.x),
                                             fabs(back.across.y) + fabs(back.down.y)},
                                TMXI_TOUCHING);
    tmxi_shape_options options = {.lattice = surface->lattice, .classes = solids->classes.items};
    bool ok = paint_ground(surface, options.classes);
    for (size_t i = 0; ok && i < layers->count; i++) {
        const tmxi_cell_layer *layer = &layers->items[i];
        tmxi_shapes cells = {0};
        ok = (layer == ground || tmxi_cover_with_shapes(layer, &layer->whole, &options, &cells)) &&
             add_shapes(surface, &cells, layer->offset, options.classes) &&
             add_shapes(surface, &layer->shapes, layer->offset, options.classes);
        tmxi_shapes_free(&cells);
    }
    return ok && tmxi_bounds_tree_build(&surface->tree);
}

void tmxi_surface_free(tmxi_surface *surface) {
    tmxi_table_free(&surface->words);
    tmxi_shapes_free(&surface->shapes);
    free(surface->tree.items);
    free(surface->wedges.items);
}

/* ---- Wedges. Each of these returns false if the point is buried in the shape. ---- */

/* A number that grows with a direction's angle, and by HALF_TURN to the opposite direction. Unlike
 * atan2, it is the same on every machine. */
static double angle_of(tmxi_point way) {
    double share = way.x / (fabs(way.x) + fabs(way.y));
    return way.y < 0 ? 3 + share : 1 - share;
}

static void add_wedge(tmxi_surface *surface, tmxi_point first, tmxi_point last) {
    tmxi_wedge wedge = {.start = angle_of(first), .end = angle_of(last), .last = last};
    wedge.end += wedge.end < wedge.start ? FULL_TURN : 0;
    size_t count = surface->wedges.count;
    const tmxi_wedge *before = count ? &surface->wedges.items[count - 1] : NULL;
    if (!before || before->start != wedge.start || before->end != wedge.end) {
        surface->failed |= !TMXI_PUSH(surface->wedges, wedge);
    }
}

static bool is_near(tmxi_point one, tmxi_point other) {
    return fabs(one.x - other.x) <= TMXI_TOUCHING && fabs(one.y - other.y) <= TMXI_TOUCHING;
}

static bool touch_convex(tmxi_surface *surface, const tmxi_corner *corners, size_t count,
                         tmxi_point point) {
    /* The first and the last side that the point is on. Collinear sides count as one. */
    tmxi_point sides[2] = {{0, 0}, {0, 0}};
    size_t found = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        tmxi_point side = tmxi_minus(corners[i].at, corners[before].at);
        double depth = tmxi_cross(side, tmxi_minus(point, corners[before].at));
        if (depth * depth > TMXI_TOUCHING * TMXI_TOUCHING * tmxi_dot(side, side)) {
            if (depth < 0) {
                return true;
            }
        } else if (!is_near(corners[i].at, corners[before].at) &&
                   (found < 2 || tmxi_cross(sides[0], sides[1]) == 0)) {
            sides[1] = side;
            sides[0] = found++ ? sides[0] : side;
        }
    }
    if (found) {
        size_t leaving = tmxi_cross(sides[0], sides[1]) > 0;
        add_wedge(surface, sides[leaving], tmxi_times(sides[!leaving], -1));
    }
    return found > 0;
}

static bool touch_segment(tmxi_surface *surface, const tmxi_corner *ends, tmxi_point point) {
    bool is_on = is_near(point, tmxi_nearest_on(ends[0].at, ends[1].at, point));
    for (size_t i = 0; is_on && i < 2; i++) {
        tmxi_point way = tmxi_minus(ends[i].at, ends[!i].at);
        if (!is_near(point, ends[i].at) && !is_near(ends[0].at, ends[1].at)) {
            add_wedge(surface, way, way);
        }
    }
    return true;
}

/* A circle is never part of a straight stretch, so its wedge is a little less than half a turn. */
static bool touch_circle(tmxi_surface *surface, const tmxi_corner *square, tmxi_point point) {
    tmxi_point centre = tmxi_times(tmxi_plus(square[0].at, square[1].at), 0.5);
    double distance = tmxi_distance(point, centre);
    double depth = centre.x - square[0].at.x - distance;
    if (fabs(depth) <= TMXI_TOUCHING && distance > 0) {
        tmxi_point inward = tmxi_minus(centre, point);
        tmxi_point tangent = {inward.y, -inward.x};
        tmxi_point lean = tmxi_times(inward, 10 * SAME_ANGLE);
        add_wedge(surface, tmxi_plus(lean, tangent), tmxi_minus(lean, tangent));
    }
    return depth <= TMXI_TOUCHING;
}

static bool touch_shapes(tmxi_surface *surface, tmxi_point point) {
    tmxi_tree_search search;
    tmxi_tree_search_start(&search, &surface->tree, point);
    bool is_open = true;
    for (uint32_t number, asked = 0;
         is_open && asked < MOST_SHAPES_ASKED && tmxi_tree_search_next(&search, &number); asked++) {
        const tmxi_shape *shape = &surface->shapes.list.items[number];
        const tmxi_corner *corners = tmxi_corners_of(&surface->shapes, shape);
        is_open = shape->kind == TMXI_CIRCLE ? touch_circle(surface, corners, point)
                  : shape->kind == TMXI_LINE ? touch_segment(surface, corners, point)
                                             : touch_convex(surface, corners, shape->count, point);
    }
    return is_open;
}

/* `cell` is as in the table of words. */
static bool touch_cell(tmxi_surface *surface, tmxi_cell cell, tmxi_point point) {
    uint64_t key = tmxi_cell_key(cell.x, cell.y);
    if (!(tmxi_table_get(&surface->words, key & ~(uint64_t)63) >> (key & 63) & 1)) {
        return true;
    }
    if (surface->lattice->kind == TMXI_DIAMOND) {
        cell = tmxi_lattice_unstraighten(surface->lattice, cell);
    }
    tmxi_point points[TMXI_MOST_CELL_CORNERS];
    tmxi_corner corners[TMXI_MOST_CELL_CORNERS];
    size_t count = tmxi_lattice_outline(surface->lattice, cell, points);
    for (size_t i = 0; i < count; i++) {
        corners[i].at = points[i];
    }
    return touch_convex(surface, corners, count, tmxi_minus(point, surface->ground->offset));
}

static bool touch_hexagons(tmxi_surface *surface, tmxi_point point) {
    tmxi_cell cells[1 + TMXI_MOST_NEIGHBOURS] = {
        tmxi_lattice_cell_at(surface->lattice, tmxi_minus(point, surface->ground->offset))};
    size_t count = 1 + tmxi_lattice_neighbours(surface->lattice, cells[0], false, cells + 1);
    bool is_open = true;
    for (size_t i = 0; is_open && i < count; i++) {
        is_open = touch_cell(surface, cells[i], point);
    }
    return is_open;
}

static bool touch_squares(tmxi_surface *surface, tmxi_point point) {
    tmxi_point at = tmxi_apply(&surface->inverse, point);
    if (!(fabs(at.x) < INT32_MAX - 2 && fabs(at.y) < INT32_MAX - 2)) {
        return true;
    }
    tmxi_point reach = {fmin(surface->reach.x, 0.5), fmin(surface->reach.y, 0.5)};
    bool is_open = true;
    for (int32_t y = (int32_t)floor(at.y - reach.y); y <= at.y + reach.y; y++) {
        for (int32_t x = (int32_t)floor(at.x - reach.x); is_open && x <= at.x + reach.x; x++) {
            is_open = touch_cell(surface, (tmxi_cell){x, y}, point);
        }
    }
    return is_open;
}

/* ---- Gaps ---- */

/* Of a surface that runs this way, and is open on its right. */
static tmxi_facing facing_of(const tmxi_surface *surface, tmxi_point way) {
    const tmxi_affine *back = &surface->inverse;
    way = tmxi_plus(tmxi_times(back->across, way.x), tmxi_times(back->down, way.y));
    if (fabs(way.y) > fabs(way.x) * (1 + SAME_ANGLE)) {
        return TMXI_WALL;
    }
    return way.x * tmxi_determinant(back) < 0 ? TMXI_FLOOR : TMXI_CEILING;
}

static int by_start(const void *first, const void *second) {
    const tmxi_wedge *one = first;
    const tmxi_wedge *other = second;
    return (one->start > other->start) - (one->start < other->start);
}

/* A line is open on both sides, and then counts as a floor. */
static tmxi_facing find_gap(const tmxi_surface *surface) {
    tmxi_wedge *wedges = surface->wedges.items;
    size_t count = surface->wedges.count;
    qsort(wedges, count, sizeof *wedges, by_start);
    tmxi_wedge farthest = wedges[0];
    for (size_t i = 1; i < count; i++) {
        farthest = wedges[i].end > farthest.end ? wedges[i] : farthest;
    }
    farthest.end -= FULL_TURN;
    tmxi_facing best = TMXI_FACINGS;
    for (size_t i = 0; i < count; i++) {
        if (fabs(wedges[i].start - farthest.end - HALF_TURN) <= SAME_ANGLE) {
            tmxi_facing facing = facing_of(surface, farthest.last);
            best = facing < best ? facing : best;
        }
        farthest = wedges[i].end > farthest.end ? wedges[i] : farthest;
    }
    return best;
}

tmxi_facing tmxi_surface_at(tmxi_surface *surface, tmxi_point point) {
    surface->wedges.count = 0;
    bool is_open =
        (surface->lattice->kind == TMXI_HEXAGON ? touch_hexagons : touch_squares)(surface, point) &&
        touch_shapes(surface, point);
    return is_open && surface->wedges.count ? find_gap(surface) : TMXI_FACINGS;
}

bool tmxi_surface_has_shape_at(const tmxi_surface *surface, tmxi_point point) {
    tmxi_tree_search search;
    tmxi_tree_search_start(&search, &surface->tree, point);
    uint32_t number;
    return tmxi_tree_search_next(&search, &number);
}

bool tmxi_turns_at(tmxi_point before, tmxi_point corner, tmxi_point after) {
    double turn = fabs(angle_of(tmxi_minus(before, corner)) - angle_of(tmxi_minus(after, corner)));
    return fabs(turn - HALF_TURN) > SAME_ANGLE;
}
