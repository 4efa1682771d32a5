/* Frames packed into pages, each a PNG file with a JSON file beside it. */
#pragma once

#include "render/frames.h"

typedef struct {
    const char *name;
    const tmxi_frames *frames;
    const tmxc_colliders *colliders; /* Each building's are relative to its frame. */
} tmxi_atlas_map;

/* A part of a page. Frames with the same pixels share one. */
typedef struct {
    const tmxi_rle_image *image;
    tmxi_rect rect;
    size_t page;
} tmxi_region;

/* The caller sets the first five members, and tmxi_atlas_pack the rest. */
typedef struct {
    const tmxi_atlas_map *maps;
    size_t map_count;
    bool names_maps;           /* A frame's name begins with that of its map. */
    const char *path;          /* Of the first page. */
    tmxc_pack_options packing; /* A sheet of 0 by 0 is chosen to suit the frames. */

    TMXI_ARRAY(tmxi_region) regions;
    TMXI_ARRAY(size_t) region_of; /* For each frame, map after map. */
    TMXI_ARRAY(tmxi_size) pages;
} tmxi_atlas;

bool tmxi_atlas_pack(tmxi_atlas *atlas, tmxc_error *error);

/* "town.png", "town-2.png", and likewise "town.json". */
void tmxi_atlas_put_path(const tmxi_atlas *atlas, size_t page, bool is_json, tmxi_buffer *out);

bool tmxi_atlas_write_png(const tmxi_atlas *atlas, size_t page, tmxi_buffer *out,
                          tmxc_error *error);
void tmxi_atlas_write_json(const tmxi_atlas *atlas, size_t page, tmxi_buffer *out);

void tmxi_atlas_free(tmxi_atlas *atlas);
