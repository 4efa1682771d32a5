/* A map's buildings, each cut out as a picture of its own. */
#ifndef TMXI_RENDER_FRAMES_H
#define TMXI_RENDER_FRAMES_H

#include "export/colliders.h"
#include "extract/sources.h"
#include "render/art.h"
#include "render/pack.h"
#include "render/rle_image.h"

/* Unless a size is given, a page has the first, or doubles up to the second for a large building.
 */
enum { TMXI_USUAL_PAGE = 4096, TMXI_LARGEST_PAGE = 16384 };

typedef struct {
    tmxi_rle_image image;
    tmxi_point place; /* Of its top-left corner on screen. */
} tmxi_frame;

typedef struct {
    tmxi_colliders *colliders;
    tmxi_frame *frames; /* One for each building. */
} tmxi_frames;

/* Fills `frames->frames`, and makes each building's shapes relative to its frame. Without `art` the
 * frames are silhouettes. A frame that is larger than `page` is an error. */
bool tmxi_frames_cut(tmxi_frames *frames, tmxi_scene *scene, const tmxi_sources *sources,
                     tmxi_art *art, tmxi_size page);

void tmxi_frames_free(tmxi_frames *frames);

#endif
