#include "base/system.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/file.h"
#include "base/path.h"

static char *below_variable(const char *variable, const char *path) {
    char *folder = tmxi_variable(variable);
    char *below = folder && *folder ? tmxi_path_join(folder, path) : NULL;
    free(folder);
    return below;
}

/* A Flatpak or a snap keeps its own settings. It counts when it has run and no other Tiled has. */
static char *linux_settings_folder(void) {
    static const char *const sandboxes[] = {".var/app/org.mapeditor.Tiled/config/tiled",
                                            "snap/tiled/current/.config/tiled"};
    char *usual = below_variable("XDG_CONFIG_HOME", "tiled");
    usual = usual ? usual : below_variable("HOME", ".config/tiled");
    if (!usual || tmxi_file_kind_of(usual) == TMXI_FOLDER) {
        return usual;
    }
    for (size_t i = 0; i < TMXI_COUNT(sandboxes); i++) {
        char *folder = below_variable("HOME", sandboxes[i]);
        if (folder && tmxi_file_kind_of(folder) == TMXI_FOLDER) {
            free(usual);
            return folder;
        }
        free(folder);
    }
    return usual;
}

char *tmxi_extensions_folder(tmxi_platform platform) {
    if (platform == TMXI_WINDOWS) {
        return below_variable("LOCALAPPDATA", "Tiled/extensions");
    }
    if (platform == TMXI_MACOS) {
        return below_variable("HOME", "Library/Preferences/Tiled/extensions");
    }
    char *settings = linux_settings_folder();
    char *folder = settings ? tmxi_path_join(settings, "extensions") : NULL;
    free(settings);
    return folder;
}
