/* What an animated tile takes from the frames of its animation. */
#pragma once

#include "tiled/map.h"

/* The tile that is one frame of an animation, or NULL if its tileset says nothing of that. */
const tmxi_tile *tmxi_frame_of(const tmxi_tileset *tileset, const tmxi_tile *tile, size_t index);

/* A copy of an animated tile, with the shapes and properties that it lacks and that all its frames
 * share. NULL when memory is out. */
const tmxi_tile *tmxi_with_frames(const tmxi_tileset *tileset, const tmxi_tile *tile,
                                  tmxi_arena *arena);
