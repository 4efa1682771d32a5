/* What stands behind the public header's opaque types, and how results cross to the caller. */
#pragma once

#include "settings/settings.h"
#include "tiled/cache.h"

struct tmxc_context {
    tmxi_file_cache files;
    tmxc_file_callbacks callbacks;
};

typedef struct {
    tmxc_map *map;
    tmxc_placed_map place;
} tmxi_world_part;

struct tmxc_map {
    tmxi_map model; /* A stitched world's has only its names, its callbacks and its cell count. */
    TMXI_ARRAY(tmxi_world_part) parts; /* The maps of a stitched world. */
    tmxi_source
        conflicted; /* The file as it was read, if its git conflicts are mended; else zero. */
};

struct tmxc_settings {
    tmxi_settings values;
};

/* Gives a new map its context, the caller's options and its path, which may be NULL. */
bool tmxi_map_start(tmxi_map *model, tmxc_context *context, const char *path,
                    const tmxc_map_options *given, tmxc_error *error);

/* Fails for a stitched world, which has no file of its own to change or cut up. */
bool tmxi_require_single_map(const tmxc_map *map, tmxc_error *error);

/* Gives `ok`; if that is false, copies `cause` to the caller's error, which may be NULL. */
bool tmxi_answer(bool ok, const tmxc_error *cause, tmxc_error *error);

/* Likewise, and moves `buffer` into `text`, or frees it. */
bool tmxi_answer_text(bool ok, tmxi_buffer *buffer, tmxc_text *text, tmxc_error *cause,
                      tmxc_error *error);

/* Zeroed memory for a result, or NULL with the error set. */
void *tmxi_new(size_t size, tmxc_error *error);

/* Copies a caller's struct that begins with its size, which may be that of another version. NULL
 * leaves ours as it is. */
bool tmxi_copy_sized(void *ours, size_t our_size, const void *theirs, tmxc_error *error);
