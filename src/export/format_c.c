/* The collider file as a header of constants for C99 and C++.
 *
 * Its structs have the members of the library's, by name, so that one loader serves both. C has no
 * empty arrays, so an empty list is NULL. */
#include "export/formats.h"

#include <inttypes.h>

#include "base/path.h"
#include "base/quote.h"
#include "base/table.h"
#include "export/format_parts.h"

#define NAME_ENDING "colliders"

static const char types[] =
    "/* Written by tmxcollider export. Change the map, not this file. */\n"
    "#ifndef TMXCOLLIDER_LEVEL_VERSION\n"
    "#define TMXCOLLIDER_LEVEL_VERSION 1\n"
    "\n"
    "#include <stdbool.h>\n"
    "#include <stddef.h>\n"
    "#include <stdint.h>\n"
    "\n"
    "#ifdef __GNUC__\n"
    "#define TMXCOLLIDER_MAYBE_UNUSED __attribute__((unused))\n"
    "#else\n"
    "#define TMXCOLLIDER_MAYBE_UNUSED\n"
    "#endif\n"
    "\n"
    "/* Shapes are in metres. `cells` and `bounds` are in Tiled's cells, and all 0 if there are\n"
    " * none. A `material` is an index into the level's `materials`. */\n"
    "typedef struct tmxcollider_rect {\n"
    "    int32_t x, y, width, height;\n"
    "} tmxcollider_rect;\n"
    "\n"
    "typedef struct tmxcollider_point {\n"
    "    double x, y;\n"
    "} tmxcollider_point;\n"
    "\n"
    "typedef struct tmxcollider_box {\n"
    "    double cx, cy, hw, hh;\n"
    "    tmxcollider_rect cells;\n"
    "    uint32_t material;\n"
    "} tmxcollider_box;\n"
    "\n"
    "typedef struct tmxcollider_polygon {\n"
    "    const tmxcollider_point *points;\n"
    "    size_t point_count;\n"
    "    tmxcollider_rect cells;\n"
    "    uint32_t material;\n"
    "} tmxcollider_polygon;\n"
    "\n"
    "typedef struct tmxcollider_circle {\n"
    "    double cx, cy, radius;\n"
    "    uint32_t material;\n"
    "} tmxcollider_circle;\n"
    "\n"
    "typedef struct tmxcollider_chain {\n"
    "    const tmxcollider_point *points;\n"
    "    size_t point_count;\n"
    "    const uint32_t *materials; /* Segment i starts at point i. */\n"
    "    size_t segment_count;\n"
    "    bool loop, hole;\n"
    "} tmxcollider_chain;\n"
    "\n"
    "typedef struct tmxcollider_building {\n"
    "    const char *id;\n"
    "    uint64_t cell_count;\n"
    "    tmxcollider_rect bounds;\n"
    "    const tmxcollider_box *boxes;\n"
    "    size_t box_count;\n"
    "    const tmxcollider_polygon *polygons;\n"
    "    size_t polygon_count;\n"
    "    const tmxcollider_circle *circles;\n"
    "    size_t circle_count;\n"
    "    const tmxcollider_chain *chains;\n"
    "    size_t chain_count;\n"
    "} tmxcollider_building;\n"
    "\n"
    "typedef enum tmxcollider_value_type {\n"
    "    TMXCOLLIDER_STRING,\n"
    "    TMXCOLLIDER_BOOL,\n"
    "    TMXCOLLIDER_NUMBER\n"
    "} tmxcollider_value_type;\n"
    "\n"
    "typedef struct tmxcollider_property {\n"
    "    const char *name;\n"
    "    tmxcollider_value_type type;\n"
    "    const char *value; /* As text. */\n"
    "} tmxcollider_property;\n"
    "\n"
    "typedef struct tmxcollider_material {\n"
    "    const char *name;\n"
    "    double friction, restitution, density; /* -1 if not set. */\n"
    "    bool sensor, one_way;\n"
    "    uint64_t category, mask; /* 1 and all bits, if not set. */\n"
    "    const tmxcollider_property *properties;\n"
    "    size_t property_count;\n"
    "} tmxcollider_material;\n"
    "\n"
    "typedef struct tmxcollider_level {\n"
    "    const char *orientation;\n"
    "    int32_t width, height, tile_width, tile_height;\n"
    "    bool infinite;\n"
    "    double pixels_per_meter;\n"
    "    bool y_up;\n"
    "    const tmxcollider_material *materials;\n"
    "    size_t material_count;\n"
    "    const tmxcollider_building *buildings;\n"
    "    size_t building_count;\n"
    "} tmxcollider_level;\n"
    "\n"
    "#elif TMXCOLLIDER_LEVEL_VERSION != 1\n"
    "#error \"These headers are of different versions; export them all again.\"\n"
    "#endif\n";

/* Only a header with object data has these. */
static const char object_types[] =
    "\n"
    "#ifndef TMXCOLLIDER_HAS_OBJECTS\n"
    "#define TMXCOLLIDER_HAS_OBJECTS\n"
    "typedef struct tmxcollider_object {\n"
    "    int32_t id;\n"
    "    const char *name, *class_name, *layer;\n"
    "    double x, y;\n"
    "    const tmxcollider_property *properties; /* A class's member is \"body.friction\". */\n"
    "    size_t property_count;\n"
    "    const char *map; /* In a stitched world; else NULL. */\n"
    "} tmxcollider_object;\n"
    "\n"
    "/* The record of buildings[i] is building_objects[i], or NULL; and so on for the shapes.\n"
    " * An array that would have no record is NULL. */\n"
    "typedef struct tmxcollider_objects {\n"
    "    const tmxcollider_building *buildings;\n"
    "    const tmxcollider_object *const *building_objects;\n"
    "    const tmxcollider_box *boxes;\n"
    "    const tmxcollider_object *const *box_objects;\n"
    "    const tmxcollider_polygon *polygons;\n"
    "    const tmxcollider_object *const *polygon_objects;\n"
    "    const tmxcollider_circle *circles;\n"
    "    const tmxcollider_object *const *circle_objects;\n"
    "    const tmxcollider_chain *chains;\n"
    "    const tmxcollider_object *const *chain_objects;\n"
    "    const tmxcollider_object *const *points;\n"
    "    size_t point_count, building_count;\n"
    "} tmxcollider_objects;\n"
    "#endif\n";

/* In the order in which they are declared: each points only into those before it. */
typedef enum {
    PROPERTIES,
    MATERIALS,
    POINTS,
    SEGMENTS,
    BOXES,
    POLYGONS,
    CIRCLES,
    CHAINS,
    BUILDINGS,
    RECORDS,
    LINKS,
    ARRAY_COUNT
} array_id;

static const struct {
    const char *type, *name;
} declarations[ARRAY_COUNT] = {
    {"tmxcollider_property", "properties"}, {"tmxcollider_material", "materials"},
    {"tmxcollider_point", "points"},        {"uint32_t", "segments"},
    {"tmxcollider_box", "boxes"},           {"tmxcollider_polygon", "polygons"},
    {"tmxcollider_circle", "circles"},      {"tmxcollider_chain", "chains"},
    {"tmxcollider_building", "buildings"},  {"tmxcollider_object", "records"},
    {"tmxcollider_object *const", "links"},
};

typedef struct {
    const char *name;
    tmxi_buffer rows[ARRAY_COUNT];
    size_t taken[ARRAY_COUNT]; /* The items that something points to so far. */
} header;

/* The file's name without its extension, as an identifier that is neither a keyword nor reserved.
 * Characters beyond ASCII become their numbers, so that they still tell names apart. */
static void put_name(tmxi_buffer *out, const char *path) {
    const char *at = tmxi_path_name(path);
    const char *end = path + tmxi_path_stem_size(path);
    const char *gap = "";
    while (at < end) {
        const char *start = at;
        int32_t code = tmxi_text_next(&at);
        if (code > '\x7F') {
            tmxi_put_format(out, "%su%04" PRIx32, gap, (uint32_t)code);
            gap = "";
        } else if (code != '_' && tmxi_is_name_character(code)) {
            tmxi_put(out, !out->size && tmxi_is_digit(*start) ? "map_" : gap);
            tmxi_put_bytes(out, start, 1);
            gap = "";
        } else if (out->size) {
            gap = "_";
        }
    }
    size_t size = strlen(NAME_ENDING);
    if (out->failed || out->size < size ||
        !tmxi_same(tmxi_buffer_text(out) + out->size - size, NAME_ENDING)) {
        tmxi_put(out, out->size ? "_" NAME_ENDING : "map_" NAME_ENDING);
    }
}

/* The pointer to the next `count` items of an array. */
static void put_pointer(header *file, tmxi_buffer *out, const char *before, array_id id,
                        size_t count) {
    tmxi_put(out, before);
    if (count) {
        tmxi_put(out, file->name);
        tmxi_put(out, "_");
        tmxi_put(out, declarations[id].name);
        tmxi_put_integer_after(out, " + ", (int64_t)file->taken[id]);
    } else {
        tmxi_put(out, "NULL");
    }
    file->taken[id] += count;
}

/* That pointer, and the count. */
static void put_items(header *file, tmxi_buffer *out, const char *before, array_id id,
                      size_t count) {
    put_pointer(file, out, before, id, count);
    tmxi_put_integer_after(out, ", ", (int64_t)count);
}

static void add_properties(header *file, tmxi_buffer *owner, const tmxc_property *properties,
                           size_t count) {
    static const char *const type_names[] = {[TMXC_VALUE_STRING] = ", TMXCOLLIDER_STRING, ",
                                             [TMXC_VALUE_BOOL] = ", TMXCOLLIDER_BOOL, ",
                                             [TMXC_VALUE_NUMBER] = ", TMXCOLLIDER_NUMBER, "};
    tmxi_buffer *out = &file->rows[PROPERTIES];
    for (size_t i = 0; i < count; i++) {
        tmxi_put(out, "    {");
        tmxi_put_c_string(out, properties[i].name);
        tmxi_put(out, type_names[properties[i].type]);
        tmxi_put_c_string(out, properties[i].value);
        tmxi_put(out, "},\n");
    }
    put_items(file, owner, ", ", PROPERTIES, count);
}

static void add_material(header *file, const tmxc_material *material) {
    tmxi_buffer *out = &file->rows[MATERIALS];
    tmxi_put(out, "    {");
    tmxi_put_c_string(out, material->name);
    tmxi_put_number_after(out, ", ", material->friction);
    tmxi_put_number_after(out, ", ", material->restitution);
    tmxi_put_number_after(out, ", ", material->density);
    tmxi_put_bool_after(out, ", ", material->sensor);
    tmxi_put_bool_after(out, ", ", material->one_way);
    tmxi_put_format(out, ", UINT64_C(0x%" PRIX64 "), UINT64_C(0x%" PRIX64 ")", material->category,
                    material->mask);
    add_properties(file, out, material->properties, material->property_count);
    tmxi_put(out, "},\n");
}

/* Begins the row of a polygon or chain. */
static void add_points(header *file, tmxi_buffer *owner, const tmxc_point *points, size_t count) {
    tmxi_buffer *out = &file->rows[POINTS];
    for (size_t i = 0; i < count; i++) {
        tmxi_put_number_after(out, i ? "}, {" : "    {", points[i].x);
        tmxi_put_number_after(out, ", ", points[i].y);
    }
    tmxi_put(out, "},\n");
    put_items(file, owner, "    {", POINTS, count);
}

static void end_shape(tmxi_buffer *out, uint32_t material) {
    tmxi_put_integer_after(out, ", ", material);
    tmxi_put(out, "},\n");
}

static void add_box(header *file, const tmxc_box *box) {
    tmxi_buffer *out = &file->rows[BOXES];
    tmxi_put_number_after(out, "    {", box->cx);
    tmxi_put_number_after(out, ", ", box->cy);
    tmxi_put_number_after(out, ", ", box->hw);
    tmxi_put_number_after(out, ", ", box->hh);
    tmxi_put_rect(out, ", {", box->cells, "}");
    end_shape(out, box->material);
}

static void add_polygon(header *file, const tmxc_polygon *polygon) {
    tmxi_buffer *out = &file->rows[POLYGONS];
    add_points(file, out, polygon->points, polygon->point_count);
    tmxi_put_rect(out, ", {", polygon->cells, "}");
    end_shape(out, polygon->material);
}

static void add_circle(header *file, const tmxc_circle *circle) {
    tmxi_buffer *out = &file->rows[CIRCLES];
    tmxi_put_number_after(out, "    {", circle->cx);
    tmxi_put_number_after(out, ", ", circle->cy);
    tmxi_put_number_after(out, ", ", circle->radius);
    end_shape(out, circle->material);
}

static void add_chain(header *file, const tmxc_chain *chain) {
    for (size_t i = 0; i < chain->segment_count; i++) {
        tmxi_put_integer_after(&file->rows[SEGMENTS], i ? ", " : "    ", chain->materials[i]);
    }
    tmxi_put(&file->rows[SEGMENTS], ",\n");
    tmxi_buffer *out = &file->rows[CHAINS];
    add_points(file, out, chain->points, chain->point_count);
    put_items(file, out, ", ", SEGMENTS, chain->segment_count);
    tmxi_put_bool_after(out, ", ", chain->loop);
    tmxi_put_bool_after(out, ", ", chain->hole);
    tmxi_put(out, "},\n");
}

static void add_building(header *file, const tmxc_building *building) {
    for (size_t i = 0; i < building->box_count; i++) {
        add_box(file, &building->boxes[i]);
    }
    for (size_t i = 0; i < building->polygon_count; i++) {
        add_polygon(file, &building->polygons[i]);
    }
    for (size_t i = 0; i < building->circle_count; i++) {
        add_circle(file, &building->circles[i]);
    }
    for (size_t i = 0; i < building->chain_count; i++) {
        add_chain(file, &building->chains[i]);
    }
    tmxi_buffer *out = &file->rows[BUILDINGS];
    tmxi_put(out, "    {");
    tmxi_put_c_string(out, building->id);
    tmxi_put_integer_after(out, ", ", (int64_t)building->cell_count);
    tmxi_put_rect(out, ", {", building->bounds, "}");
    put_items(file, out, ", ", BOXES, building->box_count);
    put_items(file, out, ", ", POLYGONS, building->polygon_count);
    put_items(file, out, ", ", CIRCLES, building->circle_count);
    put_items(file, out, ", ", CHAINS, building->chain_count);
    tmxi_put(out, "},\n");
}

static void put_level(header *file, const tmxc_colliders *colliders, tmxi_buffer *out) {
    tmxi_put_format(out, "TMXCOLLIDER_MAYBE_UNUSED static const tmxcollider_level %s = {\n    ",
                    file->name);
    tmxi_put_c_string(out, colliders->orientation);
    tmxi_put_integer_after(out, ", ", colliders->width);
    tmxi_put_integer_after(out, ", ", colliders->height);
    tmxi_put_integer_after(out, ", ", colliders->tile_width);
    tmxi_put_integer_after(out, ", ", colliders->tile_height);
    tmxi_put_bool_after(out, ", ", colliders->infinite);
    tmxi_put_number_after(out, ", ", colliders->pixels_per_meter);
    tmxi_put_bool_after(out, ", ", colliders->y_up);
    put_items(file, out, ",\n    ", MATERIALS, colliders->material_count);
    put_items(file, out, ",\n    ", BUILDINGS, colliders->building_count);
    tmxi_put(out, ",\n};\n");
}

/* They stand beside the level, whose struct is the same in every header. */
static void put_maps(const header *file, const tmxc_colliders *colliders, tmxi_buffer *out) {
    tmxi_put(out, "\n#ifndef TMXCOLLIDER_HAS_PLACED_MAP\n"
                  "#define TMXCOLLIDER_HAS_PLACED_MAP\n"
                  "typedef struct tmxcollider_placed_map {\n"
                  "    const char *file;\n"
                  "    double x, y; /* Pixels, y down. */\n"
                  "} tmxcollider_placed_map;\n"
                  "#endif\n\n");
    tmxi_put_format(out,
                    "TMXCOLLIDER_MAYBE_UNUSED static const tmxcollider_placed_map %s_maps[] = {\n",
                    file->name);
    for (size_t i = 0; i < colliders->map_count; i++) {
        tmxi_put(out, "    {");
        tmxi_put_c_string(out, colliders->maps[i].file);
        tmxi_put_number_after(out, ", ", colliders->maps[i].x);
        tmxi_put_number_after(out, ", ", colliders->maps[i].y);
        tmxi_put(out, "},\n");
    }
    tmxi_put_format(out, "};\nTMXCOLLIDER_MAYBE_UNUSED static const size_t %s_map_count = %zu;\n",
                    file->name, colliders->map_count);
}

static void add_record(header *file, const tmxc_object *object) {
    tmxi_buffer *out = &file->rows[RECORDS];
    const char *texts[] = {object->name, object->class_name, object->layer};
    tmxi_put_integer_after(out, "    {", object->id);
    for (size_t i = 0; i < TMXI_COUNT(texts); i++) {
        tmxi_put(out, ", ");
        tmxi_put_c_string(out, texts[i]);
    }
    tmxi_put_number_after(out, ", ", object->x);
    tmxi_put_number_after(out, ", ", object->y);
    add_properties(file, out, object->properties, object->property_count);
    tmxi_put(out, ", ");
    (object->map ? tmxi_put_c_string : tmxi_put)(out, object->map ? object->map : "NULL");
    tmxi_put(out, "},\n");
}

static void put_links(header *file, tmxi_buffer *out, const char *before,
                      const tmxc_object *const *objects, size_t count) {
    for (size_t i = 0; objects && i < count; i++) {
        if (objects[i]) {
            add_record(file, objects[i]);
        }
        put_pointer(file, &file->rows[LINKS], "    ", RECORDS, objects[i] != NULL);
        tmxi_put(&file->rows[LINKS], ",\n");
    }
    put_pointer(file, out, before, LINKS, objects ? count : 0);
}

/* They stand beside the level too. */
static void put_objects(header *file, const tmxc_colliders *colliders, tmxi_buffer *out) {
    const struct {
        array_id id;
        const tmxc_object *const *objects;
        size_t count;
    } lists[] = {{BUILDINGS, colliders->building_objects, colliders->building_count},
                 {BOXES, colliders->box_objects, colliders->box_count},
                 {POLYGONS, colliders->polygon_objects, colliders->polygon_count},
                 {CIRCLES, colliders->circle_objects, colliders->circle_count},
                 {CHAINS, colliders->chain_objects, colliders->chain_count}};
    tmxi_put_format(out,
                    "\nTMXCOLLIDER_MAYBE_UNUSED static const tmxcollider_objects %s_objects = {",
                    file->name);
    for (size_t i = 0; i < TMXI_COUNT(lists); i++) {
        file->taken[lists[i].id] = 0;
        put_pointer(file, out, i ? ",\n    " : "\n    ", lists[i].id, lists[i].count);
        put_links(file, out, ", ", lists[i].objects, lists[i].count);
    }
    put_links(file, out, ",\n    ", colliders->points, colliders->point_count);
    tmxi_put_format(out, ", %zu, %zu,\n};\n", colliders->point_count, colliders->building_count);
}

/* The guard depends on the content too. Two different levels of one name, from different folders,
 * then fail to compile together; else the second would pass for the first. */
static void put_guard(header *file, const char *level, tmxi_buffer *out) {
    uint64_t hash = tmxi_hash_text(0, level);
    /* A header without records keeps the guard that it has in every version. */
    for (array_id id = 0; id < (file->rows[RECORDS].size ? ARRAY_COUNT : RECORDS); id++) {
        hash = tmxi_hash_text(hash, tmxi_buffer_text(&file->rows[id]));
    }
    tmxi_put_format(out,
                    "\n#ifndef TMXCOLLIDER_%016" PRIX64 "\n#define TMXCOLLIDER_%016" PRIX64 "\n\n",
                    hash, hash);
}

void tmxi_write_c(const tmxc_colliders *colliders, const char *path, tmxi_buffer *out) {
    tmxi_buffer name = {0};
    tmxi_buffer level = {0};
    put_name(&name, path);
    header file = {.name = tmxi_buffer_text(&name)};
    for (size_t i = 0; i < colliders->material_count; i++) {
        add_material(&file, &colliders->materials[i]);
    }
    for (size_t i = 0; i < colliders->building_count; i++) {
        add_building(&file, &colliders->buildings[i]);
    }
    put_level(&file, colliders, &level);
    if (colliders->map_count) {
        put_maps(&file, colliders, &level);
    }
    if (colliders->has_object_data) {
        put_objects(&file, colliders, &level);
    }
    out->failed |= name.failed || level.failed;
    for (array_id id = 0; id < ARRAY_COUNT; id++) {
        out->failed |= file.rows[id].failed;
    }
    tmxi_put(out, types);
    tmxi_put(out, colliders->has_object_data ? object_types : "");
    put_guard(&file, tmxi_buffer_text(&level), out);
    for (array_id id = 0; id < ARRAY_COUNT; id++) {
        if (file.rows[id].size) {
            tmxi_put_format(out, "static const %s %s_%s[] = {\n", declarations[id].type, file.name,
                            declarations[id].name);
            tmxi_put_bytes(out, file.rows[id].data, file.rows[id].size);
            tmxi_put(out, "};\n\n");
        }
        tmxi_buffer_free(&file.rows[id]);
    }
    tmxi_put(out, tmxi_buffer_text(&level));
    tmxi_put(out, "\n#endif\n");
    tmxi_buffer_free(&name);
    tmxi_buffer_free(&level);
}
