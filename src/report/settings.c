#include "report/report.h"

#include "base/quote.h"

static void put_json_value(tmxi_buffer *out, tmxi_setting_id id, const tmxi_value *value) {
    tmxc_setting_type type = tmxi_setting_of(id)->type;
    if (!value->is_set) {
        tmxi_put(out, "null");
    } else if (type == TMXC_SETTING_CHOICE || type == TMXC_SETTING_TEXT) {
        tmxi_put_json_string(out, value->items.items[0]);
    } else {
        tmxi_put_value(out, id, value);
    }
}

static void put_choices(tmxi_buffer *out, const char *choice) {
    tmxi_put(out, ", \"choices\": [\"");
    for (; *choice; choice++) {
        if (*choice == '|') {
            tmxi_put(out, "\", \"");
        } else {
            tmxi_put_bytes(out, choice, 1);
        }
    }
    tmxi_put(out, "\"]");
}

/* The members "value" and "from", and where they apply, "file" and "line". */
static void put_json_source(tmxi_buffer *out, const tmxi_config *config, tmxi_setting_id id) {
    static const char *const levels[] = {"flag",     "map",     "property",
                                         "override", "project", "default"};
    const tmxi_inherited *inherited = &config->inherited[id];
    tmxi_precedence level = TMXI_FROM_DEFAULT;
    tmxi_put(out, ", \"value\": ");
    put_json_value(out, id, tmxi_config_find(config, id, &level));
    tmxi_put_format(out, ", \"from\": \"%s\"", levels[level]);
    if (level == TMXI_FROM_OVERRIDE || level == TMXI_FROM_PROJECT) {
        tmxi_put(out, ", \"file\": ");
        tmxi_put_json_string(out, inherited->file);
    }
    if (level == TMXI_FROM_OVERRIDE) {
        tmxi_put_format(out, ", \"line\": %zu", inherited->line);
    }
}

static void put_json_setting(tmxi_buffer *out, const tmxi_config *config, tmxi_setting_id id) {
    static const char *const types[] = {"switch", "choice", "number", "text", "list"};
    const tmxi_setting *setting = tmxi_setting_of(id);
    tmxi_put_format(out, "{\"name\": \"%s\", \"type\": \"%s\"", setting->name,
                    types[setting->type]);
    if (setting->type == TMXC_SETTING_CHOICE) {
        put_choices(out, setting->argument);
    }
    tmxi_put(out, ", \"help\": ");
    tmxi_put_json_string(out, setting->help);
    tmxi_put(out, ", \"whenNull\": ");
    tmxi_put_json_string(out, setting->default_words ? setting->default_words : "");
    tmxi_put(out, ", \"inherited\": ");
    put_json_value(out, id, config->inherited[id].value);
    put_json_source(out, config, id);
    tmxi_put(out, "}");
}

void tmxi_list_json_settings(const tmxi_config *config, tmxi_buffer *out) {
    const char *separator = "";
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        tmxi_precedence level = TMXI_FROM_DEFAULT;
        tmxi_config_find(config, id, &level);
        if (level != TMXI_FROM_DEFAULT) {
            tmxi_put_format(out, "%s{\"name\": \"%s\"", separator, tmxi_setting_of(id)->name);
            put_json_source(out, config, id);
            tmxi_put(out, "}");
            separator = ", ";
        }
    }
}

static void put_text_source(tmxi_buffer *out, tmxi_precedence level,
                            const tmxi_inherited *inherited) {
    const char *sources[] = {"flag", "stored in the map", "property of the map",
                             "",     inherited->file,     "default"};
    if (level == TMXI_FROM_OVERRIDE) {
        tmxi_put_format(out, " (override at %s:%zu)", inherited->file, inherited->line);
    } else {
        tmxi_put_format(out, " (%s)", sources[level]);
    }
}

void tmxi_list_settings(const tmxi_config *config, bool with_defaults, const char *indent,
                        tmxi_buffer *out) {
    tmxi_buffer line = {0};
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        tmxi_precedence level = TMXI_FROM_DEFAULT;
        const tmxi_value *value = tmxi_config_find(config, id, &level);
        if (level == TMXI_FROM_DEFAULT && !with_defaults) {
            continue;
        }
        line.size = 0;
        tmxi_put_format(&line, "%s%-15s ", indent, tmxi_setting_of(id)->name);
        if (value->is_set) {
            tmxi_put_value(&line, id, value);
        } else {
            tmxi_put(&line, tmxi_setting_of(id)->default_words);
        }
        put_text_source(&line, level, &config->inherited[id]);
        tmxi_put_printable(out, tmxi_buffer_text(&line));
        tmxi_put(out, "\n");
    }
    out->failed |= line.failed;
    tmxi_buffer_free(&line);
}

void tmxi_report_settings(const tmxi_config *config, tmxc_style style, tmxi_buffer *out) {
    if (style != TMXC_STYLE_JSON) {
        tmxi_list_settings(config, true, "", out);
        return;
    }
    tmxi_put(out, "{\"format\": \"tmxcollider-settings\", \"version\": 1, \"settings\": [");
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        tmxi_put(out, id ? ", " : "");
        put_json_setting(out, config, id);
    }
    tmxi_put(out, "]}\n");
}
