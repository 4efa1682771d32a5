/* The names and values are those that YATI 2.2.7 and SuperTiled2Unity 2.4.0 read. */
#include "update/importer.h"

#include "base/text.h"
#include "settings/config.h"
#include "settings/material_keys.h"

#define YATI_LAYER "collision_layer"
#define YATI_MASK "collision_mask"
#define YATI_NODE_TYPE "godot_node_type"
#define YATI_ONE_WAY "one_way_collision"
#define UNITY_TRIGGER "unity:IsTrigger"
#define UNITY_LAYER "unity:layer"

enum { MOST_ADDED = 3 }; /* Properties, to one material. */

bool tmxi_is_yati_filter(const char *property) {
    return tmxi_same(property, YATI_LAYER) || tmxi_same(property, YATI_MASK);
}

/* ---- Properties ---- */

typedef struct {
    tmxc_property *items;
    size_t count;
    tmxi_arena *arena;
} property_list;

/* Of two with one name, the later stays. False if a text is NULL, for lack of memory. */
static bool set(property_list *list, const char *name, tmxc_value_type type, const char *value) {
    if (!name || !value) {
        return false;
    }
    size_t at = 0;
    while (at < list->count && !tmxi_same(list->items[at].name, name)) {
        at++;
    }
    list->items[at] = (tmxc_property){.name = name, .type = type, .value = value};
    list->count += at == list->count;
    return true;
}

/* YATI makes metadata of a property, and Godot takes only an identifier as the name of that. */
static const char *as_identifier(const char *name, tmxi_arena *arena) {
    tmxi_buffer text = {0};
    tmxi_put(&text, !*name || tmxi_is_digit(*name) ? "_" : "");
    while (*name) {
        const char *start = name;
        tmxi_put_bytes(&text, tmxi_is_name_character(tmxi_text_next(&name)) ? start : "_", 1);
    }
    return tmxi_arena_take(arena, &text);
}

/* As the numbers of Godot's layers, such as "1,3-5". */
static bool set_layers(property_list *list, const char *name, uint64_t bits) {
    tmxi_buffer text = {0};
    bits &= UINT32_MAX;
    for (int first = 0; first < 32; first++) {
        if (bits >> first & 1) {
            int end = first + 1;
            while (bits >> end & 1) {
                end++;
            }
            tmxi_put_format(&text, "%s%d", text.size ? "," : "", first + 1);
            if (end > first + 1) {
                tmxi_put_format(&text, "-%d", end);
            }
            first = end;
        }
    }
    return set(list, name, TMXC_VALUE_STRING, tmxi_arena_take(list->arena, &text));
}

/* An area must be told to notice every layer, for Godot's default is only the first. */
static bool add_for_yati(property_list *list, const tmxc_material *material) {
    bool holds_up = material->one_way && tmxi_material_direction(material) == TMXI_UP;
    return (material->sensor ? set(list, YATI_NODE_TYPE, TMXC_VALUE_STRING, "area")
                             : !holds_up || set(list, YATI_ONE_WAY, TMXC_VALUE_BOOL, "true")) &&
           (material->category == 1 || set_layers(list, YATI_LAYER, material->category)) &&
           ((material->mask == UINT64_MAX && !material->sensor) ||
            set_layers(list, YATI_MASK, material->mask));
}

static bool adapt_material(tmxi_importer importer, tmxc_material *material, tmxi_arena *arena) {
    property_list list = {.items = tmxi_arena_allocate(
                              arena, (material->property_count + MOST_ADDED) * sizeof *list.items),
                          .arena = arena};
    bool ok = list.items != NULL;
    for (size_t i = 0; ok && i < material->property_count; i++) {
        const tmxc_property *own = &material->properties[i];
        ok = set(&list, importer == TMXI_YATI ? as_identifier(own->name, arena) : own->name,
                 own->type, own->value);
    }
    ok = ok && (importer == TMXI_YATI
                    ? add_for_yati(&list, material)
                    : !material->sensor || set(&list, UNITY_TRIGGER, TMXC_VALUE_BOOL, "true"));
    material->properties = list.items;
    material->property_count = list.count;
    return ok;
}

bool tmxi_importer_adapt(tmxi_importer importer, tmxi_geometry *geometry, tmxi_arena *arena) {
    static const tmxc_property hollow = {TMXI_BUILD_MODE_PROPERTY, TMXC_VALUE_NUMBER, "1"};
    if (importer == TMXI_NO_IMPORTER) {
        return true;
    }
    size_t count = geometry->material_count;
    tmxc_material *materials = tmxi_arena_allocate(arena, (count + 1) * sizeof *materials);
    bool ok = materials != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        materials[i] = geometry->materials[i];
        ok = adapt_material(importer, &materials[i], arena);
    }
    if (ok && importer == TMXI_YATI && geometry->stats.shapes[TMXI_CHAINS]) {
        materials[geometry->material_count++] =
            (tmxc_material){.name = TMXI_EVERY_CHAIN, .properties = &hollow, .property_count = 1};
    }
    geometry->materials = materials;
    return ok;
}

/* ---- Warnings ---- */

typedef struct {
    bool is_yati;
    const char *title;
    const tmxi_reporter *reporter;
} checker;

static void warn_of_key(const checker *state, const tmxc_material *material, const char *what,
                        const char *result, const char *remedy) {
    tmxi_warn(state->reporter, TMXI_ABOUT(TMXI_NOT_IMPORTED, .setting = "importer"),
              "%s cannot take the %s of material \"%.200s\" from the generated layer, so %s; %s",
              state->title, what, material->name, result, remedy);
}

static bool has_property(const tmxc_material *material, const char *name) {
    bool found = false;
    for (size_t i = 0; i < material->property_count; i++) {
        found |= tmxi_same(material->properties[i].name, name);
    }
    return found;
}

static void check_material(const checker *state, const tmxc_material *material) {
    const char *remedy = state->is_yati ? "export a .tscn scene instead, which has it"
                                        : "set it in Unity, by the objects' properties";
    if (!material->sensor && (material->friction >= 0 || material->restitution >= 0)) {
        warn_of_key(state, material, material->friction >= 0 ? "friction" : "restitution",
                    "the engine's default applies", remedy);
    }
    if (!material->sensor && material->one_way &&
        (!state->is_yati || tmxi_material_direction(material) != TMXI_UP)) {
        warn_of_key(state, material, "one-way direction", "it blocks from every side", remedy);
    }
    if (state->is_yati && !(tmxi_filter_fits_32_bits(material->category) &&
                            tmxi_filter_fits_32_bits(material->mask))) {
        warn_of_key(state, material, "filter's upper bits", "it has only the first 32",
                    "use numbers below 4294967296");
    }
    if (!state->is_yati && (material->category != 1 || material->mask != UINT64_MAX) &&
        !has_property(material, UNITY_LAYER)) {
        warn_of_key(state, material, "category and mask", "it is on the map's layer of Unity",
                    "give its tiles the property " UNITY_LAYER
                    ", and set group-by to property:" UNITY_LAYER);
    }
}

static bool says(const tmxi_layer *layer, const char *name, const char *word) {
    const tmxi_property *property = tmxi_property_find(&layer->properties, name);
    return property && tmxi_is_word(property->value, word);
}

/* Whether the importer makes colliders of what is on a layer. */
static bool is_imported(const checker *state, const tmxi_layer *layer) {
    if (state->is_yati && layer->kind == TMXI_TILE_LAYER &&
        says(layer, "collision_enabled", "false")) {
        return false;
    }
    bool is_decided = false; /* By the nearest unity:ignore. */
    for (const tmxi_layer *at = layer; at; at = at->group) {
        if (state->is_yati ? says(at, "no_import", "true")
                           : !at->visible || says(at, "unity:ignore", "true") ||
                                 (!is_decided && says(at, "unity:ignore", "collision"))) {
            return false;
        }
        is_decided |= tmxi_property_find(&at->properties, "unity:ignore") != NULL;
    }
    return true;
}

static void check_source(const checker *state, const tmxi_source_layer *source) {
    if ((!source->has_drawn_shapes && !source->object_count) ||
        !is_imported(state, source->layer)) {
        return;
    }
    bool has_tiles = source->layer->kind == TMXI_TILE_LAYER;
    tmxi_warn(state->reporter, TMXI_ABOUT(TMXI_COLLIDES_TWICE, .layer = source->layer->name),
              "%s makes colliders of the %s of layer \"%.200s\" too, so they collide twice; give "
              "that layer the %s",
              state->title, has_tiles ? "tile shapes" : "objects", source->layer->name,
              !state->is_yati ? "property unity:ignore = Collision"
              : has_tiles     ? "bool property collision_enabled = false"
                              : "bool property no_import = true");
}

static bool has_key(const tmxi_object *object, tmxi_key key) {
    bool found = false;
    for (const tmxi_property *own = object->properties.first; own; own = own->next) {
        found |= tmxi_key_named(own->name) == key && !tmxi_property_is_false(own);
    }
    return found;
}

/* An update never changes what a designer drew in the generated layer. */
static void check_drawn(const checker *state, const tmxi_layer *layer, const tmxi_object *object) {
    bool is_sensor = has_key(object, TMXI_SENSOR);
    const char *needed = !is_sensor       ? YATI_ONE_WAY
                         : state->is_yati ? YATI_NODE_TYPE
                                          : UNITY_TRIGGER;
    if ((!is_sensor && !has_key(object, TMXI_ONE_WAY)) ||
        tmxi_property_find(&object->properties, needed)) {
        return;
    }
    tmxi_warn(state->reporter,
              TMXI_ABOUT(TMXI_NOT_IMPORTED, .layer = layer->name, .object = object->id),
              "%s makes a wall of your own object %d of layer \"%.200s\"; %s", state->title,
              object->id, layer->name,
              !state->is_yati ? is_sensor ? "give it the bool property " UNITY_TRIGGER " = true"
                                          : "make it one-way in Unity"
              : is_sensor     ? "give it the property " YATI_NODE_TYPE " = area"
                              : "give it the bool property " YATI_ONE_WAY " = true");
}

static void check_map(const checker *state, const tmxi_map *map, const tmxi_layer *generated) {
    const tmxi_subject *subject = TMXI_ABOUT(TMXI_NOT_IMPORTED, .setting = "importer");
    if (!state->is_yati && tmxi_source_is_json(&map->source)) {
        tmxi_warn(state->reporter, subject, "%s reads only TMX; save the map in that format",
                  state->title);
    }
    if (generated && !is_imported(state, generated)) {
        tmxi_warn(state->reporter, subject, "%s makes no colliders of layer \"%.200s\"; %s",
                  state->title, generated->name,
                  state->is_yati ? "take no_import off it and its groups"
                                 : "show it and its groups, and take unity:ignore off them");
    }
    for (const tmxi_property *own = map->properties.first; state->is_yati && own; own = own->next) {
        if (tmxi_starts_with(own->name, TMXI_STORED_PREFIX)) {
            tmxi_warn(state->reporter, subject,
                      "%s prints an error for the dot in the map's property \"%.100s\"; move that "
                      "setting to tmxcollider.json",
                      state->title, own->name);
        }
    }
}

void tmxi_importer_warn(tmxi_importer importer, const tmxi_map *map, const tmxi_layer *generated,
                        const tmxi_sources *sources, const tmxi_geometry *geometry) {
    if (importer == TMXI_NO_IMPORTER) {
        return;
    }
    checker state = {.is_yati = importer == TMXI_YATI,
                     .title = importer == TMXI_YATI ? "YATI" : "SuperTiled2Unity",
                     .reporter = &map->reporter};
    check_map(&state, map, generated);
    for (size_t i = 0; generated && i < generated->objects.count; i++) {
        if (!tmxi_building_of(&generated->objects.items[i])) {
            check_drawn(&state, generated, &generated->objects.items[i]);
        }
    }
    for (size_t i = 0; i < geometry->material_count; i++) {
        check_material(&state, &geometry->materials[i]);
    }
    for (size_t i = 0; i < sources->layers.count; i++) {
        check_source(&state, &sources->layers.items[i]);
    }
}
