#include "extract/sides.h"

bool tmxi_find_sides(tmxi_extractor *state, const tmxi_thing *thing, unsigned *sides) {
    const tmxi_rules *rules = &state->options->rules[TMXI_MATERIAL];
    const tmxi_rule *rule = NULL;
    unsigned any = 0;
    for (size_t i = 0; i < rules->count; i++) {
        any |= rules->items[i].sides;
    }
    bool ok = !any || tmxi_find_rule(state, TMXI_MATERIAL, thing, &rule);
    *sides = rule ? rule->sides : 0;
    return ok;
}

/* `ends` are from the position of `drawn`'s object, if it has one. */
static bool add_side(tmxi_extractor *state, tmxi_drawn_shape drawn, const tmxi_point ends[2],
                     tmxi_shapes *shapes) {
    tmxi_object line = {.shape = TMXI_POLYLINE,
                        .x = drawn.object ? drawn.object->x : 0,
                        .y = drawn.object ? drawn.object->y : 0,
                        .points = ends,
                        .point_count = 2};
    size_t first = shapes->list.count;
    drawn.object = &line;
    bool ok = tmxi_add_drawn_shape(state, &drawn, shapes);
    /* All run in reading order, so an edge that two cells share is one line. */
    for (size_t i = first; ok && i < shapes->list.count; i++) {
        tmxi_shape *shape = &shapes->list.items[i];
        tmxi_corner *corners = tmxi_corners_of(shapes, shape);
        shape->is_side = true;
        if (tmxi_point_precedes(corners[shape->count - 1].at, corners[0].at)) {
            tmxi_ring_reverse(corners, shape->count, false);
        }
    }
    return ok;
}

/* The name of the edge that lies this `way` from a cell's centre. The top of a cell with four edges
 * is the one towards the row above. A hexagon has two edges on each side that has a tip. */
static tmxi_direction side_at(const tmxi_lattice *lattice, tmxi_point way) {
    bool is_sideways = lattice->has_columns ? fabs(way.x) > TMXI_FLAT : fabs(way.y) <= TMXI_FLAT;
    if (lattice->kind != TMXI_HEXAGON) {
        tmxi_affine inverse = tmxi_inverse(lattice->plane);
        way = tmxi_minus(tmxi_apply(&inverse, way), inverse.origin);
        is_sideways = fabs(way.x) > fabs(way.y);
    }
    return tmxi_direction_along(way, is_sideways);
}

/* The edge that a tile's flips turn onto the one at `index`. The `ways` to the edges are compared
 * as if the cell were as wide as it is high. */
static size_t edge_before_flips(const tmxi_layout *layout, const tmxi_affine *flips,
                                const tmxi_point *ways, size_t count, size_t index) {
    tmxi_affine square = tmxi_scale(1.0 / layout->tile_width, 1.0 / layout->tile_height);
    tmxi_affine turn = tmxi_then(square, *flips);
    tmxi_point wanted = tmxi_apply(&square, ways[index]);
    size_t best = 0;
    for (size_t i = 1; i < count; i++) {
        if (tmxi_distance(tmxi_apply(&turn, ways[i]), wanted) <
            tmxi_distance(tmxi_apply(&turn, ways[best]), wanted)) {
            best = i;
        }
    }
    return best;
}

bool tmxi_add_cell_sides(tmxi_extractor *state, unsigned sides, const tmxi_affine *flips,
                         tmxi_drawn_shape drawn, tmxi_shapes *shapes) {
    const tmxi_layout *layout = &state->solids->layout;
    tmxi_point corners[TMXI_MOST_CELL_CORNERS + 1];
    tmxi_point ways[TMXI_MOST_CELL_CORNERS]; /* From the centre to the middle of each edge. */
    size_t count = tmxi_lattice_outline(&layout->lattice, (tmxi_cell){0, 0}, corners);
    corners[count] = corners[0];
    for (size_t i = 0; i < count; i++) {
        ways[i] = tmxi_times(tmxi_minus(tmxi_plus(corners[i], corners[i + 1]),
                                        tmxi_plus(corners[0], corners[count / 2])),
                             0.5);
    }
    drawn.to_screen = tmxi_translate(0, 0);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        size_t edge = edge_before_flips(layout, flips, ways, count, i);
        ok = !(sides >> side_at(&layout->lattice, ways[edge]) & 1) ||
             add_side(state, drawn, &corners[i], shapes);
    }
    return ok;
}

bool tmxi_add_shape_or_sides(tmxi_extractor *state, const tmxi_thing *thing,
                             const tmxi_drawn_shape *drawn, tmxi_shapes *shapes) {
    const tmxi_object *object = drawn->object;
    unsigned sides = 0;
    if (drawn->material != TMXI_WALKABLE && !tmxi_find_sides(state, thing, &sides)) {
        return false;
    }
    bool is_rectangle = object->shape == TMXI_RECTANGLE && !object->gid;
    if (sides && !is_rectangle &&
        !tmxi_warn_once(&state->map->reporter, &state->warned,
                        TMXI_ABOUT(TMXI_SIDES_UNUSED, TMXI_OF(drawn->owner), .setting = "material"),
                        "%s: only a cell or a rectangle has sides, so this shape stays whole; draw "
                        "a polyline in its place",
                        drawn->owner.words)) {
        return tmxi_no_memory(state->error);
    }
    if (!sides || !is_rectangle) {
        return tmxi_add_drawn_shape(state, drawn, shapes);
    }
    const tmxi_point corners[] = {
        {0, 0}, {object->width, 0}, {object->width, object->height}, {0, object->height}, {0, 0}};
    bool ok = true;
    for (tmxi_direction side = 0; ok && side < TMXI_DIRECTIONS; side++) {
        ok = !(sides >> side & 1) || add_side(state, *drawn, &corners[side], shapes);
    }
    return ok;
}
