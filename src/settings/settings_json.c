#include "settings/settings_json.h"

#include "base/path.h"
#include "base/text.h"
#include "tiled/read/json.h"

/* Adds the file and line to an error about a setting. */
static void check_at(tmxi_json *json, size_t offset, bool ok) {
    if (!tmxi_json_check(json, ok) && json->error->status == TMXC_ERROR_USAGE) {
        tmxi_error_set(json->error,
                       TMXI_ABOUT(TMXI_BAD_STORED_SETTING, TMXI_AT(json->source, offset)), "%s",
                       json->error->message);
    }
}

static void read_item(tmxi_json *json, tmxi_settings *settings, tmxi_setting_id id) {
    size_t offset = json->at;
    const char *text = tmxi_json_scalar(json);
    if (text) {
        check_at(json, offset, tmxi_settings_put(settings, id, text, json->error));
    } else if (!json->failed) {
        check_at(json, offset,
                 TMXI_FAIL(json->error, TMXI_BAD_SETTING, NULL,
                           "%s has a value of the wrong kind; make it %s",
                           tmxi_setting_of(id)->name,
                           tmxi_setting_of(id)->type == TMXC_SETTING_LIST ? "a list of strings"
                                                                          : "one plain value"));
    }
}

static void read_value(tmxi_json *json, tmxi_settings *settings, tmxi_setting_id id) {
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

static void read_project(tmxi_json *json, tmxi_settings *settings) {
    char first = tmxi_json_peek(json);
    size_t offset = json->at;
    const char *text = tmxi_json_scalar(json);
    if (first == '"' && text && *text) {
        char *path = tmxi_arena_text(&settings->arena, text);
        if (tmxi_json_check(json, path || tmxi_no_memory(json->error))) {
            tmxi_path_use_slashes(path);
        }
        settings->project = path;
    } else if (first != 'n' && !json->failed) {
        TMXI_JSON_FAIL(json, TMXI_BAD_STORED_SETTING, offset,
                       "project is no path; make it one such as \"tiled/game.tiled-project\"");
    }
}

static bool read_members(tmxi_settings *settings, const tmxi_source *source, tmxc_error *error) {
    tmxi_json json = tmxi_json_at(source, source->start, error);
    bool seen[TMXI_SETTING_COUNT] = {false};
    bool entered = tmxi_json_enter(&json, '{');
    for (const char *key; entered && (key = tmxi_json_member(&json));) {
        tmxi_setting_id id = 0;
        if (key[0] == '$') { /* "$schema" and "$comment" are for editors and people. */
            tmxi_json_skip(&json);
        } else if (tmxi_same(key, "project")) {
            read_project(&json, settings);
        } else if (!tmxi_setting_named(key, &id, error)) {
            check_at(&json, json.entry_start, false);
        } else if (seen[id]) {
            check_at(&json, json.entry_start,
                     TMXI_FAIL(error, TMXI_BAD_SETTING, NULL, "%s is set twice; remove one", key));
        } else {
            seen[id] = true;
            read_value(&json, settings, id);
        }
    }
    tmxi_json_expect_end(&json);
    return tmxi_json_done(&json);
}

bool tmxi_settings_read_file(tmxi_settings *settings, const tmxi_vfs *vfs, const char *path,
                             tmxc_error *error) {
    tmxi_source source = {0};
    bool ok = tmxi_source_read(&source, vfs, path, error) && read_members(settings, &source, error);
    tmxi_source_free(&source);
    return ok;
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
        read_value(&json, settings, id);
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
