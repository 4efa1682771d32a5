#include "solid/figures.h"

#include "geometry/convex.h"
#include "geometry/fit.h"
#include "geometry/snap.h"
#include "solid/limits.h"

enum { FEWEST_SIDES = 8, MOST_SIDES = 64 };

/* A curve's sides stray from it by at most this share of a cell's width. */
#define CURVE_SLACK (1.0 / 64)
#define FARTHEST 1e12 /* Pixels. */

typedef struct {
    tmxi_scene *scene;
    const tmxi_drawing *drawing;
    tmxi_pieces outline; /* One piece. */
    bool is_curved;
} tracer;

static tmxi_point on_screen(const tracer *state, double x, double y) {
    const tmxi_object *object = state->drawing->object;
    /* A tile that stands in for a shape hangs from its bottom-left corner. */
    double top = object->gid ? object->y - object->height : object->y;
    return tmxi_apply(&state->drawing->to_screen, (tmxi_point){object->x + x, top + y});
}

static tmxi_corner *start_outline(tracer *state, tmxi_piece_kind kind, size_t count) {
    tmxi_piece model = state->drawing->model;
    model.kind = kind;
    return tmxi_pieces_add(&state->outline, model, count);
}

static bool trace_points(tracer *state, tmxi_piece_kind kind, const tmxi_point *points,
                         size_t count) {
    tmxi_corner *corners = start_outline(state, kind, count);
    for (size_t i = 0; corners && i < count; i++) {
        corners[i].at = on_screen(state, points[i].x, points[i].y);
    }
    if (corners && kind == TMXI_LINE && tmxi_determinant(&state->drawing->to_screen) < 0) {
        tmxi_ring_reverse(corners, count, false); /* What was on its right stays there. */
    }
    return corners != NULL;
}

static size_t count_sides(const tracer *state, double radius) {
    double slack = state->scene->map->tile_width * CURVE_SLACK;
    double needed = TMXI_PI * sqrt(radius / (2 * slack));
    return (size_t)fmax(FEWEST_SIDES, fmin(4 * ceil(needed / 4), MOST_SIDES));
}

/* Four quarters of an ellipse, which in a capsule are a circle's, with straight sides between. */
static bool trace_curve(tracer *state) {
    const tmxi_object *object = state->drawing->object;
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
                tmxi_turn(90 * ((double)quarter + (double)i / (double)per_quarter)).across;
            corners[quarter * (per_quarter + 1) + i].at =
                on_screen(state, x + way.x * radii.x, y + way.y * radii.y);
        }
    }
    return corners != NULL;
}

static bool trace(tracer *state) {
    const tmxi_object *object = state->drawing->object;
    if (object->shape == TMXI_ELLIPSE || object->shape == TMXI_CAPSULE) {
        return trace_curve(state);
    }
    if (object->shape == TMXI_RECTANGLE) {
        const tmxi_point points[] = {
            {0, 0}, {object->width, 0}, {object->width, object->height}, {0, object->height}};
        return trace_points(state, TMXI_LOOP, points, 4);
    }
    return trace_points(state, object->shape == TMXI_POLYLINE ? TMXI_LINE : TMXI_LOOP,
                        object->points, object->point_count);
}

/* Fills `parts` from the outline, which is spent. */
static bool cut_up(tmxi_scene *scene, tmxi_pieces *outline, tmxi_pieces *parts) {
    tmxi_piece *piece = outline->list.items;
    tmxi_corner *corners = tmxi_corners_of(outline, piece);
    if (piece->kind == TMXI_LOOP) {
        piece->count = tmxi_ring_straighten(corners, piece->count, true, TMXI_FLAT);
        if (!tmxi_ring_is_upright_box(corners, piece->count)) {
            return tmxi_convex_pieces(&scene->clipper, outline, tmxi_fit_slack(scene->metre),
                                      parts);
        }
        if (tmxi_ring_area(corners, 4) < 0) {
            tmxi_ring_reverse(corners, 4, true);
        }
        piece->kind = TMXI_CONVEX;
    }
    return tmxi_pieces_copy(parts, outline, piece);
}

/* Adds the parts, unless Box2D can hold none. They are fitted to it later, after they are joined;
 * and in an outline, a sliver among them is not lost. */
static bool add_parts(const tracer *state, double snap, tmxi_pieces *pieces, bool *has_slivers) {
    tmxi_scene *scene = state->scene;
    tmxi_pieces outline = {0};
    tmxi_pieces parts = {0};
    bool ok = tmxi_pieces_copy_all(&outline, &state->outline);
    for (size_t i = 0; ok && i < outline.corners.count; i++) {
        tmxi_point *at = &outline.corners.items[i].at;
        *at = tmxi_fix_point(snap > 0 ? tmxi_snap(&scene->layout.lattice, *at, snap) : *at);
    }
    ok = ok && cut_up(scene, &outline, &parts);
    size_t slivers = 0;
    for (size_t i = 0; ok && i < parts.list.count; i++) {
        tmxi_piece *part = &parts.list.items[i];
        tmxi_pieces_clear(&outline);
        ok = tmxi_pieces_copy(&outline, &parts, part);
        part->is_sliver =
            ok && !tmxi_fit(part->kind, outline.corners.items, part->count, scene->metre);
        slivers += part->is_sliver;
    }
    bool is_lost = slivers == parts.list.count;
    bool is_outlined = tmxi_config_is(scene->config, TMXI_SHAPE, "chains") &&
                       scene->materials.roles.items[state->drawing->model.material].blocks;
    *has_slivers = is_lost || (slivers && !is_outlined);
    ok = ok && (is_lost || tmxi_pieces_copy_all(pieces, &parts));
    tmxi_pieces_free(&outline);
    tmxi_pieces_free(&parts);
    return ok;
}

static const char *find_obstacle(const tracer *state) {
    const tmxi_pieces *outline = &state->outline;
    if (outline->corners.count < 2) {
        return "a point";
    }
    tmxi_point least;
    tmxi_point most;
    tmxi_ring_bounds(outline->corners.items, outline->corners.count, &least, &most);
    if (!(fmax(fmax(-least.x, -least.y), fmax(most.x, most.y)) <= FARTHEST)) {
        return "a shape that is too far away";
    }
    return tmxi_same_point(least, most) ? "a shape without a size" : NULL;
}

bool tmxi_draw(tmxi_scene *scene, const tmxi_drawing *drawing, tmxi_pieces *pieces) {
    tracer state = {scene, drawing};
    tmxi_object_shape shape = drawing->object->shape;
    const char *obstacle = shape == TMXI_POINT ? "a point" : shape == TMXI_TEXT ? "a text" : NULL;
    bool ok = obstacle || trace(&state);
    obstacle = obstacle || !ok ? obstacle : find_obstacle(&state);
    if (ok && !tmxi_check_outline(scene, drawing->owner, &state.outline)) {
        tmxi_pieces_free(&state.outline);
        return false;
    }
    bool has_slivers = false;
    if (ok && !obstacle) {
        size_t before = pieces->list.count;
        double snap = drawing->snaps && !state.is_curved ? scene->snap : 0;
        ok = add_parts(&state, snap, pieces, &has_slivers);
        if (ok && snap > 0 && pieces->list.count == before) { /* Snapping has flattened it. */
            ok = add_parts(&state, 0, pieces, &has_slivers);
        }
        obstacle = !has_slivers                   ? NULL
                   : pieces->list.count == before ? "a sliver"
                                                  : "a hairline part of a shape";
    }
    tmxi_pieces_free(&state.outline);
    return tmxi_scene_check(scene, ok) &&
           (!obstacle ||
            tmxi_scene_warn(scene, "%s: Box2D cannot hold %s, so it is left out; %s",
                            drawing->owner, obstacle,
                            has_slivers ? "redraw it, or lower --ppm" : "redraw or remove it"));
}
