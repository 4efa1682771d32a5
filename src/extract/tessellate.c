#include "extract/tessellate.h"

#include "extract/limits.h"
#include "geometry/polygon/clip_error.h"
#include "geometry/polygon/convex.h"
#include "geometry/polygon/fit.h"
#include "geometry/polygon/snap.h"

enum { FEWEST_SIDES = 8, MOST_SIDES = 64 };

/* A curve's sides stray from it by at most this share of a cell's width. */
#define CURVE_SLACK (1.0 / 64)

typedef struct {
    tmxi_clipper *clipper;
    const tmxi_options *options;
    const tmxi_solids *solids;
    double metre; /* In pixels. */
    const tmxi_drawn_shape *drawn;
    tmxi_shapes outline; /* One shape. */
    bool is_curved;
} outliner;

static tmxi_point on_screen(const outliner *state, double x, double y) {
    const tmxi_object *object = state->drawn->object;
    /* A tile that stands in for a shape hangs from its bottom-left corner. */
    double top = object->gid ? object->y - object->height : object->y;
    return tmxi_apply(&state->drawn->to_screen, (tmxi_point){object->x + x, top + y});
}

static tmxi_corner *start_outline(outliner *state, tmxi_shape_kind kind, size_t count) {
    tmxi_shape model = {
        .kind = kind, .building = state->drawn->building, .material = state->drawn->material};
    return tmxi_shapes_add(&state->outline, model, count);
}

static bool outline_points(outliner *state, tmxi_shape_kind kind, const tmxi_point *points,
                           size_t count) {
    tmxi_corner *corners = start_outline(state, kind, count);
    for (size_t i = 0; corners && i < count; i++) {
        corners[i].at = on_screen(state, points[i].x, points[i].y);
    }
    if (corners && kind == TMXI_LINE && tmxi_determinant(&state->drawn->to_screen) < 0) {
        tmxi_ring_reverse(corners, count, false); /* What was on its right stays there. */
    }
    return corners != NULL;
}

static size_t count_sides(const outliner *state, double radius) {
    double slack = state->solids->layout.tile_width * CURVE_SLACK;
    double needed = TMXI_PI * sqrt(radius / (2 * slack));
    return (size_t)fmax(FEWEST_SIDES, fmin(4 * ceil(needed / 4), MOST_SIDES));
}

/* Four quarters of an ellipse, which in a capsule are a circle's, with straight sides between. */
static bool outline_curve(outliner *state) {
    const tmxi_object *object = state->drawn->object;
    tmxi_point middle = {object->width / 2, object->height / 2};
    tmxi_point radii = {fabs(middle.x), fabs(middle.y)};
    if (object->shape == TMXI_CAPSULE) {
        radii.x = radii.y = fmin(radii.x, radii.y);
    }
    tmxi_point apart = {fabs(middle.x) - radii.x, fabs(middle.y) - radii.y};
    tmxi_point centre = on_screen(state, middle.x, middle.y);
    tmxi_point across = tmxi_minus(on_screen(state, middle.x + radii.x, middle.y), centre);
    tmxi_point down = tmxi_minus(on_screen(state, middle.x, middle.y + radii.y), centre);
    double radius = sqrt(fmax(tmxi_dot(across, across), tmxi_dot(down, down)));
    bool is_circle = apart.x + apart.y <= TMXI_FLAT &&
                     fabs(tmxi_dot(across, across) - tmxi_dot(down, down)) <= TMXI_FLAT * radius &&
                     fabs(tmxi_dot(across, down)) <= TMXI_FLAT * radius;
    size_t per_quarter = count_sides(state, radius) / 4;
    tmxi_corner *corners = start_outline(state, is_circle ? TMXI_CIRCLE : TMXI_LOOP,
                                         is_circle ? 2 : 4 * per_quarter + 4);
    state->is_curved = true;
    if (corners && is_circle) {
        corners[0].at = tmxi_minus(centre, (tmxi_point){radius, radius});
        corners[1].at = tmxi_plus(centre, (tmxi_point){radius, radius});
    }
    for (size_t quarter = 0; corners && !is_circle && quarter < 4; quarter++) {
        double x = middle.x + (quarter == 0 || quarter == 3 ? apart.x : -apart.x);
        double y = middle.y + (quarter < 2 ? apart.y : -apart.y);
        for (size_t i = 0; i <= per_quarter; i++) {
            tmxi_point way =
                tmxi_rotate(90 * ((double)quarter + (double)i / (double)per_quarter)).across;
            corners[quarter * (per_quarter + 1) + i].at =
                on_screen(state, x + way.x * radii.x, y + way.y * radii.y);
        }
    }
    return corners != NULL;
}

static bool is_closed_line(const tmxi_object *object) {
    const tmxi_point *points = object->points;
    if (object->shape != TMXI_POLYLINE || object->point_count < 4 ||
        tmxi_distance(points[0], points[object->point_count - 1]) > TMXI_TOUCHING) {
        return false;
    }
    double area = 0; /* A line that only goes back the way it came has none. */
    for (size_t i = 2; i < object->point_count; i++) {
        area += tmxi_cross(tmxi_minus(points[i - 1], points[0]), tmxi_minus(points[i], points[0]));
    }
    return fabs(area) > TMXI_FLAT;
}

static bool outline_object(outliner *state) {
    const tmxi_object *object = state->drawn->object;
    if (object->shape == TMXI_ELLIPSE || object->shape == TMXI_CAPSULE) {
        return outline_curve(state);
    }
    if (object->shape == TMXI_RECTANGLE) {
        const tmxi_point points[] = {
            {0, 0}, {object->width, 0}, {object->width, object->height}, {0, object->height}};
        return outline_points(state, TMXI_LOOP, points, 4);
    }
    if (state->options->fill_closed_lines && is_closed_line(object)) {
        return outline_points(state, TMXI_LOOP, object->points, object->point_count - 1);
    }
    return outline_points(state, object->shape == TMXI_POLYLINE ? TMXI_LINE : TMXI_LOOP,
                          object->points, object->point_count);
}

/* Fills `parts` from the outline, which it uses up. */
static bool cut_up(const outliner *state, tmxi_shapes *outline, tmxi_shapes *parts) {
    tmxi_shape *shape = outline->list.items;
    tmxi_corner *corners = tmxi_corners_of(outline, shape);
    if (shape->kind == TMXI_LOOP) {
        shape->count = tmxi_ring_simplify(corners, shape->count, true, TMXI_FLAT);
        if (!tmxi_ring_is_upright_box(corners, shape->count)) {
            return tmxi_convex_shapes(state->clipper, outline, state->metre, parts);
        }
        if (tmxi_ring_area(corners, 4) < 0) {
            tmxi_ring_reverse(corners, 4, true);
        }
        shape->kind = TMXI_CONVEX;
    }
    return tmxi_shapes_copy(parts, outline, shape);
}

/* Adds the convex parts of the outline, unless all are slivers that Box2D cannot hold. Slivers stay
 * for now: they may join a neighbour, or become part of a chain. */
static bool add_parts(const outliner *state, double snap, tmxi_shapes *shapes, bool *has_slivers) {
    tmxi_shapes outline = {0};
    tmxi_shapes parts = {0};
    bool ok = tmxi_shapes_copy_all(&outline, &state->outline);
    for (size_t i = 0; ok && i < outline.corners.count; i++) {
        tmxi_point *at = &outline.corners.items[i].at;
        *at = tmxi_quantize_point(snap > 0 ? tmxi_snap(&state->solids->layout.lattice, *at, snap)
                                           : *at);
    }
    ok = ok && cut_up(state, &outline, &parts);
    size_t slivers = 0;
    for (size_t i = 0; ok && i < parts.list.count; i++) {
        tmxi_shape *part = &parts.list.items[i];
        tmxi_shapes_clear(&outline);
        ok = tmxi_shapes_copy(&outline, &parts, part);
        part->is_sliver =
            ok && !tmxi_fit(part->kind, outline.corners.items, part->count, state->metre);
        slivers += part->is_sliver;
    }
    bool is_clear = state->drawn->material == TMXI_WALKABLE;
    bool is_lost = slivers == parts.list.count;
    bool is_outlined = state->options->shape != TMXI_AS_BOXES && !is_clear &&
                       state->solids->classes.items[state->drawn->material].blocks;
    *has_slivers = !is_clear && (is_lost || (slivers && !is_outlined));
    ok = ok && (is_lost || tmxi_shapes_copy_all(shapes, &parts));
    tmxi_shapes_free(&outline);
    tmxi_shapes_free(&parts);
    return ok;
}

/* Words for what makes the outline unusable, or NULL. */
static const char *find_obstacle(const outliner *state) {
    const tmxi_shapes *outline = &state->outline;
    if (outline->corners.count < 2) {
        return "a point";
    }
    tmxi_bounds box = tmxi_ring_bounds(outline->corners.items, outline->corners.count);
    if (!(fmax(fmax(-box.least.x, -box.least.y), fmax(box.most.x, box.most.y)) <= TMXI_FARTHEST)) {
        return "a shape that is too far away";
    }
    return tmxi_same_point(box.least, box.most) ? "a shape without a size" : NULL;
}

bool tmxi_tessellate(tmxi_tessellator *tessellator, const tmxi_map *map,
                     const tmxi_options *options, const tmxi_solids *solids,
                     const tmxi_drawn_shape *drawn, tmxi_shapes *out, tmxc_error *error) {
    outliner state = {.clipper = &tessellator->clipper,
                      .options = options,
                      .solids = solids,
                      .metre = options->ppm > 0 ? options->ppm : map->tile_width,
                      .drawn = drawn};
    tmxi_object_shape kind = drawn->object->shape;
    const char *obstacle = kind == TMXI_POINT ? "a point" : kind == TMXI_TEXT ? "a text" : NULL;
    bool stays_hollow =
        drawn->owner.tile && !options->fill_closed_lines && is_closed_line(drawn->object);
    bool ok = (obstacle || outline_object(&state)) &&
              (!stays_hollow || tmxi_dictionary_slot(&tessellator->hollow, 0, drawn->owner.tile));
    obstacle = obstacle || !ok ? obstacle : find_obstacle(&state);
    if (ok &&
        !tmxi_check_outline(map, drawn->owner, &state.outline, &tessellator->point_count, error)) {
        tmxi_shapes_free(&state.outline);
        return false;
    }
    bool has_slivers = false;
    if (ok && !obstacle) {
        size_t before = out->list.count;
        double snap = drawn->snaps && !state.is_curved ? options->snap : 0;
        ok = add_parts(&state, snap, out, &has_slivers);
        if (ok && snap > 0 && out->list.count == before) { /* Snapping has flattened it. */
            ok = add_parts(&state, 0, out, &has_slivers);
        }
        obstacle = !has_slivers                ? NULL
                   : out->list.count == before ? "a sliver"
                                               : "a hairline part of a shape";
    }
    tmxi_shapes_free(&state.outline);
    if (ok && obstacle && drawn->material != TMXI_WALKABLE) {
        ok = tmxi_warn_once(&map->reporter, &tessellator->warned,
                            TMXI_ABOUT(TMXI_SHAPE_DROPPED, TMXI_OF(drawn->owner),
                                       .setting = has_slivers ? "ppm" : NULL,
                                       .advice = has_slivers ? ", or lower --ppm" : NULL),
                            "%s: Box2D cannot hold %s, so it is left out; redraw %s",
                            drawn->owner.words, obstacle, has_slivers ? "it" : "or remove it");
    }
    return ok || tmxi_clipper_fail(state.clipper,
                                   (tmxi_subject){.file = map->source.name, TMXI_OF(drawn->owner)},
                                   drawn->owner.words, error);
}

void tmxi_tessellator_free(tmxi_tessellator *tessellator) {
    tmxi_clipper_free(&tessellator->clipper);
    tmxi_dictionary_free(&tessellator->warned);
    tmxi_dictionary_free(&tessellator->hollow);
}
