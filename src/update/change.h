/* A change to one object layer, and the map's bytes with that change made. */
#pragma once

#include "base/os/file.h"
#include "tiled/map.h"

typedef struct {
    const char *name;
    tmxi_value_type type;
    const char *value; /* As text; NULL removes the property. */
    tmxi_span text;    /* Of a property that is written just as it stands in the map; or 0. */
} tmxi_property_change;

/* In the order of their names. */
typedef struct {
    const tmxi_property_change *items;
    size_t count;
} tmxi_property_changes;

/* What becomes of an object that is there, and has a property. Zero leaves it as it is. */
typedef struct {
    bool removed;
    bool is_remade; /* It is taken out, and one of the new objects has it as its `source`. */
    int32_t new_id;
    tmxi_property_changes properties;
} tmxi_object_change;

/* A rectangle, ellipse, polygon or polyline, in the layer's own coordinates. */
typedef struct {
    tmxi_object_shape shape;
    double x, y, width, height;
    const tmxi_point *points; /* From x,y. */
    size_t point_count;
} tmxi_object_geometry;

typedef struct {
    int32_t id;
    const char *name;
    tmxi_object_geometry geometry;
    /* NULL, or the old object that it is in a new shape or under a new name. It then keeps the
     * class, the visibility and the properties of that, and `properties` are changes to those. */
    const tmxi_object *source;
    tmxi_property_changes properties;
    size_t before; /* The index of the old object that it precedes; their count for the end. */
} tmxi_new_object;

typedef struct {
    const tmxi_layer *layer; /* NULL adds a layer on top of the map, with the next three. */
    int32_t id;
    const char *name, *color;
    TMXI_ARRAY(tmxi_property_change) properties; /* In the order of their names. */
    tmxi_object_change *objects;                 /* One for each object of `layer`. */
    TMXI_ARRAY(tmxi_new_object) added;           /* In the order of `before`. */
    int32_t next_layer_id, next_object_id;
} tmxi_layer_change;

void tmxi_sort_properties(tmxi_property_change *properties, size_t count); /* By name. */

/* Tiled's name for a type. */
const char *tmxi_type_name(tmxi_value_type type);

/* A property's value as JSON; null if it is to be removed. */
void tmxi_put_json_value(tmxi_buffer *out, const tmxi_property_change *property);

/* A map's text, as slices of its old bytes and of new ones. */
typedef struct {
    TMXI_ARRAY(tmxi_slice) slices;
    tmxi_buffer added;
} tmxi_edited;

/* Gives the map with the layers changed, the id counters of the last change, and every other byte
 * as it was. A new layer must be the only change. `out` is zeroed, and needs tmxi_edited_free in
 * any case. */
bool tmxi_change_apply(const tmxi_map *map, const tmxi_layer_change *const *changes, size_t count,
                       tmxi_edited *out, tmxc_error *error);
void tmxi_edited_free(tmxi_edited *edited);
