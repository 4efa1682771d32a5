/* A map's buildings, each cut out as a picture of its own. */
#pragma once

#include "extract/extract.h"
#include "geometry/geometry.h"
#include "render/art.h"
#include "render/pack.h"
#include "render/rle_image.h"

/* The default side of a page, and the most that it is doubled to for a large building. */
enum { TMXI_USUAL_PAGE = 4096, TMXI_LARGEST_PAGE = 16384 };

typedef struct {
    tmxi_rle_image image;
    tmxi_point place; /* Of its top-left corner on screen. */
} tmxi_frame;

typedef TMXI_ARRAY(tmxi_frame) tmxi_frames;

/* Fills zeroed `frames`, which need tmxi_frames_free in any case, with one for each building. With
 * the option `mask` they are silhouettes. A frame that is larger than a page is an error. */
bool tmxi_frames_cut(const tmxi_map *map, const tmxi_sources *sources,
                     const tmxi_geometry *geometry, const tmxc_atlas_options *options,
                     tmxi_frames *frames, tmxc_error *error);

void tmxi_frames_free(tmxi_frames *frames);
