/* The JSON collider file, with one shape a line so that a diff shows what moved. */
#include "output/formats.h"

#include "base/quote.h"

static inline void put_number(tmxi_buffer *out, const char *before, double value) {
    tmxi_put(out, before);
    tmxi_put_number(out, value);
}

static inline void put_integer(tmxi_buffer *out, const char *before, int64_t value) {
    tmxi_put(out, before);
    tmxi_put_integer(out, value);
}

static void put_rect(tmxi_buffer *out, tmxc_rect rect) {
    put_integer(out, "[", rect.x);
    put_integer(out, ", ", rect.y);
    put_integer(out, ", ", rect.width);
    put_integer(out, ", ", rect.height);
    tmxi_put(out, "]");
}

static void put_building(tmxi_buffer *out, const tmxc_building *building) {
    tmxi_put(out, "\n    {\"id\": ");
    tmxi_put_json_string(out, building->id);
    put_integer(out, ", \"cellCount\": ", (int64_t)building->cell_count);
    tmxi_put(out, ", \"bounds\": ");
    put_rect(out, building->bounds);
    tmxi_put(out, ",\n      \"boxes\": [");
    for (size_t i = 0; i < building->box_count; i++) {
        const tmxc_box *box = &building->boxes[i];
        tmxi_put(out, i ? "," : "");
        put_number(out, "\n        {\"cx\": ", box->cx);
        put_number(out, ", \"cy\": ", box->cy);
        put_number(out, ", \"hw\": ", box->hw);
        put_number(out, ", \"hh\": ", box->hh);
        tmxi_put(out, ", \"cells\": ");
        put_rect(out, box->cells);
        put_integer(out, ", \"material\": ", box->material);
        tmxi_put(out, "}");
    }
    tmxi_put(out, "\n      ],\n      \"polygons\": [], \"circles\": [], \"chains\": []}");
}

void tmxi_write_json_map(const tmxc_colliders *colliders, tmxi_buffer *out) {
    tmxi_put(out, "{\"orientation\": ");
    tmxi_put_json_string(out, colliders->orientation);
    put_integer(out, ", \"width\": ", colliders->width);
    put_integer(out, ", \"height\": ", colliders->height);
    put_integer(out, ", \"tileWidth\": ", colliders->tile_width);
    put_integer(out, ", \"tileHeight\": ", colliders->tile_height);
    tmxi_put(out, colliders->infinite ? ", \"infinite\": true}" : "}");
}

void tmxi_write_json(const tmxc_colliders *colliders, tmxi_buffer *out) {
    tmxi_put(out, "{\n  \"format\": \"tmxcollider\",\n  \"version\": 1,\n  \"map\": ");
    tmxi_write_json_map(colliders, out);
    put_number(out, ",\n  \"pixelsPerMeter\": ", colliders->pixels_per_meter);
    tmxi_put(out, colliders->y_up ? ",\n  \"yUp\": true" : ",\n  \"yUp\": false");
    tmxi_put(out, ",\n  \"materials\": [");
    for (size_t i = 0; i < colliders->material_count; i++) {
        tmxi_put(out, i ? ", {\"name\": " : "{\"name\": ");
        tmxi_put_json_string(out, colliders->materials[i].name);
        tmxi_put(out, ", \"properties\": {}}");
    }
    tmxi_put(out, "],\n  \"buildings\": [");
    for (size_t i = 0; i < colliders->building_count; i++) {
        tmxi_put(out, i ? "," : "");
        put_building(out, &colliders->buildings[i]);
    }
    tmxi_put(out, colliders->building_count ? "\n  ]\n}\n" : "]\n}\n");
}
