#include "settings/settings_json.h"

void tmxi_settings_fail_at(tmxi_json *json, size_t offset) {
    json->failed = true;
    if (json->error->status == TMXC_ERROR_USAGE) {
        tmxi_error_set(json->error,
                       TMXI_ABOUT(TMXI_BAD_STORED_SETTING, TMXI_AT(json->source, offset)), "%s",
                       json->error->message);
    }
}

static void read_item(tmxi_json *json, tmxi_settings *settings, tmxi_setting_id id) {
    size_t offset = json->at;
    const char *text = tmxi_json_scalar(json);
    if (!text && !json->failed) {
        TMXI_JSON_FAIL(json, TMXI_BAD_STORED_SETTING, offset,
                       "%s has a value of the wrong kind; make it %s", tmxi_setting_of(id)->name,
                       tmxi_setting_of(id)->type == TMXC_SETTING_LIST ? "a list of strings"
                                                                      : "one plain value");
    } else if (text && !tmxi_settings_put(settings, id, text, json->error)) {
        tmxi_settings_fail_at(json, offset);
    }
}

void tmxi_settings_read_value(tmxi_json *json, tmxi_settings *settings, tmxi_setting_id id) {
    char first = tmxi_json_peek(json);
    tmxi_settings_clear(settings, id);
    if (first == 'n') {
        tmxi_json_skip(json);
    } else if (first == '[' && tmxi_setting_of(id)->type == TMXC_SETTING_LIST) {
        settings->values[id].is_set = tmxi_json_enter(json, '[');
        while (tmxi_json_item(json)) {
            read_item(json, settings, id);
        }
    } else {
        read_item(json, settings, id);
    }
}

bool tmxi_settings_read_stored(tmxi_settings *settings, tmxi_setting_id id, const char *text,
                               tmxc_error *error) {
    const tmxi_setting *setting = tmxi_setting_of(id);
    if (setting->type != TMXC_SETTING_LIST || text[strspn(text, " \t\r\n")] != '[') {
        return tmxi_settings_put(settings, id, text, error);
    }
    tmxi_source source = {0};
    bool ok = tmxi_source_copy(&source, setting->name, text, strlen(text), error);
    if (ok) {
        tmxi_json json = tmxi_json_at(&source, source.start, error);
        tmxi_settings_read_value(&json, settings, id);
        tmxi_json_expect_end(&json);
        ok = tmxi_json_done(&json);
    }
    tmxi_source_free(&source);
    if (!ok && error->status != TMXC_ERROR_MEMORY) {
        tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_SETTING),
                       "%s is %.100s; make it a list such as [\"A\", \"B\"]", setting->name, text);
    }
    return ok;
}
