/* The plan as one line of JSON. Ids can collide, so things are addressed by their place. */
#include "update/plan.h"

#include "base/quote.h"
#include "update/ownership.h"

/* The layer's index among the map's layers, or that of each group down to it. */
static void put_position(tmxi_buffer *out, const tmxi_map *map, const tmxi_layer *layer) {
    if (layer->group) {
        put_position(out, map, layer->group);
        tmxi_put(out, ", ");
    }
    int64_t index = 0;
    for (const tmxi_layer *other = map->first_layer; other != layer; other = other->next) {
        index += other->group == layer->group;
    }
    tmxi_put_integer(out, index);
}

static void put_properties(tmxi_buffer *out, const tmxi_property_change *properties, size_t count) {
    tmxi_put(out, ", \"properties\": {");
    for (size_t i = 0; i < count; i++) {
        tmxi_put(out, i ? ", " : "");
        tmxi_put_json_string(out, properties[i].name);
        tmxi_put(out, ": ");
        tmxi_put_json_value(out, &properties[i]);
    }
    tmxi_put(out, "}");
}

static void put_layer(tmxi_buffer *out, const tmxi_plan *plan) {
    const tmxi_layer_change *change = &plan->change;
    tmxi_put_format(out, ", \"layer\": {\"id\": %d, \"name\": ", change->id);
    tmxi_put_json_string(out, change->name);
    if (change->layer) {
        tmxi_put(out, ", \"position\": [");
        put_position(out, plan->map, change->layer);
        tmxi_put(out, "]");
    } else {
        tmxi_put_format(
            out, ", \"position\": null, \"idCounter\": %d, \"color\": ", plan->map->next_layer_id);
        tmxi_put_json_string(out, change->color);
    }
    put_properties(out, change->properties.items, change->properties.count);
    tmxi_put(out, "}");
}

typedef enum { KEEP, CHANGE, REMOVE } action;

static action action_of(const tmxi_object_change *change) {
    if (change->removed) {
        return REMOVE;
    }
    return change->new_id || change->properties.count || change->is_remade ? CHANGE : KEEP;
}

static void put_old_objects(tmxi_buffer *out, const tmxi_layer_change *change, const char *name,
                            action wanted) {
    tmxi_put_format(out, ", \"%s\": [", name);
    const char *before = "{\"index\": ";
    for (size_t i = 0; change->layer && i < change->layer->objects.count; i++) {
        const tmxi_object *object = &change->layer->objects.items[i];
        if (action_of(&change->objects[i]) != wanted || !tmxi_building_of(object)) {
            continue;
        }
        tmxi_put(out, before);
        before = ", {\"index\": ";
        tmxi_put_integer(out, (int64_t)i);
        tmxi_put(out, ", \"id\": ");
        tmxi_put_integer(out, object->id);
        if (change->objects[i].new_id) {
            tmxi_put_format(out, ", \"newId\": %d", change->objects[i].new_id);
        }
        if (wanted == CHANGE) {
            put_properties(out, change->objects[i].properties.items,
                           change->objects[i].properties.count);
        }
        tmxi_put(out, "}");
    }
    tmxi_put(out, "]");
}

static void put_place(tmxi_buffer *out, double x, double y) {
    tmxi_put(out, "\"x\": ");
    tmxi_put_number(out, x);
    tmxi_put(out, ", \"y\": ");
    tmxi_put_number(out, y);
}

static void put_geometry(tmxi_buffer *out, const tmxi_object_geometry *geometry) {
    put_place(out, geometry->x, geometry->y);
    tmxi_put(out, ", \"width\": ");
    tmxi_put_number(out, geometry->width);
    tmxi_put(out, ", \"height\": ");
    tmxi_put_number(out, geometry->height);
    for (size_t i = 0; i < geometry->point_count; i++) {
        tmxi_put(out, i ? "}, {" : ", \"points\": [{");
        put_place(out, geometry->points[i].x, geometry->points[i].y);
    }
    tmxi_put(out, geometry->point_count ? "}]" : "");
}

/* Lists either the new objects or the remade ones, with the index at which each ends up. The second
 * list is left out if it is empty. */
static void put_new_objects(tmxi_buffer *out, const tmxi_layer_change *change, bool are_remade) {
    const char *start = are_remade ? ", \"reshape\": [" : ", \"add\": [";
    size_t passed = 0;
    size_t staying = 0;
    size_t written = 0;
    for (size_t i = 0; i < change->added.count; i++) {
        const tmxi_new_object *object = &change->added.items[i];
        for (; passed < object->before; passed++) {
            staying += !change->objects[passed].removed && !change->objects[passed].is_remade;
        }
        if ((object->source != NULL) != are_remade) {
            continue;
        }
        tmxi_put_format(out, "%s{\"index\": %zu, \"id\": %d, \"shape\": \"%s\", ",
                        written++ ? ", " : start, staying + i, object->id,
                        tmxi_object_shape_name(object->geometry.shape));
        put_geometry(out, &object->geometry);
        if (are_remade || *object->name) {
            tmxi_put(out, ", \"name\": ");
            tmxi_put_json_string(out, object->name);
        }
        if (are_remade) {
            tmxi_put_format(out, ", \"from\": %zu",
                            (size_t)(object->source - change->layer->objects.items));
        } else {
            put_properties(out, object->properties.items, object->properties.count);
        }
        tmxi_put(out, "}");
    }
    tmxi_put(out, written ? "]" : are_remade ? "" : ", \"add\": []");
}

void tmxi_plan_write_json(const tmxi_plan *plan, tmxi_buffer *out) {
    tmxi_put(out, "{\"format\": \"tmxcollider-plan\", \"version\": 1, \"file\": ");
    tmxi_put_json_string(out, plan->map->source.name);
    tmxi_put_format(out, ", \"upToDate\": %s, \"idCounter\": %d, \"firstNewId\": %d",
                    plan->public_data.up_to_date ? "true" : "false", plan->map->next_object_id,
                    plan->first_new_id);
    tmxi_put_format(out, ", \"updateOnSave\": %s", plan->updates_on_save ? "true" : "false");
    put_layer(out, plan);
    put_old_objects(out, &plan->change, "keep", KEEP);
    put_old_objects(out, &plan->change, "change", CHANGE);
    put_old_objects(out, &plan->change, "remove", REMOVE);
    put_new_objects(out, &plan->change, false);
    put_new_objects(out, &plan->change, true);
    tmxi_put(out, "}\n");
}
