/* A Godot 4 scene, in pixels with y down: a body for each material of each building. Godot reads
 * JSON's strings, lists and tables as they are. */
#include "export/formats.h"

#include <stdlib.h>

#include "base/quote.h"
#include "export/colliders.h"
#include "export/format_parts.h"
#include "export/format_record.h"
#include "export/json.h"
#include "export/scene.h"
#include "geometry/record.h"
#include "settings/material_keys.h"

/* Past this many pixels, Godot's 32-bit floats cannot hold the half in a box's centre. */
enum { FARTHEST = 1 << 23 };

/* What becomes one CollisionShape2D: a box, polygon or circle, or some segments of a chain. */
typedef struct {
    tmxi_collider_kind kind;
    size_t index;        /* In the building's list of that kind. */
    size_t first, count; /* Of the segments. */
    const tmxc_material *material;
} piece;

typedef struct {
    const tmxc_colliders *file;
    const tmxc_building *building; /* The one being written. */
    TMXI_ARRAY(piece) pieces;      /* Its own. */
    tmxi_scene scene;
    bool is_too_far;
    tmxi_point too_far;
} writer;

static tmxi_point in_pixels(writer *state, double x, double y) {
    tmxi_point at = tmxi_in_pixels((const tmxi_colliders *)state->file, (tmxc_point){x, y});
    if (!state->is_too_far && fmax(fabs(at.x), fabs(at.y)) > FARTHEST) {
        state->is_too_far = true;
        state->too_far = at;
    }
    return at;
}

static void put_pair(tmxi_buffer *out, const char *before, tmxi_point point) {
    tmxi_put_number_after(out, before, tmxi_quantize(point.x));
    tmxi_put_number_after(out, ", ", tmxi_quantize(point.y));
}

static void put_vector(tmxi_buffer *out, const char *property, tmxi_point point) {
    tmxi_put(out, property);
    put_pair(out, " = Vector2(", point);
    tmxi_put(out, ")\n");
}

static void put_text(tmxi_buffer *out, const char *before, const char *text) {
    tmxi_put(out, before);
    tmxi_put_json_string(out, text);
    tmxi_put(out, "\n");
}

static void put_object(writer *state, const tmxc_object *object) {
    if (object) {
        tmxi_record record = *(const tmxi_record *)object;
        tmxi_point at = in_pixels(state, object->x, object->y);
        record.data.x = at.x;
        record.data.y = at.y;
        tmxi_put(&state->scene.nodes, "metadata/object = ");
        tmxi_put_record(&state->scene.nodes, &tmxi_json_syntax, &record.data);
        tmxi_put(&state->scene.nodes, "\n");
    }
}

/* ---- Shapes ---- */

/* An area ignores one-way shapes, as a sensor does. */
static bool is_one_way(const tmxc_material *material) {
    return material->one_way && !material->sensor;
}

/* A one-way shape of Godot holds on its own upper side. So its node is turned this many quarters
 * clockwise, and its points are turned back. */
static int quarters_of(const tmxc_material *material) {
    return is_one_way(material) ? (int)tmxi_material_direction(material) : 0;
}

static tmxi_point turned_back(tmxi_point point, const piece *shape) {
    for (int quarters = quarters_of(shape->material); quarters; quarters--) {
        point = (tmxi_point){point.y, -point.x};
    }
    return point;
}

/* Begins the node, at `place`. It is named after that, unless a designer has named it. */
static void begin_shape(writer *state, const piece *shape, const char *word, tmxi_point place,
                        const tmxc_object *object) {
    static const char *const rotations[TMXI_DIRECTIONS] = {
        "", "rotation = 1.5707964\n", "rotation = 3.1415927\n", "rotation = -1.5707964\n"};
    tmxi_scene *scene = &state->scene;
    if (object && *object->name) {
        tmxi_put(&scene->name, object->name);
    } else {
        tmxi_put(&scene->name, word);
        tmxi_put_number_after(&scene->name, " ", floor(place.x));
        tmxi_put_number_after(&scene->name, ",", floor(place.y));
    }
    tmxi_scene_grandchild(scene, "CollisionShape2D");
    put_vector(&scene->nodes, "position", place);
    tmxi_put(&scene->nodes, rotations[quarters_of(shape->material)]);
    tmxi_put(&scene->nodes, is_one_way(shape->material) ? "one_way_collision = true\n" : "");
    put_object(state, object);
}

static void end_shape(writer *state, const char *type, tmxc_rect cells) {
    tmxi_scene_resource(&state->scene, "shape", type, SIZE_MAX);
    if (cells.width) {
        tmxi_put_rect(&state->scene.nodes, "metadata/cells = Rect2i(", cells, ")\n");
    }
}

static void put_box(writer *state, const piece *shape) {
    const tmxc_box *box = &state->building->boxes[shape->index];
    tmxi_point low = in_pixels(state, box->cx - box->hw, box->cy - box->hh);
    tmxi_point high = in_pixels(state, box->cx + box->hw, box->cy + box->hh);
    tmxi_point size = turned_back(tmxi_minus(high, low), shape);
    begin_shape(state, shape, "Box", in_pixels(state, box->cx, box->cy),
                TMXI_OBJECT_OF(state->file, box, boxes, box));
    put_vector(&state->scene.resource, "size", (tmxi_point){fabs(size.x), fabs(size.y)});
    end_shape(state, "RectangleShape2D", box->cells);
}

static void put_circle(writer *state, const piece *shape) {
    const tmxc_circle *circle = &state->building->circles[shape->index];
    begin_shape(state, shape, "Circle", in_pixels(state, circle->cx, circle->cy),
                TMXI_OBJECT_OF(state->file, circle, circles, circle));
    tmxi_put_number_after(&state->scene.resource, "radius = ",
                          tmxi_quantize(circle->radius * state->file->pixels_per_meter));
    tmxi_put(&state->scene.resource, "\n");
    end_shape(state, "CircleShape2D", (tmxc_rect){0});
}

static tmxi_point corner_at(writer *state, const tmxc_point *points, size_t count, size_t index) {
    return in_pixels(state, points[index % count].x, points[index % count].y);
}

/* Its points are from its first corner in reading order, so that equal polygons share a resource.
 */
static void put_polygon(writer *state, const piece *shape) {
    const tmxc_polygon *polygon = &state->building->polygons[shape->index];
    size_t count = polygon->point_count;
    size_t first = 0;
    for (size_t i = 1; i < count; i++) {
        tmxi_point best = corner_at(state, polygon->points, count, first);
        first = tmxi_point_precedes(corner_at(state, polygon->points, count, i), best) ? i : first;
    }
    tmxi_point place = corner_at(state, polygon->points, count, first);
    begin_shape(state, shape, "Polygon", place,
                TMXI_OBJECT_OF(state->file, polygon, polygons, polygon));
    for (size_t i = 0; i < count; i++) {
        size_t index = state->file->y_up ? first + count - i : first + i;
        put_pair(
            &state->scene.resource, i ? ", " : "points = PackedVector2Array(",
            turned_back(tmxi_minus(corner_at(state, polygon->points, count, index), place), shape));
    }
    tmxi_put(&state->scene.resource, ")\n");
    end_shape(state, "ConvexPolygonShape2D", polygon->cells);
}

static void put_segment(writer *state, const piece *shape) {
    const tmxc_chain *chain = &state->building->chains[shape->index];
    tmxi_point start = corner_at(state, chain->points, chain->point_count, shape->first);
    tmxi_point end = corner_at(state, chain->points, chain->point_count, shape->first + 1);
    begin_shape(state, shape, "Segment", start, TMXI_OBJECT_OF(state->file, chain, chains, chain));
    put_vector(&state->scene.resource, "b", turned_back(tmxi_minus(end, start), shape));
    end_shape(state, "SegmentShape2D", (tmxc_rect){0});
}

/* A segment to a line, so that a diff shows what moved. */
static void put_chain(writer *state, const piece *shape) {
    const tmxc_chain *chain = &state->building->chains[shape->index];
    tmxi_scene *scene = &state->scene;
    tmxi_point place = corner_at(state, chain->points, chain->point_count, shape->first);
    begin_shape(state, shape, chain->hole ? "Hole" : "Chain", place,
                TMXI_OBJECT_OF(state->file, chain, chains, chain));
    put_pair(&scene->resource, "resource_name = \"", place);
    size_t telling_size = scene->resource.size;
    tmxi_put(&scene->resource, "\"\nsegments = PackedVector2Array(");
    for (size_t i = 0; i < 2 * shape->count; i++) {
        tmxi_point at =
            corner_at(state, chain->points, chain->point_count, shape->first + (i + 1) / 2);
        put_pair(&scene->resource, i % 2 ? ", " : i ? ",\n" : "\n", tmxi_minus(at, place));
    }
    tmxi_put(&scene->resource, ")\n");
    tmxi_scene_resource(scene, "shape", "ConcavePolygonShape2D", telling_size);
    tmxi_put_bool_after(&scene->nodes, "metadata/loop = ", chain->loop);
    tmxi_put_bool_after(&scene->nodes, "\nmetadata/hole = ", chain->hole);
    tmxi_put(&scene->nodes, "\n");
}

static void put_piece(writer *state, const piece *shape) {
    if (shape->kind == TMXI_BOXES) {
        put_box(state, shape);
    } else if (shape->kind == TMXI_POLYGONS) {
        put_polygon(state, shape);
    } else if (shape->kind == TMXI_CIRCLES) {
        put_circle(state, shape);
    } else if (is_one_way(shape->material)) {
        put_segment(state, shape);
    } else {
        put_chain(state, shape);
    }
}

/* ---- Bodies ---- */

static void add_piece(writer *state, piece added, uint32_t material) {
    added.material = &state->file->materials[material];
    state->scene.nodes.failed |= !TMXI_PUSH(state->pieces, added);
}

/* Godot lets a body through all of a one-way shape for as long as it touches any of it. So each
 * one-way segment is a piece of its own. */
static void add_stretches(writer *state, size_t index) {
    const tmxc_chain *chain = &state->building->chains[index];
    for (size_t first = 0, end = 1; first < chain->segment_count; end++) {
        uint32_t material = chain->materials[first];
        if (end == chain->segment_count || chain->materials[end] != material ||
            is_one_way(&state->file->materials[material])) {
            add_piece(
                state,
                (piece){.kind = TMXI_CHAINS, .index = index, .first = first, .count = end - first},
                material);
            first = end;
        }
    }
}

/* Not the material's index, which an edit anywhere in the map may change. */
static uint64_t material_key(const void *item) {
    const tmxc_material *material = ((const piece *)item)->material;
    return tmxi_material_is_default(material) ? 0 : tmxi_hash_text(0, material->name);
}

static void list_pieces(writer *state) {
    const tmxc_building *building = state->building;
    state->pieces.count = 0;
    for (size_t i = 0; i < building->box_count; i++) {
        add_piece(state, (piece){.kind = TMXI_BOXES, .index = i}, building->boxes[i].material);
    }
    for (size_t i = 0; i < building->polygon_count; i++) {
        add_piece(state, (piece){.kind = TMXI_POLYGONS, .index = i},
                  building->polygons[i].material);
    }
    for (size_t i = 0; i < building->circle_count; i++) {
        add_piece(state, (piece){.kind = TMXI_CIRCLES, .index = i}, building->circles[i].material);
    }
    for (size_t i = 0; i < building->chain_count; i++) {
        add_stretches(state, i);
    }
    state->scene.nodes.failed |=
        state->file->material_count > 1 && !TMXI_SORT(state->pieces, material_key);
}

static void put_physics_material(tmxi_scene *scene, const tmxc_material *material) {
    if (material->friction >= 0) {
        tmxi_put_number_after(&scene->resource, "friction = ", material->friction);
        tmxi_put(&scene->resource, "\n");
    }
    if (material->restitution >= 0) {
        tmxi_put_number_after(&scene->resource, "bounce = ", material->restitution);
        tmxi_put(&scene->resource, "\n");
    }
    if (material->friction >= 0 || material->restitution >= 0) {
        tmxi_scene_resource(scene, "physics_material_override", "PhysicsMaterial", SIZE_MAX);
    }
}

static void put_body(writer *state, const tmxc_material *material) {
    const tmxc_building *building = state->building;
    const tmxc_object *object = TMXI_OBJECT_OF(state->file, building, buildings, building);
    tmxi_scene *scene = &state->scene;
    tmxi_buffer *out = &scene->nodes;
    bool is_named = object && *object->name;
    tmxi_put(&scene->name, is_named ? object->name : building->id);
    if (!is_named && !tmxi_material_is_default(material)) {
        tmxi_put(&scene->name, " ");
        tmxi_put(&scene->name, material->name);
    }
    tmxi_scene_child(scene, material->sensor ? "Area2D" : "StaticBody2D");
    tmxi_put_integer_after(out, "collision_layer = ", (uint32_t)material->category);
    tmxi_put_integer_after(out, "\ncollision_mask = ", (uint32_t)material->mask);
    tmxi_put(out, "\n");
    if (!material->sensor) {
        put_physics_material(scene, material);
    }
    put_text(out, "metadata/building = ", building->id);
    tmxi_put_integer_after(out, "metadata/cellCount = ", (int64_t)building->cell_count);
    tmxi_put_rect(out, "\nmetadata/bounds = Rect2i(", building->bounds, ")\n");
    put_text(out, "metadata/material = ", material->name);
    tmxi_put(out, "metadata/properties = ");
    tmxi_write_json_properties(material, out);
    tmxi_put(out, "\n");
    put_object(state, object);
}

static void put_building(writer *state) {
    list_pieces(state);
    for (size_t i = 0; i < state->pieces.count; i++) {
        const piece *shape = &state->pieces.items[i];
        if (!i || shape->material != shape[-1].material) {
            put_body(state, shape->material);
        }
        put_piece(state, shape);
    }
}

/* ---- The scene ---- */

static void put_root(writer *state) {
    const tmxc_colliders *file = state->file;
    tmxi_buffer *out = &state->scene.nodes;
    tmxi_scene_root(&state->scene, "Node2D", "Colliders");
    tmxi_put(out, "metadata/tmxcollider = {\"version\": 1, \"map\": ");
    tmxi_write_json_map(file, out);
    tmxi_write_json_maps(file, true, out);
    tmxi_put(out, "}\n");
}

static void put_point(writer *state, const tmxc_object *point) {
    tmxi_scene *scene = &state->scene;
    if (*point->name) {
        tmxi_put(&scene->name, point->name);
    } else {
        tmxi_put_integer_after(&scene->name, "object:", point->id);
    }
    tmxi_scene_child(scene, "Marker2D");
    put_vector(&scene->nodes, "position", in_pixels(state, point->x, point->y));
    put_object(state, point);
}

static bool check_filter(const tmxc_material *material, const char *key, uint64_t bits,
                         const char *path, tmxc_error *error) {
    return tmxi_filter_fits_32_bits(bits) ||
           TMXI_FAIL(error, TMXI_NOT_IN_FORMAT, path,
                     "the %s of material \"%.200s\" tells apart layers above the 32 that Godot "
                     "has; use a number below 4294967296",
                     key, material->name);
}

bool tmxi_write_tscn(const tmxc_colliders *colliders, const char *path, tmxi_buffer *out,
                     tmxc_error *error) {
    path = *path ? path : NULL;
    for (size_t i = 0; i < colliders->material_count; i++) {
        const tmxc_material *material = &colliders->materials[i];
        if (!check_filter(material, "category", material->category, path, error) ||
            !check_filter(material, "mask", material->mask, path, error)) {
            return false;
        }
    }
    writer state = {.file = colliders};
    put_root(&state);
    for (size_t i = 0; i < colliders->building_count; i++) {
        state.building = &colliders->buildings[i];
        put_building(&state);
    }
    for (size_t i = 0; i < colliders->point_count; i++) {
        put_point(&state, colliders->points[i]);
    }
    if (state.is_too_far) {
        char x[TMXI_NUMBER_SIZE + 1];
        char y[TMXI_NUMBER_SIZE + 1];
        tmxi_number_write(x, state.too_far.x);
        tmxi_number_write(y, state.too_far.y);
        tmxi_error_set(error, TMXI_ABOUT(TMXI_NOT_IN_FORMAT, .file = path),
                       "something lies at pixel %s,%s, but Godot's numbers are exact only within "
                       "%d of 0,0; move it nearer",
                       x, y, FARTHEST);
    } else {
        tmxi_scene_write(&state.scene, out);
    }
    tmxi_scene_free(&state.scene);
    free(state.pieces.items);
    return !state.is_too_far;
}
