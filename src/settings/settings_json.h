/* Settings written as JSON: tmxcollider.json, and the lists stored in a map. */
#pragma once

#include "settings/settings.h"

bool tmxi_settings_read_file(tmxi_settings *settings, const tmxi_vfs *vfs, const char *path,
                             tmxc_error *error);

/* The reverse of tmxi_put_value. A bare name is a list of one, as a designer would type it. A bad
 * value is a TMXI_BAD_SETTING error. */
bool tmxi_settings_read_stored(tmxi_settings *settings, tmxi_setting_id id, const char *text,
                               tmxc_error *error);
