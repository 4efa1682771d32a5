/* The JSON collider file, with one shape a line so that a diff shows what moved. */
#include "export/formats.h"

#include "base/quote.h"
#include "export/format_parts.h"
#include "export/format_record.h"
#include "export/json.h"

/* More than the words and numbers of a box. */
enum { LINE_SIZE = 16 * TMXI_NUMBER_SIZE };

TMXI_INLINE static char *ending_at(char *at, tmxc_rect cells, uint32_t material) {
    if (cells.width) {
        at = tmxi_text_at(tmxi_rect_at(at, ", \"cells\": [", cells), "]");
    }
    return tmxi_integer_at(at, ", \"material\": ", material);
}

static void put_ending(tmxi_buffer *out, tmxc_rect cells, uint32_t material) {
    char *at = tmxi_buffer_room(out, LINE_SIZE);
    if (at) {
        out->size += (size_t)(ending_at(at, cells, material) - at);
    }
}

static void put_points(tmxi_buffer *out, const tmxc_point *points, size_t count) {
    tmxi_put_number_after(out, "\"points\": [{\"x\": ", points[0].x);
    tmxi_put_number_after(out, ", \"y\": ", points[0].y);
    for (size_t i = 1; i < count; i++) {
        tmxi_put_number_after(out, "}, {\"x\": ", points[i].x);
        tmxi_put_number_after(out, ", \"y\": ", points[i].y);
    }
    tmxi_put(out, "}]");
}

static void put_box(tmxi_buffer *out, const tmxc_building *building, size_t index) {
    tmxc_box box = building->boxes[index];
    char *start = tmxi_buffer_room(out, LINE_SIZE);
    if (start) {
        char *at = tmxi_number_at(start, "\"cx\": ", box.cx);
        at = tmxi_number_at(at, ", \"cy\": ", box.cy);
        at = tmxi_number_at(at, ", \"hw\": ", box.hw);
        at = tmxi_number_at(at, ", \"hh\": ", box.hh);
        out->size += (size_t)(ending_at(at, box.cells, box.material) - start);
    }
}

static void put_polygon(tmxi_buffer *out, const tmxc_building *building, size_t index) {
    const tmxc_polygon *polygon = &building->polygons[index];
    put_points(out, polygon->points, polygon->point_count);
    put_ending(out, polygon->cells, polygon->material);
}

static void put_circle(tmxi_buffer *out, const tmxc_building *building, size_t index) {
    const tmxc_circle *circle = &building->circles[index];
    tmxi_put_number_after(out, "\"cx\": ", circle->cx);
    tmxi_put_number_after(out, ", \"cy\": ", circle->cy);
    tmxi_put_number_after(out, ", \"radius\": ", circle->radius);
    put_ending(out, (tmxc_rect){0}, circle->material);
}

static void put_chain(tmxi_buffer *out, const tmxc_building *building, size_t index) {
    const tmxc_chain *chain = &building->chains[index];
    put_points(out, chain->points, chain->point_count);
    tmxi_put(out, chain->loop ? ", \"loop\": true" : ", \"loop\": false");
    tmxi_put(out, chain->hole ? ", \"hole\": true" : ", \"hole\": false");
    tmxi_put_integer_after(out, ", \"materials\": [", chain->materials[0]);
    for (size_t i = 1; i < chain->segment_count; i++) {
        tmxi_put_integer_after(out, ", ", chain->materials[i]);
    }
    tmxi_put(out, "]");
}

static const tmxc_object *const *objects_from(const tmxc_object *const *objects, ptrdiff_t first) {
    return objects ? objects + first : NULL;
}

/* `objects` is the part of an array of records that lies beside the list, or NULL. */
TMXI_INLINE static void put_list(tmxi_buffer *out, const char *start, const tmxc_building *building,
                                 size_t count, const tmxc_object *const *objects,
                                 void (*put)(tmxi_buffer *, const tmxc_building *, size_t)) {
    tmxi_put(out, start);
    for (size_t i = 0; i < count; i++) {
        tmxi_put(out, i ? "," : "");
        tmxi_put(out, "\n        {");
        put(out, building, i);
        if (objects) {
            tmxi_put_object_member(out, &tmxi_json_syntax, objects[i]);
        }
        tmxi_put(out, "}");
    }
    tmxi_put(out, count ? "\n      ]" : "]");
}

void tmxi_write_json_building(const tmxc_colliders *file, size_t index, tmxi_buffer *out) {
    const tmxc_building *building = &file->buildings[index];
    tmxi_put(out, "{\"id\": ");
    tmxi_put_json_string(out, building->id);
    tmxi_put_integer_after(out, ", \"cellCount\": ", (int64_t)building->cell_count);
    tmxi_put_rect(out, ", \"bounds\": [", building->bounds, "]");
    tmxi_put_object_member(out, &tmxi_json_syntax,
                           TMXI_OBJECT_OF(file, building, buildings, building));
    put_list(out, ",\n      \"boxes\": [", building, building->box_count,
             objects_from(file->box_objects, building->boxes - file->boxes), put_box);
    put_list(out, ",\n      \"polygons\": [", building, building->polygon_count,
             objects_from(file->polygon_objects, building->polygons - file->polygons), put_polygon);
    put_list(out, ", \"circles\": [", building, building->circle_count,
             objects_from(file->circle_objects, building->circles - file->circles), put_circle);
    put_list(out, ", \"chains\": [", building, building->chain_count,
             objects_from(file->chain_objects, building->chains - file->chains), put_chain);
    tmxi_put(out, "}");
}

void tmxi_write_json_properties(const tmxc_material *material, tmxi_buffer *out) {
    tmxi_put(out, "{");
    for (size_t i = 0; i < material->property_count; i++) {
        const tmxc_property *property = &material->properties[i];
        tmxi_put(out, i ? ", " : "");
        tmxi_put_json_string(out, property->name);
        tmxi_put(out, ": ");
        (property->type == TMXC_VALUE_STRING ? tmxi_put_json_string : tmxi_put)(out,
                                                                                property->value);
    }
    tmxi_put(out, "}");
}

void tmxi_write_json_materials(const tmxc_colliders *colliders, bool has_lines, tmxi_buffer *out) {
    tmxi_put(out, has_lines ? "[\n    " : "[");
    for (size_t i = 0; i < colliders->material_count; i++) {
        tmxi_put(out, !i ? "" : has_lines ? ",\n    " : ", ");
        tmxi_put(out, "{\"name\": ");
        tmxi_put_json_string(out, colliders->materials[i].name);
        tmxi_put(out, ", \"properties\": ");
        tmxi_write_json_properties(&colliders->materials[i], out);
        tmxi_put(out, "}");
    }
    tmxi_put(out, has_lines ? "\n  ]" : "]");
}

void tmxi_write_json_map(const tmxc_colliders *colliders, tmxi_buffer *out) {
    tmxi_put(out, "{\"orientation\": ");
    tmxi_put_json_string(out, colliders->orientation);
    tmxi_put_integer_after(out, ", \"width\": ", colliders->width);
    tmxi_put_integer_after(out, ", \"height\": ", colliders->height);
    tmxi_put_integer_after(out, ", \"tileWidth\": ", colliders->tile_width);
    tmxi_put_integer_after(out, ", \"tileHeight\": ", colliders->tile_height);
    tmxi_put(out, colliders->infinite ? ", \"infinite\": true}" : "}");
}

void tmxi_write_json_maps(const tmxc_colliders *colliders, bool has_lines, tmxi_buffer *out) {
    for (size_t i = 0; i < colliders->map_count; i++) {
        tmxi_put(out, i ? "," : has_lines ? ",\n  \"maps\": [" : ", \"maps\": [");
        tmxi_put(out, has_lines ? "\n    " : i ? " " : "");
        tmxi_put(out, "{\"file\": ");
        tmxi_put_json_string(out, colliders->maps[i].file);
        tmxi_put_number_after(out, ", \"x\": ", colliders->maps[i].x);
        tmxi_put_number_after(out, ", \"y\": ", colliders->maps[i].y);
        tmxi_put(out, "}");
    }
    tmxi_put(out, !colliders->map_count ? "" : has_lines ? "\n  ]" : "]");
}

void tmxi_write_json(const tmxc_colliders *colliders, tmxi_buffer *out) {
    tmxi_put(out, "{\n  \"format\": \"tmxcollider\",\n  \"version\": 1,\n  \"map\": ");
    tmxi_write_json_map(colliders, out);
    tmxi_write_json_maps(colliders, true, out);
    tmxi_put_number_after(out, ",\n  \"pixelsPerMeter\": ", colliders->pixels_per_meter);
    tmxi_put(out, colliders->y_up ? ",\n  \"yUp\": true" : ",\n  \"yUp\": false");
    tmxi_put(out, ",\n  \"materials\": ");
    tmxi_write_json_materials(colliders, colliders->material_count > 1, out);
    tmxi_put(out, ",\n  \"buildings\": [");
    for (size_t i = 0; i < colliders->building_count; i++) {
        tmxi_put(out, i ? "," : "");
        tmxi_put(out, "\n    ");
        tmxi_write_json_building(colliders, i, out);
    }
    tmxi_put(out, colliders->building_count ? "\n  ]" : "]");
    if (colliders->has_object_data) {
        tmxi_put(out, ",\n  \"points\": [");
        for (size_t i = 0; i < colliders->point_count; i++) {
            tmxi_put(out, i ? ",\n    " : "\n    ");
            tmxi_put_record(out, &tmxi_json_syntax, colliders->points[i]);
        }
        tmxi_put(out, colliders->point_count ? "\n  ]" : "]");
    }
    tmxi_put(out, "\n}\n");
}
