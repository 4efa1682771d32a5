#include "base/os/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/os/file.h"
#include "base/os/terminal.h"
#include "base/path.h"

/* "$variable/path". NULL if the variable is empty, or when out of memory, which sets `failed`. */
static char *below_variable(const char *variable, const char *path, bool *failed) {
    tmxi_buffer folder = {0};
    tmxi_put_variable(&folder, variable);
    char *below = folder.size ? tmxi_path_join(tmxi_buffer_text(&folder), path) : NULL;
    *failed |= folder.failed || (folder.size && !below);
    tmxi_buffer_free(&folder);
    return below;
}

/* A Flatpak or a snap has its own settings, used only if the usual folder is missing. */
static const char *const sandboxes[] = {".var/app/org.mapeditor.Tiled/config/tiled",
                                        "snap/tiled/current/.config/tiled"};

bool tmxi_is_in_sandbox(const char *path) {
    for (size_t i = 0; i < TMXI_COUNT(sandboxes); i++) {
        if (strstr(path, sandboxes[i])) {
            return true;
        }
    }
    return false;
}

static char *linux_settings_folder(bool *failed) {
    char *usual = below_variable("XDG_CONFIG_HOME", "tiled", failed);
    usual = usual ? usual : below_variable("HOME", ".config/tiled", failed);
    if (!usual || tmxi_file_kind_of(usual) == TMXI_FOLDER) {
        return usual;
    }
    for (size_t i = 0; i < TMXI_COUNT(sandboxes); i++) {
        char *folder = below_variable("HOME", sandboxes[i], failed);
        if (folder && tmxi_file_kind_of(folder) == TMXI_FOLDER) {
            free(usual);
            return folder;
        }
        free(folder);
    }
    return usual;
}

char *tmxi_extensions_folder(tmxi_platform platform) {
    bool failed = false;
    char *settings = platform == TMXI_WINDOWS ? below_variable("LOCALAPPDATA", "Tiled", &failed)
                     : platform == TMXI_MACOS
                         ? below_variable("HOME", "Library/Preferences/Tiled", &failed)
                         : linux_settings_folder(&failed);
    char *folder = settings && !failed ? tmxi_path_join(settings, "extensions") : NULL;
    int cause = settings || failed ? ENOMEM : ENOENT;
    free(settings);
    errno = cause;
    return folder;
}

bool tmxi_input_read(tmxi_buffer *bytes, tmxc_error *error) {
    enum { BLOCK_SIZE = 1 << 16 };
    for (size_t count = BLOCK_SIZE; count == BLOCK_SIZE && bytes->size <= TMXI_MAX_FILE_SIZE;) {
        char *room = tmxi_buffer_room(bytes, BLOCK_SIZE);
        if (!room) {
            return tmxi_no_memory(error);
        }
        count = fread(room, 1, BLOCK_SIZE, stdin);
        bytes->size += count;
    }
    if (bytes->size > TMXI_MAX_FILE_SIZE) {
        return tmxi_file_too_large("standard input", error);
    }
    return !ferror(stdin) ||
           TMXI_FAIL(error, TMXI_FILE_UNREADABLE, "standard input",
                     "cannot read it (%s); check where it leads", strerror(errno));
}
