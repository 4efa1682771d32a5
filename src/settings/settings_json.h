/* Settings written as JSON: the values in tmxcollider.json, and the lists stored in a map. */
#pragma once

#include "settings/settings.h"
#include "tiled/read/json.h"

/* Consumes the value of a setting. A null leaves the setting unset. */
void tmxi_settings_read_value(tmxi_json *json, tmxi_settings *settings, tmxi_setting_id id);

/* Fails the cursor, whose error is set. One about a setting gains the file and line. */
void tmxi_settings_fail_at(tmxi_json *json, size_t offset);

/* The reverse of tmxi_put_value. A bare name is a list of one, as a designer would type it. A bad
 * value is a TMXI_BAD_SETTING error. */
bool tmxi_settings_read_stored(tmxi_settings *settings, tmxi_setting_id id, const char *text,
                               tmxc_error *error);
