#include "update/store.h"

#include "base/text.h"
#include "settings/settings_json.h"
#include "update/generated.h"

static tmxi_value_type type_of(const tmxi_setting *setting) {
    switch (setting->type) {
    case TMXI_SETTING_SWITCH:
        return TMXI_BOOL;
    case TMXI_SETTING_NUMBER:
        return TMXI_FLOAT;
    case TMXI_SETTING_CHOICE:
        return tmxi_is_digit(setting->argument[0]) ? TMXI_INT : TMXI_STRING;
    default:
        return TMXI_STRING;
    }
}

/* By meaning, so that what Tiled or a designer has spelled another way is left alone. */
static bool compare(const tmxi_property *property, tmxi_setting_id id, const tmxi_value *value,
                    bool *same) {
    tmxi_settings read = {0};
    tmxc_error error;
    bool is_valid = !property || tmxi_settings_read_stored(&read, id, property->value, &error);
    *same = is_valid && tmxi_values_equal(&read.values[id], value);
    tmxi_settings_free(&read);
    return is_valid || error.status != TMXC_ERROR_MEMORY;
}

static bool store_setting(const tmxi_config *config, tmxi_setting_id id, const tmxi_value *value,
                          tmxi_layer_change *change, tmxi_arena *arena) {
    const tmxi_setting *setting = tmxi_setting_of(id);
    tmxi_buffer text = {0};
    tmxi_put_format(&text, TMXI_STORED_PREFIX "%s", setting->name);
    tmxi_property_change property = {
        .name = tmxi_arena_take(arena, &text), .type = type_of(setting), .value = NULL};
    const tmxi_layer *layer = config->layer;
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
        tmxi_put_value(&text, id, value);
        property.value = tmxi_arena_take(arena, &text);
    }
    return (property.value || !value->is_set) && TMXI_PUSH(change->properties, property);
}

/* Only --reset gets this far with settings that this version does not know. */
static bool remove_unknown(const tmxi_layer *layer, tmxi_layer_change *change) {
    for (const tmxi_property *old = layer->properties.first; old; old = old->next) {
        tmxi_setting_id id = 0;
        tmxc_error ignored;
        if (tmxi_starts_with(old->name, TMXI_STORED_PREFIX) &&
            !tmxi_setting_named(old->name + strlen(TMXI_STORED_PREFIX), &id, &ignored) &&
            !TMXI_PUSH(change->properties, (tmxi_property_change){.name = old->name})) {
            return false;
        }
    }
    return true;
}

bool tmxi_store_settings(const tmxi_config *config, const char *rule, tmxi_layer_change *change,
                         tmxi_arena *arena, tmxc_error *error) {
    const tmxi_property_change marker = {
        .name = TMXI_MARKER, .type = TMXI_INT, .value = TMXI_MARKER_VERSION};
    bool ok = config->layer ? remove_unknown(config->layer, change)
                            : TMXI_PUSH(change->properties, marker);
    for (tmxi_setting_id id = 0; ok && id < TMXI_SETTING_COUNT; id++) {
        tmxi_level level = TMXI_FROM_DEFAULT;
        tmxi_value value = *tmxi_config_find(config, id, TMXI_FROM_FLAG, &level);
        if (id == TMXI_DETECT && rule) {
            value =
                (tmxi_value){.is_set = true, .items = {.items = &rule, .count = 1, .capacity = 1}};
        } else if (level > TMXI_FROM_MAP) {
            value = (tmxi_value){0};
        }
        /* Choosing a layer that exists is no change to it. */
        bool only_chooses =
            id == TMXI_OBJECT_LAYER_NAME && level == TMXI_FROM_FLAG && config->layer;
        ok = only_chooses || store_setting(config, id, &value, change, arena);
    }
    return ok || tmxi_no_memory(error);
}
