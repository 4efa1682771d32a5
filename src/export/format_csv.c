/* The collider file as one table: a row for each shape, and for each segment of a chain.
 *
 * Every row repeats what is known of its building, material and map, so that it stands alone. Each
 * number has a column to itself, for a spreadsheet takes a list that begins "-1" for a formula. */
#include "export/formats.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/quote.h"
#include "export/format_parts.h"
#include "export/format_record.h"
#include "settings/material_keys.h"

enum { MOST_POINTS = 8 };

static const char first_columns[] =
    "building,kind,material,cx,cy,hw,hh,radius,cellX,cellY,cellWidth,cellHeight,chain,loop,hole,"
    "x1,y1,x2,y2,x3,y3,x4,y4,x5,y5,x6,y6,x7,y7,x8,y8,"
    "cellCount,boundsX,boundsY,boundsWidth,boundsHeight,"
    "orientation,mapWidth,mapHeight,tileWidth,tileHeight,infinite,pixelsPerMeter,yUp";

static const char object_columns[] =
    ",objectId,objectName,objectClass,objectLayer,objectMap,objectX,objectY,objectProperties";

typedef struct {
    const tmxc_colliders *colliders;
    TMXI_ARRAY(const char *) properties; /* The last columns: the keys, then what else is used. */
    tmxi_buffer *out;
} table;

/* What a row says of its shape. */
typedef struct {
    const char *kind;
    uint32_t material;
    const tmxc_box *box;
    const tmxc_circle *circle;
    tmxc_rect cells;
    const tmxc_chain *chain;
    const tmxc_point *points;
    size_t point_count;
    const tmxc_object *object; /* Its own record, or NULL. */
} row;

static bool add_column(table *csv, const char *name) {
    for (size_t i = 0; i < csv->properties.count; i++) {
        if (tmxi_same(csv->properties.items[i], name)) {
            return true;
        }
    }
    return TMXI_PUSH(csv->properties, name);
}

static bool put_head(table *csv) {
    bool ok = true;
    tmxi_put(csv->out, first_columns);
    for (tmxi_key key = 0; ok && key < TMXI_KEY_COUNT; key++) {
        ok = add_column(csv, tmxi_key_name(key));
        tmxi_put_format(csv->out, ",%s", tmxi_key_name(key));
    }
    for (size_t m = 0; m < csv->colliders->material_count; m++) {
        const tmxc_material *material = &csv->colliders->materials[m];
        for (size_t i = 0; ok && i < material->property_count; i++) {
            ok = add_column(csv, material->properties[i].name);
        }
    }
    for (size_t i = TMXI_KEY_COUNT; ok && i < csv->properties.count; i++) {
        tmxi_buffer title = {0};
        tmxi_put_format(&title, "properties.%s", csv->properties.items[i]);
        tmxi_put(csv->out, ",");
        tmxi_put_csv_string(csv->out, tmxi_buffer_text(&title));
        ok = !title.failed;
        tmxi_buffer_free(&title);
    }
    tmxi_put(csv->out, csv->colliders->has_object_data ? object_columns : "");
    tmxi_put(csv->out, "\n");
    return ok;
}

static void put_rect(tmxi_buffer *out, tmxc_rect rect) {
    tmxi_put_integer_after(out, ",", rect.x);
    tmxi_put_integer_after(out, ",", rect.y);
    tmxi_put_integer_after(out, ",", rect.width);
    tmxi_put_integer_after(out, ",", rect.height);
}

static void put_pair(tmxi_buffer *out, double x, double y) {
    tmxi_put_number_after(out, ",", x);
    tmxi_put_number_after(out, ",", y);
}

static void put_shape(tmxi_buffer *out, const tmxc_building *building, const row *shape) {
    if (shape->box) {
        put_pair(out, shape->box->cx, shape->box->cy);
        put_pair(out, shape->box->hw, shape->box->hh);
        tmxi_put(out, ",");
    } else if (shape->circle) {
        put_pair(out, shape->circle->cx, shape->circle->cy);
        tmxi_put_number_after(out, ",,,", shape->circle->radius);
    } else {
        tmxi_put(out, ",,,,,");
    }
    if (shape->cells.width) {
        put_rect(out, shape->cells);
    } else {
        tmxi_put(out, ",,,,");
    }
    if (shape->chain) {
        tmxi_put_integer_after(out, ",", shape->chain - building->chains);
        tmxi_put_bool_after(out, ",", shape->chain->loop);
        tmxi_put_bool_after(out, ",", shape->chain->hole);
    } else {
        tmxi_put(out, ",,,");
    }
    for (size_t i = 0; i < MOST_POINTS; i++) {
        if (i < shape->point_count) {
            put_pair(out, shape->points[i].x, shape->points[i].y);
        } else {
            tmxi_put(out, ",,");
        }
    }
}

static void put_map(tmxi_buffer *out, const tmxc_colliders *colliders) {
    tmxi_put(out, ",");
    tmxi_put_csv_string(out, colliders->orientation);
    put_rect(out, (tmxc_rect){colliders->width, colliders->height, colliders->tile_width,
                              colliders->tile_height});
    tmxi_put_bool_after(out, ",", colliders->infinite);
    tmxi_put_number_after(out, ",", colliders->pixels_per_meter);
    tmxi_put_bool_after(out, ",", colliders->y_up);
}

static void put_property(tmxi_buffer *out, const tmxc_material *material, const char *name) {
    tmxi_put(out, ",");
    for (size_t i = 0; i < material->property_count; i++) {
        const tmxc_property *property = &material->properties[i];
        if (tmxi_same(property->name, name)) {
            (property->type == TMXC_VALUE_STRING ? tmxi_put_csv_string : tmxi_put)(out,
                                                                                   property->value);
            return;
        }
    }
}

static void put_object(tmxi_buffer *out, const tmxc_object *object) {
    if (!object) {
        tmxi_put(out, ",,,,,,,,");
        return;
    }
    const char *texts[] = {object->name, object->class_name, object->layer, object->map};
    tmxi_put_integer_after(out, ",", object->id);
    for (size_t i = 0; i < TMXI_COUNT(texts); i++) {
        tmxi_put(out, ",");
        if (texts[i]) {
            tmxi_put_csv_string(out, texts[i]);
        }
    }
    put_pair(out, object->x, object->y);
    tmxi_buffer json = {0};
    tmxi_put_record_properties(&json, &tmxi_json_syntax, object);
    tmxi_put(out, ",");
    tmxi_put_csv_string(out, tmxi_buffer_text(&json));
    out->failed |= json.failed;
    tmxi_buffer_free(&json);
}

/* It has no building, material or shape. */
static void put_point(const table *csv, const tmxc_object *point) {
    tmxi_put(csv->out, ",point,");
    put_shape(csv->out, NULL, &(row){0});
    tmxi_put(csv->out, ",,,,,");
    put_map(csv->out, csv->colliders);
    for (size_t i = 0; i < csv->properties.count; i++) {
        tmxi_put(csv->out, ",");
    }
    put_object(csv->out, point);
    tmxi_put(csv->out, "\n");
}

static void put_row(const table *csv, const tmxc_building *building, row shape) {
    tmxi_buffer *out = csv->out;
    const tmxc_material *material = &csv->colliders->materials[shape.material];
    tmxi_put_csv_string(out, building->id);
    tmxi_put(out, ",");
    tmxi_put(out, shape.kind);
    tmxi_put(out, ",");
    tmxi_put_csv_string(out, material->name);
    put_shape(out, building, &shape);
    tmxi_put_integer_after(out, ",", (int64_t)building->cell_count);
    put_rect(out, building->bounds);
    put_map(out, csv->colliders);
    for (size_t i = 0; i < csv->properties.count; i++) {
        put_property(out, material, csv->properties.items[i]);
    }
    const tmxc_colliders *file = csv->colliders;
    if (file->has_object_data) {
        put_object(out, shape.object ? shape.object
                                     : TMXI_OBJECT_OF(file, building, buildings, building));
    }
    tmxi_put(out, "\n");
}

static void put_building(const table *csv, const tmxc_building *building) {
    for (size_t i = 0; i < building->box_count; i++) {
        const tmxc_box *box = &building->boxes[i];
        put_row(csv, building,
                (row){.kind = "box",
                      .material = box->material,
                      .box = box,
                      .cells = box->cells,
                      .object = TMXI_OBJECT_OF(csv->colliders, box, boxes, box)});
    }
    for (size_t i = 0; i < building->polygon_count; i++) {
        const tmxc_polygon *polygon = &building->polygons[i];
        put_row(csv, building,
                (row){.kind = "polygon",
                      .material = polygon->material,
                      .cells = polygon->cells,
                      .points = polygon->points,
                      .point_count = polygon->point_count,
                      .object = TMXI_OBJECT_OF(csv->colliders, polygon, polygons, polygon)});
    }
    for (size_t i = 0; i < building->circle_count; i++) {
        const tmxc_circle *circle = &building->circles[i];
        put_row(csv, building,
                (row){.kind = "circle",
                      .material = circle->material,
                      .circle = circle,
                      .object = TMXI_OBJECT_OF(csv->colliders, circle, circles, circle)});
    }
    for (size_t i = 0; i < building->chain_count; i++) {
        const tmxc_chain *chain = &building->chains[i];
        for (size_t at = 0; at < chain->segment_count; at++) {
            tmxc_point ends[] = {chain->points[at], chain->points[(at + 1) % chain->point_count]};
            put_row(csv, building,
                    (row){.kind = "segment",
                          .material = chain->materials[at],
                          .chain = chain,
                          .points = ends,
                          .point_count = TMXI_COUNT(ends),
                          .object = TMXI_OBJECT_OF(csv->colliders, chain, chains, chain)});
        }
    }
}

void tmxi_write_csv(const tmxc_colliders *colliders, tmxi_buffer *out) {
    table csv = {.colliders = colliders, .out = out};
    if (!put_head(&csv)) {
        out->failed = true;
    }
    for (size_t i = 0; !out->failed && i < colliders->building_count; i++) {
        put_building(&csv, &colliders->buildings[i]);
    }
    for (size_t i = 0; i < colliders->point_count; i++) {
        put_point(&csv, colliders->points[i]);
    }
    free(csv.properties.items);
}
