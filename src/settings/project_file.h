/* One tmxcollider.json as it is written, with the files that it extends. */
#pragma once

#include "base/vfs.h"
#include "settings/settings.h"

#define TMXI_PROJECT_FILE "tmxcollider.json"

enum {
    TMXI_MAX_PROJECT_FILES = 16, /* In a chain, each extending the next. */
    TMXI_MAX_PATHS = 10000,      /* In one list. */
    TMXI_MAX_PATH_SIZE = 4096,
    TMXI_MAX_OVERRIDES = 1000,
    TMXI_MAX_OUTPUTS = 100
};

/* `items` is NULL if the key is not set. */
typedef TMXI_ARRAY(tmxc_path) tmxi_paths;

typedef struct {
    size_t line;
    tmxi_paths maps;
    tmxi_settings settings;
} tmxi_override;

typedef struct {
    size_t line;
    tmxc_path to;       /* Without text if it is an update. */
    const char *format; /* Or NULL. */
    bool updates, stitches;
    tmxi_settings settings;
} tmxi_output;

typedef struct tmxi_project_file {
    const char *path; /* As tmxi_vfs_place gives it. */
    tmxi_settings settings;
    tmxc_path project, extends; /* Without text if the key is not set. */
    bool stands_alone;          /* "extends" is false. */
    tmxi_paths maps, exclude;
    TMXI_ARRAY(tmxi_override) overrides;
    TMXI_ARRAY(tmxi_output) outputs; /* `items` is NULL if the key is not set. */
    struct tmxi_project_file *base;  /* The one that it extends, or NULL. */
    tmxi_arena arena;
} tmxi_project_file;

/* Sets *file, which needs freeing in any case. `reporter` hears of each file before that is read,
 * and may be NULL. */
bool tmxi_project_file_read(tmxi_project_file **file, const tmxi_vfs *vfs, const char *path,
                            const tmxi_reporter *reporter, tmxc_error *error);
void tmxi_project_file_free(tmxi_project_file *file);
