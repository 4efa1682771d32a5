/* Which terrains a tile shows. Tiled has written them in three ways: as Wang sets with one list of
 * colours; before 1.5 with one list for edges and one for corners; and as plain terrains. */
#pragma once

#include "tiled/map.h"

typedef enum {
    TMXI_AT_EDGES = 1,
    TMXI_AT_CORNERS = 2,
    TMXI_ANYWHERE = TMXI_AT_EDGES | TMXI_AT_CORNERS
} tmxi_terrain_place;

/* In these calls, `set` counts a tileset's Wang sets from 1, and is 0 for its plain terrains; and a
 * terrain's number counts from 1 within its list. They are false when memory is out. The name must
 * last as long as the tileset. */
bool tmxi_add_terrain(tmxi_tileset *tileset, uint32_t set, tmxi_terrain_place place,
                      uint32_t number, const char *name);

/* Notes the terrain of one of a tile's parts, which are counted as its file lists them. Numbers
 * that make no sense are passed over, since only a selector needs them. */
bool tmxi_add_terrain_part(tmxi_tileset *tileset, uint32_t set, double tile, size_t part,
                           double value);

/* The same for all parts, from an attribute `wangid` or `terrain`. Either text may be NULL. */
bool tmxi_add_terrain_parts(tmxi_tileset *tileset, uint32_t set, const char *tile,
                            const char *values);

/* Needed after the last of those calls. */
bool tmxi_sort_terrains(tmxi_tileset *tileset);

/* Gives the terrain of each part of a tile in turn, and then NULL. *next starts at 0. */
const char *tmxi_next_terrain(const tmxi_tileset *tileset, uint32_t tile, size_t *next);
