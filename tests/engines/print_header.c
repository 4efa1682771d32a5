/* Prints the levels of C headers as JSON, one a line. It is both C and C++. The tests give it a
 * sample.h of their own, which includes the headers and lists them as LEVELS. */
#include <inttypes.h>
#include <stdio.h>

#include "sample.h"

#ifndef LEVELS
#define LEVELS &sample_colliders
#endif

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void print_text(const char *before, const char *text) {
    printf("%s\"", before);
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        printf(byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
    }
    printf("\"");
}

static void print_rect(const char *key, tmxcollider_rect rect) {
    printf(", \"%s\": [%" PRId32 ", %" PRId32 ", %" PRId32 ", %" PRId32 "]", key, rect.x, rect.y,
           rect.width, rect.height);
}

static void end_shape(tmxcollider_rect cells, uint32_t material) {
    if (cells.width) {
        print_rect("cells", cells);
    }
    printf(", \"material\": %" PRIu32 "}", material);
}

static void print_points(const char *before, const tmxcollider_point *points, size_t count) {
    printf("%s{\"points\": [", before);
    for (size_t i = 0; i < count; i++) {
        printf("%s{\"x\": %.17g, \"y\": %.17g}", i ? ", " : "", points[i].x, points[i].y);
    }
    printf("]");
}

static void print_building(const tmxcollider_building *building) {
    print_text("{\"id\": ", building->id);
    printf(", \"cellCount\": %" PRIu64, building->cell_count);
    print_rect("bounds", building->bounds);
    printf(", \"boxes\": [");
    for (size_t i = 0; i < building->box_count; i++) {
        const tmxcollider_box *box = &building->boxes[i];
        printf("%s{\"cx\": %.17g, \"cy\": %.17g, \"hw\": %.17g, \"hh\": %.17g", i ? ", " : "",
               box->cx, box->cy, box->hw, box->hh);
        end_shape(box->cells, box->material);
    }
    printf("], \"polygons\": [");
    for (size_t i = 0; i < building->polygon_count; i++) {
        const tmxcollider_polygon *polygon = &building->polygons[i];
        print_points(i ? ", " : "", polygon->points, polygon->point_count);
        end_shape(polygon->cells, polygon->material);
    }
    printf("], \"circles\": [");
    for (size_t i = 0; i < building->circle_count; i++) {
        const tmxcollider_circle *circle = &building->circles[i];
        printf("%s{\"cx\": %.17g, \"cy\": %.17g, \"radius\": %.17g, \"material\": %" PRIu32 "}",
               i ? ", " : "", circle->cx, circle->cy, circle->radius, circle->material);
    }
    printf("], \"chains\": [");
    for (size_t i = 0; i < building->chain_count; i++) {
        const tmxcollider_chain *chain = &building->chains[i];
        print_points(i ? ", " : "", chain->points, chain->point_count);
        printf(", \"loop\": %s, \"hole\": %s, \"materials\": [", truth(chain->loop),
               truth(chain->hole));
        for (size_t at = 0; at < chain->segment_count; at++) {
            printf("%s%" PRIu32, at ? ", " : "", chain->materials[at]);
        }
        printf("]}");
    }
    printf("]}");
}

static void print_material(const tmxcollider_material *material) {
    print_text("{\"name\": ", material->name);
    printf(", \"members\": [%.17g, %.17g, %.17g, %s, %s, %" PRIu64 ", %" PRIu64
           "], \"properties\": {",
           material->friction, material->restitution, material->density, truth(material->sensor),
           truth(material->one_way), material->category, material->mask);
    for (size_t i = 0; i < material->property_count; i++) {
        const tmxcollider_property *property = &material->properties[i];
        print_text(i ? ", " : "", property->name);
        if (property->type == TMXCOLLIDER_STRING) {
            print_text(": ", property->value);
        } else {
            printf(": %s", property->value);
        }
    }
    printf("}}");
}

static void print_level(const tmxcollider_level *level) {
    printf("{\"format\": \"tmxcollider\", \"version\": %d", TMXCOLLIDER_LEVEL_VERSION);
    print_text(", \"map\": {\"orientation\": ", level->orientation);
    printf(", \"width\": %" PRId32 ", \"height\": %" PRId32 ", \"tileWidth\": %" PRId32
           ", \"tileHeight\": %" PRId32
           "%s}, \"pixelsPerMeter\": %.17g, \"yUp\": %s, \"materials\": [",
           level->width, level->height, level->tile_width, level->tile_height,
           level->infinite ? ", \"infinite\": true" : "", level->pixels_per_meter,
           truth(level->y_up));
    for (size_t i = 0; i < level->material_count; i++) {
        printf("%s", i ? ", " : "");
        print_material(&level->materials[i]);
    }
    printf("], \"buildings\": [");
    for (size_t i = 0; i < level->building_count; i++) {
        printf("%s", i ? ", " : "");
        print_building(&level->buildings[i]);
    }
    printf("]}\n");
}

int main(void) {
    const tmxcollider_level *levels[] = {LEVELS, NULL};
    for (size_t i = 0; levels[i]; i++) {
        print_level(levels[i]);
    }
    return 0;
}
