/* Prints the levels of C headers as JSON, one a line. It is both C and C++. The tests give it a
 * sample.h of their own, which includes the headers and lists them as LEVELS. OBJECTS is the object
 * data of a sole level. */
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

static void print_properties(const tmxcollider_property *properties, size_t count) {
    printf(", \"properties\": {");
    for (size_t i = 0; i < count; i++) {
        print_text(i ? ", " : "", properties[i].name);
        if (properties[i].type == TMXCOLLIDER_STRING) {
            print_text(": ", properties[i].value);
        } else {
            printf(": %s", properties[i].value);
        }
    }
    printf("}}");
}

#ifdef OBJECTS
static void print_object(const char *before, const tmxcollider_object *object) {
    if (object) {
        printf("%s{\"id\": %" PRId32 ", \"x\": %.17g, \"y\": %.17g", before, object->id, object->x,
               object->y);
        print_text(", \"name\": ", object->name);
        print_text(", \"class\": ", object->class_name);
        print_text(", \"layer\": ", object->layer);
        print_properties(object->properties, object->property_count);
    }
}

#define PRINT_OBJECT(objects, list, item)                                                          \
    print_object(", \"object\": ",                                                                 \
                 (OBJECTS).objects ? (OBJECTS).objects[(item) - (OBJECTS).list] : NULL)
#else
#define PRINT_OBJECT(objects, list, item) (void)0
#endif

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
    PRINT_OBJECT(building_objects, buildings, building);
    printf(", \"boxes\": [");
    for (size_t i = 0; i < building->box_count; i++) {
        const tmxcollider_box *box = &building->boxes[i];
        printf("%s{\"cx\": %.17g, \"cy\": %.17g, \"hw\": %.17g, \"hh\": %.17g", i ? ", " : "",
               box->cx, box->cy, box->hw, box->hh);
        PRINT_OBJECT(box_objects, boxes, box);
        end_shape(box->cells, box->material);
    }
    printf("], \"polygons\": [");
    for (size_t i = 0; i < building->polygon_count; i++) {
        const tmxcollider_polygon *polygon = &building->polygons[i];
        print_points(i ? ", " : "", polygon->points, polygon->point_count);
        PRINT_OBJECT(polygon_objects, polygons, polygon);
        end_shape(polygon->cells, polygon->material);
    }
    printf("], \"circles\": [");
    for (size_t i = 0; i < building->circle_count; i++) {
        const tmxcollider_circle *circle = &building->circles[i];
        printf("%s{\"cx\": %.17g, \"cy\": %.17g, \"radius\": %.17g", i ? ", " : "", circle->cx,
               circle->cy, circle->radius);
        PRINT_OBJECT(circle_objects, circles, circle);
        printf(", \"material\": %" PRIu32 "}", circle->material);
    }
    printf("], \"chains\": [");
    for (size_t i = 0; i < building->chain_count; i++) {
        const tmxcollider_chain *chain = &building->chains[i];
        print_points(i ? ", " : "", chain->points, chain->point_count);
        PRINT_OBJECT(chain_objects, chains, chain);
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
    printf(", \"members\": [%.17g, %.17g, %.17g, %s, %s, %" PRIu64 ", %" PRIu64 "]",
           material->friction, material->restitution, material->density, truth(material->sensor),
           truth(material->one_way), material->category, material->mask);
    print_properties(material->properties, material->property_count);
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
#ifdef OBJECTS
    printf("], \"points\": [");
    for (size_t i = 0; i < (OBJECTS).point_count; i++) {
        print_object(i ? ", " : "", (OBJECTS).points[i]);
    }
#endif
    printf("]}\n");
}

int main(void) {
    const tmxcollider_level *levels[] = {LEVELS, NULL};
    for (size_t i = 0; levels[i]; i++) {
        print_level(levels[i]);
    }
    return 0;
}
