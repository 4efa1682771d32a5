/* From a gid to its tile. Each tileset of a map is opened when it is first needed, and only once.
 * Every call gives false only when memory is out: a tileset that cannot be read is no failure. */
#pragma once

#include "tiled/files.h"

/* Zero but for its map, it is new. */
typedef struct {
    const tmxi_map *map;
    bool is_closed; /* A file that is not read yet counts as one that cannot be read. */
    TMXI_ARRAY(struct tmxi_opened_tileset) opened;
    tmxi_table by_entry, by_version; /* An index into those, plus 1. */
    tmxi_table numbers;              /* By a tileset's address: see tmxi_tilesets_number. */
    tmxi_dictionary name_counts;
    size_t numbered; /* So many of the map's entries are in those two. */
    tmxi_table tile_sizes;
    tmxi_table animated; /* By a tile's address: that of its copy with what its frames give. */
    tmxi_arena arena;
} tmxi_tilesets;

enum { TMXI_TILE_NAME_SIZE = 240 };

typedef struct {
    const tmxi_tileset *entry;   /* NULL if no tileset has its gid. */
    const tmxi_tileset *tileset; /* NULL if that cannot be read, */
    const char *failure;         /* and then this is the message of the error. */
    const tmxi_tile *tile;       /* With what its frames give it. NULL if nothing is said of it. */
    uint32_t id;
    char name[TMXI_TILE_NAME_SIZE]; /* "tileset:id" */
} tmxi_tile_ref;

/* `entry` is the tileset that a template names, or NULL for a gid of the map. */
bool tmxi_tilesets_find(tmxi_tilesets *tilesets, const tmxi_tileset *entry, uint32_t gid,
                        tmxi_tile_ref *tile, tmxc_error *error);

/* Tilesets may share a name. The map's first of each name is number 1, and so on. */
bool tmxi_tilesets_number(tmxi_tilesets *tilesets, const tmxi_tileset *tileset, uint64_t *number,
                          tmxc_error *error);

/* Like tmxi_tile_size, but each image is measured once. */
bool tmxi_tilesets_tile_size(tmxi_tilesets *tilesets, const tmxi_tileset *tileset,
                             const tmxi_tile *tile, tmxi_point *size, tmxc_error *error);

void tmxi_tilesets_free(tmxi_tilesets *tilesets);
