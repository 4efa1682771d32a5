#include "update/ownership.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/quote.h"
#include "base/text.h"
#include "export/json.h"
#include "settings/material_keys.h"
#include "tiled/read/json.h"
#include "update/importer.h"

static uint64_t look_up(const tmxi_ownership *ours, const char *material, const char *property) {
    return tmxi_dictionary_get(ours, tmxi_hash_text(0, material), property);
}

enum { OURS = 1, OURS_WITH_PROPERTIES };

/* The first word on a property stands, and the record is read first. */
static bool claim(tmxi_ownership *ours, const char *material, const char *property, bool has_more) {
    uint64_t *place = tmxi_dictionary_slot(ours, tmxi_hash_text(0, material), property);
    return place && (*place || (*place = has_more ? OURS_WITH_PROPERTIES : OURS));
}

/* A record that someone has broken counts as empty. */
static bool read_record(const char *text, tmxi_ownership *ours) {
    tmxi_source source = {0};
    tmxc_error error = {0};
    cJSON *tree = NULL;
    if (tmxi_source_copy(&source, TMXI_MATERIALS_RECORD, text, strlen(text), &error)) {
        tmxi_json json = tmxi_json_at(&source, source.start, &error);
        tree = tmxi_json_tree(&json);
        tmxi_json_done(&json);
    }
    bool ok = error.status != TMXC_ERROR_MEMORY;
    for (const cJSON *material = tree ? tree->child : NULL; ok && material && material->string;
         material = material->next) {
        ok = claim(ours, material->string, TMXI_MATERIAL_PROPERTY, material->child);
        for (const cJSON *key = material->child; ok && key && key->string; key = key->next) {
            ok = claim(ours, material->string, key->string, false);
        }
    }
    cJSON_Delete(tree);
    tmxi_source_free(&source);
    return ok;
}

bool tmxi_read_ownership(const tmxi_layer *layer, tmxi_ownership *ours) {
    const tmxi_property *record = tmxi_property_find(&layer->properties, TMXI_MATERIALS_RECORD);
    return !record || read_record(record->value, ours);
}

static int by_name(const void *one, const void *other) {
    return strcmp(((const tmxc_material *)one)->name, ((const tmxc_material *)other)->name);
}

/* By name, so that an edit of the map changes the record only if it changes the materials. */
static bool write_record(const tmxi_geometry *geometry, tmxi_arena *arena, tmxi_ownership *ours,
                         const char **record) {
    tmxc_material *sorted = tmxi_arena_allocate(arena, geometry->material_count * sizeof *sorted);
    if (!sorted) {
        return false;
    }
    memcpy(sorted, geometry->materials, geometry->material_count * sizeof *sorted);
    qsort(sorted, geometry->material_count, sizeof *sorted, by_name);
    tmxi_buffer text = {0};
    bool ok = true;
    for (size_t m = 0; ok && m < geometry->material_count; m++) {
        const tmxc_material *material = &sorted[m];
        if (tmxi_material_is_default(material)) {
            continue;
        }
        tmxi_put(&text, text.size ? ", " : "{");
        tmxi_put_json_string(&text, material->name);
        tmxi_put(&text, ": ");
        tmxi_write_json_properties(material, &text);
        ok = claim(ours, material->name, TMXI_MATERIAL_PROPERTY, material->property_count);
        for (size_t i = 0; ok && i < material->property_count; i++) {
            ok = claim(ours, material->name, material->properties[i].name, false);
        }
    }
    *record = NULL;
    if (text.size || text.failed) {
        tmxi_put(&text, "}");
        ok &= (*record = tmxi_arena_take(arena, &text)) != NULL;
    }
    return ok;
}

bool tmxi_find_ownership(const tmxi_layer *layer, const tmxi_geometry *geometry, tmxi_arena *arena,
                         tmxi_ownership *ours, const char **record) {
    return tmxi_read_ownership(layer, ours) && write_record(geometry, arena, ours, record);
}

/* A name without any of the properties that go with it was typed by a designer. */
static bool is_our_material(const tmxi_ownership *ours, const tmxi_object *object,
                            const tmxi_property *name) {
    uint64_t known = look_up(ours, name->value, TMXI_MATERIAL_PROPERTY);
    for (const tmxi_property *property = object->properties.first;
         known == OURS_WITH_PROPERTIES && property; property = property->next) {
        if (property != name && look_up(ours, name->value, property->name)) {
            return true;
        }
    }
    return known == OURS;
}

tmxi_object_style tmxi_style_of(const tmxi_ownership *ours, const tmxi_object *object) {
    const tmxi_property *material = tmxi_property_find(&object->properties, TMXI_MATERIAL_PROPERTY);
    const tmxi_property *segments = tmxi_property_find(&object->properties, TMXI_SEGMENTS_PROPERTY);
    bool is_ours = material && is_our_material(ours, object, material);
    bool is_chain = segments && object->point_count &&
                    tmxi_property_find(&object->properties, TMXI_HOLE_PROPERTY);
    return (tmxi_object_style){.material = is_ours ? material->value : "",
                               .segments = is_chain ? segments->value : ""};
}

/* The scope of the first name in a JSON list of materials. No name has a control character. */
static uint64_t first_scope(const char *segments) {
    uint64_t hash = 0;
    for (const char *at = tmxi_starts_with(segments, "[\"") ? segments + 2 : ""; *at && *at != '"';
         at++) {
        at += at[0] == '\\' && at[1];
        hash = tmxi_hash(hash, (unsigned char)*at);
    }
    return tmxi_hash_text(hash, "");
}

/* For YATI, a chain is hollow, and has the filter of its materials even if they are several. */
static bool is_ours_for_yati(const tmxi_ownership *ours, const char *segments, const char *name) {
    return look_up(ours, TMXI_EVERY_CHAIN, TMXI_BUILD_MODE_PROPERTY) &&
           (tmxi_same(name, TMXI_BUILD_MODE_PROPERTY) ||
            (tmxi_is_yati_filter(name) && tmxi_dictionary_get(ours, first_scope(segments), name)));
}

bool tmxi_is_our_property(const tmxi_ownership *ours, const tmxi_object_style *style,
                          const char *name) {
    return tmxi_same(name, TMXI_BUILDING_PROPERTY) || tmxi_same(name, TMXI_LABEL_PROPERTY) ||
           (*style->segments &&
            (tmxi_same(name, TMXI_HOLE_PROPERTY) || tmxi_same(name, TMXI_SEGMENTS_PROPERTY) ||
             is_ours_for_yati(ours, style->segments, name))) ||
           (*style->material && look_up(ours, style->material, name));
}

const char *tmxi_designers_name(const tmxi_object *object) {
    const tmxi_property *label =
        *object->name ? tmxi_property_find(&object->properties, TMXI_LABEL_PROPERTY) : NULL;
    return label && tmxi_same(label->value, object->name) ? "" : object->name;
}

const char *tmxi_designer_edit(const tmxi_ownership *ours, const tmxi_object *object) {
    if (*tmxi_designers_name(object)) {
        return "a name";
    }
    if (*object->class_name) {
        return "a class";
    }
    if (object->properties.first == object->properties.last) {
        return NULL;
    }
    tmxi_object_style style = tmxi_style_of(ours, object);
    const tmxi_property *property = object->properties.first;
    while (property && tmxi_is_our_property(ours, &style, property->name)) {
        property = property->next;
    }
    return property ? "properties of its own" : NULL;
}

static const tmxi_property *find_stray_key(const tmxi_ownership *ours, const tmxi_object *object) {
    for (const tmxi_property *key = object->properties.first; key; key = key->next) {
        if (!tmxi_same(key->name, TMXI_BUILDING_PROPERTY) &&
            !tmxi_same(key->name, TMXI_MATERIAL_PROPERTY) &&
            tmxi_key_named(key->name) < TMXI_KEY_COUNT) {
            tmxi_object_style style = tmxi_style_of(ours, object);
            if (!tmxi_is_our_property(ours, &style, key->name) && tmxi_building_of(object)) {
                return key;
            }
        }
    }
    return NULL;
}

bool tmxi_warn_of_stray_keys(const tmxi_map *map, const tmxi_layer *layer) {
    tmxi_ownership ours = {0};
    bool ok = tmxi_read_ownership(layer, &ours);
    const tmxi_object *first = NULL;
    size_t count = 0;
    for (size_t i = 0; ok && i < layer->objects.count; i++) {
        const tmxi_object *object = &layer->objects.items[i];
        /* Without a record, nothing tells our materials from a designer's. */
        if ((ours.entries.count ||
             !tmxi_property_find(&object->properties, TMXI_MATERIAL_PROPERTY)) &&
            find_stray_key(&ours, object)) {
            first = count++ ? first : object;
        }
    }
    if (first) {
        char others[60] = "";
        snprintf(others, sizeof others, " (and %zu more like it)", count - 1);
        tmxi_warn(&map->reporter,
                  TMXI_ABOUT(TMXI_KEY_ON_GENERATED, .layer = layer->name, .object = first->id),
                  "object %d of layer \"%.200s\" is generated, so its property %.100s is not "
                  "exported%s; set that on the tile or "
                  "the layer that the object comes from, or draw a shape of your own",
                  first->id, layer->name, find_stray_key(&ours, first)->name,
                  count > 1 ? others : "");
    }
    tmxi_dictionary_free(&ours);
    return ok;
}
