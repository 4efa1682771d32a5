#include "update/stored.h"

#include <stdio.h>

#include "base/text.h"
#include "settings/settings_json.h"
#include "update/generated.h"

enum { NAME_SIZE = 64 }; /* More than that of any setting's property. */

static void name_property(char name[NAME_SIZE], tmxi_setting_id id, int version) {
    snprintf(name, NAME_SIZE, TMXI_STORED_PREFIX "%s", tmxi_setting_of(id)->name);
    for (char *at = name; version == TMXI_UNDERSCORED_VERSION && (at = strpbrk(at, ".-"));) {
        *at = '_';
    }
}

/* A name with a dot counts in both versions, for a designer may type it, or a merge may bring it.
 */
static bool holds_setting(const tmxi_layer *layer, const tmxi_property *property) {
    return tmxi_starts_with(property->name, TMXI_STORED_PREFIX) ||
           (tmxi_starts_with(property->name, TMXI_UNDERSCORED_PREFIX) &&
            tmxi_generated_version(layer) == TMXI_UNDERSCORED_VERSION);
}

/* Gives the version in whose way the property names a setting, or 0 if it names none. */
static int find_setting(const tmxi_property *property, tmxi_setting_id *id) {
    int version = tmxi_starts_with(property->name, TMXI_STORED_PREFIX) ? TMXI_DOTTED_VERSION
                                                                       : TMXI_UNDERSCORED_VERSION;
    for (*id = 0; *id < TMXI_SETTING_COUNT; ++*id) {
        char name[NAME_SIZE];
        name_property(name, *id, version);
        if (tmxi_same(name, property->name)) {
            return version;
        }
    }
    return 0;
}

static bool read_setting(const tmxi_map *map, const tmxi_settings *flags,
                         const tmxi_property *property, tmxi_stored *stored, tmxc_error *error) {
    const char *layer = stored->layer->name;
    tmxi_setting_id id = 0;
    bool is_known = find_setting(property, &id);
    if (is_known) {
        tmxi_settings_clear(&stored->settings, id);
    }
    if (is_known && ((flags && flags->unset[id]) ||
                     tmxi_settings_read_stored(&stored->settings, id, property->value, error))) {
        return true;
    }
    const tmxi_subject *subject =
        TMXI_ABOUT(TMXI_BAD_STORED_SETTING, TMXI_AT(&map->source, property->span.start),
                   .layer = layer, .setting = is_known ? tmxi_setting_of(id)->name : NULL);
    if (is_known && error->status != TMXC_ERROR_MEMORY) {
        tmxi_error_set(error, subject, "on layer \"%.200s\", %.*s%s", layer,
                       (int)strlen(TMXI_STORED_PREFIX), property->name, error->message);
    } else if (!is_known) {
        tmxi_error_set(error, subject,
                       "layer \"%.200s\" stores the unknown setting \"%.100s\"; upgrade "
                       "tmxcollider, or remove that property",
                       layer, property->name);
    }
    return false;
}

/* A list that begins with all the project's items hides none of them. */
static bool only_adds(const tmxi_value *own, const tmxi_value *project) {
    bool adds = project->rules.count && own->rules.count > project->rules.count;
    for (size_t i = 0; adds && i < project->items.count; i++) {
        adds = tmxi_same(own->items.items[i], project->items.items[i]);
    }
    return adds;
}

/* False when memory is out. */
static bool warn_of_hidden(const tmxi_map *map, const tmxi_config *config,
                           const tmxi_stored *stored, tmxi_setting_id id) {
    const tmxi_value *own = &stored->settings.values[id];
    const tmxi_inherited *hidden = &config->inherited[id];
    const tmxi_value *project = hidden->value;
    bool is_detected = id == TMXI_DETECT && project->number == TMXI_BY_ANY_RULE;
    if (!own->is_set || hidden->level == TMXI_FROM_DEFAULT ||
        (config->flags && config->flags->values[id].is_set) || tmxi_values_equal(own, project) ||
        is_detected || only_adds(own, project)) {
        return true; /* A stored rule is what "auto" came to, so it hides nothing. */
    }
    const char *name = tmxi_setting_of(id)->name;
    char advice[100];
    snprintf(advice, sizeof advice, "; to follow that %s, run update --unset %s",
             hidden->file ? "file" : "property", name);
    tmxi_buffer values = {0};
    tmxi_put_value(&values, id, own);
    tmxi_put(&values, ", which hides ");
    tmxi_put_value(&values, id, project);
    bool ok = *tmxi_buffer_text(&values);
    if (ok) {
        tmxi_warn(&map->reporter,
                  TMXI_ABOUT(TMXI_SETTING_HIDDEN, .layer = stored->layer->name, .setting = name,
                             .advice = advice),
                  "the map stores %s = %s in %s", name, values.data,
                  hidden->file ? hidden->file : "its own properties");
    }
    tmxi_buffer_free(&values);
    return ok;
}

bool tmxi_stored_read(const tmxi_map *map, const tmxi_config *config, tmxi_stored *stored,
                      tmxc_error *error) {
    tmxi_precedence level = TMXI_FROM_DEFAULT;
    const tmxi_value *usual = config->inherited[TMXI_OBJECT_LAYER_NAME].value;
    const tmxi_value *asked = tmxi_config_find(config, TMXI_OBJECT_LAYER_NAME, &level);
    bool ok =
        stored->layer ||
        tmxi_generated_find(map, level == TMXI_FROM_FLAG ? asked->items.items[0] : NULL,
                            usual->items.items[0], !stored->others_follow, &stored->layer, error);
    ok = ok && (!stored->layer || tmxi_generated_check_version(map, stored->layer, error));
    if (!ok || !stored->layer || (config->flags && config->flags->reset)) {
        return ok;
    }
    /* Of one setting's two names, that with the dot is the newer, and so is read last. */
    for (int has_dot = 0; has_dot <= 1; has_dot++) {
        for (const tmxi_property *property = stored->layer->properties.first; ok && property;
             property = property->next) {
            ok = tmxi_starts_with(property->name, TMXI_STORED_PREFIX) != has_dot ||
                 !holds_setting(stored->layer, property) ||
                 read_setting(map, config->flags, property, stored, error);
        }
    }
    for (tmxi_setting_id id = 0; ok && id < TMXI_SETTING_COUNT; id++) {
        ok = warn_of_hidden(map, config, stored, id) || tmxi_no_memory(error);
    }
    return ok;
}

static tmxi_value_type type_of(const tmxi_setting *setting) {
    switch (setting->type) {
    case TMXC_SETTING_SWITCH:
        return TMXI_BOOL;
    case TMXC_SETTING_NUMBER:
        return TMXI_FLOAT;
    case TMXC_SETTING_CHOICE:
        return tmxi_is_digit(setting->argument[0]) ? TMXI_INT : TMXI_STRING;
    default:
        return TMXI_STRING;
    }
}

/* Compares by meaning, so that what Tiled or a designer has spelled another way is left alone. */
static bool compare(const tmxi_property *property, tmxi_setting_id id, const tmxi_value *value,
                    bool *same) {
    tmxi_settings read = {0};
    tmxc_error error;
    bool is_valid = !property || tmxi_settings_read_stored(&read, id, property->value, &error);
    *same = is_valid && tmxi_values_equal(&read.values[id], value);
    tmxi_settings_free(&read);
    return is_valid || error.status != TMXC_ERROR_MEMORY;
}

static bool store_setting(tmxi_setting_id id, const tmxi_value *value, int version,
                          tmxi_layer_change *change, tmxi_arena *arena) {
    const tmxi_setting *setting = tmxi_setting_of(id);
    char name[NAME_SIZE];
    name_property(name, id, version);
    tmxi_property_change property = {
        .name = tmxi_arena_text(arena, name), .type = type_of(setting), .value = NULL};
    const tmxi_layer *layer = change->layer;
    bool same = false;
    if (!property.name ||
        !compare(layer ? tmxi_property_find(&layer->properties, property.name) : NULL, id, value,
                 &same)) {
        return false;
    }
    if (same) {
        return true;
    }
    if (value->is_set) {
        tmxi_buffer text = {0};
        tmxi_put_value(&text, id, value);
        property.value = tmxi_arena_take(arena, &text);
    }
    return (property.value || !value->is_set) && TMXI_PUSH(change->properties, property);
}

/* Removes the settings that are named as in the other version, and those that this program does not
 * know, with which only --reset gets this far. */
static bool remove_others(const tmxi_layer *layer, int version, tmxi_layer_change *change) {
    for (const tmxi_property *old = layer->properties.first; old; old = old->next) {
        tmxi_setting_id id = 0;
        if (holds_setting(layer, old) && find_setting(old, &id) != version &&
            !TMXI_PUSH(change->properties, (tmxi_property_change){.name = old->name})) {
            return false;
        }
    }
    return true;
}

bool tmxi_stored_write(const tmxi_config *config, const char *rule, int version,
                       tmxi_layer_change *change, tmxi_arena *arena) {
    const tmxi_property_change marker = {
        .name = TMXI_MARKER, .type = TMXI_INT, .value = version == TMXI_DOTTED_VERSION ? "1" : "2"};
    const tmxi_layer *layer = change->layer;
    bool ok = (!layer || remove_others(layer, version, change)) &&
              ((layer && tmxi_generated_version(layer) == version) ||
               TMXI_PUSH(change->properties, marker));
    for (tmxi_setting_id id = 0; ok && id < TMXI_SETTING_COUNT; id++) {
        tmxi_precedence level = TMXI_FROM_DEFAULT;
        tmxi_value value = *tmxi_config_find(config, id, &level);
        if (id == TMXI_DETECT && rule) {
            value =
                (tmxi_value){.is_set = true, .items = {.items = &rule, .count = 1, .capacity = 1}};
        } else if (level > TMXI_FROM_MAP) {
            value = (tmxi_value){0};
        }
        /* Choosing a layer that exists is no change to it. */
        bool only_chooses = id == TMXI_OBJECT_LAYER_NAME && level == TMXI_FROM_FLAG && layer;
        const char *made_as = only_chooses ? tmxi_generated_made_as(layer) : NULL;
        if (only_chooses) {
            value = (tmxi_value){.is_set = made_as != NULL,
                                 .items = {.items = &made_as, .count = made_as != NULL}};
        }
        ok = (only_chooses && tmxi_generated_version(layer) == version) ||
             store_setting(id, &value, version, change, arena);
    }
    return ok;
}
