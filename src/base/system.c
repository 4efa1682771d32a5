#include "base/system.h"

#include <signal.h>
#include <stdlib.h>
#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>
#endif

#include "base/array.h"
#include "base/file.h"
#include "base/path.h"

void tmxi_prepare_streams(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

char *tmxi_program_path(void) {
#ifdef __APPLE__
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? tmxi_file_real_path(path) : NULL;
#else
    const char *link = "/proc/self/exe";
    return tmxi_file_kind_of(link) == TMXI_FILE ? tmxi_file_real_path(link) : NULL;
#endif
}

static char *below_variable(const char *variable, const char *path) {
    const char *folder = getenv(variable);
    return folder && *folder ? tmxi_path_join(folder, path) : NULL;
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
