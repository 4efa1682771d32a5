#include "api/api.h"

#include <stdlib.h>

bool tmxc_setting_at(size_t index, tmxc_setting *setting) {
    if (index >= TMXI_SETTING_COUNT) {
        return false;
    }
    const tmxi_setting *row = tmxi_setting_of((tmxi_setting_id)index);
    *setting =
        (tmxc_setting){.name = row->name,
                       .type = row->type,
                       .argument = row->argument,
                       .default_text = row->default_value ? row->default_value : row->default_words,
                       .help = row->help};
    return true;
}

tmxc_settings *tmxc_settings_new(tmxc_error *error) {
    tmxc_error cause;
    tmxc_settings *settings = tmxi_new(sizeof *settings, &cause);
    tmxi_answer(settings != NULL, &cause, error);
    return settings;
}

void tmxc_settings_free(tmxc_settings *settings) {
    if (settings) {
        tmxi_settings_free(&settings->values);
        free(settings);
    }
}

bool tmxc_settings_set(tmxc_settings *settings, const char *name, const char *value,
                       tmxc_error *error) {
    tmxc_error cause;
    tmxi_setting_id id = 0;
    return tmxi_answer(tmxi_setting_named(name, &id, &cause) &&
                           tmxi_settings_put(&settings->values, id, value, &cause),
                       &cause, error);
}

bool tmxc_settings_unset(tmxc_settings *settings, const char *name, tmxc_error *error) {
    tmxc_error cause;
    tmxi_setting_id id = 0;
    bool ok = tmxi_setting_named(name, &id, &cause);
    if (ok) {
        settings->values.unset[id] = true;
    }
    return tmxi_answer(ok, &cause, error);
}

void tmxc_settings_reset(tmxc_settings *settings) {
    settings->values.reset = true;
}
